// Volumes of measurements, which are resampled as scipy.ndimage does it.
import { Call } from "./call";
import { constants } from "./header";
import { flagsOf, named } from "./options";
import type { Module } from "./texq-wasm";
import { ResampleOptions, TexqError, Volume, Voxels } from "./types";

export interface VolumeCalls {
  /** Stretches the volume to `shape`, unless the options have a matrix. By default linear, with nearest. */
  resample(volume: Volume, shape: Volume["shape"], options?: ResampleOptions): Volume;
  /** The volume at some indices, of which there is an array for each axis. */
  resampleAt(volume: Volume, coordinates: readonly [Voxels, Voxels, Voxels], options?: Omit<ResampleOptions, "matrix" | "origin" | "antialias" | "planes">): Voxels;
}

type VoxelArray = new (contents: ArrayBuffer | ArrayLike<number>) => Voxels;

// In the order of TEXQ_VOXEL_*. Any other array is opaque.
const numbers = ["Uint8Array", "Uint16Array", "Int16Array", "Float32Array", "Float64Array"];
const arrays: Record<string, VoxelArray | undefined> = { Uint8Array, Uint16Array, Int16Array, Float32Array, Float64Array, Int8Array, Int32Array, Uint32Array };

function arrayLike(data: Voxels): VoxelArray {
  const kind = arrays[data[Symbol.toStringTag]];
  if (!kind) {
    throw new TexqError(`voxels must be in one of ${Object.keys(arrays).join(", ")}`);
  }
  return kind;
}

function describe(call: Call, { data, shape }: Volume, voxels: number): number {
  const type = numbers.indexOf(data[Symbol.toStringTag]);
  return call.struct("volume", { type: type < 0 ? constants.VOXEL_OPAQUE : type, opaque_bytes: data.BYTES_PER_ELEMENT, shape, voxels });
}

const countOf = (shape: Volume["shape"]) => shape.reduce((count, side) => count * side, 1);

function putVolume(call: Call, volume: Volume): number {
  arrayLike(volume.data);
  if (volume.data.length !== countOf(volume.shape)) {
    throw new TexqError(`data has ${volume.data.length} values, for the shape ${volume.shape.join("x")}`);
  }
  return describe(call, volume, call.put(volume.data));
}

function drawn(call: Call, { data }: Volume, shape: Volume["shape"], options: ResampleOptions, draw: (how: number, made: number) => void): Voxels {
  const { interpolation, boundary, fill = 0, origin, antialias, labels, planes } = options;
  const Kind = arrayLike(data);
  const how = call.struct("resample_options", {
    interpolation: named("interpolation", "INTERPOLATION", interpolation),
    boundary: named("boundary", "BOUNDARY", boundary),
    flags: flagsOf({ RESAMPLE_ANTIALIAS: antialias, RESAMPLE_LABELS: labels, RESAMPLE_PLANES: planes }),
    origin,
    ...(numbers.includes(data[Symbol.toStringTag]) ? { fill } : { opaque_fill: call.put(new Kind([fill])) }),
  });
  return new Kind(call.output(Math.abs(countOf(shape)) * data.BYTES_PER_ELEMENT, (voxels) => draw(how, describe(call, { data, shape }, voxels))));
}

/** @internal */
export function volumeCalls(module: Module, context: number): VolumeCalls {
  return {
    resample: (volume, shape, options = {}) =>
      Call.make(module, (call) => {
        const matrix = options.matrix ? call.putDoubles("matrix", options.matrix, 12) : 0;
        return { shape, data: drawn(call, volume, shape, options, (how, made) => call.run("resample", context, putVolume(call, volume), matrix, how, made)) };
      }),
    resampleAt: (volume, coordinates, options = {}) =>
      Call.make(module, (call) => {
        if (coordinates.length !== 3) {
          throw new TexqError(`coordinates has ${coordinates.length} arrays, not 3`);
        }
        const shape = [1, 1, coordinates[0].length] as const;
        const axes = call.put(Int32Array.from(coordinates, (data) => putVolume(call, { data, shape })));
        return drawn(call, volume, shape, options, (how, made) => call.run("resample_at", context, putVolume(call, volume), axes, how, made));
      }),
  };
}
