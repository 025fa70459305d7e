import assert from "node:assert/strict";
import { test } from "node:test";

import { importSources } from "./sources.js";

const { SolidMesh, SolidShape } = await importSources("./scene/solid.js", "@riposte/client");

/** A lift that is 1 m thick. The snapshots first have it at rest, and after tick 10 as having risen since tick 0. */
function surprise(rider) {
  const [base, size, travel] = [
    [0, 0, 0],
    [2, 1, 2],
    [0, 4, 0],
  ].map(([x, y, z]) => ({ x, y, z }));
  const lift = new SolidMesh({ shape: SolidShape.Box, base, yaw: 0, size, variable: 1, travel, passes: 0 });
  let pace = 0;
  const epoch = { welcome: { tickRate: 60 }, placeOf: (_, tick) => [0, pace * tick, 0] };
  const heights = [];
  for (let tick = 10; tick <= 60; ++tick, pace = 0.03) {
    lift.move(epoch, tick, rider?.(tick));
    heights.push(lift.position.y);
  }
  return heights;
}

test("a lift whose start comes as news catches up without a jump", () => {
  const heights = surprise();
  assert.ok(
    heights.slice(1).every((height, i) => height > heights[i] && height < heights[i] + 0.1),
    heights.join(),
  );
  assert.equal(heights.at(-1).toFixed(2), "1.80");
});

test("a moving lift keeps under the predicted unit that stands on it, and under no other", () => {
  const at = (x, grounded) => (tick) => ({ unit: { grounded }, position: [x, 1 + 0.03 * tick, 0] });
  assert.equal(surprise(at(0.5, true))[1].toFixed(2), "0.33");
  for (const other of [at(1.5, true), at(0.5, false)]) assert.deepEqual(surprise(other), surprise());
});
