// Splits Go text into statements, at a small fraction of the cost of a parse. It is the door to `wasm/go/`.
import { once } from "../../memoise.js";
import type { Span } from "../../text/spans.js";
import { bytesOfBlock, instantiate, type Global, type WithMemory } from "../../webassembly.js";

/** It starts where the one before it ends, so it holds the comments above it. */
export interface Statement extends Span {
  /** Its first token. */
  readonly at: number;
  /** The bracket that its last token closes, or -1. */
  readonly opening: number;
}

interface Exports extends WithMemory, Record<"statements" | "inert", Global> {
  resizeText(size: number): number;
  split(from: number): number;
  partnerOf(opening: number): number;
}

const kernel = once(() => instantiate<Exports>("go", {}));
let loaded: string | undefined;

/** Cut down to a byte, one of these could pass for a bracket. */
const WIDE_CHARACTERS = /[\u0100-\uffff]/g;

function kernelWith(text: string): Exports {
  const wasm = kernel();
  if (text === loaded) return wasm;
  const address = wasm.resizeText(text.length);
  Buffer.from(wasm.memory.buffer, address, text.length).write(text.replace(WIDE_CHARACTERS, "x"), "latin1");
  loaded = text;
  return wasm;
}

function numbersIn(block: Global): Int32Array {
  const { buffer, byteOffset, length } = bytesOfBlock(kernel(), block);
  return new Int32Array(buffer, byteOffset, length / 4);
}

/**
 * The statements of a file, or from just inside a bracket to its partner. Undefined if a bracket, literal or comment
 * is unmatched.
 */
export function statementsIn(text: string, from: number): Statement[] | undefined {
  const wasm = kernelWith(text);
  if (!wasm.split(from)) return undefined;
  const numbers = numbersIn(wasm.statements);
  const statements: Statement[] = [];
  for (let row = 0; row < numbers.length; row += 4)
    statements.push({
      start: numbers[row]!,
      at: numbers[row + 1]!,
      opening: numbers[row + 2]!,
      end: numbers[row + 3]!,
    });
  return statements;
}

/** A file's statements, and the offsets at which each literal and comment starts and ends. */
export function splitFile(text: string): { statements: Statement[]; inert: Int32Array } | undefined {
  const statements = statementsIn(text, 0);
  return statements && { statements, inert: numbersIn(kernel().inert).slice() };
}

/** The offset of the bracket that closes the one at `opening`, which must have one. */
export const partnerOf = (text: string, opening: number): number => kernelWith(text).partnerOf(opening);
