// The options mean what those of the same names in texq.h do.
import type { Texture } from "./texture";

/** Half floats are held as their bits, in a Uint16Array. */
export type Texels = Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
export type TexelType = "u8" | "u16" | "half" | "float";
export type Color = "linear" | "srgb";
export type Alpha = "data" | "straight" | "premultiplied";
export type Address = "wrap" | "clamp" | "mirror" | "mirror-once" | "border" | "mirror-101";
export type Kernel = "box" | "triangle" | "mitchell" | "lanczos3" | "kaiser";
export type Filter = "nearest" | "bilinear" | "trilinear" | "bicubic" | "anisotropic" | "sharp" | "opencv-cubic" | "opencv-lanczos4";
export type ResizeKernel = "sharp" | "nearest" | Kernel | `opencv-${"nearest" | "linear" | "cubic" | "area" | "lanczos4"}`;

export type Point = readonly [x: number, y: number];

export interface Size {
  width: number;
  height: number;
}

/** Packed texels, top row first. A canvas's ImageData is one. */
export interface Image {
  data: Texels;
  width: number;
  height: number;
  /** By default, as many as fill `data`. */
  channels?: number;
  /** By default the array's own; a Uint16Array is "u16". */
  type?: TexelType;
  /** By default "linear", and for ImageData "srgb". */
  color?: Color;
  /** By default "data", and for ImageData "straight". */
  alpha?: Alpha;
}

export type Format = Pick<Image, "type" | "color" | "alpha">;
export type Query = "lod" | "index";

export type Projection = "equirect" | "cube" | "eac" | "octahedral" | "fisheye" | "dual-fisheye" | "view";
export type Layout = "column" | "strip" | "3x2" | "cross" | "vertical-cross" | "eac" | "exr";
export type Compare = "less" | "equal" | "less-equal" | "greater" | "not-equal" | "greater-equal";
export type Prefilter = "ggx" | "irradiance";

export interface PrefilterOptions {
  /** By default down to 1x1. */
  levels?: number;
  /** How roughness grows from level to level. */
  spacing?: "linear" | "filament";
}

/** An image has all its layers from the top down, and so the faces of a cube. */
export interface TextureOptions {
  layers?: number;
  /** It makes a 3D texture, whose image has so many slices from the top down. Each level has half as many. */
  depth?: number;
  /** It lets the texture be sampled by direction. */
  projection?: Projection;
  /** Degrees across a view or a fisheye. */
  fov?: number;
  cornerAligned?: boolean;
  mirrored?: boolean;
}

export interface Edges {
  /** One mode, or one for u, one for v, and in a 3D texture one for w. */
  address?: Address | readonly [Address, Address] | readonly [Address, Address, Address];
  /** A texel in the texture's own units: 0 to 255 for 8 bits, and so on. One number is for every channel. */
  border?: number | readonly number[];
}

export interface MipOptions extends Edges {
  kernel?: Kernel;
  levels?: number;
  /** An alpha test's cutoff, whose share of passing texels each level keeps. */
  coverage?: number;
  normals?: "none" | "biased" | "signed";
}

/** A texture whose texels are not given whole. By default it has four channels of linear "u8" data, and one level. */
export interface Tiling extends Omit<Image, "data"> {
  levels?: number;
  /** By default 64, but a survey's tiles are whole levels. */
  tileWidth?: number;
  tileHeight?: number;
}

