// Joins the page's parts.
import { causeOf, find, make, showProblem } from "./dom";
import { floor, Lesson, lessons, usualSettings } from "./lessons";
import { styleOf } from "./palette";
import { builtIn, readFile } from "./pictures";
import { Remote } from "./remote";
import { Shared, Side } from "./side";
import { Stage } from "./stage";

const controls = find<HTMLFormElement>("#controls");
const stage = new Stage(show);
const sides = [new Side("left"), new Side("right")];
let source: Shared["source"] | undefined;
let loading = Promise.resolve();

function show(): void {
  stage.isPanorama = controls.isPanorama.checked;
  stage.show();
  find("#legend").hidden = find("#tinted").hidden = !controls.showsLevels.checked;
  if (source) {
    find("#stretched").hidden = !stage.isPanorama || source.size[0] === 2 * source.size[1];
    const shared = { view: stage.view, pixel: stage.pixel, showsLevels: controls.showsLevels.checked, source };
    sides.forEach((side) => side.show(shared));
  }
}

function showLegend(levels: number): void {
  const items = Array.from({ length: levels }, (_, level) => make("li", { textContent: `${level}` }));
  items.forEach((item, level) => (item.style.borderColor = styleOf(level)));
  find("#legend").replaceChildren(...items);
}

/** Pictures load in the order of asking. One that cannot be used leaves the last in place. */
function use(name: string, read: () => ImageData | Promise<ImageData>, prepare = () => {}): void {
  document.body.setAttribute("aria-busy", "true");
  const own = (loading = loading.then(async () => {
    try {
      const picture = await read();
      // Nothing is drawn until both workers have it, so that no command names the wrong source.
      source = undefined;
      sides.forEach((side) => side.pause());
      const [hash] = await Promise.all(sides.map((side) => side.remote.call("load", picture)));
      // The hash tells downloads apart, and keeps a user's text out of the command.
      source = { name: `source-${hash.slice(0, 8)}.png`, size: [picture.width, picture.height] };
      find("#picture-name").textContent = `${name}, ${source.size.join("x")}`;
      find("#save").textContent = `Save ${source.name}`;
      showLegend(32 - Math.clz32(Math.max(...source.size)));
      controls.picture.value = "";
      showProblem("");
      prepare();
      show();
    } catch (failure) {
      showProblem(`“${name}” cannot be used: ${causeOf(failure)}.`);
    }
    document.body.setAttribute("aria-busy", `${own !== loading}`);
  }));
}

function useBuiltIn(name: string, prepare = () => {}): void {
  use(name, builtIn[name], () => {
    controls.picture.value = name;
    prepare();
  });
}

function useFiles(files: FileList | undefined | null): void {
  const [file] = files ?? [];
  if (files?.length === 1) {
    use(file.name, () => readFile(file));
  } else {
    showProblem(`The page takes one picture's file at a time, and it was given ${files?.length || "none"}.`);
  }
}

function teach(lesson: Lesson): void {
  useBuiltIn(lesson.picture, () => {
    find("#lesson").textContent = lesson.text;
    [lesson.left, lesson.right].forEach((own, side) => (sides[side].settings = { ...usualSettings, ...own }));
    Object.assign(stage, { corners: lesson.corners ?? floor, pixel: lesson.pixel }, lesson.camera && { camera: lesson.camera });
    controls.isPanorama.checked = Boolean(lesson.camera);
    controls.showsLevels.checked = Boolean(lesson.showsLevels);
  });
}

async function save(): Promise<void> {
  if (source) {
    const download = source.name;
    const href = URL.createObjectURL(new Blob([await sides[0].remote.call("png")], { type: "image/png" }));
    make("a", { href, download }).click();
    // The browser reads it some time after the click.
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

async function checkCorpus(): Promise<void> {
  const [list, verdict, remote] = [find("#sections"), find("#verdict"), new Remote()];
  list.replaceChildren();
  verdict.textContent = "It is running.";
  let wrong = 0;
  try {
    for (let section; (section = await remote.call("check", list.children.length)); ) {
      list.append(make("li", { textContent: `${section.name} ${section.hash} ${section.isRight ? "ok" : "DIFFERS"}` }));
      wrong += Number(!section.isRight);
    }
  } finally {
    remote.close();
  }
  verdict.textContent = wrong ? `${wrong} of ${list.children.length} hashes differ.` : `All ${list.children.length} hashes are the committed ones.`;
}

function onPress(selector: string, failed: string, action: () => Promise<void>): void {
  const button = find(selector);
  button.onclick = async () => {
    if (button.getAttribute("aria-busy") !== "true") {
      button.setAttribute("aria-busy", "true");
      await action().catch((failure) => showProblem(`${failed}: ${causeOf(failure)}.`));
      button.setAttribute("aria-busy", "false");
    }
  };
}

controls.picture.append(...Object.keys(builtIn).map((name) => new Option(name)));
controls.picture.onchange = () => useBuiltIn(controls.picture.value);
controls.file.onchange = () => {
  useFiles(controls.file.files);
  controls.file.value = "";
};
controls.isPanorama.onchange = async () => {
  show();
  // A picture of the user's own stays, even one that is still loading.
  await loading;
  if (stage.isPanorama && controls.picture.value) {
    useBuiltIn("Sky");
  }
};
controls.showsLevels.onchange = show;
find("#divider").oninput = ({ target }) => find("#stage").style.setProperty("--divider", `${(target as HTMLInputElement).value}%`);
for (const [name, lesson] of Object.entries(lessons)) {
  find("#lessons").append(make("button", { type: "button", textContent: name, onclick: () => teach(lesson) }));
}
onPress("#save", "The source cannot be saved", save);
onPress("#check", "The corpus cannot be run", checkCorpus);
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  useFiles(event.dataTransfer?.files);
};
stage.corners = floor;
teach(lessons.Anisotropy);
