import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";

import { eventually, layer, levelLayer, lifts, serve, temporaryFolder } from "../../testing/riposte.js";
import { Blocks, Client, readLevel } from "../dist/index.js";

/** A level's file: its signature, its version, and then these bytes. */
const file = (...bytes) => Uint8Array.from([...Buffer.from("RIPLEVEL"), 1, ...bytes]);
/** The counts; three vertices, as zigzag changes; and a triangle's corners and what it blocks. */
const oneTriangle = [3, 1, ...[0xff, 0x0f, 0, 0], ...[0x80, 0x10, 2, 0], ...[0, 1, 0x80, 0x08], ...[0, 2, 2, 6]];

async function enter(t, flags, options = {}) {
  const server = await serve(t, temporaryFolder(), flags);
  const client = new Client(server.url, {}, { WebSocket, ...options });
  t.after(() => client.leave());
  await eventually(() => client.session.epoch?.ownUnit);
  return { client, epoch: client.session.epoch };
}

test("a level's bytes give its vertices in metres, and its triangles", () => {
  assert.deepEqual(readLevel(file(...oneTriangle)), {
    vertices: Float32Array.of(-1, 0, 0, 0, 1 / 1024, 0, 0, 0, 0.5),
    triangles: Uint32Array.of(0, 1, 2),
    blocks: Uint8Array.of(Blocks.Bodies | Blocks.Shots),
  });
});

test("bytes that are no level, are newer or are damaged each give their own error", () => {
  const sound = file(...oneTriangle);
  const changed = (at, byte) => sound.map((old, i) => (i === (at + sound.length) % sound.length ? byte : old));
  for (const bytes of [new Uint8Array(), changed(0, 0)]) assert.throws(() => readLevel(bytes), /not a Riposte level/);
  assert.throws(() => readLevel(changed(8, 2)), /newer release/);
  const damaged = {
    "a byte too many": file(...oneTriangle, 0),
    "no triangles": file(0, 0),
    "a count far beyond the bytes": file(3, 0xff, 0xff, 0xff, 0xff, 0x7f, ...oneTriangle.slice(2)),
    "a vertex out of reach": file(3, 1, 0xff, 0xff, 0xff, 0x7f, ...oneTriangle.slice(4)),
    "a corner beyond the vertices": changed(-2, 4),
    "a corner before them": changed(-4, 1),
    "a triangle that blocks nothing": changed(-1, 0),
    "one that blocks an unknown thing": changed(-1, 16),
  };
  for (let size = 9; size < sound.length; ++size) damaged[`only ${size} bytes`] = sound.subarray(0, size);
  for (const [what, bytes] of Object.entries(damaged)) assert.throws(() => readLevel(bytes), /damaged/, what);
});

test("a client reads the level that the server has imported", async (t) => {
  const floor = "o floor\nv -9 2 -9\nv 9 2 -9\nv 9 2 9\nv -9 2 9\nf 1 2 3 4\n";
  const fence = "o fence\nv -1 2 5\nv 1 2 5\nv 0 3.5 5\nf 5 6 7\n";
  const spawns = { "spawn_points.csv": "arena,team,x,y\nmodel,1,-4,2\nmodel,2,4,2\n" };
  const folder = levelLayer(floor + fence, spawns, ["--only-bodies", "fence"]);
  const { epoch } = await enter(t, ["--content", ":builtin", "--content", folder, "--arena", "model"]);
  const { vertices, triangles, blocks } = readLevel(epoch.arena.level);
  const heights = (place) => [...triangles.subarray(3 * place, 3 * place + 3)].map((index) => vertices[3 * index + 1]);
  assert.deepEqual([...blocks].map((mask, place) => `${mask}: ${heights(place).sort()}`).sort(), [
    "1: 2,2,3.5",
    "7: 2,2,2",
    "7: 2,2,2",
  ]);
  const { navPolygons, cameraDistance } = epoch.arena;
  assert.ok(navPolygons.length >= 4 && navPolygons.every(({ y }) => Math.abs(y - 2) < 0.01));
  assert.equal(cameraDistance, 6);
});

test("a camera has no limit where walls hide no one", async (t) => {
  const open = layer({ "settings.csv": "key,value\nline_of_sight,0\n" });
  assert.equal((await enter(t, [...lifts, "--content", open])).epoch.arena.cameraDistance, -1);
});

for (const predict of [true, false]) {
  test(`in a ${predict ? "predicted" : "thin"} picture a lift is under its rider, and a door comes and goes`, async (t) => {
    const { client, epoch } = await enter(t, lifts, { predict });
    const lift = epoch.arena.solids.find(({ travel }) => travel.y === 4);
    const door = epoch.arena.solids.find(({ passes }) => passes === Blocks.Sight);
    assert.deepEqual(epoch.placeOf(door), [7, 0, 3]);
    const gaps = [];
    await eventually(() => {
      const { units, tick, isPredicted } = client.picture();
      const feet = units.find(({ unit }) => unit.id === epoch.own.unit)?.position[1];
      if (feet > 2 && feet < 4 && isPredicted === predict)
        gaps.push(Math.abs(feet - 0.25 - epoch.placeOf(lift, tick)[1]));
      return gaps.length >= 20;
    });
    // A tick's travel is 33 mm.
    assert.ok(gaps.sort((a, b) => a - b)[10] < 0.01, gaps.join());
    await eventually(() => epoch.placeOf(lift)[1] === 4 && epoch.placeOf(door) === null);
    assert.deepEqual(epoch.placeOf(lift, epoch.world.tick + 100), [7, 4, 0]);
    await eventually(() => epoch.placeOf(door));
  });
}

test("a variable's jump is not carried on beyond the newest snapshot", async (t) => {
  const halfway = layer({
    "rule_acts.csv": "mode,rule,step,value\nlifts,flip,1,0.25\n",
    "solids.csv": "arena,x,variable,move_z\nhall,-10,called,1\n",
  });
  const ahead = [];
  const onWorld = (epoch) => ahead.push(epoch.placeOf(epoch.arena.solids[0], epoch.world.tick + 10)[2]);
  await enter(t, [...lifts, "--content", halfway], { onWorld });
  await eventually(() => ahead.at(-3) > 0);
  assert.deepEqual([...new Set(ahead)], [0, 0.25]);
});

test("a unit says when it is stealthy", async (t) => {
  const { client, epoch } = await enter(t, lifts);
  assert.equal(epoch.ownUnit.isStealthy, false);
  client.move = { x: 0, z: -1 };
  await eventually(() => client.picture().units.find(({ unit }) => unit.id === epoch.own.unit)?.unit.isStealthy);
});
