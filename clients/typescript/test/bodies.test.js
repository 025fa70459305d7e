// The live tests play clients/testing/bodies, whose README tells the story.

import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";

import { bodies, eventually, serve, temporaryFolder } from "../../testing/riposte.js";
import { AreaShape, AttachmentKind, Client, EventKind, hurtboxesOf, UnitKind } from "../dist/index.js";

const key = (time, [x, y, z], tip) => ({ time, base: { x, y, z }, tip: { x: tip[0], y: tip[1], z: tip[2] } });
const head = { part: 1, track: 0, radius: 0.2, isStill: true };
const shield = { part: 2, track: 1, radius: 0.1, isStill: false };
/** Type 0 is a plain capsule. Type 1 has a head, and in state 3 also a shield that swings from ahead to its right. */
const description = (stays) => ({
  tracks: [
    { keys: [key(0, [0, 0.1, 0], [0, 1.8, 0.5])] },
    { keys: [key(0.2, [0, 1, 0], [0, 1, 1]), key(0.6, [0, 2, 0], [3, 2, 0])] },
  ],
  unitTypes: [
    { radius: 0.5, height: 2, hurtboxes: [], parts: [] },
    {
      radius: 0.5,
      height: 2,
      hurtboxes: [
        { state: -1, boxes: [head] },
        { state: 3, boxes: [shield, head] },
      ],
      parts: [{ part: 2, hp: 10, blocks: true, stays }],
    },
  ],
});

/** Each hurtbox as its part, its two ends, and whether it blocks. */
function posed({ type = 1, state = 0, time = 0, yaw = 0, stoop = 0, damage = 0, stays = false }) {
  const unit = { type, stoop, partDamage: [{ part: 2, damage }] };
  const drawn = { unit, position: [10, 0, 0], yaw, animations: [{ state, time }] };
  const rounded = (end) => end.map((metres) => Number(metres.toFixed(3))).join(" ");
  return hurtboxesOf(drawn, description(stays)).map(
    ({ part, base, tip, blocks }) => `${part}: ${rounded(base)}, ${rounded(tip)}${blocks ? ", blocks" : ""}`,
  );
}

test("a unit with no hurtboxes is one capsule, which is as tall as it stands", () => {
  assert.deepEqual(posed({ type: 0 }), ["0: 10 0.5 0, 10 1.5 0"]);
  assert.deepEqual(posed({ type: 0, stoop: 128 }), ["0: 10 0.5 0, 10 1 0"]);
  assert.deepEqual(posed({ type: 0, stoop: 320 }), ["0: 10 0.25 0, 10 0.25 0"]);
});

test("a still hurtbox turns with its unit, and comes down as it crouches", () => {
  assert.deepEqual(posed({ yaw: 90 }), ["1: 10 0.1 0, 10.5 1.8 0"]);
  assert.deepEqual(posed({ stoop: 256 }), ["1: 10 0.1 0, 10 0.8 0.5"]);
});

test("a state's hurtbox swings evenly along its track, however its unit crouches", () => {
  const at = (time) => posed({ state: 3, time, stoop: 256 })[0];
  assert.equal(at(0), "2: 10 1 0, 10 1 1, blocks");
  assert.equal(at(0.4), "2: 10 1.5 0, 11.414 1.5 1.414, blocks");
  assert.equal(at(1), "2: 10 2 0, 13 2 0, blocks");
});

test("a broken part is gone, or stays and no longer blocks", () => {
  assert.equal(posed({ state: 3, damage: 9 }).length, 2);
  assert.deepEqual(posed({ state: 3, damage: 10 }), posed({}));
  assert.equal(posed({ state: 3, damage: 10, stays: true })[0], "2: 10 1 0, 10 1 1");
});

