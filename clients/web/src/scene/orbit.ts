import { Blocks } from "@riposte/client";
import { type Camera, Plane, Ray, Vector3 } from "three";

import { degrees, mirrored, radians } from "./stage.js";

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
const shortest = (turn: number): number => ((turn + 900) % 360) - 180;
/** Metres that the camera keeps from a wall, so that its near plane does not cut in. */
const clearance = 0.35;
/** How far up the line of sight moves for each metre that it moves aside. */
const shoulderRise = 0.45;
/** Metres that it keeps from a wall or a ceiling that it looks along. The near plane reaches a little less far. */
const sideClearance = 0.2;
/** Shares of a unit's height: what the camera looks at, and the head from which the server judges sight. */
const [focusHeight, headHeight] = [0.78, 0.9];
const restingHeight = 1.7;
/** Metres that the line of sight passes beside a unit of up to `personHeight`. A taller unit has it further out. */
const [shoulderGap, personHeight] = [0.8, 2];
const usualDistance = 6.5;
const zoomRange = [2.5, 40] as const;

/** The values of the setting `camera`. */
export type View = "orbit" | "shoulder" | "first_person" | "top_down" | "side";

/** The cameras that do not turn. `room` is the metres on their side of the unit's head that they never cut away. */
const fixedViews: Partial<Record<View, { pitch: number; distance: number; room: number }>> = {
  top_down: { pitch: -58, distance: 15, room: 0.9 },
  side: { pitch: -8, distance: 12, room: 1.5 },
};

export interface Obstacles {
  /** Metres to the first thing that stops any of `blocks`, or `far` if none is nearer. */
  distanceAlong(ray: Ray, far: number, blocks: Blocks): number;
}

/** How much of the way between two points is open to sight, from 0 to 1. */
export function openShare(from: Vector3, to: Vector3, obstacles: Obstacles): number {
  const length = from.distanceTo(to);
  if (length === 0) return 1;
  return obstacles.distanceAlong(new Ray(from, to.clone().sub(from).normalize()), length, Blocks.Sight) / length;
}

/** The point that is `way` on from `from`, or else as far as leaves `gap` metres to a wall. */
function advance(from: Vector3, way: Vector3, gap: number, obstacles: Obstacles): Vector3 {
  const ray = new Ray(from, way.clone().normalize());
  if (way.lengthSq() === 0) return from.clone();
  return ray.at(Math.max(0, obstacles.distanceAlong(ray, way.length() + gap, Blocks.Sight) - gap), new Vector3());
}

/** A camera that circles a point. Angles are Riposte's, in degrees. */
export class Orbit {
  yaw = 25;
  pitch = -20;
  view: View = "orbit";
  /** It looks over the shoulder, or through the unit's eyes, at a crosshair. */
  aims = false;
  /** A camera that does not turn sees through a roof or a wall: all that is behind this is cut away. */
  cut: Plane | null = null;
  /** The most metres from the head to the camera. */
  limit = Infinity;
  /** Metres that it keeps further back, to leave room for what the unit rides. */
  standOff = 0;
  readonly focus = new Vector3();
  /** Where the line of sight passes the unit. */
  readonly pivot = new Vector3();
  readonly head = new Vector3();
  /** Where the camera is. */
  readonly eye = new Vector3();
  private distance = usualDistance;
  private reach = this.distance;
  private shoulder = 0;
  private size = 1;
  private shaking = 0;
  /** The yaw and pitch that had the crosshair on the locked unit in the last frame. */
  private sighted: [number, number] | null = null;

  get isFixed(): boolean {
    return this.view in fixedViews;
  }

  /** Whether the player may go between looking round and aiming. */
  get canChooseAim(): boolean {
    return this.view === "orbit";
  }

  /** `yaw` is the way that a camera that does not turn is to look. */
  setView(view: View, yaw = 0): void {
    const fixed = fixedViews[view];
    if (view !== this.view)
      Object.assign(
        this,
        { view, pitch: -20, distance: usualDistance },
        fixed && { pitch: fixed.pitch, distance: fixed.distance },
      );
    if (fixed) this.yaw = yaw;
    if (view !== "orbit") this.aims = !fixed;
    this.cut = null;
  }

  /** The way along the ground that is so far to the camera's right, and so far ahead of it. */
  onGround(right: number, ahead: number): Vector3 {
    return new Vector3(right, 0, ahead).applyAxisAngle(new Vector3(0, 1, 0), radians(this.yaw));
  }

  turn(yaw: number, pitch: number): void {
    if (this.isFixed) return;
    this.yaw = (this.yaw + yaw) % 360;
    this.pitch = clamp(this.pitch + pitch, -80, 60);
  }

  zoom(factor: number): void {
    this.distance = clamp(Math.min(this.distance, this.isFixed ? Infinity : this.limit) * factor, ...zoomRange);
  }

  shake(strength: number): void {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.shaking = Math.max(this.shaking, strength);
  }

