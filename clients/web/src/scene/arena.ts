import { type Arena, Blocks, type DrawnUnit, type Epoch, readLevel } from "@riposte/client";
import {
  CanvasTexture,
  DoubleSide,
  Group,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Ray,
  Raycaster,
  RepeatWrapping,
  SRGBColorSpace,
  Vector3,
} from "three";

import { LevelMesh } from "./level.js";
import { materialsOf, type Model } from "./models/model.js";
import { nameOf, nodesOf } from "./models/rig.js";
import type { Obstacles } from "./orbit.js";
import { SolidMesh } from "./solid.js";
import { mirrored, strike } from "./stage.js";

/** Metres at which the fog hides all. On a level it is half as much again as the level's diagonal, within these. */
const view = { least: 85, most: 1000 };
const floorMetres = 256;
/** The texture has four tiles, of two metres each. */
const textureMetres = 4;

function paintTiles(): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 256, height: 256 });
  const brush = canvas.getContext("2d");
  for (let tile = 0; brush && tile < 4; ++tile) {
    const [x, y] = [128 * (tile % 2), 128 * (tile >> 1)];
    brush.fillStyle = "#414a5c";
    brush.fillRect(x, y, 128, 128);
    brush.fillStyle = ["#5b6579", "#555f73", "#535c6f", "#596376"][tile];
    brush.fillRect(x + 2, y + 2, 124, 124);
  }
  const texture = new CanvasTexture(canvas);
  Object.assign(texture, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4, colorSpace: SRGBColorSpace });
  texture.repeat.setScalar(floorMetres / textureMetres);
  return texture;
}

const tiles = paintTiles();

/** A mesh that `content level` has made a row of, such as a zone or a door. Those are drawn from their rows. */
function isMarker(node: Object3D): boolean {
  const { riposte, variable } = node.userData as Record<string, unknown>;
  return /^(\w+:)*@/.test(nameOf(node)) || riposte !== undefined || variable !== undefined;
}

/** An arena, or with none the open floor. */
export class Scenery extends Group implements Obstacles {
  private readonly solids: SolidMesh[];
  private readonly level: LevelMesh | null;
  private dressed: { model: Model; copy: Group } | null = null;
  private readonly floor = new Mesh(
    new PlaneGeometry(floorMetres, floorMetres).rotateX(-Math.PI / 2),
    new MeshStandardMaterial({ map: tiles }),
  );

  /** It throws if the arena's level cannot be read. */
  constructor(arena: Arena | undefined) {
    super();
    this.level = arena?.level.length ? new LevelMesh(readLevel(arena.level)) : null;
    this.solids = arena?.solids.map((solid) => new SolidMesh(solid)) ?? [];
    this.floor.receiveShadow = true;
    this.floor.visible = !this.level && (arena?.hasFloor ?? true);
    for (const part of [this.level ?? this.floor, ...this.solids]) this.add(part);
  }

  /** Draws the arena's model in its level's place. What stops a camera or a shot is still the level. */
  dress(model: Model | null): void {
    if (model === (this.dressed?.model ?? null)) return;
    this.dressed?.copy.removeFromParent();
    this.dressed = model && { model, copy: model.copy() };
    if (this.level) this.level.visible = !model;
    if (!this.dressed) return;
    for (const node of nodesOf(this.dressed.copy)) if (isMarker(node)) node.visible = false;
    // A level is solid from both sides, so a floor must also be seen from below, and cast a shadow.
    for (const material of materialsOf(this.dressed.copy)) material.side = DoubleSide;
    this.add(this.dressed.copy);
  }

  /** Its model's geometry is shared, and stays. */
  override dispose(): void {
    this.dress(null);
    strike(this);
  }

  get viewDistance(): number {
    const diagonal = this.level?.bounds.getSize(new Vector3()).length() ?? 0;
    return Math.max(view.least, Math.min(view.most, 1.5 * diagonal));
  }

  /** The ground in the middle of the arena, as it is seen from above. */
  get middle(): Vector3 {
    if (!this.level) return new Vector3();
    const { min, max } = this.level.bounds;
    const down = new Ray(min.clone().lerp(max, 0.5).setY(max.y), new Vector3(0, -1, 0));
    return down.at(this.level.distanceAlong(down, max.y - min.y, Blocks.Sight), new Vector3());
  }

  /** The floor has no edge, as it keeps under the camera. */
  follow(x: number, z: number): void {
    this.floor.position.set(x, 0, z).divideScalar(textureMetres).round().multiplyScalar(textureMetres);
  }

  /** Puts doors and lifts where a picture has them. `predicted` is the player's unit, if the picture is predicted. */
  move(epoch: Epoch, tick: number, predicted: DrawnUnit | undefined): void {
    for (const mesh of this.solids) if (mesh.solid.variable !== 0) mesh.move(epoch, tick, predicted);
  }

  distanceAlong(ray: Ray, far: number, blocks: Blocks): number {
    const { origin, direction } = ray;
    const floor = this.floor.visible && direction.y < 0 && origin.y > 0 ? origin.y / -direction.y : far;
    const solids = this.solids.filter((mesh) => mesh.visible && mesh.blocks & blocks);
    const [solid] = new Raycaster(mirrored(origin), mirrored(direction), 0, far).intersectObjects(solids, false);
    const nearest = Math.min(floor, solid?.distance ?? far);
    return this.level?.distanceAlong(ray, nearest, blocks) ?? nearest;
  }
}
