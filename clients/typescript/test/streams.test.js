import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { root } from "../../testing/riposte.js";
import { Session } from "../dist/index.js";

function* messagesOf(name) {
  const bytes = readFileSync(join(root, "tests/streams", `${name}.bin`));
  for (let at = 0; at < bytes.length; at += 4 + bytes.readUInt32LE(at)) {
    yield Uint8Array.from(bytes.subarray(at + 4, at + 4 + bytes.readUInt32LE(at)));
  }
}

const fine = (value) => Math.floor(value * 1000 + 0.123456);
const all = (list) => list.flatMap(Object.values);

/** As tests/streams/README.md has it. */
function* linesOf(epoch) {
  const { tick, units, things, scoreboard: board } = epoch.world;
  yield ["world", epoch.welcome.epoch, tick, board.phase, board.ends, board.wave, board.winner ?? -1];
  for (const score of board.scores) yield ["score", ...Object.values(score)];
  for (const figures of board.figures) yield ["figures", ...Object.values(figures)];
  for (const u of units) {
    yield [
      "unit",
      epoch.names.get(u.id),
      u.id,
      u.type,
      u.team,
      u.seat,
      u.x,
      u.y,
      u.z,
      u.yaw,
      u.aimYaw,
      u.aimPitch,
      u.hp,
      u.grounded,
      u.stoop,
      u.switches,
      u.lock,
      u.hpBonus,
      u.levelsGained,
      u.weapon,
      u.master,
      u.shield,
      u.tags,
      ...all(u.machines),
      ...all(u.effects),
    ];
  }
  for (const thing of things) yield ["thing", ...Object.values(thing).flat()];
  const o = epoch.own;
  if (o) {
    yield [
      "own",
      o.unit,
      o.x,
      o.y,
      o.z,
      o.yaw,
      o.combo,
      o.poise,
      o.guardPoints,
      o.charge,
      o.moveSpeed,
      ...all(o.resources),
      ...all(o.skills),
      ...all(o.items),
    ];
  }
  for (const e of epoch.takeEvents()) {
    yield [
      "event",
      e.tick,
      e.kind,
      e.unit,
      e.other,
      e.subject,
      e.from,
      e.amount,
      e.crit,
      e.hitEffect,
      e.layer,
      e.projectile,
      e.thing,
      ...Object.values(e.contact ?? Array(6).fill(0)),
    ];
  }
  const picture = epoch.picture(tick - 2.75);
  for (const { unit, position, yaw, aimYaw, aimPitch, animations } of picture.units) {
    yield [
      "drawn",
      unit.id,
      ...[...position, yaw, aimYaw, aimPitch].map(fine),
      ...animations.flatMap((a) => (a ? [a.state, fine(a.time), fine(a.rate)] : [0, 0, 0])),
    ];
  }
  for (const { thing, position } of picture.things) yield ["flying", thing.id, ...position.map(fine)];
}

for (const name of ["abilities", "corners", "siege"]) {
  test(`the golden stream ${name} gives its transcript`, () => {
    const session = new Session();
    const lines = [...messagesOf(name)].flatMap((bytes) => (session.receive(bytes) ? [...linesOf(session.epoch)] : []));
    const {
      epoch: { description: ids, seats },
      timeline,
      playback,
    } = session;
    lines.push(
      ["pack", ...[ids.buttons, ids.states, ids.tracks, ids.movesets, ids.clientRows].map((list) => list.length)],
      ["timeline", timeline.firstTick, timeline.lastTick, timeline.marks.length, playback.speed],
      ...[...seats.values()].map((seat) => ["seat", seat.name, seat.seat, seat.unit, seat.team]),
      ["end", session.reason],
    );
    const wanted = readFileSync(join(root, "tests/streams", `${name}.txt`), "utf8")
      .trimEnd()
      .split("\n");
    const text = (line) => line.map((value) => (typeof value === "boolean" ? Number(value) : value)).join(" ");
    for (const [place, line] of lines.entries()) assert.equal(text(line), wanted[place], `line ${place + 1}`);
    assert.equal(lines.length, wanted.length);
  });
}

test("a damaged message fails the session or is taken, and never throws", () => {
  const messages = [...messagesOf("corners")].slice(0, 10);
  let seed = 1;
  const roll = (sides) => (seed = (seed * 48_271) % 2_147_483_647) % sides;
  let failures = 0;
  for (let round = 0; round < 300; ++round) {
    const session = new Session();
    const damaged = roll(messages.length);
    for (const [place, message] of messages.entries()) {
      const bytes = message.slice();
      if (place === damaged) for (let i = 0; i < 4; ++i) bytes[roll(bytes.length)] = roll(256);
      if (session.receive(bytes)) session.epoch.picture(session.epoch.world.tick - 0.5);
    }
    if (session.status === "failed" && session.reason) ++failures;
  }
  assert.ok(failures > 30, `only ${failures} failed`);
});
