// Writes the page's files into the folder that is given, and each of them compressed, for the server to embed.

import { build } from "esbuild";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const outdir = process.argv[2];
const decoder = ["draco_wasm_wrapper.js", "draco_decoder.wasm"];

await build({
  entryPoints: ["src/page.ts", "src/page.css"],
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  conditions: ["source"],
  logLevel: "warning",
});
for (const name of decoder) {
  copyFileSync(
    createRequire(import.meta.url).resolve(`three/examples/jsm/libs/draco/gltf/${name}`),
    join(outdir, name),
  );
}
for (const name of ["page.js", "page.css", ...decoder]) {
  const [path, bytes] = [join(outdir, name), readFileSync(join(outdir, name))];
  writeFileSync(`${path}.gz`, gzipSync(bytes, { level: 9 }));
  writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
}
