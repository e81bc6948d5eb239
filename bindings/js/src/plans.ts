import { Call, Owned, whole } from "./call";
import { filled, putImage, resultShape } from "./images";
import { facesOf, matrixOf, reprojectFields, samplerFields, texelOf, textureFields, warpFields } from "./options";
import type { Module } from "./texq-wasm";
import type { Texture } from "./texture";
import { Image, Projection, ReprojectOptions, Sampler, Size, TextureOptions, WarpOptions } from "./types";

/** A warp, a remap or a reprojection that is worked out once. Call free() when done. */
export class Plan extends Owned {
  /** @internal */
  constructor(module: Module, private readonly size: Size, private readonly result: Sampler["result"], make: (call: Call) => number) {
    super(module, "plan", module._texq_plan_destroy, Call.make(module, make));
  }

  /** The memory that it keeps for its pixels. */
  get bytes(): number {
    return this.module._texq_plan_bytes(this.handleFor());
  }

  /** The bytes of the call that was planned, for a texture of any format. These options replace the plan's. */
  apply(texture: Texture, { border, result = this.result }: Pick<Sampler, "border" | "result"> = {}): Required<Image> {
    return this.call((call, handle) => {
      const source = texture.handleFor(this.module);
      return filled(call, resultShape(texture.shape, result, this.size.width, this.size.height), (image) =>
        border != null
          ? call.run("plan_apply_with_border", handle, source, call.put(Float32Array.from(texelOf(border))), image)
          : call.run("plan_apply", handle, source, image),
      );
    });
  }
}

/** Each takes the size of the images that its textures are made from, and then the arguments of Texture's method. */
export interface PlanCalls {
  planWarp(source: Size, matrix: ArrayLike<number>, options?: WarpOptions): Plan;
  planRemap(source: Size, map: Image, sampler?: Sampler): Plan;
  planReproject(source: Size & TextureOptions, to: Projection, width: number, height: number, options?: ReprojectOptions): Plan;
}

/** @internal */
export function planCalls(module: Module, context: number): PlanCalls {
  const sides = ({ width, height }: Size) => [whole("width", width), whole("height", height)];
  const putSampler = (call: Call, sampler: Sampler) => call.struct("sampler", samplerFields(sampler));
  return {
    planWarp(source, matrix, options = {}) {
      const { width = source.width, height = source.height } = options;
      return new Plan(module, { width, height }, options.result, (call) => {
        const mapping = [call.put(matrixOf(matrix)), call.struct("warp_options", warpFields(options))];
        return call.handle("plan_warp", context, ...sides(source), putSampler(call, options), ...mapping, ...sides({ width, height }));
      });
    },
    planRemap: (source, map, sampler = {}) =>
      new Plan(module, { width: map.width, height: map.height }, sampler.result, (call) =>
        call.handle("plan_remap", context, ...sides(source), putSampler(call, sampler), putImage(call, map)),
      ),
    planReproject(source, to, width, height, options = {}) {
      const size = { width, height: height * facesOf(to) };
      return new Plan(module, size, options.result, (call) => {
        const [from, turn] = [call.struct("texture_options", textureFields(source)), call.struct("reproject_options", reprojectFields(to, options))];
        return call.handle("plan_reproject", context, ...sides(source), from, putSampler(call, options), turn, ...sides(size));
      });
    },
  };
}
