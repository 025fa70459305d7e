import { type Epoch, ItemKind, type Own, Phase, type Unit } from "@riposte/client";

import { bar, inWords, make, setText } from "../dom.js";
import type { Pack } from "../pack.js";
import { resultOf, scoreOf, secondsTo, standingOf, tableOf, variablesOf } from "./scoreboard.js";

/** Amounts of resources and charge are in ten-thousandths. */
const whole = 10_000;

export function effectsOf(unit: Unit, epoch: Epoch): string[] {
  return unit.effects.map(
    ({ effect, stacks, ends }) =>
      inWords(epoch.description.effects[effect - 1]) +
      (stacks > 1 ? ` ×${stacks}` : "") +
      (ends > 0 ? ` ${secondsTo(ends, epoch)} s` : ""),
  );
}

export function itemsOf(own: Own, { description: { items } }: Epoch): string[] {
  return own.items.map(({ item, count, loaded, equipped }) => {
    const { id, name, kind, magazine } = items[item - 1];
    const amount = magazine > 0 ? ` ${loaded}/${magazine}` : kind > ItemKind.Gear ? ` ×${count}` : "";
    return (equipped ? "● " : "") + (name || inWords(id)) + amount;
  });
}

function vitalsOf(unit: Unit, own: Own | null, epoch: Epoch, pack: Pack): HTMLElement[] {
  const most = pack.greatestHp(unit);
  const level = unit.levelsGained > 0 ? `, level ${unit.levelsGained + 1}` : "";
  const shield = unit.shield > 0 ? ` + ${unit.shield}` : "";
  const variables = variablesOf(unit, epoch).map(({ text }) => text);
  const chips = [...variables, ...effectsOf(unit, epoch), ...(own ? itemsOf(own, epoch) : [])].map((text) =>
    make("span", "", text),
  );
  return [
    make("b", "", (epoch.names.get(unit.id) ?? "") + level),
    bar(`${unit.hp} / ${most}${shield}`, unit.hp / most, unit.hp * 4 < most ? "#c93838" : "#2e9e5f"),
    ...(own?.resources ?? []).map(({ resource, amount, max }) =>
      bar(`${inWords(pack.ids.resources[resource - 1])} ${Math.floor(amount / whole)}`, amount / max, "#3478c6"),
    ),
    ...(own && own.charge > 0 ? [bar("charge", own.charge / whole, "#b8862b")] : []),
    make("div", "chips", ...chips),
  ];
}

function bannerOf(epoch: Epoch, isReplay: boolean): HTMLElement[] {
  const { phase, ends } = epoch.world.scoreboard;
  if (epoch.isWaiting && !isReplay) return [make("b", "", epoch.isPaused ? "Paused" : "Waiting for the other players")];
  const [{ round }, left] = [epoch.standing, Math.max(1, secondsTo(ends, epoch))];
  if (phase === Phase.Countdown)
    return [make("b", "", round > 1 ? `Round ${round}` : ""), make("h1", "", String(left))];
  if (phase === Phase.BetweenRounds) {
    return [make("h1", "", `Round ${round} is over`), make("div", "dim", `The next begins in ${left} s`)];
  }
  const isEmpty = epoch.world.units.length === 0 && epoch.welcome.seat === 0 && !isReplay;
  if (isEmpty && phase !== Phase.Over) return [make("b", "", "No one is here yet")];
  const isDown = epoch.welcome.seat !== 0 && epoch.ownUnit?.hp === 0;
  const result = resultOf(epoch);
  return result ? tableOf(result) : isDown ? [make("b", "", "You have fallen")] : [];
}

/** Health, resources, effects, ammunition, the score, variables, timers and the result. */
export class Hud {
  private readonly vitals = make("div", "vitals panel");
  private readonly score = make("div");
  private readonly standing = make("div", "standing");
  private readonly board = make("div", "score panel", this.score, this.standing);
  private readonly banner = make("div", "banner panel");
  readonly element: HTMLElement;

  /** `announcements` go under the banner, so that neither covers the other. */
  constructor(announcements: HTMLElement) {
    this.element = make("div", "", this.vitals, this.board, make("div", "banners", this.banner, announcements));
    // The score grows with a mode's variables and timers, and the panels under it must make way.
    new ResizeObserver(() =>
      this.element.parentElement?.style.setProperty("--score-height", `${this.board.offsetHeight}px`),
    ).observe(this.board);
  }

  update(epoch: Epoch, pack: Pack, self: Unit | undefined, own: Own | null, isReplay: boolean): void {
    this.vitals.replaceChildren(
      ...(self && !isReplay ? vitalsOf(self, own?.unit === self.id ? own : null, epoch, pack) : []),
    );
    setText(this.score, scoreOf(epoch, self));
    this.standing.replaceChildren(...standingOf(epoch, self));
    this.banner.replaceChildren(...bannerOf(epoch, isReplay));
    for (const part of [this.vitals, this.board, this.banner]) part.hidden = !part.textContent;
  }
}
