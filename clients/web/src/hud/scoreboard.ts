// The score, the named variables and timers, and the result.

import { type Epoch, findById, Phase, type Unit, VariableScope } from "@riposte/client";

import { make, tableRow } from "../dom.js";

const teamsShown = 6;
const unitsInResult = 10;

export function secondsTo(tick: number, { world, welcome }: Epoch): number {
  return Math.max(0, Math.ceil((tick - world.tick) / welcome.tickRate));
}

/** News of a death can name a unit that is out of this player's sight. */
export function nameOf(unit: number, { names, seats }: Epoch): string {
  return names.get(unit) ?? [...seats.values()].find((seat) => seat.unit === unit)?.name ?? `unit ${unit}`;
}

const clockOf = (seconds: number): string => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const amountOf = (value: number | undefined): string => (value === undefined ? "" : String(Number(value.toFixed(2))));

function namedVariables({ description }: Epoch, wanted: VariableScope): { id: string; name: string }[] {
  return description.variables.filter(({ name, scope }) => name && scope === wanted);
}

/** Those that have a name, and that this client is sent. */
export function variablesOf(unit: Unit, epoch: Epoch): { text: string; value: number }[] {
  return namedVariables(epoch, VariableScope.Unit).flatMap(({ id, name }) => {
    const value = epoch.standing.unitVariable(id, unit.id);
    return value === undefined ? [] : [{ text: `${name} ${amountOf(value)}`, value }];
  });
}

function teamName(team: number, self: Unit | undefined, epoch: Epoch): string {
  return team === self?.team && epoch.welcome.seat !== 0 ? "You" : `Team\u00a0${team}`;
}

function bestTeams({ world }: Epoch): { team: number; points: number }[] {
  return [...world.scoreboard.scores].sort((first, second) => second.points - first.points).slice(0, teamsShown);
}

export function scoreOf(epoch: Epoch, self: Unit | undefined): string {
  const { phase, ends, wave, roundsPlayed } = epoch.world.scoreboard;
  // A client cannot know that a mode has rounds until one has ended.
  const hasRounds = roundsPlayed > 0 || phase === Phase.BetweenRounds;
  if (phase === Phase.Over || (phase !== Phase.Playing && !hasRounds)) return "";
  return [
    hasRounds ? `Round\u00a0${epoch.standing.round}` : "",
    phase === Phase.Playing && ends > 0 ? clockOf(secondsTo(ends, epoch)) : "",
    wave > 0 ? `Wave ${wave}` : "",
    ...bestTeams(epoch).map(({ team, points }) => `${teamName(team, self, epoch)}:\u00a0${points}`),
  ]
    .filter(Boolean)
    .join("\u00a0\u00a0·  ");
}

function matchRows(epoch: Epoch): string[][] {
  const { standing, description } = epoch;
  const timers = description.timers.map(({ id, name }) => {
    const left = standing.secondsLeft(id);
    return [name, left === undefined ? "" : clockOf(Math.ceil(left))];
  });
  const variables = namedVariables(epoch, VariableScope.Match);
  return [...variables.map(({ id, name }) => [name, amountOf(standing.matchVariable(id))]), ...timers].filter(
    ([name, value]) => name && value,
  );
}

/** With a heading, unless there are none. The columns keep their order as the scores change. */
function teamRows(epoch: Epoch, self: Unit | undefined): string[][] {
  const shown = new Set([...(self ? [self.team] : []), ...bestTeams(epoch).map(({ team }) => team)]);
  const teams = [...shown].sort((first, second) => first - second);
  const rows = namedVariables(epoch, VariableScope.Team)
    .map(({ id, name }) => [name, ...teams.map((team) => amountOf(epoch.standing.teamVariable(id, team)))])
    .filter((row) => row.slice(1).some(Boolean));
  return rows.length > 0 ? [["", ...teams.map((team) => teamName(team, self, epoch))], ...rows] : [];
}

/** The named variables and running timers of the match, and then the variables of its teams. */
export function standingOf(epoch: Epoch, self: Unit | undefined): HTMLElement[] {
  if (epoch.world.scoreboard.phase === Phase.Over) return [];
  return [matchRows(epoch), teamRows(epoch, self)]
    .filter((rows) => rows.length > 0)
    .map((rows) => make("table", "", ...rows.map((row) => tableRow(row, row[0] ? "td" : "th"))));
}

/** Plain data, so that a tab can keep it. */
export interface Result {
  title: string;
  rows: { cells: (string | number)[]; isOwn: boolean }[];
}

/** Null until the match is over. */
export function resultOf(epoch: Epoch): Result | null {
  const { phase, winner, figures } = epoch.world.scoreboard;
  if (phase !== Phase.Over) return null;
  const team = epoch.seats.get(epoch.welcome.seat)?.team;
  const title =
    winner === null ? "A draw" : team === undefined ? `Team ${winner} wins` : team === winner ? "Victory" : "Defeat";
  const own = team === undefined ? undefined : epoch.own?.unit;
  const rows = [...figures]
    .sort((first, second) => second.kills - first.kills || second.damageDealt - first.damageDealt)
    .filter(({ unit }, place) => place < unitsInResult || unit === own)
    .map(({ unit, kills, deaths, assists, damageDealt, damageTaken }) => {
      const side = findById(epoch.world.units, unit)?.team ?? "";
      return {
        cells: [nameOf(unit, epoch), side, kills, deaths, assists, damageDealt, damageTaken],
        isOwn: unit === own,
      };
    });
  return { title, rows };
}

export function tableOf({ title, rows }: Result): HTMLElement[] {
  const head = tableRow(["", "team", "kills", "deaths", "assists", "dealt", "taken"], "th");
  const body = rows.map(({ cells, isOwn }) => Object.assign(tableRow(cells), { className: isOwn ? "own" : "" }));
  return [make("h1", "", title), make("table", "result", head, ...body)];
}
