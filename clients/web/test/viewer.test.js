import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { binary, eventually, layer, root, start, temporaryFolder } from "../../testing/riposte.js";
import { healthOf, launch, openTab } from "./browser.js";

const duel = join(root, "tests/packs/duel");
const brawl = join(root, "tests/golden/brawl.rpl");
const laptop = { viewport: { width: 1100, height: 620 }, deviceScaleFactor: 0.25 };
const phone = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 0.25, hasTouch: true, isMobile: true };
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** `a` hits `b` for 40 on ticks 26, 226 and 426, and the third kills. `more` replaces keys of that scenario. */
function record(more = {}, content = [duel]) {
  const scenario = {
    ticks: 600,
    units: [
      { name: "a", unit: "red", team: 1, position: [0, 0, 0] },
      { name: "b", unit: "blue", team: 2, position: [0, 0, 1.5], yaw: 180 },
    ],
    inputs: [10, 210, 410].map((tick) => ({ tick, unit: "a", press: "attack" })),
    ...more,
  };
  const folder = layer({ "fight.json": JSON.stringify(scenario) });
  const recording = join(folder, "fight.rpl");
  execFileSync(binary, ["run", join(folder, "fight.json"), ...flagsOf(content), "--record", recording]);
  return recording;
}

function flagsOf(content) {
  return content.flatMap((each) => ["--content", each]);
}

function view(t, recording, content = [], port = 0) {
  return start(t, ["replay", "view", recording, ...flagsOf(content)], port);
}

/** A tab, with the ways in which a tester reads and winds it. */
async function watch(t, viewer, options = laptop) {
  const page = await openTab(t, browser, viewer.page, options);
  const reads = (text) => page.locator(".deck output", { hasText: text }).waitFor();
  const row = (name) => page.locator(".inspector tr", { hasText: new RegExp(`^${name}`) }).locator("td");
  return {
    page,
    reads,
    moment: page.getByRole("region", { name: "This tick" }),
    shows: (name, ...cells) =>
      eventually(async () => (await row(name).allTextContents()).join() === `${name},${cells}`),
    async goTo(tick) {
      await page.getByLabel("Tick", { exact: true }).fill(String(tick));
      await reads(`tick ${tick} of`);
    },
    /** The camera keeps the unit that it follows in the middle. */
    looksAt: (name) =>
      eventually(async () => {
        const box = await page.locator(".plate.pointed", { has: page.getByText(name, { exact: true }) }).boundingBox();
        return box && Math.abs(box.x + box.width / 2 - options.viewport.width / 2) < 5;
      }),
  };
}

