import { Group, LoadingManager, type Object3D, SRGBColorSpace, type Texture, TextureLoader } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import { addressOf, type Row } from "../../pack.js";
import { Model } from "./model.js";

const draco = new DRACOLoader().setDecoderPath("./");

/** In metres, with its clips as its `animations`. It waits for the images, whether they come or not. */
async function readScene(file: string): Promise<Object3D> {
  const manager = new LoadingManager();
  const settled = new Promise<void>((resolve) => (manager.onLoad = resolve));
  let scene: Object3D;
  if (/\.fbx$/i.test(file)) {
    // Its images are named by paths on its author's machine. The server gives out only the row's own texture.
    manager.setURLModifier((url) => (url === addressOf(file) || /^(blob|data):/.test(url) ? url : "data:,"));
    scene = await new FBXLoader(manager).loadAsync(addressOf(file));
    scene.scale.multiplyScalar(Number(scene.userData.unitScaleFactor ?? 1) / 100);
  } else {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const read = await loader.loadAsync(addressOf(file));
    scene = Object.assign(read.scene ?? new Group(), { animations: read.animations });
  }
  await settled;
  return scene;
}

async function readTexture({ file, texture }: Row): Promise<Texture | null> {
  if (!texture) return null;
  const read = await new TextureLoader().loadAsync(addressOf(texture)).catch(() => {
    throw new Error(`its texture ${texture} cannot be read`);
  });
  // glTF counts an image's rows from the top, and FBX from the bottom.
  return Object.assign(read, { colorSpace: SRGBColorSpace, flipY: /\.fbx$/i.test(file ?? "") });
}

async function versionOf(file: string): Promise<string> {
  const answer = await fetch(addressOf(file), { method: "HEAD" });
  if (!answer.ok) throw new Error(`the server does not have ${file}`);
  return answer.headers.get("etag") ?? "";
}

interface Entry {
  model: Model | null;
  version: string;
  isFresh: boolean;
}

/** Downloads each model when it is first asked for. */
export class ModelLibrary {
  /** With a sentence that says which model cannot be drawn, and why. */
  onFault: (text: string) => void = () => undefined;
  private readonly entries = new Map<string, Entry>();

  /** For a row of `models`. It is null until the model has come, and for good if it cannot be read. */
  get(row: Row | undefined): Model | null {
    if (!row) return null;
    const key = JSON.stringify(row);
    const entry = this.entries.get(key) ?? { model: null, version: "", isFresh: false };
    if (!entry.isFresh) {
      this.entries.set(key, Object.assign(entry, { isFresh: true }));
      this.load(entry, row).catch((fault: unknown) => {
        this.onFault(
          `The model ${row.id} cannot be drawn: ${fault instanceof Error ? fault.message : "it is damaged"}`,
        );
      });
    }
    return entry.model;
  }

  /** For a new pack. Each model stays until a newer file has come, so that saving a table does not make it blink. */
  refresh(): void {
    for (const [key, entry] of this.entries) {
      if (!entry.isFresh && this.entries.delete(key)) entry.model?.dispose();
      entry.isFresh = false;
    }
  }

  private async load(entry: Entry, row: Row): Promise<void> {
    const version = (
      await Promise.all([row.file, row.texture].flatMap((each) => (each ? versionOf(each) : [])))
    ).join();
    if (entry.model && version === entry.version) return;
    const [scene, texture] = await Promise.all([readScene(row.file ?? ""), readTexture(row)]);
    const old = entry.model;
    Object.assign(entry, { model: new Model(scene, row, texture), version });
    old?.dispose();
  }
}
