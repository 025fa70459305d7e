import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import WebSocket from "ws";

import { eventually, serve, temporaryFolder } from "../../testing/riposte.js";
import { duelistPack, tutorial } from "./duelist.js";
import { importSources } from "./sources.js";

const { Box3, Client, EventKind, Figure, GLTFLoader, Group, Model, Pack, soundsFor, Vector3 } = await importSources(
  ...["./scene/figure.js", "./scene/models/model.js", "./scene/sounds.js", "./pack.js"],
  ...["three", "three/addons/loaders/GLTFLoader.js", "@riposte/client"],
);

async function modelOf(row) {
  const bytes = new Uint8Array(readFileSync(join(tutorial, "duelist.glb")));
  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  return new Model(Object.assign(scene, { animations }), row);
}

async function packOf(t, files) {
  const server = await serve(t, temporaryFolder(), ["--content", duelistPack(files)]);
  const client = new Client(server.url, {}, { WebSocket, predict: false });
  t.after(() => client.leave());
  const drawn = await eventually(() => client.picture().units.at(0));
  return { pack: new Pack(client.session.epoch.description), unit: drawn.unit };
}

/** Ground at the height that `heightAt` gives for each x. */
const groundOf = (heightAt) => ({
  distanceAlong: ({ origin, direction }, far) => (direction.y < 0 ? Math.min(far, origin.y - heightAt(origin.x)) : far),
});

/** A duelist on a mirrored stage, as the page has it. `show` draws one frame, and `at` finds a point on a bone. */
async function stageDuelist(t, row = {}) {
  const { pack, unit } = await packOf(t);
  const figure = new Figure(pack, 0, false);
  const world = new Group().add(figure);
  world.scale.x = -1;
  figure.dress(await modelOf({ ...pack.row("models", "duelist"), ...row }), 60);
  const animationOf = (id, time) => {
    const state = pack.ids.states.findIndex((each) => each.id === id);
    return { state, name: pack.ids.states[state].animation, entries: 1, time, rate: 1, skill: 0 };
  };
  let matchSeconds = 0;
  const show = (states, { after = 10, ground = null, hp = 100, ...drawn } = {}) => {
    const animations = [0, 1, 2].map((layer) => (states[layer] ? animationOf(...states[layer]) : null));
    const usual = { position: [0, 0, 0], yaw: 0, aimYaw: 0, aimPitch: 0 };
    const frame = { matchSeconds: (matchSeconds += after), seconds: after, ground };
    figure.update({ ...usual, unit: { ...unit, hp, grounded: true }, animations, ...drawn }, "#fff", frame);
    world.updateMatrixWorld(true);
  };
  const at = (bone, y = 0) => {
    const point = figure.getObjectByName(bone.replace(".", "")).localToWorld(new Vector3(0, y, 0));
    return point.setX(-point.x);
  };
  return { pack, figure, show, at };
}

test("a model's sword is where the server's blade is, at each time and wherever the unit stands", async (t) => {
  const { pack, show, at } = await stageDuelist(t);
  for (const id of ["slash", "thrust"]) {
    const { track } = pack.ids.states.find((each) => each.id === id).hitboxes[0];
    for (let time = 0; time <= 1; time += 0.013) {
      show([[id, time]], { position: [3, 1, -2], yaw: 90 });
      const { x, y, z } = pack.pose(track, time).tip;
      const gap = at("sword", 1).distanceTo(new Vector3(3 + z, 1 + y, -2 - x));
      assert.ok(gap < 0.011, `${gap} m apart at ${time} of ${id}`);
    }
  }
});

test("a cross-fade starts from the old pose, and is over when the blade bites", async (t) => {
  const { show, at } = await stageDuelist(t);
  const alone = (state, time) => (show([[state, time]]), at("hand.r"));
  const [start, biting, running] = [alone("slash", 0), alone("slash", 0.1), alone("run", 0.25)];
  assert.ok(start.distanceTo(running) > 0.1);
  show([["slash", 0]], { after: 0 });
  assert.ok(at("hand.r").distanceTo(running) < 1e-4);
  show([["slash", 0.1]], { after: 0.1 });
  assert.ok(at("hand.r").distanceTo(biting) < 1e-4);
});

test("an upper layer plays above the hips, and the legs go on running", async (t) => {
  const { show, at } = await stageDuelist(t);
  const look = (...states) => (show(states), { foot: at("foot.l"), sword: at("sword", 1).sub(at("spine")) });
  const [run, slash, both] = [look(["run", 0.25]), look(["slash", 0.4]), look(["run", 0.25], ["slash", 0.4])];
  assert.ok(run.foot.distanceTo(slash.foot) > 0.1 && run.sword.distanceTo(slash.sword) > 0.1);
  assert.ok(both.foot.distanceTo(run.foot) < 1e-4 && both.sword.distanceTo(slash.sword) < 1e-4);
});

