import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ROOM_NAME } from "./input.ts";

const LIFETIME_MS = 10 * 60 * 1000;

// Static imports would load before this is set.
process.env.NODE_ENV = "production";
const { Server } = await import("@colyseus/core");
const { WebSocketTransport } = await import("@colyseus/ws-transport");
const { ArenaRoom } = await import("./room.ts");

const http = createServer();
const transport = new WebSocketTransport({ server: http, perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define(ROOM_NAME, ArenaRoom);
await server.listen(0, "127.0.0.1");

process.on("SIGTERM", () => process.exit(0));
setTimeout(() => process.exit(0), LIFETIME_MS);
console.log(`ws://127.0.0.1:${(http.address() as AddressInfo).port}`);
