// The options mean what those of the same names in texq.h do.

/** Half floats are held as their bits, in a Uint16Array. */
export type Texels = Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
export type TexelType = "u8" | "u16" | "half" | "float";
export type Color = "linear" | "srgb";
export type Alpha = "data" | "straight" | "premultiplied";
export type Address = "wrap" | "clamp" | "mirror" | "mirror-once" | "border" | "mirror-101";
export type Kernel = "box" | "triangle" | "mitchell" | "lanczos3" | "kaiser";
export type Filter = "nearest" | "bilinear" | "trilinear" | "bicubic" | "anisotropic" | "sharp" | "opencv-cubic" | "opencv-lanczos4";
export type ResizeKernel = "sharp" | "nearest" | Kernel | `opencv-${"nearest" | "linear" | "cubic" | "area" | "lanczos4"}`;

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
  /** It lets the texture be sampled by direction. */
  projection?: Projection;
  /** Degrees across a view or a fisheye. */
  fov?: number;
  cornerAligned?: boolean;
  mirrored?: boolean;
}

export interface Edges {
  /** One mode, or one for u and one for v. */
  address?: Address | readonly [Address, Address];
  /** A texel in the texture's own units: 0 to 255 for 8 bits, and so on. */
  border?: readonly number[];
}

export interface MipOptions extends Edges {
  kernel?: Kernel;
  levels?: number;
  /** An alpha test's cutoff, whose share of passing texels each level keeps. */
  coverage?: number;
  normals?: "none" | "biased" | "signed";
}

export interface ResizeOptions extends Edges {
  kernel?: ResizeKernel;
  /** Where the result's top-left corner lies in the image, across and down. */
  origin?: readonly [number, number];
  /** The texels to a pixel; by default the ratios of the sides. */
  step?: readonly [number, number];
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

export class TexqError extends Error {
  override name = "TexqError";
}
