// One of the two settings: its form, its half of the picture, its pixel and its command.
import type { Address, Filter } from "../../bindings/js/src/types";
import { causeOf, find, make, showProblem } from "./dom";
import { factsOf, figuresOf } from "./loupe";
import { Painting } from "./painting";
import { Remote } from "./remote";
import { commandOf, Pair, samplerOf, Scene, Settings, View } from "./scene";

const filters: Partial<Record<Filter, string>> = {
  nearest: "It takes the one texel under the pixel's centre.",
  bilinear: "It blends the four texels round the centre, however many the pixel covers.",
  bicubic: "It fits a curve through 16 texels, which enlarges more sharply.",
  trilinear: "It probes the two mip levels whose texels are as large as the footprint's long side.",
  anisotropic: "It picks levels by the footprint's short side, and lays probes along the long one.",
  sharp: "It weighs every texel in an ellipse. GPUs have no such filter.",
};

/** What both sides share. */
export interface Shared {
  view: View;
  pixel: Pair;
  showsLevels: boolean;
  source: { name: string; size: Pair };
}

export class Side {
  readonly remote = new Remote();
  private readonly painting: Painting;
  private readonly panel: HTMLElement;
  private readonly form: HTMLFormElement;
  private readonly result: HTMLElement;
  private shared: Shared | undefined;
  private isWorking = false;
  private inspected = "";

  constructor(private readonly name: "left" | "right") {
    this.painting = new Painting(this.remote, find(`#${name}-picture`));
    [this.panel, this.result] = ["settings", "result"].map((part) => {
      const place = find(`#${name}-${part}`);
      place.append(find<HTMLTemplateElement>(`#${part}`).content.cloneNode(true));
      return place;
    });
    this.form = find("form", this.panel);
    this.form.filter.append(...Object.keys(filters).map((filter) => new Option(filter)));
    this.form.oninput = () => this.shared && this.show(this.shared);
  }

  set settings(settings: Settings) {
    Object.entries(settings).forEach(([name, value]) => (this.form[name].value = value));
  }

  get settings(): Settings {
    const { filter, address, maxAnisotropy, lodBias } = this.form;
    return { filter: filter.value as Filter, address: address.value as Address, maxAnisotropy: +maxAnisotropy.value, lodBias: +lodBias.value };
  }

  /** Until the next show(). */
  pause(): void {
    this.shared = undefined;
  }

  /** While the worker is busy, only the latest state waits its turn. */
  async show(shared: Shared): Promise<void> {
    // A new object, so that a change to the form alone counts too.
    this.shared = { ...shared };
    this.showForm({ view: shared.view, settings: this.settings });
    if (this.isWorking) {
      return;
    }
    this.isWorking = true;
    this.result.setAttribute("aria-busy", "true");
    try {
      for (let done; this.shared && (this.shared !== done || !this.painting.hash); ) {
        await this.step((done = this.shared));
      }
    } catch (failure) {
      showProblem(`The ${this.name} side cannot be drawn: ${causeOf(failure)}.`);
      this.showCommand("", "");
      this.painting.forget();
      this.inspected = "";
    }
    this.isWorking = false;
    this.result.setAttribute("aria-busy", "false");
  }

  private showForm(scene: Scene): void {
    for (const [name, value] of Object.entries(scene.settings)) {
      this.form[name].disabled = !(name in samplerOf(scene));
      this.form.querySelector(`output[name=${name}Shown]`)?.replaceChildren(`${value}`);
    }
    find(".about", this.panel).textContent = filters[scene.settings.filter] ?? "";
  }

  private showCommand(command: string, hash: string): void {
    for (const [part, text] of Object.entries({ command, hash })) {
      const element = find(`.${part}`, this.result);
      // Setting the same text again would drop the user's selection.
      if (element.textContent !== text) {
        element.textContent = text;
      }
    }
  }

  private async step({ view, pixel, showsLevels, source }: Shared): Promise<void> {
    const scene = { view, settings: this.settings };
    // Both are asked for at once, so that the worker does not wait between them.
    await Promise.all([this.painting.step(scene, source, showsLevels), this.inspect(scene, pixel, source)]);
    this.showCommand(commandOf(scene, source.name, `${this.name}.png`), this.painting.hash || "…");
  }

  private async inspect(scene: Scene, pixel: Pair, source: Shared["source"]): Promise<void> {
    const wanted = JSON.stringify([scene, source, pixel]);
    if (wanted !== this.inspected) {
      this.inspected = wanted;
      const found = await this.remote.call("inspect", scene, pixel);
      const facts = { Pixel: pixel.join(", "), ...(found ? factsOf(found, "lodBias" in samplerOf(scene)) : { Reads: "nothing, since it is beyond the horizon" }) };
      const rows = Object.entries(facts).flatMap(([name, value]) => [make("dt", { textContent: name }), make("dd", { textContent: value })]);
      find("dl", this.panel).replaceChildren(...rows);
      find(".loupes", this.panel).replaceChildren(...(found ? figuresOf(found, source.size) : []));
    }
  }
}
