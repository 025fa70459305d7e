import { ServerClock } from "./clock.js";
import { decodeDelta } from "./delta.js";
import { FrameQueue } from "./frames.js";
import { ErrorCode } from "./generated/riposte/proto/error-code.js";
import {
  decode,
  type Description,
  encodeInputs,
  type GameEvent,
  type InputFrame,
  type Own,
  type Playback,
  type Seat,
  type ServerMessage,
  type Snapshot,
  type Timeline,
  type Welcome,
} from "./messages.js";
import { type Picture, pictureAt } from "./picture.js";
import { emptyWorld, findById, Stage, type Unit, type World } from "./world.js";

const worldsKept = 32;

export type Status = "joining" | "playing" | "reconnecting" | "ended" | "refused" | "failed";

function covers(ids: Description, world: World): boolean {
  return (
    world.units.every(
      (unit) =>
        unit.type < ids.unitTypes.length &&
        unit.weapon <= ids.items.length &&
        unit.machines.every((machine) => machine.state < ids.states.length) &&
        unit.effects.every(({ effect }) => effect - 1 in ids.effects),
    ) && world.things.every((thing) => thing.type - 1 in (thing.stage === Stage.Pickup ? ids.items : ids.projectiles))
  );
}

/** A match from one Welcome to the next. Ids and ticks mean nothing outside it. */
export class Epoch {
  readonly description: Description;
  readonly clock: ServerClock;
  readonly seats = new Map<number, Seat>();
  /** By unit. */
  readonly names = new Map<number, string>();
  /** What only its player is told, or in a recording, of the unit that is inspected. */
  own: Own | null = null;
  /** The match stands still until its players are in, or the recording is paused. */
  isWaiting: boolean;

  private baseline = emptyWorld;
  private readonly worlds: World[] = [];
  private readonly frames = new FrameQueue();
  private events: GameEvent[] = [];
  private eventsReceived = 0;

  constructor(readonly welcome: Welcome) {
    this.description = welcome.description;
    this.clock = new ServerClock(welcome.tickRate, welcome.snapshotInterval);
    this.isWaiting = welcome.waiting;
  }

  /** The newest. */
  get world(): World {
    return this.worlds.at(-1) ?? emptyWorld;
  }

  get ownUnit(): Unit | undefined {
    return findById(this.world.units, this.own?.unit ?? 0);
  }

  /** What to draw for a tick such as `clock.drawTick(now)`. */
  picture(tick: number): Picture {
    return pictureAt(this.worlds.length > 0 ? this.worlds : [emptyWorld], tick, this.welcome);
  }

  /** Those since the last call, each once and in order. */
  takeEvents(): GameEvent[] {
    return this.events.splice(0);
  }

  /** A bit for each. It is pressed in the next frame, even if it is up again by then. */
  tap(buttons: number): void {
    if (this.takesInput) this.frames.tap(buttons);
  }

  /** Call it once a tick. */
  addFrame(frame: InputFrame): void {
    if (this.takesInput) this.frames.add(frame);
  }

  /** The new frames, and what it acknowledges. */
  inputMessage(now: number): Uint8Array {
    return encodeInputs({
      epoch: this.welcome.epoch,
      ...this.frames.take(),
      snapshotAck: this.world.tick,
      eventAck: this.eventsReceived,
      sentAt: Math.floor(now) >>> 0,
    });
  }

  /** Any that overtook earlier ones are passed over, since they come again. */
  receiveEvents(first: number, events: GameEvent[]): void {
    if (first > this.eventsReceived + 1) return;
    const fresh = events.slice(this.eventsReceived + 1 - first);
    this.events = this.events.concat(fresh);
    this.eventsReceived += fresh.length;
  }

