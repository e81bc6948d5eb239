import { FunctionName, structs } from "./header";
import type { Module } from "./texq-wasm";
import { TexqError } from "./types";

type StructName = keyof typeof structs;
type Fields<Name extends StructName> = typeof structs[Name]["fields"];
type Field = readonly [kind: keyof typeof arrayFor, offset: number, length?: number];

/** An absent field is 0, the default. */
export type Values<Name extends StructName> = { [Key in keyof Fields<Name>]?: number | ArrayLike<number> };
type Contents<Name extends StructName> = {
  [Key in keyof Fields<Name>]: Fields<Name>[Key] extends { length: 3 } ? number[] : number;
};

// No count or stride passes 32 bits in 2 GB of memory, so an int64_t's high word stays 0.
const arrayFor = {
  int16_t: Int16Array,
  int32_t: Int32Array,
  uint32_t: Int32Array,
  int64_t: Int32Array,
  uint64_t: Uint32Array,
  pointer: Int32Array,
  text: Int32Array,
  float: Float32Array,
  double: Float64Array,
};

export function whole(option: string, value: number): number {
  if (value !== (value | 0)) {
    throw new TexqError(`${option} is ${value}, which is not a 32-bit whole number`);
  }
  return value;
}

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
  run(name: FunctionName, ...values: number[]): void {
    if (this.module[`_texq_${name}`](...values) !== 0) {
      throw new TexqError(this.module.UTF8ToString(this.module._texq_last_error()));
    }
  }

  /** The same for a function whose last argument gets an object that it makes. */
  handle(name: FunctionName, ...values: number[]): number {
    return new Int32Array(this.output(4, (made) => this.run(name, ...values, made)))[0];
  }

  /** The same for one whose last argument gets so many doubles. */
  doubles(name: FunctionName, count: number, ...values: number[]): Float64Array {
    return new Float64Array(this.output(8 * count, (made) => this.run(name, ...values, made)));
  }

  reserve(bytes: number): number {
    const block = bytes < 2 ** 31 ? this.module._malloc(Math.max(bytes, 1)) : 0;
    if (block === 0) {
      throw new TexqError(`could not allocate ${bytes} bytes`);
    }
    this.blocks.push(block);
    return block;
  }

  /** The block is then the caller's to free. */
  keep(block: number): number {
    return this.blocks.splice(this.blocks.indexOf(block), 1)[0];
  }

  /** Gives a null pointer for no array. */
  put(array?: ArrayBufferView): number {
    if (!array) {
      return 0;
    }
    const block = this.reserve(array.byteLength);
    this.module.HEAPU8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), block);
    return block;
  }

  putDoubles(name: string, values: ArrayLike<number>, count: number): number {
    if (values.length !== count) {
      throw new TexqError(`${name} has ${values.length} values, not ${count}`);
    }
    return this.put(Float64Array.from(values));
  }

  struct<Name extends StructName>(name: Name, values: Values<Name> = {}): number {
    const bytes = new ArrayBuffer(structs[name].size);
    const fields: Record<string, Field> = structs[name].fields;
    const given: Record<string, number | ArrayLike<number> | null | undefined> = { ...values, struct_size: bytes.byteLength };
    for (const [key, value] of Object.entries(given)) {
      const [kind, offset, length = 1] = fields[key];
      const isList = value !== null && typeof value === "object";
      const numbers = isList ? Array.from(value) : [value ?? 0];
      if (isList && numbers.length !== length) {
        throw new TexqError(`${key} has ${numbers.length} values, not ${length}`);
      }
      const isWhole = kind !== "float" && kind !== "double";
      const words = isWhole ? numbers.map((each) => whole(key, each)) : numbers;
      const spread = kind === "int64_t" && isList ? words.flatMap((low) => [low, low >> 31]) : words;
      new arrayFor[kind](bytes, offset, spread.length).set(spread);
    }
    return this.put(new Uint8Array(bytes));
  }

  /** What `fill` writes into a struct. */
  contents<Name extends StructName>(name: Name, fill: (struct: number) => void): Contents<Name> {
    const struct = this.struct(name);
    fill(struct);
    return this.read(name, struct);
  }

  read<Name extends StructName>(name: Name, struct: number): Contents<Name> {
    const bytes = this.take(struct, structs[name].size);
    const entries = Object.entries<Field>(structs[name].fields).map(([key, [kind, offset, length]]) => {
      // A cache's counts grow without end.
      const high = kind === "uint64_t" ? new Uint32Array(bytes, offset + 4, 1)[0] * 2 ** 32 : 0;
      const numbers = new arrayFor[kind](bytes, offset, length ?? 1);
      return [key, length ? Array.from(numbers) : high + numbers[0]];
    });
    return Object.fromEntries(entries);
  }

  /** What `fill` writes into so many bytes. */
  output(bytes: number, fill: (block: number) => void): ArrayBuffer {
    const block = this.reserve(bytes);
    fill(block);
    return this.take(block, bytes);
  }

  take(block: number, bytes: number): ArrayBuffer {
    return this.module.HEAPU8.slice(block, block + bytes).buffer;
  }
}

/** An object of the library's, which stays in WebAssembly's memory until free() is called. */
export abstract class Owned {
  /** @internal */
  constructor(
    /** @internal */ readonly module: Module,
    private readonly kind: string,
    private readonly destroy: (handle: number) => void,
    private pointer: number,
  ) {}

  free(): void {
    this.destroy(this.pointer);
    this.pointer = 0;
  }

  /** @internal */
  get isFreed(): boolean {
    return this.pointer === 0;
  }

  /** @internal Its address, which means something only to its own module. */
  handleFor(module = this.module): number {
    if (this.isFreed || module !== this.module) {
      throw new TexqError(`the ${this.kind} ${this.isFreed ? "has been freed" : "is from another load()"}`);
    }
    return this.pointer;
  }

  /** @internal */
  call<Result>(body: (call: Call, handle: number) => Result): Result {
    return Call.make(this.module, (call) => body(call, this.handleFor()));
  }
}
