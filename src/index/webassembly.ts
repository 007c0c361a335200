import { readFileSync } from "node:fs";
import { builtFile } from "../installation.js";

/** An exported variable. For a block or a column, its value is an address. */
export interface Global {
  readonly value: number;
}

export interface WithMemory {
  readonly memory: { readonly buffer: ArrayBuffer };
}

/** Node's own types leave this out. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: unknown };
};

/** Starts the built form of `wasm/NAME/`. `host` is what its `host.ts` declares. */
export function instantiate<Exports extends WithMemory>(name: string, host: object): Exports {
  const module = new WebAssembly.Module(readFileSync(builtFile(`${name}.wasm`)));
  return new WebAssembly.Instance(module, { host }).exports as Exports;
}
