// What one side shows, as the library's options and as the command's flags.
import type { Address, Filter, Sampler } from "../../bindings/js/src/types";

export const frame = { width: 960, height: 540 };

export type Pair = readonly [x: number, y: number];

export interface Settings {
  filter: Filter;
  address: Address;
  maxAnisotropy: number;
  lodBias: number;
}

export interface Camera {
  yaw: number;
  pitch: number;
  fov: number;
}

export type View = { corners: readonly Pair[] } | { camera: Camera };

export interface Scene {
  view: View;
  settings: Settings;
}

/** The settings that make a difference to it. */
export function samplerOf({ view, settings }: Scene): Sampler & Partial<Settings> {
  const { filter, address, maxAnisotropy, lodBias } = settings;
  const hasProbes = filter === "anisotropic" || filter === "sharp";
  return {
    filter,
    ...("corners" in view && { address }),
    ...(hasProbes && { maxAnisotropy }),
    ...((hasProbes || filter === "trilinear") && { lodBias }),
  };
}

export function commandOf(scene: Scene, source: string, output: string): string {
  const flags = (options: object) =>
    Object.entries(options).map(([name, value]) => `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)} ${value}`);
  const { view } = scene;
  const [verb, geometry] = "corners" in view ? ["warp", view] : ["reproject", { from: "equirect", to: "view", ...view.camera }];
  return ["texq", verb, source, output, ...flags({ size: `${frame.width}x${frame.height}`, ...geometry, ...samplerOf(scene) })].join(" ");
}

/** Only then is all of the picture on one side of the horizon. */
export function isConvex(corners: readonly Pair[]): boolean {
  const turns = corners.map(([x, y], index) => {
    const [[nextX, nextY], [thenX, thenY]] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return Math.sign((nextX - x) * (thenY - nextY) - (nextY - y) * (thenX - nextX));
  });
  return turns.every((turn) => turn !== 0 && turn === turns[0]);
}
