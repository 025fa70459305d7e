import { type DrawnUnit, hurtboxesOf } from "@riposte/client";
import { CylinderGeometry, Group, type Material, Mesh, SphereGeometry, Vector3 } from "three";

import type { Pack } from "../pack.js";
import { stretch } from "./stage.js";

/** A capsule whose length can change with no new geometry. */
class Limb extends Group {
  private readonly shaft: Mesh;
  private readonly ends: Mesh[];

  constructor(material: Material) {
    super();
    const ball = new SphereGeometry(1, 16, 12);
    this.shaft = new Mesh(new CylinderGeometry(1, 1, 1, 16, 1, true).rotateX(Math.PI / 2), material);
    this.ends = [new Mesh(ball, material), new Mesh(ball, material)];
    this.add(this.shaft, ...this.ends);
  }

  place(base: Vector3, tip: Vector3, radius: number, material: Material): void {
    for (const mesh of [this.shaft, ...this.ends]) {
      Object.assign(mesh, { material, castShadow: !material.transparent }).scale.setScalar(radius);
    }
    stretch(this.shaft, base, tip);
    this.ends[0].position.copy(base);
    this.ends[1].position.copy(tip);
  }
}

/** Some of a unit's hurtboxes as solid shapes, in its own space: all of a car, or the tail of a beast. */
export class Hull extends Group {
  private readonly limbs: Limb[] = [];

  constructor(
    private readonly pack: Pack,
    private readonly shows: (part: number) => boolean,
    private readonly skin: Material,
    private readonly armour: Material,
  ) {
    super();
  }

  update(drawn: DrawnUnit): void {
    const boxes = hurtboxesOf({ ...drawn, position: [0, 0, 0], yaw: 0 }, this.pack.ids).filter(({ part }) =>
      this.shows(part),
    );
    for (const [i, { base, tip, radius, blocks }] of boxes.entries()) {
      if (i === this.limbs.length) this.add((this.limbs[i] = new Limb(this.skin)));
      this.limbs[i].place(new Vector3(...base), new Vector3(...tip), radius, blocks ? this.armour : this.skin);
    }
    for (const [i, limb] of this.limbs.entries()) limb.visible = i < boxes.length;
  }
}
