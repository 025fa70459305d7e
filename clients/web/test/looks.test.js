import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import WebSocket from "ws";

import { eventually, key, post, serve, temporaryFolder } from "../../testing/riposte.js";
import { healthOf, launch, openTab } from "./browser.js";
import { duelistPack } from "./duelist.js";
import { importSources } from "./sources.js";

const { Client } = await importSources("@riposte/client");
let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Silence, as a WAV file of 8,000 bytes a second. */
function wavOf(seconds) {
  const bytes = Buffer.alloc(44 + 8000 * seconds, 128);
  bytes.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data", "latin1");
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.writeUInt32LE(bytes.length - 44, 40);
  return bytes;
}

/** In the page, it notes each sound that starts, and whether any shader bends a skin. */
function spy() {
  const watch = (type, name, note) => {
    const usual = type.prototype[name];
    type.prototype[name] = function (...given) {
      note(this, ...given);
      return usual.apply(this, given);
    };
  };
  const seen = (globalThis.seen = { sounds: [], hasSkin: false });
  watch(AudioBufferSourceNode, "start", (source) => seen.sounds.push(Math.round(10 * source.buffer.duration) / 10));
  watch(WebGL2RenderingContext, "shaderSource", (...[, , text]) => (seen.hasSkin ||= /define USE_SKINNING/.test(text)));
}

/** The player faces +z from the origin, and a rival who never moves stands at `position`. */
async function seat(t, pack, position, more = {}) {
  const server = await serve(t, temporaryFolder(), ["--admin-key", key, "--content", pack]);
  const { seats } = await post(server, "matches", {
    wait_seconds: 0,
    seats: [
      { player: "a", unit: "duelist", team: 1, position: [0, 0, 0], yaw: 0 },
      { player: "b", name: "rival", unit: "duelist", team: 2, position },
    ],
    ...more,
  });
  const rival = new Client(server.url, { token: seats[1].token }, { WebSocket, predict: false });
  t.after(() => rival.leave());
  const page = await openTab(t, browser, `${server.page}/#token=${seats[0].token}`, { prepare: spy });
  await page.locator(".vitals").waitFor();
  return { page, player: () => rival.picture().units.find(({ unit }) => unit.team === 1) };
}

test("a pack's model is drawn, its sounds are heard, and its skill names the button", async (t) => {
  const pack = duelistPack({
    "cues.csv": "moveset,state,time,name\nsword,slash,0.05,whoosh\n",
    "sounds.csv": "id,occasion,name,file\na,cue,whoosh,a #1.wav\nb,hit,,b.wav\nc,death,,c.wav\n",
  });
  for (const [i, name] of ["a #1", "b", "c"].entries()) writeFileSync(join(pack, `${name}.wav`), wavOf((i + 1) / 10));
  const { page } = await seat(t, pack, [0, 0, 1.3]);
  await eventually(() => page.evaluate(() => globalThis.seen.hasSkin));
  assert.equal(await page.locator("[data-button=attack] .label").textContent(), "<i>Cut</i>");
  await eventually(async () => (await page.mouse.click(380, 150), (await healthOf(page, "rival")) === 0));
  await eventually(() => page.evaluate(() => [0.1, 0.2, 0.3].every((each) => globalThis.seen.sounds.includes(each))));
  assert.equal(await page.evaluate(() => globalThis.seen.sounds.filter((seconds) => seconds === 0.2).length), 2);
  page.assertClean();
});

test("a model that is missing or damaged is named, and the match goes on with figures", async (t) => {
  for (const [file, wanted] of [
    ["gone.glb", "the server does not have gone.glb"],
    ["damaged.glb", "The model duelist cannot be drawn"],
  ]) {
    const pack = duelistPack({ "models.csv": `id,file\nduelist,${file}\n`, "damaged.glb": "glTF and no more" });
    const { page } = await seat(t, pack, [0, 0, 1.3]);
    await page.locator(".fault", { hasText: wanted }).waitFor();
    await eventually(async () => (await page.mouse.click(380, 150), (await healthOf(page, "rival")) < 100));
    assert.equal(await page.evaluate(() => globalThis.seen.hasSkin), false);
    await page.close();
  }
});

const near = (degrees, wanted) => Math.abs(((degrees - wanted + 540) % 360) - 180) < 12;

test("from above, the cursor aims, the camera never turns, and W goes up the screen", async (t) => {
  const { page, player } = await seat(t, duelistPack({ "settings.csv": "key,value\ncamera,top_down\n" }), [0, 0, -9]);
  await page.keyboard.press("KeyV");
  await page.mouse.move(600, 255);
  await page.mouse.down({ button: "middle" });
  await page.mouse.move(700, 255);
  await eventually(() => near(player().aimYaw, 90) && player().aimPitch === 0);
  await page.mouse.move(380, 60);
  await eventually(() => near(player().aimYaw, 0));
  await page.keyboard.down("KeyW");
  const [x] = await eventually(() => player().position[2] > 1 && player().position);
  assert.ok(Math.abs(x) < 0.01);
  assert.deepEqual(await Promise.all([".crosshair", "text=/^Aim$/"].map((each) => page.isVisible(each))), [
    false,
    false,
  ]);
  page.assertClean();
});

test("from the side, D goes along the arena's plane, and the cursor aims up", async (t) => {
  const pack = duelistPack({ "settings.csv": "key,value\ncamera,side\n", "arenas.csv": "id,plane\nlane,zy\n" });
  const { page, player } = await seat(t, pack, [0, 0, -9], { arena: "lane" });
  await page.mouse.move(380 + 150, 240 - 150);
  await eventually(() => near(player().aimYaw, 0) && near(player().aimPitch, 45));
  await page.keyboard.down("KeyD");
  await eventually(() => player().position[2] > 1);
  page.assertClean();
});

test("in first person and over the shoulder, the crosshair stays, and the aim follows the view", async (t) => {
  for (const camera of ["first_person", "shoulder"]) {
    const { page, player } = await seat(
      t,
      duelistPack({ "settings.csv": `key,value\ncamera,${camera}\n` }),
      [0, 0, -9],
    );
    await page.keyboard.press("KeyV");
    await page.keyboard.down("ArrowUp");
    await eventually(() => player().aimPitch > 30);
    assert.ok(await page.locator(".crosshair").isVisible());
    page.assertClean();
    await page.close();
  }
});
