import type { BitReader } from "./bits.js";
import { ServerClock } from "./clock.js";
import { type Content, eventOf } from "./content.js";
import { type Controls, FrameMaker } from "./frames.js";
import { InputClock } from "./input-clock.js";
import { encodeInputs } from "./inputs.js";
import type { Arena, Description, Seat, Solid, Welcome } from "./messages.js";
import { placeOf } from "./movers.js";
import { type Picture, pictureAt } from "./picture.js";
import { type CodedEvents, type CodedWorld, readEvents, readSnapshot } from "./snapshot.js";
import { Standing } from "./standing.js";
import { emptyWorld, findById, type GameEvent, type Own, type Triple, type Unit, type World } from "./world.js";

const worldsKept = 32;

/** A match from one Welcome to the next. Ids and ticks mean nothing outside it. */
export class Epoch {
  readonly description: Description;
  /** Undefined for the open floor. */
  readonly arena: Arena | undefined;
  readonly clock: ServerClock;
  readonly seats = new Map<number, Seat>();
  /** By unit. */
  readonly names = new Map<number, string>();
  /** Variables, timers, the round, tags, zones and loadouts. */
  readonly standing: Standing = new Standing(this);
  /** What only its player is told, or in a recording, of the unit that is inspected. */
  own: Own | null = null;
  /** The match stands still until its players are in, or the recording is paused. */
  isWaiting: boolean;
  /** Whether it stands still after it has been seen to run. */
  isPaused = false;
  /** @internal */
  readonly frames = new FrameMaker();
  /** @internal */
  readonly inputClock: InputClock;
  /** @internal */
  readonly content: Content;

  private readonly worlds: World[] = [];
  private readonly coded: CodedWorld[] = [];
  private events: GameEvent[] = [];
  private eventsReceived = 0;

  /** A `Session` makes it. */
  constructor(
    readonly welcome: Welcome,
    content: Content,
  ) {
    this.content = content;
    this.description = content.description;
    this.arena = content.description.arenas.find(({ id }) => id === welcome.arena);
    this.clock = new ServerClock(welcome.tickRate, welcome.snapshotInterval);
    this.inputClock = new InputClock(welcome.tickRate);
    this.isWaiting = welcome.waiting;
  }

  /** The newest. */
  get world(): World {
    return this.worlds.at(-1) ?? emptyWorld;
  }

  get ownUnit(): Unit | undefined {
    return findById(this.world.units, this.own?.unit ?? 0);
  }

  /** What the snapshots show of a tick such as `clock.drawTick(now)`, with no prediction. */
  picture(tick: number): Picture {
    const rules = { description: this.description, tickRate: this.welcome.tickRate };
    return pictureAt(this.worlds.length > 0 ? this.worlds : [emptyWorld], tick, this.own, rules);
  }

  /** Where the `base` of one of the arena's solids is at a tick such as a picture's. Null while the solid is gone. */
  placeOf(solid: Solid, tick = this.world.tick): Triple | null {
    return placeOf(solid, this.worlds, tick);
  }

  /** The confirmed events since the last call, each once and in order. */
  takeEvents(): GameEvent[] {
    return this.events.splice(0);
  }

  /** A bit for each. It is pressed in the next frame, even if it is up again by then. */
  tap(buttons: number): void {
    if (this.takesInput) this.frames.tap(buttons);
  }

  /** @internal The Inputs of a client that does not predict. With no frame due there is none, unless it `mustSend`. */
  inputs(controls: Controls, now: number, mustSend: boolean): Uint8Array | null {
    const due = this.takesInput ? this.inputClock.takeDue(now) : [];
    if (due.length === 0 && !mustSend) return null;
    const viewTick = Math.min(this.world.tick, this.clock.drawTick(now));
    return encodeInputs({
      epoch: this.welcome.epoch,
      snapshotAck: this.world.tick,
      eventAck: this.eventsReceived,
      sentAt: now,
      frames: due.map((tick) => this.frames.make(tick, controls, viewTick)),
    });
  }

  /** @internal Reads what follows the epoch in an Events message, and gives the new events. */
  receiveEvents(bits: BitReader): GameEvent[] {
    return this.addEvents(readEvents(bits, bits.u(14), this.content.table));
  }

  /** @internal Likewise for a Snapshot. It gives null if the snapshot is not newer than the latest. */
  receiveSnapshot(bits: BitReader, now: number): GameEvent[] | null {
    const tick = bits.u(14);
    if (this.worlds.length > 0 && tick <= this.world.tick) return null;
    const snapshot = readSnapshot(bits, tick, this.content.table, this.coded);
    this.worlds.push(this.content.world(snapshot.world));
    this.coded.push(snapshot.world);
    for (const [unit, name] of snapshot.names) this.names.set(unit, name);
    if (this.worlds.length > worldsKept) this.forgetOldest();
    this.own = snapshot.world.own && this.content.own(snapshot.world.own);
    this.isPaused = snapshot.isWaiting && (this.isPaused || !this.isWaiting);
    this.isWaiting = snapshot.isWaiting;
    this.clock.observe(snapshot, now);
    this.inputClock.observe(snapshot, now);
    return this.addEvents(snapshot.events);
  }

  private get takesInput(): boolean {
    return this.welcome.seat !== 0 && !this.isWaiting;
  }

  /** Any that overtook earlier ones are passed over, since they come again. */
  private addEvents({ first, list }: CodedEvents): GameEvent[] {
    if (first > this.eventsReceived + 1) return [];
    const fresh = list
      .slice(this.eventsReceived + 1 - first)
      .map(({ tick, row }) => eventOf(tick, this.content.eventFields(row)));
    this.events = this.events.concat(fresh);
    this.eventsReceived += fresh.length;
    return fresh;
  }

  private forgetOldest(): void {
    const [oldest] = this.worlds.splice(0, 1);
    this.coded.shift();
    for (const { id } of oldest.units) {
      if (!this.worlds.some((world) => findById(world.units, id))) this.names.delete(id);
    }
  }
}
