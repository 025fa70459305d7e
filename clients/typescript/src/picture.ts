import type { Description } from "./messages.js";
import {
  aimSteps,
  findById,
  type Machine,
  type Own,
  stepsPerMetre,
  type Thing,
  timePerTick,
  type Triple,
  type Unit,
  type World,
  yawSteps,
} from "./world.js";

/** A unit that seems to move faster, in metres a second, has blinked or respawned. */
const fastestGlide = 60;

/** What an animator needs for one of a unit's state machines. */
export interface Animation {
  /** An index into the description's states. */
  state: number;
  name: string;
  /** When it changes, jump to `time`. */
  entries: number;
  /** From 0 to 1. */
  time: number;
  /** What a second adds to that: 0 in hit-stop. */
  rate: number;
  /** The one in progress, or 0. */
  skill: number;
}

/** In metres and degrees. */
export interface DrawnUnit {
  /** As in the snapshot before; or if the picture is predicted, the newest with the predicted fields over it. */
  unit: Unit;
  position: Triple;
  yaw: number;
  aimYaw: number;
  aimPitch: number;
  /** By layer; null for one that is not running. */
  animations: (Animation | null)[];
}

export interface DrawnThing {
  thing: Thing;
  position: Triple;
  /** In degrees. A cone or a box lies this way from its position. */
  yaw: number;
  /** Key your objects by this. A predicted projectile keeps it when the server gives the projectile its id. */
  key: number;
}

/** A part of one of the own unit's present states in which a button leads to another state. */
export interface CancelWindow {
  /** From 0 to 1. */
  opens: number;
  closes: number;
  layer: number;
  /** Indices into the description's buttons and states. */
  button: number;
  target: number;
  isOpen: boolean;
}

export interface Picture {
  tick: number;
  units: DrawnUnit[];
  things: DrawnThing[];
  /** The newest snapshot's. In a predicted picture it has the cooldowns, resources and ammunition of the tick drawn. */
  own: Own | null;
  isPredicted: boolean;
  /** Only a predicted picture has any. */
  cancelWindows: CancelWindow[];
  /** A bit for each of the description's buttons that would do nothing now. It is 0 unless the picture is predicted. */
  refusedButtons: number;
}

/** What drawing needs to know of an epoch. */
export interface Rules {
  description: Description;
  tickRate: number;
}

/** A moment between two snapshots, in ticks. */
class Between {
  constructor(
    readonly since: number,
    readonly until: number,
  ) {}

  mix(from: number, to: number): number {
    return this.since === 0 ? from : from + ((to - from) * this.since) / (this.since + this.until);
  }

  degrees(from: number, to: number, steps: number): number {
    const turn = ((to - from + steps / 2) & (steps - 1)) - steps / 2;
    return (((this.mix(from, from + turn) + steps) % steps) * 360) / steps;
  }
}

function animationOf(from: Machine, to: Machine, moment: Between, rules: Rules): Animation | null {
  const back = to.time - to.speed * moment.until;
  const isSame = from.entries === to.entries && from.state === to.state && from.running === to.running;
  const hasBegun = !isSame && moment.since > 0 && to.speed > 0 && back >= 0;
  const { running, state, entries, speed, skill } = hasBegun ? to : from;
  if (!running) return null;
  const time = isSame ? moment.mix(from.time, to.time) : hasBegun ? back : from.time + from.speed * moment.since;
  const { ticks, animation: name } = rules.description.states[state];
  const length = ticks * timePerTick;
  return { state, name, entries, time: Math.min(1, time / length), rate: (speed * rules.tickRate) / length, skill };
}

function drawUnit(from: Unit, to: Unit, moment: Between, rules: Rules): DrawnUnit {
  const metres = Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z) / stepsPerMetre;
  const way = metres * rules.tickRate <= fastestGlide * (moment.since + moment.until) ? moment : new Between(0, 0);
  const along = (axis: "x" | "y" | "z"): number => way.mix(from[axis], to[axis]) / stepsPerMetre;
  return {
    unit: from,
    position: [along("x"), along("y"), along("z")],
    yaw: way.degrees(from.yaw, to.yaw, yawSteps),
    aimYaw: moment.degrees(from.aimYaw, to.aimYaw, aimSteps),
    aimPitch: (moment.mix(from.aimPitch, to.aimPitch) * 360) / aimSteps,
    animations: from.machines.map((machine, layer) => animationOf(machine, to.machines[layer], moment, rules)),
  };
}

function drawThing(from: Thing, to: Thing | undefined, moment: Between, rules: Rules): DrawnThing {
  const along = (axis: number): number => {
    const flown = from.position[axis] + (from.velocity[axis] * moment.since) / rules.tickRate;
    return (to ? moment.mix(from.position[axis], to.position[axis]) : flown) / stepsPerMetre;
  };
  const yaw = moment.degrees(from.yaw, (to ?? from).yaw, yawSteps);
  return { thing: from, position: [along(0), along(1), along(2)], yaw, key: from.id };
}

/** By the method of docs/reference/protocol.md. `worlds` are in order, and there is one. */
export function pictureAt(worlds: World[], wanted: number, own: Own | null, rules: Rules): Picture {
  const tick = Math.max(worlds[0].tick, Math.min(wanted, worlds[worlds.length - 1].tick));
  const next = worlds.findIndex((world) => world.tick > tick);
  const from = worlds[next < 0 ? worlds.length - 1 : next - 1];
  const to = next < 0 ? from : worlds[next];
  const moment = new Between(tick - from.tick, to.tick - tick);
  return {
    tick,
    units: from.units.map((unit) => drawUnit(unit, findById(to.units, unit.id) ?? unit, moment, rules)),
    things: from.things.map((thing) => drawThing(thing, findById(to.things, thing.id), moment, rules)),
    own,
    isPredicted: false,
    cancelWindows: [],
    refusedButtons: 0,
  };
}
