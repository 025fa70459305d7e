import type { Action } from "./generated/riposte/proto/action.js";
import { encodeControl, encodeJoin, encodeLeave, type GameEvent, type InputFrame, type Join } from "./messages.js";
import type { Picture } from "./picture.js";
import { type Epoch, Session, type Status } from "./session.js";

// In milliseconds. A running match is never silent for `deadTime`, so the connection is dead, whatever it says.
const deadTime = 10_000;
const firstPause = 100;
const longestPause = 1000;
const wakeTime = 4;
const acknowledgeTime = 100;
/** After a stall, such as a hidden tab's, the missed frames are not made up. */
const longestCatchUp = 250;

/** What it needs of a WebSocket. The browser's, Node 22's and that of the package `ws` all fit. */
export interface Socket {
  binaryType: string;
  addEventListener(type: "open" | "close" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  send(data: Uint8Array): void;
  close(): void;
}

export interface Options {
  /** Left out, the global one. */
  WebSocket?: new (url: string) => Socket;
  /** How long it keeps trying to get back into its match. Left out, 60. */
  patienceSeconds?: number;
  /** After each newer world. */
  onWorld?: (epoch: Epoch) => void;
  /** Each once, and in order. */
  onEvent?: (event: GameEvent, epoch: Epoch) => void;
  onStatus?: (status: Status, reason: string) => void;
}

/** A session over a WebSocket. It sends the controls once a tick, and joins again if the connection breaks. */
export class Client {
  readonly session = new Session();
  /** A direction on the ground, of length up to 1. */
  move = { x: 0, z: 0 };
  /** In degrees. Up is positive. */
  aim = { yaw: 0, pitch: 0 };
  /** Of messages, without their framing. */
  bytesReceived = 0;
  bytesSent = 0;

  private readonly held = new Set<string>();
  private readonly timer = setInterval(() => this.wake(performance.now()), wakeTime);
  private socket: Socket | null = null;
  private told: Status = "joining";
  private lastHeard = 0;
  private lastWoken = performance.now();
  private lastSent = 0;
  private nextFrame = 0;
  private nextTry = 0;
  private giveUpAt = 0;
  private pause = firstPause;

  constructor(
    private readonly url: string,
    private readonly join: Join = {},
    private readonly options: Options = {},
  ) {
    this.dial(join);
  }

  /** Presses and lets go. Buttons go by their names in the pack, and one that it lacks does nothing. */
  tap(button: string): void {
    this.session.epoch?.tap(this.bitsOf([button]));
  }

  hold(button: string): void {
    if (!this.held.has(button)) this.tap(button);
    this.held.add(button);
  }

  release(button: string): void {
    this.held.delete(button);
  }

  /** What to draw now: the world a little behind the newest, between two snapshots. */
  picture(): Picture {
    const { epoch } = this.session;
    return epoch?.picture(epoch.clock.drawTick(performance.now())) ?? { tick: 0, units: [], things: [] };
  }

  /** For a server that plays a recording. */
  control(action: Action, value = 0): void {
    this.send(encodeControl(action, value));
  }

  /** Gives up its seat. */
  leave(): void {
    this.send(encodeLeave());
    this.session.end("ended", "left");
    this.settle();
  }

  private bitsOf(buttons: Iterable<string>): number {
    const names = this.session.epoch?.description.buttons ?? [];
    return [...buttons].reduce((bits, name) => bits + (names.includes(name) ? 2 ** names.indexOf(name) : 0), 0);
  }

  private dial(join: Join): void {
    this.lastHeard = performance.now();
    try {
      const socket: Socket = new (this.options.WebSocket ?? WebSocket)(this.url);
      const isCurrent = (): boolean => this.socket === socket;
      this.socket = socket;
      socket.binaryType = "arraybuffer";
      socket.addEventListener("open", () => isCurrent() && socket.send(encodeJoin(join)));
      socket.addEventListener("message", ({ data }) => isCurrent() && this.receive(data as ArrayBuffer));
      const lose = (): void => this.lose(this.session.epoch ? "the connection was lost" : "there is no answer");
      for (const type of ["close", "error"] as const) socket.addEventListener(type, () => isCurrent() && lose());
    } catch (fault) {
      this.session.end("failed", String(fault));
    }
  }