  receiveSnapshot(snapshot: Snapshot, now: number): void {
    const baseline = [emptyWorld, this.baseline, ...this.worlds].find((world) => world.tick === snapshot.baseline);
    if (!baseline) throw new Error("a snapshot's baseline was never acknowledged");
    const world = decodeDelta(baseline, snapshot.tick, snapshot.delta);
    if (!covers(this.description, world)) throw new Error("a snapshot names something that the pack does not have");
    this.baseline = baseline;
    this.worlds.push(world);
    for (const { unit, name } of snapshot.names) this.names.set(unit, name);
    if (this.worlds.length > worldsKept) this.forget(this.worlds.splice(0, 1)[0]);
    if (snapshot.own?.sameSkills) snapshot.own.skills = this.own?.skills ?? [];
    if (snapshot.own?.sameItems) snapshot.own.items = this.own?.items ?? [];
    this.own = snapshot.own;
    this.isWaiting = snapshot.waiting;
    this.clock.observe(snapshot, now);
    this.receiveEvents(snapshot.firstEvent, snapshot.events);
    this.frames.acknowledge(snapshot.frameAck);
  }

  private get takesInput(): boolean {
    return this.welcome.seat !== 0 && !this.isWaiting;
  }

  private forget(oldest: World): void {
    const isKept = (id: number): boolean =>
      this.worlds.some((world) => findById(world.units, id)) || findById(this.baseline.units, id) !== undefined;
    for (const { id } of oldest.units) if (!isKept(id)) this.names.delete(id);
  }
}

/** A client's side of the protocol, with no I/O: bytes go in and come out, and times are given in milliseconds. */
export class Session {
  status: Status = "joining";
  /** Why it is over, or reconnecting. */
  reason = "";
  errorCode = ErrorCode.Unknown;
  /** Null until it is welcomed. It is replaced whenever the match starts afresh, or a recording is wound. */
  epoch: Epoch | null = null;
  /** Only a server that plays a recording sends these. */
  timeline: Timeline | null = null;
  playback: Playback | null = null;

  get isOver(): boolean {
    return this.status === "ended" || this.status === "refused" || this.status === "failed";
  }

  /** Takes any bytes. True if they gave a newer world. */
  receive(bytes: Uint8Array, now = 0): boolean {
    if (this.isOver) return false;
    try {
      const message = decode(bytes);
      return message !== null && this.take(message, now);
    } catch (fault) {
      this.end("failed", fault instanceof Error ? fault.message : String(fault));
      return false;
    }
  }

  /** For the transport to report that it has broken. */
  interrupt(reason: string): void {
    if (!this.epoch?.welcome.token) this.end("failed", reason);
    else if (this.status === "playing") [this.status, this.reason] = ["reconnecting", reason];
  }

  /** The first reason given stands. */
  end(status: "ended" | "refused" | "failed", reason: string): void {
    if (!this.isOver) [this.status, this.reason] = [status, reason];
  }

  private take({ kind, body }: ServerMessage, now: number): boolean {
    const epoch = this.status === "playing" ? this.epoch : null;
    if (kind === "Welcome") {
      if (!body.description.states || body.tickRate === 0) throw new Error("the welcome contradicts itself");
      if (epoch && body.epoch <= epoch.welcome.epoch) return false;
      [this.epoch, this.status, this.reason] = [new Epoch(body), "playing", ""];
    } else if (kind === "Error") {
      if (body.code === ErrorCode.Unavailable && this.status === "reconnecting") return false;
      this.errorCode = body.code;
      this.end("refused", body.message);
    } else if (kind === "Goodbye") {
      if (body.resumable) this.interrupt(body.reason);
      else this.end("ended", body.reason);
    } else if (kind === "Timeline") {
      this.timeline = body;
    } else if (kind === "Playback") {
      this.playback = body;
      epoch?.clock.restart(body.speed / 100);
      if (epoch) epoch.isWaiting = !body.playing;
    } else if (epoch?.welcome.epoch !== body.epoch) {
      return false;
    } else if (kind === "Roster") {
      for (const seat of body.seats) epoch.seats.set(seat.seat, seat);
    } else if (kind === "Events") {
      epoch.receiveEvents(body.firstEvent, body.events);
    } else if (body.tick > epoch.world.tick) {
      epoch.receiveSnapshot(body, now);
      return true;
    }
    return false;
  }
}
