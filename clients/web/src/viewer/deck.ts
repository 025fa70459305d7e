import { Action, type Client, MarkKind, type Timeline } from "@riposte/client";

import { button, make, select, setText } from "../dom.js";

const speeds = [10, 25, 50, 100, 200, 400, 800];
const markColours = {
  [MarkKind.Hit]: "#c98f45",
  [MarkKind.Note]: "#57d38c",
  [MarkKind.Death]: "#ff6161",
  [MarkKind.Parting]: "#62b6ff",
};

/** The controls of a recording. */
export class Deck {
  readonly element: HTMLElement;
  private readonly toggle = button(() => this.playOrPause());
  private readonly slider = Object.assign(make("input"), { type: "range", ariaLabel: "Tick" });
  private readonly speed = select("Speed", (percent) => this.client.control(Action.Speed, percent));
  private readonly kind = select("What to jump to");
  private readonly caption = make("span");
  private readonly reading = make("span");
  /** A tick that has been asked for, and from which further steps count until it is shown. */
  private sought: { tick: number; at: number } | null = null;

  constructor(
    private readonly client: Client,
    private readonly timeline: Timeline,
  ) {
    Object.assign(this.slider, { min: timeline.firstTick, max: timeline.lastTick });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.speed.append(...speeds.map((percent) => new Option(`${percent / 100}×`, String(percent))));
    for (const [name, kind] of [
      ["hit", MarkKind.Hit],
      ["death", MarkKind.Death],
      ["mark", MarkKind.Note],
    ] as const) {
      if (timeline.marks.some((mark) => mark.kind === kind)) this.kind.append(new Option(name, String(kind)));
    }
    const named = (ariaLabel: string, text: string, act: () => void): HTMLElement =>
      Object.assign(button(act, text), { ariaLabel, title: ariaLabel });
    const row = make(
      "div",
      "row",
      this.toggle,
      named("A tick back", "−1", () => this.step(-1)),
      named("A tick on", "+1", () => this.step(1)),
      this.speed,
    );
    if (this.kind.length > 0) {
      row.append(
        named("Previous", "‹", () => this.jump(-1)),
        this.kind,
        named("Next", "›", () => this.jump(1)),
      );
    }
    const parting = timeline.marks.find(({ kind }) => kind === MarkKind.Parting);
    if (parting)
      row.append(
        Object.assign(
          button(() => this.seek(parting.tick), "Where they part"),
          { className: "part" },
        ),
      );
    else if (timeline.compared) row.append(make("span", "dim", "The new tables change nothing"));
    row.append(make("output", "", this.caption, this.reading));
    this.element = make("div", "deck panel", this.drawMarks(), this.slider, row);
  }

  press(code: string): boolean {
    if (code !== "Space" || document.activeElement instanceof HTMLButtonElement) return this.repeat(code);
    this.playOrPause();
    return true;
  }

  /** An arrow key goes on stepping while it is held. */
  repeat(code: string): boolean {
    if (code !== "ArrowLeft" && code !== "ArrowRight") return false;
    this.step(code === "ArrowLeft" ? -1 : 1);
    return true;
  }

  update(): void {
    const { epoch, playback } = this.client.session;
    const tick = epoch?.world.tick ?? 0;
    if (!epoch || !playback || tick === 0) return;
    // Another spectator may have moved the playhead elsewhere.
    if (this.sought && (this.sought.tick === tick || performance.now() - this.sought.at > 3000)) this.sought = null;
    this.slider.value = String(this.tick);
    if (document.activeElement !== this.speed) this.speed.value = String(playback.speed);
    setText(this.toggle, playback.playing ? "Pause" : "Play");
    const marks = playback.playing ? [] : this.timeline.marks.filter((each) => each.tick === tick);
    const mark = marks.find(({ kind }) => String(kind) === this.kind.value) ?? marks.at(0);
    setText(this.caption, mark ? `${mark.text} · ` : "");
    setText(this.reading, `tick ${tick} of ${this.timeline.lastTick}`);
  }

  private get tick(): number {
    return this.sought?.tick ?? this.client.session.epoch?.world.tick ?? 0;
  }

  private playOrPause(): void {
    this.sought = null;
    this.client.control(this.client.session.playback?.playing ? Action.Pause : Action.Play);
  }

  private seek(wanted: number): void {
    const tick = Math.max(this.timeline.firstTick, Math.min(this.timeline.lastTick, wanted));
    this.sought = { tick, at: performance.now() };
    this.client.control(Action.Pause);
    this.client.control(Action.Seek, tick);
  }

  private step(ticks: number): void {
    this.seek(this.tick + ticks);
  }

  private jump(direction: 1 | -1): void {
    const marks = this.timeline.marks.filter(
      ({ kind, tick }) => String(kind) === this.kind.value && (tick - this.tick) * direction > 0,
    );
    const mark = marks.at(direction > 0 ? 0 : -1);
    if (mark) this.seek(mark.tick);
  }

  private drawMarks(): HTMLCanvasElement {
    const { firstTick, lastTick, marks } = this.timeline;
    const canvas = Object.assign(make("canvas"), { width: 1200, height: 12 });
    const brush = canvas.getContext("2d");
    const isMinor = (kind: MarkKind): number => Number(kind === MarkKind.Hit);
    for (const { tick, kind } of [...marks].sort((first, second) => isMinor(second.kind) - isMinor(first.kind))) {
      if (!brush) break;
      brush.fillStyle = markColours[kind];
      const x = (1196 * (tick - firstTick)) / Math.max(1, lastTick - firstTick);
      brush.fillRect(x, 6 * isMinor(kind), 4 - 2 * isMinor(kind), 12);
    }
    return canvas;
  }
}
