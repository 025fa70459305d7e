import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { test } from "node:test";
import WebSocket, { WebSocketServer } from "ws";

import { eventually, temporaryFolder } from "../../testing/riposte.js";
import { Client } from "../dist/index.js";

async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

async function reasonFor(url, Socket = WebSocket) {
  const { session } = new Client(url, {}, { WebSocket: Socket, predict: false });
  await eventually(() => session.isOver);
  assert.equal(session.status, "failed");
  return session.reason;
}

/** A browser's WebSocket, whose events tell nothing. It fires the one named. */
const socketThatFires = (type) =>
  class extends EventTarget {
    constructor() {
      super();
      if (type) queueMicrotask(() => this.dispatchEvent(new Event(type)));
    }
    send() {}
    close() {}
  };

function setGlobal(t, name, value) {
  const before = Object.getOwnPropertyDescriptor(globalThis, name);
  Object.defineProperty(globalThis, name, { value, configurable: true });
  t.after(() => (before ? Object.defineProperty(globalThis, name, before) : delete globalThis[name]));
}

test("a port with no server is said to have refused, and the address's secrets are left out", async (t) => {
  const server = createServer();
  const address = await listen(t, server);
  await new Promise((closed) => server.close(closed));
  assert.equal(
    await reasonFor(`ws://ada:secret@${address}/?key=secret`),
    `cannot connect to ws://${address}/: the connection was refused, so no server is listening there (ECONNREFUSED)`,
  );
});

test("an unknown host is named", async () => {
  const lookup = (_host, _options, answer) => setImmediate(answer, Object.assign(new Error(), { code: "ENOTFOUND" }));
  class Unresolved extends WebSocket {
    constructor(url) {
      super(url, { lookup });
    }
  }
  assert.match(await reasonFor("ws://game.invalid", Unresolved), /game\.invalid: the host's name is unknown/);
});

test("a certificate that is not trusted is told from a server with no TLS", async (t) => {
  const file = join(temporaryFolder(), "both.pem");
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...request, "-keyout", file, "-out", file], { stdio: "ignore" });
  const secure = await listen(t, createSecureServer({ key: readFileSync(file), cert: readFileSync(file) }));
  assert.match(await reasonFor(`wss://${secure}`), /TLS certificate was not accepted \(self.signed certificate/);
  assert.match(await reasonFor(`wss://${await listen(t, createServer())}`), /if the server has no TLS, use ws:/);
});

test("an upgrade that is refused gives its HTTP status", async (t) => {
  const address = await listen(
    t,
    createServer((_, response) => response.writeHead(502).end()),
  );
  assert.match(await reasonFor(`ws://${address}`), /answered with HTTP status 502/);
});

test("a close gives its code and reason, and a break or a text is told as such", async (t) => {
  const server = createServer();
  const acts = {
    "/close": (socket) => socket.close(1013, "try again later"),
    "/break": (socket) => socket.terminate(),
    "/text": (socket) => socket.send("hello"),
  };
  new WebSocketServer({ server }).on("connection", (socket, { url }) => socket.on("message", () => acts[url](socket)));
  const url = `ws://${await listen(t, server)}`;
  assert.equal(await reasonFor(`${url}/close`), "the server closed the connection with code 1013: try again later");
  assert.match(await reasonFor(`${url}/break`), /^the connection was lost/);
  assert.equal(await reasonFor(`${url}/text`), "the server sent text, so it is not a Riposte server");
});

test("a server that never answers, or opens and says nothing, times out after 10 s", async (t) => {
  let now = 0;
  let wake;
  t.mock.method(performance, "now", () => now);
  t.mock.method(globalThis, "setInterval", (callback) => void (wake = callback));
  for (const [type, reason] of [
    [null, "cannot connect to ws://game.invalid: there was no answer within 10 s"],
    ["open", "the server has been silent for 10 s"],
  ]) {
    const { session } = new Client("ws://game.invalid", {}, { WebSocket: socketThatFires(type), predict: false });
    await null;
    const start = now;
    while (!session.isOver && (now += 100) < start + 20_000) wake();
    assert.deepEqual([now - start, session.reason], [10_100, reason]);
  }
});

test("in a browser, mixed content is named, and a hidden cause is said to be hidden", async (t) => {
  setGlobal(t, "location", { protocol: "https:" });
  const Socket = socketThatFires("error");
  assert.match(await reasonFor("ws://game.invalid", Socket), /mixed content; use wss:/);
  for (const url of ["wss://game.invalid", "ws://localhost:7777"]) {
    assert.match(await reasonFor(url, Socket), /the browser does not tell a page why/);
  }
});

test("a mistake in the address, or a Node with no WebSocket, is told", async (t) => {
  assert.match(await reasonFor("not an address"), /^cannot connect to not an address: Invalid URL/);
  setGlobal(t, "WebSocket", undefined);
  assert.match(await reasonFor("ws://game.invalid", null), /give that of the package "ws"/);
});
