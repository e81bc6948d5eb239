// Options, as the fields of texq.h's structs.
import { Values } from "./call";
import { constants } from "./header";
import { Compare, Edges, MipOptions, Projection, ReprojectOptions, ResizeOptions, Sampler, TexqError } from "./types";
import { TextureOptions, WarpOptions } from "./types";

const choices = new Map<string, Map<string, number>>();

/** The value of TEXQ_GROUP_NAME, for a name in lower case with hyphens. An absent one is 0, the default. */
export function named(option: string, group: string, name?: string): number {
  const known =
    choices.get(group) ??
    new Map(
      Object.entries(constants)
        .filter(([key]) => key.startsWith(`${group}_`))
        .map(([key, value]) => [key.slice(group.length + 1).toLowerCase().replace(/_/g, "-"), value]),
    );
  choices.set(group, known);
  const value = name === undefined ? 0 : known.get(name);
  if (value === undefined) {
    throw new TexqError(`${option} is '${name}'; choose from ${[...known.keys()].join(", ")}`);
  }
  return value;
}

export function flagsOf(set: { [Name in keyof typeof constants]?: boolean }): number {
  const names = Object.keys(set) as (keyof typeof constants)[];
  return names.reduce((bits, name) => (set[name] ? bits | constants[name] : bits), 0);
}

export function texelOf(values?: Edges["border"]): number[] {
  return [0, 1, 2, 3].map((channel) => (typeof values === "number" ? values : values?.[channel] ?? 0));
}

export function addressFields(address: Edges["address"]): { address_u: number; address_v: number } {
  const [across, down] = typeof address === "object" ? address : [address, address];
  return { address_u: named("address", "ADDRESS", across), address_v: named("address", "ADDRESS", down) };
}

function edgeFields({ address, border }: Edges) {
  return { ...addressFields(address), border: texelOf(border) };
}

export function mipFields(options: MipOptions): Values<"mip_options"> {
  const { levels, kernel, coverage, normals } = options;
  return { ...edgeFields(options), levels, kernel: named("kernel", "KERNEL", kernel), coverage, normals: named("normals", "NORMALS", normals) };
}

export function resizeFields(options: ResizeOptions): Values<"resize_options"> {
  const { origin, step, left, top, kernel, coverage, normals } = options;
  return { ...edgeFields(options), origin, step, left, top, kernel: named("kernel", "RESIZE", kernel), coverage, normals: named("normals", "NORMALS", normals) };
}

export function facesOf(projection?: Projection): number {
  return projection === "cube" || projection === "eac" ? 6 : 1;
}

export function textureFields({ layers, depth, projection, fov, cornerAligned, mirrored }: TextureOptions): Values<"texture_options"> {
  const flags = flagsOf({ TEXTURE_CORNER_ALIGNED: cornerAligned, TEXTURE_MIRRORED: mirrored });
  return { layers, depth, projection: named("projection", "PROJECTION", projection), flags, fov };
}

export function reprojectFields(to: Projection, { fov, yaw, pitch, roll }: ReprojectOptions): Values<"reproject_options"> {
  return { projection: named("to", "PROJECTION", to), fov, yaw, pitch, roll };
}

export function samplerFields(sampler: Sampler, compare?: Compare): Values<"sampler"> {
  return {
    ...edgeFields(sampler),
    address_w: named("address", "ADDRESS", typeof sampler.address === "object" ? sampler.address[2] : sampler.address),
    filter: named("filter", "FILTER", sampler.filter),
    mag_filter: named("magFilter", "FILTER", sampler.magFilter),
    min_filter: named("minFilter", "FILTER", sampler.minFilter),
    mip_filter: named("mipFilter", "MIP", sampler.mipFilter),
    max_anisotropy: sampler.maxAnisotropy,
    lod_bias: sampler.lodBias,
    min_lod: sampler.minLod,
    max_lod: sampler.maxLod,
    flags: flagsOf({
      SAMPLER_MIN_LOD: sampler.minLod !== undefined,
      SAMPLER_MAX_LOD: sampler.maxLod !== undefined,
      SAMPLER_V_UP: sampler.vUp,
      SAMPLER_CORNER_ALIGNED: sampler.cornerAligned,
      SAMPLER_TEXELS: sampler.texels,
      SAMPLER_NAN_OUTSIDE: sampler.nanOutside,
    }),
    mip_kernel: named("kernel", "KERNEL", sampler.kernel),
    window: sampler.window,
    compare: named("compare", "COMPARE", compare),
  };
}

export function warpFields({ inverse, left, top, horizon }: WarpOptions): Values<"warp_options"> {
  return { direction: flagsOf({ DESTINATION_TO_SOURCE: inverse }), left, top, horizon: named("horizon", "HORIZON", horizon) };
}

/** All nine of its entries. */
export function matrixOf(matrix: ArrayLike<number>): Float64Array {
  if (matrix.length !== 6 && matrix.length !== 9) {
    throw new TexqError(`the matrix has ${matrix.length} values, not 6 or 9`);
  }
  const square = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1);
  square.set(matrix);
  return square;
}
