import { Box3, Mesh, type Object3D, SkinnedMesh, Vector3 } from "three";

import { nodesOf, originalOf } from "./rig.js";

/** A bone whose skin is less long than this share of the model, such as a finger, moves with its parent. */
const leastShare = 0.14;
/** Of a mesh's vertices, no more than these are looked at. */
const mostSamples = 4000;

/** A stiff part of a ragdoll, as a row of balls. */
export interface Limb {
  /** A place in `nodesOf`. */
  node: number;
  /** An earlier limb, or -1 for the first. */
  parent: number;
  /** In the node's own space. */
  centres: Vector3[];
  /** In metres. */
  radius: number;
}

function heaviestBone(mesh: SkinnedMesh, vertex: number): Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const weights = [0, 1, 2, 3].map((i) => skinWeight.getComponent(vertex, i));
  return originalOf(mesh.skeleton.bones[skinIndex.getComponent(vertex, weights.indexOf(Math.max(...weights)))]);
}

/** The vertices that each node moves. A sword or a helmet does not count, unless the model is all of such pieces. */
function skinOf(scene: Object3D): Map<Object3D, Vector3[]> {
  const meshes: Mesh[] = [];
  scene.traverseVisible((node) => node instanceof Mesh && meshes.push(node as Mesh));
  const skinned = meshes.filter((mesh): boolean => mesh instanceof SkinnedMesh);
  const skin = new Map<Object3D, Vector3[]>(nodesOf(scene).map((node) => [node, []]));
  for (const mesh of skinned.length > 0 ? skinned : meshes) {
    const { count } = mesh.geometry.attributes.position;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / mostSamples)) {
      const owner = mesh instanceof SkinnedMesh ? heaviestBone(mesh as SkinnedMesh, vertex) : mesh;
      skin.get(owner)?.push(mesh.localToWorld(mesh.getVertexPosition(vertex, new Vector3())));
    }
  }
  return skin;
}

const lengthOf = (points: Vector3[]): number => new Box3().setFromPoints(points).getSize(new Vector3()).length();

function ballsOf(node: Object3D, points: Vector3[]): Pick<Limb, "centres" | "radius"> {
  const box = new Box3().setFromPoints(points.map((point) => node.worldToLocal(point.clone())));
  const sides = box.getSize(new Vector3()).toArray();
  const [thin, wide, long] = [...sides].sort((first, second) => first - second);
  const radius = Math.max((thin + wide) / 4.5, long / 12);
  const along = new Vector3().setComponent(sides.indexOf(long), long / 2 - radius);
  const steps = long > 4.5 * radius ? [-1, 0, 1] : long > 2.8 * radius ? [-1, 1] : [0];
  return {
    centres: steps.map((step) => box.getCenter(new Vector3()).addScaledVector(along, step)),
    radius: radius * Math.abs(node.getWorldScale(new Vector3()).y),
  };
}

/** From its skin alone, so any creature will do, whatever its bones are called. */
export function limbsOf(scene: Object3D): Limb[] {
  const nodes = nodesOf(scene);
  const skin = skinOf(scene);
  const least = leastShare * new Box3().setFromPoints([...skin.values()].flat()).getSize(new Vector3()).y;
  for (const [node, points] of [...skin].reverse()) {
    if (lengthOf(points) > least) continue;
    if (node.parent) skin.get(node.parent)?.push(...points);
    skin.delete(node);
  }
  const kept = [...skin.keys()];
  return kept.map((node, place) => {
    let above = node.parent;
    while (above && !skin.has(above)) above = above.parent;
    const parent = above ? kept.indexOf(above) : Math.min(0, place - 1);
    return { node: nodes.indexOf(node), parent, ...ballsOf(node, skin.get(node) ?? []) };
  });
}
