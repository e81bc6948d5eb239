import { Call, Owned } from "./call";
import { changed, checkArray } from "./images";
import { named } from "./options";
import type { Module } from "./texq-wasm";
import { Image, LutTables } from "./types";

function create(call: Call, context: number, given: string | LutTables): number {
  if (typeof given === "string") {
    // Only comments and titles may hold anything but ASCII.
    const text = Uint8Array.from(given.replace(/^\uFEFF/, "").replace(/[^\0-\x7F]/gu, "?"), (letter) => letter.charCodeAt(0));
    return call.handle("lut_parse", context, call.put(text), text.length);
  }
  const side = Math.round(Math.cbrt((given.cube?.length ?? 0) / 3));
  const length = Math.ceil((given.shaper?.length ?? 0) / 3);
  checkArray("cube", given.cube, 3 * side ** 3);
  checkArray("shaper", given.shaper, 3 * length);
  const fields = { side, shaper_length: length, domain: given.domain, shaper_domain: given.shaperDomain };
  return call.handle("lut_create", context, call.struct("lut_tables", { ...fields, cube: call.put(given.cube), shaper: call.put(given.shaper) }));
}

/** A colour table. Call free() when done. */
export class Lut extends Owned {
  /** @internal */
  constructor(module: Module, context: number, given: string | LutTables) {
    super(module, "colour table", module._texq_lut_destroy, Call.make(module, (call) => create(call, context, given)));
  }

  /** A copy of them. */
  get tables(): LutTables {
    return this.call((call, handle) => {
      const own = call.contents("lut_tables", (tables) => call.run("lut_describe", handle, tables));
      const entries = (first: number, count: number) => (first ? new Float32Array(call.take(first, 12 * count)) : undefined);
      return { cube: entries(own.cube, own.side ** 3), shaper: entries(own.shaper, own.shaper_length), domain: own.domain, shaperDomain: own.shaper_domain };
    });
  }

  /** The RGB or RGBA image through the table. It acts on the stored codes, and keeps alpha. */
  apply(image: Image, interpolation?: "tetrahedral" | "trilinear"): Required<Image> {
    const way = named("interpolation", "LUT", interpolation);
    return this.call((call, handle) => changed(call, image, (own) => call.run("lut_apply", handle, way, own, own)));
  }
}
