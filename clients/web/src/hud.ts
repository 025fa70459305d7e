import { type Epoch, findById, ItemKind, type Own, Phase, type Unit } from "@riposte/client";

import { bar, inWords, make, setText, tableRow } from "./dom.js";
import type { Pack } from "./pack.js";

/** Amounts of resources and charge are in ten-thousandths. */
const whole = 10_000;
const teamsShown = 6;
const unitsInResult = 10;

function secondsTo(tick: number, { world, welcome }: Epoch): number {
  return Math.max(0, Math.ceil((tick - world.tick) / welcome.tickRate));
}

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
  const chips = [...effectsOf(unit, epoch), ...(own ? itemsOf(own, epoch) : [])].map((text) => make("span", "", text));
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

function scoreOf(epoch: Epoch, self: Unit | undefined): string {
  const { phase, ends, wave, scores } = epoch.world.scoreboard;
  if (phase !== Phase.Playing) return "";
  const left = secondsTo(ends, epoch);
  const best = [...scores].sort((first, second) => second.points - first.points).slice(0, teamsShown);
  return [
    ends > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "",
    wave > 0 ? `Wave ${wave}` : "",
    ...best.map(
      ({ team, points }) => `${team === self?.team && self.seat ? "You" : `Team\u00a0${team}`}:\u00a0${points}`,
    ),
  ]
    .filter(Boolean)
    .join("\u00a0\u00a0·  ");
}

/** Empty until the match is over. */
export function resultOf(epoch: Epoch): HTMLElement[] {
  const { phase, winner, figures } = epoch.world.scoreboard;
  if (phase !== Phase.Over) return [];
  const team = epoch.seats.get(epoch.welcome.seat)?.team;
  const title =
    winner === null ? "A draw" : team === undefined ? `Team ${winner} wins` : team === winner ? "Victory" : "Defeat";
  const own = team === undefined ? undefined : epoch.own?.unit;
  const rows = [...figures]
    .sort((first, second) => second.kills - first.kills || second.damageDealt - first.damageDealt)
    .filter(({ unit }, place) => place < unitsInResult || unit === own)
    .map(({ unit, kills, deaths, damageDealt, damageTaken }) => {
      const name = epoch.names.get(unit) ?? `unit ${unit}`;
      const row = tableRow([
        name,
        findById(epoch.world.units, unit)?.team ?? "",
        kills,
        deaths,
        damageDealt,
        damageTaken,
      ]);
      row.classList.toggle("own", unit === own);
      return row;
    });
  const head = tableRow(["", "team", "kills", "deaths", "dealt", "taken"], "th");
  return [make("h1", "", title), make("table", "result", head, ...rows)];
}

function bannerOf(epoch: Epoch, isReplay: boolean): HTMLElement[] {
  const { phase, ends } = epoch.world.scoreboard;
  if (epoch.isWaiting && !isReplay) return [make("b", "", "Waiting for the other players")];
  if (phase === Phase.Countdown) return [make("h1", "", String(Math.max(1, secondsTo(ends, epoch))))];
  const isEmpty = epoch.world.units.length === 0 && epoch.welcome.seat === 0 && !isReplay;
  if (isEmpty && phase !== Phase.Over) return [make("b", "", "No one is here yet")];
  const isDown = epoch.welcome.seat !== 0 && epoch.ownUnit?.hp === 0;
  return isDown && phase !== Phase.Over ? [make("b", "", "You have fallen")] : resultOf(epoch);
}

/** Health, resources, effects, ammunition, the score and the result. */
export class Hud {
  private readonly vitals = make("div", "vitals panel");
  private readonly score = make("div", "score panel");
  private readonly banner = make("div", "banner panel");
  readonly element = make("div", "", this.vitals, this.score, this.banner);

  update(epoch: Epoch, pack: Pack, self: Unit | undefined, own: Own | null, isReplay: boolean): void {
    this.vitals.replaceChildren(
      ...(self && !isReplay ? vitalsOf(self, own?.unit === self.id ? own : null, epoch, pack) : []),
    );
    setText(this.score, scoreOf(epoch, self));
    this.banner.replaceChildren(...bannerOf(epoch, isReplay));
    for (const part of [this.vitals, this.score, this.banner]) part.hidden = !part.textContent;
  }
}
