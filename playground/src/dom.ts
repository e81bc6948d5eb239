export function find<Kind extends Element = HTMLElement>(selector: string, within: ParentNode = document): Kind {
  return within.querySelector(selector) as Kind;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}) {
  return Object.assign(document.createElement(tag), properties);
}

export function painter(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** It is set as text, since it may hold a file's name. An empty one clears the last. */
export function showProblem(text: string): void {
  find("#problem").textContent = text;
}

export const causeOf = (failure: unknown): string => (failure instanceof Error ? failure.message : `${failure}`);

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);
