import { Blocks, type DrawnUnit, type Epoch, type Solid, SolidShape } from "@riposte/client";
import { BoxGeometry, type BufferGeometry, CylinderGeometry, Mesh, MeshStandardMaterial, Vector3 } from "three";

import { seeThroughMaterial } from "./level-material.js";
import { radians } from "./stage.js";

const colours = { [SolidShape.Box]: "#8d8a86", [SolidShape.Ramp]: "#a08a6c", [SolidShape.Pillar]: "#b3a893" };
const moverColour = "#b5763c";
/** The predictor's own two figures, so that a lift and its rider catch up with news together. */
const smoothingSeconds = 0.08;
const mostSmoothedMetres = 3;
/** A unit that stands within this many metres of a moving lift's top is taken to ride it. */
const riderGap = 0.5;

function shapeOf({ shape, size: { x, y, z } }: Solid): BufferGeometry {
  const geometry = shape === SolidShape.Pillar ? new CylinderGeometry(x / 2, x / 2, y, 28) : new BoxGeometry(x, y, z);
  geometry.translate(0, y / 2, 0);
  if (shape !== SolidShape.Ramp) return geometry;
  const corners = geometry.attributes.position;
  for (let i = 0; i < corners.count; ++i) if (corners.getZ(i) < 0) corners.setY(i, 0);
  geometry.computeVertexNormals();
  return geometry;
}

/** A box, a ramp or a pillar, which may be a door or a lift. */
export class SolidMesh extends Mesh {
  readonly blocks: number;
  /** Where the snapshots put it in the last frame, and how far from there it was drawn. */
  private last: { epoch: Epoch; tick: number; place: Vector3 } | null = null;
  private readonly offset = new Vector3();

  constructor(readonly solid: Solid) {
    super(shapeOf(solid));
    this.blocks = (Blocks.Bodies | Blocks.Shots | Blocks.Sight) & ~solid.passes;
    this.castShadow = this.receiveShadow = (this.blocks & Blocks.Sight) !== 0;
    const color = solid.variable === 0 ? colours[solid.shape] : moverColour;
    // The offset lets a lift win over a floor that it is flush with.
    const offset = { polygonOffset: solid.variable !== 0, polygonOffsetFactor: -0.5, polygonOffsetUnits: -1 };
    this.material = this.castShadow
      ? new MeshStandardMaterial({ color, roughness: 0.9, ...offset })
      : seeThroughMaterial(this.blocks);
    this.position.copy(solid.base);
    this.rotation.y = radians(solid.yaw);
  }

  /** `predicted` is the player's unit, if the picture is predicted. */
  move(epoch: Epoch, tick: number, predicted: DrawnUnit | undefined): void {
    const [base, last] = [epoch.placeOf(this.solid, tick), this.last];
    this.visible = base !== null;
    if (!base) return;
    const place = new Vector3(...base);
    this.last = { epoch, tick, place };
    const revised = last?.epoch === epoch && epoch.placeOf(this.solid, last.tick);
    if (revised) {
      this.offset.add(last.place).sub(new Vector3(...revised));
      this.offset.multiplyScalar(Math.exp(-Math.max(0, tick - last.tick) / epoch.welcome.tickRate / smoothingSeconds));
    }
    if (!revised || this.offset.length() > mostSmoothedMetres) this.offset.setScalar(0);
    this.position.copy(place).add(this.offset);
    if (revised && predicted && (place.y !== last.place.y || Math.abs(this.offset.y) > 0.002)) this.carry(predicted);
    this.updateMatrixWorld();
  }

  /** The predictor knows when a lift starts and stops before the snapshots show it, so its rider is the better guide. */
  private carry({ unit, position }: DrawnUnit): void {
    const { shape, size, base, travel } = this.solid;
    const { x, y, z } = new Vector3(...position).sub(this.position).applyQuaternion(this.quaternion.clone().invert());
    const isOver =
      shape === SolidShape.Pillar
        ? Math.hypot(x, z) < size.x / 2
        : shape === SolidShape.Box && Math.abs(x) < size.x / 2 && Math.abs(z) < size.z / 2;
    if (!unit.grounded || !isOver || Math.abs(y - size.y) > riderGap) return;
    const [lowest, highest] = [base.y + Math.min(0, travel.y), base.y + Math.max(0, travel.y)];
    this.position.y = Math.max(lowest, Math.min(highest, position[1] - size.y));
  }
}