  private get isPlaying(): boolean {
    return this.session.status === "playing";
  }

  private send(message: Uint8Array): void {
    if (!this.isPlaying) return;
    this.socket?.send(message);
    this.bytesSent += message.length;
  }

  private receive(data: ArrayBuffer): void {
    const now = (this.lastHeard = performance.now());
    const bytes = new Uint8Array(data);
    const wasPlaying = this.isPlaying;
    this.bytesReceived += bytes.length;
    const isNewer = this.session.receive(bytes, now);
    if (wasPlaying && this.session.status === "reconnecting") this.lose(this.session.reason);
    this.settle();
    const { epoch } = this.session;
    if (!epoch) return;
    // A hidden tab's timers are slowed, but its messages are not.
    if (isNewer && now - this.lastSent > acknowledgeTime) this.sendInputs(epoch, now);
    if (isNewer) this.options.onWorld?.(epoch);
    for (const event of epoch.takeEvents()) this.options.onEvent?.(event, epoch);
  }

  private lose(reason: string): void {
    const now = performance.now();
    if (this.told === "playing") {
      this.giveUpAt = now + 1000 * (this.options.patienceSeconds ?? 60);
      this.pause = firstPause;
    }
    this.nextTry = now + this.pause;
    this.pause = Math.min(2 * this.pause, longestPause);
    this.hangUp();
    this.session.interrupt(reason);
    this.settle();
  }

  private hangUp(): void {
    const { socket } = this;
    this.socket = null;
    socket?.close();
  }

  private settle(): void {
    const { status, reason, isOver } = this.session;
    if (isOver) {
      clearInterval(this.timer);
      this.hangUp();
    }
    if (status === this.told) return;
    this.told = status;
    this.options.onStatus?.(status, reason);
  }

  private wake(now: number): void {
    const { epoch, status, reason } = this.session;
    // While this thread was held up, messages could not be heard, so that is not the server's silence.
    if (now - this.lastWoken > longestCatchUp)
      this.lastHeard = Math.min(now, this.lastHeard + now - this.lastWoken - longestCatchUp);
    this.lastWoken = now;
    if (this.socket && now - this.lastHeard > deadTime && !(this.isPlaying && epoch?.isWaiting)) {
      this.lose("the server has gone silent");
    } else if (epoch && status === "reconnecting" && !this.socket) {
      const { match, token, epoch: last } = epoch.welcome;
      if (now >= this.giveUpAt) this.session.end("failed", reason);
      else if (now >= this.nextTry) this.dial({ ...this.join, match, token, epoch: last });
    } else if (epoch && this.isPlaying && epoch.welcome.seat !== 0 && !epoch.isWaiting && now >= this.nextFrame) {
      if (now - this.nextFrame > longestCatchUp) this.nextFrame = now;
      for (; this.nextFrame <= now; this.nextFrame += 1000 / epoch.welcome.tickRate) epoch.addFrame(this.frame(epoch));
      this.sendInputs(epoch, now);
    }
    if (epoch?.isWaiting && this.isPlaying) this.lastHeard = now;
    this.settle();
  }

  private frame(epoch: Epoch): InputFrame {
    const fullMove = 10_000 / Math.max(1, Math.hypot(this.move.x, this.move.z));
    const steps = (degrees: number): number => Math.round((degrees / 360) * 65_536);
    return {
      moveX: Math.round(this.move.x * fullMove),
      moveZ: Math.round(this.move.z * fullMove),
      held: this.bitsOf(this.held),
      pressed: 0,
      aimYaw: steps(this.aim.yaw) & 0xffff,
      aimPitch: steps(Math.max(-90, Math.min(90, this.aim.pitch))),
      viewTick: Math.max(0, Math.min(epoch.world.tick, Math.round(epoch.clock.drawTick(performance.now())))),
    };
  }

  private sendInputs(epoch: Epoch, now: number): void {
    this.lastSent = now;
    this.send(epoch.inputMessage(now));
  }
}
