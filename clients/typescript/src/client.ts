import type { Epoch } from "./epoch.js";
import { type SocketEvent, whyLost, whyNotConnected } from "./failure.js";
import type { Action } from "./generated/riposte/proto/action.js";
import type { MessageTarget } from "./generated/riposte/proto/message-target.js";
import { loadPredictor } from "./load.js";
import { type CustomMessage, encodeControl, encodeCustomMessage, encodeLeave, type Join } from "./messages.js";
import { DrawingPace } from "./pace.js";
import type { Picture } from "./picture.js";
import type { Predictor } from "./predictor.js";
import { type Locate, Route } from "./route.js";
import { Session, type Status } from "./session.js";
import type { Correction } from "./structs.js";
import type { Verdict } from "./verdicts.js";
import type { GameEvent, Triple } from "./world.js";

// In milliseconds. A running match is never silent for `deadTime`, so the connection is dead, whatever it says.
const deadTime = 10_000;
const firstPause = 100;
const longestPause = 1000;
const wakeTime = 4;
/** A longer gap between two wakes is a stall of this thread, such as a hidden tab's. */
const longestWake = 250;

/** What it needs of a WebSocket. The browser's, Node 22's and that of the package `ws` all fit. */
export interface Socket {
  binaryType: string;
  addEventListener(type: "open" | "close" | "error", listener: (event: object) => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  send(data: Uint8Array): void;
  close(): void;
}

export interface Options {
  /** Left out, the global one. */
  WebSocket?: new (url: string) => Socket;
  /** How long it keeps trying to get back into its match. Left out, 60. */
  patienceSeconds?: number;
  /** Asked before each try at getting back in, unless a server has said where to go. */
  locate?: Locate;
  /** False makes it a thin client, which never loads the predictor. */
  predict?: boolean;
  /** After each newer world. */
  onWorld?: (epoch: Epoch) => void;
  /** The events that the server has confirmed, each once and in order. */
  onEvent?: (event: GameEvent, epoch: Epoch) => void;
  /** Cues and contacts as the picture shows them, and later whether the server agreed. */
  onPredicted?: (event: GameEvent, verdict: Verdict, id: number) => void;
  onCorrection?: (correction: Correction) => void;
  onMessage?: (message: CustomMessage) => void;
  onStatus?: (status: Status, reason: string) => void;
}

/** A session over a WebSocket. It sends the controls once a tick, and joins again if the connection breaks. */
export class Client {
  readonly session = new Session();
  /** A direction on the ground, of length up to 1. */
  move = { x: 0, z: 0 };
  /** In degrees. Up is positive. */
  aim = { yaw: 0, pitch: 0 };
  /** The point in the world that is under the cursor. Only a pack whose description `usesCursor` reads these two. */
  point: Triple | null = null;
  /** The id of the unit that the player has chosen, or 0. */
  target = 0;
  /** Of messages, without their framing. */
  bytesReceived = 0;
  bytesSent = 0;

  private readonly held = new Set<string>();
  private readonly pace = new DrawingPace();
  private readonly timer = setInterval(() => this.wake(performance.now()), wakeTime);
  private readonly route: Route;
  private socket: Socket | null = null;
  private isOpen = false;
  private isLoading: boolean;
  private told: Status = "joining";
  private lastHeard = performance.now();
  private lastWoken = performance.now();
  private nextTry = 0;
  private giveUpAt = 0;
  private pause = firstPause;

