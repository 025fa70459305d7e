import { MarkKind } from "@riposte/client";

import { button, make, select, setText, tinted } from "../dom.js";
import type { MarkChoice } from "./deck.js";
import { colourOf, kindOptions, type Mark, placeOf, search } from "./marks.js";

/** A recording can have a hundred thousand marks, so the list holds only a page of them. */
const pageRows = 200;

/** Every mark of a recording, as a list that can be filtered and that keeps up with the playhead. */
export class CombatLog {
  private readonly query = Object.assign(make("input"), {
    type: "search",
    ariaLabel: "Filter the log",
    placeholder: "Unit, skill or word",
  });
  private readonly kind = select("Kind of line", () => this.filter());
  private readonly run = select("Tables", () => this.filter());
  private readonly count = make("small", "dim");
  private readonly list = make("div", "lines");
  readonly element = make(
    "div",
    "combat-log panel",
    make("div", "filters", this.query, this.kind),
    make("div", "filters", this.count, this.run),
    this.list,
  );
  private changed: Mark[] = [];
  private found: Mark[] = [];
  /** The place in `found` of the first row. */
  private first = 0;
  private rows: HTMLElement[] = [];
  private tick = 0;
  private lit: Mark | null = null;

  constructor(
    private readonly recorded: Mark[],
    private readonly choice: MarkChoice,
  ) {
    this.query.addEventListener("input", () => this.filter());
    this.kind.append(new Option("everything", "-1"), ...kindOptions(recorded));
    this.run.append(new Option("as recorded", "0"), new Option("on the new tables", "1"));
    this.run.hidden = true;
    this.filter();
  }

  /** The marks on the other tables, which come by a connection of their own. */
  offer(changed: Mark[]): void {
    if (changed === this.changed) return;
    this.changed = changed;
    this.run.hidden = false;
    this.kind.replaceChildren(new Option("everything", "-1"), ...kindOptions([...this.recorded, ...changed]));
    this.filter();
  }

  update(tick: number): void {
    if (this.element.hidden) this.tick = 0;
    else if (tick !== this.tick || this.choice.chosen !== this.lit) this.reveal(tick, false);
  }

  private filter(): void {
    const all = this.run.value === "1" ? this.changed : this.recorded;
    const isWanted = ({ kind }: Mark): boolean => ["-1", String(kind)].includes(this.kind.value);
    this.found = search(all, this.query.value).filter(isWanted);
    setText(this.count, `${this.found.length} of ${all.length} lines`);
    this.reveal(this.tick, true);
  }

  /** It scrolls to the chosen mark, or else to the last that is not after `tick`. */
  private reveal(tick: number, isNewList: boolean): void {
    [this.tick, this.lit] = [tick, this.choice.chosen];
    const chosen = this.lit?.tick === tick ? this.found.indexOf(this.lit, placeOf(this.found, tick)) : -1;
    const place = chosen >= 0 ? chosen : Math.max(0, placeOf(this.found, tick + 1) - 1);
    if (isNewList || place < this.first || place >= this.first + pageRows) this.fill(place - pageRows / 2);
    this.light();
    this.rows.at(place - this.first)?.scrollIntoView({ block: "nearest" });
  }

  private fill(first: number): void {
    this.first = Math.max(0, Math.min(first, this.found.length - pageRows));
    this.rows = this.found.slice(this.first, this.first + pageRows).map((mark) => {
      const row = button(() => this.choice.choose(mark), make("small", "", `${mark.tick} `), mark.text);
      row.classList.toggle("major", mark.kind === MarkKind.Death || mark.kind === MarkKind.Parting);
      return tinted(row, colourOf(mark));
    });
    const turn = (text: string, by: number, isThere: boolean): HTMLElement[] =>
      isThere
        ? [
            Object.assign(
              button(() => this.turn(by), text),
              { className: "turn" },
            ),
          ]
        : [];
    this.list.replaceChildren(
      ...turn("Earlier", -pageRows, this.first > 0),
      ...this.rows,
      ...turn("Later", pageRows, this.first + pageRows < this.found.length),
    );
  }

  /** It goes on reading from the row that is next to those it had. */
  private turn(by: number): void {
    const next = by > 0 ? this.first + pageRows : this.first - 1;
    this.fill(this.first + by);
    this.light();
    this.rows.at(next - this.first)?.scrollIntoView({ block: by > 0 ? "start" : "end" });
  }

  private light(): void {
    this.rows.forEach((row, place) => {
      const mark = this.found[this.first + place];
      row.classList.toggle("to-come", mark.tick > this.tick);
      row.classList.toggle("now", mark.tick === this.tick);
      row.ariaCurrent = String(mark === this.lit && mark.tick === this.tick);
    });
  }
}
