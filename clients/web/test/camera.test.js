import assert from "node:assert/strict";
import { test } from "node:test";

import { importSources } from "./sources.js";

const { Blocks, LevelMesh, Orbit, PerspectiveCamera, Ray, Triangle, Vector3 } = await importSources(
  ...["./scene/level.js", "./scene/orbit.js", "three", "@riposte/client"],
);
globalThis.matchMedia = () => ({ matches: false });

/** Each is a corner, its two sides, and what it blocks. */
function levelOf(...panels) {
  const corners = ([at, u, v]) =>
    [0, 1, 2, 3].flatMap((i) => at.map((x, axis) => x + (i & 1) * u[axis] + (i >> 1) * v[axis]));
  return {
    vertices: Float32Array.from(panels.flatMap(corners)),
    triangles: Uint32Array.from(panels.flatMap((_, place) => [0, 1, 2, 1, 2, 3].map((corner) => 4 * place + corner))),
    blocks: Uint8Array.from(panels.flatMap(([, , , blocks = 7]) => [blocks, blocks])),
  };
}

const slab = (y) => [
  [-50, y, -50],
  [100, 0, 0],
  [0, 0, 100],
];
const wallAtZ = (z, blocks) => [[-50, -50, z], [100, 0, 0], [0, 100, 0], blocks];

/** Where the camera is after a frame, in Riposte's space. */
function film(orbit, mesh, feet, seconds = 1 / 60) {
  const camera = new PerspectiveCamera();
  orbit.follow(feet, 2, undefined, seconds);
  orbit.place(camera, mesh, seconds);
  return camera.position.setX(-camera.position.x);
}

test("a ray meets the nearest triangle that blocks it, from either side, in a level of many chunks", () => {
  const height = (x, z) => (x * 7 + z * 3) % 5;
  const tiles = Array.from({ length: 150 * 150 }, (_, i) => [i % 150, Math.floor(i / 150)]);
  const ground = tiles.map(([x, z]) => [
    [x, height(x, z), z],
    [1, 0, 0],
    [0, 0, 1],
  ]);
  const mesh = new LevelMesh(levelOf(...ground, [[0, 8, 0], [150, 0, 0], [0, 0, 150], Blocks.Shots]));
  assert.ok(mesh.children.length > 5);
  for (const [x, z] of tiles) {
    const from = (y, blocks) =>
      mesh.distanceAlong(new Ray(new Vector3(x + 0.25, y, z + 0.5), new Vector3(0, -Math.sign(y), 0)), 99, blocks);
    assert.deepEqual(
      [from(10, Blocks.Sight), from(10, Blocks.Shots), from(-10, Blocks.Shots)],
      [10 - height(x, z), 2, 10 + height(x, z)],
    );
  }
});

test("the camera stops short of a wall, but goes through glass and below y = 0", () => {
  const behind = (blocks) => {
    const orbit = Object.assign(new Orbit(), { yaw: 0, pitch: 0 });
    return film(orbit, new LevelMesh(levelOf(slab(-20), wallAtZ(-2, blocks))), new Vector3(0, -20, 0), 10);
  };
  assert.equal(behind(7).z.toFixed(2), "-1.65");
  assert.deepEqual(
    behind(Blocks.Bodies | Blocks.Shots)
      .toArray()
      .slice(1)
      .map((x) => x.toFixed(2)),
    ["-18.44", "-6.50"],
  );
});

for (const limit of [Infinity, 6, 2, 0.5, 0]) {
  test(`round a wall's end under a low ceiling, the camera sees the head from no more than ${limit} m`, () => {
    const level = levelOf(slab(10), slab(12.2), wallAtZ(4), [
      [0, 10, -3],
      [0, 0, 5],
      [0, 3, 0],
    ]);
    const corner = (index) => new Vector3().fromArray(level.vertices, 3 * level.triangles[index]);
    const faces = [...level.blocks].map((_, i) => new Triangle(corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)));
    const [mesh, orbit] = [new LevelMesh(level), Object.assign(new Orbit(), { limit })];
    orbit.zoom(10);
    let furthest = 0;
    for (let frame = 0; frame < 6000; ++frame) {
      const feet = new Vector3(0.45 * Math.sin(frame / 7), 10, 0.9 * Math.cos(frame / 7) + 1.6);
      Object.assign(orbit, { yaw: 0.7 * frame, pitch: 35 * Math.sin(frame / 150), aims: frame % 1400 < 700 });
      if (frame % 50 === 0) orbit.shake(2);
      const [eye, head] = [film(orbit, mesh, feet), feet.clone().setY(11.8)];
      const sight = new Ray(head, eye.clone().sub(head).normalize());
      for (const { a, b, c } of faces) {
        const met = sight.intersectTriangle(a, b, c, false, new Vector3());
        assert.ok(!met || met.distanceTo(head) > eye.distanceTo(head), `in frame ${frame}`);
      }
      furthest = Math.max(furthest, eye.distanceTo(head));
    }
    assert.ok(furthest <= limit + 1e-6 && furthest >= Math.min(10, 0.9 * limit), `${furthest} m`);
  });
}
