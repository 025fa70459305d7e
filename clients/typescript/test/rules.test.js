import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";

import { eventually, serve, temporaryFolder, trial } from "../../testing/riposte.js";
import { Client, EventKind, LoadoutOutcome, Phase, ZoneKind } from "../dist/index.js";

async function enter(t, url, request, options) {
  const events = [];
  const client = new Client(url, request, { WebSocket, onEvent: (event) => events.push(event), ...options });
  t.after(() => client.leave());
  assert.equal(client.choose("scout"), false);
  await eventually(() => client.session.epoch?.world.scoreboard.timers.length > 0);
  const heard = (kind, wanted = {}) =>
    eventually(() =>
      events.find((event) => event.kind === kind && Object.keys(wanted).every((key) => event[key] === wanted[key])),
    );
  return { client, epoch: client.session.epoch, standing: client.session.epoch.standing, heard };
}

for (const predict of [true, false]) {
  test(`a ${predict ? "predicting" : "thin"} client follows a mode's rules through two rounds`, async (t) => {
    const server = await serve(t, temporaryFolder(), trial);
    const { client, epoch, standing, heard } = await enter(t, server.url, {}, { predict });
    const { description: ids } = epoch;
    const drawn = () => client.picture().units.find(({ unit }) => unit.id === epoch.own.unit)?.unit;
    await eventually(() => client.picture().isPredicted === predict && drawn() && standing.hasTag(drawn(), "t69"));
    const [self, enemy] = epoch.world.units;

    assert.ok(ids.tags.indexOf("t00") < 64 && ids.tags.indexOf("t69") >= 64);
    assert.deepEqual(
      [self, enemy].map((unit) => ["t00", "t69", "no_such"].map((tag) => standing.hasTag(unit, tag))),
      [
        [true, true, false],
        [false, false, false],
      ],
    );
    assert.deepEqual(
      ["ring", "zero", "secret", "banked", "no_such"].map((id) => standing.matchVariable(id)),
      [1, 0, undefined, undefined, undefined],
    );
    const ofTeams = (id) => [1, 2].map((team) => standing.teamVariable(id, team));
    const ofUnits = (id) => [self, enemy].map((unit) => standing.unitVariable(id, unit.id));
    assert.deepEqual([...ofTeams("banked"), ...ofTeams("plan")], [0, 0, 3, undefined]);
    assert.deepEqual([...ofUnits("marks"), ...ofUnits("gold")], [0, 0, -2.5, undefined]);
    assert.deepEqual([...ofUnits("plan"), ...ofTeams("gold")], Array(4).fill(undefined));
    assert.ok(Math.abs(standing.secondsLeft("dusk") + epoch.world.tick / epoch.welcome.tickRate - 600) < 0.1);
    assert.deepEqual([standing.secondsLeft("dusk", 1e6), standing.secondsLeft("doom")], [0, undefined]);
    const zone = (wanted) => standing.zones.find(({ id }) => id === wanted);
    assert.deepEqual(zone("gate"), {
      id: "gate",
      shape: ZoneKind.Box,
      base: [22, 0, 0],
      yaw: 90,
      size: [60, 3, 36],
      scale: 1,
    });
    assert.deepEqual([zone("ring").size, zone("mist").size, zone("mist").scale], [[8, 2, 8], [2, 3, 4], undefined]);

    const offered = ids.loadouts.map(({ id }) => id).filter((id) => id !== "elsewhere");
    assert.deepEqual(
      standing.loadouts.map(({ id }) => id),
      offered,
    );
    for (const id of ["elsewhere", "scuot"]) {
      assert.throws(() => client.choose(id), {
        message: `this match has no loadout "${id}"; it offers ${offered.join(", ")}`,
      });
    }
    assert.equal(client.choose("locked"), true);
    const refusal = await heard(EventKind.Loadout, { from: LoadoutOutcome.Refused });
    assert.equal(ids.loadouts[refusal.subject - 1].id, "locked");
    client.choose("scout");
    await heard(EventKind.Loadout, { from: LoadoutOutcome.Chosen });
    await eventually(() => standing.nextLoadout?.id === "scout");
    assert.equal(standing.loadout, undefined);

    client.move = { x: 1, z: 0 };
    await eventually(() => epoch.world.scoreboard.phase === Phase.BetweenRounds);
    client.move = { x: 0, z: 0 };
    assert.deepEqual([standing.round, standing.secondsLeft("dusk")], [1, undefined]);
    assert.deepEqual([...ofTeams("banked"), ...ofUnits("marks")], [4, 0, 1, 0]);
    assert.deepEqual([zone("ring").size, zone("ring").scale], [[4, 2, 4], 0.5]);
    await heard(EventKind.Zone, { unit: self.id, subject: ids.zones.indexOf("gate") + 1, amount: 1 });
    await heard(EventKind.Score, { from: 1, amount: 2 });
    await heard(EventKind.RoundEnd, { amount: 1 });
    assert.match(ids.formulas[(await heard(EventKind.DivisionByZero)).subject - 1], /^rule_acts\[.*\]\.value$/);

    await heard(EventKind.Round, { amount: 2 });
    await heard(EventKind.Loadout, { from: LoadoutOutcome.Taken });
    await heard(EventKind.Team, { unit: self.id, amount: 3 });
    await eventually(() => drawn().team === 3 && epoch.seats.get(epoch.welcome.seat).team === 3);
    assert.deepEqual(
      [standing.round, standing.loadout.id, standing.nextLoadout, ids.unitTypes[drawn().type].id],
      [2, "scout", undefined, "archer"],
    );
    assert.deepEqual([client.picture().isPredicted, client.session.predictionFault], [predict, ""]);

    client.move = { x: 1, z: 0 };
    await heard(EventKind.Cue, { unit: 0, subject: ids.cues.indexOf("doom_falls") });
    await heard(EventKind.Assist, { unit: self.id, other: enemy.id });
    await eventually(() => epoch.world.scoreboard.phase === Phase.Over);
    assert.deepEqual(
      epoch.world.scoreboard.figures.map(({ assists }) => assists),
      [1, 0],
    );
  });
}

test("a spectator sees what all may see, and cannot choose", async (t) => {
  const server = await serve(t, temporaryFolder(), trial);
  const { unit } = (await enter(t, server.url, {})).epoch.own;
  const { client, standing } = await enter(t, server.url, { spectate: true });
  assert.deepEqual([standing.unitVariable("marks", unit), standing.unitVariable("gold", unit)], [0, undefined]);
  assert.deepEqual([standing.teamVariable("banked", 1), standing.teamVariable("plan", 1)], [0, undefined]);
  assert.equal(client.choose("scout"), false);
});