test("feet find a step, with the knee forward, and the chest follows the aim", async (t) => {
  const { show, at } = await stageDuelist(t);
  const idle = [["idle", 0]];
  const lean = () => at("chest", 1).sub(at("chest"));
  show(idle, { ground: groundOf(() => 0) });
  const [left, right, upright] = [at("foot.l"), at("foot.r"), lean()];
  assert.ok(left.x < 0 && right.x > 0);
  show(idle, { ground: groundOf((x) => (x > 0 ? 0.1 : -0.2)) });
  assert.ok(at("foot.l").distanceTo(left.setY(left.y - 0.2)) < 0.01);
  assert.ok(at("foot.r").distanceTo(right.setY(right.y + 0.1)) < 0.02);
  assert.ok(at("lowerleg.r").z > at("foot.r").z + 0.1);

  show(idle, { ground: groundOf(() => 0), aimPitch: 40 });
  const pitchOf = ({ y, z }) => (Math.atan2(-z, y) * 180) / Math.PI;
  assert.ok(Math.abs(pitchOf(lean()) - pitchOf(upright) - 40) < 2);
});

test("a ragdoll falls the way that the blow went, lies on the ground, and gets up at a respawn", async (t) => {
  const { figure, show, at } = await stageDuelist(t);
  const ground = groundOf(() => 2);
  const standing = { ground, position: [5, 2, 5] };
  for (const way of [new Vector3(1, 0, 0), new Vector3(0, 0, -1)]) {
    show([["idle", 0]], standing);
    assert.ok(at("head").y > 3.3);
    figure.character.strike(at("chest"), way.clone());
    for (let frame = 0; frame < 100; ++frame) show([["dead", 1]], { ...standing, hp: 0, after: 1 / 30 });
    const bones = new Box3().setFromPoints(["head", "hips", "hand.l", "foot.r"].map((bone) => at(bone)));
    assert.ok(bones.min.y > 1.9 && bones.max.y < 2.5, `it lies from ${bones.min.y} to ${bones.max.y}`);
    const thrown = at("head").sub(new Vector3(5, 2, 5));
    assert.ok(way.dot(thrown) > 0.7, `its head is at ${thrown.toArray()}`);
  }
});

test("with no ragdoll, a model plays its death", async (t) => {
  const { show, at } = await stageDuelist(t, { ragdoll: "0" });
  const ground = groundOf(() => 0);
  show([["dead", 0.6]], { hp: 0 });
  const wanted = at("head");
  show([["idle", 0]], { ground });
  show([["dead", 0.6]], { ground, hp: 0, after: 0.1 });
  assert.ok(at("head").distanceTo(wanted) < 1e-4);
});

test("a weapon sits on its bone at its own size, and what a row hides is not drawn", async (t) => {
  const { figure, show, at } = await stageDuelist(t, { scale: "2", hide: "nothing; SW*" });
  show([["slash", 0.4]]);
  const [hand, offhand] = [at("hand.r"), at("hand.l")];
  assert.equal(figure.getObjectByName("sword").visible, false);
  const held = await modelOf({});
  held.scene.name = "held";
  for (const [bone, wanted] of [
    [undefined, hand],
    ["hand.l", offhand],
  ]) {
    figure.character.hold(null);
    figure.character.hold(held, bone);
    show([["slash", 0.4]]);
    assert.ok(at("held").distanceTo(wanted) < 1e-4 && Math.abs(at("held", 1).distanceTo(wanted) - 1) < 1e-4);
  }
  await assert.rejects(modelOf({ root: "pelvis" }), /it has no bone pelvis/);
});

test("an event gets the sounds of its own name, or else those for any", async (t) => {
  const { pack } = await packOf(t, {
    "cues.csv": "moveset,state,time,name\nsword,run,0,step\nsword,slash,0,whoosh\n",
    "sounds.csv": "id,occasion,name,file\na,cue,step,a.ogg\nb,cue,step,b.ogg\nc,cue,,c.ogg\nd,death,duelist,d.ogg\n",
  });
  const heard = (kind, cue, type) =>
    soundsFor({ kind, subject: pack.ids.cues.indexOf(cue), hitEffect: 0 }, pack, type).map(({ id }) => id);
  assert.deepEqual(heard(EventKind.Cue, "step"), ["a", "b"]);
  assert.deepEqual(heard(EventKind.Cue, "whoosh"), ["c"]);
  assert.deepEqual([heard(EventKind.Death, "", 0), heard(EventKind.Hit)], [["d"], []]);
});
