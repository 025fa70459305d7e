// A small matchmaker for Node 18 or later, to start your own from. docs/backend/matchmaker.md explains it.
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const { RIPOSTE_SERVERS, RIPOSTE_ADMIN_KEY, RIPOSTE_WEBHOOK_SECRET, HOST = "127.0.0.1", PORT = "8080" } = process.env;
if (!RIPOSTE_SERVERS || !RIPOSTE_ADMIN_KEY || !RIPOSTE_WEBHOOK_SECRET) {
  console.error("Set RIPOSTE_SERVERS, RIPOSTE_ADMIN_KEY and RIPOSTE_WEBHOOK_SECRET.");
  process.exit(2);
}
const servers = RIPOSTE_SERVERS.split(",").map((url) => url.trim());
const mostBodyBytes = 1 << 20;
const oldestSignatureSeconds = 300;

/** The player who waits for an opponent, if there is one. */
let waiting;
/** The matches whose results have come. A real backend keeps these in its database. */
const finished = new Set();

/** Asks each server in turn, until one gives an answer that is not "try another". */
async function askServers(path, makeBody) {
  servers.push(servers.shift());
  for (const server of [...servers]) {
    try {
      const answer = await fetch(`${server}/v1/${path}`, {
        headers: { authorization: `Bearer ${RIPOSTE_ADMIN_KEY}` },
        signal: AbortSignal.timeout(makeBody ? 10_000 : 1000),
        ...(makeBody && { method: "POST", body: JSON.stringify(makeBody()) }),
      });
      if (answer.status !== 503) return { status: answer.status, json: await answer.json() };
    } catch (fault) {
      console.error(`${server} did not answer: ${fault.message}`);
    }
  }
  return { status: 503, json: { message: "no server can take this" } };
}

async function startMatch(players) {
  // Each try has a new id. A server that did not answer may have made its match, which then ends as abandoned.
  const { status, json } = await askServers("matches", () => ({
    id: randomUUID(),
    mode: "skirmish",
    arena: "courtyard",
    ai_holds_seats: true,
    seats: players.map(({ player }, place) => ({ player, unit: "knight", team: place + 1 })),
  }));
  for (const [place, { response }] of players.entries()) {
    if (status >= 300) answer(response, 503, { error: json.message });
    else answer(response, 200, { match: json.id, address: json.address, token: json.seats[place].token });
  }
}

/** It answers once there is an opponent. Your own backend takes the player from its login, and not from the URL. */
async function play(player, response) {
  if (!/^[\w-]{1,64}$/.test(player)) return answer(response, 400, { error: "a player is letters, digits, - and _" });
  if (waiting?.player === player) return answer(response, 409, { error: "that player is waiting already" });
  const [first, second] = [waiting, { player, response }];
  waiting = first ? undefined : second;
  response.on("close", () => waiting === second && (waiting = undefined));
  if (first) await startMatch([first, second]);
}

/** Any server on the store knows where any match is. */
async function locate(match, response) {
  const { json } = await askServers(`matches/${encodeURIComponent(match)}`);
  answer(response, 200, { address: json.address ?? null });
}

function isSigned(header, body) {
  const parts = header.split(",").map((part) => part.split("="));
  const time = parts.find(([name]) => name === "t")?.[1];
  const wanted = createHmac("sha256", RIPOSTE_WEBHOOK_SECRET).update(`${time}.${body}`).digest();
  const signatures = parts.filter(([name]) => name === "v1").map(([, hex = ""]) => Buffer.from(hex, "hex"));
  return (
    Math.abs(Date.now() / 1000 - Number(time)) < oldestSignatureSeconds &&
    signatures.some((given) => given.length === wanted.length && timingSafeEqual(given, wanted))
  );
}

async function takeResult(request, response) {
  if (!(Number(request.headers["content-length"]) <= mostBodyBytes))
    return answer(response, 413, { error: "too long" });
  const body = await text(request);
  if (!isSigned(request.headers["riposte-signature"] ?? "", body))
    return answer(response, 401, { error: "not signed" });
  const { match, cause, winner, players } = JSON.parse(body);
  const winners = Object.keys(players).filter((player) => players[player].team === winner);
  // A result can come twice.
  if (!finished.has(match)) console.log(JSON.stringify({ match, cause, winners }));
  finished.add(match);
  answer(response, 200, {});
}

function answer(response, status, json) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(json));
}

async function route(request, response) {
  const [, first, second] = request.url.split("/");
  if (request.method === "POST" && first === "play" && second) return play(second, response);
  if (request.method === "GET" && first === "where" && second) return locate(second, response);
  if (request.method === "POST" && first === "results") return takeResult(request, response);
  answer(response, 404, { error: "no such route" });
}

const listener = createServer((request, response) =>
  route(request, response).catch((fault) => {
    console.error(fault);
    response.destroy();
  }),
).listen(Number(PORT), HOST, () => console.error(`listening on http://${HOST}:${listener.address().port}`));
