// Brings one side's canvas up to date in short steps, so that a change never waits long for its turn.
import { clamp, fillWith, painter } from "./dom";
import type { Remote } from "./remote";
import { frame, Scene } from "./scene";

// In milliseconds: the work in a step, and the stillness after a sketch.
const stepTime = 20;
const restTime = 120;
// Each divides both sides of the frame.
const shrinks = [2, 3, 4, 5, 6, 10];

export class Painting {
  /** Of the finished picture, and empty until then. */
  hash = "";
  private target = { all: "", view: "" };
  private nextRow = 0;
  private restsUntil = 0;
  // What a whole picture is thought to take under each filter.
  private readonly costs = new Map<string, number>();

  constructor(private readonly remote: Remote, private readonly canvas: HTMLCanvasElement) {}

  forget(): void {
    this.target.all = this.hash = "";
  }

  /** A picture that is slow and keeps changing is only sketched. */
  async step(scene: Scene, source: object, showsLevels: boolean): Promise<void> {
    const target = { all: JSON.stringify([scene, source, showsLevels]), view: JSON.stringify(scene.view) };
    const cost = this.costs.get(scene.settings.filter) ?? 10 * stepTime;
    if (target.all !== this.target.all) {
      const isMoving = target.view !== this.target.view || !this.hash;
      Object.assign(this, { target, hash: "", nextRow: 0, restsUntil: 0 });
      if (isMoving && cost > stepTime) {
        return this.sketch(scene, showsLevels, cost);
      }
    }
    if (performance.now() < this.restsUntil) {
      await new Promise((resolve) => setTimeout(resolve, 4));
    } else if (!this.hash) {
      await this.addBand(scene, showsLevels, cost);
    }
  }

  private async sketch(scene: Scene, showsLevels: boolean, cost: number): Promise<void> {
    const shrink = shrinks.find((each) => cost / each ** 2 <= stepTime) ?? 10;
    const { picture, took } = await this.remote.call("sketch", scene, showsLevels, shrink);
    this.costs.set(scene.settings.filter, took * shrink ** 2);
    fillWith(this.canvas, picture);
    // A panorama's one band cannot be cut short, so it waits longer for the next move.
    this.restsUntil = performance.now() + ("camera" in scene.view ? clamp(cost / 2, restTime, 600) : restTime);
  }

  private async addBand(scene: Scene, showsLevels: boolean, cost: number): Promise<void> {
    const top = this.nextRow;
    // Only a warp can draw a region.
    const rows = "camera" in scene.view ? frame.height : clamp(Math.ceil((frame.height * stepTime) / cost), 1, frame.height - top);
    const { picture, took, hash } = await this.remote.call("band", scene, showsLevels, top, rows);
    painter(this.canvas).putImageData(picture, 0, top);
    if (rows === frame.height) {
      this.costs.set(scene.settings.filter, took);
    }
    Object.assign(this, { nextRow: top + rows, hash });
  }
}
