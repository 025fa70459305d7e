import type { Socket } from "@riposte/client";

/** What to add to the real network. */
export interface Lag {
  /** In milliseconds. */
  roundTrip: number;
  /** Up to this many milliseconds more, at random. */
  jitter: number;
  /** A percentage of the messages, each way. */
  loss: number;
}

/** TCP finds a loss when three later messages have come, which at 60 a second takes this many milliseconds. */
const lossDetectionTime = 50;

/** One way of a connection. It keeps its messages in order as TCP does, so a loss holds up all that follow. */
class DelayLine {
  private readonly waiting: { due: number; deliver: () => void }[] = [];

  constructor(private readonly lag: Lag) {}

  add(deliver: () => void): void {
    const { roundTrip, jitter, loss } = this.lag;
    const resending = 100 * Math.random() < loss ? roundTrip + lossDetectionTime : 0;
    const delay = (roundTrip + Math.random() * jitter) / 2 + resending;
    if (this.waiting.push({ due: performance.now() + delay, deliver }) === 1) this.flush();
  }

  private flush(): void {
    const now = performance.now();
    const late = this.waiting.findIndex(({ due }) => due > now);
    const arrived = this.waiting.splice(0, late < 0 ? Infinity : late);
    if (late >= 0) setTimeout(() => this.flush(), Math.ceil(this.waiting[0].due - now));
    for (const { deliver } of arrived) deliver();
  }
}

/** A kind of WebSocket that is as slow as `lag` says at the moment of each message. */
export function delayedSocket(lag: Lag): new (url: string) => Socket {
  return class implements Socket {
    private readonly socket: WebSocket;
    private readonly up = new DelayLine(lag);
    private readonly down = new DelayLine(lag);

    constructor(url: string) {
      this.socket = new WebSocket(url);
    }

    get binaryType(): BinaryType {
      return this.socket.binaryType;
    }

    set binaryType(type: BinaryType) {
      this.socket.binaryType = type;
    }

    addEventListener(type: string, listener: (event: MessageEvent) => void): void {
      this.socket.addEventListener(type, (event) => this.down.add(() => listener(event as MessageEvent)));
    }

    send(data: Uint8Array): void {
      this.up.add(() => this.socket.readyState === WebSocket.OPEN && this.socket.send(data));
    }

    close(): void {
      this.up.add(() => this.socket.close());
    }
  };
}
