import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import WebSocket from "ws";

import { eventually, key, layer, post, serve, temporaryFolder } from "../../testing/riposte.js";
import { Client, EventKind, loadPredictor, Session, Verdict } from "../dist/index.js";
import { still } from "./script.js";

const sturdy = [
  "--admin-key",
  key,
  "--content",
  ":builtin",
  "--content",
  layer({ "attributes.csv": "id,hp\nknight,100000\n" }),
];

/** A socket whose messages to the server can be held back, so that the server cannot be what a picture shows. */
class Gated extends WebSocket {
  static held = null;

  static open() {
    for (const send of Gated.held) send();
    Gated.held = null;
  }

  send(data) {
    if (Gated.held) Gated.held.push(() => super.send(data));
    else super.send(data);
  }
}

/** The player faces a knight that no one drives. */
async function createDuel(t, unit, distance, data = temporaryFolder()) {
  const server = await serve(t, data, sturdy);
  const { seats } = await post(server, "matches", {
    wait_seconds: 0,
    seats: [
      { player: "a", unit, team: 1, position: [0, 0, 0], yaw: 0 },
      { player: "b", unit: "knight", team: 2, position: [0, 0, distance], yaw: 180 },
    ],
  });
  return { server, data, token: seats[0].token };
}

async function play(t, unit, distance, options = {}) {
  const duel = await createDuel(t, unit, distance);
  const told = { confirmed: [], verdicts: [], corrections: [] };
  const client = new Client(
    duel.server.url,
    { token: duel.token },
    {
      WebSocket: Gated,
      onEvent: (event) => told.confirmed.push(event),
      onPredicted: (event, verdict, id) => told.verdicts.push({ event, verdict, id }),
      onCorrection: (correction) => told.corrections.push(correction),
      ...options,
    },
  );
  t.after(() => ((Gated.held = null), client.leave()));
  const first = await eventually(() => client.session.epoch?.world.tick);
  await eventually(() => client.session.epoch.world.tick > first + 30);
  return { client, ...duel, ...told };
}

const selfIn = ({ units, own }) => units.find(({ unit }) => unit.id === own.unit);
const stateIn = (picture, { description }) => description.states[selfIn(picture).animations[0].state].id;
const hitsIn = (events) => events.filter(({ kind }) => kind === EventKind.Hit);

/** Every hit that the server confirmed was to be played once, and every predicted one got one more verdict. */
function assertEachHitPlaysOnce({ client, confirmed, verdicts }) {
  client.leave();
  const hits = verdicts.filter(({ event }) => event.kind === EventKind.Hit);
  const real = hits.filter(({ verdict }) => verdict === Verdict.Confirmed || verdict === Verdict.Unforeseen);
  assert.deepEqual(
    real.map(({ event }) => event),
    hitsIn(confirmed),
  );
  for (const { id } of verdicts) {
    const story = verdicts.filter((each) => each.id === id).map(({ verdict }) => Verdict[verdict]);
    assert.match(story.join(), /^(Unforeseen|Predicted,(Confirmed|Withdrawn))$/);
  }
}

/** Makes the next call of one of the WebAssembly's functions trap, by giving it a predictor outside its memory. */
function sabotage({ predictor }, name) {
  const { wasm } = predictor;
  predictor.wasm = { ...wasm, [name]: (_, ...rest) => wasm[name](0x7fff0000, ...rest) };
}

test("at rest, the predicted picture has the snapshot's records in the snapshot's units", async (t) => {
  for (const hero of ["mage", "gunner"]) {
    const { client } = await play(t, hero, 5);
    const { epoch } = client.session;
    const [picture, thin] = [client.picture(), epoch.picture(Infinity)];
    assert.deepEqual([picture.isPredicted, client.session.predictionFault], [true, ""]);
    const timeless = ({ unit, animations, ...drawn }) => ({
      ...drawn,
      unit: { ...unit, machines: unit.machines.map((machine) => ({ ...machine, time: 0, entries: 0 })) },
      animations: animations.map((animation) => animation && { ...animation, time: 0, entries: 0 }),
    });
    assert.deepEqual(picture.units.map(timeless), thin.units.map(timeless));
    assert.deepEqual(picture.own, epoch.own);
  }
});

test("a press shows with its cancel windows before the server hears of it, and a late one is corrected", async (t) => {
  const { client, confirmed, corrections } = await play(t, "knight", 9);
  const { epoch } = client.session;
  Gated.held = [];
  const picture = await eventually(() => {
    const drawn = client.picture();
    if (stateIn(drawn, epoch) === "cut_1") return drawn;
    client.tap("light");
  });
  const { buttons, states } = epoch.description;
  const next = picture.cancelWindows.find(({ target }) => states[target].id === "cut_2");
  assert.deepEqual([buttons[next.button], next.layer, next.closes], ["light", 0, 1]);
  assert.ok(Math.abs(next.opens - 0.6) < 0.03);
  assert.ok(!confirmed.some(({ kind }) => kind === EventKind.State));

  await eventually(() => corrections.some(({ wasInputLate }) => wasInputLate));
  Gated.open();
  assert.match(corrections[0].field, /^[a-z_]+[\w.[\]]*$/);
  await eventually(() =>
    confirmed.some(({ kind, subject }) => kind === EventKind.State && states[subject].id === "cut_1"),
  );
});

