// Images into the module's memory, and out of it.
import { Call } from "./call";
import * as structs from "./structs";
import { Image } from "./types";

export function putImage(call: Call, image: Image): number {
  return call.struct(structs.imageWords(structs.shapeOf(image), call.put(image.data)));
}

export function filled(call: Call, shape: structs.Shape, fill: (image: number) => void): Required<Image> {
  const bytes = structs.bytesOf(shape);
  const pixels = call.reserve(bytes);
  fill(call.struct(structs.imageWords(shape, pixels)));
  return { ...shape, data: structs.texelsOf(shape, call.take(pixels, bytes)) };
}