test("a tester finds who dealt a death, with what and for how much", async (t) => {
  // Far from `a`, on whom the camera starts, two hit `b` on one tick. The first of them is not the killer.
  const units = [
    { name: "a", unit: "red", team: 1, position: [-15, 0, 0] },
    { name: "<i>c", unit: "red", team: 1, position: [0, 0, 0] },
    { name: "b", unit: "blue", team: 2, position: [0, 0, 1.5], yaw: 180 },
    { name: "bo", unit: "red", team: 1, position: [0, 0, 3], yaw: 180 },
  ];
  const inputs = [
    { tick: 10, unit: "<i>c", press: "attack" },
    { tick: 210, unit: "<i>c", press: "attack" },
    { tick: 210, unit: "bo", press: "skill" },
  ];
  const burst = layer({
    "hitboxes.csv": "moveset,state,track,opens,closes\nsword,burst,arc,0.2,0.4\n",
    "states.csv": "moveset,id,duration\nsword,burst,1\n",
  });
  const viewer = await view(t, record({ units, inputs }, [duel, burst]));
  const { page, moment, looksAt, goTo, reads } = await watch(t, viewer);
  await goTo(5);
  await looksAt("a");
  await page.getByLabel("What to jump to").selectOption({ label: "death" });
  await page.getByLabel("Next").click();
  await reads("tick 226 of");
  await moment.getByRole("button", { name: "bo kills b with burst for 133" }).waitFor();
  await looksAt("b");
  assert.deepEqual(await moment.locator("li").allTextContents(), [
    "amount = phy_atk 30 * atk_scale 1 + phy_damage 113 = 143",
    "physical damage = max(0, amount 143 - phy_def 10) = 133",
    "damage = 133",
  ]);
  await moment.getByRole("button", { name: "<i>c hits b with slash for 40" }).click();
  await moment.getByText("phy_damage 20 = 50").waitFor();

  const lines = () => page.locator(".combat-log .lines button").allTextContents();
  await page.getByLabel("Filter the log").fill("BO");
  assert.deepEqual(await lines(), ["226 bo hits b with burst for 133", "226 bo kills b with burst for 133"]);
  await page.getByLabel("Filter the log").fill("sla b");
  await page.getByLabel("Kind of line").selectOption({ label: "hit" });
  assert.deepEqual(await lines(), ["26 <i>c hits b with slash for 40", "226 <i>c hits b with slash for 40"]);
  await page.locator(".combat-log .lines button").first().click();
  await reads("tick 26 of");

  // Stopping on a death looks there, and moving on goes back to the unit that was picked.
  await page.getByLabel("Unit", { exact: true }).selectOption({ label: "a" });
  await goTo(226);
  await looksAt("b");
  await goTo(227);
  await looksAt("a");
  page.assertClean();
});

test("a designer finds the cell that changed an outcome", async (t) => {
  // `b` strikes back, and with the new tables it kills first. The cooldown of `burst` changes nothing.
  const units = [
    { name: "b", unit: "blue", team: 2, position: [0, 0, 1.5], yaw: 180 },
    { name: "a", unit: "red", team: 1, position: [0, 0, 0] },
  ];
  const inputs = [10, 210, 410].flatMap((tick) => [
    { tick, unit: "a", press: "attack" },
    { tick: tick + 100, unit: "b", press: "thrust" },
  ]);
  const recording = record({ units, inputs });
  const content = [duel, layer({ "skills.csv": "id,phy_damage,cooldown\nthrust,35,\nburst,113,9\n" })];
  const { page, moment, looksAt, shows, goTo } = await watch(t, await view(t, recording, content));
  await goTo(5);
  await looksAt("b");
  await page.getByRole("button", { name: "Where they part" }).click();
  await moment.getByRole("button", { name: "On the new tables: b hits a with thrust for 55" }).waitFor();
  const [title, cell, winner] = await moment.locator(".parting :is(button, li)").allTextContents();
  assert.deepEqual(
    [title, cell, winner],
    ["b hit a for 55, was 25", "skills[thrust].phy_damage 5 -> 35", "the winner changed: team 2, was team 1"],
  );
  const printed = spawnSync(binary, ["replay", "verify", recording, ...flagsOf(content)], { encoding: "utf8" }).stdout;
  assert.ok(printed.endsWith(`${title}; ${cell}\n  ${winner}\n`), printed);
  for (const sum of ["phy_damage 5 = 35", "phy_damage 35 = 65"]) await moment.getByText(sum).waitFor();
  await looksAt("a");
  await shows("hp", "75 / 100", "45 / 100");
  page.assertClean();
});

test("two viewers inspect a unit each, and a cooldown that changes nothing is named", async (t) => {
  const cooldown = (seconds) => [duel, layer({ "skills.csv": `id,cooldown\nslash,${seconds}\n` })];
  const viewer = await view(t, record({}, cooldown(1)), cooldown(2));
  const first = await watch(t, viewer);
  await first.page.getByText("despite skills[slash].cooldown 1 -> 2").waitFor();
  await first.goTo(30);
  const second = await watch(t, viewer);
  await second.page.getByLabel("Unit", { exact: true }).selectOption({ label: "b" });
  await second.shows("hp", "60 / 100", "60 / 100");
  await second.goTo(40);
  await first.reads("tick 40 of");
  await first.shows("cooldowns", "slash 30 ticks", "slash 90 ticks");
  for (const { page } of [first, second]) page.assertClean();
});

