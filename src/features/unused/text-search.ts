// `unused` asks about thousands of names. A file that is asked about many of them, as a barrel is, gets a table of its words.
import { groupBy } from "../../collections.js";
import type { Snapshot } from "../../index/snapshot.js";
import { readSource } from "../../resolve/scans.js";
import { BoundedCache } from "../../syntax/bounded-cache.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import type { IndexedFile } from "../../workspace/file-set.js";

const CACHED_TEXT = 16_000_000;
/** A table of words costs about as much as this many searches. */
const SEARCHES_BEFORE_TABLE = 200;
/** So much on each side of a name holds any path that it is part of. */
const CONTEXT = 300;

interface SearchedFile {
  readonly text: string;
  searches: number;
  words?: ReadonlyMap<string, readonly number[]>;
}

function offsetsByWord(text: string): Map<string, number[]> {
  const matches = groupBy(text.matchAll(/[\p{L}\p{N}_]+/gu), ([word]) => word);
  return new Map(Array.from(matches, ([word, all]) => [word, all.map(({ index }) => index)]));
}

export class TextSearch {
  private readonly searched = new BoundedCache<string, SearchedFile>(CACHED_TEXT);

  constructor(private readonly files: Snapshot) {}

  offsetsOf(name: string, path: string): readonly number[] {
    const file = this.open(path);
    if (file.searches++ < SEARCHES_BEFORE_TABLE || !/^\w+$/.test(name)) return wholeWordOffsets(file.text, name);
    return (file.words ??= offsetsByWord(file.text)).get(name) ?? [];
  }

  /** Whether the text around `name` fits `pattern` somewhere, in a file that `accepts` lets through. */
  finds(name: string, accepts: (file: IndexedFile) => boolean, pattern = /^/): boolean {
    const fits = (path: string) => (at: number) =>
      pattern.test(this.open(path).text.slice(Math.max(0, at - CONTEXT), at + name.length + CONTEXT));
    return this.files
      .filesWithIdentifier(name)
      .some((file) => accepts(file) && this.offsetsOf(name, file.path).some(fits(file.path)));
  }

  private open(path: string): SearchedFile {
    let file = this.searched.get(path);
    if (!file) {
      file = { text: readSource(this.files, path), searches: 0 };
      this.searched.set(path, file, file.text.length);
    }
    return file;
  }
}
