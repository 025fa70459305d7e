import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";

import { root, temporaryFolder } from "../../testing/riposte.js";
import { EventKind, Session } from "../dist/index.js";
import { Code, content, flag, flat, packed, Record, s, snapshot, text, u, welcome } from "./script.js";

function sessionOf(fields) {
  const session = new Session();
  for (const message of [content(fields), welcome()]) session.receive(message);
  return session;
}

/** A list with no departures and one entry, which is for unit 7. */
const entry = (...codes) => [u(0, 0), u(1, 1), u(0, 6), codes];
const arrival = (...fields) => entry(flag(false), text("Åda"), u(3, 1), fields);
const change = (...fields) => entry(flag(false), u(3, 1), fields);

test("fields, lists and records of a later server are passed over, wherever they stand", () => {
  const session = sessionOf([
    { name: "weather", record: 9, code: 17 },
    { name: "mood" },
    { name: "scars", code: Code.list, width: 1 },
    { name: "scars.depth" },
    { name: "hp", code: Code.change },
    { name: "effects", code: Code.list, width: 3 },
    { name: "effects.effect" },
    { name: "effects.colour" },
    { name: "effects.stacks" },
  ]);
  const scars = [u(0, 2), u(0, 4), u(0, 5)];
  const effects = [u(0, 1), u(0, 2), u(0, 99), u(0, 3)];
  session.receive(snapshot({ tick: 10, units: arrival(u(0, 500), scars, s(0, 80), effects), rest: u(0, 12_345) }));
  session.receive(snapshot({ tick: 12, back: 2, units: change(u(0, 1), u(0, 0), s(0, -15), effects) }));
  const [unit] = session.epoch.world.units;
  assert.deepEqual([session.epoch.world.tick, unit.id, unit.hp, session.epoch.names.get(7)], [12, 7, 65, "Åda"]);
  assert.deepEqual(unit.effects, [{ effect: 2, stacks: 3, ends: 0 }]);
  assert.ok(!("mood" in unit));
});

test("a field that an earlier server lacks has its initial value", () => {
  const session = sessionOf([{ name: "hp" }]);
  session.receive(snapshot({ tick: 10, units: arrival(u(0, 80)) }));
  const { hp, x, grounded, attackSpeed, effects, tags, machines } = session.epoch.world.units[0];
  assert.deepEqual([hp, x, grounded, attackSpeed, effects, tags], [80, 0, true, 10_000, [], 0n]);
  assert.deepEqual([machines.length, session.epoch.world.scoreboard.winner], [3, null]);
});

test("kinds of message from a later server are passed over", () => {
  const session = sessionOf([]);
  const [goodbye, roster] = [flat("Goodbye", {}), flat("Roster", {})];
  // The two differ only in their kind.
  const later = goodbye.map((byte, place) => (byte === roster[place] ? byte : 200));
  for (const message of [later, packed(101, u(0, 5))]) assert.equal(session.receive(message), false);
  assert.equal(session.receive(snapshot({ tick: 10 })), true);
  session.receive(goodbye);
  assert.equal(session.status, "ended");
});

test("a clock runs on with no entry, and an entry may build on an older world than the baseline", () => {
  const session = sessionOf([
    { name: "yaw", code: Code.turn, most: 1023 },
    { name: "machines[0].speed", group: 1 },
    { name: "machines[0].time", group: 1, code: Code.clock, most: 100 },
  ]);
  const after = (message) => {
    session.receive(snapshot(message));
    return session.epoch.world.units.map(({ yaw, machines }) => [yaw, machines[0].time]);
  };
  const first = entry(flag(false), text("a"), u(3, 3), s(0, -4), u(0, 10), flag(true), u(2, 3));
  assert.deepEqual(after({ tick: 10, units: first }), [[1020, 30]]);
  assert.deepEqual(after({ tick: 12, back: 2, units: change(s(0, 1)) }), [[1021, 50]]);
  assert.deepEqual(after({ tick: 14, back: 2, units: entry(flag(true), u(2, 4), u(3, 1), s(0, 6)) }), [[2, 70]]);
  assert.deepEqual(after({ tick: 20, back: 6 }), [[2, 100]]);
  assert.deepEqual(after({ tick: 22, back: 2, units: [u(0, 2), u(2, 2), u(2, 3), u(1, 0)] }), []);
});

test("events come once each and in order, by snapshots and by Events", () => {
  const session = sessionOf([
    { name: "kind", record: Record.event },
    { name: "amount", record: Record.event },
  ]);
  const events = (first, ...amounts) => [
    [u(8, first), u(1, amounts.length)],
    amounts.map((amount) => [u(1, 1), u(3, 1), u(0, EventKind.Wave), u(0, amount)]),
  ];
  session.receive(snapshot({ tick: 10, events: events(1, 11) }));
  session.receive(snapshot({ tick: 12, events: events(4, 44) }));
  session.receive(packed(3, u(0, 1), u(14, 12), events(1, 11, 22, 33)));
  session.receive(packed(3, u(0, 2), u(14, 12), events(4, 99)));
  session.receive(snapshot({ tick: 14, events: events(3, 33, 44) }));
  const told = session.epoch.takeEvents().map(({ tick, amount, contact }) => `${tick} ${amount} ${contact}`);
  assert.deepEqual(told, ["9 11 null", "11 22 null", "11 33 null", "13 44 null"]);
});

test("a table or a snapshot that breaks the rules fails the session in words", () => {
  const hp = [{ name: "hp" }];
  for (const [fields, message, reason] of [
    [[{ name: "time", code: Code.clock }], {}, /"time" is a clock with no rate/],
    [[{ name: "effects", code: Code.list, width: 2 }, ...hp], {}, /"effects" is a malformed list/],
    [[{ name: "hp", code: 5 }], {}, /"hp" has a code/],
    [hp, { units: arrival(u(0, 1001)) }, /"hp" is 1001, outside 0 to 1000/],
    [hp, { back: 3 }, /builds on tick 7/],
    [hp, { back: 2, units: change(u(0, 1)) }, /units that tick 8 does not have/],
    [hp, { units: [u(0, 0), u(1, 10_001)] }, /10001 units/],
    [[{ name: "type" }], { units: arrival(u(0, 1)) }, /the pack does not have/],
  ]) {
    const session = sessionOf(fields);
    session.receive(snapshot({ tick: 8 }));
    session.receive(snapshot({ tick: 10, ...message }));
    assert.match(`${session.status}: ${session.reason}`, new RegExp(`^failed: .*${reason.source}`));
  }
});

test("a new row of the table becomes an accessor with no other edit", async () => {
  const table = join(temporaryFolder(), "fields.csv");
  const rows = "wing_span,unit,11,value,0,0,0,9,4,0\nmachines[1].is_mirrored,unit,11,value,0,0,0,1,1,0\n";
  writeFileSync(table, readFileSync(join(root, "proto/fields.csv"), "utf8") + rows);
  const source = execFileSync(process.execPath, [join(root, "clients/typescript/tools/fields.js"), table]).toString();
  const { code } = transformSync(source, { loader: "ts" });
  const { bindUnit } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const unit = bindUnit({ number: (_, initial) => () => initial, list: () => () => [] })([]);
  assert.deepEqual([unit.wingSpan, unit.machines[1].isMirrored], [4, true]);
  assert.match(source, /wingSpan: number/);
});
