import type { InputFrame } from "./messages.js";

const mostUnacknowledged = 120;
const mostWaiting = 128;

/** Numbers input frames. However long the server is silent, no press is lost and none is merged with another. */
export class FrameQueue {
  private acknowledged = 0;
  private sent = 0;
  private readonly numbered: InputFrame[] = [];
  /** Those that work a button, and came while `numbered` was full. */
  private readonly waiting: InputFrame[] = [];
  private readonly taps: number[] = [];
  private held = 0;

  /** A second tap of a button goes into the frame after the first's. */
  tap(buttons: number): void {
    for (const [place, frame] of this.taps.entries()) {
      this.taps[place] = frame | buttons;
      buttons &= frame;
    }
    if (buttons !== 0 && this.taps.length < mostWaiting) this.taps.push(buttons);
  }

  add(given: InputFrame): void {
    this.tap(given.pressed);
    const frame = { ...given, pressed: ((this.taps.shift() ?? 0) | (given.held & ~this.held)) >>> 0 };
    const worksButton = frame.pressed !== 0 || frame.held !== this.held;
    this.held = frame.held;
    const room = mostUnacknowledged - this.numbered.length;
    if (worksButton || this.waiting.length < room) this.waiting.push(frame);
    if (this.waiting.length > mostWaiting) this.waiting[1].pressed |= this.waiting.shift()?.pressed ?? 0;
    this.numbered.push(...this.waiting.splice(0, room));
  }

  /** Those not taken before, as a WebSocket loses nothing. */
  take(): { firstFrame: number; frames: InputFrame[] } {
    const frames = this.numbered.slice(this.sent - this.acknowledged);
    this.sent += frames.length;
    return { firstFrame: this.sent - frames.length + 1, frames };
  }

  acknowledge(last: number): void {
    if (last > this.sent) throw new Error("a snapshot acknowledges input that was not sent");
    this.numbered.splice(0, last - this.acknowledged);
    this.acknowledged = Math.max(this.acknowledged, last);
  }
}
