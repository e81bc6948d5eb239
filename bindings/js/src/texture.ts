import { Call } from "./call";
import { filled, putImage } from "./images";
import * as structs from "./structs";
import type { Module } from "./texq-wasm";
import { Image, MipOptions, SampleOptions, Sampler, Texels, TexqError, WarpOptions } from "./types";

function checkFloats(name: string, array: Float32Array | undefined, length: number): void {
  if (array !== undefined && (array[Symbol.toStringTag] !== "Float32Array" || array.length !== length)) {
    throw new TexqError(`${name} must be a Float32Array of ${length} values`);
  }
}

/** A copy of an image, with its mips, in WebAssembly's memory. Call free() when done. */
export class Texture {
  private readonly shape: structs.Shape;
  private handle: number;

  /** @internal */
  constructor(private readonly module: Module, context: number, image: Image) {
    this.shape = structs.shapeOf(image);
    this.handle = Call.make(module, (call) => {
      const made = call.reserve(4);
      call.run("texture_create", context, putImage(call, image), 0, made);
      return new Int32Array(call.take(made, 4))[0];
    });
  }

  free(): void {
    this.module._texq_texture_destroy(this.handle);
    this.handle = 0;
  }

  get levelCount(): number {
    return this.module._texq_texture_level_count(this.handle);
  }

  buildMips(options: MipOptions = {}): this {
    this.call((call) => call.run("texture_build_mips", this.handle, call.struct(structs.mipWords(options))));
    return this;
  }

  /** Replaces a level, or adds the next one, and drops those after it. */
  setLevel(level: number, data: Texels): void {
    const image = { ...this.levelShape(level), data };
    this.call((call) => call.run("texture_set_level", this.handle, level, putImage(call, image)));
  }

  level(level: number): Required<Image> {
    return this.call((call) =>
      filled(call, this.levelShape(level), (image) => call.run("texture_read_level", this.handle, level, image)),
    );
  }

  /** A texel for each u, v pair; an Int32Array is Q16.16. By default trilinear, with clamp. */
  sample(pairs: Float32Array | Int32Array, options: SampleOptions = {}): Texels {
    const kind = pairs[Symbol.toStringTag];
    const count = pairs.length / 2;
    if (!["Float32Array", "Int32Array"].includes(kind) || !Number.isInteger(count)) {
      throw new TexqError("coordinates must be u, v pairs in a Float32Array or an Int32Array");
    }
    checkFloats("lods", options.lods, count);
    checkFloats("derivatives", options.derivatives, 4 * count);
    const shape = structs.resultShape(this.shape, options, count, 1);
    return this.call((call) => {
      const batch = {
        q16: kind === "Int32Array",
        resultType: structs.resultType(options),
        count,
        pairs: call.put(pairs),
        lods: call.put(options.lods),
        derivatives: call.put(options.derivatives),
        results: call.reserve(structs.bytesOf(shape)),
      };
      call.run("sample", this.handle, call.struct(structs.samplerWords(options)), call.struct(structs.batchWords(batch)));
      return structs.texelsOf(shape, call.take(batch.results, structs.bytesOf(shape)));
    });
  }

  /** Takes 6 or 9 values, row by row, from source to result. By default anisotropic, with border. */
  warp(matrix: ArrayLike<number>, options: WarpOptions = {}): Required<Image> {
    if (matrix.length !== 6 && matrix.length !== 9) {
      throw new TexqError(`the matrix has ${matrix.length} values, not 6 or 9`);
    }
    const square = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 0, 1);
    square.set(matrix);
    const { width = this.shape.width, height = this.shape.height } = options;
    const region = structs.warpWords(options);
    return this.call((call) =>
      filled(call, structs.resultShape(this.shape, options, width, height), (image) =>
        call.run("warp", this.handle, call.struct(structs.samplerWords(options)), call.put(square), call.struct(region), image),
      ),
    );
  }

  /** Draws through an ST-map, whose first two channels are u and v. The defaults are warp()'s. */
  remap(map: Image, sampler: Sampler = {}): Required<Image> {
    return this.call((call) =>
      filled(call, structs.resultShape(this.shape, sampler, map.width, map.height), (image) =>
        call.run("remap", this.handle, call.struct(structs.samplerWords(sampler)), putImage(call, map), image),
      ),
    );
  }

  private levelShape(level: number): structs.Shape {
    const side = (size: number): number => Math.max(1, size >> structs.whole("level", level));
    return { ...this.shape, width: side(this.shape.width), height: side(this.shape.height) };
  }

  private call<Result>(body: (call: Call) => Result): Result {
    if (this.handle === 0) {
      throw new TexqError("the texture has been freed");
    }
    return Call.make(this.module, body);
  }
}
