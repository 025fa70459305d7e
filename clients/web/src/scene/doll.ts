import { AttachmentKind, type DrawnUnit, stepsPerMetre } from "@riposte/client";
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from "three";

import type { Pack } from "../pack.js";
import { Hull } from "./hull.js";
import type { Frame } from "./models/character.js";
import { stretch } from "./stage.js";
import { Weapon } from "./weapon.js";

/** The body is modelled at this size, and scaled to its unit's. */
const model = { radius: 0.4, height: 1.8 };
const strideMetres = 2.2;

export function part(parent: Object3D, geometry: BufferGeometry, material: Material, x = 0, y = 0, z = 0): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.position.set(x, y, z);
  mesh.castShadow = !material.transparent;
  parent.add(mesh);
  return mesh;
}

/**
 * A unit that has no model, in its own space. It is animated by what any pack has: its pace, its height, and its states'
 * windows and hitboxes. What a person's figure would not show, such as a car or a tail, is drawn as its hurtboxes.
 */
export class Doll extends Group {
  /** The camera is inside its head. */
  isHeadless = false;
  readonly materials: Material[];
  private readonly weapon: Weapon;
  private readonly body = new Group();
  private readonly hull: Hull;
  private readonly isPerson: boolean;
  private readonly cloth: MeshStandardMaterial;
  private readonly legs: Mesh[];
  private readonly arm: Mesh;
  private readonly radius: number;
  private readonly height: number;
  private last: Vector3 | null = null;
  private stride = 0;
  private pace = 0;
  private fallen = 0;

  constructor(
    private readonly pack: Pack,
    unitType: number,
  ) {
    super();
    const { id, radius, height, length } = pack.ids.unitTypes[unitType];
    [this.radius, this.height] = [radius, height];
    this.isPerson = pack.isPerson(unitType);
    const solid = (color: string, metalness = 0): MeshStandardMaterial =>
      new MeshStandardMaterial({ color, metalness, roughness: 0.55 });
    const [steel, leather, trim] = [solid("#dfe6ee", 0.35), solid("#2b2f3a"), solid("#e0ac3f", 0.3)];
    const { body } = this;
    this.cloth = solid(pack.colour("units", id));
    this.materials = [steel, leather, trim, this.cloth];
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
    this.weapon = new Weapon(pack, steel, trim);
    const outlying = pack.outlyingParts(unitType);
    this.hull = new Hull(pack, (each) => !this.isPerson || outlying.has(each), this.cloth, steel);
    if (length > 2 * radius) {
      // A band across the front shows which way a long body points.
      const band = new BoxGeometry(1.3 * radius, 0.25 * radius, radius);
      part(this.hull, band, trim, 0, Math.max(radius, height - radius), length / 2 - 0.5 * radius);
    }
    body.visible = this.arm.visible = this.weapon.visible = this.isPerson;
    this.add(body, this.hull, this.weapon);
  }

  /** `flash` is 1 at a hit, and dies away. */
  update(drawn: DrawnUnit, { seconds }: Frame, flash: number): void {
    const { unit } = drawn;
    const ease = (rate: number): number => 1 - Math.exp(-rate * seconds);
    const place = new Vector3(...drawn.position).setY(0);
    // A unit that comes into sight neither walks to its place nor falls a second time.
    const walked = unit.parent !== 0 || !this.last ? 0 : Math.min(1, place.distanceTo(this.last));
    this.fallen += ((unit.hp > 0 ? 0 : 1) - this.fallen) * (this.last ? ease(7) : 1);
    this.last = place;
    this.stride += (2 * Math.PI * walked) / strideMetres;
    this.pace += (Math.min(1, walked / Math.max(seconds, 0.001) / 4) - this.pace) * ease(12);
    this.hull.update(drawn);
    this.hull.scale.y = 1 - 0.7 * this.fallen;
    if (!this.isPerson) return;
    this.body.visible = !this.isHeadless;
    this.pose(drawn, flash);
    this.weapon.update(drawn, ease(22));
    const shoulder = new Vector3(0.34, 1.3, 0).multiply(this.body.scale);
    stretch(this.arm, shoulder, this.weapon.visible ? this.weapon.hand : shoulder.clone().setY(0.6 * shoulder.y));
    this.arm.visible = this.fallen < 0.1 && Math.abs(this.body.rotation.x) < 0.5;
  }

  private pose(drawn: DrawnUnit, flash: number): void {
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
    body.rotation.x = rolled + 0.14 * this.pace - 0.35 * flash - 1.5 * this.fallen;
    // A roll turns about the middle, and a unit in hit-stop trembles.
    const trembles = animation?.rate === 0 && unit.hp > 0 && flash > 0.1;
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
