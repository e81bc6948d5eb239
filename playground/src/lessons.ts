// Starting points, each of which shows one thing that a texture unit does.
import type { Camera, Pair, Settings } from "./scene";

export interface Lesson {
  text: string;
  picture: string;
  left: Partial<Settings>;
  right: Partial<Settings>;
  pixel: Pair;
  corners?: Pair[];
  camera?: Camera;
  showsLevels?: boolean;
}

export const usualSettings: Settings = { filter: "anisotropic", address: "wrap", maxAnisotropy: 16, lodBias: 0 };
export const floor: Pair[] = [[320, 220], [640, 220], [860, 470], [100, 470]];

export const lessons: Record<string, Lesson> = {
  Anisotropy: {
    text: "A pixel of a floor covers a long, thin footprint. One probe must blur it both ways, and a line of probes need not.",
    picture: "Tiles",
    left: { filter: "trilinear" },
    right: {},
    pixel: [552, 150],
  },
  Aliasing: {
    text: "Where a pixel covers many texels, four taps miss most of them, and false patterns appear. Mip levels hold the averages ready.",
    picture: "Rings",
    left: { filter: "bilinear" },
    right: {},
    pixel: [560, 170],
  },
  "Mip levels": {
    text: "Each level is half as wide as the last. The level of detail (LOD) picks among them, and a bias trades blur for shimmer.",
    picture: "Tiles",
    left: { filter: "trilinear" },
    right: { filter: "trilinear", lodBias: -1.5 },
    pixel: [556, 190],
    showsLevels: true,
  },
  Enlarging: {
    text: "Where a texel covers many pixels, the filter decides what lies between texels. Clear texels lend no colour to the blend.",
    picture: "Flag",
    left: { filter: "nearest", address: "border" },
    right: { filter: "bilinear", address: "border" },
    pixel: [560, 200],
    corners: [[300, 50], [720, 90], [680, 500], [250, 460]],
  },
  Addressing: {
    text: "Coordinates run from 0 to 1 across the picture. The address mode says what lies outside.",
    picture: "Tiles",
    left: { address: "mirror" },
    right: { address: "clamp" },
    pixel: [700, 200],
    corners: [[350, 130], [620, 150], [610, 410], [340, 390]],
  },
  Panorama: {
    text: "A 360 picture is looked up by direction. Drag to look round, and see how the footprints stretch near the poles.",
    picture: "Sky",
    left: { filter: "nearest" },
    right: { filter: "sharp" },
    pixel: [560, 300],
    camera: { yaw: 0, pitch: -5, fov: 100 },
  },
};
