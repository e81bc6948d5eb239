// Answers the calls that remote.ts sends.
import instantiate from "texq-playground";
import { causeOf } from "./dom";
import { Renderer } from "./renderer";

const renderer = instantiate().then((module) => new Renderer(module));

onmessage = async ({ data: { id, method, values } }: MessageEvent<{ id: number; method: keyof Renderer; values: unknown[] }>) => {
  try {
    const own = await renderer;
    postMessage({ id, result: await Reflect.apply(own[method], own, values) });
  } catch (failure) {
    postMessage({ id, failure: causeOf(failure) });
  }
};
