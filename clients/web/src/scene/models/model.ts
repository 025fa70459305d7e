import {
  Camera,
  Group,
  Light,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  SkinnedMesh,
  Texture,
} from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import type { Row } from "../../pack.js";
import { Clip } from "./clip.js";
import { type Limb, limbsOf } from "./limbs.js";
import { nameOf, nodesOf, Rig } from "./rig.js";

/** The page has no surroundings for metal to mirror, so a pure metal would be black. */
const mostMetalness = 0.4;

export function meshesOf(object: Object3D): Mesh[] {
  return nodesOf(object).filter((node): node is Mesh => node instanceof Mesh);
}

export function materialsOf(object: Object3D): Material[] {
  return [...new Set(meshesOf(object).flatMap(({ material }) => material))];
}

function texturesOf(material: Material): [string, Texture][] {
  return Object.entries(material).filter((entry): entry is [string, Texture] => entry[1] instanceof Texture);
}

function patternsOf(text: string): RegExp[] {
  const escaped = (part: string): string => part.replace(/[^\w\s]/g, "\\$&");
  return text.split(";").flatMap((each) => {
    const pattern = each.trim().split("*").map(escaped).join(".*");
    return pattern ? [new RegExp(`^${pattern}$`, "i")] : [];
  });
}

function prepareMaterial(material: Material, texture: Texture | null): void {
  // An image that did not come would be drawn black.
  for (const [slot, { image }] of texturesOf(material)) if (!image) Object.assign(material, { [slot]: null });
  if (texture) (Object.assign(material, { map: texture }) as MeshStandardMaterial).color.set("white");
  for (const [, each] of texturesOf(material)) each.anisotropy = 4;
  if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, mostMetalness);
}

/** A row of `models` and its file, in metres and in the file's own right-handed space. Only its copies are drawn. */
export class Model {
  readonly scene = new Group();
  readonly rig: Rig;
  private readonly clips = new Map<string, Clip | null>();
  private measured: Limb[] | null = null;

  constructor(
    private readonly read: Object3D,
    readonly row: Row,
    texture: Texture | null = null,
  ) {
    const scaled = new Group().add(read);
    scaled.scale.setScalar(Number(row.scale ?? 1));
    this.scene.add(scaled).updateMatrixWorld(true);
    const hidden = patternsOf(row.hide ?? "");
    for (const node of nodesOf(read)) {
      const isUnwanted = node instanceof Light || node instanceof Camera;
      if (isUnwanted || hidden.some((pattern) => pattern.test(nameOf(node)))) node.visible = false;
      node.castShadow = node.receiveShadow = true;
      // Its bounds are those of one pose.
      if (node instanceof SkinnedMesh) node.frustumCulled = false;
    }
    for (const material of materialsOf(read)) prepareMaterial(material, texture);
    this.rig = new Rig(this.scene, row);
  }

  /** For a ragdoll. */
  get limbs(): Limb[] {
    return (this.measured ??= limbsOf(this.scene));
  }

  /** An FBX take such as `Rig|Idle` also answers to `Idle`, and any case will do if no clip has that one. */
  clip(name: string): Clip | null {
    const known = this.clips.get(name);
    if (known !== undefined) return known;
    const short = (text: string): string => text.slice(text.lastIndexOf("|") + 1);
    const forms = [(text: string) => text, short, (text: string) => short(text).toLowerCase()];
    const found = forms.flatMap((form) => this.read.animations.filter((each) => form(each.name) === form(name))).at(0);
    const clip = found ? new Clip(found, this.read, this.rig) : null;
    this.clips.set(name, clip);
    return clip;
  }

  /** For a state that has no clip. */
  get idle(): Clip | null {
    return this.clip("idle") ?? this.clip(this.read.animations.find(({ name }) => /idle/i.test(name))?.name ?? "idle");
  }

  /** A copy that shares its geometry and materials. It undoes the stage's mirror, so put it in the stage's `world`. */
  copy(): Group {
    const copy = new Group().add(clone(this.scene));
    copy.scale.x = -1;
    return copy;
  }

  dispose(): void {
    for (const { geometry } of meshesOf(this.scene)) geometry.dispose();
    for (const material of materialsOf(this.scene)) {
      for (const [, texture] of texturesOf(material)) texture.dispose();
      material.dispose();
    }
  }
}
