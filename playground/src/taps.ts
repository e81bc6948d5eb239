// From a probe's position to the texels round it. "Filters" in docs/arithmetic.md has the rules.
import type { Filter } from "../../bindings/js/src/types";
import type { Pair } from "./scene";

/** One level's part in a pixel. Positions count 1/256 texels from the centre of texel 0. */
export interface Read {
  level: number;
  share: number;
  probes: Pair[];
  ellipse?: [width: number, height: number, shear: number];
}

/** What trace.cpp reports. `across` and `down` are the steps to the next pixels, in texels of level 0. */
export interface Trace {
  uv: Pair;
  point: Pair;
  across: Pair;
  down: Pair;
  lod: number;
  reads: Read[];
}

/** A texel before addressing. Only nearest and bilinear probes have their weights here. */
export interface Tap {
  column: number;
  row: number;
  weight?: number;
}

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, step) => first + step);

function ellipseTaps([x, y]: Pair, [width, height, shear]: NonNullable<Read["ellipse"]>): Tap[] {
  const radius = 3;
  const within = (middle: number, reach: number) => range(((middle - radius * reach) >> 8) + 1, (middle + radius * reach - 1) >> 8);
  return within(y, height).flatMap((row) => {
    const dy = 256 * row - y;
    const middle = x + ((dy * shear) >> 8);
    return within(middle, width)
      .filter((column) => Math.hypot((256 * column - middle) / width, dy / height) < radius)
      .map((column) => ({ column, row }));
  });
}

/** A texel that several probes read is listed once. */
export function tapsOf({ probes, share, ellipse }: Read, filter: Filter): Tap[] {
  if (ellipse) {
    return ellipseTaps(probes[0], ellipse);
  }
  const radius = filter === "sharp" ? 3 : filter === "bicubic" ? 2 : 1;
  const along = (position: number) => range((position >> 8) + 1 - radius, (position >> 8) + radius);
  const nearness = (index: number, position: number) => 1 - Math.abs(index - position / 256);
  const taps = new Map<string, Tap>();
  for (const [x, y] of probes) {
    for (const [column, row] of along(y).flatMap((down) => along(x).map((across) => [across, down]))) {
      const key = `${column},${row}`;
      const weight = (nearness(column, x) * nearness(row, y) * share) / probes.length;
      if (radius > 1) {
        taps.set(key, { column, row });
      } else if (weight > 0) {
        taps.set(key, { column, row, weight: weight + (taps.get(key)?.weight ?? 0) });
      }
    }
  }
  return [...taps.values()];
}
