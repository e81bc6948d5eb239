// The pointer and the keyboard on the picture: its corners, the camera and the chosen pixel.
import { clamp, find, make } from "./dom";
import { Camera, frame, isConvex, Pair, View } from "./scene";

const cornerNames = ["top left", "top right", "bottom right", "bottom left"];
const arrows: Record<string, Pair | undefined> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function moveTo(element: HTMLElement, [x, y]: Pair): void {
  Object.assign(element.style, { left: `${(100 * x) / frame.width}%`, top: `${(100 * y) / frame.height}%` });
}

function onArrows(element: HTMLElement, move: (x: number, y: number) => void): void {
  element.onkeydown = (event) => {
    const step = arrows[event.key];
    if (step && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      move(step[0] * (event.shiftKey ? 10 : 1), step[1] * (event.shiftKey ? 10 : 1));
    }
  };
}

export class Stage {
  corners: readonly Pair[] = [];
  pixel: Pair = [0, 0];
  isPanorama = false;
  private isPinned = false;
  private readonly surface = find("#surface");
  private readonly sliders = find<HTMLFormElement>("#camera");
  private readonly handles = cornerNames.map((_, corner) => this.handleOf(corner));

  constructor(private readonly onChange: () => void) {
    find("#stage").append(...this.handles);
    this.sliders.oninput = onChange;
    onArrows(this.surface, (x, y) => this.choose([this.pixel[0] + x, this.pixel[1] + y]));
    this.followPointer();
  }

  get view(): View {
    return this.isPanorama ? { camera: this.camera } : { corners: this.corners };
  }

  get camera(): Camera {
    const { yaw, pitch, fov } = this.sliders;
    return { yaw: +yaw.value, pitch: +pitch.value, fov: +fov.value };
  }

  set camera(camera: Camera) {
    Object.entries(camera).forEach(([name, degrees]) => (this.sliders[name].value = degrees));
  }

  show(): void {
    this.sliders.hidden = !this.isPanorama;
    find("#stage").classList.toggle("panorama", this.isPanorama);
    Object.entries(this.camera).forEach(([name, degrees]) => (this.sliders[`${name}Shown`].value = `${degrees}°`));
    this.handles.forEach((handle, corner) => {
      moveTo(handle, this.corners[corner]);
      handle.setAttribute("aria-label", `The ${cornerNames[corner]} corner, at ${this.corners[corner].join(", ")}. The arrow keys move it.`);
    });
    find("#outline polygon").setAttribute("points", this.corners.join(" "));
    moveTo(find("#pixel"), [this.pixel[0] + 0.5, this.pixel[1] + 0.5]);
    find("#pixel").classList.toggle("pinned", this.isPinned);
  }

  private placeOf({ clientX, clientY }: PointerEvent): Pair {
    const { left, top, width, height } = this.surface.getBoundingClientRect();
    return [((clientX - left) * frame.width) / width, ((clientY - top) * frame.height) / height];
  }

  private choose([x, y]: Pair): void {
    this.pixel = [clamp(Math.floor(x), 0, frame.width - 1), clamp(Math.floor(y), 0, frame.height - 1)];
    this.onChange();
  }

  private handleOf(corner: number): HTMLElement {
    const handle = make("button", { type: "button", className: "corner" });
    const put = (x: number, y: number) => {
      const place: Pair = [clamp(Math.round(x), 0, frame.width), clamp(Math.round(y), 0, frame.height)];
      const moved = this.corners.map((each, index) => (index === corner ? place : each));
      if (isConvex(moved)) {
        this.corners = moved;
        this.onChange();
      }
    };
    let grip = [0, 0];
    handle.onpointerdown = (event) => {
      handle.setPointerCapture(event.pointerId);
      grip = this.placeOf(event).map((at, axis) => at - this.corners[corner][axis]);
    };
    handle.onpointermove = (event) => {
      if (handle.hasPointerCapture(event.pointerId)) {
        const [x, y] = this.placeOf(event);
        put(x - grip[0], y - grip[1]);
      }
    };
    onArrows(handle, (x, y) => put(this.corners[corner][0] + x, this.corners[corner][1] + y));
    return handle;
  }

  private followPointer(): void {
    const { surface } = this;
    let start = { place: this.pixel, camera: this.camera, hasMoved: false };
    surface.onpointerdown = (event) => {
      surface.setPointerCapture(event.pointerId);
      start = { place: this.placeOf(event), camera: this.camera, hasMoved: false };
    };
    surface.onpointermove = (event) => {
      const place = this.placeOf(event);
      const isDown = surface.hasPointerCapture(event.pointerId);
      const [x, y] = place.map((at, axis) => at - start.place[axis]);
      start.hasMoved ||= Math.hypot(x, y) > 4;
      if (isDown && this.isPanorama) {
        const { yaw, pitch, fov } = start.camera;
        const turned = yaw - (x * fov) / frame.width;
        this.camera = { yaw: turned - 360 * Math.round(turned / 360), pitch: pitch + (y * fov) / frame.width, fov };
        this.onChange();
      } else if (isDown || !this.isPinned) {
        this.choose(place);
      }
    };
    surface.onpointerup = (event) => {
      if (!start.hasMoved) {
        this.isPinned = !this.isPinned;
        this.choose(this.placeOf(event));
      }
    };
  }
}
