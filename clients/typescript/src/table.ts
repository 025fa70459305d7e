// The interpreter of the table of fields, as docs/reference/packed.md specifies it.

import { BitReader } from "./bits.js";

const mostFields = 1024;
const mostGroups = 32;
const greatestOrder = 40;

enum Code {
  Change,
  Turn,
  Value,
  Clock,
  List,
}

interface Field {
  name: string;
  record: number;
  group: number;
  code: Code;
  order: number;
  isFlagged: boolean;
  least: number;
  most: number;
  initial: number;
  width: number;
}

/** A record's values, in the order of the server's table. Worlds share rows, so a row never changes. */
export type Row = readonly (number | readonly Row[])[];

/** The fields of one kind of record, or of one list's elements. */
export class Layout {
  readonly blank: Row;
  private readonly fields: Field[] = [];
  /** By the place of each list. */
  private readonly elements = new Map<number, Layout>();
  private readonly clocks: number[] = [];

  /** In `table`, each list is followed by the fields of its elements. */
  constructor(table: Field[]) {
    for (let next = 0; next < table.length; ) {
      const field = table[next++];
      const before = this.fields.at(-1);
      if (field.code === Code.Clock) {
        if (!before || before.code === Code.List) throw faultOf(field, "is a clock with no rate before it");
        this.clocks.push(this.fields.length);
      } else if (field.code === Code.List) {
        const inner = table.slice(next, (next += field.width));
        const isFlat = inner.every(({ code }) => code !== Code.List && code !== Code.Clock);
        if (field.width === 0 || inner.length < field.width || !isFlat) throw faultOf(field, "is a malformed list");
        this.elements.set(this.fields.length, new Layout(inner));
      }
      this.fields.push(field);
    }
    this.blank = this.fields.map(({ code, initial }) => (code === Code.List ? [] : initial));
  }

  /** The accessor of a field. It gives `initial` if the server has no such field. */
  number(name: string, initial: number): (row: Row) => number {
    const place = this.fields.findIndex((field) => field.name === name && field.code !== Code.List);
    return place < 0 ? () => initial : (row) => row[place] as number;
  }

  /** The accessor of a list, which is empty if the server has no such list. */
  list<Item>(name: string, bind: (element: Layout) => (row: Row) => Item): (row: Row) => Item[] {
    const place = this.fields.findIndex((field) => field.name === name);
    const element = this.elements.get(place);
    if (!element) return () => [];
    const itemOf = bind(element);
    return (row) => (row[place] as Row[]).map(itemOf);
  }

  advance(row: Row, ticks: number): Row {
    if (this.clocks.every((place) => row[place - 1] === 0)) return row;
    const later = [...row];
    for (const place of this.clocks) {
      later[place] = Math.min(this.fields[place].most, (row[place] as number) + ticks * (row[place - 1] as number));
    }
    return later;
  }

  readChanges(bits: BitReader, old: Row): Row {
    const mask = bits.u(3);
    return mask === 0 ? old : this.readGroups(bits, old, mask | 0);
  }

  private readGroups(bits: BitReader, old: Row, mask: number): Row {
    const row = [...old];
    for (let place = 0; place < row.length; ++place) {
      const field = this.fields[place];
      if (((mask >>> field.group) & 1) === 0 || (field.isFlagged && !bits.flag())) continue;
      row[place] = field.code === Code.List ? this.readList(bits, row, place) : readNumber(bits, field, row, place);
    }
    return row;
  }

  private readList(bits: BitReader, row: Row, place: number): Row[] {
    const { name, order, most } = this.fields[place];
    const element = this.elements.get(place) as Layout;
    const old = row[place] as Row[];
    const list: Row[] = [];
    for (const count = bits.count(order, most, name); list.length < count; ) {
      list.push(element.readGroups(bits, old.at(list.length) ?? element.blank, ~0));
    }
    return list;
  }
}

function faultOf({ name }: Field, fault: string): Error {
  return new Error(`the field "${name}" ${fault}`);
}

function readNumber(bits: BitReader, field: Field, row: Row, place: number): number {
  const { code, order, least, most } = field;
  let value: number;
  if (code === Code.Value) value = least + bits.u(order);
  else if (code === Code.Clock) value = bits.flag() ? bits.u(2) * (row[place - 1] as number) : bits.u(order);
  else value = (row[place] as number) + bits.s(order);
  if (code === Code.Turn) value = ((value % (most + 1)) + most + 1) % (most + 1);
  if (!(value >= least && value <= most)) throw faultOf(field, `is ${value}, outside ${least} to ${most}`);
  return value;
}

/** An object's members are evaluated, and so read, in order. */
function readField(bits: BitReader): Field {
  return {
    name: bits.text(),
    record: bits.u(1),
    group: bits.u(2),
    code: bits.u(1),
    order: bits.u(2),
    isFlagged: bits.flag(),
    least: bits.s(0),
    most: bits.s(0),
    initial: bits.s(0),
    width: bits.u(0),
  };
}

export interface Table {
  unit: Layout;
  thing: Layout;
  scoreboard: Layout;
  own: Layout;
  event: Layout;
}

/** It throws if the bytes are no table. */
export function readTable(bytes: Uint8Array): Table {
  const bits = new BitReader(bytes);
  const fields = Array.from({ length: bits.count(6, mostFields, "fields") }, () => readField(bits));
  const layoutOf = (record: number): Layout => {
    const own = fields.filter((field) => field.record === record);
    for (const field of own) {
      const isKnown = field.code in Code && field.order <= greatestOrder && field.group < mostGroups;
      if (!isKnown) throw faultOf(field, "has a code, order or group that this client cannot read");
    }
    return new Layout(own);
  };
  return { unit: layoutOf(0), thing: layoutOf(1), scoreboard: layoutOf(2), own: layoutOf(3), event: layoutOf(4) };
}
