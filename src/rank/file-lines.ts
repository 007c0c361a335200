// One file's lines, looked up by their text, by a word, or by the function that holds them. Lines count from 1.
import { groupBy } from "../collections.js";
import { COLUMN } from "../index/segment-format.js";
import type { PassagePlace, SegmentFile } from "../index/segment.js";
import type { Snapshot } from "../index/snapshot.js";
import { once } from "../memoise.js";
import { splitLines } from "../text/lines.js";
import { placeIn } from "./definitions.js";

const COMMENT = /^\s*(?:\/[/*]|[*#@])/;

const squeeze = (line: string): string => line.replace(/\s+/g, "");

export class FileLines {
  private readonly lines = once(() => splitLines(this.snapshot.textOf(this.file)));
  private readonly numbers = once(() => this.lines().map((_, at) => at + 1));
  private readonly byText = once(() => groupBy(this.numbers(), (line) => squeeze(this.textAt(line))));
  private readonly passages = once(() =>
    Array.from({ length: this.file.read(COLUMN.passageCount) }, (_, at) => placeIn(this.file, at)),
  );
  private readonly passagesByName = once(() =>
    groupBy(
      this.passages().flatMap((passage) => [...new Set(passage.label.split("."))].map((name) => ({ name, passage }))),
      ({ name }) => name,
    ),
  );

  constructor(
    private readonly snapshot: Snapshot,
    private readonly file: SegmentFile,
  ) {}

  textAt(line: number): string {
    return this.lines()[line - 1] ?? "";
  }

  clamp(line: number): number {
    return Math.max(1, Math.min(line, this.passages().at(-1)!.range.end));
  }

  /** White space does not count. */
  withText(text: string): number[] {
    return this.byText().get(squeeze(text)) ?? [];
  }

  /** The lines of code that hold a name as a whole word. */
  withName(name: string): number[] {
    return this.numbers().filter((line) => {
      const text = this.textAt(line);
      return (
        text.includes(name) &&
        text.split(/[^\p{L}\p{N}_]+|(?=\$)/u).includes(name.replace(/^\$/, "")) &&
        !/^\s*(?:\/[/*]|[*#] )/.test(text)
      );
    });
  }

  /** Those inside a definition of the last name, and of its type too where some are. */
  passagesNamed(names: readonly string[]): PassagePlace[] {
    if (names.length === 0) return [];
    const named = (this.passagesByName().get(names.at(-1)!) ?? []).map(({ passage }) => passage);
    const qualified = named.filter(({ label }) => `.${label}.`.includes(`.${names.slice(-2).join(".")}.`));
    return qualified.length > 0 ? qualified : named;
  }

  /** The line that opens each definition of the last name. */
  headsOf(names: readonly string[]): number[] {
    const named = this.passagesNamed(names);
    const openings = named.filter(
      ({ label }, at) => label !== named[at - 1]?.label || named[at - 1]!.range.end + 3 < named[at]!.range.start,
    );
    return openings.map(({ range }) => {
      const lines = this.lines().slice(range.start - 1, range.end);
      return (
        range.start +
        Math.max(
          0,
          lines.findIndex((text) => text.includes(names.at(-1)!) && !COMMENT.test(text)),
        )
      );
    });
  }
}
