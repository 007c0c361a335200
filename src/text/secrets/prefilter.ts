// One quick pass over a text, by `wasm/starts/`, spares the finders' patterns nearly all of it.
import { bytesOfBlock, instantiate, type Global, type WithMemory } from "../../webassembly.js";
import type { Finder } from "./finder.js";

/** Each is explained in `wasm/starts/main.ts`. */
interface Exports extends WithMemory {
  readonly found: Global;
  resetText(size: number): number;
  addString(id: number): void;
  find(end: number): void;
}

/** The kernel's memory never shrinks, so it gets a long text in pieces. They overlap by more than any start. */
const PIECE = { length: 64 * 1024, overlap: 64 };

/** Gives each offset of a text where one of `all` may match, with that finder. */
export function prefilter(all: readonly Finder[]): (text: string) => { at: number; finder: Finder }[] {
  const wasm = instantiate<Exports>("starts", {});
  function load(text: string): void {
    const address = wasm.resetText(text.length);
    Buffer.from(wasm.memory.buffer).write(text, address, "latin1");
  }
  // The kernel gives the last added first.
  for (const [id, { starts }] of [...all.entries()].reverse())
    for (const start of starts) {
      load(start);
      wasm.addString(id);
    }
  return (text) => {
    const places = [];
    for (let from = 0; from < text.length; from += PIECE.length) {
      load(text.slice(from, from + PIECE.length + PIECE.overlap));
      wasm.find(Math.min(PIECE.length, text.length - from));
      const { buffer, byteOffset, length } = bytesOfBlock(wasm, wasm.found);
      const found = new Uint32Array(buffer, byteOffset, length / 4);
      for (let at = 0; at < found.length; at += 2) places.push({ at: from + found[at]!, finder: all[found[at + 1]!]! });
    }
    return places;
  };
}
