// Where a query's terms could start in a text. A regular expression would do, but compiling one for each query takes
// longer than all the searching.

const CLUE_LENGTH = 5;
const UNDERSCORE = 0x5f;
const BUCKETS = 128;

function standsAt(clue: string, text: string, start: number): boolean {
  let at = start;
  for (let next = 0; next < clue.length; next++) {
    while (next > 0 && at < text.length && text.charCodeAt(at) === UNDERSCORE) at++;
    if (at === text.length || text.charCodeAt(at++) !== clue.charCodeAt(next)) return false;
  }
  return true;
}

export class Clues {
  /** The start of each form, by the low bits of its first character. */
  private readonly buckets: string[][] = Array.from({ length: BUCKETS }, () => []);

  constructor(forms: Iterable<string>) {
    for (const form of forms) {
      const clue = form.slice(0, CLUE_LENGTH);
      const bucket = this.buckets[clue.charCodeAt(0) % BUCKETS];
      if (bucket && !bucket.includes(clue)) bucket.push(clue);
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
