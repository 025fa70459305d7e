import { Blocks, type Level } from "@riposte/client";
import { Box3, BufferAttribute, BufferGeometry, DoubleSide, Group, Mesh, type Ray, Sphere, Vector3 } from "three";
import { MeshBVH } from "three-mesh-bvh";

import { levelMaterial } from "./level-material.js";

/** Few enough that a chunk's tree is built within a frame, and enough that a huge level takes few draw calls. */
const chunkTriangles = 8192;

/** Neighbouring triangles that block the same things. A chunk that is out of view is not drawn. */
class Chunk extends Mesh {
  readonly bounds = new Box3();
  /** It is built when a ray first comes near, since most of a large level is never near one. */
  private tree: MeshBVH | null = null;

  constructor(
    vertices: BufferAttribute,
    corners: Uint32Array,
    readonly blocks: number,
  ) {
    super(new BufferGeometry().setAttribute("position", vertices).setIndex(new BufferAttribute(corners, 1)));
    const corner = new Vector3();
    for (const index of corners) this.bounds.expandByPoint(corner.fromBufferAttribute(vertices, index));
    this.geometry.boundingBox = this.bounds;
    this.geometry.boundingSphere = this.bounds.getBoundingSphere(new Sphere());
  }

  distanceAlong(ray: Ray, far: number): number {
    if (this.bounds.distanceToPoint(ray.origin) > far || !ray.intersectsBox(this.bounds)) return far;
    this.tree ??= new MeshBVH(this.geometry, { setBoundingBox: false });
    return Math.min(far, this.tree.raycastFirst(ray, DoubleSide, 0, far)?.distance ?? far);
  }
}

/** Three times the middle of each triangle. */
function middlesOf({ vertices, triangles }: Level): Float32Array {
  const middles = new Float32Array(triangles.length);
  for (let i = 0; i < triangles.length; ++i) {
    for (let axis = 0; axis < 3; ++axis) middles[i - (i % 3) + axis] += vertices[3 * triangles[i] + axis];
  }
  return middles;
}

/** Cuts a list of triangles across its longest side, again and again, until each part is a chunk's worth. */
function partsOf(list: Uint32Array, middles: Float32Array): Uint32Array[] {
  if (list.length <= chunkTriangles) return list.length > 0 ? [list] : [];
  const [box, middle] = [new Box3(), new Vector3()];
  for (let i = 0; i < list.length; ++i) box.expandByPoint(middle.fromArray(middles, 3 * list[i]));
  const sides = box.getSize(new Vector3()).toArray();
  const axis = sides.indexOf(Math.max(...sides));
  const cut = box.getCenter(middle).getComponent(axis);
  let below = 0;
  for (let i = 0; i < list.length; ++i) {
    const triangle = list[i];
    if (middles[3 * triangle + axis] >= cut) continue;
    list[i] = list[below];
    list[below++] = triangle;
  }
  // Triangles that all have one middle cannot be cut apart.
  below ||= list.length >> 1;
  return [...partsOf(list.subarray(0, below), middles), ...partsOf(list.subarray(below), middles)];
}

function cornersOf(list: Uint32Array, { triangles }: Level): Uint32Array {
  const corners = new Uint32Array(3 * list.length);
  for (let i = 0; i < corners.length; ++i) corners[i] = triangles[3 * list[Math.floor(i / 3)] + (i % 3)];
  return corners;
}

function trianglesThatBlock(blocks: number, level: Level): Uint32Array {
  const list = new Uint32Array(level.blocks.length);
  let count = 0;
  for (let i = 0; i < list.length; ++i) if (level.blocks[i] === blocks) list[count++] = i;
  return list.subarray(0, count);
}

/** A mesh level, to draw and to cast rays at. */
export class LevelMesh extends Group {
  readonly bounds = new Box3();
  private readonly chunks: Chunk[] = [];

  constructor(level: Level) {
    super();
    const vertices = new BufferAttribute(level.vertices, 3);
    const middles = middlesOf(level);
    for (const blocks of new Set(level.blocks)) {
      const material = levelMaterial(blocks);
      for (const part of partsOf(trianglesThatBlock(blocks, level), middles)) {
        const chunk = new Chunk(vertices, cornersOf(part, level), blocks);
        Object.assign(chunk, { material, castShadow: (blocks & Blocks.Sight) !== 0, receiveShadow: true });
        this.bounds.union(chunk.bounds);
        this.chunks.push(chunk);
        this.add(chunk);
      }
    }
  }

  /** Metres to the first triangle that stops any of `blocks`, or `far` if none is nearer. */
  distanceAlong(ray: Ray, far: number, blocks: Blocks): number {
    return this.chunks.reduce((least, chunk) => (chunk.blocks & blocks ? chunk.distanceAlong(ray, least) : least), far);
  }
}
