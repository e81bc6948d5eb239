import { Call } from "./call";
import { filled, putImage } from "./images";
import * as structs from "./structs";
import instantiate = require("./texq-wasm");
import { Texture } from "./texture";
import { Image, Layout, ResizeOptions, TexqError, TextureOptions } from "./types";

export type { Texture };
export * from "./types";

export type Point = readonly [x: number, y: number];

export interface Texq {
  readonly version: string;
  texture(image: Image, options?: TextureOptions): Texture;
  /** The same faces in another layout. A texture takes a "column". */
  arrangeCube(image: Image, from: Layout, to: Layout): Required<Image>;
  /** The split sum's scale and bias as floats, with n.v across and roughness down. */
  brdfTable(size?: number): Required<Image>;
  /** Stretches the image to that size. By default sharp, with clamp. */
  resize(image: Image, width: number, height: number, options?: ResizeOptions): Required<Image>;
  /** The image over the plate, in the plate's format. `mask` has one channel, and scales the image's opacity. */
  composite(image: Image, plate: Image, mask?: Image): Required<Image>;
  /** The matrix that turns anticlockwise about the source point `from`, and puts that at `to`. */
  rotation(degrees: number, from: Point, to?: Point): Float64Array;
  /** The matrix that puts a source's corners, clockwise from the top left, at four x, y pairs. */
  cornerPin(width: number, height: number, corners: ArrayLike<number>): Float64Array;
}

export async function load(): Promise<Texq> {
  const wasm = await instantiate();
  const context = Call.make(wasm, (call) => {
    const made = call.reserve(4);
    call.run("context_create", 0, made);
    return new Int32Array(call.take(made, 4))[0];
  });
  const matrix = (name: string, values: (call: Call) => number[]): Float64Array =>
    Call.make(wasm, (call) => {
      const bytes = 9 * Float64Array.BYTES_PER_ELEMENT;
      const made = call.reserve(bytes);
      call.run(name, ...values(call), made);
      return new Float64Array(call.take(made, bytes));
    });
  return {
    version: wasm.UTF8ToString(wasm._texq_version()),
    texture: (image, options) => new Texture(wasm, context, image, options),
    arrangeCube(image, from, to) {
      const [given, wanted] = [structs.layoutOf(from), structs.layoutOf(to)];
      const side = Math.ceil(image.width / given.columns);
      const shape = { ...structs.shapeOf(image), width: side * wanted.columns, height: side * wanted.rows };
      return Call.make(wasm, (call) =>
        filled(call, shape, (result) => call.run("arrange_cube", context, putImage(call, image), given.number, result, wanted.number)),
      );
    },
    brdfTable: (size = 128) =>
      Call.make(wasm, (call) =>
        filled(call, { width: size, height: size, channels: 2, type: "float", color: "linear", alpha: "data" }, (table) =>
          call.run("brdf_table", context, table),
        ),
      ),
    resize: (image, width, height, options = {}) =>
      Call.make(wasm, (call) =>
        filled(call, structs.resultShape(structs.shapeOf(image), { result: options.result }, width, height), (result) =>
          call.run("resize", context, putImage(call, image), call.struct(structs.resizeWords(options)), result),
        ),
      ),
    composite: (image, plate, mask) =>
      Call.make(wasm, (call) => {
        const shape = structs.shapeOf(plate);
        const pixels = call.put(plate.data);
        const destination = call.struct(structs.imageWords(shape, pixels));
        call.run("composite", context, putImage(call, image), mask ? putImage(call, mask) : 0, destination);
        return { ...shape, data: structs.texelsOf(shape, call.take(pixels, structs.bytesOf(shape))) };
      }),
    rotation: (degrees, from, to = from) => matrix("rotation", () => [degrees, ...from, ...to]),
    cornerPin(width, height, corners) {
      if (corners.length !== 8) {
        throw new TexqError(`corners has ${corners.length} values, not 8`);
      }
      return matrix("corner_pin", (call) => [width, height, call.put(Float64Array.from(corners))]);
    },
  };
}
