import assert from "node:assert/strict";
import { test } from "node:test";

import { Session } from "../dist/index.js";
import { content, readInputs, seededRoll, snapshot, still, welcome } from "./script.js";

const opening = [content(), welcome()];
const tickTime = 1000 / 60;

/** A thin player and a server's clock, over a seeded network that keeps its messages in order. */
class Match {
  session = new Session();
  /** Each that has reached the server, with its `slack` and the time at which it did. */
  frames = [];
  oneWay = 0;
  jitter = 0;
  isClientPaused = false;
  isServerPaused = false;
  now = 65_000;
  tick = 1000;
  #roll = seededRoll();
  #up = [];
  #down = [];
  #nextTick = this.now;
  #reported = 0;
  #heard = null;

  constructor(settings) {
    Object.assign(this, settings);
    for (const message of opening) this.session.receive(message, this.now);
  }

  /** Gives the frames that arrived meanwhile. */
  run(seconds) {
    const before = this.frames.length;
    for (const end = this.now + 1000 * seconds; this.now < end; ++this.now) {
      if (!this.isClientPaused) this.#runClient();
      for (const message of this.#arrivals(this.#up)) this.#hear(readInputs(message));
      if (this.now < this.#nextTick) continue;
      this.#nextTick += tickTime;
      if (!this.isServerPaused && ++this.tick % 2 === 0) this.#post(this.#down, this.#snapshot());
    }
    return this.frames.slice(before);
  }

  #runClient() {
    for (const message of this.#arrivals(this.#down)) this.session.receive(message, this.now);
    const inputs = this.session.update(still, this.now);
    if (inputs) this.#post(this.#up, inputs);
  }

  #hear({ frames, sentAt }) {
    this.#heard = { sentAt, at: this.now };
    this.frames.push(...frames.map(({ tick }) => ({ tick, slack: tick - this.tick - 1 })));
  }

  #snapshot() {
    const [least] = this.frames.slice(this.#reported).sort((first, second) => first.slack - second.slack);
    this.#reported = this.frames.length;
    return snapshot({
      tick: this.tick,
      echo: this.#heard ? (this.#heard.sentAt + this.now - this.#heard.at) % 65_536 : undefined,
      frameAck: this.frames.at(-1)?.tick,
      slack: least && { ticks: least.slack, frame: least.tick },
    });
  }

  #post(line, message) {
    line.push({ message, due: this.now + this.oneWay + this.#roll(this.jitter + 1) });
  }

  *#arrivals(line) {
    while (line[0]?.due <= this.now) yield line.shift().message;
  }
}

function assertJustInTime(frames) {
  const late = frames.filter(({ slack }) => slack < 0).length;
  assert.ok(frames.length > 100 && late <= frames.length / 25, `${late} of ${frames.length} frames were late`);
  assert.ok(Math.max(...frames.map(({ slack }) => slack)) <= 2, "a frame came earlier than it needed to");
  assert.equal(frames.at(-1).tick - frames[0].tick, frames.length - 1);
}

for (const oneWay of [0, 35, 70, 200]) {
  test(`with ${oneWay} ms each way and jitter, one frame a tick comes just in time`, () => {
    const match = new Match({ oneWay, jitter: 10 });
    match.run(1.5);
    assertJustInTime(match.run(10));
    assert.ok(Math.abs(match.session.epoch.clock.roundTrip - 2 * oneWay - 10) < 8);
  });
}

test("the clock jumps when the route changes, either way, and no tick gets a second frame", () => {
  const match = new Match({ oneWay: 20 });
  match.run(3);
  for (const oneWay of [220, 20]) {
    match.oneWay = oneWay;
    match.run(1.2);
    assertJustInTime(match.run(3));
  }
  assert.equal(new Set(match.frames.map(({ tick }) => tick)).size, match.frames.length);
});

test("a small change is followed smoothly, with no tick left out, and faster up than down", () => {
  const match = new Match({ oneWay: 20 });
  match.run(3);
  const first = match.frames.length;
  match.oneWay = 100;
  match.run(0.4);
  assert.ok(match.frames.at(-1).slack < -2);
  match.run(0.8);
  assertJustInTime(match.run(3));
  match.oneWay = 20;
  assert.ok(match.run(3).at(-1).slack > 2);
  match.run(2);
  assertJustInTime(match.run(3));
  assert.equal(match.frames.at(-1).tick - match.frames[first].tick, match.frames.length - 1 - first);
});

test("after a pause of its own, it leaves out what is over 0.1 s overdue, and its clock is as it was", () => {
  const match = new Match({ oneWay: 20 });
  const usual = match.run(3).at(-1).slack;
  for (let pause = 0; pause < 6; ++pause) {
    match.isClientPaused = true;
    match.run(0.3);
    match.isClientPaused = false;
    const frames = match.run(0.1);
    assert.deepEqual([frames[0].slack - usual, frames.at(-1).slack], [-5, usual]);
  }
  assert.deepEqual(new Set(match.run(3).map(({ slack }) => slack)), new Set([usual]));
});

test("it runs at most a second ahead of a server that stalls, and comes back to it", () => {
  const match = new Match({ oneWay: 20 });
  match.run(3);
  match.isServerPaused = true;
  assert.equal(match.run(3).at(-1).tick, match.session.epoch.world.tick + 60);
  match.isServerPaused = false;
  match.run(2);
  assertJustInTime(match.run(3));
});
