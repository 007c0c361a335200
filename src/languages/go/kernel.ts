// The door to `wasm/go/`.
import { once } from "../../memoise.js";
import { bytesOfBlock, instantiate, type Global, type WithMemory } from "../../webassembly.js";

type BlockName = "statements" | "inert" | "digest";

interface Exports extends WithMemory, Record<BlockName, Global> {
  resizeText(size: number): number;
  split(from: number): number;
  partnerOf(opening: number): number;
  makeDigest(): void;
}

const kernel = once(() => instantiate<Exports>("go", {}));
let loaded: string | undefined;

/** Cut down to a byte, one of these could pass for a bracket. */
const WIDE_CHARACTERS = /[\u0100-\uffff]/g;

function roomFor(size: number): Buffer {
  const address = kernel().resizeText(size);
  return Buffer.from(kernel().memory.buffer, address, size);
}

/** Its offsets are those of `text`. */
export function kernelWith(text: string): Exports {
  if (text !== loaded) roomFor(text.length).write(text.replace(WIDE_CHARACTERS, "x"), "latin1");
  loaded = text;
  return kernel();
}

/** They are valid until the next call of the kernel. */
export function numbersIn(block: BlockName): Int32Array {
  const { buffer, byteOffset, length } = bytesOfBlock(kernel(), kernel()[block]);
  return new Int32Array(buffer, byteOffset, length / 4);
}

export function makeDigest(bytes: Uint8Array): Int32Array {
  loaded = undefined;
  roomFor(bytes.length).set(bytes);
  kernel().makeDigest();
  return numbersIn("digest");
}
