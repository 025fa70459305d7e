// What a client can see, at the precision of a snapshot. docs/reference/protocol.md says what each field means.

export const stepsPerMetre = 256;
export const yawSteps = 1024;
export const aimSteps = 4096;
/** What a tick adds to a machine's time at speed 1. */
export const timePerTick = 10_000;

export type Triple = [number, number, number];

export interface Machine {
  running: boolean;
  state: number;
  entries: number;
  time: number;
  speed: number;
}

export interface Unit {
  id: number;
  type: number;
  team: number;
  seat: number;
  x: number;
  y: number;
  z: number;
  yaw: number;
  aimYaw: number;
  aimPitch: number;
  hp: number;
  grounded: boolean;
  stoop: number;
  switches: number;
  lock: number;
  machines: Machine[];
  hpBonus: number;
  levelsGained: number;
  weapon: number;
  master: number;
  shield: number;
  effects: { effect: number; stacks: number; ends: number }[];
  tags: bigint;
}

export enum Stage {
  Waiting,
  Flying,
  Returning,
  Stuck,
  Pickup,
}

export interface Thing {
  id: number;
  stage: Stage;
  type: number;
  owner: number;
  team: number;
  count: number;
  position: Triple;
  velocity: Triple;
}

export enum Phase {
  NoMode,
  Countdown,
  Playing,
  Over,
}

export interface Figures {
  unit: number;
  kills: number;
  deaths: number;
  hits: number;
  guards: number;
  damageDealt: number;
  damageTaken: number;
}

export interface Scoreboard {
  phase: Phase;
  ends: number;
  wave: number;
  /** Once it is over, null is a draw. */
  winner: number | null;
  scores: { team: number; points: number }[];
  figures: Figures[];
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
  scoreboard: { phase: Phase.NoMode, ends: 0, wave: 0, winner: null, scores: [], figures: [] },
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
