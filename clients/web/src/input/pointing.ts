import { Blocks, type Description, type DrawnUnit, hurtboxesOf } from "@riposte/client";
import { type Ray, Vector3 } from "three";

import type { Obstacles } from "../scene/orbit.js";

/** Metres by which a line of sight may miss a hurtbox, and still be on its unit. */
const tolerance = 0.3;

export interface Pointed {
  /** Metres along the line of sight. */
  distance: number;
  /** 0 if it is on none. */
  unit: number;
}

/** The first unit that a line of sight meets, or else the first that it nearly meets, or else what stops shots. */
export function pointedAt(
  sight: Ray,
  far: number,
  units: DrawnUnit[],
  ids: Description,
  obstacles: Obstacles,
): Pointed {
  const wall = obstacles.distanceAlong(sight, far, Blocks.Shots);
  const nearest = new Vector3();
  const met = units.flatMap((drawn) =>
    hurtboxesOf(drawn, ids).flatMap(({ base, tip, radius }) => {
      const [from, to] = [new Vector3(...base), new Vector3(...tip)];
      const gap = Math.sqrt(Math.max(0, sight.distanceSqToSegment(from, to, nearest))) - radius;
      const distance = nearest.distanceTo(sight.origin);
      const isMet = gap < tolerance && distance > 0 && distance - radius < wall;
      return isMet ? [{ distance: Math.min(distance, wall), unit: drawn.unit.id, misses: Number(gap > 0) }] : [];
    }),
  );
  met.sort((first, second) => first.misses - second.misses || first.distance - second.distance);
  return met.at(0) ?? { distance: wall, unit: 0 };
}
