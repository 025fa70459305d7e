import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, before, test } from "node:test";
import WebSocket from "ws";

import { binary, eventually, layer, levelLayer, lifts, serve, start, temporaryFolder } from "../../testing/riposte.js";
import { launch, openTab } from "./browser.js";
import { importSources } from "./sources.js";

const { Client } = await importSources("@riposte/client");

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A floor at y = 20, which is 16 m square, and four high walls. */
const shaft = [
  ...[20, 60].flatMap((y) => [`v -8 ${y} -8`, `v 8 ${y} -8`, `v 8 ${y} 8`, `v -8 ${y} 8`]),
  ...["o floor", "f 1 2 3 4", "o walls", "f 1 2 6 5", "f 2 3 7 6", "f 3 4 8 7", "f 4 1 5 8", ""],
].join("\n");

/** The flags for a pack with that level as its arena `model`. */
function shaftPack(importFlags) {
  const files = {
    "spawn_points.csv": "arena,team,x,y,z\nmodel,1,0,20,0\nmodel,2,-7,20,-7\n",
    "attributes.csv": "id,move_speed\nraider,0\n",
  };
  return ["--content", ":builtin", "--content", levelLayer(shaft, files, importFlags)];
}

async function enter(t, flags, choice) {
  const server = await serve(t, temporaryFolder(), flags);
  const page = await openTab(t, browser, server.page);
  await page.getByRole("button", { name: choice }).click();
  if (choice !== "Just watch") await page.locator(".vitals b").first().waitFor();
  return Object.assign(page, { server });
}

/** Red, green and blue at a place on the stage, in shares of its sides. A frame can be read only until it is shown. */
function colourAt(page, ...place) {
  return page.evaluate(async ([x, y]) => {
    await new Promise(requestAnimationFrame);
    const [stage, brush] = [document.querySelector("canvas"), new OffscreenCanvas(1, 1).getContext("2d")];
    brush.drawImage(stage, x * stage.width - 2, y * stage.height - 2, 4, 4, 0, 0, 1, 1);
    return [...brush.getImageData(0, 0, 1, 1).data].slice(0, 3);
  }, place);
}

/** Walls are warm, and floors, glass and the sky are blue. */
const isWall = ([red, , blue]) => red > blue - 8;
const isSky = (colour) => colour.join() === "43,59,94";

test("a player sees a level's walls and floor in their own colours, and its navigation mesh", async (t) => {
  const page = await enter(t, [...shaftPack(), "--arena", "model"], "Knight");
  await eventually(async () => isWall(await colourAt(page, 0.5, 0.05)));
  const floor = await colourAt(page, 0.3, 0.7);
  assert.ok(!isWall(floor) && !isSky(floor), floor.join());
  await page.keyboard.press("Backquote");
  await page.locator(".navigation", { hasText: /^[1-9]\d* polygons/ }).waitFor();
  await eventually(async () => (await colourAt(page, 0.3, 0.7))[1] > floor[1] + 15);
  await page.keyboard.press("Backquote");
  await eventually(async () => (await colourAt(page, 0.3, 0.7))[1] < floor[1] + 5);
  page.assertClean();
});

test("faces that do not block sight only tint what is behind them", async (t) => {
  const page = await enter(t, [...shaftPack(["--only-bodies", "walls"]), "--arena", "model"], "Knight");
  const colour = await colourAt(page, 0.5, 0.05);
  assert.ok(!isWall(colour) && !isSky(colour) && Math.abs(colour[2] - 94) < 25, colour.join());
  page.assertClean();
});

test("a spectator and the viewer of recordings show the level", async (t) => {
  const pack = shaftPack();
  const units = [{ name: "a", unit: "knight", team: 1, position: [0, 20, 0] }];
  const folder = layer({ "stand.json": JSON.stringify({ ticks: 60, arena: "model", units }) });
  execFileSync(binary, ["run", join(folder, "stand.json"), ...pack, "--record", join(folder, "stand.rpl")]);
  const viewer = await start(t, ["replay", "view", join(folder, "stand.rpl")]);
  for (const page of [
    await openTab(t, browser, viewer.page),
    await enter(t, [...pack, "--arena", "model"], "Just watch"),
  ]) {
    await eventually(async () => isWall(await colourAt(page, 0.5, 0.05)));
    page.assertClean();
  }
});

test("an archer upstairs aims at the level's wall that is under the crosshair", async (t) => {
  const page = await enter(t, [...shaftPack(), "--arena", "model"], "Archer");
  const watcher = new Client(page.server.url, { spectate: true }, { WebSocket });
  t.after(() => watcher.leave());
  // The line of sight passes 0.8 m to the right of the archer, and the wall is 8 m ahead.
  const wanted = (Math.atan2(0.8, 8) * 180) / Math.PI;
  await eventually(() =>
    watcher.picture().units.some(({ unit, aimYaw }) => unit.seat && Math.abs(aimYaw - wanted) < 0.3),
  );
  page.assertClean();
});

test("a lift is drawn under its rider at the top, and a stealthy unit is faint", async (t) => {
  // The lift stays up.
  const once = layer({ "rule_acts.csv": "mode,rule,step,value\nlifts,flip,1,1\n" });
  const page = await enter(t, [...lifts, "--content", once], "Knight");
  const watcher = new Client(page.server.url, { spectate: true }, { WebSocket });
  t.after(() => watcher.leave());
  await eventually(() => watcher.picture().units.some(({ position }) => position[1] === 4.25));
  const blueness = async (...place) => colourAt(page, ...place).then(([red, , blue]) => blue - red);
  await eventually(async () => (await blueness(0.42, 0.72)) < -60);
  // The knight's tunic is blue.
  const tunic = await blueness(0.5, 0.55);
  assert.ok(tunic > 80, `${tunic}`);
  await page.keyboard.down("KeyS");
  await page.locator(".plate.stealthy").waitFor({ state: "attached" });
  await page.keyboard.up("KeyS");
  // It lands on the floor or on a low wall, by how soon the key comes up.
  await eventually(() =>
    watcher.picture().units.some(({ unit, position }) => unit.seat && unit.grounded && position[1] < 2),
  );
  await page.waitForTimeout(1000);
  assert.ok((await blueness(0.5, 0.55)) < tunic - 30);
  page.assertClean();
});
