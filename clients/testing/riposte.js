import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = process.env.RIPOSTE ?? join(root, "build/release/bin/riposte");
/** Long only so that a fault fails a test rather than hang it. */
export const patience = 120_000;
export const key = "an admin key for tests, and for nothing else";
/** The flags that serve the mode of testing/trial. */
export const trial = [
  ...["--content", ":builtin", "--content", join(root, "clients/testing/trial")],
  ...["--mode", "trial", "--arena", "yard"],
];
/** Likewise, of testing/lifts. */
export const lifts = [
  ...["--content", ":builtin", "--content", join(root, "clients/testing/lifts")],
  ...["--mode", "lifts", "--arena", "hall"],
];
/** Likewise, of testing/bodies, which is a whole pack. */
export const bodies = ["--content", join(root, "clients/testing/bodies"), "--mode", "bodies", "--arena", "field"];

const folders = [];
process.on("exit", () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "riposte-"));
  folders.push(folder);
  return folder;
}

/** A folder with these files, such as tables to lay over a pack. */
export function layer(files) {
  const folder = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** A layer with these files, and with the arena `model`, whose level is imported from the text of an OBJ file. */
export function levelLayer(obj, files = {}, flags = []) {
  const [model, folder] = [join(layer({ "model.obj": obj }), "model.obj"), layer(files)];
  execFileSync(binary, ["content", "level", model, "--arena", "model", "--into", folder, ...flags], { stdio: "pipe" });
  return folder;
}

/** Gives the first result that is truthy. */
export async function eventually(look) {
  for (const end = Date.now() + patience; Date.now() < end; await sleep(20)) {
    const result = await look();
    if (result) return result;
  }
  throw new Error(`it never came to be that ${look}`);
}

/** The real program, on a loopback port, until `stop` or the end of the test. */
export async function start(test, words, port = 0, env = {}) {
  const child = spawn(binary, [...words, "--port", String(port)], { env, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "exit");
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const stop = (signal = "SIGTERM") => (child.kill(signal), exited);
  test.after(() => stop("SIGKILL"));
  const [url, taken] = await eventually(() => {
    if (child.exitCode !== null) throw new Error(log);
    return /ws:\/\/127\.0\.0\.1:(\d+)(?=\s)/.exec(log);
  });
  return { url, port: Number(taken), page: url.replace("ws", "http"), stop, log: () => log };
}

export function serve(test, data, more = [], port = 0) {
  return start(test, ["serve", "--admin-port", "0", "--data", data, ...more], port);
}

/** To the API of a server that was given `key`. */
export async function post(server, route, body) {
  const answer = await fetch(`${/admin port: (\S+)/.exec(server.log())[1]}/v1/${route}`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}