test("a missile and its cost show at once, and the missile keeps its key when the server confirms it", async (t) => {
  const { client } = await play(t, "mage", 30);
  const { epoch } = client.session;
  const unconfirmed = new Set();
  let isCostAhead = false;
  client.aim = { yaw: 90, pitch: 0 };
  const looking = setInterval(() => {
    const { things, own } = client.picture();
    for (const { thing, key } of things) if (thing.id >= 2 ** 31) unconfirmed.add(key);
    isCostAhead ||= own.resources[0].amount < epoch.own.resources[0].amount;
  }, 1);
  t.after(() => clearInterval(looking));
  const { thing } = await eventually(() => {
    client.tap("light");
    return client.picture().things.find(({ thing, key }) => thing.id < 2 ** 31 && unconfirmed.has(key));
  });
  assert.equal(thing.owner, epoch.own.unit);
  await eventually(() => (client.tap("light"), isCostAhead));
});

test("a hit is predicted and then confirmed, and plays once", async (t) => {
  const duel = await play(t, "knight", 1.6);
  const isConfirmedHit = ({ event, verdict }) => event.kind === EventKind.Hit && verdict === Verdict.Confirmed;
  const { id, event } = await eventually(() => {
    duel.client.tap("light");
    duel.client.picture();
    return duel.verdicts.find(isConfirmedHit);
  });
  const predicted = duel.verdicts.find((each) => each.id === id).event;
  assert.deepEqual([predicted.amount, event.amount > 0, predicted.other], [0, true, event.other]);
  assert.ok(Math.abs(predicted.contact.z - event.contact.z) < 500);
  assertEachHitPlaysOnce(duel);
});

test("with prediction off, the same game code sees each hit once", async (t) => {
  const duel = await play(t, "knight", 1.6, { predict: false });
  const { client, verdicts, confirmed } = duel;
  await eventually(() => (client.tap("light"), hitsIn(confirmed).length >= 2));
  const { isPredicted, own, cancelWindows } = client.picture();
  assert.deepEqual(
    [client.session.predictor, isPredicted, own, cancelWindows],
    [null, false, client.session.epoch.own, []],
  );
  assertEachHitPlaysOnce(duel);
  assert.ok(verdicts.every(({ verdict }) => verdict === Verdict.Unforeseen));
});

for (const name of ["riposte_receive", "riposte_update", "riposte_draw"]) {
  test(`after a trap in ${name}, it plays on as a thin client, and settles what was predicted`, async (t) => {
    const duel = await play(t, "knight", 1.6);
    const { client, confirmed, verdicts } = duel;
    const { session } = client;
    const watching = setInterval(() => {
      const isOpen = verdicts.at(-1)?.verdict === Verdict.Predicted && verdicts.at(-1).event.kind === EventKind.Hit;
      if (isOpen && session.predictor) sabotage(session, name);
      client.picture();
    }, 1);
    t.after(() => clearInterval(watching));
    await eventually(() => (client.tap("light"), !session.predictor));
    assert.match(session.predictionFault, /^the predictor stopped: .*out of bounds/);
    client.move = { x: 1, z: 0 };
    await eventually(() => selfIn(client.picture()).position[0] > 2);
    assert.deepEqual(
      [session.status, client.picture().isPredicted, hitsIn(confirmed).length > 0],
      ["playing", false, true],
    );
    assertEachHitPlaysOnce(duel);
  });
}

test("where WebAssembly is refused, it joins as a thin client and says why", async (t) => {
  t.mock.method(WebAssembly, "instantiate", () => Promise.reject(new Error("not allowed here")));
  const { client } = await play(t, "knight", 5);
  assert.match(client.session.predictionFault, /^the predictor did not load: .*not allowed here/);
  client.move = { x: 1, z: 0 };
  await eventually(() => selfIn(client.picture()).position[0] > 1);
});

test("it predicts again after a restart of the server, and is not sent the content twice", async (t) => {
  const { client, server, data } = await play(t, "knight", 5);
  const { epoch } = client.session;
  await server.stop();
  await serve(t, data, sturdy, server.port);
  await eventually(() => client.session.epoch !== epoch && client.picture().isPredicted);
  assert.equal(client.session.epoch.description, epoch.description);
  client.move = { x: 1, z: 0 };
  await eventually(() => client.session.epoch.ownUnit.x > 256);
  assert.equal(client.session.predictionFault, "");
});

test("a session over a transport of one's own predicts, leaks nothing in a frame, and frees its predictor", async (t) => {
  const { server, token } = await createDuel(t, "mage", 5);
  const predictor = await loadPredictor();
  const destroy = t.mock.method(predictor, "destroy");
  const session = new Session(predictor);
  let latest;
  const socket = new WebSocket(server.url).on("message", (bytes) =>
    session.receive((latest = bytes), performance.now()),
  );
  t.after(() => socket.terminate());
  await once(socket, "open");
  socket.send(session.joinMessage({ token }));
  const frame = () => {
    const inputs = session.update({ ...still, move: { x: 1, z: 0 } }, performance.now());
    if (inputs) socket.send(inputs);
    return session.picture(performance.now());
  };
  await eventually(() => frame().isPredicted && session.epoch.ownUnit.x > 4 * 256);

  // The predictor's buffers are at their largest once it has run a second ahead. A leak of 8 bytes a frame is two pages.
  let now = performance.now();
  const memoryAfter = (frames) => {
    for (let i = 0; i < frames; ++i) {
      session.receive(latest, (now += 16));
      session.update(still, now);
      assert.ok(session.picture(now).isPredicted);
    }
    return predictor.memoryBytes;
  };
  assert.equal(memoryAfter(200), memoryAfter(20_000));
  session.end("ended", "done");
  assert.deepEqual([destroy.mock.callCount(), session.predictor, frame().isPredicted], [1, null, false]);
});
