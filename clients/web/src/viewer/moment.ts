import { MarkKind, type Timeline } from "@riposte/client";

import { button, make, tinted } from "../dom.js";
import type { MarkChoice } from "./deck.js";
import { colourOf, type Mark, marksAt, rankOf } from "./marks.js";

/** All that happened on the tick at which a recording is paused. One mark at a time is open, with its arithmetic. */
export class Moment {
  readonly element = Object.assign(make("div", "moment panel"), { role: "region", ariaLabel: "This tick" });
  private drawnFor: unknown[] = [];

  constructor(
    private readonly timeline: Timeline,
    private readonly choice: MarkChoice,
  ) {
    this.element.hidden = true;
  }

  /** A `tick` of 0 hides it. `changed` has the marks on the other tables. */
  update(tick: number, changed: Mark[] | undefined): void {
    const { chosen } = this.choice;
    const wanted = [tick, chosen, changed];
    if (wanted.every((part, place) => part === this.drawnFor[place])) return;
    this.drawnFor = wanted;
    const recorded = marksAt(this.timeline.marks, tick);
    const texts = new Set(recorded.map(({ text }) => text));
    const others = new Set(marksAt(changed ?? [], tick).filter(({ text }) => !texts.has(text)));
    const parting = recorded.find(({ kind }) => kind === MarkKind.Parting);
    // The sums of both runs come straight after the parting, and open with it, so that they can be compared.
    const explainsParting = ({ kind, unit, other }: Mark): boolean =>
      kind !== MarkKind.Death && unit === parting?.unit && other === parting.other;
    const all = [...recorded, ...others].sort(
      (first, second) =>
        Number(explainsParting(second)) - Number(explainsParting(first)) || rankOf(first) - rankOf(second),
    );
    const open = all.find(({ text }) => chosen?.tick === tick && text === chosen.text) ?? all.at(0);
    const isOpen = (mark: Mark): boolean => mark === open || (open === parting && explainsParting(mark));
    const rows = all.map((mark) => this.rowOf(mark, isOpen(mark), others.has(mark)));
    this.element.replaceChildren(...rows);
    this.element.hidden = rows.length === 0;
    if (open) rows[all.indexOf(open)].scrollIntoView({ block: "nearest" });
  }

  private rowOf(mark: Mark, isOpen: boolean, isChanged: boolean): HTMLElement {
    const isParting = mark.kind === MarkKind.Parting;
    const title = button(() => this.choice.choose(mark), isChanged ? `On the new tables: ${mark.text}` : mark.text);
    const lines = isParting ? this.timeline.comparison.filter((line) => !line.endsWith(mark.text)) : mark.details;
    title.ariaExpanded = lines.length > 0 ? String(isOpen) : null;
    const steps = isOpen ? lines.map((line) => make("li", "", line)) : [];
    const row = make("div", isParting ? "parting" : "", title, make("ul", "", ...steps));
    return tinted(row, isChanged ? "var(--cool)" : colourOf(mark));
  }
}
