import { AttachmentKind, type DrawnUnit, stepsPerMetre } from "@riposte/client";
import {
  AdditiveBlending,
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  DoubleSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";

import type { Pack } from "../pack.js";
import { Hull } from "./hull.js";
import { radians, stretch } from "./stage.js";
import { Weapon } from "./weapon.js";

/** The body is modelled at this size, and scaled to its unit's. */
const model = { radius: 0.4, height: 1.8 };
const strideMetres = 2.2;
const stealthOpacity = 0.3;
/** Metres from its body within which a camera would see little else. */
const crowdingGap = 0.35;

function part(parent: Object3D, geometry: BufferGeometry, material: Material, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = !material.transparent;
  parent.add(mesh);
  return mesh;
}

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

/**
 * A unit. It is animated by what any pack has: its pace, its height, and its states' windows and hitboxes. What a
 * person's figure would not show, such as a car or a tail, is drawn as its hurtboxes.
 */
export class Figure extends Group {
  readonly weapon: Weapon;
  readonly height: number;
  private readonly body = new Group();
  private readonly hull: Hull;
  private readonly isPerson: boolean;
  private readonly circle: Mesh;
  private readonly cloth: MeshStandardMaterial;
  private readonly legs: Mesh[];
  private readonly arm: Mesh;
  private readonly guard: Mesh;
  private readonly bubble: Mesh;
  private readonly ring = new MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false });
  private readonly radius: number;
  /** From its middle to either end of a long body's axis. */
  private readonly halfSpan: number;
  /** Those of its body and its weapon. A ghost has none, since it is faint already. */
  private readonly opaque: Material[];
  private isStealthy = false;
  private stride = 0;
  private pace = 0;
  private fallen = 0;
  private flash = 0;

  /** A ghost is the same unit on other tables. */
  constructor(
    private readonly pack: Pack,
    readonly unitType: number,
    isGhost: boolean,
  ) {
    super();
    const { id, radius, height, length } = pack.ids.unitTypes[unitType];
    [this.radius, this.height, this.halfSpan] = [radius, height, Math.max(0, length / 2 - radius)];
    this.isPerson = pack.isPerson(unitType);
    const solid = (color: string, metalness = 0): MeshStandardMaterial =>
      new MeshStandardMaterial(
        isGhost
          ? { color: "#62b6ff", emissive: "#1f5c99", transparent: true, opacity: 0.5 }
          : { color, metalness, roughness: 0.55 },
      );
    const [steel, leather, trim] = [solid("#dfe6ee", 0.35), solid("#2b2f3a"), solid("#e0ac3f", 0.3)];
    const { body } = this;
    this.cloth = solid(pack.colour("units", id));
    this.opaque = isGhost ? [] : [steel, leather, trim, this.cloth];
    part(body, new CapsuleGeometry(0.28, 0.36, 6, 16).scale(1, 1, 0.8), this.cloth, 0, 1.02);
    part(body, new CylinderGeometry(0.29, 0.33, 0.14, 16).scale(1, 1, 0.82), leather, 0, 0.76);
    part(body, new SphereGeometry(0.2, 16, 12), steel, 0, 1.6);
    part(body, new BoxGeometry(0.26, 0.055, 0.12), leather, 0, 1.61, 0.15);
    part(body, new BoxGeometry(0.04, 0.14, 0.3), this.cloth, 0, 1.79, -0.04);
    part(body, new CapsuleGeometry(0.075, 0.34, 4, 8), leather, -0.37, 1.05, 0.03);
    this.legs = [-1, 1].map((side) => {
      part(body, new SphereGeometry(0.135, 12, 8), steel, 0.32 * side, 1.32);
      return part(body, new CapsuleGeometry(0.105, 0.5, 4, 8).translate(0, -0.34, 0), leather, 0.14 * side, 0.7);
    });
    this.arm = part(this, new CylinderGeometry(0.07, 0.07, 1, 8).rotateX(Math.PI / 2), leather);
    const wall = new CylinderGeometry(radius + 0.25, radius + 0.25, 0.6 * height, 20, 1, true, -1, 2);
    this.guard = part(this, wall, glow("#62b6ff", 0.35), 0, 0.58 * height);
    this.bubble = part(this, new SphereGeometry(0.62 * height, 20, 14), glow("#9fd8ff", 0.1), 0, height / 2);
    this.circle = part(
      this,
      new RingGeometry(radius + 0.1, radius + 0.17, 36).rotateX(-Math.PI / 2),
      this.ring,
      0,
      0.02,
    );
    this.circle.scale.z = 1 + this.halfSpan / radius;
    this.weapon = new Weapon(pack, steel, trim);
    const outlying = pack.outlyingParts(unitType);
    this.hull = new Hull(pack, (each) => !this.isPerson || outlying.has(each), this.cloth, steel);
    if (this.halfSpan > 0) {
      // A band across the front shows which way a long body points.
      const band = new BoxGeometry(1.3 * radius, 0.25 * radius, radius);
      part(this.hull, band, trim, 0, Math.max(radius, height - radius), this.halfSpan + 0.5 * radius);
    }
    body.visible = this.arm.visible = this.weapon.visible = this.isPerson;
    this.add(body, this.hull, this.weapon);
  }

  /** A unit that comes into sight neither walks to its place nor falls a second time. */
  appear({ unit, position }: DrawnUnit): void {
    this.position.set(...position);
    this.fallen = unit.hp > 0 ? 0 : 1;
  }

  crowds(eye: Vector3): boolean {
    const { x, y, z } = eye.clone().sub(this.position).applyQuaternion(this.quaternion.clone().invert());
    const fromAxis = Math.hypot(x, Math.max(0, Math.abs(z) - this.halfSpan));
    return this.fallen < 0.5 && fromAxis < this.radius + crowdingGap && y > 0 && y < this.height + crowdingGap;
  }

  hurt(): void {
    this.flash = 1;
  }

  /** `matchSeconds` stand still in a pause, and `seconds` since the last frame do not. */
  update(drawn: DrawnUnit, side: string, matchSeconds: number, seconds: number): void {
    const { unit } = drawn;
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    const [x, y, z] = drawn.position;
    const walked = unit.parent !== 0 ? 0 : Math.min(1, Math.hypot(x - this.position.x, z - this.position.z));
    this.position.set(x, y, z);
    this.rotation.y = radians(drawn.yaw);
    this.stride += (2 * Math.PI * walked) / strideMetres;
    this.pace += (Math.min(1, walked / Math.max(seconds, 0.001) / 4) - this.pace) * ease(12);
    this.fallen += ((unit.hp > 0 ? 0 : 1) - this.fallen) * ease(7);
    this.flash *= 1 - ease(8);
    this.cloth.emissive.setScalar(0.9 * this.flash);
    this.ring.color.set(side);
    this.guard.visible = this.pack.hasWindow(drawn, "guard", "parry");
    this.bubble.visible = unit.shield > 0;
    if (unit.isStealthy !== this.isStealthy) this.showStealth(unit.isStealthy);
    this.circle.visible = unit.parent === 0;
    this.hull.update(drawn);
    this.hull.scale.y = 1 - 0.7 * this.fallen;
    if (!this.isPerson) return;
    this.pose(drawn);
    this.weapon.update(drawn, this, matchSeconds, ease(22));
    const shoulder = new Vector3(0.34, 1.3, 0).multiply(this.body.scale);
    stretch(this.arm, shoulder, this.weapon.visible ? this.weapon.hand : shoulder.clone().setY(0.6 * shoulder.y));
    this.arm.visible = this.fallen < 0.1 && Math.abs(this.body.rotation.x) < 0.5;
  }

  private showStealth(isStealthy: boolean): void {
    this.isStealthy = isStealthy;
    for (const material of this.opaque) {
      Object.assign(material, { transparent: isStealthy, opacity: isStealthy ? stealthOpacity : 1, needsUpdate: true });
    }
    this.traverse((each) => {
      if (each instanceof Mesh && this.opaque.includes(each.material as Material)) each.castShadow = !isStealthy;
    });
  }

  private pose(drawn: DrawnUnit): void {
    const {
      unit,
      animations: [animation],
    } = drawn;
    const { body } = this;
    const state = animation && this.pack.ids.states[animation.state];
    const dodge = unit.grounded && state?.hitboxes.length === 0 && state.windows.some(({ kind }) => kind === "ghost");
    const rolled = dodge && animation ? 2 * Math.PI * Math.min(1, animation.time * 1.3) : 0;
    const tall = (this.height - unit.stoop / stepsPerMetre) * (1 - 0.35 * Math.sin(rolled / 2));
    const wide = this.radius / model.radius;
    body.scale.set(wide, tall / model.height, wide);
    body.rotation.x = rolled + 0.14 * this.pace - 0.35 * this.flash - 1.5 * this.fallen;
    // A roll turns about the middle, and a unit in hit-stop trembles.
    const trembles = animation?.rate === 0 && unit.hp > 0 && this.flash > 0.1;
    body.position.set(
      trembles ? 0.08 * (Math.random() - 0.5) : 0,
      (tall / 2) * (1 - Math.cos(rolled)) + 0.25 * this.fallen + 0.05 * this.pace * Math.abs(Math.sin(this.stride)),
      (-tall / 2) * Math.sin(rolled),
    );
    const attachment = this.pack.attachmentOf(unit);
    const sits = attachment === AttachmentKind.Ride || attachment === AttachmentKind.Drive;
    const walks = unit.grounded && attachment === undefined;
    for (const [i, leg] of this.legs.entries()) {
      const swing = walks ? 0.85 * this.pace * Math.sin(this.stride + i * Math.PI) : 0.9 * i - 0.5;
      leg.rotation.set(sits ? -0.9 : swing, 0, sits ? i - 0.5 : 0);
    }
  }
}
