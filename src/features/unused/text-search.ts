// `unused` asks about thousands of names, so one pass over a file serves all of them.
import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { readSource } from "../../resolve/scans.js";
import { BoundedCache } from "../../syntax/bounded-cache.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import type { IndexedFile } from "../../workspace/file-set.js";

const CACHED_TEXT = 2_000_000;
/** So much on each side of a name holds any path that it is part of. */
const CONTEXT = 300;

interface Words {
  readonly text: string;
  readonly offsets: ReadonlyMap<string, readonly number[]>;
}

export class TextSearch {
  private readonly words = new BoundedCache<string, Words>(CACHED_TEXT);

  constructor(private readonly files: Snapshot) {}

  offsetsOf(name: string, path: string): readonly number[] {
    const { text, offsets } = this.wordsIn(path);
    return offsets.get(name) ?? (/^\w+$/.test(name) ? [] : wholeWordOffsets(text, name));
  }

  /** Whether the text around `name` fits `pattern` somewhere, in a file that `accepts` lets through. */
  finds(name: string, accepts: (file: IndexedFile) => boolean, pattern = /^/): boolean {
    const fits = (path: string) => (at: number) =>
      pattern.test(this.wordsIn(path).text.slice(Math.max(0, at - CONTEXT), at + name.length + CONTEXT));
    return this.files
      .filesWithIdentifier(name)
      .some((file) => accepts(file) && this.offsetsOf(name, file.path).some(fits(file.path)));
  }

  private wordsIn(path: string): Words {
    let words = this.words.get(path);
    if (!words) {
      const text = readSource(this.files, path);
      const matches = groupBy(text.matchAll(/[\p{L}\p{N}_]+/gu), ([word]) => word);
      words = { text, offsets: new Map(Array.from(matches, ([word, all]) => [word, all.map(({ index }) => index)])) };
      this.words.set(path, words, text.length);
    }
    return words;
  }
}
