// The facts of one file, which grow as its pieces are asked for.
import type { TreeGrammar } from "../syntax/grammar.js";
import type { TreeReader } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import type { CodeSymbol } from "../syntax/symbol.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import type { CallRules, Outline, Span } from "./call-rules.js";
import { FactBuilder } from "./fact-builder.js";
import type { FileFacts } from "./facts.js";

/** What a character costs to keep, beside one that was parsed. */
const UNPARSED_WEIGHT = 1 / 8;

export class ParsedFile {
  readonly facts: FileFacts;
  /** Without one, the file is a single piece. */
  readonly outline: Outline | undefined;
  readonly pieces: readonly Span[];
  private readonly builder: FactBuilder;
  private readonly symbols: CodeSymbol[] = [];
  private readonly done = new Set<Span>();
  private parsedLength = 0;

  constructor(
    path: string,
    text: string,
    private readonly rules: CallRules,
    private readonly grammar: TreeGrammar,
  ) {
    this.outline = rules.outline?.(text);
    this.pieces = this.outline?.pieces ?? [{ start: 0, end: text.length }];
    this.builder = new FactBuilder(path, rules);
    const { exports, references, definitions, attachments } = this.builder;
    const { symbols } = this;
    this.facts = { path, text, exports, references, definitions, attachments, symbols, positionOf: positionsIn(text) };
  }

  get weight(): number {
    return this.parsedLength + (this.facts.text.length - this.parsedLength) * UNPARSED_WEIGHT;
  }

  get wasTooDeep(): boolean {
    return this.builder.wasTooDeep;
  }

  /** Adds the pieces that are not yet read. False if one could not be parsed in time. */
  read(pieces: readonly Span[], readTree: TreeReader): boolean {
    const missing = pieces.filter((piece) => !this.done.has(piece));
    const isRead = missing.every((piece) => this.parse(piece, readTree));
    if (missing.length > 0 && this.outline) {
      // No answer may depend on the order in which earlier traces asked.
      const { references, definitions, attachments } = this.builder;
      for (const list of [references, definitions, attachments]) list.sort((a, b) => a.at - b.at);
      this.symbols.sort((a, b) => a.line - b.line || a.column - b.column);
    }
    return isRead;
  }

  private parse(piece: Span, readTree: TreeReader): boolean {
    const { builder, grammar, facts } = this;
    const text = facts.text.slice(piece.start, piece.end);
    const { value: symbols } = readTree(grammar.input(facts.path, text), (root) => {
      builder.offset = piece.start;
      if (piece === this.pieces[0]) this.rules.readFile(root, builder);
      else builder.readChildren(root);
      return readTreeSymbols(root, text, grammar);
    });
    if (!symbols) return false;
    const origin = facts.positionOf(piece.start);
    const above = origin.line - 1;
    for (const symbol of symbols) {
      const { line, column, range } = symbol;
      this.symbols.push({
        ...symbol,
        line: line + above,
        column: line === 1 ? column + origin.column - 1 : column,
        range: { start: range.start + above, end: range.end + above },
      });
    }
    this.done.add(piece);
    this.parsedLength += text.length;
    return true;
  }
}
