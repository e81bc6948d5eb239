import type { Module } from "./texq-wasm";
import { TexqError } from "./types";

/** The module's memory that one call borrows. */
export class Call {
  private readonly blocks: number[] = [];

  private constructor(private readonly module: Module) {}

  static make<Result>(module: Module, body: (call: Call) => Result): Result {
    const call = new Call(module);
    try {
      return body(call);
    } finally {
      call.blocks.forEach((block) => module._free(block));
    }
  }

  /** Runs texq_NAME, and throws if it fails. */
  run(name: string, ...values: number[]): void {
    if (this.module[`_texq_${name}`](...values) !== 0) {
      throw new TexqError(this.module.UTF8ToString(this.module._texq_last_error()));
    }
  }

  reserve(bytes: number): number {
    const block = bytes < 2 ** 31 ? this.module._malloc(Math.max(bytes, 1)) : 0;
    if (block === 0) {
      throw new TexqError(`could not allocate ${bytes} bytes`);
    }
    this.blocks.push(block);
    return block;
  }

  /** Gives a null pointer for no array. */
  put(array?: ArrayBufferView): number {
    if (array === undefined) {
      return 0;
    }
    const block = this.reserve(array.byteLength);
    this.module.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
    return block;
  }

  /** A struct, from the 32-bit words that follow its struct_size. */
  struct(words: readonly number[]): number {
    return this.put(Int32Array.of(4 * (words.length + 1), ...words));
  }

  take(block: number, bytes: number): ArrayBuffer {
    return this.module.HEAPU8.slice(block, block + bytes).buffer;
  }
}
