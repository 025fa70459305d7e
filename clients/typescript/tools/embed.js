// Prints a module that holds the WebAssembly file that the first argument names. With no file, it holds none.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const path = process.argv[2];
const bytes = path ? readFileSync(path) : null;
if (bytes && bytes.toString("latin1", 0, 4) !== "\0asm") throw new Error(`${path} is not WebAssembly`);
console.log(`export const gzipInBase64: string = "${bytes ? gzipSync(bytes, { level: 9 }).toString("base64") : ""}";`);
