import { type Description, SolidShape } from "@riposte/client";
import {
  BoxGeometry,
  type BufferGeometry,
  CanvasTexture,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";

import { radians } from "./stage.js";

type Arena = Description["arenas"][number];
type Solid = Arena["solids"][number];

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

function shapeOf({ shape, size: { x, y, z } }: Solid): BufferGeometry {
  const geometry = shape === SolidShape.Pillar ? new CylinderGeometry(x / 2, x / 2, y, 28) : new BoxGeometry(x, y, z);
  geometry.translate(0, y / 2, 0);
  if (shape !== SolidShape.Ramp) return geometry;
  const corners = geometry.attributes.position;
  for (let i = 0; i < corners.count; ++i) if (corners.getZ(i) < 0) corners.setY(i, 0);
  geometry.computeVertexNormals();
  return geometry;
}

/** An arena, or with none the open floor. */
export class Scenery extends Group {
  readonly solids: Mesh[] = [];
  private readonly floor = new Mesh(
    new PlaneGeometry(floorMetres, floorMetres).rotateX(-Math.PI / 2),
    new MeshStandardMaterial({ map: tiles }),
  );

  constructor(arena: Arena | undefined) {
    super();
    this.floor.receiveShadow = true;
    this.floor.visible = arena?.hasFloor ?? true;
    this.add(this.floor);
    for (const solid of arena?.solids ?? []) {
      const color = { [SolidShape.Box]: "#8d8a86", [SolidShape.Ramp]: "#a08a6c", [SolidShape.Pillar]: "#b3a893" };
      const mesh = new Mesh(shapeOf(solid), new MeshStandardMaterial({ color: color[solid.shape], roughness: 0.9 }));
      mesh.position.copy(solid.base);
      mesh.rotation.y = radians(solid.yaw);
      mesh.castShadow = mesh.receiveShadow = true;
      this.solids.push(mesh);
      this.add(mesh);
    }
  }

  /** The floor has no edge, as it keeps under the camera. */
  follow(x: number, z: number): void {
    this.floor.position.set(x, 0, z).divideScalar(textureMetres).round().multiplyScalar(textureMetres);
  }
}
