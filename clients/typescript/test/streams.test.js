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
/** The values of these fields of each record, in order. */
const pick = (records, names) => records.flatMap((record) => names.split(" ").flatMap((name) => record[name]));

/** As tests/streams/README.md has it. */
function* linesOf(epoch) {
  const { tick, units, things, scoreboard: board } = epoch.world;
  yield ["world", epoch.welcome.epoch, tick, board.phase, board.ends, board.wave, board.winner ?? -1];
  for (const score of board.scores) yield ["score", score.team, score.points];
  for (const each of board.figures)
    yield ["figures", ...pick([each], "unit kills deaths hits guards damageDealt damageTaken")];
  for (const unit of units) {
    yield [
      "unit",
      epoch.names.get(unit.id),
      ...pick([unit], "id type team seat x y z yaw aimYaw aimPitch hp grounded stoop switches lock"),
      ...pick([unit], "hpBonus levelsGained weapon master shield tags"),
      ...pick(unit.machines, "running state entries time speed"),
      ...pick(unit.effects, "effect stacks ends"),
    ];
  }
  for (const thing of things) yield ["thing", ...pick([thing], "id stage type owner team count position velocity")];
  if (epoch.own) {
    yield [
      "own",
      ...pick([epoch.own], "unit x y z yaw combo poise guardPoints charge moveSpeed"),
      ...pick(epoch.own.resources, "resource amount max"),
      ...pick(epoch.own.skills, "slot skill level charges readyIn"),
      ...pick(epoch.own.items, "item count loaded equipped"),
    ];
  }
  for (const event of epoch.takeEvents()) {
    yield [
      "event",
      ...pick([event], "tick kind unit other subject from amount crit hitEffect layer projectile thing"),
      ...(event.contact ? pick([event.contact], "x y z normalX normalY normalZ") : Array(6).fill(0)),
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
