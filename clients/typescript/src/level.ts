// Reads the level files that server/sim/collision/level.cpp writes.

/** The bits of a triangle's `blocks`, and of a solid's `passes`. */
export enum Blocks {
  Bodies = 1,
  Shots = 2,
  Sight = 4,
}

/** A mesh level. Its triangles have two sides, and their winding means nothing. */
export interface Level {
  /** The x, y and z of each, in metres. */
  vertices: Float32Array;
  /** Three indices of vertices for each. */
  triangles: Uint32Array;
  /** For each triangle, the bits of `Blocks` that it stops. */
  blocks: Uint8Array;
}

const signature = "RIPLEVEL";
const version = 1;
const gridStepsPerMetre = 1024;
/** No vertex is further from the origin along any axis, in steps of the grid. */
const reach = 4000 * gridStepsPerMetre;
const allBlocks = Blocks.Bodies | Blocks.Shots | Blocks.Sight;
/** Every number of a sound level fits five bytes of seven bits. */
const greatestWeight = 2 ** 28;

const damaged = (): Error => new Error("the level is damaged");

class Varints {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get bytesLeft(): number {
    return this.bytes.length - this.at;
  }

  next(): number {
    for (let value = 0, weight = 1; this.bytesLeft > 0 && weight <= greatestWeight; weight *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * weight;
      if (byte < 128) return value;
    }
    throw damaged();
  }

  /** Adds the next number, which is zigzag-coded, to `value`. */
  change(value: number, least: number, most: number): number {
    const code = this.next();
    const sum = value + (code & 1 ? -(code + 1) / 2 : code / 2);
    if (sum < least || sum > most) throw damaged();
    return sum;
  }
}

/** Reads an arena's `level`. It throws if the bytes are no level, are of a newer format, or are damaged. */
export function readLevel(bytes: Uint8Array): Level {
  if (bytes.length <= signature.length || String.fromCharCode(...bytes.subarray(0, signature.length)) !== signature) {
    throw new Error("the bytes are not a Riposte level");
  }
  if (bytes[signature.length] !== version) throw new Error("the level is from a newer release");
  const numbers = new Varints(bytes.subarray(signature.length + 1));
  const [vertexCount, count] = [numbers.next(), numbers.next()];
  // Each number takes a byte at least, so a false count cannot fill the memory.
  if (count === 0 || vertexCount > 3 * count || 3 * vertexCount + 4 * count > numbers.bytesLeft) throw damaged();

  const vertices = new Float32Array(3 * vertexCount);
  for (let i = 0, last = [0, 0, 0]; i < vertices.length; ++i) {
    last[i % 3] = numbers.change(last[i % 3], -reach, reach);
    vertices[i] = last[i % 3] / gridStepsPerMetre;
  }
  const triangles = new Uint32Array(3 * count);
  const blocks = new Uint8Array(count);
  for (let i = 0; i < count; ++i) {
    // A first corner counts from the first corner before it, and the others from their neighbour.
    let index = i === 0 ? 0 : triangles[3 * i - 3];
    for (let corner = 0; corner < 3; ++corner) {
      triangles[3 * i + corner] = index = numbers.change(index, 0, vertexCount - 1);
    }
    blocks[i] = numbers.change(0, 1, allBlocks);
  }
  if (numbers.bytesLeft > 0) throw damaged();
  return { vertices, triangles, blocks };
}
