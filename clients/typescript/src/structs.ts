// The structs of server/predict/riposte.h, which have no padding. An object's members are evaluated, and so read, in order.

import type { CancelWindow } from "./picture.js";
import type { Triple } from "./world.js";

/** The RIPOSTE_ABI that this file follows. */
export const abi = 1;

const utf8 = new TextDecoder();

/** Reads the predictor's memory from one place onward. */
export class Cursor {
  private readonly view: DataView;

  constructor(
    memory: ArrayBuffer,
    private at: number,
  ) {
    this.view = new DataView(memory);
  }

  double(): number {
    return this.view.getFloat64((this.at += 8) - 8, true);
  }

  triple(): Triple {
    return [this.double(), this.double(), this.double()];
  }

  uint(): number {
    return this.view.getUint32((this.at += 4) - 4, true);
  }

  int(): number {
    return this.uint() | 0;
  }

  flag(): boolean {
    return this.uint() !== 0;
  }

  skip(bytes: number): this {
    this.at += bytes;
    return this;
  }

  /** Up to the next zero. */
  text(): string {
    const rest = new Uint8Array(this.view.buffer, this.at);
    return utf8.decode(rest.subarray(0, rest.indexOf(0)));
  }
}

export interface Struct<Value> {
  bytes: number;
  read: (at: Cursor) => Value;
}

export type ValueOf<Of> = Of extends Struct<infer Value> ? Value : never;

function struct<Value>(bytes: number, read: (at: Cursor) => Value): Struct<Value> {
  return { bytes, read };
}

const animation = struct(32, (at) => ({
  time: at.double(),
  rate: at.double(),
  running: at.flag(),
  state: at.uint(),
  entries: at.uint(),
  skill: at.uint(),
}));

export const unit = struct(200, (at) => ({
  position: at.triple(),
  yaw: at.double(),
  aimYaw: at.double(),
  aimPitch: at.double(),
  stoop: at.double(),
  animations: [animation.read(at), animation.read(at), animation.read(at)],
  id: at.uint(),
  type: at.uint(),
  team: at.uint(),
  seat: at.uint(),
  hp: at.int(),
  grounded: at.flag(),
  switches: at.uint(),
  lock: at.uint(),
  weapon: at.uint(),
  parent: at.skip(4).uint(),
  attachment: at.uint(),
}));

export const thing = struct(88, (at) => ({
  position: at.triple(),
  velocity: at.triple(),
  yaw: at.double(),
  id: at.uint(),
  key: at.uint(),
  stage: at.uint(),
  type: at.uint(),
  owner: at.uint(),
  team: at.uint(),
  count: at.int(),
}));

export const own = struct(40, (at) => ({
  charge: at.double(),
  moveSpeed: at.double(),
  unit: at.uint(),
  airJumps: at.int(),
  combo: at.int(),
  poise: at.int(),
  guardPoints: at.int(),
}));

export const resource = struct(24, (at) => ({ amount: at.double(), max: at.double(), resource: at.uint() }));

export const skill = struct(20, (at) => ({
  slot: at.uint(),
  skill: at.uint(),
  level: at.int(),
  charges: at.int(),
  readyIn: at.int(),
}));

export const item = struct(16, (at) => ({ item: at.uint(), count: at.int(), loaded: at.int(), equipped: at.flag() }));

export const cancelWindow = struct<CancelWindow>(32, (at) => ({
  opens: at.double(),
  closes: at.double(),
  layer: at.uint(),
  button: at.uint(),
  target: at.uint(),
  isOpen: at.flag(),
}));

export const event = struct(112, (at) => ({
  amount: at.double(),
  point: at.triple(),
  normal: at.triple(),
  id: at.uint(),
  verdict: at.uint(),
  tick: at.uint(),
  kind: at.uint(),
  unit: at.uint(),
  other: at.uint(),
  subject: at.uint(),
  from: at.uint(),
  crit: at.flag(),
  hitEffect: at.uint(),
  layer: at.uint(),
  projectile: at.uint(),
  thing: at.uint(),
}));

/** A snapshot disagreed with what had been predicted of the player's own unit. */
export interface Correction {
  /** How far that moved the unit in the picture before smoothing, in metres. */
  distance: number;
  tick: number;
  wasInputLate: boolean;
  /** The first that differed, such as "position.x" or "cooldowns.left". */
  field: string;
}

export const correction = struct<Correction>(64, (at) => ({
  distance: at.double(),
  tick: at.uint(),
  wasInputLate: at.flag(),
  field: at.text(),
}));
