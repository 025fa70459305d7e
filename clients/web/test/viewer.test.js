import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { binary, eventually, layer, root, start } from "../../testing/riposte.js";
import { launch, openTab } from "./browser.js";

const duel = join(root, "tests/packs/duel");
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

test("a recording is scrubbed, stepped, and shown beside other tables", async (t) => {
  const folder = layer({
    "fight.json": JSON.stringify({
      ticks: 600,
      units: [
        { name: "a", unit: "red", team: 1, position: [0, 0, 0] },
        { name: "b", unit: "blue", team: 2, position: [0, 0, 1.5], yaw: 180 },
      ],
      inputs: [10, 210, 410].map((tick) => ({ tick, unit: "a", press: "attack" })),
    }),
    "skills.csv": "id,phy_damage\nslash,30\n",
  });
  const recording = join(folder, "fight.rpl");
  execFileSync(binary, ["run", join(folder, "fight.json"), "--content", duel, "--record", recording]);
  const viewer = await start(t, ["replay", "view", recording, "--content", duel, "--content", folder]);
  const page = await openTab(t, browser, viewer.page);
  const reads = (text) => page.locator(".deck output", { hasText: text }).waitFor();
  const hp = (...cells) =>
    eventually(
      async () =>
        (await page.locator(".inspector tr", { hasText: /^hp/ }).locator("td").allTextContents()).join() ===
        `hp,${cells}`,
    );

  await page.getByLabel("Tick", { exact: true }).fill("300");
  await reads("tick 300 of 600");
  await page.getByLabel("Unit").selectOption("2");
  await hp("20 / 100", "0 / 100");
  await page.getByRole("button", { name: "Where they part" }).click();
  await reads("a hits b for 40 · tick 26 of");
  await hp("60 / 100", "50 / 100");
  await page.locator(".plate.changed", { hasText: "50 hp" }).waitFor({ state: "attached" });
  await page.getByLabel("A tick back").click();
  await hp("100 / 100", "100 / 100");
  await page.getByLabel("What to jump to").selectOption({ label: "death" });
  await page.getByLabel("Next").click();
  await reads("tick 426 of");
  assert.doesNotMatch(await page.locator(".deck output").textContent(), /hits/);
  await page.getByLabel("A tick on").click();
  await reads("tick 427 of");
  await page.getByLabel("Speed").selectOption("400");
  await page.getByRole("button", { name: "Play" }).click();
  await reads("tick 600 of");

  // The keys still work after the pointer has used a list or the slider, and an arrow repeats.
  await page.getByLabel("Speed").focus();
  await page.getByLabel("Speed").dispatchEvent("pointerdown");
  await page.getByLabel("Speed").selectOption("800");
  for (let i = 0; i < 3; ++i) await page.keyboard.down("ArrowLeft");
  await page.keyboard.up("ArrowLeft");
  await reads("tick 597 of");
  await page.getByLabel("Tick", { exact: true }).click();
  await reads(/tick (29|30)\d of/);
  await page.keyboard.press("Space");
  await reads("tick 600 of");

  await viewer.stop();
  await page.getByRole("heading", { name: "The match has ended" }).waitFor();
  page.assertClean();
});
