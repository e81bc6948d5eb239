import { libraryOf, Texq } from "./library";
import instantiate = require("./texq-wasm");

export type { Texq };
export type { Lut } from "./luts";
export type { Plan } from "./plans";
export type { BoundSampler } from "./sampling";
export type { Texture } from "./texture";
export type { Cache, PartialTexture, Survey, TiledTexture } from "./tiled";
export * from "./types";

export async function load(): Promise<Texq> {
  return libraryOf(await instantiate());
}
