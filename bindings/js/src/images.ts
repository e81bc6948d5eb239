// Images into the module's memory, and out of it.
import { Call } from "./call";
import { named } from "./options";
import { Image, TexelType, Texels, TexqError } from "./types";

export type Shape = Required<Omit<Image, "data">>;

const arrays = { u8: Uint8Array, u16: Uint16Array, half: Uint16Array, float: Float32Array };
const typeOfArray: Record<string, TexelType | undefined> = {
  Uint8Array: "u8",
  Uint8ClampedArray: "u8",
  Uint16Array: "u16",
  Float32Array: "float",
};

/** Fills in an image's defaults, and checks that its array holds just that. */
export function shapeOf(image: Image): Shape {
  const { data, width, height, channels = data.length / (width * height) } = image;
  const own = typeOfArray[data[Symbol.toStringTag]];
  const type = image.type ?? own;
  if (type === undefined || (type === "half" ? "u16" : type) !== own) {
    throw new TexqError(`a ${data.constructor.name} cannot hold texels of type ${type ?? "u8, u16, half or float"}`);
  }
  if (![1, 2, 3, 4].includes(channels) || data.length !== width * height * channels) {
    throw new TexqError(`data has ${data.length} values, which are not ${width}x${height} texels of ${image.channels ?? "1 to 4"} channels`);
  }
  const fromCanvas = Object.prototype.toString.call(image) === "[object ImageData]";
  const { color = fromCanvas ? "srgb" : "linear", alpha = fromCanvas ? "straight" : "data" } = image;
  return { width, height, channels, type, color, alpha };
}

export function rawShape(width: number, height: number, channels: number, type: TexelType): Shape {
  return { width, height, channels, type, color: "linear", alpha: "data" };
}

export function resultShape(texture: Shape, result: string | undefined, width: number, height: number): Shape {
  if (![undefined, "texel", "float"].includes(result)) {
    throw new TexqError(`result is '${result}'; choose from texel, float`);
  }
  const shape = { ...texture, width, height };
  return result === "float" ? { ...shape, type: "float", color: "linear" } : shape;
}

/** Each of its slices is halved apart, and in a 3D texture so is their count. */
export function levelShape(base: Shape, level: number, slices = 1, is3D = false): Shape {
  const side = (size: number): number => Math.max(1, size >> level);
  return { ...base, width: side(base.width), height: (is3D ? side(slices) : slices) * side(base.height / slices) };
}

export function bytesOf({ width, height, channels, type }: Shape): number {
  named("type", "TYPE", type);
  return width * height * channels * arrays[type].BYTES_PER_ELEMENT;
}

export function texelsOf(shape: Shape, bytes: ArrayBuffer): Texels {
  return new arrays[shape.type](bytes);
}

export function formatFields({ type, color, alpha }: Shape) {
  return { type: named("type", "TYPE", type), color: named("color", "COLOR", color), alpha: named("alpha", "ALPHA", alpha) };
}

/** A texq_image and its pixels, in the module's memory. */
export class Placed {
  readonly struct: number;

  constructor(private readonly call: Call, private readonly shape: Shape, private readonly pixels = call.reserve(bytesOf(shape))) {
    this.struct = call.struct("image", { ...shape, ...formatFields(shape), pixels });
  }

  static copyOf(call: Call, image: Image): Placed {
    return new Placed(call, shapeOf(image), call.put(image.data));
  }

  take(): Required<Image> {
    return { ...this.shape, data: texelsOf(this.shape, this.call.take(this.pixels, bytesOf(this.shape))) };
  }
}

/** Gives a null pointer for no image. */
export function putImage(call: Call, image?: Image): number {
  return image ? Placed.copyOf(call, image).struct : 0;
}

/** An array of pointers to them. */
export function putLevels(call: Call, levels: readonly Placed[]): number {
  return call.put(Int32Array.from(levels, (level) => level.struct));
}

export function filled(call: Call, shape: Shape, fill: (image: number) => void): Required<Image> {
  const placed = new Placed(call, shape);
  fill(placed.struct);
  return placed.take();
}

/** For a call that works in place. The caller's image stays as it is. */
export function changed(call: Call, image: Image, change: (image: number) => void): Required<Image> {
  const placed = Placed.copyOf(call, image);
  change(placed.struct);
  return placed.take();
}

export function checkArray(name: string, array: ArrayBufferView | undefined, length: number, kind = "Float32Array"): void {
  const typed = array as Float32Array | undefined;
  if (typed && (typed[Symbol.toStringTag] !== kind || typed.length !== length)) {
    throw new TexqError(`${name} must be ${kind === "Int32Array" ? "an" : "a"} ${kind} of ${length} values`);
  }
}
