// The calls that take images and give images, with no texture between.
import { Call, whole } from "./call";
import { changed, filled, levelShape, Placed, putImage, putLevels, rawShape, resultShape, shapeOf } from "./images";
import { addressFields, flagsOf, mipFields, named, resizeFields } from "./options";
import type { Module } from "./texq-wasm";
import { Edges, Format, Image, Layout, Measures, MipOptions, Nonfinite, NormalOptions, ResizeOptions } from "./types";

/** None changes the images that it is given. */
export interface ImageCalls {
  /** Stretches the image to that size. By default sharp, with clamp. */
  resize(image: Image, width: number, height: number, options?: ResizeOptions): Required<Image>;
  /** The chain, with the image itself first. */
  mips(image: Image, options?: MipOptions): Required<Image>[];
  /** The image over the plate, in the plate's format. `mask` has one channel, and scales the image's opacity. */
  composite(image: Image, plate: Image, mask?: Image): Required<Image>;
  /** Whatever `format` does not name stays as it is, except that "half" and "float" are always linear. */
  convert(image: Image, format: Format): Required<Image>;
  /** The image, with its channel `to` set to offset + scale * that channel of `source`, or of zeros. Integers count from 0 to 1. */
  copyChannel(source: Image | undefined, channel: number, image: Image, to: number, change?: { scale?: number; offset?: number }): Required<Image>;
  /** The range of the image's finite values, and how far they are from those of `other`. */
  measure(image: Image, other?: Image): Measures;
  /** Undefined if every value is finite. */
  findNonfinite(image: Image): Nonfinite | undefined;
  /** The image, with the mean of its finite neighbours in place of each NaN and infinity. */
  fixNonfinite(image: Image): Required<Image>;
  /** The image, whose alpha must be "straight", with nearby colour in each texel that is clear. */
  bleed(image: Image, options?: Pick<Edges, "address">): Required<Image>;
  /** The normals of the first channel, where white stands `scale` widths of the image above black. */
  normalMap(heights: Image, scale?: number, options?: NormalOptions): Required<Image>;
  /** The same faces in another layout. A texture takes a "column". */
  arrangeCube(image: Image, from: Layout, to: Layout): Required<Image>;
  /** The split sum's scale and bias as floats, with n.v across and roughness down. */
  brdfTable(size?: number): Required<Image>;
  /** The ST-map with which remap() changes nothing. */
  identityMap(width: number, height: number, options?: { vUp?: boolean }): Required<Image>;
}

// Columns and rows of faces.
const grids = { column: [1, 6], strip: [6, 1], "3x2": [3, 2], cross: [4, 3], "vertical-cross": [3, 4], eac: [3, 2], exr: [1, 6] };

/** @internal */
export function imageCalls(module: Module, context: number): ImageCalls {
  const make = <Result>(body: (call: Call) => Result) => Call.make(module, body);
  return {
    resize: (image, width, height, options = {}) =>
      make((call) =>
        filled(call, resultShape(shapeOf(image), options.result, width, height), (result) =>
          call.run("resize", context, putImage(call, image), call.struct("resize_options", resizeFields(options)), result),
        ),
      ),
    mips: (image, options = {}) =>
      make((call) => {
        const [base, how] = [shapeOf(image), call.struct("mip_options", mipFields(options))];
        const count = Math.min(32 - Math.clz32(Math.max(base.width, base.height)), Math.max(1, options.levels || Infinity));
        const levels = Array.from({ length: count }, (_, level) => (level ? new Placed(call, levelShape(base, level)) : Placed.copyOf(call, image)));
        call.run("reduce", context, putLevels(call, levels), count, how);
        return levels.map((level) => level.take());
      }),
    composite: (image, plate, mask) =>
      make((call) => changed(call, plate, (result) => call.run("composite", context, putImage(call, image), putImage(call, mask), result))),
    convert(image, format) {
      const own = shapeOf(image);
      const { type = own.type, color = type === "half" || type === "float" ? "linear" : own.color, alpha = own.alpha } = format;
      return make((call) => filled(call, { ...own, type, color, alpha }, (result) => call.run("convert", context, putImage(call, image), result)));
    },
    copyChannel: (source, channel, image, to, { scale = 1, offset = 0 } = {}) =>
      make((call) =>
        changed(call, image, (result) =>
          call.run("copy_channel", context, putImage(call, source), whole("channel", channel), scale, offset, result, whole("to", to)),
        ),
      ),
    measure: (image, other) =>
      make((call) => {
        const found = call.contents("measures", (to) => call.run("measure", context, putImage(call, image), putImage(call, other), to));
        const [least, most, meanSquaredError] = [found.least, found.most, found.mean_squared_error].map((each) => each.slice(0, found.channels));
        return { least, most, meanSquaredError };
      }),
    findNonfinite: (image) =>
      make((call) => {
        const { count, x, y, channel } = call.contents("nonfinite", (to) => call.run("find_nonfinite", context, putImage(call, image), to));
        return count ? { count, x, y, channel } : undefined;
      }),
    fixNonfinite: (image) => make((call) => changed(call, image, (result) => call.run("fix_nonfinite", context, result))),
    bleed: (image, { address } = {}) =>
      make((call) => changed(call, image, (result) => call.run("bleed", context, result, call.struct("bleed_options", addressFields(address))))),
    normalMap(heights, scale = 0.02, options = {}) {
      const { channels = 3, type = shapeOf(heights).type, address, border, greenDown } = options;
      const how = { ...addressFields(address), border, flags: flagsOf({ NORMAL_MAP_GREEN_DOWN: greenDown }) };
      return make((call) =>
        filled(call, rawShape(heights.width, heights.height, channels, type), (result) =>
          call.run("normal_map", context, putImage(call, heights), scale, call.struct("normal_options", how), result),
        ),
      );
    },
    arrangeCube(image, from, to) {
      const [given, wanted] = [from, to].map((layout) => named("layout", "CUBE_LAYOUT", `${layout}`));
      const side = Math.ceil(image.width / grids[from][0]);
      const shape = { ...shapeOf(image), width: side * grids[to][0], height: side * grids[to][1] };
      return make((call) => filled(call, shape, (result) => call.run("arrange_cube", context, putImage(call, image), given, result, wanted)));
    },
    brdfTable: (size = 128) => make((call) => filled(call, rawShape(size, size, 2, "float"), (table) => call.run("brdf_table", context, table))),
    identityMap: (width, height, { vUp } = {}) =>
      make((call) => filled(call, rawShape(width, height, 2, "float"), (map) => call.run("identity_map", context, flagsOf({ SAMPLER_V_UP: vUp }), map))),
  };
}