  constructor(
    url: string,
    private readonly join: Join = {},
    private readonly options: Options = {},
  ) {
    this.route = new Route(url, options.locate);
    // The Join says whether to predict, so it dials only when it knows whether it has a predictor.
    this.isLoading = options.predict !== false && !join.spectate;
    if (!this.isLoading) this.dial();
    else {
      loadPredictor().then(
        (predictor) => this.finishLoading(predictor),
        (fault) => this.finishLoading(`the predictor did not load: ${String(fault)}`),
      );
    }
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

  /** What to draw now. Set the controls first, since it uses and sends them. */
  picture(): Picture {
    const now = performance.now();
    this.pace.notePicture(now);
    this.update(now);
    const picture = this.session.picture(now);
    this.tellPredictions();
    return picture;
  }

  /**
   * Asks for one of `standing.loadouts`, and a `Loadout` event gives the answer. It returns false, and sends nothing,
   * unless the client is playing in a seat. It throws if the match offers no loadout of that id.
   */
  choose(loadout: string): boolean {
    const { epoch } = this.session;
    if (!epoch || !this.isPlaying || epoch.welcome.seat === 0) return false;
    this.send(epoch.standing.chooseMessage(loadout));
    return true;
  }

  /**
   * Sends a custom message. `seat` is only for that target. It returns false, and sends nothing, unless the client is
   * playing in a seat. It throws if the text is too long.
   */
  sendMessage(target: MessageTarget, text: string, seat = 0): boolean {
    const message = encodeCustomMessage(target, text, seat);
    if (!this.isPlaying || this.session.epoch?.welcome.seat === 0) return false;
    this.send(message);
    return true;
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

  /** Ends as a broken connection does, so that the token of its `welcome` can take the seat again. */
  disconnect(): void {
    this.session.end("ended", "disconnected");
    this.settle();
  }

  /** Of the server that it is connected to, or is trying. */
  get url(): string {
    return this.route.url;
  }

  private get isPlaying(): boolean {
    return this.session.status === "playing";
  }

  private bitsOf(buttons: Iterable<string>): number {
    const names = this.session.epoch?.description.buttons ?? [];
    return [...buttons].reduce((bits, name) => bits + (names.includes(name) ? 2 ** names.indexOf(name) : 0), 0);
  }

  private finishLoading(outcome: Predictor | string): void {
    if (this.isLoading && !this.session.isOver) {
      this.isLoading = false;
      this.session.adopt(outcome);
      this.dial();
    } else if (typeof outcome !== "string") outcome.destroy();
  }

  private dial(): void {
    const Dialled = this.options.WebSocket ?? (typeof WebSocket === "undefined" ? null : WebSocket);
    this.lastHeard = performance.now();
    try {
      if (!Dialled) throw new Error('there is no global WebSocket; give that of the package "ws" as an option');
      this.listen((this.socket = new Dialled(this.url)));
    } catch (fault) {
      // An address that came from elsewhere may be one that cannot be dialled, and the next may be good.
      if (this.session.status === "reconnecting") this.lose(whyNotConnected(this.url, fault));
      else this.session.end("failed", whyNotConnected(this.url, fault));
    }
  }

  private async dialAgain(): Promise<void> {
    this.nextTry = Infinity;
    await this.route.choose(this.session.epoch?.welcome.match ?? this.join.match ?? "");
    if (!this.session.isOver) this.dial();
  }

  private listen(socket: Socket): void {
    const isCurrent = (): boolean => this.socket === socket;
    const open = (): void => {
      this.isOpen = true;
      socket.send(this.session.joinMessage(this.join));
    };
    const lose = (event: SocketEvent): void =>
      this.lose(this.isOpen ? whyLost(event) : whyNotConnected(this.url, event.error));
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => isCurrent() && open());
    socket.addEventListener("message", ({ data }) => isCurrent() && this.receive(data));
    for (const type of ["close", "error"] as const)
      socket.addEventListener(type, (event) => isCurrent() && lose(event));
  }

  private send(message: Uint8Array): void {
    if (!this.isPlaying) return;
    this.socket?.send(message);
    this.bytesSent += message.length;
  }

  private receive(data: unknown): void {
    if (typeof data === "string") this.session.end("failed", "the server sent text, so it is not a Riposte server");
    const now = (this.lastHeard = performance.now());
    const bytes = new Uint8Array(typeof data === "string" ? new ArrayBuffer(0) : (data as ArrayBuffer));
    this.bytesReceived += bytes.length;
    const isNewer = this.session.receive(bytes, now);
    if (this.isPlaying) this.route.noteWelcome();
    if (this.session.isTurnedAway) this.lose(this.session.reason);
    this.settle();
    for (const message of this.session.takeMessages()) this.options.onMessage?.(message);
    const { epoch } = this.session;
    if (!epoch) return;
    if (isNewer) this.options.onWorld?.(epoch);
    for (const event of epoch.takeEvents()) this.options.onEvent?.(event, epoch);
    // A hidden tab's timers are slowed, but its messages are not.
    this.updateBetweenPictures(performance.now());
  }

  private lose(reason: string): void {
    const now = performance.now();
    const isFirstLoss = this.told !== "reconnecting";
    if (isFirstLoss) {
      this.giveUpAt = now + 1000 * (this.options.patienceSeconds ?? 60);
      this.pause = firstPause;
    }
    const isTold = this.route.noteLoss(this.session.takeNewAddress());
    this.nextTry = isTold && isFirstLoss ? now : now + this.pause;
    this.pause = Math.min(2 * this.pause, longestPause);
    this.hangUp();
    this.session.interrupt(reason);
    if (this.session.status === "reconnecting" && now >= this.giveUpAt) this.session.end("failed", reason);
    this.settle();
  }

  private hangUp(): void {
    const { socket } = this;
    [this.socket, this.isOpen] = [null, false];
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
    if (isOver) this.tellPredictions();
    this.options.onStatus?.(status, reason);
  }

  private update(now: number): void {
    const { move, aim, point, target } = this;
    const message = this.session.update({ move, aim, point, target, held: this.bitsOf(this.held) }, now);
    if (message) this.send(message);
  }

  private updateBetweenPictures(now: number): void {
    const { epoch } = this.session;
    if (epoch && !this.pace.expectsPicture(now, epoch.welcome.tickRate)) this.update(now);
    this.tellPredictions();
  }

  private tellPredictions(): void {
    for (const { event, verdict, id } of this.session.takePredicted()) this.options.onPredicted?.(event, verdict, id);
    for (const correction of this.session.takeCorrections()) this.options.onCorrection?.(correction);
  }

  private wake(now: number): void {
    // While this thread was held up, messages could not be heard, so that is not the server's silence.
    this.lastHeard = Math.min(now, this.lastHeard + Math.max(0, now - this.lastWoken - longestWake));
    this.lastWoken = now;
    if (this.session.epoch?.isWaiting && this.isPlaying) this.lastHeard = now;
    if (now - this.lastHeard > deadTime) this.timeOut();
    if (this.session.status === "reconnecting" && !this.socket && now >= this.nextTry) void this.dialAgain();
    this.updateBetweenPictures(now);
    this.settle();
  }

  private timeOut(): void {
    const time = `${deadTime / 1000} s`;
    if (this.isLoading) this.finishLoading(`the predictor did not load within ${time}`);
    else if (this.isOpen) this.lose(`the server has been silent for ${time}`);
    else if (this.socket) this.lose(whyNotConnected(this.url, new Error(`there was no answer within ${time}`)));
  }
}
