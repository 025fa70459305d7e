// Reads the Snapshot and Events messages of docs/reference/packed.md into rows.

import type { BitReader } from "./bits.js";
import type { Layout, Row, Table } from "./table.js";
import { findById } from "./world.js";

const mostUnits = 10_000;
const mostThings = 9216;

export interface Entry {
  id: number;
  row: Row;
}

/** A world as it is coded. It has every field that the server sends, since later snapshots build on them all. */
export interface CodedWorld {
  tick: number;
  scoreboard: Row;
  own: Row | null;
  units: Entry[];
  things: Entry[];
}

export interface CodedEvents {
  first: number;
  list: { tick: number; row: Row }[];
}

/** What a snapshot tells the client's clocks. */
export interface Timing {
  tick: number;
  isWaiting: boolean;
  echo: number | null;
  /** 0 if no frame has come. */
  frameAck: number;
  slack: { ticks: number; frame: number } | null;
}

export interface Snapshot extends Timing {
  events: CodedEvents;
  world: CodedWorld;
  /** Of the units that came whole. */
  names: Map<number, string>;
}

export function readEvents(bits: BitReader, tick: number, { event }: Table): CodedEvents {
  const events: CodedEvents = { first: bits.u(8), list: [] };
  for (let left = bits.u(1); left > 0; --left) {
    events.list.push({ tick: tick - bits.u(1), row: event.readChanges(bits, event.blank) });
  }
  return events;
}

function readTiming(bits: BitReader, tick: number): Timing {
  const isWaiting = bits.flag();
  const echo = bits.flag() ? bits.u(16) : null;
  const frameAck = bits.flag() ? tick + bits.s(3) : 0;
  const slack = bits.flag() ? { ticks: bits.s(1), frame: frameAck - bits.u(0) } : null;
  return { tick, isWaiting, echo, frameAck, slack };
}

class WorldReader {
  readonly names = new Map<number, string>();

  constructor(
    private readonly bits: BitReader,
    private readonly tick: number,
    private readonly back: number,
    private readonly worlds: CodedWorld[],
  ) {}

  read({ scoreboard, own, unit, thing }: Table): CodedWorld {
    const { bits, tick, back } = this;
    const baseline = back === 0 ? null : this.worldBefore(back);
    return {
      tick,
      scoreboard: scoreboard.readChanges(bits, baseline?.scoreboard ?? scoreboard.blank),
      own: bits.flag() ? own.readChanges(bits, baseline?.own ?? own.blank) : null,
      units: this.readList("units", unit, mostUnits),
      things: this.readList("things", thing, mostThings),
    };
  }

  private worldBefore(ticks: number): CodedWorld {
    const world = this.worlds.find(({ tick }) => tick === this.tick - ticks);
    if (!world) throw new Error(`a snapshot builds on tick ${this.tick - ticks}, which this client does not have`);
    return world;
  }

  private readList(kind: "units" | "things", layout: Layout, most: number): Entry[] {
    const { bits, tick } = this;
    const newest = this.worlds.at(-1);
    const rows = new Map(newest?.[kind].map(({ id, row }) => [id, layout.advance(row, tick - newest.tick)]));
    for (let id = 0, left = bits.u(0); left > 0; --left) rows.delete((id += 1 + bits.u(2)));
    for (let id = 0, left = bits.count(1, most, kind); left > 0; --left) {
      id += 1 + bits.u(0);
      const from = bits.flag() ? bits.u(2) : this.back;
      if (from === 0 && kind === "units") this.names.set(id, bits.text());
      const old = from === 0 ? layout.blank : findById(this.worldBefore(from)[kind], id)?.row;
      if (!old) throw new Error(`a snapshot changes one of the ${kind} that tick ${tick - from} does not have`);
      rows.set(id, layout.readChanges(bits, layout.advance(old, from)));
    }
    if (rows.size > most) throw new Error(`a world has ${rows.size} ${kind}, and the most is ${most}`);
    return Array.from(rows, ([id, row]) => ({ id, row })).sort((first, second) => first.id - second.id);
  }
}

/** Reads what follows the epoch and the tick. `worlds` are those that the client keeps, the newest last. */
export function readSnapshot(bits: BitReader, tick: number, table: Table, worlds: CodedWorld[]): Snapshot {
  const reader = new WorldReader(bits, tick, bits.u(2), worlds);
  const timing = readTiming(bits, tick);
  return { ...timing, events: readEvents(bits, tick, table), world: reader.read(table), names: reader.names };
}
