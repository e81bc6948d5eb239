// The work of one side, which runs in a worker so that the page never waits for it.
import { Call } from "../../bindings/js/src/call";
import { libraryOf, Texq } from "../../bindings/js/src/library";
import { reprojectFields, samplerFields, warpFields } from "../../bindings/js/src/options";
import type { Module } from "../../bindings/js/src/texq-wasm";
import type { Texture } from "../../bindings/js/src/texture";
import type { Image, Size, Texels, WarpOptions } from "../../bindings/js/src/types";
import { colourOf } from "./palette";
import { frame, Pair, samplerOf, Scene, View } from "./scene";
import { Read, Tap, tapsOf, Trace } from "./taps";

type Extra = "trace_warp" | "trace_view" | "result_size" | "corpus_name" | "corpus_sha256" | "corpus_bytes" | "png_bytes";
export type PlaygroundModule = Module & Record<`_${Extra}`, (...values: number[]) => number>;

/** A square of one level's texels, as its address modes lay them out. Places count its texels from the level's corner. */
export interface Patch extends Read {
  size: Pair;
  centre: Pair;
  corner: Pair;
  texels: ImageData;
  taps: Tap[];
}

export interface Inspection extends Trace {
  patches: Patch[];
}

interface Drawn {
  picture: ImageData;
  /** In milliseconds. */
  took: number;
}

// Each level of the marker texture is flat, with this many codes between levels.
const codesPerLevel = 16;
const markerColours = Array.from({ length: 256 }, (_, code) => {
  const [level, share] = [Math.floor(code / codesPerLevel), (code % codesPerLevel) / codesPerLevel];
  return colourOf(level).map((finer, channel) => finer + share * (colourOf(level + 1)[channel] - finer));
});

async function sha256(bytes: BufferSource): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function withChannels(data: ArrayLike<number>, from: number, to: number): Uint8ClampedArray {
  const made = new Uint8ClampedArray((data.length / from) * to).fill(255);
  for (let read = 0, written = 0; read < data.length; read += from, written += to) {
    made[written] = data[read];
    made[written + 1] = data[read + 1];
    made[written + 2] = data[read + 2];
  }
  return made;
}

function forCanvas({ data, width, height }: Image): ImageData {
  return new ImageData(data.length === 4 * width * height ? new Uint8ClampedArray(data) : withChannels(data, 3, 4), width, height);
}

function isOpaque({ data }: ImageData): boolean {
  let alpha = 3;
  while (data[alpha] === 255) {
    alpha += 4;
  }
  return alpha >= data.length;
}

/** Keeps the picture's light and shade under each level's colour. */
function tint({ data }: ImageData, markers: ArrayLike<number>): void {
  for (let pixel = 0, at = 0; pixel < markers.length; pixel++, at += 4) {
    if (markers[pixel] < 255) {
      const light = 0.3 + (0.7 * (data[at] + 2 * data[at + 1] + data[at + 2])) / 1020;
      for (let channel = 0; channel < 3; channel++) {
        data[at + channel] = light * markerColours[markers[pixel]][channel];
      }
    }
  }
}

export class Renderer {
  private readonly texq: Texq;
  private readonly bands = new Uint8Array(4 * frame.width * frame.height);
  private source: Image = { data: new Uint8Array(3), width: 1, height: 1 };
  private textures: { isPanorama: boolean; picture: Texture; markers?: Texture } | undefined;

  constructor(private readonly module: PlaygroundModule) {
    this.texq = libraryOf(module);
  }

  /** Gives the hash of its texels. One that is opaque loses its alpha, as a PNG of it would. */
  load(picture: ImageData): Promise<string> {
    const { data, width, height } = picture;
    this.forgetTextures();
    this.source = { data: isOpaque(picture) ? withChannels(data, 4, 3) : data, width, height, color: "srgb", alpha: "straight" };
    return sha256(this.source.data);
  }

  /** Every `shrink`th pixel or so. The bias keeps the levels of the picture at its full size. */
  sketch(scene: Scene, showsLevels: boolean, shrink: number): Drawn {
    const sampler = samplerOf(scene);
    const view = "camera" in scene.view ? scene.view : { corners: scene.view.corners.map(([x, y]): Pair => [x / shrink, y / shrink]) };
    const region = { width: frame.width / shrink, height: frame.height / shrink, lodBias: (sampler.lodBias ?? 0) - Math.log2(shrink) };
    const { picture, took } = this.draw(view, { ...sampler, ...region }, showsLevels);
    return { picture, took };
  }

  /** Bands come in order, and the last has the hash of them all, without the levels' colours. */
  async band(scene: Scene, showsLevels: boolean, top: number, height: number): Promise<Drawn & { hash: string }> {
    const { picture, took, texels } = this.draw(scene.view, { ...samplerOf(scene), width: frame.width, height, top }, showsLevels);
    const pitch = texels.length / height;
    this.bands.set(texels, top * pitch);
    return { picture, took, hash: top + height === frame.height ? await sha256(this.bands.subarray(0, frame.height * pitch)) : "" };
  }

  /** Null for a pixel beyond the horizon. */
  inspect(scene: Scene, pixel: Pair): Inspection | null {
    const trace = this.trace(scene, pixel);
    const whole: Read[] = [{ level: 0, share: 1, probes: [] }];
    return trace && { ...trace, patches: (trace.reads.length ? trace.reads : whole).map((read) => this.patch(scene, trace, read)) };
  }

  png(): ArrayBuffer {
    const { data, width, height } = this.source;
    return Call.make(this.module, (call) => this.result(this.module._png_bytes(call.put(data), width, height, data.length / (width * height))));
  }

