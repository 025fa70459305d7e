import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import WebSocket from "ws";

import { binary, eventually, key, post, root, start, temporaryFolder } from "../testing/riposte.js";
import { noStore, reservePorts, startStore } from "../testing/store.js";
import { Client, MessageTarget } from "../typescript/dist/index.js";

const run = promisify(execFile);
const secret = "a secret for tests, and for nothing else";

function launch(t, program, words, env = {}) {
  const child = spawn(program, words, { env });
  const seen = { out: "", err: "" };
  child.stdout.on("data", (text) => (seen.out += text));
  child.stderr.on("data", (text) => (seen.err += text));
  const exited = once(child, "exit");
  t.after(() => (child.kill(), exited));
  return seen;
}

/** The manual's nginx.conf, with its addresses moved to loopback. It gives the certificate. */
async function startProxy(t, { front, udp, game }) {
  const folder = temporaryFolder();
  const certificate = join(folder, "fullchain.pem");
  await run("openssl", [
    ...["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"],
    ...["-keyout", join(folder, "privkey.pem"), "-out", certificate],
  ]);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${folder};`);
  const config = readFileSync(join(root, "docker/nginx/nginx.conf"), "utf8")
    .replace(/\/etc\/riposte|\/run/g, folder)
    .replace("http {", `http { ${scratch.join(" ")}`)
    .replace("listen 443", `listen 127.0.0.1:${front}`)
    .replace(/listen 700(\d)/g, (_, place) => `listen 127.0.0.1:${udp[place - 1]}`)
    .replace(/10\.0\.0\.(\d):7777/g, (_, place) => `127.0.0.1:${game[place - 1]}`);
  writeFileSync(join(folder, "nginx.conf"), config);
  const flags = ["-e", "stderr", "-c", join(folder, "nginx.conf"), "-g", "daemon off; error_log stderr notice;"];
  const nginx = launch(t, "/usr/sbin/nginx", flags);
  await eventually(() => (assert.doesNotMatch(nginx.err, /emerg/), nginx.err.includes("start worker process")));
  return certificate;
}

test(
  "players meet, play through nginx, follow a crash and a move, and get one result",
  { skip: noStore },
  async (t) => {
    const store = await startStore(t);
    const [front, backend, ...ports] = await reservePorts(t, 8);
    const [udp, game, admin] = [ports.slice(0, 2), ports.slice(2, 4), ports.slice(4)];
    const certificate = await startProxy(t, { front, udp, game });
    const addresses = [1, 2].map((place) => `wss://127.0.0.1:${front}/${place}/`);
    const secrets = { RIPOSTE_ADMIN_KEY: key, RIPOSTE_TOKEN_SECRET: secret, RIPOSTE_WEBHOOK_SECRET: secret };
    const matchmaker = `http://127.0.0.1:${backend}`;
    const serve = (i) => {
      const flags = [
        ...["serve", "--admin-port", String(admin[i]), "--data", temporaryFolder(), "--store", "s3://matches/live"],
        ...["--tls-proxy", "--public-url", addresses[i], "--udp-address", `:${udp[i]}`],
        ...["--webhook", `${matchmaker}/results`],
      ];
      return start(t, flags, game[i], { ...store, ...secrets });
    };
    const servers = [await serve(0), await serve(1)];
    const said = launch(t, process.execPath, [join(root, "clients/matchmaker/matchmaker.js")], {
      ...secrets,
      PORT: String(backend),
      RIPOSTE_SERVERS: admin.map((port) => `http://127.0.0.1:${port}`).join(),
    });
    await eventually(() => said.err.includes("listening"));
    const ask = async (path, method) => (await fetch(`${matchmaker}/${path}`, { method })).json();
    const places = await Promise.all(["ada", "bo"].map((player) => ask(`play/${player}`, "POST")));
    const { match, address } = places[0];

    // A bot that dials the wrong server is sent on, and its UDP goes to the right one.
    const first = addresses.indexOf(address);
    const bot = ["bot", addresses[1 - first], "--udp", "--seconds", "3", "--tls-ca", certificate, "--json"];
    assert.equal(JSON.parse((await run(binary, [...bot, "--token", places[0].token])).stdout).on_udp, 1);

    class Trusting extends WebSocket {
      constructor(url, protocols) {
        super(url, protocols, { ca: readFileSync(certificate) });
      }
    }
    const heard = [];
    const locate = async (id) => (await ask(`where/${id}`)).address;
    const options = [{ locate }, { onMessage: ({ sender, text }) => heard.push([sender, text]) }];
    // The second has no way to ask the game, and knows only the address that any server answers.
    const urls = [address, `wss://127.0.0.1:${front}/`];
    const clients = places.map(
      ({ token }, i) => new Client(urls[i], { token }, { WebSocket: Trusting, ...options[i] }),
    );
    t.after(() => clients.forEach((client) => client.leave()));
    const arePlaying = async (after) => {
      await eventually(() => clients.every((client) => client.isPlaying && client.session.epoch.welcome.epoch > after));
      return Math.max(...clients.map((client) => client.session.epoch.welcome.epoch));
    };
    let epoch = await arePlaying(0);

    await servers[first].stop("SIGKILL");
    epoch = await arePlaying(epoch);
    assert.equal(clients[0].url, addresses[1 - first]);

    servers[first] = await serve(first);
    await eventually(async () => (await fetch(`http://127.0.0.1:${admin[first]}/readyz`)).ok);
    await post(servers[first], `matches/${match}/adopt`);
    await arePlaying(epoch);
    assert.deepEqual(
      clients.map((client) => client.url),
      [address, address],
    );

    assert.ok(clients[0].sendMessage(MessageTarget.All, "gg 剑"));
    await eventually(() => heard.length === 1);
    await post(servers[first], `matches/${match}/messages`, { text: "time is up" });
    await eventually(() => heard.length === 2);
    assert.deepEqual(heard, [
      [clients[0].session.epoch.welcome.seat, "gg 剑"],
      [0, "time is up"],
    ]);
    assert.throws(() => clients[0].sendMessage(MessageTarget.All, "剑".repeat(171)), /at most 512 bytes/);

    assert.deepEqual(await ask("results", "POST"), { error: "not signed" });
    await post(servers[first], `matches/${match}/acts`, { acts: [{ act: "end", recipient: { player: "bo" } }] });
    await eventually(() => said.out);
    assert.deepEqual(JSON.parse(said.out), { match, cause: "result", winners: ["bo"] });
  },
);
