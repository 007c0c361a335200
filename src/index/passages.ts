// What the two cutters share. Lines here count from 0.

/** A file's UTF-8 bytes, one character a byte, so that an offset means the same in both. */
export interface ScannedText {
  readonly text: string;
  /** One more than there are lines. */
  readonly lineStarts: readonly number[];
}

export interface Passage {
  readonly first: number;
  readonly last: number;
  /** The headings, or the definitions, that it lies in: outermost first. */
  readonly trail: readonly string[];
}

export function scanLines(text: string): ScannedText {
  const lineStarts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) lineStarts.push(at + 1);
  if (lineStarts.at(-1) !== text.length) lineStarts.push(text.length);
  return { text, lineStarts };
}

/** Gathers lines that are not blank into passages. */
export class PassageList {
  readonly passages: Passage[] = [];
  private first = -1;
  private last = -1;
  private trail: readonly string[] = [];

  constructor(private readonly lineStarts: readonly number[]) {}

  /** In bytes, of the open passage. */
  get size(): number {
    return this.first < 0 ? 0 : this.lineStarts[this.last + 1]! - this.lineStarts[this.first]!;
  }

  add(line: number): void {
    if (this.first < 0) this.first = line;
    this.last = line;
  }

  label(trail: readonly string[]): void {
    this.trail = trail;
  }

  /** Ends the open passage. The next one keeps its trail until it is given another. */
  cut(): void {
    if (this.first >= 0) this.passages.push({ first: this.first, last: this.last, trail: this.trail });
    this.first = -1;
  }
}
