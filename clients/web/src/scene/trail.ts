import {
  AdditiveBlending,
  BufferAttribute,
  BufferGeometry,
  type ColorRepresentation,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
} from "three";

import type { Pose } from "../pack.js";

const mostRungs = 96;
const lifeSeconds = 0.22;

/** The ribbon that a blade leaves. It fades by the match's time, so it stays while a recording is paused. */
export class Trail extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private rungs: (Pose & { at: number })[] = [];

  constructor(color: ColorRepresentation) {
    super(
      new BufferGeometry(),
      new MeshBasicMaterial({
        color,
        vertexColors: true,
        transparent: true,
        blending: AdditiveBlending,
        side: DoubleSide,
        depthWrite: false,
      }),
    );
    const quads = Array.from({ length: mostRungs - 1 }, (_, i) => [0, 1, 2, 1, 3, 2].map((corner) => 2 * i + corner));
    this.geometry.setIndex(quads.flat());
    for (const name of ["position", "color"]) {
      this.geometry.setAttribute(name, new BufferAttribute(new Float32Array(6 * mostRungs), 3));
    }
    this.frustumCulled = false;
  }

  extend(pose: Pose, seconds: number): void {
    this.rungs.push({ ...pose, at: seconds });
  }

  fade(seconds: number): void {
    this.rungs = this.rungs.filter(({ at }) => at <= seconds && seconds - at < lifeSeconds).slice(-mostRungs);
    this.visible = this.rungs.length > 1;
    if (!this.visible) return;
    const { position, color } = this.geometry.attributes;
    for (const [i, { base, tip, at }] of this.rungs.entries()) {
      const glow = 0.8 * (1 - (seconds - at) / lifeSeconds) ** 2;
      position.setXYZ(2 * i, base.x, base.y, base.z).setXYZ(2 * i + 1, tip.x, tip.y, tip.z);
      color.setXYZ(2 * i, 0, 0, 0).setXYZ(2 * i + 1, glow, glow, glow);
    }
    position.needsUpdate = color.needsUpdate = true;
    this.geometry.setDrawRange(0, 6 * (this.rungs.length - 1));
  }
}
