import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import WebSocket from "ws";

import { eventually, patience, root, serve, start, temporaryFolder } from "../../testing/riposte.js";
import { Action, Client, ErrorCode, EventKind } from "../dist/index.js";

const run = promisify(execFile);

function connect(t, url, request, options = {}) {
  const client = new Client(url, request, { WebSocket, ...options });
  t.after(() => client.leave());
  return client;
}

test("the README's example runs from the packed package, and its types hold", async (t) => {
  const folder = temporaryFolder();
  const home = join(root, "clients/typescript");
  const installed = join(folder, "node_modules/@riposte/client");
  const { stdout: packed } = await run("npm", ["pack", "--silent", "--ignore-scripts", home], { cwd: folder });
  mkdirSync(installed, { recursive: true });
  await run("tar", ["xzf", packed.trim(), "--strip-components=1", "-C", installed], { cwd: folder });
  for (const name of ["ws", "flatbuffers"]) {
    const manifest = createRequire(import.meta.url).resolve(`${name}/package.json`);
    symlinkSync(dirname(manifest), join(folder, "node_modules", name));
  }
  writeFileSync(join(folder, "example.mjs"), /```js\n(.*?)```/s.exec(readFileSync(join(home, "README.md"), "utf8"))[1]);
  const server = await serve(t, folder);
  const { stdout } = await run(process.execPath, ["example.mjs", server.url], { cwd: folder, timeout: patience });
  assert.match(stdout, /^playing \nAda hits opponent 1 for \d+\nended left\n$/);

  writeFileSync(
    join(folder, "typed.mts"),
    `import { Client } from "@riposte/client";
    export const name: string | undefined = new Client("").session.epoch?.description.states[0].animation;`,
  );
  await run("tsc", ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "typed.mts"], {
    cwd: folder,
  });
});

test("two taps within a tick are two presses, and a restart returns the same unit", async (t) => {
  const data = temporaryFolder();
  const layer = temporaryFolder();
  // With a state of one tick, each press shows as one entry.
  writeFileSync(join(layer, "states.csv"), "moveset,id,duration,on_end\nsword,blink,0.001,idle\n");
  writeFileSync(join(layer, "transitions.csv"), "moveset,state,trigger,target\nsword,idle,press:roll,blink\n");
  writeFileSync(join(layer, "attributes.csv"), "id,move_speed\nraider,0\n");
  const content = ["--content", ":builtin", "--content", layer];
  const server = await serve(t, data, content);
  const statuses = [];
  let blinks = 0;
  const client = connect(
    t,
    server.url,
    { name: "Ada" },
    {
      onStatus: (status) => statuses.push(status),
      onEvent(event, { description }) {
        if (event.kind === EventKind.State && description.states[event.subject].id === "blink") ++blinks;
      },
    },
  );
  const { id } = await eventually(() => client.session.epoch?.ownUnit);
  for (let i = 0; i < 3; ++i) client.tap("roll");
  await eventually(() => blinks === 3);
  client.move = { x: -1, z: 0 };
  await eventually(() => client.session.epoch.ownUnit.x < -256);
  client.move = { x: 0, z: 0 };

  await server.stop();
  await eventually(() => client.session.status === "reconnecting");
  await serve(t, data, content, server.port);
  const back = await eventually(() => client.session.status === "playing" && client.session.epoch.ownUnit);
  assert.deepEqual([back.id, back.x < -256, blinks], [id, true, 3]);
  assert.deepEqual(statuses, ["playing", "reconnecting", "playing"]);
});

test("a refusal and a missing server each end with a reason", async (t) => {
  const server = await serve(t, temporaryFolder());
  const { session } = connect(t, server.url, { unit: "knigt" });
  await eventually(() => session.isOver);
  assert.deepEqual([session.status, session.errorCode], ["refused", ErrorCode.BadJoin]);
  assert.match(session.reason, /did you mean "knight"/);
  await server.stop();
  const late = connect(t, server.url, {}).session;
  await eventually(() => late.isOver);
  assert.equal(late.status, "failed");
  assert.match(late.reason, /the connection was refused/);
});

test("a recording is paused and wound", async (t) => {
  const viewer = await start(t, ["replay", "view", join(root, "tests/golden/duel.rpl")]);
  const client = connect(t, viewer.url, {});
  const { marks } = await eventually(() => client.session.timeline);
  client.control(Action.Pause);
  client.control(Action.Seek, marks.at(-1).tick);
  await eventually(() => client.session.playback.playing === false && client.picture().tick === marks.at(-1).tick);
  assert.equal(client.picture().units.length, client.session.epoch.names.size);
});
