// One of the two settings: its form, its half of the picture, its pixel and its command.
import type { Address, Filter } from "../../bindings/js/src/types";
import { causeOf, find, make, painter, showProblem } from "./dom";
import { factsOf, figuresOf } from "./loupe";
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
  private readonly panel: HTMLElement;
  private readonly form: HTMLFormElement;
  private readonly result: HTMLElement;
  private shared: Shared | undefined;
  private isWorking = false;
  private shown = { picture: "", pixel: "" };

  constructor(private readonly name: "left" | "right", private readonly onLevels: (count: number) => void) {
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
    for (let done; this.shared && this.shared !== done; ) {
      await this.catchUp((done = this.shared)).catch((failure) => {
        showProblem(`The ${this.name} side cannot be drawn: ${causeOf(failure)}.`);
        this.showCommand("", "");
        this.shown = { picture: "", pixel: "" };
      });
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
    find(".command", this.result).textContent = command;
    find(".hash", this.result).textContent = hash;
  }

  private async catchUp({ view, pixel, showsLevels, source }: Shared): Promise<void> {
    const scene = { view, settings: this.settings };
    const wanted = { picture: JSON.stringify([scene, source, showsLevels]), pixel: JSON.stringify([scene, source, pixel]) };
    const { shown } = this;
    // Both are asked for at once, so that the worker does not wait between them.
    const [drawn, found] = await Promise.all([
      wanted.picture === shown.picture ? undefined : this.remote.call("draw", scene, showsLevels),
      wanted.pixel === shown.pixel ? undefined : this.remote.call("inspect", scene, pixel),
    ]);
    if (drawn) {
      painter(find(`#${this.name}-picture`)).putImageData(drawn.picture, 0, 0);
      this.showCommand(commandOf(scene, source.name, `${this.name}.png`), drawn.hash);
      this.onLevels(drawn.levels);
    }
    if (found !== undefined) {
      const facts = { Pixel: pixel.join(", "), ...(found ? factsOf(found) : { Reads: "nothing, since it is beyond the horizon" }) };
      const rows = Object.entries(facts).flatMap(([name, value]) => [make("dt", { textContent: name }), make("dd", { textContent: value })]);
      find("dl", this.panel).replaceChildren(...rows);
      find(".loupes", this.panel).replaceChildren(...(found ? figuresOf(found, source.size) : []));
    }
    this.shown = wanted;
  }
}
