import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, EventKind, Session, Verdict } from "../dist/index.js";
import { content, flat, readInputs, readJoin, Record, snapshot, still, u, welcome } from "./script.js";

function sessionAfter(...messages) {
  const session = new Session();
  for (const message of messages) session.receive(message);
  return session;
}

test("content is kept by its hash over epochs and reconnections", () => {
  const session = sessionAfter(content([], 5, ["old"]), welcome(), content([], 6, ["new"]));
  const buttonsAfter = (more) => (session.receive(welcome(more)), session.epoch.description.buttons);
  assert.deepEqual(buttonsAfter({ epoch: 2, content: 6 }), ["new"]);
  assert.deepEqual(buttonsAfter({ epoch: 3, content: 5 }), ["old"]);

  session.interrupt("the cable was pulled");
  const { version, name, match, token, epoch, content: hash, predict } = readJoin(session.joinMessage({ name: "Ada" }));
  assert.deepEqual([version, name, match, token, epoch, hash, predict], [2, "Ada", "m", "t", 3, 5, false]);
  assert.deepEqual(buttonsAfter({ epoch: 4, content: 5 }), ["old"]);
  session.receive(welcome({ epoch: 5, content: 7 }));
  assert.deepEqual(
    [session.status, session.reason],
    ["failed", "the welcome names content that the server has not sent"],
  );
});

test("parts make one message, and those of a broken connection are forgotten", () => {
  const partsOf = (bytes) => [
    Uint8Array.of(7, ...bytes.subarray(0, 20)),
    Uint8Array.of(7, ...bytes.subarray(20, 41)),
    Uint8Array.of(9, ...bytes.subarray(41)),
  ];
  const session = sessionAfter(...partsOf(content()), welcome(), partsOf(content([], 6, ["lost"]))[0]);
  session.interrupt("the cable was pulled");
  for (const message of [...partsOf(content([], 7, ["whole"])), welcome({ epoch: 2, content: 7 })]) {
    session.receive(message);
  }
  assert.deepEqual([session.status, session.epoch.description.buttons], ["playing", ["whole"]]);
});

test("a frame has the controls, and two taps of a button go into two frames", () => {
  const session = sessionAfter(content(), welcome(), snapshot({ tick: 100 }));
  for (const buttons of [1, 1, 2]) session.epoch.tap(buttons);
  const controls = { move: { x: -3, z: 4 }, aim: { yaw: -90, pitch: -120 }, held: 2 ** 31 };
  const { frames, ...head } = readInputs(session.update(controls, 40));
  assert.deepEqual(head, { kind: 1, epoch: 1, snapshotAck: 100, eventAck: 0, sentAt: 40 });
  const same = { moveX: -6000, moveZ: 8000, held: 2 ** 31, aimYaw: 49_152, aimPitch: -16_384 };
  // The picture is at tick 98.4.
  assert.deepEqual(frames, [
    { ...same, tick: 102, pressed: 2 ** 31 + 3, rewind: 4 },
    { ...same, tick: 103, pressed: 1, rewind: 5 },
    { ...same, tick: 104, pressed: 0, rewind: 6 },
  ]);
  const [lost] = readInputs(session.update({ ...controls, move: { x: NaN, z: 1 } }, 60)).frames;
  assert.deepEqual([lost.moveX, lost.moveZ], [0, 10_000]);
});

test("a frame has the cursor, whose point is in millimetres and may come and go", () => {
  const session = sessionAfter(content(), welcome(), snapshot({ tick: 100 }));
  let now = 0;
  const cursorsAfter = (more) => {
    const { frames } = readInputs(session.update({ ...still, ...more }, (now += 40)));
    assert.ok(frames.length > 1);
    return [...new Set(frames.map(({ point, target }) => `${point} ${target}`))];
  };
  assert.deepEqual(cursorsAfter({ point: [1.2344, -2, 300], target: 7 }), ["1234,-2000,300000 7"]);
  assert.deepEqual(cursorsAfter({ point: [0, 0, 0] }), ["0,0,0 0"]);
  assert.deepEqual(cursorsAfter({ point: [NaN, 1e30, -1e30], target: NaN }), ["0,1000000000,-1000000000 0"]);
  assert.deepEqual(cursorsAfter({ point: null, target: 2 ** 32 - 1 }), ["null 4294967295"]);
});

test("a spectator, and a player who waits, only acknowledge, ten times a second", () => {
  for (const [seat, waiting] of [
    [0, false],
    [1, true],
  ]) {
    const session = sessionAfter(content(), welcome({ seat, waiting }), snapshot({ tick: 100, waiting }));
    const sent = Array.from({ length: 250 }, (_, i) => session.update(still, 4 * i)).filter(Boolean);
    const read = sent.map(readInputs).map(({ snapshotAck, frames }) => [snapshotAck, frames.length]);
    assert.deepEqual(read, Array(10).fill([100, 0]));
  }
});

test("a thin client gives each contact once, as unforeseen, when its picture gets there", () => {
  const session = sessionAfter(content([{ name: "kind", record: Record.event }]), welcome(), snapshot({ tick: 100 }));
  const kinds = [EventKind.State, EventKind.Hit, EventKind.Cue];
  const events = [u(8, 1), u(1, 3), kinds.map((kind) => [u(1, 0), u(3, 1), u(0, kind)])];
  session.receive(snapshot({ tick: 106, events }), 100);
  const toldAt = (now) => {
    assert.equal(session.picture(now).isPredicted, false);
    return session.takePredicted().map(({ event, verdict, id }) => [event.kind, verdict, id]);
  };
  assert.deepEqual(toldAt(100), []);
  assert.deepEqual(toldAt(145), []);
  assert.deepEqual(toldAt(160), [
    [EventKind.Hit, Verdict.Unforeseen, 1],
    [EventKind.Cue, Verdict.Unforeseen, 2],
  ]);
  session.receive(snapshot({ tick: 112, events }), 200);
  session.receive(flat("Goodbye", {}), 300);
  assert.deepEqual([toldAt(400), session.epoch.takeEvents().length], [[], 3]);
});

test("a game that draws each tick has every press in the frame of its next picture, and one that stops still sends", (t) => {
  let now = 0;
  let wake;
  let socket;
  const frames = [];
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "setInterval", (callback) => void (wake = callback));
  class Socket extends EventTarget {
    constructor() {
      socket = super();
    }
    send = (bytes) => frames.push(...readInputs(bytes).frames);
  }
  const client = new Client("ws://game.invalid", {}, { WebSocket: Socket, predict: false });
  for (const { buffer } of [content(), welcome({ tick_rate: 50 }), snapshot({ tick: 100 })]) {
    socket.dispatchEvent(new MessageEvent("message", { data: buffer }));
  }
  // Ticks begin at multiples of 20 ms, and pictures come 10 ms after them.
  for (now = 2; now < 300; now += 2) {
    if (now % 4 === 0) wake();
    if (now % 20 === 8 && now > 40) client.tap("light");
    if (now % 20 !== 10) continue;
    const before = frames.length;
    client.picture();
    const presses = frames.slice(before).map(({ pressed }) => pressed);
    if (now > 40) assert.deepEqual(presses, [1]);
  }
  for (; now < 500; now += 4) wake();
  assert.deepEqual([frames[0].tick, frames.at(-1).tick, frames.length], [102, 126, 25]);
});
