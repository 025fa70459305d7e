import type { Timing } from "./snapshot.js";

/** How much of each new reading is believed: about the last second of snapshots counts. */
const smoothing = 0.05;
/** A reading further off than this is a stall or a pause, and is followed at once. */
const jumpSeconds = 0.5;

/** In milliseconds, if the snapshot tells it. While a match stands still, the server does not time its echo. */
export function roundTripOf({ echo, isWaiting }: Timing, now: number): number | null {
  // Both count modulo 65,536, and rounding can put the echo just ahead.
  return echo === null || isWaiting ? null : Math.max(0, ((Math.floor(now) - echo) << 16) >> 16);
}

/** Keeps step with the server's ticks, from when snapshots arrive. Times are in milliseconds, from any start. */
export class ServerClock {
  /** 0 until it is known. */
  roundTrip = 0;
  private offset = 0;
  private jitter = 0;
  private pace = 1;
  private isStopped = true;
  private newest = 0;

  constructor(
    private readonly tickRate: number,
    private readonly interval: number,
  ) {}

  observe(snapshot: Timing, now: number): void {
    const error = snapshot.tick - this.localTicks(now) - this.offset;
    const follows = this.isStopped || Math.abs(error) > jumpSeconds * this.tickRate;
    this.offset += follows ? error : error * smoothing;
    if (!follows) this.jitter += (Math.abs(error) - this.jitter) * smoothing;
    this.isStopped = snapshot.isWaiting;
    this.newest = snapshot.tick;
    const trip = roundTripOf(snapshot, now);
    if (trip !== null) this.roundTrip += (trip - this.roundTrip) * (this.roundTrip === 0 ? 1 : 2 * smoothing);
  }

  /** It stands still until the next snapshot, and then runs at `pace` times the tick rate. */
  restart(pace: number): void {
    this.pace = pace;
    this.isStopped = true;
  }

  /** Far enough behind that there is nearly always a later snapshot to move toward, even if one is lost. */
  drawTick(now: number): number {
    if (this.isStopped) return this.newest;
    return this.localTicks(now) + this.offset - 2 * this.interval * Math.max(1, this.pace) - 2 * this.jitter;
  }

  private localTicks(now: number): number {
    return (now / 1000) * this.tickRate * this.pace;
  }
}
