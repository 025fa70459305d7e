import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer } from "node:net";

import { eventually, layer } from "./riposte.js";

/** Why a test that needs a store is skipped, or false. */
export const noStore =
  !process.env.RIPOSTE_WEED && "there is no SeaweedFS; `./dev clients` installs it with micromamba";

/**
 * Free TCP ports for programs that must be told theirs. Each keeps one open connection until the end of the test, so
 * that the system gives it to no other socket. A listener that asks for it by number still gets it.
 */
export function reservePorts(test, count) {
  const reserve = async () => {
    const listener = createServer().listen(0, "127.0.0.1");
    await once(listener, "listening");
    const { port } = listener.address();
    const caller = connect(port, "127.0.0.1");
    await once(listener, "connection");
    listener.close();
    test.after(() => caller.end());
    return port;
  };
  return Promise.all(Array.from({ length: count }, reserve));
}

/** A real SeaweedFS with the bucket `matches`, until the end of the test. It gives the variables that reach it. */
export async function startStore(test) {
  const services = ["s3", "master", "volume", "filer"];
  const ports = await reservePorts(test, 2 * services.length);
  const flags = [
    ...["server", "-s3", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.peers=none", "-volume.max=64"],
    ...["-master.telemetry=false", "-master.volumeSizeLimitMB=256", "-s3.port.iceberg=0"],
    ...["-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock", "-s3.config=s3.json"],
    ...services.flatMap((name, i) => [`-${name}.port=${ports[2 * i]}`, `-${name}.port.grpc=${ports[2 * i + 1]}`]),
  ];
  const actions = ["Admin", "Read", "Write", "List"];
  // A request that is not signed is that of "anonymous", who makes the bucket below.
  const identities = [
    { name: "anonymous", actions },
    { name: "tester", actions, credentials: [{ accessKey: "tester", secretKey: "for tests" }] },
  ];
  const cwd = layer({ "s3.json": JSON.stringify({ identities }) });
  const weed = spawn(process.env.RIPOSTE_WEED, flags, { cwd, env: {}, stdio: "ignore" });
  const exited = once(weed, "exit");
  test.after(async () => {
    weed.kill("SIGKILL");
    await exited;
    services.forEach((name, i) => rmSync(`/tmp/seaweedfs-${name}-grpc-${ports[2 * i + 1]}.sock`, { force: true }));
  });
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  for (const [path, body] of [["matches"], ["matches/ready", "yes"]]) {
    await eventually(async () => (await fetch(`${endpoint}/${path}`, { method: "PUT", body }).catch(() => ({}))).ok);
  }
  return { AWS_ENDPOINT_URL: endpoint, AWS_ACCESS_KEY_ID: "tester", AWS_SECRET_ACCESS_KEY: "for tests" };
}
