import { Action, type Client, type Timeline } from "@riposte/client";

/** Milliseconds after which a tick that was asked for is given up, since another spectator may have moved elsewhere. */
const seekTime = 3000;

/** Where a recording is, or is about to be. */
export class Playhead {
  private sought: { tick: number; at: number } | null = null;

  constructor(
    private readonly client: Client,
    private readonly timeline: Timeline,
  ) {}

  /** The tick that is on the screen, or 0 while a new epoch waits for its first world. */
  get shown(): number {
    return this.client.session.epoch?.world.tick ?? 0;
  }

  /** The tick that was last asked for, until it is shown. So steps count from there. */
  get tick(): number {
    const { sought, shown } = this;
    if (sought && shown > 0 && ((sought.tick === shown && !this.isPlaying) || performance.now() - sought.at > seekTime))
      this.sought = null;
    return this.sought?.tick ?? shown;
  }

  get isPlaying(): boolean {
    return this.client.session.playback?.playing ?? false;
  }

  playOrPause(): void {
    this.sought = null;
    this.client.control(this.isPlaying ? Action.Pause : Action.Play);
  }

  seek(wanted: number): void {
    const tick = Math.max(this.timeline.firstTick, Math.min(this.timeline.lastTick, wanted));
    if (tick === this.tick && !this.isPlaying) return;
    this.sought = { tick, at: performance.now() };
    this.client.control(Action.Pause);
    this.client.control(Action.Seek, tick);
  }
}
