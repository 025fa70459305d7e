import { type DrawnUnit, type Picture, stepsPerMetre } from "@riposte/client";
import { Plane, Ray, Vector3 } from "three";

import type { Pack } from "../pack.js";
import type { Obstacles, Orbit } from "../scene/orbit.js";
import { degrees, radians, type Stage } from "../scene/stage.js";
import type { Devices } from "./devices.js";
import { pointedAt } from "./pointing.js";

/** Metres from the unit, and for a cursor from the camera. */
const [nearestAim, furthestAim, furthestCursor] = [2, 60, 120];
/** Metres from the unit to the point that a stick chooses, when the camera does not turn. */
const stickReach = 8;

export interface Aim {
  yaw: number;
  pitch: number;
  /** What is pointed at, for a skill that takes a point or a unit. */
  pointed?: { point: Vector3; unit: number };
}

/** What is aimed at, and from. */
export function chestOf(drawn: DrawnUnit, pack: Pack): Vector3 {
  const height = pack.ids.unitTypes[drawn.unit.type].height - drawn.unit.stoop / stepsPerMetre;
  return new Vector3(0, (2 / 3) * height, 0).add(new Vector3(...drawn.position));
}

function anglesOf({ x, y, z }: Vector3): Aim {
  return { yaw: degrees(Math.atan2(x, z)), pitch: degrees(Math.atan2(y, Math.hypot(x, z))) };
}

/** Works out where a player aims, from the camera, the cursor or the second stick. */
export class Aiming {
  constructor(
    private readonly devices: Devices,
    private readonly orbit: Orbit,
    private readonly stage: Stage,
  ) {}

  of(self: DrawnUnit, picture: Picture, pack: Pack, obstacles: Obstacles): Aim {
    const { orbit, devices } = this;
    const cursor = devices.keepsCursor ? devices.cursor : null;
    const chest = chestOf(self, pack);
    const lock = picture.units.find(({ unit }) => unit.id === self.unit.lock);
    const isSighted = cursor !== null || (!orbit.isFixed && (pack.ids.usesCursor || orbit.aims));
    let pointed = isSighted ? this.pointed(cursor, self, picture, pack, obstacles) : undefined;
    if (orbit.view === "side" && cursor && !pointed?.unit) pointed = this.besideUnit(cursor, chest);
    if (orbit.isFixed && !cursor) pointed = this.byStick(self, chest);
    // With no crosshair, the camera looks to one side of the locked unit, and the aim must not.
    if (lock && !orbit.aims) return { ...anglesOf(chestOf(lock, pack).sub(chest)), pointed };
    if (!pointed || !(orbit.aims || orbit.isFixed || cursor)) return { yaw: orbit.yaw, pitch: 0, pointed };
    const way = pointed.point.clone().sub(chest);
    // A cursor is on the ground, but a shot toward it is not meant for the ground.
    if (!orbit.aims && orbit.view !== "side" && [0, self.unit.id].includes(pointed.unit)) way.y = 0;
    return { ...anglesOf(way), pointed };
  }

  /** What is under the cursor, or with none the crosshair, which looks past the player and all that it rides with. */
  private pointed(
    cursor: Devices["cursor"],
    self: DrawnUnit,
    { units }: Picture,
    pack: Pack,
    obstacles: Obstacles,
  ): Aim["pointed"] {
    const { orbit } = this;
    const sight = cursor ? this.stage.sightThrough(cursor) : new Ray(orbit.pivot, orbit.forward);
    // What has been cut away cannot be pointed at.
    if (orbit.cut) sight.recast(sight.distanceToPlane(orbit.cut) ?? 0);
    const rootOf = (drawn: DrawnUnit): DrawnUnit => pack.mountOf(drawn, units) ?? drawn;
    const own = rootOf(self);
    const bodies = units.filter((each) => each.unit.hp > 0 && (cursor !== null || rootOf(each) !== own));
    const { distance, unit } = pointedAt(sight, cursor ? furthestCursor : furthestAim, bodies, pack.ids, obstacles);
    return { point: sight.at(Math.max(cursor ? 0 : nearestAim, distance), new Vector3()), unit };
  }

  /** Seen from the side, a cursor is in the upright plane that the unit is in. */
  private besideUnit(cursor: { x: number; y: number }, chest: Vector3): Aim["pointed"] {
    const plane = new Plane().setFromNormalAndCoplanarPoint(this.orbit.forward.setY(0).normalize(), chest);
    const point = this.stage.sightThrough(cursor).intersectPlane(plane, new Vector3());
    return point ? { point, unit: 0 } : undefined;
  }

  /** The way that the second stick is pushed, or else the way that the unit faces. */
  private byStick(self: DrawnUnit, chest: Vector3): Aim["pointed"] {
    const { x, y } = this.devices.aimPush;
    const isSide = this.orbit.view === "side";
    const pushed = this.orbit.onGround(x, isSide ? 0 : y).setY(isSide ? y : 0);
    const facing = new Vector3().setFromCylindricalCoords(1, radians(self.yaw), 0);
    const way = pushed.length() > 0.2 ? pushed.clampLength(0, 1) : facing;
    const point = way.multiplyScalar(stickReach).add(isSide ? chest : new Vector3(...self.position));
    return { point, unit: 0 };
  }
}
