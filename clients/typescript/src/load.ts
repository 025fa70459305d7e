// Loads the predictor's WebAssembly, which the package holds as text so that no bundler needs to be told of it.

import { concatenate } from "./parts.js";
import { type Exports, Predictor } from "./predictor.js";

let compiled: Promise<WebAssembly.Module> | null = null;

async function unzip(bytes: Uint8Array): Promise<Uint8Array> {
  const reader = new Blob([bytes]).stream().pipeThrough<Uint8Array>(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array[] = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) chunks.push(next.value);
  return concatenate(chunks);
}

async function compile(): Promise<WebAssembly.Module> {
  // Imported only now, so that a bundler can split it off and a thin client never loads it.
  const { gzipInBase64 } = await import("./generated/wasm.js");
  if (!gzipInBase64) throw new Error("this build of the SDK has no WebAssembly");
  const text = atob(gzipInBase64);
  return WebAssembly.compile(await unzip(new Uint8Array(text.length).map((_, place) => text.charCodeAt(place))));
}

/** A predictor with a memory of its own, so that a trap in one harms no other. It rejects where there can be none. */
export async function loadPredictor(): Promise<Predictor> {
  const module = await (compiled ??= compile().catch((fault: unknown) => {
    compiled = null;
    throw fault;
  }));
  const { exports } = await WebAssembly.instantiate(module);
  return new Predictor(exports as unknown as Exports);
}
