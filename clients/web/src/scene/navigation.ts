import type { Arena } from "@riposte/client";
import {
  BufferGeometry,
  DoubleSide,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from "three";

/** Metres by which the overlay lies over the ground, so that the two do not flicker. */
const lift = 0.06;
/** A link bows upward, so that a drop or a mantle clears its ledge. */
const bow = 0.6;
const linkSegments = 6;

/** Indices that repeat `pattern` for each polygon. */
function forEachPolygon(corners: Vector3[], pattern: number[]): BufferGeometry {
  const indices = Array.from({ length: corners.length / 4 }, (_, i) => pattern.map((corner) => 4 * i + corner));
  return new BufferGeometry().setFromPoints(corners).setIndex(indices.flat());
}

function arcsOf(ends: Vector3[]): BufferGeometry {
  const points: Vector3[] = [];
  for (let link = 0; link + 1 < ends.length; link += 2) {
    const [start, landing] = [ends[link], ends[link + 1]];
    const height = bow + Math.abs(landing.y - start.y) / 4;
    for (let i = 1; i <= 2 * linkSegments; ++i) {
      const share = (i >> 1) / linkSegments;
      const point = start.clone().lerp(landing, share);
      points.push(point.setY(point.y + 4 * height * share * (1 - share)));
    }
  }
  return new BufferGeometry().setFromPoints(points);
}

/** An arena's navigation mesh, and its drops, jumps and mantles. */
export class NavigationOverlay extends Group {
  readonly summary: string;

  constructor(readonly arena: Arena) {
    super();
    const [corners, ends] = [arena.navPolygons, arena.navLinks].map((list) =>
      list.map((point) => new Vector3().copy(point)),
    );
    const look = { color: "#2fe0d0", transparent: true, depthWrite: false };
    this.add(
      new Mesh(
        forEachPolygon(corners, [0, 1, 2, 0, 2, 3]),
        new MeshBasicMaterial({ ...look, opacity: 0.18, side: DoubleSide }),
      ),
      new LineSegments(
        forEachPolygon(corners, [0, 1, 1, 2, 2, 3, 3, 0]),
        new LineBasicMaterial({ ...look, opacity: 0.7 }),
      ),
      new LineSegments(arcsOf(ends), new LineBasicMaterial({ color: "#ffc857" })),
    );
    this.position.y = lift;
    this.summary =
      corners.length > 0 ? `${corners.length / 4} polygons · ${ends.length / 2} links` : "no navigation mesh was sent";
  }
}
