import { AttachmentKind, type Description, type DrawnUnit, poseOn, type Unit, UnitKind } from "@riposte/client";
import { Vector3 } from "three";

export type State = Description["states"][number];
export type Hitbox = State["hitboxes"][number];
type Hurtbox = Description["unitTypes"][number]["hurtboxes"][number]["boxes"][number];
/** The cells of a row that clients are sent. Those that are blank or have their default are missing. */
export type Row = Partial<Record<string, string>>;

export interface Pose {
  base: Vector3;
  tip: Vector3;
}

/** Beyond this many metres, an attack is aimed. */
const longestSwing = 6;
/** Metres that a part may reach outside its unit's body, and still pass for an arm or a head. */
const mostOverhang = 0.35;

/** What the page looks up in a description. The `client_` columns that it reads are listed in docs/reference/page.md. */
export class Pack {
  private readonly rows = new Map<string, Row[]>();

  constructor(readonly ids: Description) {
    for (const { tableName, cells } of ids.clientRows) {
      const rows = this.rows.get(tableName) ?? [];
      rows.push(Object.fromEntries(cells.map(({ column, text }) => [column, text])));
      this.rows.set(tableName, rows);
    }
  }

  rowsOf(table: string): Row[] {
    return this.rows.get(table) ?? [];
  }

  row(table: string, id: string | undefined): Row | undefined {
    return id === undefined ? undefined : this.rowsOf(table).find((row) => row.id === id);
  }

  /** The row of `models` that a unit, an item, a projectile or an arena names. */
  modelOf(table: string, id: string | undefined): Row | undefined {
    return this.row("models", this.row(table, id)?.model);
  }

  cell(table: string, column: string, where: Record<string, string>): string {
    const fits = (row: Row): boolean =>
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

  /** In the unit's own space. */
  pose(track: number, time: number): Pose {
    const { base, tip } = poseOn(this.ids.tracks[track], time);
    return { base: new Vector3(...base), tip: new Vector3(...tip) };
  }

  /** How the unit is carried, if it is. */
  attachmentOf({ attachment }: Unit): AttachmentKind | undefined {
    return attachment > 0 ? this.ids.attachments[attachment - 1].kind : undefined;
  }

  /** What the unit rides or drives. */
  mountOf({ unit }: DrawnUnit, units: DrawnUnit[]): DrawnUnit | undefined {
    if (this.attachmentOf(unit) === AttachmentKind.Hold) return undefined;
    return units.find((each) => each.unit.id === unit.parent);
  }

  /** Whether a person's figure fits its body. It does not fit a prop, or a body that is longer than it is wide. */
  isPerson(type: number): boolean {
    const { kind, length, radius } = this.ids.unitTypes[type];
    return kind !== UnitKind.Prop && length < 2.1 * radius;
  }

  /** The parts that a person's figure would not show: those that block, or start well outside the body. */
  outlyingParts(type: number): Set<number> {
    const { hurtboxes, parts, radius, height } = this.ids.unitTypes[type];
    const overhang = (box: Hurtbox): number => {
      const { base, tip } = this.pose(box.track, 0);
      return box.radius + Math.max(...[base, tip].flatMap(({ x, y, z }) => [Math.hypot(x, z) - radius, y - height]));
    };
    const isOutlying = ({ part, blocks }: (typeof parts)[number]): boolean => {
      const first = hurtboxes.find(({ boxes }) => boxes.some((box) => box.part === part));
      return blocks || (first?.boxes.some((box) => box.part === part && overhang(box) > mostOverhang) ?? false);
    };
    return new Set(parts.filter(isOutlying).map(({ part }) => part));
  }

  /** The name of a part that was hit. It is empty unless a hit there is special: the part scales damage, breaks or blocks. */
  partName(type: number, part: number): string {
    const { id: unit, parts } = this.ids.unitTypes[type];
    const name = part === 0 ? "" : (this.ids.parts.at(part - 1) ?? "");
    const isSpecial = parts.some((each) => each.part === part && (each.hp > 0 || each.blocks));
    return isSpecial || this.cell("parts", "damage_scale", { unit, part: name }) !== "" ? name : "";
  }
}

export function isOpen(window: { opens: number; closes: number }, time: number): boolean {
  return window.opens <= time && time <= window.closes;
}

/** Of one of the pack's files. */
export function addressOf(file: string): string {
  return `files/${file.split("/").map(encodeURIComponent).join("/")}`;
}
