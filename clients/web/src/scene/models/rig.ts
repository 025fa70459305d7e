import { Matrix4, type Object3D, Quaternion, SkinnedMesh, Vector3 } from "three";

import type { Row } from "../../pack.js";

/** The position, rotation and scale of each of a model's nodes, in the order of `nodesOf`. */
export type Pose = Float32Array;
export const poseStride = 10;
export const poseOffsets = { position: 0, quaternion: 3, scale: 7 };

const torso = /spine|chest|torso/;
const control = /(^|[^a-z])ik|ik($|[^a-z])|control|ctrl|roll|target|pole/;
const rightSide = /right|(^|[^a-z])r($|[^a-z])/;

/** Parents come first, and a copy has the same order. */
export function nodesOf(object: Object3D): Object3D[] {
  const nodes: Object3D[] = [];
  object.traverse((node) => nodes.push(node));
  return nodes;
}

/** As the file has it. The loaders change `name` itself. */
export function nameOf({ userData, name }: Object3D): string {
  return String(userData.name ?? userData.originalName ?? name);
}

/** The FBX loader gives each further mesh a copy of a bone, as that bone's child. This is the bone itself. */
export function originalOf(bone: Object3D): Object3D {
  const isCopy = bone.parent?.type === "Bone" && bone.type === "Bone" && bone.parent.name === bone.name;
  return isCopy && bone.parent ? originalOf(bone.parent) : bone;
}

/** A model's bones by what they are for. Each is a place in `nodesOf`, or -1. */
export class Rig {
  readonly nodes: Object3D[];
  readonly parents: number[];
  readonly rest: Pose;
  readonly root: number;
  /** From the first bone of the upper body up to the chest. */
  readonly spine: number[] = [];
  /** The first of those, and all that it carries. */
  readonly upperBody: number[];
  readonly feet: number[];
  readonly head: number;
  readonly rightHand: number;

  /** It throws if the row names a bone that the model lacks. */
  constructor(scene: Object3D, row: Row) {
    const nodes = (this.nodes = nodesOf(scene));
    const places = new Map<Object3D | null, number>(nodes.map((node, place) => [node, place]));
    this.parents = nodes.map(({ parent }) => places.get(parent) ?? -1);
    this.rest = new Float32Array(
      nodes.flatMap(({ position, quaternion, scale }) => [...position, ...quaternion, ...scale]),
    );
    const given = (name: string): number => {
      const place = this.find(name);
      if (place < 0) throw new Error(`it has no bone ${name}`);
      return place;
    };
    this.root = row.root ? given(row.root) : -1;
    const torsos = this.like(torso);
    for (let bone = row.upper_body ? given(row.upper_body) : torsos.at(0); bone !== undefined; ) {
      this.spine.push(bone);
      bone = torsos.find((each) => this.parents[each] === this.spine.at(-1));
    }
    this.upperBody = this.spine.length > 0 ? nodesOf(nodes[this.spine[0]]).map((node) => places.get(node) ?? 0) : [];
    const feet = this.like(/foot|ankle/);
    this.feet =
      row.feet?.split(";").flatMap((name) => (name.trim() ? given(name.trim()) : [])) ??
      feet.filter((each) => !feet.includes(this.parents[each]));
    this.head = this.like(/head/).at(0) ?? -1;
    this.rightHand = [...this.like(/hand.?slot|weapon/, rightSide), ...this.like(/hand/, rightSide)].at(0) ?? -1;
  }

  find(name: string): number {
    return this.nodes.findIndex((node) => nameOf(node) === name);
  }

  /** Where a pose has a node, in the model's space. */
  matrixOf(pose: Pose, node: number): Matrix4 {
    const [matrix, own] = [new Matrix4(), new Matrix4()];
    for (let each = node; each >= 0; each = this.parents[each]) {
      const at = each * poseStride;
      own.compose(
        new Vector3().fromArray(pose, at),
        new Quaternion().fromArray(pose, at + poseOffsets.quaternion),
        new Vector3().fromArray(pose, at + poseOffsets.scale),
      );
      matrix.premultiply(own);
    }
    return matrix;
  }

  /** Those whose names fit all the patterns, and that are not an animator's controls. */
  private like(...patterns: RegExp[]): number[] {
    const hasBones = this.nodes.some(({ type }) => type === "Bone");
    return this.nodes.flatMap((node, place) => {
      const name = nameOf(node).toLowerCase();
      const isBone = hasBones ? node.type === "Bone" && originalOf(node) === node : !(node instanceof SkinnedMesh);
      return isBone && !control.test(name) && patterns.every((pattern) => pattern.test(name)) ? [place] : [];
    });
  }
}
