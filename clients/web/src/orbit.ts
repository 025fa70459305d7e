import { type Camera, type Object3D, Raycaster, Vector3 } from "three";

import { mirrored, radians } from "./stage.js";

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));
/** Metres that the camera keeps from a wall, so that its near plane does not cut in. */
const clearance = 0.35;

/** A camera that circles a point. Angles are Riposte's, in degrees. */
export class Orbit {
  yaw = 25;
  pitch = -20;
  /** It looks over the shoulder. */
  aims = false;
  readonly focus = new Vector3(0, 1.3, 0);
  private distance = 6.5;
  private reach = this.distance;
  private shoulder = 0;
  private shaking = 0;

  turn(yaw: number, pitch: number): void {
    this.yaw = (this.yaw + yaw) % 360;
    this.pitch = clamp(this.pitch + pitch, -80, 60);
  }

  zoom(factor: number): void {
    this.distance = clamp(this.distance * factor, 2.5, 40);
  }

  shake(strength: number): void {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.shaking = Math.max(this.shaking, strength);
  }

  get forward(): Vector3 {
    const [yaw, pitch] = [radians(this.yaw), radians(this.pitch)];
    return new Vector3(Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
  }

  /** Where the line of sight passes the unit. */
  get pivot(): Vector3 {
    const yaw = radians(this.yaw);
    return new Vector3(Math.cos(yaw), 0.45, -Math.sin(yaw)).multiplyScalar(this.shoulder).add(this.focus);
  }

  /** It eases toward `wanted`, and turns to keep `lock` in view if there is one. */
  follow(wanted: Vector3, lock: Vector3 | undefined, seconds: number): void {
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    this.focus.lerp(wanted, this.focus.distanceTo(wanted) > 12 ? 1 : ease(14));
    this.shoulder += ((this.aims ? 0.8 : 0) - this.shoulder) * ease(10);
    this.shaking *= 1 - ease(9);
    if (!lock) return;
    // A little to one side, so that the unit does not hide its target.
    const bearing = (Math.atan2(lock.x - wanted.x, lock.z - wanted.z) * 180) / Math.PI - (this.aims ? 0 : 18);
    this.turn((((bearing - this.yaw + 900) % 360) - 180) * ease(5), 0);
  }

  /** It comes in at once for a wall or the ground, and goes back out gently. */
  place(camera: Camera, walls: Object3D[], seconds: number): void {
    const pivot = mirrored(this.pivot);
    const back = mirrored(this.forward).negate();
    const wanted = this.distance * (1 - 0.55 * this.shoulder);
    const wall = new Raycaster(pivot, back, 0, wanted + clearance).intersectObjects(walls, false)[0]?.distance;
    const ground = back.y < 0 && pivot.y > 0 ? pivot.y / -back.y : Infinity;
    const free = clamp(Math.min(wall ?? Infinity, ground) - clearance, 0.2, wanted);
    this.reach = Math.min(free, this.reach + (free - this.reach) * (1 - Math.exp(-5 * seconds)));
    camera.position.copy(pivot).addScaledVector(back, this.reach);
    camera.lookAt(pivot);
    camera.position.addScaledVector(new Vector3().randomDirection(), 0.16 * this.shaking);
    camera.updateMatrixWorld();
  }
}
