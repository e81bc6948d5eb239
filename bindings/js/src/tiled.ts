// Textures that are larger than memory: tiled ones, partial ones and surveys.
import { Call, Owned, whole } from "./call";
import { constants } from "./header";
import { bytesOf, formatFields, Placed, Shape, shapeOf } from "./images";
import type { Module } from "./texq-wasm";
import { Texture } from "./texture";
import { CacheCounts, Piece, Texels, TexqError, Tiling } from "./types";

/** Tiles, for any number of textures. Call free() once theirs have been called. */
export class Cache extends Owned {
  /** @internal */
  textures = 0;

  /** @internal */
  constructor(module: Module, context: number, bytes: number) {
    if (whole("bytes", bytes) < 0) {
      throw new TexqError(`bytes is ${bytes}`);
    }
    // A 64-bit argument is two words.
    super(module, "cache", module._texq_cache_destroy, Call.make(module, (call) => call.handle("cache_create", context, bytes, 0)));
  }

  free(): void {
    if (this.textures > 0) {
      throw new TexqError("free the cache's textures first");
    }
    super.free();
  }

  get counts(): CacheCounts {
    const counted = this.call((call, handle) => call.contents("cache_counts", (to) => call.run("cache_count", handle, to)));
    const { hits, misses, bytes_read: bytesRead, bytes_held: bytesHeld, peak_bytes: peakBytes } = counted;
    return { hits, misses, bytesRead, bytesHeld, peakBytes };
  }
}

function shapeIn({ width, height, channels = 4, type = "u8", color = "linear", alpha = "data" }: Tiling): Shape {
  return { width, height, channels, type, color, alpha };
}

function create(module: Module, tiling: Tiling, make: (call: Call, tiling: number) => number): number {
  const { width, height, channels } = shapeIn(tiling);
  const { levels, tileWidth: tile_width, tileHeight: tile_height } = tiling;
  const fields = { width, height, channels, ...formatFields(shapeIn(tiling)), levels, tile_width, tile_height };
  return Call.make(module, (call) => make(call, call.struct("tiling", fields)));
}

function pieceAt(call: Call, struct: number): Piece {
  const { level, left, top, width, height } = call.read("piece", struct);
  return { level, left, top, width, height };
}

function bytesFor(texture: Shape, { width, height }: Piece, data: Texels): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, bytesOf(shapeOf({ ...texture, width, height, data })));
}

/** Its tiles come from a function when a call reaches them. If that throws, so does the call. */
export class TiledTexture extends Texture {
  private readonly callback: number;

  /** @internal */
  constructor(private readonly cache: Cache, tiling: Tiling, load: (tile: Piece) => Texels) {
    const { module } = cache;
    const fill = (_user: number, tile: number, image: number, message: number): number =>
      Call.make(module, (call) => {
        try {
          const piece = pieceAt(call, tile);
          const bytes = bytesFor(shapeIn(tiling), piece, load(piece));
          module.HEAPU8.set(bytes, call.read("image", image).pixels);
          return 0;
        } catch (failure) {
          module.stringToUTF8(`${failure}`, message, constants.MESSAGE_BYTES);
          return 1;
        }
      });
    const callback = module.addFunction(fill, "iiiii");
    const make = (call: Call, how: number) => call.handle("texture_create_tiled", cache.handleFor(), how, callback, 0);
    let handle;
    try {
      handle = create(module, tiling, make);
    } catch (refusal) {
      module.removeFunction(callback);
      throw refusal;
    }
    super(module, handle, shapeIn(tiling));
    this.callback = callback;
    cache.textures += 1;
  }

  free(): void {
    if (!this.isFreed) {
      this.module.removeFunction(this.callback);
      this.cache.textures -= 1;
    }
    super.free();
  }
}

/** It has only the pieces that are added to it. */
export class PartialTexture extends Texture {
  private readonly blocks: number[] = [];

  /** @internal */
  constructor(module: Module, context: number, tiling: Tiling) {
    super(module, create(module, tiling, (call, how) => call.handle("texture_create_partial", context, how)), shapeIn(tiling));
  }

  add(piece: Piece, data: Texels): void {
    const { level, left, top, width, height } = piece;
    this.call((call, handle) => {
      const pixels = call.put(bytesFor(this.shape, piece, data));
      const image = new Placed(call, { ...this.shape, width, height }, pixels);
      call.run("texture_add_piece", handle, whole("level", level), whole("left", left), whole("top", top), image.struct);
      this.blocks.push(call.keep(pixels));
    });
  }

  free(): void {
    super.free();
    this.blocks.splice(0).forEach((block) => this.module._free(block));
  }
}

/** A texture of zeros, which notes what calls read. A partial texture with those pieces can take the same calls. */
export class Survey extends Texture {
  /** @internal */
  constructor(module: Module, context: number, tiling: Tiling) {
    super(module, create(module, tiling, (call, how) => call.handle("texture_create_survey", context, how)), shapeIn(tiling));
  }

  /** Of the calls since the last time: one for each tile that they read. */
  takeNeeds(): Piece[] {
    return this.call((call, handle) => {
      const [needs, next]: [Piece[], number] = [[], call.struct("piece")];
      for (call.run("texture_take_need", handle, next); pieceAt(call, next).width; call.run("texture_take_need", handle, next)) {
        needs.push(pieceAt(call, next));
      }
      return needs;
    });
  }
}
