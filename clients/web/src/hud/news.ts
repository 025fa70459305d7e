import { type Epoch, EventKind, type GameEvent, LoadoutOutcome } from "@riposte/client";

import { inWords, make } from "../dom.js";
import type { Pack } from "../pack.js";
import { titleOf } from "./loadout-picker.js";
import { nameOf } from "./scoreboard.js";

/** Lines that each stay for some milliseconds. The oldest make room for new ones. */
class Lines {
  readonly element: HTMLElement;

  constructor(
    className: string,
    private readonly most: number,
    private readonly lifetime: number,
  ) {
    this.element = Object.assign(make("div", className), { role: "log" });
  }

  add(line: HTMLElement): HTMLElement {
    this.element.append(line);
    if (this.element.childElementCount > this.most) this.element.firstElementChild?.remove();
    setTimeout(() => line.remove(), this.lifetime);
    return line;
  }
}

/** Empty for a cue that gets no banner. A state's cue gets one only if the mode lists it. */
function bannerOf({ unit, subject, from }: GameEvent, epoch: Epoch, pack: Pack): string {
  const cue = pack.ids.cues.at(subject) ?? "";
  const listed = pack
    .cell("modes", "client_banners", { id: epoch.welcome.mode })
    .split(";")
    .map((entry) => entry.split("="))
    .find(([name]) => name.trim() === cue);
  const name = unit === 0 ? "" : nameOf(unit, epoch);
  if (listed && listed.length > 1) return listed.slice(1).join("=").trim().split("{unit}").join(name);
  if (unit !== 0) return listed || from === 1 ? `${name}: ${inWords(cue)}` : "";
  return cue.charAt(0).toUpperCase() + inWords(cue.slice(1));
}

/** Tells of confirmed events in words: kills in a feed, and what a mode announces in banners. */
export class News {
  private readonly kills = new Lines("feed", 5, 7000);
  private readonly banners = new Lines("announcements", 3, 3500);
  readonly feed = this.kills.element;
  readonly announcements = this.banners.element;
  /** Where the helpers go in the line of each of the latest tick's victims, since assists come after their death. */
  private readonly helpers = new Map<number, HTMLElement>();
  private helpedOn = 0;

  add(event: GameEvent, epoch: Epoch, pack: Pack): void {
    const isOwn = epoch.welcome.seat !== 0 && event.unit === epoch.own?.unit;
    if (event.kind === EventKind.Death) this.addDeath(event, epoch);
    else if (event.kind === EventKind.Assist) this.addAssist(event, epoch);
    else if (event.kind === EventKind.Cue) this.announce(bannerOf(event, epoch, pack));
    else if (event.kind === EventKind.Team && isOwn) this.announce(`You are now on team ${event.amount}`);
    else if (event.kind === EventKind.Loadout && isOwn) {
      const loadout = pack.ids.loadouts.at(event.subject - 1);
      const outcome: LoadoutOutcome = event.from;
      if (loadout && outcome === LoadoutOutcome.Refused) this.announce(`You cannot have ${titleOf(loadout)} now`);
    }
  }

  /** For a model or a sound that the page must do without. */
  addFault(text: string): void {
    console.warn(text);
    this.kills.add(make("div", "panel fault", text));
  }

  clear(): void {
    for (const element of [this.feed, this.announcements]) element.replaceChildren();
    this.helpers.clear();
  }

  private announce(text: string): void {
    if (text) this.banners.add(make("div", "panel", text));
  }

  private addDeath({ tick, unit, other }: GameEvent, epoch: Epoch): void {
    if (tick !== this.helpedOn) this.helpers.clear();
    this.helpedOn = tick;
    const [victim, helpers] = [make("b", "", nameOf(unit, epoch)), make("span", "dim")];
    const words = other === 0 ? [victim, " died"] : [make("b", "", nameOf(other, epoch)), " killed ", victim];
    const line = this.kills.add(make("div", "panel", ...words, helpers));
    line.classList.toggle("own", [unit, other].includes(epoch.own?.unit ?? -1));
    this.helpers.set(unit, helpers);
  }

  private addAssist({ unit, other }: GameEvent, epoch: Epoch): void {
    const helpers = this.helpers.get(other);
    helpers?.append(helpers.hasChildNodes() ? ", " : ", assisted by ", nameOf(unit, epoch));
    if (unit === epoch.own?.unit) helpers?.parentElement?.classList.add("own");
  }
}
