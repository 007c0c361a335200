// Reads a file's digest: what the index keeps of its declarations, so that a trace need not open it.
import { HASH_FACTOR, HASH_START, Slot, Tag, TAG_BITS } from "./digest-codes.js";

/** A name's hash, as a digest has it. */
export type Key = number;

export interface Clauses {
  /** Of the package. */
  readonly name: string;
  /** An alias is the name that is written before the path, which may be a dot. */
  readonly imports: readonly { readonly alias: string | undefined; readonly specifier: string }[];
}

export const tagIn = (word: number): Tag => word & TAG_BITS;
export const keyIn = (word: number): Key => word & ~TAG_BITS;

/** Keys are sorted into this many, so that a plain array can stand in for a map of them. */
export const BUCKETS = 1 << 16;
export const bucketOf = (word: number): number => word >>> 16;

export function keyOf(name: string): Key {
  const bytes = /^\w*$/.test(name) ? name : Buffer.from(name.normalize()).toString("latin1");
  let hash = HASH_START;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes.charCodeAt(at), HASH_FACTOR);
  return keyIn(hash);
}

const isHead = (word: number): boolean => tagIn(word) < Tag.AlsoValue;

export class Digest {
  readonly isWhole: boolean;
  readonly declarationsAt: number;
  readonly usesAt: number;

  constructor(readonly words: Int32Array) {
    this.isWhole = words[Slot.IsWhole] === 1;
    this.declarationsAt = words[Slot.DeclarationsAt]!;
    this.usesAt = words[Slot.UsesAt]!;
  }

  readClauses(): Clauses {
    const { buffer, byteOffset } = this.words;
    const text = Buffer.from(buffer, byteOffset + Slot.ClausesAt * 4, this.words[Slot.ClauseBytes]).toString();
    const [name = "", ...lines] = text.split("\n");
    const imports = [];
    let alias: string | undefined;
    for (const line of lines) {
      const isPath = line.startsWith('"') || line.startsWith("`");
      if (isPath) imports.push({ alias, specifier: line.slice(1, -1) });
      alias = isPath ? undefined : line;
    }
    return { name, imports };
  }

  /** Whether the name may stand after a dot, or as a method of an interface. */
  uses(tag: Tag.Selected | Tag.Listed, key: Key): boolean {
    return this.words.includes(key | (this.isWhole ? tag : Tag.Selected), this.usesAt);
  }

  /** Counts the selected names in their buckets, and lists the functions that may be generic. */
  tallyUses(selections: Uint32Array, generics: Set<Key>): void {
    const { words, isWhole } = this;
    for (let at = this.usesAt; at < words.length; at++) {
      const word = words[at]!;
      if (tagIn(word) === Tag.Selected) selections[bucketOf(word)]!++;
      if (tagIn(word) === Tag.Value || !isWhole) generics.add(keyIn(word));
    }
  }

  /** Whether some declaration may have the name under one of these tags. */
  mayHave(key: Key, ...tags: Tag[]): boolean {
    if (!this.isWhole) return this.uses(Tag.Selected, key);
    return tags.some((tag) => this.words.includes(key | tag, this.declarationsAt));
  }

  /** Whether the file may declare the name for its package. */
  mayDeclare(key: Key): boolean {
    return this.mayHave(key, Tag.Value, Tag.Inferred, Tag.AlsoValue, Tag.Type, Tag.Alias);
  }

  mayDeclareMethod(receiver: Key, method: Key): boolean {
    if (!this.isWhole) return this.mayHave(receiver) && this.mayHave(method);
    return this.receiversOf(method).includes(receiver);
  }

  receiversOf(method: Key): Key[] {
    return this.placesOf(Tag.Method, method).map((head) => keyIn(this.words[head + 1]!));
  }

  /** Among the declarations. */
  placesOf(tag: Tag, key: Key): number[] {
    const { words } = this;
    const places = [];
    for (let at = this.declarationsAt - 1; (at = words.indexOf(key | tag, at + 1)) !== -1 && at < this.usesAt;)
      places.push(at);
    return places;
  }

  /** Where the entry that holds this place starts. */
  headOf(place: number): number {
    while (!isHead(this.words[place]!)) place--;
    return place;
  }

  /** Where it ends. */
  endOf(place: number): number {
    do place++;
    while (place < this.usesAt && !isHead(this.words[place]!));
    return place;
  }

  /** The words of an entry, from its head. */
  entryAt(head: number): Int32Array {
    return this.words.subarray(head, this.endOf(head));
  }

  /** The name of the top-level declaration that holds this place: the first, if it has several. */
  rootOf(place: number): Key {
    while (tagIn(this.words[place]!) > Tag.Method) place--;
    return keyIn(this.words[place]!);
  }
}
