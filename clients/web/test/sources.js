import { buildSync } from "esbuild";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { temporaryFolder } from "../../testing/riposte.js";

/** What these modules export, for the parts of the page that need no browser. Paths are from the page's sources. */
export function importSources(...modules) {
  const outfile = join(temporaryFolder(), "sources.mjs");
  const contents = modules.map((name) => `export * from "${name}";`).join("\n");
  const resolveDir = fileURLToPath(new URL("../src", import.meta.url));
  buildSync({ stdin: { contents, resolveDir }, outfile, bundle: true, format: "esm", conditions: ["source"] });
  return import(pathToFileURL(outfile).href);
}
