// The binding of `wasm/index/`, which does all the work for each byte, word and line of source. It needs no warm-up in a new thread.
import { bytesOfBlock, instantiate, type Global, type WithMemory } from "../webassembly.js";
import type { Field } from "./fields.js";
import type { Defining, DefinitionKind, LineType } from "./scan-codes.js";
import type { Sections } from "./segment-format.js";

/** The sections that it writes. */
type Written = Omit<Sections, "paths" | "files">;

/** Each is explained where `wasm/index/main.ts` takes it from. A `from` is what `IndexKernel.append` returned. */
interface Exports extends WithMemory, Record<keyof Written | "FOLDED" | "wordTotal" | "definedWords", Global> {
  clear(): void;
  resizeText(size: number): number;
  markWords(from: number): void;
  keyOf(field: Field): number;
  addWords(start: number, end: number, key: number): number;
  listFolded(start: number, end: number): void;
  startFile(number: number): void;
  passageCount(): number;
  addLabel(from: number): void;
  endPassage(
    first: number,
    last: number,
    startByte: number,
    endByte: number,
    words: number,
    commentWords: number,
    definition: number,
  ): void;
  clearMarkers(): void;
  addLineMarker(from: number, type: LineType): void;
  setBlockOpen(from: number): void;
  setBlockClose(from: number): void;
  indexCode(size: number, defining: Defining): void;
  reportDefinition(kind: DefinitionKind, start: number, end: number, owner: number, ownerLength: number): void;
  packDictionary(): void;
}

/** See `wasm/index/host.ts`. A flag arrives as 0 or 1. */
export interface Host {
  readonly splitUnicode: (start: number, end: number) => number;
  readonly matchDefinition: (at: number, isIndented: number) => boolean;
  readonly continuesDefinition: (at: number) => boolean;
}

export class IndexKernel {
  readonly wasm: Exports;
  private view = Buffer.alloc(0);
  private fileSize = 0;

  constructor(host: Host) {
    this.wasm = instantiate("index", host);
  }

  /** Any call may grow the memory, which empties each view of it. */
  get memory(): Buffer {
    if (this.view.length === 0) this.view = Buffer.from(this.wasm.memory.buffer);
    return this.view;
  }

  /** Makes a file the text that offsets refer to. */
  load(file: Uint8Array): void {
    const address = this.wasm.resizeText((this.fileSize = file.length));
    this.memory.set(file, address);
    this.wasm.markWords(0);
  }

  /** Puts a string behind the file, in place of the last one, and returns its offset. */
  append(text: string): number {
    const { wasm, fileSize } = this;
    const address = wasm.resizeText(fileSize + Buffer.byteLength(text));
    this.memory.write(text, address + fileSize);
    wasm.markWords(fileSize);
    return fileSize;
  }

  /** Ends the segment. The arrays are valid until the next call. */
  finish(): Written {
    const { wasm } = this;
    wasm.packDictionary();
    const bytesOf = (block: Global): Uint8Array => bytesOfBlock(wasm, block);
    const numbersOf = (block: Global): Uint32Array => {
      const { buffer, byteOffset, length } = bytesOf(block);
      return new Uint32Array(buffer, byteOffset, length / 4);
    };
    return {
      passageFiles: numbersOf(wasm.passageFiles),
      passageWords: numbersOf(wasm.passageWords),
      places: numbersOf(wasm.places),
      labels: bytesOf(wasm.labels),
      termBytes: bytesOf(wasm.termBytes),
      termStarts: numbersOf(wasm.termStarts),
      termTable: numbersOf(wasm.termTable),
      postingStarts: numbersOf(wasm.postingStarts),
      postings: bytesOf(wasm.postings),
    };
  }
}
