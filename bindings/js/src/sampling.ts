// Samples at coordinates: in a batch, or a few at a time through a bound sampler.
import { Call, Owned } from "./call";
import { bytesOf, checkArray, rawShape, resultShape, Shape, texelsOf } from "./images";
import { flagsOf, named, samplerFields } from "./options";
import type { Texture } from "./texture";
import { Query, SampleOptions, Sampler, Texels, TexqError } from "./types";

export type Result = Sampler["result"] | Query;
type Details = Pick<SampleOptions, "lods" | "derivatives">;

function answers(call: Call, texture: Shape, result: Result, count: number, fill: (results: number) => void): Texels | Int32Array {
  if (result === "index") {
    return new Int32Array(call.output(8 * count, fill));
  }
  const shape = result === "lod" ? rawShape(count, 1, 1, "float") : resultShape(texture, result, count, 1);
  return texelsOf(shape, call.output(bytesOf(shape), fill));
}

function putDetails(call: Call, { lods, derivatives }: Details, count: number, axes: number): [number, number] {
  checkArray("lods", lods, count);
  checkArray("derivatives", derivatives, 2 * axes * count);
  return [call.put(lods), call.put(derivatives)];
}

/** @internal `places` has u and v, with any w, or x, y and z, for each sample. */
export function sampleBatch(texture: Texture, places: Float32Array | Int32Array, axes: 2 | 3, options: SampleOptions, result: Result = options.result) {
  const kind = places[Symbol.toStringTag];
  const each = texture.is3D ? 3 : axes;
  const count = places.length / each;
  if (typeof options.address === "object" && axes === 2 && options.address.length !== each) {
    throw new TexqError(`address must be one mode, or ${each}`);
  }
  if (axes === 3) {
    checkArray("directions", places, 3 * Math.ceil(count));
  } else if (!["Float32Array", "Int32Array"].includes(kind) || !Number.isInteger(count)) {
    throw new TexqError(`coordinates must be ${texture.is3D ? "u, v, w triples" : "u, v pairs"} in a Float32Array or an Int32Array`);
  }
  checkArray("layers", options.layers, count, "Int32Array");
  checkArray("references", options.references, count);
  return texture.call((call, handle) => {
    const first = call.put(places);
    const [lod, derivatives] = putDetails(call, options, count, axes);
    const batch = {
      ...(axes === 3 ? { directions: first } : { u: first, v: first + 4, w: texture.is3D ? first + 8 : 0, u_stride: 4 * each, v_stride: 4 * each, w_stride: 12 }),
      coordinate_type: flagsOf({ COORDINATES_Q16: kind === "Int32Array" }),
      result_type: named("result", "RESULT", result),
      count,
      lod,
      derivatives,
      layers: call.put(options.layers),
      references: call.put(options.references),
    };
    const sampler = call.struct("sampler", samplerFields(options, options.compare));
    // A share is one float, as a LOD is.
    return answers(call, texture.shape, options.compare && result !== "index" ? "lod" : result, count, (results) =>
      call.run("sample", handle, sampler, call.struct("batch", { ...batch, results })),
    );
  });
}

/** A texture and a sampler that are checked once. After buildMips() or setLevel(), the texture needs a new one. */
export class BoundSampler<Results = Texels> extends Owned {
  /** @internal */
  constructor(private readonly texture: Texture, sampler: SampleOptions, private readonly result: Result) {
    const made = texture.call((call, handle) =>
      call.handle("bind_sampler", handle, call.struct("sampler", samplerFields(sampler, sampler.compare)), named("result", "RESULT", result)),
    );
    super(texture.module, "bound sampler", texture.module._texq_bound_sampler_destroy, made);
  }

  one(u: number, v: number, { lod, derivatives }: { lod?: number; derivatives?: ArrayLike<number> } = {}): Results {
    const details = { lods: lod === undefined ? lod : Float32Array.of(lod), derivatives: derivatives && Float32Array.from(derivatives) };
    return this.answer(1, (call, handle, results) => call.run("sample_one", handle, u, v, ...putDetails(call, details, 1, 2), results));
  }

  packet(u: Float32Array, v: Float32Array, details: Details = {}): Results {
    const count = u.length;
    checkArray("u", u, count);
    checkArray("v", v, count);
    return this.answer(count, (call, handle, results) =>
      call.run("sample_packet", handle, count, call.put(u), call.put(v), ...putDetails(call, details, count, 2), results),
    );
  }

  private answer(count: number, fill: (call: Call, handle: number, results: number) => void): Results {
    // The library cannot tell that the texture has gone.
    this.texture.handleFor();
    return this.call((call, handle) => answers(call, this.texture.shape, this.result, count, (results) => fill(call, handle, results))) as Results;
  }
}
