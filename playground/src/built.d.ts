// What scripts/playground makes, and gives to the bundler.
declare module "texq-playground" {
  export default function instantiate(): Promise<import("./renderer").PlaygroundModule>;
}

declare module "worker.txt" {
  const script: string;
  export default script;
}

declare module "sky.png" {
  const bytes: Uint8Array;
  export default bytes;
}
