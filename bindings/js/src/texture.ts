import { Call, Owned, whole } from "./call";
import { constants } from "./header";
import { filled, levelShape, Placed, putImage, putLevels, rawShape, resultShape, Shape, shapeOf } from "./images";
import { displaced, putMesh, renderFields } from "./meshes";
import { facesOf, matrixOf, mipFields, named, reprojectFields, resizeFields, samplerFields, textureFields, warpFields } from "./options";
import { BoundSampler, sampleBatch } from "./sampling";
import type { Module } from "./texq-wasm";
import { DisplaceOptions, Image, Mesh, MipOptions, Piece, Prefilter, PrefilterOptions, Projection, Query, RenderOptions } from "./types";
import { ReprojectOptions, ResizeOptions, SampleOptions, Sampler, Texels, TexqError, TextureOptions, WarpOptions } from "./types";

/** A LOD is one float, and an index is the nearest texel's column and row. */
export type Answers<Kind extends Query> = Kind extends "lod" ? Float32Array : Int32Array;

/** A copy of an image, with its mips, in WebAssembly's memory. Call free() when done. */
export class Texture extends Owned {
  /** @internal */
  constructor(module: Module, handle: number, /** @internal */ readonly shape: Shape, private readonly slices = 1, /** @internal */ readonly is3D = false) {
    super(module, "texture", module._texq_texture_destroy, handle);
  }

  /** @internal */
  static copyOf(module: Module, context: number, image: Image, options: TextureOptions = {}): Texture {
    const made = Call.make(module, (call) =>
      call.handle("texture_create", context, putImage(call, image), call.struct("texture_options", textureFields(options))),
    );
    return new Texture(module, made, shapeOf(image), options.depth || (options.layers || 1) * facesOf(options.projection), Boolean(options.depth));
  }

  get levelCount(): number {
    return this.isFreed ? 0 : this.module._texq_texture_level_count(this.handleFor());
  }

  buildMips(options: MipOptions = {}): this {
    this.call((call, handle) => call.run("texture_build_mips", handle, call.struct("mip_options", mipFields(options))));
    return this;
  }

  /** Replaces a level, or adds the next one, and drops those after it. */
  setLevel(level: number, data: Texels): void {
    const image = { ...levelShape(this.shape, whole("level", level), this.slices, this.is3D), data };
    this.call((call, handle) => call.run("texture_set_level", handle, level, putImage(call, image)));
  }

  level(level: number): Required<Image> {
    return this.call((call, handle) => {
      const { width, height } = call.contents("image", (image) => call.run("texture_describe", handle, whole("level", level), image));
      return filled(call, { ...this.shape, width, height }, (image) => call.run("texture_read_level", handle, level, image));
    });
  }

  /** A copy of part of a level. */
  region({ level, left, top, width, height }: Piece): Required<Image> {
    const place = [whole("level", level), whole("left", left), whole("top", top)];
    return this.call((call, handle) => filled(call, { ...this.shape, width, height }, (image) => call.run("texture_read_region", handle, ...place, image)));
  }

  /** Stretches level 0 to that size. By default sharp, with clamp. */
  resize(width: number, height: number, options: ResizeOptions = {}): Required<Image> {
    return this.call((call, handle) =>
      filled(call, resultShape(this.shape, options.result, width, height), (image) =>
        call.run("resize_texture", handle, call.struct("resize_options", resizeFields(options)), image),
      ),
    );
  }

  /** A texel for each u, v pair, or in a 3D texture each u, v and w; an Int32Array is Q16.16. By default trilinear, with clamp. */
  sample(pairs: Float32Array | Int32Array, options: SampleOptions = {}): Texels {
    return sampleBatch(this, pairs, 2, options) as Texels;
  }

  /** The same for each x, y and z, from a texture with a projection. +Y is up, and +Z is ahead. */
  sampleDirections(directions: Float32Array, options: SampleOptions = {}): Texels {
    return sampleBatch(this, directions, 3, options) as Texels;
  }

  /** The LOD that sample() would use for each pair, or the texel that is nearest. */
  query<Kind extends Query>(kind: Kind, pairs: Float32Array | Int32Array, options: SampleOptions = {}): Answers<Kind> {
    return sampleBatch(this, pairs, 2, options, kind) as Answers<Kind>;
  }