async function enter(t, predict) {
  const server = await serve(t, temporaryFolder(), bodies);
  const events = [];
  const client = new Client(server.url, {}, { WebSocket, predict, onEvent: (event) => events.push(event) });
  t.after(() => client.leave());
  await eventually(() => client.picture().units.length === 3 && client.picture().isPredicted === predict);
  const ids = client.session.epoch.description;
  const find = (id, { units } = client.picture()) => units.find(({ unit }) => ids.unitTypes[unit.type].id === id);
  /** Presses once the ranger is free, and gives the next event of that kind. */
  const press = async (button, kind) => {
    await eventually(() => ids.states[client.session.epoch.ownUnit.machines[0].state].id === "idle");
    events.length = 0;
    client.tap(button);
    return eventually(() => events.find((event) => event.kind === kind));
  };
  return { client, ids, events, find, press };
}

for (const predict of [true, false]) {
  const way = predict ? "predicting" : "thin";

  test(`a ${way} client aims skills at its point and its chosen unit`, async (t) => {
    const { client, ids, find, press } = await enter(t, predict);
    assert.ok(ids.usesCursor);
    client.point = [-3, 0, -3];
    await press("sweep", EventKind.Launch);
    const { thing, position, yaw } = await eventually(() => client.picture().things[0]);
    assert.ok(Math.hypot(position[0] + 3, position[2] + 3) < 0.01 && Math.abs(yaw - 225) < 0.5, `${position} ${yaw}`);
    const { shape, size, arc } = ids.projectiles[thing.type - 1];
    assert.deepEqual([shape, size.z, arc], [AreaShape.Cone, 2, 60]);

    await press("mark", EventKind.Refusal);
    client.target = find("drake").unit.id;
    assert.equal((await press("mark", EventKind.Effect)).other, client.target);
  });

  test(`a ${way} client hits each part where it poses it, and sees the tail break off`, async (t) => {
    const { client, ids, events, find, press } = await enter(t, predict);
    const boxOf = (name) => hurtboxesOf(find("drake"), ids).find(({ part }) => ids.parts[part - 1] === name);
    const shoot = async (name, kind) => {
      const { base, tip } = boxOf(name);
      // The shot leaves the ranger's chest, which is 1.2 m over the origin.
      const [x, y, z] = base.map((at, axis) => (at + tip[axis]) / 2 - (axis === 1 ? 1.2 : 0));
      const degrees = (across, along) => (Math.atan2(across, along) * 180) / Math.PI;
      client.aim = { yaw: degrees(x, z), pitch: degrees(y, Math.hypot(x, z)) };
      return ids.parts[(await press("shoot", kind)).from - 1];
    };
    assert.equal(await shoot("head", EventKind.Hit), "head");
    assert.ok(boxOf("shield").blocks);
    assert.equal(await shoot("shield", EventKind.Guard), "shield");
    assert.equal(await shoot("tail", EventKind.Hit), "tail");
    const broken = await eventually(() => events.find(({ kind }) => kind === EventKind.PartBreak));
    assert.deepEqual([ids.parts[broken.subject - 1], broken.other], ["tail", find("drake").unit.id]);
    await eventually(() => !boxOf("tail"));
  });

  test(`a ${way} client drives the cart, and is drawn in its seat`, async (t) => {
    const { client, ids, find, press } = await enter(t, predict);
    const { kind, length, turningRadius } = ids.unitTypes[find("cart").unit.type];
    assert.deepEqual([kind, length, turningRadius], [UnitKind.Prop, 3.5, 3]);
    const attached = await press("mount", EventKind.Attach);
    assert.deepEqual(ids.attachments[attached.subject - 1], { id: "reins", kind: AttachmentKind.Drive });
    client.move = { x: -1, z: 0 };
    await eventually(() => client.session.epoch.ownUnit.x < -12 * 256);
    const picture = client.picture();
    const [ranger, cart] = [find("ranger", picture), find("cart", picture)];
    assert.deepEqual([ranger.unit.parent, ranger.unit.attachment], [cart.unit.id, attached.subject]);
    const [x, y, z] = ranger.position.map((at, axis) => at - cart.position[axis]);
    assert.ok(Math.hypot(x, y - 0.9, z) < 0.05, `${[x, y, z]}`);
    assert.equal(picture.isPredicted, predict);
  });
}
