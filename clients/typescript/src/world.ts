// What a client can see, at the precision of a snapshot. docs/reference/protocol.md says what each field means.

import type { EventFields, OwnFields, ScoreboardFields, ThingFields, UnitFields } from "./generated/fields.js";
import type { EventKind } from "./generated/riposte/proto/event-kind.js";

export const stepsPerMetre = 256;
export const yawSteps = 1024;
export const aimSteps = 4096;
/** What a tick adds to a machine's time at speed 1. */
export const timePerTick = 10_000;

export type Triple = [number, number, number];

export interface Unit extends Omit<UnitFields, "tags"> {
  id: number;
  tags: bigint;
}

export type Machine = Unit["machines"][number];
export type Own = OwnFields;

export enum Stage {
  Waiting,
  Flying,
  Returning,
  Stuck,
  Pickup,
}

export interface Thing extends ThingFields {
  id: number;
  stage: Stage;
}

export enum Phase {
  NoMode,
  Countdown,
  Playing,
  Over,
  BetweenRounds,
}

export interface Scoreboard extends Omit<ScoreboardFields, "winner"> {
  phase: Phase;
  /** Once it is over, null is a draw. */
  winner: number | null;
}

export type Figures = Scoreboard["figures"][number];

/** The `from` of a `Loadout` event. */
export enum LoadoutOutcome {
  Chosen,
  Refused,
  Taken,
}

/** The `from` of a `Detach` event. */
export enum DetachReason {
  Lapsed,
  Thrown,
  Escaped,
  Freed,
  Hit,
  Blocked,
  Died,
  Gone,
}

/** The `from` of a `Bounce` event. */
export enum Surface {
  Ground,
  Wall,
}

/** A point in millimetres, and a normal in thousandths. */
export interface Contact {
  x: number;
  y: number;
  z: number;
  normalX: number;
  normalY: number;
  normalZ: number;
}

export interface GameEvent extends Omit<EventFields, "point" | "normal"> {
  tick: number;
  kind: EventKind;
  contact: Contact | null;
}

/** Its lists are by id. Later worlds share its parts, so do not change it. */
export interface World {
  tick: number;
  units: Unit[];
  things: Thing[];
  scoreboard: Scoreboard;
}

export const emptyWorld: World = {
  tick: 0,
  units: [],
  things: [],
  scoreboard: {
    phase: Phase.NoMode,
    ends: 0,
    wave: 0,
    winner: null,
    scores: [],
    figures: [],
    roundsPlayed: 0,
    variables: [],
    timers: [],
  },
};

export function findById<Item extends { id: number }>(list: Item[], id: number): Item | undefined {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (list[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return list[low]?.id === id ? list[low] : undefined;
}
