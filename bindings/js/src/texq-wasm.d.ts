// What Emscripten makes of the C ABI. Pointers are numbers.
declare function instantiate(): Promise<instantiate.Module>;

declare namespace instantiate {
  type Entry = `_texq_${string}` | "_malloc" | "_free";
  type Module = Record<Entry, (...values: number[]) => number> & {
    readonly HEAPU8: Uint8Array;
    UTF8ToString(pointer: number): string;
    stringToUTF8(text: string, pointer: number, bytes: number): void;
    addFunction(callback: (...values: number[]) => number, signature: string): number;
    removeFunction(pointer: number): void;
  };
}

export = instantiate;
