// The built-in pictures, and the user's files, as texels.
import sky from "sky.png";
import { make, painter } from "./dom";

const longestSide = 16384;
const mostTexels = 2 ** 26;

function drawn(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): ImageData {
  const pen = painter(make("canvas", { width, height }));
  draw(pen);
  return pen.getImageData(0, 0, width, height);
}

function damaged(): never {
  throw new Error(
    "this browser cannot decode it. It may be cut short or damaged, or not be a PNG, JPEG, WebP, GIF or AVIF picture. " +
      "The command “texq resize IN out.png --scale 1” converts EXR, TIFF, TGA, KTX2 and DDS",
  );
}

export async function readFile(file: Blob): Promise<ImageData> {
  if (file.size === 0) {
    throw new Error("it is empty");
  }
  // An element learns the size without decoding, but would draw half a file without a word.
  const image = make("img", { src: URL.createObjectURL(file) });
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror }))
    .catch(damaged)
    .finally(() => URL.revokeObjectURL(image.src));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (Math.max(width, height) > longestSide || width * height > mostTexels) {
    throw new Error(`it is ${width}x${height}, and this page takes up to ${longestSide} texels on a side and ${mostTexels.toLocaleString("en")} in all`);
  }
  const bitmap = await createImageBitmap(file).catch(damaged);
  const picture = drawn(bitmap.width, bitmap.height, (pen) => pen.drawImage(bitmap, 0, 0));
  bitmap.close();
  return picture;
}

function tiles(pen: CanvasRenderingContext2D): void {
  const side = 64;
  Object.assign(pen, { font: "bold 30px sans-serif", textAlign: "center", textBaseline: "middle" });
  for (let tile = 0; tile < 64; tile++) {
    const [column, row] = [tile % 8, tile >> 3];
    const colours = ["#f4f1e8", `hsl(${200 + 22 * column}, 55%, ${22 + 2 * row}%)`];
    [pen.fillStyle, pen.strokeStyle] = (column + row) % 2 ? colours : colours.reverse();
    pen.fillRect(side * column, side * row, side, side);
    pen.fillStyle = pen.strokeStyle;
    pen.fillText(`${"ABCDEFGH"[column]}${row + 1}`, side * (column + 0.5), side * (row + 0.53));
  }
}

/** They get closer outwards, until there are two texels to a ring at the edges. */
function rings(side: number): ImageData {
  const picture = new ImageData(side, side);
  for (let texel = 0; texel < side * side; texel++) {
    const square = ((texel % side) + 0.5 - side / 2) ** 2 + (Math.floor(texel / side) + 0.5 - side / 2) ** 2;
    const grey = 255 * (0.5 + 0.5 * Math.cos((Math.PI * square) / side)) ** (1 / 2.2);
    picture.data.set([grey, grey, grey, 255], 4 * texel);
  }
  return picture;
}

function flag(pen: CanvasRenderingContext2D): void {
  const rows = ["........", ".#rrrr..", ".#rwrrr.", ".#rrrr..", ".#......", ".#...yy.", ".#...yy.", "gggggggg"];
  const colours: Record<string, string> = { ".": "#0000", "#": "#43342a", r: "#d83a34", w: "#fff", y: "#fc3", g: "#3a9a4a" };
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      pen.fillStyle = colours[letter];
      pen.fillRect(x, y, 1, 1);
    }),
  );
}

export const builtIn: Record<string, () => ImageData | Promise<ImageData>> = {
  Tiles: () => drawn(512, 512, tiles),
  Rings: () => rings(512),
  Flag: () => drawn(8, 8, flag),
  Sky: () => readFile(new Blob([sky])),
};
