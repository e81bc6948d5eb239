import { Call } from "./call";
import { filled, putImage, rawShape, Shape } from "./images";
import { flagsOf, named } from "./options";
import type { Module } from "./texq-wasm";
import { BlockFormat, CompressOptions, Image, TexqError } from "./types";

export interface BlockCalls {
  /** Blocks of 4x4 texels, in reading order. The image is "u8", or for BC6H "half". Straight alpha weights colour. */
  compress(image: Image, format: BlockFormat, options?: CompressOptions): Uint8Array;
  /** The texels as linear data, with the format's own type and channels. */
  decompress(blocks: Uint8Array, format: BlockFormat, width: number, height: number): Required<Image>;
}

function decodedShape(format: BlockFormat, width: number, height: number): Shape {
  if (format.startsWith("bc6h")) {
    return rawShape(width, height, 3, "half");
  }
  const counts: Record<string, number> = { bc4: 1, "eac-r11": 1, bc5: 2, "eac-rg11": 2, "etc2-rgb": 3 };
  const type = format.endsWith("signed") ? "float" : format.startsWith("eac") ? "u16" : "u8";
  return rawShape(width, height, counts[format.replace("-signed", "")] ?? 4, type);
}

/** @internal */
export function blockCalls(module: Module, context: number): BlockCalls {
  const numberOf = (format: BlockFormat) => named("format", "BLOCK", `${format}`);
  // JavaScript gets only the low half of a 64-bit result, so it asks for one block's.
  const bytesFor = (format: BlockFormat, width: number, height: number) =>
    module._texq_compressed_bytes(numberOf(format), 1, 1) * Math.ceil(width / 4) * Math.ceil(height / 4);
  return {
    compress: (image, format, { effort, coder, normalMap, coverage } = {}) =>
      Call.make(module, (call) => {
        const [source, bytes] = [putImage(call, image), bytesFor(format, image.width, image.height)];
        const how = { effort: named("effort", "EFFORT", effort), coder, flags: flagsOf({ COMPRESS_NORMAL_MAP: normalMap }), coverage };
        const options = call.struct("compress_options", how);
        return new Uint8Array(call.output(bytes, (blocks) => call.run("compress", context, source, numberOf(format), options, blocks, bytes)));
      }),
    decompress(blocks, format, width, height) {
      const bytes = bytesFor(format, width, height);
      if (blocks.byteLength !== bytes) {
        throw new TexqError(`blocks has ${blocks.byteLength} bytes; ${width}x${height} of ${format} takes ${bytes}`);
      }
      return Call.make(module, (call) =>
        filled(call, decodedShape(format, width, height), (image) => call.run("decompress", context, numberOf(format), call.put(blocks), bytes, image)),
      );
    },
  };
}
