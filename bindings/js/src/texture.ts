import { Call } from "./call";
import { filled, putImage } from "./images";
import * as structs from "./structs";
import type { Module } from "./texq-wasm";
import { Image, MipOptions, Prefilter, PrefilterOptions, Projection, ReprojectOptions, SampleOptions, Sampler } from "./types";
import { Texels, TexqError, TextureOptions, WarpOptions } from "./types";

function checkArray(name: string, array: Float32Array | Int32Array | undefined, length: number, kind = "Float32Array"): void {
  if (array !== undefined && (array[Symbol.toStringTag] !== kind || array.length !== length)) {
    throw new TexqError(`${name} must be ${kind === "Int32Array" ? "an" : "a"} ${kind} of ${length} values`);
  }
}

/** A copy of an image, with its mips, in WebAssembly's memory. Call free() when done. */
export class Texture {
  private readonly shape: structs.Shape;
  private readonly slices: number;
  private handle: number;

  /** @internal */
  constructor(private readonly module: Module, context: number, image: Image, options: TextureOptions = {}) {
    this.shape = structs.shapeOf(image);
    this.slices = (options.layers || 1) * structs.facesOf(options.projection);
    this.handle = Call.make(module, (call) => {
      const made = call.reserve(4);
      call.run("texture_create", context, putImage(call, image), call.struct(structs.textureWords(options)), made);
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
    return this.answer(pairs, 2, options);
  }

  /** The same for each x, y and z, from a texture with a projection. +Y is up, and +Z is ahead. */
  sampleDirections(directions: Float32Array, options: SampleOptions = {}): Texels {
    checkArray("directions", directions, 3 * Math.ceil(directions.length / 3));
    return this.answer(directions, 3, options);
  }

  /** Draws a texture with a projection in another. A cube's size is one face's, and it is a column. By default sharp. */
  reproject(to: Projection, width: number, height: number, options: ReprojectOptions = {}): Required<Image> {
    const turn = structs.reprojectWords(to, options);
    return this.call((call) =>
      filled(call, structs.resultShape(this.shape, options, width, height * structs.facesOf(to)), (image) =>
        call.run("reproject", this.handle, call.struct(structs.samplerWords(options)), call.struct(turn), image),
      ),
    );
  }

  /** The levels of a half-float RGBA cube that lights a scene by this sky, by default down to 1x1. */
  prefilter(kind: Prefilter, size: number, options: PrefilterOptions = {}): Required<Image>[] {
    const { levels = 32 - Math.clz32(size) } = options;
    if (size < 1 || size > 2048 || structs.whole("levels", levels) < 1 || levels > 32 - Math.clz32(structs.whole("size", size))) {
      throw new TexqError(`a cube of ${size} cannot have ${levels} levels; its side is from 1 to 2048`);
    }
    return this.call((call) => {
      const made = Array.from({ length: levels }, (_, level) => {
        const side = size >> level;
        const shape: structs.Shape = { width: side, height: 6 * side, channels: 4, type: "half", color: "linear", alpha: "data" };
        return { shape, pixels: call.reserve(structs.bytesOf(shape)) };
      });
      const images = Int32Array.from(made, ({ shape, pixels }) => call.struct(structs.imageWords(shape, pixels)));
      call.run("prefilter", this.handle, call.struct(structs.prefilterWords(kind, options)), call.put(images), levels);
      return made.map(({ shape, pixels }) => ({ ...shape, data: structs.texelsOf(shape, call.take(pixels, structs.bytesOf(shape))) }));
    });
  }

  /** Red, green and blue of each of this sky's nine coefficients. */
  harmonics(): Float64Array {
    return this.call((call) => {
      const bytes = 27 * Float64Array.BYTES_PER_ELEMENT;
      const made = call.reserve(bytes);
      call.run("harmonics", this.handle, made);
      return new Float64Array(call.take(made, bytes));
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

  private answer(places: Float32Array | Int32Array, axes: 2 | 3, options: SampleOptions): Texels {
    const count = places.length / axes;
    checkArray("lods", options.lods, count);
    checkArray("derivatives", options.derivatives, 2 * axes * count);
    checkArray("layers", options.layers, count, "Int32Array");
    checkArray("references", options.references, count);
    const shape = structs.resultShape(this.shape, options.compare ? { result: "float" } : options, count, 1);
    return this.call((call) => {
      const batch = {
        q16: places[Symbol.toStringTag] === "Int32Array",
        resultType: structs.resultType(options),
        count,
        pairs: axes === 2 ? call.put(places) : 0,
        directions: axes === 3 ? call.put(places) : 0,
        lods: call.put(options.lods),
        derivatives: call.put(options.derivatives),
        layers: call.put(options.layers),
        references: call.put(options.references),
        results: call.reserve(structs.bytesOf(shape)),
      };
      call.run("sample", this.handle, call.struct(structs.samplerWords(options, options.compare)), call.struct(structs.batchWords(batch)));
      return structs.texelsOf(shape, call.take(batch.results, structs.bytesOf(shape)));
    });
  }

  private levelShape(level: number): structs.Shape {
    const side = (size: number): number => Math.max(1, size >> structs.whole("level", level));
    return { ...this.shape, width: side(this.shape.width), height: this.slices * side(this.shape.height / this.slices) };
  }

  private call<Result>(body: (call: Call) => Result): Result {
    if (this.handle === 0) {
      throw new TexqError("the texture has been freed");
    }
    return Call.make(this.module, body);
  }
}
