import {
  ACESFilmicToneMapping,
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  Line,
  Mesh,
  type Object3D,
  PerspectiveCamera,
  Plane,
  Ray,
  Scene,
  Vector3,
  WebGLRenderer,
  type Material,
} from "three";

const sky = new Color("#2b3b5e");
const toSun = new Vector3(-9, 16, -7);

/** The lights and the renderer. Riposte's space is left-handed, so all that is in `world` is mirrored in x. */
export class Stage {
  readonly world = new Group();
  readonly camera = new PerspectiveCamera(55, 1, 0.1, 400);
  private readonly scene = new Scene();
  private readonly sun = new DirectionalLight("#ffe6c4", 2.8);
  private readonly renderer: WebGLRenderer;
  private size = "";

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.toneMapping = ACESFilmicToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.world.scale.x = -1;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.radius = 2;
    this.sun.shadow.normalBias = 0.04;
    Object.assign(this.sun.shadow.camera, { left: -22, right: 22, top: 22, bottom: -22, far: 80 });
    this.scene.background = sky;
    this.scene.add(this.world, this.sun, this.sun.target, new HemisphereLight("#b9d0ff", "#4a4036", 1.5));
  }

  /** The fog hides all beyond that many metres, so nothing further is drawn. */
  setViewDistance(metres: number): void {
    this.scene.fog = new Fog(sky, 0.26 * metres, metres);
    this.camera.far = metres;
    this.camera.updateProjectionMatrix();
  }

  /** Draws nothing that is behind `plane`, or with none, all. */
  cut(plane: Plane | null): void {
    this.renderer.clippingPlanes = plane ? [new Plane(mirrored(plane.normal), plane.constant)] : [];
  }

  /** Shadows are sharp round `focus`. */
  draw(focus: Vector3): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (this.size !== `${width} ${height}` && height > 0) {
      this.size = `${width} ${height}`;
      this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
      this.renderer.setSize(width, height, false);
      this.camera.aspect = width / height;
      this.camera.fov = width < height ? 72 : 55;
      this.camera.updateProjectionMatrix();
    }
    this.sun.target.position.copy(mirrored(focus)).round();
    this.sun.position.copy(this.sun.target.position).addScaledVector(toSun, 2);
    this.renderer.render(this.scene, this.camera);
  }

  /** The line of sight through a place on the page. */
  sightThrough({ x, y }: { x: number; y: number }): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const ahead = new Vector3((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height, 0.5).unproject(this.camera);
    return new Ray(mirrored(this.camera.position), mirrored(ahead.sub(this.camera.position).normalize()));
  }

  /** Puts an element of the page over a point, and says where that is; or hides it if that is behind the camera. */
  pin(element: HTMLElement, point: Vector3): { x: number; y: number } | null {
    const { x, y, z } = mirrored(point).project(this.camera);
    const [left, top] = [((1 + x) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight];
    element.style.visibility = Math.abs(z) < 1 ? "" : "hidden";
    element.style.transform = `translate(${left.toFixed(1)}px, ${top.toFixed(1)}px)`;
    return Math.abs(z) < 1 ? { x: left, y: top } : null;
  }
}

export function mirrored(point: Vector3): Vector3 {
  return new Vector3(-point.x, point.y, point.z);
}

export const degrees = (angle: number): number => (angle * 180) / Math.PI;
export const radians = (angle: number): number => (angle * Math.PI) / 180;

/** Takes it off the stage, and frees its geometry and materials. */
export function strike(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => {
    if (!(part instanceof Mesh || part instanceof Line)) return;
    const { geometry, material } = part as Mesh;
    geometry.dispose();
    (material as Material).dispose();
  });
}

/** Has something that is a metre long, about its middle along z, reach from one point to another. */
export function stretch(object: Object3D, from: Vector3, to: Vector3): void {
  const way = to.clone().sub(from);
  object.position.copy(from).addScaledVector(way, 0.5);
  object.scale.z = Math.max(0.001, way.length());
  if (way.lengthSq() > 0) object.quaternion.setFromUnitVectors(new Vector3(0, 0, 1), way.normalize());
}
