import { BitReader } from "./bits.js";
import { Content } from "./content.js";
import { Epoch } from "./epoch.js";
import { type Controls, finiteControls } from "./frames.js";
import { ErrorCode } from "./generated/riposte/proto/error-code.js";
import {
  type CustomMessage,
  decode,
  encodeJoin,
  type Join,
  type Playback,
  type ServerMessage,
  type Timeline,
  type Welcome,
} from "./messages.js";
import { Parts } from "./parts.js";
import type { Picture } from "./picture.js";
import { Prediction } from "./prediction.js";
import type { Predictor } from "./predictor.js";
import type { Correction } from "./structs.js";
import type { PredictedEvent } from "./verdicts.js";
import type { GameEvent } from "./world.js";

const snapshotKind = 1;
const eventsKind = 3;
/** Milliseconds between Inputs that have no frames, and only acknowledge. */
const acknowledgeTime = 100;
const mostKeptMessages = 1024;

export type Status = "joining" | "playing" | "reconnecting" | "ended" | "refused" | "failed";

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

  /** By hash. */
  private readonly contents = new Map<bigint, Content>();
  private readonly parts = new Parts();
  private readonly prediction: Prediction;
  private readonly messages: CustomMessage[] = [];
  private lastSent = -Infinity;
  private newAddress = "";
  private hasToken = false;
  private mustHangUp = false;

  /** With no predictor it is a thin client. It frees the predictor when it is over. */
  constructor(predictor: Predictor | null = null) {
    this.prediction = new Prediction(predictor);
  }

  get isOver(): boolean {
    return this.status === "ended" || this.status === "refused" || this.status === "failed";
  }

  /** Null if it never had one, if that one has trapped, or once the session is over. */
  get predictor(): Predictor | null {
    return this.prediction.predictor;
  }

  /** Why it plays as a thin client although it was to predict, or "". */
  get predictionFault(): string {
    return this.prediction.fault;
  }

  /** @internal For a client that had to wait for its predictor, or for the reason that there is none. */
  adopt(outcome: Predictor | string): void {
    if (typeof outcome === "string") this.prediction.fault = outcome;
    else this.prediction.predictor = outcome;
  }

  /** The first message of each connection. After the first connection, it asks for the same seat again. */
  joinMessage(join: Join = {}): Uint8Array {
    const welcome = this.epoch?.welcome;
    for (const hash of this.contents.keys()) if (hash !== welcome?.content) this.contents.delete(hash);
    this.parts.clear();
    [this.hasToken, this.mustHangUp] = [Boolean(welcome?.token ?? join.token), false];
    const back = welcome && { match: welcome.match, token: welcome.token, epoch: welcome.epoch };
    return encodeJoin({ ...join, ...back, content: welcome?.content, predict: this.predictor !== null });
  }

  /** Takes any bytes. True if they gave a newer world. */
  receive(bytes: Uint8Array, now = 0): boolean {
    if (this.isOver) return false;
    try {
      const message = this.parts.add(bytes);
      return message !== null && this.takeWhole(message, now);
    } catch (fault) {
      this.end("failed", fault instanceof Error ? fault.message : String(fault));
      return false;
    }
  }

  /** Call it at least once a tick, and before each picture. Send what it gives by a transport that loses nothing. */
  update(controls: Controls, now: number): Uint8Array | null {
    if (!this.epoch || this.status !== "playing") return null;
    const mustSend = now - this.lastSent >= acknowledgeTime;
    const message = this.prediction.inputs(this.epoch, finiteControls(controls), now, mustSend);
    if (message) this.lastSent = now;
    return message;
  }

  /** What to draw: the predicted present, or else the world a little behind the newest, between two snapshots. */
  picture(now: number): Picture {
    if (this.epoch) return this.prediction.picture(this.epoch, now);
    return { tick: 0, units: [], things: [], own: null, isPredicted: false, cancelWindows: [], refusedButtons: 0 };
  }

  /** The verdicts on cues and contacts since the last call. */
  takePredicted(): PredictedEvent[] {
    return this.prediction.verdicts.take();
  }

  /** The corrections since the last call. */
  takeCorrections(): Correction[] {
    return this.prediction.corrections.splice(0);
  }

  /** The custom messages since the last call, in order. */
  takeMessages(): CustomMessage[] {
    return this.messages.splice(0);
  }

  /** The URL of the server that the match has moved to, once, if a Goodbye has said. Dial that next. */
  takeNewAddress(): string {
    const address = this.newAddress;
    this.newAddress = "";
    return address;
  }

  /** Whether the server has said its last word on this connection, and another is to be tried. */
  get isTurnedAway(): boolean {
    return this.mustHangUp;
  }

  /** For the transport to report that it has broken. */
  interrupt(reason: string): void {
    this.parts.clear();
    if (!this.epoch?.welcome.token && this.status !== "reconnecting") this.end("failed", reason);
    else if (this.status === "playing") [this.status, this.reason] = ["reconnecting", reason];
  }

  /** The first reason given stands. */
  end(status: "ended" | "refused" | "failed", reason: string): void {
    if (this.isOver) return;
    [this.status, this.reason] = [status, reason];
    this.prediction.close();
  }

  private get liveEpoch(): Epoch | null {
    return this.status === "playing" ? this.epoch : null;
  }

  private takeWhole(message: Uint8Array, now: number): boolean {
    const [kind, epoch] = [message[0], this.liveEpoch];
    let events: GameEvent[] | null = null;
    if (kind === snapshotKind || kind === eventsKind) {
      const bits = new BitReader(message.subarray(1));
      if (bits.u(0) === epoch?.welcome.epoch) {
        events = kind === snapshotKind ? epoch.receiveSnapshot(bits, now) : epoch.receiveEvents(bits);
      }
    } else if (kind % 2 !== 1) {
      const decoded = decode(message);
      if (decoded) this.take(decoded);
    }
    this.prediction.receive(message, now, this.epoch, events ?? []);
    return kind === snapshotKind && events !== null;
  }

  private take({ kind, body }: ServerMessage): void {
    const epoch = this.liveEpoch;
    if (kind === "Content") {
      this.contents.set(body.hash, new Content(body));
    } else if (kind === "Welcome") {
      if (!epoch || body.epoch > epoch.welcome.epoch) this.begin(body);
    } else if (kind === "Error") {
      const waits = this.hasToken || this.status === "reconnecting";
      if (body.code === ErrorCode.Unavailable && waits) return this.comeBack(body.message, "");
      this.errorCode = body.code;
      this.end("refused", body.message);
    } else if (kind === "Goodbye") {
      if (!body.resumable) this.end("ended", body.reason);
      else if (this.hasToken || this.epoch?.welcome.token) this.comeBack(body.reason, body.address);
      else this.interrupt(body.reason);
    } else if (kind === "CustomMessage") {
      if (this.messages.push(body) > mostKeptMessages) this.messages.shift();
    } else if (kind === "Timeline") {
      this.timeline = body;
    } else if (kind === "Playback") {
      this.playback = body;
      epoch?.clock.restart(body.speed / 100);
      if (epoch) epoch.isWaiting = !body.playing;
    } else if (epoch?.welcome.epoch === body.epoch) {
      for (const seat of body.seats) epoch.seats.set(seat.seat, seat);
    }
  }

  private comeBack(reason: string, address: string): void {
    this.parts.clear();
    [this.newAddress, this.mustHangUp] = [address, true];
    if (this.status !== "reconnecting") [this.status, this.reason] = ["reconnecting", reason];
  }

  private begin(welcome: Welcome): void {
    const content = this.contents.get(welcome.content);
    if (!content) throw new Error("the welcome names content that the server has not sent");
    if (welcome.tickRate === 0) throw new Error("the welcome has no tick rate");
    [this.epoch, this.status, this.reason] = [new Epoch(welcome, content), "playing", ""];
    this.lastSent = -Infinity;
    this.prediction.verdicts.endEpoch();
  }
}
