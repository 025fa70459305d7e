import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Passes bytes on in order, each chunk no sooner than `delay()` milliseconds after it came. */
function forward(from, to, delay) {
  const waiting = [];
  const flush = () => {
    while (waiting[0]?.due <= performance.now()) {
      const { chunk } = waiting.shift();
      if (chunk) to.write(chunk);
      else to.end();
    }
    if (waiting.length > 0) setTimeout(flush, waiting[0].due - performance.now());
  };
  const add = (chunk) => waiting.push({ chunk, due: performance.now() + delay() }) === 1 && flush();
  from.on("data", add);
  from.on("close", () => add(null));
  from.on("error", () => to.destroy());
}

/** A loopback port that leads to another, with a round trip of `roundTrip` milliseconds and up to `jitter` more. */
export async function startProxy(port, roundTrip, jitter) {
  const delay = () => (roundTrip + Math.random() * jitter) / 2;
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: "127.0.0.1", port, noDelay: true });
    forward(near, far, delay);
    forward(far, near, delay);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `ws://127.0.0.1:${server.address().port}`, close: () => server.close() };
}
