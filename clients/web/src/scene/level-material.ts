import { Blocks } from "@riposte/client";
import { DoubleSide, MeshLambertMaterial, type WebGLProgramParametersWithUniforms } from "three";

// A level has no normals, and no winding to take them from. So each pixel works out the face that it is on.
const declarations = /* glsl */ `
  varying vec3 place;
  uniform mat4 directionalShadowMatrix[1];
  vec4 shadowPlace[1];
  #define vDirectionalShadowCoord shadowPlace
`;

// Floors have the open floor's tiles, slopes a ramp's colour, and walls a course at each metre. Each way that a wall
// can face has a shade of its own, and all glow a little, so that rooms read where the sun does not reach.
const colouring = /* glsl */ `
  vec3 face = normalize(cross(dFdx(place), dFdy(place)));
  shadowPlace[0] = directionalShadowMatrix[0] * vec4(place + 0.07 * face, 1.0);
  float floorness = smoothstep(0.6, 0.68, face.y);
  vec3 ground = mix(vec3(0.26, 0.22, 0.15), vec3(0.1, 0.125, 0.185), smoothstep(0.8, 0.99, face.y));
  vec3 wall = vec3(0.33, 0.3, 0.26) * (1.0 - 0.2 * face.x + 0.08 * face.z);
  vec3 cell = (place + 0.37) / vec3(2.0, 1.0, 2.0);
  vec3 pixel = max(fwidth(cell), 1e-5);
  vec3 lines = (1.0 - smoothstep(vec3(0.0), pixel, abs(fract(cell) - 0.5) - 0.008)) * min(vec3(1.0), 0.02 / pixel);
  float line = abs(face.y) > 0.64 ? max(lines.x, lines.z) : 0.5 * lines.y;
  diffuseColor.rgb *= mix(wall, ground, floorness) * (1.0 - 0.4 * line);
  totalEmissiveRadiance += vec3(0.24, 0.21, 0.15) * diffuseColor.rgb;
`;

function colourByFace(shader: WebGLProgramParametersWithUniforms): void {
  shader.vertexShader = shader.vertexShader
    .replace("void main() {", "varying vec3 place;\n$&")
    .replace("#include <begin_vertex>", "$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;");
  shader.fragmentShader = shader.fragmentShader
    .replace("void main() {", `${declarations}\n$&`)
    .replace("#include <color_fragment>", colouring);
}

/** For what does not block sight. It is glass if it stops shots, and fainter if it stops only bodies. */
export function seeThroughMaterial(blocks: number): MeshLambertMaterial {
  return new MeshLambertMaterial({
    color: "#9fd8ff",
    opacity: blocks & Blocks.Shots ? 0.25 : 0.12,
    transparent: true,
    depthWrite: false,
    flatShading: true,
    side: DoubleSide,
    forceSinglePass: true,
    // Such a face often lies on a wall, and must not flicker against it.
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
}

/** For a level's triangles that stop `blocks`. */
export function levelMaterial(blocks: number): MeshLambertMaterial {
  if (!(blocks & Blocks.Sight)) return seeThroughMaterial(blocks);
  // What hides a body but does not stop it, such as a bush, must not pass for a wall.
  const color = blocks & Blocks.Bodies ? "#ffffff" : "#9fe0a0";
  const material = new MeshLambertMaterial({ color, flatShading: true, side: DoubleSide });
  material.onBeforeCompile = colourByFace;
  return material;
}
