// Where a unit can be hit, as docs/reference/protocol.md has it.

import type { Description } from "./messages.js";
import type { DrawnUnit } from "./picture.js";
import { stepsPerMetre, type Triple } from "./world.js";

type Track = Description["tracks"][number];

/** The ends of an axis. */
export interface Pose {
  base: Triple;
  tip: Triple;
}

/** A capsule that can be hit. */
export interface PosedHurtbox extends Pose {
  /** Its number in the description's parts, or 0 for a body that has no name. */
  part: number;
  radius: number;
  /** Whether a contact with it is guarded. */
  blocks: boolean;
}

const tripleOf = ({ x, y, z }: Track["keys"][number]["base"]): Triple => [x, y, z];
const plus = (from: Triple, scale: number, way: Triple): Triple => from.map((at, i) => at + scale * way[i]) as Triple;
const lengthOf = (way: Triple): number => Math.hypot(...way);
const normalized = (way: Triple): Triple => plus([0, 0, 0], 1 / (lengthOf(way) || 1), way);

/** In the unit's own space, at a normalized time. As in the simulation, the axis turns at an even pace between keys. */
export function poseOn({ keys }: Track, time: number): Pose {
  const next = keys.findIndex((key) => key.time > time);
  const to = keys[next < 0 ? keys.length - 1 : next];
  const from = next > 0 ? keys[next - 1] : to;
  const share = from === to ? 0 : (time - from.time) / (to.time - from.time);
  const [start, end] = [from, to].map((key) => plus(tripleOf(key.tip), -1, tripleOf(key.base)));
  const ahead = normalized(lengthOf(start) > 0 ? start : end);
  const along = ahead.reduce((sum, value, i) => sum + value * end[i], 0);
  const across = plus(end, -along, ahead);
  const turn = lengthOf(end) > 0 ? share * Math.atan2(lengthOf(across), along) : 0;
  const length = lengthOf(start) * (1 - share) + lengthOf(end) * share;
  const base = plus(tripleOf(from.base), share, plus(tripleOf(to.base), -1, tripleOf(from.base)));
  return { base, tip: plus(plus(base, length * Math.cos(turn), ahead), length * Math.sin(turn), normalized(across)) };
}

/** Where they are in the world. A part that has broken off is left out. */
export function hurtboxesOf({ unit, position, yaw, animations }: DrawnUnit, description: Description): PosedHurtbox[] {
  const type = description.unitTypes[unit.type];
  const height = Math.max(0, type.height - unit.stoop / stepsPerMetre);
  const [sin, cos] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)];
  const inWorld = ([x, y, z]: Triple): Triple => plus(position, 1, [x * cos + z * sin, y, z * cos - x * sin]);
  const set =
    type.hurtboxes.find(({ state }) => state === animations[0]?.state) ?? type.hurtboxes.find(({ state }) => state < 0);
  if (!set) {
    const top = Math.max(0, height - type.radius);
    const [base, tip] = [Math.min(type.radius, top), top].map((y) => inWorld([0, y, 0]));
    return [{ part: 0, base, tip, radius: type.radius, blocks: false }];
  }
  return set.boxes.flatMap(({ part, track, radius, isStill }) => {
    const { hp = 0, blocks = false, stays = false } = type.parts.find((each) => each.part === part) ?? {};
    const isBroken = hp > 0 && unit.partDamage.some((each) => each.part === part && each.damage >= hp);
    if (isBroken && !stays) return [];
    const { base, tip } = poseOn(description.tracks[track], animations[0]?.time ?? 0);
    const share = isStill && unit.stoop > 0 ? height / type.height : undefined;
    // One that would be lower than it is wide narrows, as the body does.
    const narrowed =
      share === undefined ? radius : Math.min(radius, Math.max(0, ((Math.max(base[1], tip[1]) + radius) * share) / 2));
    const placed = ([x, y, z]: Triple): Triple =>
      inWorld([x, share === undefined ? y : Math.max(Math.min(y, narrowed), (y + radius) * share - narrowed), z]);
    return [{ part, base: placed(base), tip: placed(tip), radius: narrowed, blocks: blocks && !isBroken }];
  });
}
