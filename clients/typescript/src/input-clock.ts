// The input clock, by the rules under "Time" in docs/reference/protocol.md.

import { roundTripOf } from "./clock.js";
import type { Timing } from "./snapshot.js";

const readingsKept = 60;
/** The target leaves out the latest one in this many. */
const readingsPerOutlier = 25;
/** So many readings are enough to go by, and in a row they show that the route has changed. */
const fewReadings = 4;
/** Shares of the time that passes. */
const fastestRise = 0.1;
const fastestFall = 0.03;
const routeChangeSeconds = 0.1;
const overdueSeconds = 0.1;
/** The lead that is allowed is what the round trip and the time between snapshots need, and some to spare. */
const leadSeconds = { least: 1, spare: 0.5, most: 3 };
const lostSeconds = 0.2;
const rememberedSeconds = 4;

/** Says when to make the frame of each tick, so that it reaches the server just in time. Times are in milliseconds. */
export class InputClock {
  /** In ticks, as are the readings. */
  private offset = 0;
  private readings: number[] = [];
  /** The offset with which each frame was made, by its tick. */
  private readonly made = new Map<number, number>();
  private isRunning = false;
  private newestSnapshot = 0;
  private latestTick = 0;
  private tooFarSince: number | null = null;
  private lastFrame = 0;
  private steeredAt = 0;

  constructor(private readonly tickRate: number) {}

  observe(snapshot: Timing, now: number): void {
    const { tick, isWaiting, frameAck, slack } = snapshot;
    const gap = this.isRunning ? Math.min(1, (tick - this.newestSnapshot) / this.tickRate) : 0;
    const needed = leadSeconds.spare + (roundTripOf(snapshot, now) ?? 0) / 1000 + gap;
    const lead = Math.max(leadSeconds.least, Math.min(leadSeconds.most, needed));
    this.newestSnapshot = tick;
    this.latestTick = tick + Math.floor(lead * this.tickRate);
    // Those of a predictor that has since stopped.
    this.lastFrame = Math.max(this.lastFrame, frameAck);
    if (!this.isRunning || this.isLost(now)) this.start(snapshot, now);
    this.isRunning = !isWaiting;
    const offset = slack && this.made.get(slack.frame);
    if (slack && typeof offset === "number") this.takeReading(offset - slack.ticks, now);
  }

  /** It makes no frames until the next snapshot that is not waiting. */
  stop(): void {
    this.isRunning = false;
  }

  /** The ticks for which to make a frame now. Each is given once. */
  takeDue(now: number): number[] {
    if (!this.isRunning) return [];
    this.steer(now);
    const clock = this.ticksIn(now) + this.offset;
    const first = Math.max(this.lastFrame + 1, Math.ceil(clock + 1 - overdueSeconds * this.tickRate));
    const last = Math.min(Math.floor(clock) + 1, this.latestTick);
    const isCatchingUp = first > this.lastFrame + 1;
    const due: number[] = [];
    for (let tick = first; tick <= last; ++tick) {
      due.push((this.lastFrame = tick));
      if (!isCatchingUp) this.made.set(tick, this.offset);
    }
    for (const tick of this.made.keys()) {
      if (tick > this.lastFrame - rememberedSeconds * this.tickRate) break;
      this.made.delete(tick);
    }
    return due;
  }

  private get target(): number {
    const falling = [...this.readings].sort((first, second) => second - first);
    return falling.at(Math.floor(falling.length / readingsPerOutlier)) ?? this.offset;
  }

  private ticksIn(milliseconds: number): number {
    return (milliseconds * this.tickRate) / 1000;
  }

  /**
   * After a long stall of the server no frame may be made, and so no reading would bring the clock back. Snapshots that
   * were only held up on the way look the same, but they all come at once.
   */
  private isLost(now: number): boolean {
    const clock = this.ticksIn(now) + this.offset;
    this.tooFarSince = clock > this.latestTick ? (this.tooFarSince ?? now) : null;
    const isBehind = clock < this.newestSnapshot - routeChangeSeconds * this.tickRate;
    return isBehind || now - (this.tooFarSince ?? now) >= 1000 * lostSeconds;
  }

  private start(snapshot: Timing, now: number): void {
    const roundTrip = this.isRunning ? 0 : (roundTripOf(snapshot, now) ?? 0);
    this.offset = snapshot.tick + 1 + this.ticksIn(roundTrip - now);
    this.tooFarSince = null;
    this.lastFrame = Math.max(this.lastFrame, snapshot.tick + 1);
    this.steeredAt = now;
    this.readings = [];
    this.made.clear();
  }

  private steer(now: number): void {
    const passed = this.ticksIn(Math.max(0, now - this.steeredAt));
    this.steeredAt = now;
    this.offset += Math.max(-fastestFall * passed, Math.min(fastestRise * passed, this.target - this.offset));
  }

  private takeReading(reading: number, now: number): void {
    this.steer(now);
    this.readings = [...this.readings, reading].slice(-readingsKept);
    const { offset, target } = this;
    if (this.readings.length < fewReadings) {
      this.offset = Math.max(offset, target);
      return;
    }
    const latest = this.readings.slice(-fewReadings);
    const margin = routeChangeSeconds * this.tickRate;
    if (latest.every((each) => each > offset + margin) || latest.every((each) => each < target - margin)) {
      this.readings = latest;
      if (Math.abs(this.target - offset) > margin) this.offset = this.target;
    }
  }
}
