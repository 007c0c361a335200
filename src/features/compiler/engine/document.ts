import type { Span } from "../../../text/spans.js";
import { NavigatorError } from "../../../errors.js";
import { positionsIn } from "../../../syntax/positions.js";
import { plural } from "../../../text/lines.js";
import type { Location, Position, Range } from "../protocol.js";
import type { TS } from "./compiler.js";

/** What the compiler reads in place of a file that is not plain script, and how the two line up. */
export interface Translation {
  readonly text: string;
  readonly scriptKind: TS.ScriptKind;
  /** Problems that the compiler cannot see in the translated text. */
  readonly errors: readonly (Span & { readonly message: string })[];
  readonly template?: Span;
  /** A part that was left out, such as a template in another language. */
  readonly omitted?: string;
  toCompiled(offset: number): number[];
  /** With `diagnosticCode`, only where such a problem is the author's and not the translation's. */
  toSource(span: Span, diagnosticCode?: number): Span | undefined;
}

let versions = 0;

/** One file at one moment. */
export class Document {
  readonly version = String(++versions);
  private starts?: number[];
  private positionOf?: (offset: number) => Position;

  constructor(
    readonly file: string,
    readonly text: string,
    readonly translation?: Translation,
  ) {}

  get compiledText(): string {
    return this.translation?.text ?? this.text;
  }

  toCompiled(offset: number): number[] {
    return this.translation?.toCompiled(offset) ?? [offset];
  }

  toSource({ start, length }: TS.TextSpan, diagnosticCode?: number): Span | undefined {
    const span = { start, end: start + length };
    return this.translation ? this.translation.toSource(span, diagnosticCode) : span;
  }

  isInTemplate({ start, end }: Span): boolean {
    const template = this.translation?.template;
    return template !== undefined && template.start <= start && end <= template.end;
  }

  /** The offsets of a line, without its end, or undefined past the last one. */
  lineSpan(line: number): Span | undefined {
    const start = this.lineStarts[line - 1];
    return start === undefined ? undefined : { start, end: (this.lineStarts[line] ?? this.text.length + 1) - 1 };
  }

  offsetAt({ line, column }: Position): number {
    const span = this.lineSpan(line);
    if (!span) {
      const lines = plural(this.lineStarts.length - (this.text.endsWith("\n") ? 1 : 0), "line");
      throw new NavigatorError("INVALID_INPUT", `Line ${line} is past the end: the file has ${lines}. Count from 1.`);
    }
    if (span.start + column - 1 <= span.end) return span.start + column - 1;
    const length = plural(span.end - span.start, "character");
    throw new NavigatorError(
      "INVALID_INPUT",
      `Column ${column} is past the end: line ${line} has ${length}. Count from 1.`,
    );
  }

  rangeOf({ start, end }: Span): Range {
    return { start: this.positionAt(start), end: this.positionAt(Math.max(start, end - 1)) };
  }

  locate(span: Span): Location {
    return { file: this.file, range: this.rangeOf(span) };
  }

  private positionAt(offset: number): Position {
    return (this.positionOf ??= positionsIn(this.text))(offset);
  }

  /** The compiler also ends a line at U+2028, which editors and our other commands do not. */
  private get lineStarts(): number[] {
    return (this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)]);
  }
}
