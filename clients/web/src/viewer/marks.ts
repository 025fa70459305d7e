import { MarkKind, type Timeline } from "@riposte/client";

export type Mark = Timeline["marks"][number];

/** In the order in which a tick's marks are read: what matters most comes first. */
export const markKinds = [
  { kind: MarkKind.Parting, name: "parting", colour: "#62b6ff" },
  { kind: MarkKind.Death, name: "death", colour: "#ff6161" },
  { kind: MarkKind.Note, name: "mark", colour: "#eef2f8" },
  { kind: MarkKind.Hit, name: "hit", colour: "#e0a458" },
  { kind: MarkKind.Damage, name: "effect or fall", colour: "#c58cff" },
  { kind: MarkKind.Guard, name: "guard or shield", colour: "#9aa7bd" },
  { kind: MarkKind.Heal, name: "heal", colour: "#57d38c" },
];

export function rankOf({ kind }: Mark): number {
  return markKinds.findIndex((each) => each.kind === kind);
}

export function colourOf(mark: Mark): string {
  return markKinds.at(rankOf(mark))?.colour ?? "";
}

/** For a list: the kinds that there are among `marks`. */
export function kindOptions(marks: Mark[]): HTMLOptionElement[] {
  const present = new Set(marks.map(({ kind }) => kind));
  present.delete(MarkKind.Parting);
  return markKinds.filter(({ kind }) => present.has(kind)).map(({ kind, name }) => new Option(name, String(kind)));
}

/** The place of the first mark that is not before `tick`. */
export function placeOf(marks: Mark[], tick: number): number {
  let [low, high] = [0, marks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (marks[middle].tick < tick) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function marksAt(marks: Mark[], tick: number): Mark[] {
  return marks.slice(placeOf(marks, tick), placeOf(marks, tick + 1));
}

/** Those that have every word of `query`. A word that some mark has whole must be whole, so `u1` does not find `u10`. */
export function search(marks: Mark[], query: string): Mark[] {
  const spaced = (text: string): string => ` ${text.toLowerCase().replace(/'s\b|[\s,()]/g, " ")} `;
  const words = spaced(query).split(" ").filter(Boolean);
  if (words.length === 0) return marks;
  const texts = marks.map(({ text }) => spaced(text));
  const wanted = words.map((word) => (texts.some((text) => text.includes(` ${word} `)) ? ` ${word} ` : word));
  return marks.filter((_, place) => wanted.every((word) => texts[place].includes(word)));
}
