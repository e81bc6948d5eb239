// Options to the words of texq.h's structs, as wasm32 lays them out.
import { Compare, Edges, Image, Layout, MipOptions, Prefilter, PrefilterOptions, Projection, ReprojectOptions, ResizeOptions } from "./types";
import { Sampler, TexelType, Texels, TexqError, TextureOptions, WarpOptions } from "./types";

export type Shape = Required<Omit<Image, "data">>;

// A name's place is its value in texq.h. An absent option is 0, the default.
const types = ["u8", "u16", "half", "float"];
const colors = ["linear", "srgb"];
const alphas = ["data", "straight", "premultiplied"];
const addresses = ["default", "wrap", "clamp", "mirror", "mirror-once", "border", "mirror-101"];
const kernels = ["box", "triangle", "mitchell", "lanczos3", "kaiser"];
const normals = ["none", "biased", "signed"];
const filters = ["default", "nearest", "bilinear", "trilinear", "bicubic", "anisotropic", "sharp", "opencv-cubic", "opencv-lanczos4"];
const resizeKernels = ["sharp", "nearest", ...kernels, ...["nearest", "linear", "cubic", "area", "lanczos4"].map((name) => `opencv-${name}`)];
const mipFilters = ["default", "none", "nearest", "linear"];
const horizons = ["centre", "positive", "both"];
const results = ["texel", "float"];
const projections = ["flat", "equirect", "cube", "eac", "octahedral", "fisheye", "dual-fisheye", "view"];
const compares = ["none", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal"];
const prefilters = ["ggx", "irradiance"];
// With their columns and rows of faces.
const layouts = { column: [1, 6], strip: [6, 1], "3x2": [3, 2], cross: [4, 3], "vertical-cross": [3, 4], eac: [3, 2], exr: [1, 6] };

const arrays = { u8: Uint8Array, u16: Uint16Array, half: Uint16Array, float: Float32Array };
const typeOfArray: Record<string, TexelType | undefined> = {
  Uint8Array: "u8",
  Uint8ClampedArray: "u8",
  Uint16Array: "u16",
  Float32Array: "float",
};

function named(option: string, names: readonly string[], name = names[0]): number {
  if (!names.includes(name)) {
    throw new TexqError(`${option} is '${name}'; choose from ${names.join(", ")}`);
  }
  return names.indexOf(name);
}

export function whole(option: string, value = 0): number {
  if (value !== (value | 0)) {
    throw new TexqError(`${option} is ${value}, which is not a 32-bit whole number`);
  }
  return value;
}

function float(value = 0): number {
  return new Int32Array(Float32Array.of(value).buffer)[0];
}

function edgeWords({ address, border = [] }: Edges): number[] {
  const modes = typeof address === "object" ? address : [address, address];
  return [
    ...[0, 1].map((axis) => named("address", addresses, modes[axis])),
    ...[0, 1, 2, 3].map((channel) => float(border[channel])),
  ];
}

/** Fills in an image's defaults, and checks that its array holds just that. */
export function shapeOf(image: Image): Shape {
  const { data, width, height, channels = data.length / (width * height) } = image;
  const own = typeOfArray[data[Symbol.toStringTag]];
  const type = image.type ?? own;
  if (type === undefined || (type === "half" ? "u16" : type) !== own) {
    throw new TexqError(`a ${data.constructor.name} cannot hold texels of type ${type ?? "u8, u16, half or float"}`);
  }
  if (![1, 2, 3, 4].includes(channels) || data.length !== width * height * channels) {
    throw new TexqError(`data has ${data.length} values, which are not ${width}x${height} texels of ${image.channels ?? "1 to 4"} channels`);
  }
  const fromCanvas = Object.prototype.toString.call(image) === "[object ImageData]";
  const { color = fromCanvas ? "srgb" : "linear", alpha = fromCanvas ? "straight" : "data" } = image;
  return { width, height, channels, type, color, alpha };
}

export function resultShape(texture: Shape, sampler: Sampler, width: number, height: number): Shape {
  const shape = { ...texture, width, height };
  return resultType(sampler) === 0 ? shape : { ...shape, type: "float", color: "linear" };
}

export function bytesOf({ width, height, channels, type }: Shape): number {
  return width * height * channels * arrays[type].BYTES_PER_ELEMENT;
}

export function texelsOf(shape: Shape, bytes: ArrayBuffer): Texels {
  return new arrays[shape.type](bytes);
}

export function resultType(sampler: Sampler): number {
  return named("result", results, sampler.result);
}

export function imageWords(shape: Shape, pixels: number): number[] {
  const [hostMemory, packed, padding] = [0, [0, 0], 0];
  return [
    whole("width", shape.width),
    whole("height", shape.height),
    shape.channels,
    named("type", types, shape.type),
    named("color", colors, shape.color),
    named("alpha", alphas, shape.alpha),
    hostMemory,
    ...packed,
    pixels,
    padding,
  ];
}

export function mipWords(options: MipOptions): number[] {
  return [
    whole("levels", options.levels),
    named("kernel", kernels, options.kernel),
    ...edgeWords(options),
    float(options.coverage),
    named("normals", normals, options.normals),
  ];
}

export function resizeWords(options: ResizeOptions): number[] {
  const { origin = [0, 0], step = [0, 0] } = options;
  const doubles = Float64Array.of(origin[0], origin[1], step[0], step[1]);
  return [named("kernel", resizeKernels, options.kernel), ...edgeWords(options), ...new Int32Array(doubles.buffer)];
}

export function facesOf(projection?: Projection): number {
  return projection === "cube" || projection === "eac" ? 6 : 1;
}

export function layoutOf(name: Layout): { number: number; columns: number; rows: number } {
  const number = named("layout", Object.keys(layouts), name);
  return { number, columns: layouts[name][0], rows: layouts[name][1] };
}

export function prefilterWords(kind: Prefilter, { spacing }: PrefilterOptions): number[] {
  return [named("kind", prefilters, kind), named("spacing", ["linear", "filament"], spacing)];
}

export function textureWords(options: TextureOptions): number[] {
  const copy = 0;
  const flags = (options.cornerAligned ? 1 : 0) | (options.mirrored ? 2 : 0);
  return [copy, whole("layers", options.layers), named("projection", projections, options.projection), flags, float(options.fov)];
}

export function reprojectWords(to: Projection, { fov = 0, yaw = 0, pitch = 0, roll = 0 }: ReprojectOptions): number[] {
  return [named("to", projections, to), ...new Int32Array(Float64Array.of(fov, yaw, pitch, roll).buffer)];
}

export function samplerWords(sampler: Sampler, compare?: Compare): number[] {
  const { minLod, maxLod } = sampler;
  const flags = [minLod !== undefined, maxLod !== undefined, sampler.vUp, sampler.cornerAligned, sampler.texels, sampler.nanOutside];
  const noWindow = [0, 0, 0, 0];
  return [
    named("filter", filters, sampler.filter),
    ...edgeWords(sampler),
    named("magFilter", filters, sampler.magFilter),
    named("minFilter", filters, sampler.minFilter),
    named("mipFilter", mipFilters, sampler.mipFilter),
    whole("maxAnisotropy", sampler.maxAnisotropy),
    ...[sampler.lodBias, minLod, maxLod].map((lod) => float(lod)),
    flags.reduce((bits, set, bit) => bits | (set ? 1 << bit : 0), 0),
    named("kernel", kernels, sampler.kernel),
    ...noWindow,
    named("compare", compares, compare),
  ];
}

export function warpWords({ inverse, left, top, horizon }: WarpOptions): number[] {
  const side = named("horizon", horizons, horizon === "center" ? "centre" : horizon);
  return [Number(inverse ?? 0), whole("left", left), whole("top", top), side];
}

export interface Batch {
  q16: boolean;
  resultType: number;
  count: number;
  pairs: number;
  directions: number;
  layers: number;
  references: number;
  lods: number;
  derivatives: number;
  results: number;
}

export function batchWords(batch: Batch): number[] {
  const [pairStride, packed, hostMemory, padding] = [[8, 0], [0, 0], [0, 0], 0];
  return [
    Number(batch.q16) | (batch.resultType << 16),
    ...[batch.count, 0],
    ...[batch.pairs, batch.pairs && batch.pairs + 4, batch.lods, batch.results],
    ...[pairStride, pairStride, packed, packed].flat(),
    ...[batch.derivatives, padding, ...packed],
    ...hostMemory,
    ...[batch.directions, batch.layers, batch.references].flatMap((array) => [array, padding, ...packed]),
  ];
}