  get forward(): Vector3 {
    const [yaw, pitch] = [radians(this.yaw), radians(this.pitch)];
    return new Vector3(Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
  }

  /** For when there is no unit to follow. */
  restOver(ground: Vector3): void {
    this.head.copy(ground).y += headHeight * restingHeight;
    this.focus.copy(ground).y += focusHeight * restingHeight;
  }

  /** It eases toward a unit, and turns to keep `lock` in view, or under the crosshair, if there is one. */
  follow(feet: Vector3, height: number, lock: Vector3 | undefined, seconds: number): void {
    const wanted = feet.clone().setY(feet.y + focusHeight * height);
    this.head.copy(feet).y += headHeight * height;
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    this.focus.lerp(wanted, this.focus.distanceTo(wanted) > 12 ? 1 : ease(14));
    if (this.view === "first_person") {
      // Only its height is eased, so that stairs do not jolt it.
      this.focus.set(wanted.x, clamp(this.focus.y, wanted.y - 0.3, wanted.y + 0.3), wanted.z);
      this.head.y += this.focus.y - wanted.y;
    }
    this.size = Math.max(1, height / personHeight);
    const aside = this.aims && this.view !== "first_person" ? shoulderGap * this.size : 0;
    this.shoulder += (aside - this.shoulder) * ease(10);
    this.shaking *= 1 - ease(9);
    const last = this.sighted;
    this.sighted = lock && this.aims ? this.sightOf(lock) : null;
    if (this.sighted) {
      const [yaw, pitch] = this.sighted;
      // It keeps pace with the target, and eases away only the rest. Easing alone would trail a runner by a metre.
      if (last) this.turn(shortest(yaw - last[0]), pitch - last[1]);
      this.turn(shortest(yaw - this.yaw) * ease(10), (pitch - this.pitch) * ease(10));
    } else if (lock) {
      // A little to one side, so that the unit does not hide its target.
      this.turn(shortest(degrees(Math.atan2(lock.x - wanted.x, lock.z - wanted.z)) - 18 - this.yaw) * ease(5), 0);
    }
  }

  /** Forgets the last target, so that it eases to a new one and does not jump. */
  retarget(): void {
    this.sighted = null;
  }

  /** The yaw and pitch at which the line of sight, which passes over the shoulder, meets `point`. */
  private sightOf(point: Vector3): [number, number] {
    const way = point.clone().sub(this.view === "first_person" ? this.head : this.focus);
    const ahead = Math.sqrt(Math.max(1, way.x ** 2 + way.z ** 2 - this.shoulder ** 2));
    return [
      degrees(Math.atan2(way.x, way.z) - Math.atan2(this.shoulder, ahead)),
      degrees(Math.atan2(way.y - shoulderRise * this.shoulder, ahead)),
    ];
  }

  place(camera: Camera, obstacles: Obstacles, seconds: number): void {
    const { eye, pivot } = this;
    if (this.isFixed) this.placeFixed(obstacles, seconds);
    else if (this.view === "first_person") eye.copy(pivot.copy(this.head)).addScaledVector(this.tremor(), 0.3);
    else this.placeBehind(obstacles, seconds);
    camera.position.copy(mirrored(eye));
    camera.lookAt(mirrored(this.forward.add(eye)));
    camera.updateMatrixWorld();
  }

  private tremor(): Vector3 {
    return new Vector3().randomDirection().multiplyScalar(0.16 * this.shaking);
  }

  /** It keeps its distance, and cuts away whatever hides the unit. */
  private placeFixed(obstacles: Obstacles, seconds: number): void {
    const { head, eye } = this;
    eye.copy(this.pivot.copy(this.focus)).addScaledVector(this.forward, -this.distance).add(this.tremor());
    const inward = this.view === "side" ? this.onGround(0, 1) : new Vector3(0, -1, 0);
    const isHidden = [head, this.focus].some((point) => openShare(point, eye, obstacles) < 1);
    const wanted = isHidden ? (fixedViews[this.view]?.room ?? 0) : head.clone().sub(eye).dot(inward);
    this.reach += (wanted - this.reach) * (1 - Math.exp((isHidden ? -12 : -2) * seconds));
    this.cut = new Plane().setFromNormalAndCoplanarPoint(inward, head.clone().addScaledVector(inward, -this.reach));
  }

  /** It comes in at once for a wall or the ground, and goes back out gently. It always has a clear line to the head. */
  private placeBehind(obstacles: Obstacles, seconds: number): void {
    const { head, pivot, eye, limit, forward } = this;
    const yaw = radians(this.yaw);
    const aside = new Vector3(Math.cos(yaw), shoulderRise, -Math.sin(yaw)).multiplyScalar(this.shoulder);
    // The focus trails the unit, so it may be round a corner, as the shoulder may be in a wall.
    pivot.copy(advance(head, aside.add(this.focus).sub(head).clampLength(0, limit), clearance, obstacles));
    const free = this.freeReach(obstacles);
    this.reach = Math.min(free, this.reach + (free - this.reach) * (1 - Math.exp(-5 * seconds)));
    eye.copy(pivot).addScaledVector(forward, -this.reach);
    while (this.reach > 0 && openShare(head, eye, obstacles) < 1) {
      this.reach = Math.max(0, this.reach - 0.1);
      eye.copy(pivot).addScaledVector(forward, -this.reach);
    }
    eye.copy(advance(head, this.tremor().add(eye).sub(head).clampLength(0, limit), 0.05, obstacles));
  }

  /** How far behind the pivot the limit and the walls let the camera be. */
  private freeReach(obstacles: Obstacles): number {
    const { pivot, limit } = this;
    const back = this.forward.negate();
    const offset = pivot.clone().sub(this.head);
    const along = offset.dot(back);
    const allowed = Math.sqrt(Math.max(0, limit ** 2 - offset.lengthSq() + along ** 2)) - along;
    const wanted = Math.min(allowed, this.distance * (this.size - 0.55 * this.shoulder) + this.standOff);
    const end = advance(pivot, back.clone().multiplyScalar(wanted), clearance, obstacles);
    const right = new Vector3(back.z, 0, -back.x).setLength(sideClearance);
    const up = back.clone().cross(right);
    const sides = [right, up, right.clone().negate(), up.clone().negate()];
    return pivot.distanceTo(end) * Math.min(...sides.map((side) => openShare(pivot, side.add(end), obstacles)));
  }
}
