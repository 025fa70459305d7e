import type { Epoch, Unit } from "@riposte/client";

import { bar, inWords, make, setShare, setText, tinted } from "../dom.js";
import { variablesOf } from "../hud/scoreboard.js";

const mostMarks = 4;
/** Pixels, as in the style sheet: a line of text, the bar, and how far the plate's top is above its point. */
const [lineHeight, barWidth, barHeight, rise] = [16, 64, 10, 32];
/** A name that is hidden needs so many more pixels to come back, or it would flicker. */
const slack = 6;

interface Area {
  x: number;
  width: number;
  top: number;
  bottom: number;
}

function overlap(first: Area, second: Area, margin: number): boolean {
  const across = Math.abs(first.x - second.x) < (first.width + second.width) / 2 + margin;
  return across && first.top < second.bottom + margin && second.top < first.bottom + margin;
}

/** Its named variables that are not 0, and its effects. */
export function marksOf(unit: Unit, epoch: Epoch): string[] {
  const variables = variablesOf(unit, epoch).flatMap(({ text, value }) => (value === 0 ? [] : [text]));
  const effects = unit.effects.map(({ effect }) => inWords(epoch.description.effects[effect - 1]));
  return [...new Set([...variables, ...effects])].slice(0, mostMarks);
}

/** The name, the health and the marks over a unit. */
export class Plate {
  readonly element: HTMLElement;
  /** Where it is on the page, if it is in view. */
  place: { x: number; y: number } | null = null;
  /** Where plates are in each other's way, the least has the room. */
  rank = 0;
  private readonly name = make("div", "name");
  private readonly health = bar("", 1, "");
  private readonly marks = make("div", "marks");
  private text = "";
  private lines = 0;
  /** 0 until it has been measured. */
  private width = 0;

  constructor(className: string) {
    this.element = make("div", className, this.marks, this.name, this.health);
  }

  /** Of plates that overlap, only the first in rank keeps its text. The others shrink to a bar. */
  static untangle(plates: Plate[]): void {
    const taken: Area[] = [];
    for (const plate of plates.sort((first, second) => first.rank - second.rank)) {
      const { element, place } = plate;
      if (!place || element.hidden) continue;
      plate.width ||= Math.max(plate.name.offsetWidth, plate.marks.offsetWidth);
      const [x, top] = [place.x, place.y - rise + (element.classList.contains("changed") ? -26 : 0)];
      const text = { x, width: plate.width, top: top - plate.lines * lineHeight, bottom: top + lineHeight };
      const margin = element.classList.contains("crowded") ? slack : 0;
      const isCrowded = taken.some((each) => overlap(each, text, margin));
      element.classList.toggle("crowded", isCrowded);
      const health = { x, width: barWidth, top: text.bottom, bottom: text.bottom + barHeight };
      element.classList.toggle("buried", isCrowded && taken.some((each) => overlap(each, health, margin - 4)));
      if (!isCrowded) taken.push(text, health);
    }
  }

  show(name: string, marks: string[], health: number, colour: string): void {
    setShare(tinted(this.health, colour), health);
    const text = [name, ...marks].join("\n");
    if (text === this.text) return;
    [this.text, this.lines, this.width] = [text, marks.length, 0];
    setText(this.name, name);
    setText(this.marks, marks.join("\n"));
  }
}