  queryDirections<Kind extends Query>(kind: Kind, directions: Float32Array, options: SampleOptions = {}): Answers<Kind> {
    return sampleBatch(this, directions, 3, options, kind) as Answers<Kind>;
  }

  /** For one sample at a time, or a few. Call its free() when done. */
  bind(sampler?: Sampler): BoundSampler;
  bind<Kind extends Query>(sampler: Sampler, query: Kind): BoundSampler<Answers<Kind>>;
  bind(sampler: Sampler = {}, query?: Query): BoundSampler<unknown> {
    return new BoundSampler(this, sampler, query ?? sampler.result);
  }

  /** Draws a texture with a projection in another. A cube's size is one face's, and it is a column. By default sharp. */
  reproject(to: Projection, width: number, height: number, options: ReprojectOptions = {}): Required<Image> {
    return this.draw(options, width, height * facesOf(to), (call, handle, sampler, image) =>
      call.run("reproject", handle, sampler, call.struct("reproject_options", reprojectFields(to, options)), image),
    );
  }

  /** The levels of a half-float RGBA cube that lights a scene by this sky, by default down to 1x1. */
  prefilter(kind: Prefilter, size: number, options: PrefilterOptions = {}): Required<Image>[] {
    const most = 32 - Math.clz32(whole("size", size));
    const { levels = most } = options;
    if (size < 1 || size > constants.MAX_PREFILTER_SIDE || whole("levels", levels) < 1 || levels > most) {
      throw new TexqError(`a cube of ${size} cannot have ${levels} levels; its side is from 1 to ${constants.MAX_PREFILTER_SIDE}`);
    }
    return this.call((call, handle) => {
      const made = Array.from({ length: levels }, (_, level) => new Placed(call, levelShape(rawShape(size, 6 * size, 4, "half"), level, 6)));
      const how = { kind: named("kind", "PREFILTER", kind), spacing: named("spacing", "SPACING", options.spacing) };
      call.run("prefilter", handle, call.struct("prefilter_options", how), putLevels(call, made), levels);
      return made.map((level) => level.take());
    });
  }

  /** Red, green and blue of each of this sky's nine coefficients. */
  harmonics(): Float64Array {
    return this.call((call, handle) => call.doubles("harmonics", 27, handle));
  }

  /** Takes 6 or 9 values, row by row, from source to result. By default anisotropic, with border. */
  warp(matrix: ArrayLike<number>, options: WarpOptions = {}): Required<Image> {
    const { width = this.shape.width, height = this.shape.height } = options;
    return this.draw(options, width, height, (call, handle, sampler, image) =>
      call.run("warp", handle, sampler, call.put(matrixOf(matrix)), call.struct("warp_options", warpFields(options)), image),
    );
  }

  /** Draws through an ST-map, whose first two channels are u and v. The defaults are warp()'s. */
  remap(map: Image, options: Sampler = {}): Required<Image> {
    return this.draw(options, map.width, map.height, (call, handle, sampler, image) => call.run("remap", handle, sampler, putImage(call, map), image));
  }

  /** Draws a mesh in this texture's colours. By default anisotropic, with clamp, and unlit. */
  render(mesh: Mesh, options: RenderOptions = {}): Required<Image> {
    const { width = this.shape.width, height = this.shape.height } = options;
    return this.draw(options, width, height, (call, handle, sampler, image) =>
      call.run("render", handle, sampler, putMesh(call, mesh), call.struct("render_options", renderFields(call, this.module, options)), image),
    );
  }

  /** Subdivides a mesh, and moves its vertices out by `scale` where this texture's first channel is white. */
  displace(mesh: Mesh, scale: number, options: DisplaceOptions = {}): Required<Mesh> {
    return displaced(this, mesh, scale, options);
  }

  private draw(options: Sampler, width: number, height: number, fill: (call: Call, handle: number, sampler: number, image: number) => void) {
    return this.call((call, handle) => {
      const sampler = call.struct("sampler", samplerFields(options));
      return filled(call, resultShape(this.shape, options.result, width, height), (image) => fill(call, handle, sampler, image));
    });
  }
}
