import type { DrawnUnit } from "@riposte/client";
import {
  AdditiveBlending,
  CylinderGeometry,
  DoubleSide,
  Group,
  type Material,
  type Mesh,
  MeshBasicMaterial,
  type MeshStandardMaterial,
  RingGeometry,
  SphereGeometry,
  type Vector3,
} from "three";

import type { Pack } from "../pack.js";
import { Doll, part } from "./doll.js";
import { Character, type Frame } from "./models/character.js";
import { meshesOf, type Model } from "./models/model.js";
import { radians, strike } from "./stage.js";
import { SwingTrail } from "./weapon.js";

const [stealthOpacity, ghostOpacity] = [0.3, 0.5];
/** Metres from its body within which a camera would see little else. */
const crowdingGap = 0.35;

function glow(color: string, opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    blending: AdditiveBlending,
    side: DoubleSide,
    depthWrite: false,
  });
}

/** A unit: its model or else a doll, with a ring in its team's colour, and the signs of its guard and its shield. */
export class Figure extends Group {
  readonly trail: SwingTrail;
  readonly height: number;
  /** The camera is inside its head. */
  isFirstPerson = false;
  private body: Doll | Character;
  private readonly circle: Mesh;
  private readonly guard: Mesh;
  private readonly bubble: Mesh;
  private readonly ring = new MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false });
  private readonly radius: number;
  /** From its middle to either end of a long body's axis. */
  private readonly halfSpan: number;
  private isAlive = true;
  private flash = 0;

  /** A ghost is the same unit on other tables. */
  constructor(
    private readonly pack: Pack,
    readonly unitType: number,
    private readonly isGhost: boolean,
  ) {
    super();
    const { radius, height, length } = pack.ids.unitTypes[unitType];
    [this.radius, this.height, this.halfSpan] = [radius, height, Math.max(0, length / 2 - radius)];
    const wall = new CylinderGeometry(radius + 0.25, radius + 0.25, 0.6 * height, 20, 1, true, -1, 2);
    this.guard = part(this, wall, glow("#62b6ff", 0.35), 0, 0.58 * height);
    this.bubble = part(this, new SphereGeometry(0.62 * height, 20, 14), glow("#9fd8ff", 0.1), 0, height / 2);
    const ring = new RingGeometry(radius + 0.1, radius + 0.17, 36).rotateX(-Math.PI / 2);
    this.circle = part(this, ring, this.ring, 0, 0.06);
    this.circle.scale.z = 1 + this.halfSpan / radius;
    this.trail = new SwingTrail(pack);
    this.add((this.body = new Doll(pack, unitType)));
  }

  /** Null while it is a doll. */
  get character(): Character | null {
    return this.body instanceof Character ? this.body : null;
  }

  dress(model: Model | null, tickRate: number): void {
    if (!model || model === this.character?.model) return;
    this.disposeBody();
    this.add((this.body = new Character(model, this.pack, tickRate)));
  }

  override dispose(): void {
    this.disposeBody();
    for (const each of [this, this.trail]) strike(each);
  }

  crowds(eye: Vector3): boolean {
    const { x, y, z } = eye.clone().sub(this.position).applyQuaternion(this.quaternion.clone().invert());
    const fromAxis = Math.hypot(x, Math.max(0, Math.abs(z) - this.halfSpan));
    const isNear = fromAxis < this.radius + crowdingGap && y > 0 && y < this.height + crowdingGap;
    return isNear && this.isAlive && !this.isFirstPerson;
  }

  hurt(): void {
    this.flash = 1;
  }

  update(drawn: DrawnUnit, side: string, frame: Frame): void {
    const { unit } = drawn;
    this.position.set(...drawn.position);
    this.rotation.y = radians(drawn.yaw);
    this.isAlive = unit.hp > 0;
    this.flash *= Math.exp(-8 * frame.seconds);
    this.ring.color.set(side);
    this.guard.visible = this.pack.hasWindow(drawn, "guard", "parry");
    this.bubble.visible = unit.shield > 0;
    this.circle.visible = unit.parent === 0 && !this.isFirstPerson && (this.isAlive || !this.character);
    this.tint(this.isGhost ? ghostOpacity : unit.isStealthy ? stealthOpacity : 1);
    this.body.isHeadless = this.isFirstPerson;
    this.body.update(drawn, frame, this.flash);
    this.trail.update(drawn, this, frame.matchSeconds);
  }

  private disposeBody(): void {
    if (this.body instanceof Character) this.body.dispose();
    else strike(this.body);
  }

  private tint(opacity: number): void {
    for (const material of this.body.materials as (Material & Partial<MeshStandardMaterial>)[]) {
      const usual = (material.userData.usual ??= {
        glow: material.emissive?.getHex() ?? 0,
        opacity: material.opacity,
        isGlass: material.transparent,
      }) as { glow: number; opacity: number; isGlass: boolean };
      material.emissive?.set(this.isGhost ? "#1f5c99" : usual.glow).addScalar(0.5 * this.flash);
      if (material.opacity === opacity * usual.opacity) continue;
      material.opacity = opacity * usual.opacity;
      Object.assign(material, { transparent: usual.isGlass || opacity < 1, needsUpdate: true });
      if (this.isGhost) material.color?.set("#62b6ff");
      for (const mesh of meshesOf(this.body)) mesh.castShadow = opacity === 1;
    }
  }
}
