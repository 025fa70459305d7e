import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import WebSocket from "ws";

import { eventually, key, layer, post, serve, temporaryFolder } from "../../testing/riposte.js";
import { launch, openTab } from "./browser.js";
import { importSources } from "./sources.js";

const { Client } = await importSources("@riposte/client");
const sideways = { viewport: { width: 667, height: 320 }, hasTouch: true, isMobile: true };
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A match of the built-in game. `seen` is the player's unit as a far-off ally sees it. */
async function play(t, unit, { files = {}, device, match } = {}) {
  const layers = Object.keys(files).length > 0 ? ["--content", ":builtin", "--content", layer(files)] : [];
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, ...layers]);
  const { seats } = await post(server, "matches", {
    wait_seconds: 0,
    seats: [
      { player: "a", unit, team: 1, position: [0, 0, 0], yaw: 0 },
      { player: "b", unit: "knight", team: 1, position: [0, 0, -90] },
    ],
    ...match,
  });
  const ally = new Client(server.url, { token: seats[1].token }, { WebSocket, predict: false });
  t.after(() => ally.leave());
  const page = await openTab(t, browser, `${server.page}/#token=${seats[0].token}`, device);
  const action = (name, part = "") => page.locator(`[data-button=${name}] ${part}`);
  await action("light").waitFor();
  const seen = () => ally.picture().units.find((each) => each.unit.seat === 1);
  const stateOf = (layer) => ally.session.epoch.description.states[seen().animations[layer]?.state]?.id;
  return { page, action, seen, stateOf };
}

const keysOf = (page) =>
  page
    .locator("[data-button]")
    .evaluateAll((all) => all.map((each) => `${each.dataset.button}=${each.querySelector("kbd").textContent}`));

test("no key changes its meaning when weapons are dropped, and the buttons that went with them go dim", async (t) => {
  const { page, action, seen } = await play(t, "gunner");
  const armed = await keysOf(page);
  assert.equal(await action("light", ".label").textContent(), "rifle shot");
  await eventually(async () => !/refused/.test(await action("light").getAttribute("class")));
  await eventually(async () => (await page.keyboard.press("KeyX"), seen().unit.weapon === 0));
  await page.locator("[data-button=light].refused").waitFor();
  await page.locator("[data-button=take]:not(.refused)").waitFor();
  assert.deepEqual(
    await keysOf(page),
    armed.filter((each) => !each.startsWith("reload")),
  );
  page.assertClean();
});

test("buttons show a held blow's cooldown, the charges left, and what cannot be done", async (t) => {
  const slow = { "skills.csv": "id,cooldown\nsmash,600\ngrenade,600\n" };
  const knight = await play(t, "knight", { files: slow });
  assert.equal(await knight.action("heavy", ".label").textContent(), "cleave");
  await knight.page.mouse.move(380, 150);
  await knight.page.mouse.down({ button: "right" });
  await eventually(() => knight.stateOf(0) === "charging");
  await knight.page.mouse.up({ button: "right" });
  await knight
    .action("heavy", ".note")
    .getByText(/^smash \d+\.\d$/)
    .waitFor();
  await knight.page.close();

  const { page, action } = await play(t, "gunner", { files: slow });
  assert.equal(await action("ability_1").textContent(), `${await action("ability_1", "kbd").textContent()}grenade×2`);
  // Its magazine is full, nothing lies near, and it has one tonic.
  for (const name of ["reload", "take"]) await page.locator(`[data-button=${name}].refused`).waitFor();
  await page.locator("[data-button=use]:not(.refused)").click();
  await page.locator("[data-button=use].refused").waitFor();
  const left = () => action("ability_1", ".charges").textContent();
  await action("ability_1").click();
  await eventually(async () => (await left()) === "×1");
  await eventually(async () => (await action("ability_1").click(), (await left()) === "×0"));
  await page.locator("[data-button=ability_1].refused").waitFor();
  page.assertClean();
});

test("Ctrl and Alt can be buttons, and other keys work while they are down", async (t) => {
  const files = { "movesets.csv": "id,client_keys\nsword,crouch=ControlLeft guard=AltLeft\n" };
  const { page, seen, stateOf } = await play(t, "knight", { files });
  await page.keyboard.down("AltLeft");
  await eventually(() => stateOf(0).startsWith("guard"));
  await page.keyboard.up("AltLeft");
  await page.keyboard.down("ControlLeft");
  await page.keyboard.down("KeyD");
  await eventually(() => seen().unit.stoop > 0 && Math.hypot(...seen().position) > 0.5);
  await page.keyboard.up("ControlLeft");
  await eventually(() => seen().unit.stoop === 0);
  page.assertClean();
});

test("one thumb walks while the other fires and aims, and a button lets go though the bar has changed", async (t) => {
  const files = { "items.csv": "id,magazine\nrifle,100000\n" };
  const { page, action, seen, stateOf } = await play(t, "gunner", { files, device: sideways });
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  const { x, y } = await action("light").boundingBox();
  const [left, right] = [
    { id: 0, x: 60, y: 250 },
    { id: 1, x: x + 20, y: y + 20 },
  ];
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  await touch("touchMove", { ...left, y: 200 }, { ...right, x: right.x - 200 });
  const isFiring = () => [1, 2].some((layer) => stateOf(layer) === "auto");
  await eventually(() => isFiring() && Math.hypot(...seen().position) > 1 && Math.abs(seen().aimYaw - 280) < 20);

  // A gamepad that is plugged in has the bar made again.
  await page.evaluate(() => (navigator.getGamepads = () => [{ connected: true, axes: [0, 0, 0, 0], buttons: [] }]));
  await page.locator(".with-pad").waitFor();
  await touch("touchEnd");
  await eventually(async () => !isFiring() && (await page.locator(".actions .down").count()) === 0);
  page.assertClean();
});

test("on a small screen on its side, no panel or button covers another", async (t) => {
  const seats = ["a", "b"].map((player) => ({ player, unit: "gunner", team: 1 }));
  const match = { mode: "ctf", arena: "outposts", seats, bots: [{ unit: "knight", team: 2 }] };
  const { page } = await play(t, "gunner", { device: sideways, match });
  await page.locator(".score").waitFor();
  for (const width of [667, 740, 844]) {
    await page.setViewportSize({ width, height: 320 });
    await assertNothingIsCovered(page, width);
  }
});

async function assertNothingIsCovered(page, screenWidth) {
  const boxes = await page
    .locator(".score, .vitals, .menu button, .actions button, .loadouts > button")
    .evaluateAll((all) => all.map((each) => ({ ...each.getBoundingClientRect().toJSON(), text: each.textContent })));
  const shown = boxes.filter(({ width }) => width > 0);
  for (const [i, box] of shown.entries()) {
    const isWithin = box.left >= 0 && box.top >= 0 && box.right <= screenWidth && box.bottom <= 320;
    assert.ok(isWithin, `${box.text} is off the screen`);
    const covers = ({ left, right, top, bottom }) =>
      left < box.right && box.left < right && top < box.bottom && box.top < bottom;
    assert.deepEqual(
      shown
        .slice(0, i)
        .filter(covers)
        .map(({ text }) => text),
      [],
      `${box.text} covers those`,
    );
  }
}
