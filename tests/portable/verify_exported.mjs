// node verify_exported.mjs MODULE FILE...: plays exported recordings in WebAssembly, and exits with 1 if any differs.
import { readFileSync } from "node:fs";
import { basename } from "node:path";

const [path, ...files] = process.argv.slice(2);
const module = new WebAssembly.Module(readFileSync(path));

// The C library can print why it aborts. Nothing else may ask anything of the system.
const refused = (name) => () => {
  throw new Error(`the module called ${name}`);
};
const system = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, refused(name)]));
const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
exports._initialize();

let allSame = files.length > 0;
for (const file of files) {
  const bytes = readFileSync(file);
  const at = exports.malloc(bytes.length);
  new Uint8Array(exports.memory.buffer).set(bytes, at);
  const text = exports.verify_exported(at, bytes.length);
  const memory = Buffer.from(exports.memory.buffer);
  const verdict = memory.toString("utf8", text, memory.indexOf(0, text));
  exports.free(at);
  console.log(`${basename(file)}: ${verdict}`);
  allSame &&= verdict.startsWith("same");
}
process.exitCode = allSame ? 0 : 1;
