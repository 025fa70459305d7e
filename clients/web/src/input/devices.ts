import type { Orbit } from "../scene/orbit.js";

const degreesPerPixel = 0.2;
const degreesPerSecond = 170;
const modifier = /^(Control|Alt)/;
const deadZone = 0.2;
/** How far a thumb goes for a full push. */
const stickPixels = 50;

/** Whether a key is for the field that has the focus. */
function isForField({ target, code }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement && target.type === "checkbox") return code === "Space";
  if (target instanceof HTMLInputElement) return target.type !== "range" || code.startsWith("Arrow");
  return target instanceof HTMLSelectElement;
}

/** The keyboard, the mouse, a touch screen and a gamepad. They turn the camera, and give a stick and buttons. */
export class Devices {
  /** `code` is a key's, `Mouse0` or `Pad0`. True if it means something, so that the browser is to leave it alone. */
  onButton: (code: string, isDown: boolean) => boolean = () => false;
  /** Likewise, each time that a held key repeats. */
  onRepeat: (code: string) => boolean = () => false;
  /** Whether a click takes hold of the pointer. */
  captures = false;
  /** Even so, the pointer stays free, to be a cursor. */
  keepsCursor = false;
  hasPad = false;
  /** Where a free mouse last was on the page. Null while a thumb, a gamepad or a captured mouse does the looking. */
  cursor: { x: number; y: number } | null = null;
  private readonly down = new Set<string>();
  /** The Ctrl and Alt keys that are down as buttons of the game. */
  private readonly modifiers = new Set<string>();
  /** A drag that is no stick turns the camera. */
  private readonly drags = new Map<number, { x: number; y: number; stick: "move" | "aim" | null; pinches: boolean }>();
  private readonly sticks = { move: { x: 0, y: 0 }, aim: { x: 0, y: 0 } };
  private padSticks = { move: { x: 0, y: 0 }, aim: { x: 0, y: 0 } };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly orbit: Orbit,
  ) {
    addEventListener("keydown", (event) => {
      if (isForField(event) || this.isShortcut(event)) return;
      const isOurs = event.repeat ? this.captures || this.onRepeat(event.code) : this.set(event.code, true);
      if (isOurs) event.preventDefault();
      if (isOurs && !event.repeat && modifier.test(event.code)) this.modifiers.add(event.code);
    });
    // Left alone, a lone Alt would open the browser's menu.
    addEventListener("keyup", (event) => this.set(event.code, false) && event.preventDefault());
    // A page cannot keep Ctrl+W from closing it, but it can have the player asked first.
    addEventListener("beforeunload", (event) => this.modifiers.size > 0 && event.preventDefault());
    addEventListener("blur", () => [...this.down].forEach((code) => this.set(code, false)));
    addEventListener("mouseup", (event) => this.set(`Mouse${event.button}`, false));
    canvas.addEventListener("mousedown", (event) => this.click(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => orbit.zoom(1.12 ** Math.sign(event.deltaY)), { passive: true });
    canvas.addEventListener("pointerdown", (event) => this.startDrag(event));
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => {
        const stick = this.drags.get(pointerId)?.stick;
        if (stick) this.sticks[stick] = { x: 0, y: 0 };
        this.drags.delete(pointerId);
        this.set(`Pointer${pointerId}`, false);
      });
    }
  }

  /** To the camera's right, and ahead of it. */
  get push(): { x: number; y: number } {
    return {
      x: this.axis("KeyA", "KeyD") + this.sticks.move.x + this.padSticks.move.x,
      y: this.axis("KeyS", "KeyW") + this.sticks.move.y + this.padSticks.move.y,
    };
  }

  /** Of the second stick or thumb, likewise. It aims when the camera does not turn. */
  get aimPush(): { x: number; y: number } {
    return { x: this.sticks.aim.x + this.padSticks.aim.x, y: this.sticks.aim.y + this.padSticks.aim.y };
  }

  /** For a pointer that has gone down on a button. It gives the code with which `onButton` will tell of its lifting. */
  holdPointer(event: PointerEvent): string {
    const { pointerId, pointerType, clientX: x, clientY: y } = event;
    if (pointerType === "touch")
      this.drags.set(pointerId, { x, y, stick: this.orbit.isFixed ? "aim" : null, pinches: false });
    this.down.add(`Pointer${pointerId}`);
    return `Pointer${pointerId}`;
  }

  poll(seconds: number): void {
    const pad = navigator.getGamepads?.().find((each) => each?.connected);
    const [x, y, yaw, pitch] = [0, 1, 2, 3].map((i) =>
      Math.abs(pad?.axes[i] ?? 0) > deadZone ? (pad?.axes[i] ?? 0) : 0,
    );
    for (let i = 0; i < 16; ++i) this.set(`Pad${i}`, pad?.buttons[i]?.pressed ?? false);
    this.hasPad = Boolean(pad);
    this.padSticks = { move: { x, y: -y }, aim: { x: yaw, y: -pitch } };
    if (yaw !== 0 || pitch !== 0 || document.pointerLockElement) this.cursor = null;
    if (this.keepsCursor && document.pointerLockElement) document.exitPointerLock();
    const turn = degreesPerSecond * seconds;
    this.orbit.turn(
      (yaw + this.axis("ArrowLeft", "ArrowRight") * Number(this.captures)) * turn,
      ((this.axis("ArrowDown", "ArrowUp") - pitch) * turn) / 2,
    );
  }

  /** Whether the key is for the browser, as with a Ctrl or an Alt that the game does not use. */
  private isShortcut({ code, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
    const isFree = (name: string): boolean => ![code, ...this.modifiers].some((each) => each.startsWith(name));
    return metaKey || (ctrlKey && isFree("Control")) || (altKey && isFree("Alt"));
  }

  private axis(less: string, more: string): number {
    return Number(this.down.has(more)) - Number(this.down.has(less));
  }

  private set(code: string, isDown: boolean): boolean {
    if (this.down.has(code) === isDown) return false;
    if (isDown) this.down.add(code);
    else for (const held of [this.down, this.modifiers]) held.delete(code);
    return this.onButton(code, isDown);
  }

  private click(event: MouseEvent): void {
    this.set(`Mouse${event.button}`, true);
    if (!this.captures || this.keepsCursor || document.pointerLockElement) return;
    // A browser may refuse, and then dragging turns the camera.
    this.canvas.requestPointerLock()?.catch(() => undefined);
  }

  private startDrag(event: PointerEvent): void {
    const isTouch = event.pointerType === "touch";
    if (isTouch) event.preventDefault(); // Or it would count as a click too.
    const stick = event.clientX < innerWidth / 2 ? "move" : this.orbit.isFixed ? "aim" : null;
    const { pointerId, clientX: x, clientY: y } = event;
    this.drags.set(pointerId, { x, y, stick: isTouch && this.captures ? stick : null, pinches: true });
  }

  private drag(event: PointerEvent): void {
    const drag = this.drags.get(event.pointerId);
    const isFree = event.pointerType !== "touch" && !document.pointerLockElement;
    // Over a button, the cursor stays where it left the stage, so that a click there does not aim behind the button.
    if (!isFree || event.target === this.canvas) this.cursor = isFree ? { x: event.clientX, y: event.clientY } : null;
    if (document.pointerLockElement) {
      this.orbit.turn(event.movementX * degreesPerPixel, -event.movementY * degreesPerPixel);
    } else if (drag?.stick) {
      this.sticks[drag.stick] = {
        x: (event.clientX - drag.x) / stickPixels,
        y: (drag.y - event.clientY) / stickPixels,
      };
    } else if (drag) {
      const other = [...this.drags.values()].find(
        (each) => each !== drag && !each.stick && each.pinches && drag.pinches,
      );
      if (other) {
        const gap = (x: number, y: number): number => Math.max(1, Math.hypot(x - other.x, y - other.y));
        this.orbit.zoom(gap(drag.x, drag.y) / gap(event.clientX, event.clientY));
      } else {
        this.orbit.turn((event.clientX - drag.x) * 2 * degreesPerPixel, (drag.y - event.clientY) * degreesPerPixel);
      }
      Object.assign(drag, { x: event.clientX, y: event.clientY });
    }
  }
}