/** A rectangle inside a level. */
export interface Piece {
  level: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Since the cache was made. */
export interface CacheCounts {
  hits: number;
  misses: number;
  bytesRead: number;
  bytesHeld: number;
  peakBytes: number;
}

export interface ResizeOptions extends Edges {
  kernel?: ResizeKernel;
  /** Where the result's top-left corner lies in the image, across and down. */
  origin?: readonly [number, number];
  /** The texels to a pixel; by default the ratios of the sides. */
  step?: readonly [number, number];
  /** The pixel that the result starts at, which needs a step. It then has the bytes of that crop of the whole. */
  left?: number;
  top?: number;
  /** As for mips, with the image for level 0. */
  coverage?: number;
  normals?: MipOptions["normals"];
  result?: "texel" | "float";
}

export interface Sampler extends Edges {
  filter?: Filter;
  magFilter?: "nearest" | "bilinear" | "bicubic";
  minFilter?: "nearest" | "bilinear";
  mipFilter?: "none" | "nearest" | "linear";
  maxAnisotropy?: number;
  lodBias?: number;
  minLod?: number;
  maxLod?: number;
  vUp?: boolean;
  cornerAligned?: boolean;
  /** Coordinates count level 0's texels. */
  texels?: boolean;
  /** A NaN coordinate lies in the border, and not at 0. */
  nanOutside?: boolean;
  /** Left, top, width and height of the texels that coordinates and matrices count from. */
  window?: readonly [number, number, number, number];
  /** For the mips that a warp or remap builds. */
  kernel?: Kernel;
  /** "texel", the default, is the texture's own format; "float" is linear float32. */
  result?: "texel" | "float";
}

export interface SampleOptions extends Sampler {
  /** One for each sample. */
  lods?: Float32Array;
  /** Or four for each: du/dx, dv/dx, du/dy and dv/dy. A direction has six: x, y and z across, and then down. */
  derivatives?: Float32Array;
  /** One for each sample of an array. */
  layers?: Int32Array;
  /** A result is then one float: the share of the taps that its reference passes against. */
  compare?: Compare;
  references?: Float32Array;
}

/** In degrees. Yaw turns right, and pitch looks up. */
export interface ReprojectOptions extends Sampler {
  yaw?: number;
  pitch?: number;
  roll?: number;
  /** Across a view, by default 90, or across a fisheye, by default 180. */
  fov?: number;
}

export interface WarpOptions extends Sampler {
  /** By default the texture's. */
  width?: number;
  height?: number;
  /** Where the result starts, for a region of a larger picture. */
  left?: number;
  top?: number;
  /** The matrix maps the result to the source. */
  inverse?: boolean;
  /** Which side of a perspective matrix's horizon is drawn; by default the one with the source's centre. */
  horizon?: "centre" | "center" | "positive" | "both";
}

export interface Mesh {
  /** x, y and z of each vertex. With no camera, x and y are pixels. */
  positions: Float32Array;
  uvs: Float32Array;
  /** Three vertices for each triangle; by default all of them in order. */
  indices?: Uint32Array | Uint16Array;
  normals?: Float32Array;
  /** x, y, z and a sign, as in glTF; by default worked out from the uvs. */
  tangents?: Float32Array;
}

export interface LookAtOptions {
  /** By default +Y. */
  up?: ArrayLike<number>;
  /** Degrees from the frame's top to its bottom; by default 40. */
  fov?: number;
  /** It draws what is at least so far ahead: by default 1/65536 of the way to the target. */
  near?: number;
}

export interface RenderOptions extends Sampler {
  /** By default the texture's. */
  width?: number;
  height?: number;
  /** 4x4, row by row, as from lookAt(). */
  camera?: ArrayLike<number>;
  /** A texel in the result's own units. */
  background?: Edges["border"];
  /** Towards a distant light. */
  light?: ArrayLike<number>;
  /** The share of light that comes from everywhere. */
  ambient?: number;
  normalMap?: Texture;
  greenDown?: boolean;
  /** The normal map runs from -1 to 1. */
  signedNormals?: boolean;
  heightMap?: Texture;
  /** How far white stands above the surface, in widths of the height map. */
  parallax?: number;
}

export interface DisplaceOptions extends Sampler {
  /** Along each edge; by default 1. */
  segments?: number;
  /** For when a normal map already shows the slopes. */
  keepNormals?: boolean;
}

export interface NormalOptions extends Pick<Edges, "address"> {
  /** A height, in the image's own units. */
  border?: number;
  greenDown?: boolean;
  /** By default 3. */
  channels?: number;
  /** By default that of the heights. */
  type?: TexelType;
}

/** BC2, signed BC4 and BC5, ETC2 and EAC can only be decompressed. */
export type BlockFormat =
  | `bc${1 | 2 | 3 | 7}`
  | `${"bc4" | "bc5" | "bc6h" | "eac-r11" | "eac-rg11"}${"" | "-signed"}`
  | `etc2-${"rgb" | "rgb-a1" | "rgba"}`;

export interface CompressOptions {
  effort?: "default" | "fast" | "best";
  /** The version of the search, each of which always gives the same blocks; by default 1. */
  coder?: number;
  /** x and y count for more than z. */
  normalMap?: boolean;
  /** An alpha test's cutoff, on whose side each texel's alpha stays. */
  coverage?: number;
}

/** Each has a value for each channel, with integers scaled to the range from 0 to 1. */
export interface Measures {
  least: number[];
  most: number[];
  meanSquaredError: number[];
}

/** How many channel values are NaN or infinite, and where the first is in reading order. */
export interface Nonfinite {
  count: number;
  x: number;
  y: number;
  channel: number;
}

/** The last three are only copied: by the nearest voxel, or as labels. */
export type Voxels = Uint8Array | Uint16Array | Int16Array | Float32Array | Float64Array | Int8Array | Int32Array | Uint32Array;

export interface Volume {
  data: Voxels;
  /** Depth, height and width. Indices are in that order too. */
  shape: readonly [number, number, number];
}

export interface ResampleOptions {
  /** 3x4, row by row. It takes the result's indices to the volume's, with voxel centres at whole numbers. */
  matrix?: ArrayLike<number>;
  /** Added to the result's indices before that. */
  origin?: readonly [number, number, number];
  interpolation?: "linear" | "nearest" | "cubic" | "b-spline";
  boundary?: "nearest" | "constant" | "grid-constant" | "mirror" | "reflect" | "wrap" | "grid-wrap";
  fill?: number;
  /** It filters minification. */
  antialias?: boolean;
  /** A voxel gets the label that has the most weight. */
  labels?: boolean;
  /** The first axis counts separate pictures. */
  planes?: boolean;
}

/** A shaper, a cube, or the first and then the second. An entry is red, green and blue, and in a cube red counts fastest. */
export interface LutTables {
  cube?: Float32Array;
  shaper?: Float32Array;
  /** The least red, green and blue, and then the greatest; by default 0 and 1. */
  domain?: ArrayLike<number>;
  shaperDomain?: ArrayLike<number>;
}

export class TexqError extends Error {
  override name = "TexqError";
}
