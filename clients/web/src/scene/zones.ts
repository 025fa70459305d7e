import { type Epoch, type Zone, ZoneKind } from "@riposte/client";
import {
  CircleGeometry,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";

import type { Pack } from "../pack.js";
import { radians } from "./stage.js";

/** Metres by which a zone's floor lies over the ground, so that the two do not flicker. */
const lift = 0.02;

/** A metre each way: a faint floor, and a wall that fades upward. A box is a cylinder with four sides. */
function shapeOf({ shape }: Zone, color: string): Group {
  const [radius, sides] = shape === ZoneKind.Box ? [Math.SQRT1_2, 4] : [0.5, 64];
  const wall = new CylinderGeometry(radius, radius, 1, sides, 8, true, Math.PI / 4).translate(0, 0.5, 0);
  const corners = wall.attributes.position;
  const shades = Array.from({ length: corners.count }, (_, i) => [1, 1, 1, 0.06 + (1 - corners.getY(i)) ** 5]);
  wall.setAttribute("color", new Float32BufferAttribute(shades.flat(), 4));
  const floor = new CircleGeometry(radius, sides, Math.PI / 4).rotateX(-Math.PI / 2);
  // The offset lets a zone win over a solid that has the same outline.
  const look = { color, transparent: true, depthWrite: false, polygonOffset: true, polygonOffsetFactor: -2 };
  return new Group().add(
    new Mesh(wall, new MeshBasicMaterial({ ...look, opacity: 0.6, side: DoubleSide, vertexColors: true })),
    new Mesh(floor, new MeshBasicMaterial({ ...look, opacity: 0.16 })),
  );
}

/** The zones of one epoch's arena, at their present size. */
export class Zones extends Group {
  constructor(
    private readonly epoch: Epoch,
    pack: Pack,
  ) {
    super();
    const { arena, mode } = epoch.welcome;
    for (const zone of epoch.standing.zones) {
      const row = { arena, zone: zone.id };
      const modes = pack.cell("zones", "client_modes", row);
      const shape = shapeOf(zone, pack.colour("zones", zone.id, row));
      shape.position.set(...zone.base).y += lift;
      shape.rotation.y = radians(zone.yaw);
      shape.scale.set(...zone.size);
      shape.visible = modes === "" || modes.split(" ").includes(mode);
      this.add(shape);
    }
  }

  /** A scale changes in steps, so the size eases after it. A zone that another mode scales is not drawn. */
  update(seconds: number): void {
    for (const [place, { size, scale }] of this.epoch.standing.zones.entries()) {
      const shape = this.children[place];
      shape.scale.lerp(new Vector3(...size), 1 - Math.exp(-12 * seconds));
      for (const part of shape.children) part.visible = scale !== undefined && scale > 0;
    }
  }
}
