import type { Description, DrawnUnit, Unit } from "@riposte/client";
import { Vector3 } from "three";

export type State = Description["states"][number];
export type Hitbox = State["hitboxes"][number];
export type Control = Description["movesets"][number]["controls"][number];

export interface Pose {
  base: Vector3;
  tip: Vector3;
}

/** Beyond this many metres, an attack is aimed. */
const longestSwing = 6;

/** What the page looks up in a description. The `client_` columns that it reads are listed in docs/clients/page.md. */
export class Pack {
  private readonly rows = new Map<string, Record<string, string>[]>();

  constructor(readonly ids: Description) {
    for (const { tableName, cells } of ids.clientRows) {
      const rows = this.rows.get(tableName) ?? [];
      rows.push(Object.fromEntries(cells.map(({ column, text }) => [column, text])));
      this.rows.set(tableName, rows);
    }
  }

  cell(table: string, column: string, where: Record<string, string>): string {
    const fits = (row: Record<string, string>): boolean =>
      column in row && Object.entries(where).every(([key, value]) => row[key] === value);
    return this.rows.get(table)?.find(fits)?.[column] ?? "";
  }

  /** The row's own, or else one that is always the same for its id. */
  colour(table: string, id: string, where: Record<string, string> = { id }): string {
    const given = this.cell(table, "client_colour", where);
    const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 17);
    return /^#[0-9a-f]{6}$/i.test(given) ? given : `hsl(${hue}, 75%, 62%)`;
  }

  greatestHp(unit: Unit): number {
    return this.ids.unitTypes[unit.type].hp + unit.hpBonus;
  }

  isRanged(type: number): boolean {
    const { attacks } = this.ids.unitTypes[type];
    return attacks.filter(({ range }) => range > longestSwing).length * 2 > attacks.length;
  }

  /** Those that its machines are in, the uppermost first. */
  movesetsOf(unit: Unit): string[] {
    return unit.machines
      .filter(({ running }) => running)
      .map(({ state }) => this.ids.states[state].moveset)
      .reverse();
  }

  /** Each of its states, with the time in it. */
  statesOf({ animations }: DrawnUnit): { state: State; time: number }[] {
    return animations.flatMap((each) => (each ? [{ state: this.ids.states[each.state], time: each.time }] : []));
  }

  hasWindow(drawn: DrawnUnit, ...kinds: string[]): boolean {
    return this.statesOf(drawn).some(({ state, time }) =>
      state.windows.some((window) => kinds.includes(window.kind) && isOpen(window, time)),
    );
  }

  /** In the unit's own space. As in the simulation, the blade turns at an even pace from key to key. */
  pose(track: number, time: number): Pose {
    const { keys } = this.ids.tracks[track];
    const next = keys.findIndex((key) => key.time > time);
    const [from, to] = next < 0 ? [keys[keys.length - 1]] : [keys[Math.max(0, next - 1)], keys[next]];
    const [start, end] = [from, to ?? from].map((key) => ({
      base: new Vector3().copy(key.base),
      blade: new Vector3().copy(key.tip).sub(key.base),
    }));
    const share = to && to.time > from.time ? (time - from.time) / (to.time - from.time) : 0;
    const length = start.blade.length() * (1 - share) + end.blade.length() * share;
    const axis = start.blade.clone().cross(end.blade);
    const blade = start.blade.lengthSq() > 0 ? start.blade : end.blade;
    if (axis.lengthSq() > 0) blade.applyAxisAngle(axis.normalize(), start.blade.angleTo(end.blade) * share);
    const base = start.base.lerp(end.base, share);
    return { base, tip: blade.setLength(length).add(base) };
  }
}

export function isOpen(window: { opens: number; closes: number }, time: number): boolean {
  return window.opens <= time && time <= window.closes;
}
