// Draws and describes what one pixel reads.
import { fillWith, make, painter } from "./dom";
import { styleOf } from "./palette";
import type { Inspection, Patch } from "./renderer";
import type { Pair } from "./scene";

const side = 420;

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** With a dark edge, so that it shows on any texel. */
function outline(pen: CanvasRenderingContext2D, colour: string, width: number): void {
  for (const [strokeStyle, lineWidth] of [["#000", width + 3], [colour, width]]) {
    Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }
}

function paint(canvas: HTMLCanvasElement, found: Inspection, patch: Patch, base: Pair): void {
  const { texels, corner, centre, size } = patch;
  const pen = painter(canvas);
  const scale = side / texels.width;
  const place = (x: number, y: number): [number, number] => [(x - corner[0]) * scale, (y - corner[1]) * scale];
  fillWith(canvas, texels);

  pen.beginPath();
  for (let line = 1; line < texels.width && scale >= 10; line++) {
    pen.rect(line * scale, -1, 0, side + 2);
    pen.rect(-1, line * scale, side + 2, 0);
  }
  Object.assign(pen, { strokeStyle: "#8886", lineWidth: 1 }).stroke();

  const heaviest = Math.max(...patch.taps.map(({ weight = 1 }) => weight));
  pen.beginPath();
  for (const { column, row, weight } of patch.taps) {
    const width = scale * (weight === undefined ? 0.3 : 0.12 + 0.6 * Math.sqrt(weight / heaviest));
    const [x, y] = place(column + 0.5, row + 0.5);
    pen.rect(x - width / 2, y - width / 2, width, width);
  }
  Object.assign(pen, { strokeStyle: "#000", lineWidth: Math.min(scale / 8, 3) }).stroke();
  Object.assign(pen, { fillStyle: "#ffb000" }).fill();

  pen.beginPath();
  for (const [across, down] of [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]) {
    const [x, y] = [0, 1].map((axis) => centre[axis] + ((across * found.across[axis] + down * found.down[axis]) * size[axis]) / base[axis]);
    pen.lineTo(...place(x, y));
  }
  pen.closePath();
  outline(pen, "#2ee6ff", 4);

  for (const [x, y] of patch.probes) {
    pen.beginPath();
    pen.arc(...place(x / 256 + 0.5, y / 256 + 0.5), 5, 0, 2 * Math.PI);
    outline(pen, "#fff", 2);
    Object.assign(pen, { fillStyle: "#ff2fb0" }).fill();
  }
}

export function figuresOf(found: Inspection, base: Pair): HTMLElement[] {
  return found.patches.map((patch) => {
    const text = `Level ${patch.level}, ${patch.size.join("x")}: ${Math.round(100 * patch.share)}%`;
    const canvas = make("canvas", { width: side, height: side });
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `The texels round this pixel on level ${patch.level}, with ${plural(patch.taps.length, "tap")}`);
    paint(canvas, found, patch, base);
    const caption = make("figcaption", { textContent: text });
    caption.style.borderColor = styleOf(patch.level);
    const figure = make("figure");
    figure.append(canvas, caption);
    return figure;
  });
}

/** Names and values, for a description list. */
export function factsOf(found: Inspection, readsMips: boolean): Record<string, string> {
  const taps = found.patches.reduce((sum, patch) => sum + patch.taps.length, 0);
  const [first] = found.reads;
  const how = !first ? "" : first.ellipse ? "1 ellipse" : plural(first.probes.length, "probe");
  return {
    "u, v": found.uv.map((each) => each.toFixed(4)).join(", "),
    Footprint: `${[found.across, found.down].map((step) => Math.hypot(...step).toFixed(2)).join(" by ")} texels`,
    LOD: `${found.lod.toFixed(2)}${readsMips ? "" : ", not used"}`,
    Reads: first ? `${how}, ${plural(taps, "tap")}` : "rows and then columns, as a resize does",
  };
}
