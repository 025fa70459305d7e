import { Action, type Client, MarkKind, type Timeline } from "@riposte/client";

import { button, make, select, setText } from "../dom.js";
import { colourOf, kindOptions, type Mark, placeOf, rankOf } from "./marks.js";
import type { Playhead } from "./playhead.js";

const speeds = [10, 25, 50, 100, 200, 400, 800];

/** Which mark a viewer is on, and how to go to another. */
export interface MarkChoice {
  readonly chosen: Mark | null;
  choose(mark: Mark): void;
}

function named(ariaLabel: string, text: string, act: () => void): HTMLElement {
  return Object.assign(button(act, text), { ariaLabel, title: ariaLabel });
}

function drawMarks({ firstTick, lastTick, marks }: Timeline): HTMLCanvasElement {
  const canvas = Object.assign(make("canvas"), { width: 1200, height: 12 });
  const brush = canvas.getContext("2d");
  for (const mark of [...marks].sort((first, second) => rankOf(second) - rankOf(first))) {
    if (!brush) break;
    const isMajor = [MarkKind.Parting, MarkKind.Death, MarkKind.Note].includes(mark.kind);
    brush.fillStyle = colourOf(mark);
    const x = (1196 * (mark.tick - firstTick)) / Math.max(1, lastTick - firstTick);
    brush.fillRect(x, isMajor ? 0 : 6, isMajor ? 4 : 2, 12);
  }
  return canvas;
}

/** The controls of a recording, under what is amiss with it. */
export class Deck {
  readonly element: HTMLElement;
  private readonly toggle = button(() => this.playhead.playOrPause());
  private readonly slider = Object.assign(make("input"), { type: "range", ariaLabel: "Tick" });
  private readonly speed = select("Speed", (percent) => this.client.control(Action.Speed, percent));
  private readonly kind = select("What to jump to");
  private readonly reading = make("span");

  /** `tabs` are the buttons that open the other panels. */
  constructor(
    private readonly client: Client,
    private readonly timeline: Timeline,
    private readonly playhead: Playhead,
    private readonly choice: MarkChoice,
    tabs: HTMLElement[],
  ) {
    Object.assign(this.slider, { min: timeline.firstTick, max: timeline.lastTick });
    this.slider.addEventListener("input", () => playhead.seek(this.slider.valueAsNumber));
    this.speed.append(...speeds.map((percent) => new Option(`${percent / 100}×`, String(percent))));
    this.kind.append(...kindOptions(timeline.marks));
    const row = make(
      "div",
      "row",
      this.toggle,
      named("A tick back", "−1", () => this.step(-1)),
      named("A tick on", "+1", () => this.step(1)),
      this.speed,
    );
    if (this.kind.length > 0) {
      const [previous, next] = [named("Previous", "‹", () => this.jump(-1)), named("Next", "›", () => this.jump(1))];
      row.append(make("span", "group jumps", previous, this.kind, next));
    }
    const parting = timeline.marks.find(({ kind }) => kind === MarkKind.Parting);
    if (parting) {
      const goes = button(() => choice.choose(parting), "Where they part");
      row.append(Object.assign(goes, { className: "part" }));
    }
    row.append(
      make("span", "group tabs", ...tabs),
      make("output", "", make("span", "dim", timeline.name), this.reading),
    );
    const caveats = timeline.caveats.map((caveat) =>
      Object.assign(make("p", "caveat", `${timeline.name} ${caveat}`), { role: "alert" }),
    );
    const isSame = timeline.compared && !parting;
    const sameness = isSame ? [make("p", "sameness", `On the new tables it ${timeline.comparison.join("; ")}`)] : [];
    const notices = make("div", "notices", ...caveats, ...sameness);
    this.element = make("div", "deck panel", notices, drawMarks(timeline), this.slider, row);
  }

  press(code: string): boolean {
    if (code !== "Space" || document.activeElement instanceof HTMLButtonElement) return this.repeat(code);
    this.playhead.playOrPause();
    return true;
  }

  /** An arrow key goes on stepping while it is held. */
  repeat(code: string): boolean {
    if (code !== "ArrowLeft" && code !== "ArrowRight") return false;
    this.step(code === "ArrowLeft" ? -1 : 1);
    return true;
  }

  update(): void {
    const { playback } = this.client.session;
    const { shown, tick } = this.playhead;
    if (!playback || shown === 0) return;
    this.slider.value = String(tick);
    if (document.activeElement !== this.speed) this.speed.value = String(playback.speed);
    setText(this.toggle, playback.playing ? "Pause" : "Play");
    setText(this.reading, `tick ${shown} of ${this.timeline.lastTick}`);
  }

  private step(ticks: number): void {
    this.playhead.seek(this.playhead.tick + ticks);
  }

  /** From one mark to the next, so that it stops at each of those that share a tick. */
  private jump(direction: 1 | -1): void {
    const marks = this.timeline.marks.filter(({ kind }) => String(kind) === this.kind.value);
    const [{ chosen }, { tick }] = [this.choice, this.playhead];
    const from = chosen?.tick === tick ? marks.indexOf(chosen) : -1;
    const nearest = direction > 0 ? placeOf(marks, tick + 1) : placeOf(marks, tick) - 1;
    const place = from < 0 ? nearest : from + direction;
    if (place >= 0 && place < marks.length) this.choice.choose(marks[place]);
  }
}
