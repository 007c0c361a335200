// Where a query's terms could start in a text. A regular expression would do, but compiling one for each query takes
// longer than all the searching.

const PREFIX_LENGTH = 5;
const UNDERSCORE = 0x5f;
const BUCKETS = 128;

function standsAt(prefix: string, text: string, start: number): boolean {
  let at = start;
  for (let next = 0; next < prefix.length; next++) {
    while (next > 0 && at < text.length && text.charCodeAt(at) === UNDERSCORE) at++;
    if (at === text.length || text.charCodeAt(at++) !== prefix.charCodeAt(next)) return false;
  }
  return true;
}

export class WordStarts {
  /** The start of each form, by the low bits of its first character. */
  private readonly buckets: string[][] = Array.from({ length: BUCKETS }, () => []);

  constructor(forms: Iterable<string>) {
    for (const form of forms) {
      const prefix = form.slice(0, PREFIX_LENGTH);
      const bucket = this.buckets[prefix.charCodeAt(0) % BUCKETS];
      if (bucket && !bucket.includes(prefix)) bucket.push(prefix);
    }
  }

  /** The first offset in folded text, from `from` on, at which one stands, with or without underscores in it; or -1. */
  nextIn(folded: string, from: number): number {
    for (let at = from; at < folded.length; at++) {
      const bucket = this.buckets[folded.charCodeAt(at) % BUCKETS]!;
      for (let each = 0; each < bucket.length; each++) if (standsAt(bucket[each]!, folded, at)) return at;
    }
    return -1;
  }
}
