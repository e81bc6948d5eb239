import { BlockCalls, blockCalls } from "./blocks";
import { Call } from "./call";
import { ImageCalls, imageCalls } from "./image_calls";
import { filled, rawShape } from "./images";
import { Lut } from "./luts";
import { putMesh, renderFields } from "./meshes";
import { PlanCalls, planCalls } from "./plans";
import type { Module } from "./texq-wasm";
import { Texture } from "./texture";
import { Cache, PartialTexture, Survey, TiledTexture } from "./tiled";
import { Image, LookAtOptions, LutTables, Mesh, Piece, Point, RenderOptions, Texels, TextureOptions, Tiling } from "./types";
import { VolumeCalls, volumeCalls } from "./volumes";

export interface Texq extends ImageCalls, BlockCalls, PlanCalls, VolumeCalls {
  readonly version: string;
  texture(image: Image, options?: TextureOptions): Texture;
  /** From the text of a .cube file, or from its numbers. */
  lut(given: string | LutTables): Lut;
  /** `bytes` is its budget, by default 256 MiB. */
  cache(bytes?: number): Cache;
  tiledTexture(cache: Cache, tiling: Tiling, load: (tile: Piece) => Texels): TiledTexture;
  partialTexture(tiling: Tiling): PartialTexture;
  survey(tiling: Tiling): Survey;
  /** The matrix that turns anticlockwise about the source point `from`, and puts that at `to`. */
  rotation(degrees: number, from: Point, to?: Point): Float64Array;
  /** The matrix that puts a source's corners, clockwise from the top left, at four x, y pairs. */
  cornerPin(width: number, height: number, corners: ArrayLike<number>): Float64Array;
  /** The 4x4 camera, row by row, for a right-handed scene in a frame of that size. */
  lookAt(eye: ArrayLike<number>, target: ArrayLike<number>, width: number, height: number, options?: LookAtOptions): Float64Array;
  /** Each pixel's u and v for remap(), and then two 1s. Off the mesh, it is -1, -1, 0 and 0. */
  renderStmap(mesh: Mesh, width: number, height: number, options?: Pick<RenderOptions, "camera">): Required<Image>;
  /** Lets later calls reuse the memory that is kept for the mips that warps build. */
  releaseScratch(): void;
}

/** @internal */
export function libraryOf(module: Module): Texq {
  const make = <Result>(body: (call: Call) => Result) => Call.make(module, body);
  const context = make((call) => call.handle("context_create", 0));
  return {
    ...imageCalls(module, context),
    ...blockCalls(module, context),
    ...planCalls(module, context),
    ...volumeCalls(module, context),
    version: module.UTF8ToString(module._texq_version()),
    texture: (image, options) => Texture.copyOf(module, context, image, options),
    lut: (given) => new Lut(module, context, given),
    cache: (bytes = 0) => new Cache(module, context, bytes),
    tiledTexture: (cache, tiling, load) => new TiledTexture(cache, tiling, load),
    partialTexture: (tiling) => new PartialTexture(module, context, tiling),
    survey: (tiling) => new Survey(module, context, tiling),
    rotation: (degrees, from, to = from) => make((call) => call.doubles("rotation", 9, degrees, ...from, ...to)),
    cornerPin: (width, height, corners) => make((call) => call.doubles("corner_pin", 9, width, height, call.putDoubles("corners", corners, 8))),
    lookAt(eye, target, width, height, options = {}) {
      const [x, y, z] = [0, 1, 2].map((axis) => eye[axis] - target[axis]);
      const { up = [0, 1, 0], fov = 40, near = Math.sqrt(x * x + y * y + z * z) / 65536 || 1 } = options;
      return make((call) => {
        const points = Object.entries({ eye, target, up }).map(([name, point]) => call.putDoubles(name, point, 3));
        return call.doubles("look_at", 16, ...points, fov, near, width, height);
      });
    },
    renderStmap: (mesh, width, height, { camera } = {}) =>
      make((call) =>
        filled(call, rawShape(width, height, 4, "float"), (map) =>
          call.run("render_stmap", context, putMesh(call, mesh), call.struct("render_options", renderFields(call, module, { camera })), map),
        ),
      ),
    releaseScratch: () => void module._texq_context_release_scratch(context),
  };
}
