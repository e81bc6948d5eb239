export function find<Kind extends Element = HTMLElement>(selector: string, within: ParentNode = document): Kind {
  return within.querySelector(selector) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}) {
  return Object.assign(document.createElement(tag), properties);
}

export function painter(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** In place of all that the canvas shows, with each texel as a block. */
export function fillWith(canvas: HTMLCanvasElement, texels: ImageData): void {
  const small = make("canvas", { width: texels.width, height: texels.height });
  painter(small).putImageData(texels, 0, 0);
  const pen = Object.assign(painter(canvas), { imageSmoothingEnabled: false });
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(small, 0, 0, canvas.width, canvas.height);
}

/** It is set as text, since it may hold a file's name. An empty one clears the last. */
export function showProblem(text: string): void {
  find("#problem").textContent = text;
}

export const causeOf = (failure: unknown): string => (failure instanceof Error ? failure.message : `${failure}`);

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
