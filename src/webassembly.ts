import { readFileSync } from "node:fs";
import { builtFile } from "./installation.js";
import { memoised } from "./memoise.js";

/** An exported variable. For a block or a column, its value is an address. */
export interface Global {
  readonly value: number;
}

export interface WithMemory {
  readonly memory: { readonly buffer: ArrayBuffer };
}

/** Node's own types leave this out. */
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => object;
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: unknown };
};

const KERNELS = ["index", "rank", "starts"] as const;

const moduleOf = memoised((name) => new WebAssembly.Module(readFileSync(builtFile(`${name}.wasm`))));

/** A module keeps the compiler settings of the moment when it was made, and worker threads share it. */
export const prepareKernels = (): void => KERNELS.forEach(moduleOf);

/** Starts the built form of `wasm/NAME/`. `host` is what its `host.ts` declares. */
export function instantiate<Exports extends WithMemory>(name: (typeof KERNELS)[number], host: object): Exports {
  return new WebAssembly.Instance(moduleOf(name), { host }).exports as Exports;
}

/** The content of a `Block` of `wasm/block.ts`. It is valid until the next call of the kernel. */
export function bytesOfBlock({ memory: { buffer } }: WithMemory, block: Global): Uint8Array {
  const [start, size] = new Uint32Array(buffer, block.value, 2);
  return new Uint8Array(buffer, start, size);
}

export const compile = (code: Uint8Array): object => new WebAssembly.Module(code);

const PAGES_IN_A_MIB = 16;

/** The sizes are in MiB. */
export const memoryOf = ({ initial, maximum }: { initial: number; maximum: number }): object =>
  new WebAssembly.Memory({ initial: initial * PAGES_IN_A_MIB, maximum: maximum * PAGES_IN_A_MIB });
