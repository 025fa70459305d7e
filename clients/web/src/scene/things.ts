import { AreaShape, type Description, type DrawnThing, ProjectileKind, Stage } from "@riposte/client";
import {
  AdditiveBlending,
  type BufferGeometry,
  CircleGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  OctahedronGeometry,
  PlaneGeometry,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";

import type { Pack, Row } from "../pack.js";
import type { Model } from "./models/model.js";
import { radians, strike } from "./stage.js";

/** A cone or a box as it is seen from above. It lies ahead, along z. */
function footprintOf({ shape, size, arc }: Description["projectiles"][number]): BufferGeometry {
  const flat =
    shape === AreaShape.Cone
      ? new CircleGeometry(size.z, 40, -radians(90 + arc / 2), radians(arc))
      : new PlaneGeometry(size.x, size.z).translate(0, -size.z / 2, 0);
  return flat.rotateX(-Math.PI / 2).translate(0, 0.04, 0);
}

/** A projectile, an area or a pickup. */
export class Prop extends Group {
  readonly modelRow: Row | undefined;
  private readonly isMissile: boolean;
  private readonly isPickup: boolean;
  private dressed: { model: Model; copy: Group } | null = null;

  constructor(pack: Pack, { thing }: DrawnThing) {
    super();
    const type = thing.stage === Stage.Pickup ? undefined : pack.ids.projectiles[thing.type - 1];
    this.isMissile = type?.kind === ProjectileKind.Missile;
    this.isPickup = !type;
    this.modelRow = type
      ? pack.modelOf("projectiles", type.id)
      : pack.modelOf("items", pack.ids.items[thing.type - 1].id);
    if (!type) {
      const color = pack.colour("items", pack.ids.items[thing.type - 1].id);
      const gem = new MeshStandardMaterial({ color, emissive: color, emissiveIntensity: 0.5, flatShading: true });
      this.add(new Mesh(new OctahedronGeometry(0.24).translate(0, 0.55, 0), gem));
      this.children[0].castShadow = true;
      return;
    }
    const color = pack.colour("projectiles", type.id);
    const glow = (opacity: number): MeshBasicMaterial =>
      new MeshBasicMaterial({ color, opacity, transparent: true, blending: AdditiveBlending, depthWrite: false });
    const radius = Math.max(0.045, type.radius);
    if (this.isMissile) {
      const tail = Math.max(1, 0.4 / radius);
      this.add(new Mesh(new SphereGeometry(radius, 12, 8).scale(1, 1, tail), new MeshBasicMaterial({ color })));
      this.add(new Mesh(new SphereGeometry(1.7 * radius, 12, 8).scale(1, 1, 1.3 * tail), glow(0.35)));
      return;
    }
    if (type.shape !== AreaShape.Sphere) {
      const footprint = footprintOf(type);
      this.add(new Mesh(footprint, glow(0.25)));
      this.add(new LineSegments(new EdgesGeometry(footprint), new LineBasicMaterial({ color })));
      return;
    }
    for (const [disc, opacity] of [
      [new CircleGeometry(radius, 40), 0.16],
      [new RingGeometry(0.96 * radius, radius, 48), 0.8],
    ] as const) {
      this.add(new Mesh(disc.rotateX(-Math.PI / 2).translate(0, 0.04, 0), glow(opacity)));
    }
  }

  /** An area keeps its outline, which says how far it reaches. */
  dress(model: Model | null): void {
    if (!model || model === this.dressed?.model) return;
    this.dressed?.copy.removeFromParent();
    for (const shape of this.children) shape.visible = !this.isMissile && !this.isPickup;
    this.dressed = { model, copy: model.copy() };
    if (this.isPickup) this.dressed.copy.position.y = 0.4;
    this.add(this.dressed.copy);
  }

  /** Its model's geometry is shared, and stays. */
  override dispose(): void {
    this.dressed?.copy.removeFromParent();
    strike(this);
  }

  update({ thing, position, yaw }: DrawnThing, matchSeconds: number): void {
    this.position.set(...position);
    const heading = new Vector3(...thing.velocity);
    if (thing.stage === Stage.Pickup) this.rotation.y = 2 * matchSeconds;
    else if (!this.isMissile) this.rotation.y = radians(yaw);
    else if (heading.lengthSq() > 0) this.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), heading.normalize());
    this.scale.setScalar(thing.stage === Stage.Waiting ? 0.9 + 0.1 * Math.sin(14 * matchSeconds) : 1);
  }
}
