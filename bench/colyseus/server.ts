import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Transport } from "@colyseus/core";
import { fail } from "./fail.ts";
import { ROOM_NAME } from "./input.ts";

const LIFETIME_MS = 10 * 60 * 1000;
/** It is not among the dependencies, so the compiler must not look for it. */
const UWS_TRANSPORT: string = "@colyseus/uwebsockets-transport";

type UwsTransport = Transport & { app: { listen: (...hostPortAndCallback: unknown[]) => unknown } };

// Static imports would load before this is set.
process.env.NODE_ENV = "production";
const { Server } = await import("@colyseus/core");
const { ArenaRoom } = await import("./room.ts");

async function freePort(): Promise<number> {
  const probe = createServer();
  await new Promise<void>((listening) => probe.listen(0, "127.0.0.1", listening));
  const { port } = probe.address() as AddressInfo;
  await new Promise((closed) => probe.close(closed));
  return port;
}

async function transportCalled(name: string): Promise<Transport> {
  if (name === "ws") {
    const { WebSocketTransport } = await import("@colyseus/ws-transport");
    return new WebSocketTransport({ server: createServer(), perMessageDeflate: false, pingInterval: 0 });
  }
  if (name !== "uws") fail("usage: server.ts ws|uws");
  const module = (await import(UWS_TRANSPORT)) as { uWebSocketsTransport: new (options: object) => UwsTransport };
  const transport = new module.uWebSocketsTransport({ sendPingsAutomatically: false });
  // It passes over the host that it is given, and would listen on every interface.
  const listen = transport.app.listen.bind(transport.app);
  transport.app.listen = (...rest) => listen("127.0.0.1", ...rest);
  return transport;
}

const transport = await transportCalled(process.argv[2]);
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(ROOM_NAME, ArenaRoom);
const port = await freePort();
await server.listen(port, "127.0.0.1");

process.on("SIGTERM", () => process.exit(0));
setTimeout(() => process.exit(0), LIFETIME_MS);
console.log(`ws://127.0.0.1:${port}`);
