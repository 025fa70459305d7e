// Calls the functions of server/predict/riposte.h in an instance of its WebAssembly.

import type { Controls } from "./frames.js";
import type { CancelWindow } from "./picture.js";
import * as structs from "./structs.js";
import { type Correction, Cursor, type Struct, type ValueOf } from "./structs.js";

const inputsBytes = 1167;
const firstScratchBytes = 16_384;

type List = (predictor: number, out: number, room: number) => number;
type Take = (predictor: number, out: number) => number;

/** Pointers are places in `memory`, and times are in seconds. */
export interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (pointer: number) => void;
  riposte_abi: () => number;
  riposte_create: () => number;
  riposte_destroy: (predictor: number) => void;
  riposte_receive: (predictor: number, message: number, size: number, now: number) => number;
  riposte_epoch: (predictor: number) => number;
  riposte_error: (predictor: number) => number;
  riposte_tap: (predictor: number, buttons: number) => void;
  riposte_update: (predictor: number, controls: number, now: number) => number;
  riposte_inputs: (predictor: number, now: number, byStream: number, out: number) => number;
  riposte_draw: (predictor: number, now: number) => number;
  riposte_units: List;
  riposte_things: List;
  riposte_own_unit: List;
  riposte_resources: List;
  riposte_skills: List;
  riposte_items: List;
  riposte_cancel_windows: List;
  riposte_refused_buttons: (predictor: number) => number;
  riposte_take_event: Take;
  riposte_take_correction: Take;
}

/** What the predictor draws, in its own units. */
export interface Drawing {
  tick: number;
  units: ValueOf<typeof structs.unit>[];
  things: ValueOf<typeof structs.thing>[];
  own: ValueOf<typeof structs.own> | undefined;
  resources: ValueOf<typeof structs.resource>[];
  skills: ValueOf<typeof structs.skill>[];
  items: ValueOf<typeof structs.item>[];
  cancelWindows: CancelWindow[];
  refusedButtons: number;
}

/** Get one from `loadPredictor`, and give it to one `Session`. Times are in milliseconds. Any method may trap. */
export class Predictor {
  private readonly handle: number;
  /** The one buffer through which every argument and result goes. It only grows. */
  private scratch = { at: 0, bytes: 0 };

  constructor(private readonly wasm: Exports) {
    wasm._initialize();
    const abi = wasm.riposte_abi();
    if (abi !== structs.abi) throw new Error(`the predictor has ABI ${abi}, and this SDK needs ${structs.abi}`);
    this.handle = wasm.riposte_create();
    if (this.handle === 0) throw new Error("the predictor has no memory");
    this.reserve(firstScratchBytes);
  }

  /** The epoch in which it makes the player's inputs, or 0. */
  get epoch(): number {
    return this.wasm.riposte_epoch(this.handle) >>> 0;
  }

  /** Why it does not predict, or "". */
  get error(): string {
    const text = this.wasm.riposte_error(this.handle) >>> 0;
    return new Cursor(this.wasm.memory.buffer, text).text();
  }

  /** The size of its instance's memory. */
  get memoryBytes(): number {
    return this.wasm.memory.buffer.byteLength;
  }

  destroy(): void {
    this.wasm.free(this.scratch.at);
    this.wasm.riposte_destroy(this.handle);
  }

  /** It throws if the predictor finds the message malformed. */
  receive(message: Uint8Array, now: number): void {
    const at = this.reserve(message.length);
    new Uint8Array(this.wasm.memory.buffer).set(message, at);
    if (this.wasm.riposte_receive(this.handle, at, message.length, now / 1000) < 0) throw new Error(this.error);
  }

  tap(buttons: number): void {
    this.wasm.riposte_tap(this.handle, buttons);
  }

  /** True if it made a frame. */
  update({ move, aim, held, point, target = 0 }: Controls, now: number): boolean {
    const { at } = this.scratch;
    new Float64Array(this.wasm.memory.buffer, at).set([move.x, move.z, aim.yaw, aim.pitch, ...(point ?? [0, 0, 0])]);
    new Uint32Array(this.wasm.memory.buffer, at + 56).set([point ? 1 : 0, target, held, 0]);
    return this.wasm.riposte_update(this.handle, at, now / 1000) > 0;
  }

  /** For a transport that loses nothing. */
  inputs(now: number): Uint8Array | null {
    const at = this.reserve(inputsBytes);
    const size = this.wasm.riposte_inputs(this.handle, now / 1000, 1, at);
    return size === 0 ? null : new Uint8Array(this.wasm.memory.buffer).slice(at, at + size);
  }

  /** Null if it has nothing to predict. */
  draw(now: number): Drawing | null {
    const { wasm } = this;
    const tick = wasm.riposte_draw(this.handle, now / 1000);
    if (tick === 0) return null;
    return {
      tick,
      units: this.list(wasm.riposte_units, structs.unit),
      things: this.list(wasm.riposte_things, structs.thing),
      own: this.list(wasm.riposte_own_unit, structs.own).at(0),
      resources: this.list(wasm.riposte_resources, structs.resource),
      skills: this.list(wasm.riposte_skills, structs.skill),
      items: this.list(wasm.riposte_items, structs.item),
      cancelWindows: this.list(wasm.riposte_cancel_windows, structs.cancelWindow),
      refusedButtons: wasm.riposte_refused_buttons(this.handle) >>> 0,
    };
  }

  takeEvents(): ValueOf<typeof structs.event>[] {
    return this.takeAll(this.wasm.riposte_take_event, structs.event);
  }

  takeCorrections(): Correction[] {
    return this.takeAll(this.wasm.riposte_take_correction, structs.correction);
  }

  private reserve(bytes: number): number {
    if (bytes > this.scratch.bytes) {
      this.wasm.free(this.scratch.at);
      this.scratch = { at: this.wasm.malloc(2 * bytes) >>> 0, bytes: 2 * bytes };
      if (this.scratch.at === 0) throw new Error("the predictor has no memory");
    }
    return this.scratch.at;
  }

  /** Any call may grow the memory, which replaces its buffer, so no view is kept. */
  private read<Value>(struct: Struct<Value>, place: number): Value {
    return struct.read(new Cursor(this.wasm.memory.buffer, this.scratch.at + place * struct.bytes));
  }

  private list<Value>(list: List, struct: Struct<Value>): Value[] {
    const room = Math.floor(this.scratch.bytes / struct.bytes);
    const count = list(this.handle, this.scratch.at, room);
    if (count > room) list(this.handle, this.reserve(count * struct.bytes), count);
    return Array.from({ length: count }, (_, place) => this.read(struct, place));
  }

  private takeAll<Value>(take: Take, struct: Struct<Value>): Value[] {
    const taken: Value[] = [];
    while (take(this.handle, this.scratch.at) !== 0) taken.push(this.read(struct, 0));
    return taken;
  }
}