test("after a restart on a damaged recording, the open page has its timeline and says what is amiss", async (t) => {
  const viewer = await view(t, record());
  const { page, reads, goTo } = await watch(t, viewer, phone);
  await reads("of 600");
  assert.equal(await page.getByRole("alert").count(), 0);
  const damaged = join(temporaryFolder(), "damaged.rpl");
  writeFileSync(damaged, readFileSync(brawl).subarray(0, -20_000));
  await viewer.stop("SIGKILL");
  await view(t, damaged, [], viewer.port);
  const [, last] = /^damaged\.rpl is damaged.* tick is (\d+)/.exec(await page.getByRole("alert").textContent());
  await goTo(10);
  await reads(`tick 10 of ${last}`);

  // On a phone, the log gives way to the line that is chosen in it.
  await page.getByRole("button", { name: "Log" }).tap();
  await page.getByLabel("Kind of line").selectOption({ label: "death" });
  await page.locator(".combat-log .lines button").first().tap();
  await page
    .getByRole("region", { name: "This tick" })
    .getByText(/^u\d+ kills u\d+ with/)
    .waitFor();
  assert.ok(await page.locator(".combat-log").isHidden());
  assert.deepEqual(
    page.faults.filter((fault) => !fault.startsWith("WebSocket connection to")),
    [],
  );
});

test("a player takes over a unit, changes the outcome, tries again, and goes back to the recording", async (t) => {
  const { page, goTo, reads, shows } = await watch(t, await view(t, record()));
  await goTo(430);
  await page.getByLabel("Unit", { exact: true }).selectOption({ label: "b" });
  await page.getByText("Go back to when it was alive").waitFor();
  await goTo(380);
  await page.getByRole("button", { name: "Take over" }).click();
  await page.getByText("You are b, at tick 380").waitFor();

  // Left alone, it dies as it did.
  await page.getByRole("button", { name: "Begin" }).click();
  await page.getByText("You have fallen").waitFor();
  await page.getByRole("button", { name: "Retry" }).click();
  await page.getByText("You are b, at tick 380").waitFor();
  await page.getByRole("button", { name: "Back" }).click();
  await reads("tick 380 of");
  await shows("hp", "20 / 100");

  // In the recording, `a` is never hit.
  await goTo(2);
  await page.getByRole("button", { name: "Take over" }).click();
  await page.getByRole("button", { name: "Debug" }).click();
  await page.getByText("You are b, at tick 2").waitFor();
  await eventually(async () => {
    await page.keyboard.press("KeyF");
    return (await healthOf(page, /^a$/)) < 100;
  });
  await page.locator(".debug").getByText("predicted", { exact: true }).first().waitFor();
  page.assertClean();
});

test("a recording is scrubbed, stepped, and shown beside other tables", async (t) => {
  const viewer = await view(t, record(), [duel, layer({ "skills.csv": "id,phy_damage\nslash,30\n" })]);
  const { page, reads, shows, moment } = await watch(t, viewer);
  const hp = (...cells) => shows("hp", ...cells);
  await page.getByLabel("Tick", { exact: true }).fill("300");
  await reads("tick 300 of 600");
  await page.getByLabel("Unit", { exact: true }).selectOption("2");
  await hp("20 / 100", "0 / 100");
  await page.getByRole("button", { name: "Where they part" }).click();
  await reads("tick 26 of");
  await hp("60 / 100", "50 / 100");
  await page.locator(".plate.changed", { hasText: "50 hp" }).waitFor({ state: "attached" });
  await page.getByLabel("A tick back").click();
  await hp("100 / 100", "100 / 100");
  await page.getByLabel("What to jump to").selectOption({ label: "death" });
  await page.getByLabel("Next").click();
  await reads("tick 426 of");
  await moment.getByText("a kills b with slash for 40").waitFor();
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