  /** Null past the corpus's last section. */
  async check(section: number): Promise<{ name: string; hash: string; isRight: boolean } | null> {
    const name = this.module.UTF8ToString(this.module._corpus_name(section));
    if (!name) {
      return null;
    }
    const hash = await sha256(this.result(this.module._corpus_bytes(section)));
    return { name, hash, isRight: hash === this.module.UTF8ToString(this.module._corpus_sha256(section)) };
  }

  private result(bytes: number): ArrayBuffer {
    if (bytes === 0) {
      throw new Error("there is not enough memory");
    }
    return this.module.HEAPU8.slice(bytes, bytes + this.module._result_size()).buffer;
  }

  private forgetTextures(): void {
    this.textures?.picture.free();
    this.textures?.markers?.free();
    this.textures = undefined;
  }

  private textureOf(image: Image, isPanorama: boolean): Texture {
    return this.texq.texture(image, isPanorama ? { projection: "equirect" } : {}).buildMips();
  }

  private texturesFor(view: View) {
    const isPanorama = "camera" in view;
    if (this.textures?.isPanorama !== isPanorama) {
      this.forgetTextures();
    }
    return (this.textures ??= { isPanorama, picture: this.textureOf(this.source, isPanorama) });
  }

  private sizeOf(level: number): Pair {
    return [Math.max(1, this.source.width >> level), Math.max(1, this.source.height >> level)];
  }

  /** A texture that gives each pixel the level that it reads, since the same sampler picks the same levels. */
  private markers(isPanorama: boolean): Texture {
    const { width, height } = this.source;
    const texture = this.textureOf({ data: new Uint8Array(width * height), width, height }, isPanorama);
    for (let level = 1, count = texture.levelCount; level < count; level++) {
      const [columns, rows] = this.sizeOf(level);
      texture.setLevel(level, new Uint8Array(columns * rows).fill(level * codesPerLevel));
    }
    return texture;
  }

  private matrixOf(corners: readonly Pair[]): Float64Array {
    return this.texq.cornerPin(this.source.width, this.source.height, corners.flat());
  }

  private draw(view: View, options: Size & WarpOptions, showsLevels: boolean): Drawn & { texels: Texels } {
    const through = (texture: Texture, how: typeof options) =>
      "corners" in view ? texture.warp(this.matrixOf(view.corners), how) : texture.reproject("view", how.width, how.height, { ...how, ...view.camera });
    const textures = this.texturesFor(view);
    const markers = showsLevels && (textures.markers ??= this.markers(textures.isPanorama));
    const start = performance.now();
    const drawn = through(textures.picture, options);
    const picture = forCanvas(drawn);
    if (markers) {
      // Only what lies beyond the horizon gets the border.
      tint(picture, through(markers, { ...options, address: "wrap", border: [255] }).data);
    }
    return { picture, took: performance.now() - start, texels: drawn.data };
  }

  private trace(scene: Scene, [left, top]: Pair): Trace | null {
    const [{ view }, { module }] = [scene, this];
    return Call.make(module, (call) => {
      const shared = [...this.sizeOf(0), call.struct("sampler", samplerFields(samplerOf(scene)))];
      const json =
        "corners" in view
          ? module._trace_warp(...shared, call.put(this.matrixOf(view.corners)), call.struct("warp_options", warpFields({ left, top })))
          : module._trace_view(...shared, call.struct("reproject_options", reprojectFields("view", view.camera)), frame.width, frame.height, left, top);
      return JSON.parse(module.UTF8ToString(json));
    });
  }

  private patch(scene: Scene, trace: Trace, read: Read): Patch {
    const size = this.sizeOf(read.level);
    const taps = read.probes.length ? tapsOf(read, scene.settings.filter) : [];
    const [x, y] = trace.point.map((point, axis) => {
      // Where the texture repeats, the probes may lie in another copy than the point.
      const own = point * size[axis];
      const probed = read.probes.reduce((sum, probe) => sum + probe[axis] / 256 + 0.5, 0) / read.probes.length;
      return own + (Math.round((probed - own) / size[axis]) || 0) * size[axis];
    });
    const footprint = Math.max(...[0, 1].map((axis) => ((Math.abs(trace.across[axis]) + Math.abs(trace.down[axis])) * size[axis]) / this.sizeOf(0)[axis]));
    const reach = Math.max(2, Math.min(footprint / 2, 32), ...taps.flatMap((tap) => [Math.abs(tap.column + 0.5 - x), Math.abs(tap.row + 0.5 - y)]));
    const side = 2 * Math.ceil(Math.min(reach, 200)) + 3;
    const corner: Pair = [Math.floor(x) - (side >> 1), Math.floor(y) - (side >> 1)];
    const centres = Float32Array.from({ length: 2 * side * side }, (_, at) =>
      at % 2 ? (corner[1] + Math.floor(at / 2 / side) + 0.5) / size[1] : (corner[0] + ((at / 2) % side) + 0.5) / size[0],
    );
    const address = "corners" in scene.view ? scene.settings.address : (["wrap", "clamp"] as const);
    const data = this.texturesFor(scene.view).picture.sample(centres, { filter: "nearest", mipFilter: "nearest", minLod: read.level, address });
    // The nearest filter's position has been rounded to its texel.
    const probes: Pair[] = scene.settings.filter === "nearest" ? [[256 * x - 128, 256 * y - 128]] : read.probes;
    return { ...read, probes, size, centre: [x, y], corner, texels: forCanvas({ data, width: side, height: side }), taps };
  }
}
