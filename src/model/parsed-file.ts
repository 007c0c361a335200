// The facts of one file, which grow as its pieces are asked for.
import type { Node } from "web-tree-sitter";
import { sum } from "../collections.js";
import type { TreeGrammar } from "../syntax/grammar.js";
import type { ParseOutcome, TreeReader } from "../syntax/parser.js";
import { positionsIn } from "../syntax/positions.js";
import { covers, without, type Span } from "../text/spans.js";
import type { CodeSymbol } from "../syntax/symbol.js";
import { readTreeSymbols } from "../syntax/tree-symbols.js";
import type { Body, CallRules, GenericTest, Outline, Piece } from "./call-rules.js";
import { FactBuilder } from "./fact-builder.js";
import type { FileFacts, Reference, Scope } from "./facts.js";

/** What was left out of a piece, and the scope that it stands in. */
interface LeftOut {
  readonly span: Body;
  readonly scope: Scope;
}

export interface BodyReading {
  readonly references: readonly Reference[];
  /** In characters that were parsed. */
  readonly length: number;
  readonly isComplete: boolean;
}

type Status = ParseOutcome<void>["status"];

const isParsed = (status: Status): boolean => status === "parsed" || status === "syntax-errors";

const lengthOf = (spans: readonly Span[]): number => sum(spans.map(({ start, end }) => end - start));

export class ParsedFile {
  readonly facts: FileFacts;
  readonly pieces: readonly Span[];
  private readonly builder: FactBuilder;
  private readonly symbols: CodeSymbol[] = [];
  /** The pieces that have been read. */
  private readonly done = new Map<Span, LeftOut | undefined>();
  private readonly described = new Set<Span>();

  constructor(
    path: string,
    text: string,
    /** Without one, the file is a single piece. */
    readonly outline: Outline | undefined,
    private readonly rules: CallRules,
    private readonly grammar: TreeGrammar,
    private readonly readTree: TreeReader,
  ) {
    this.pieces = this.outline?.pieces ?? [{ start: 0, end: text.length }];
    this.builder = new FactBuilder(path, rules);
    const { exports, references, definitions, attachments } = this.builder;
    const { symbols } = this;
    this.facts = { path, text, exports, references, definitions, attachments, symbols, positionOf: positionsIn(text) };
  }

  get wasTooDeep(): boolean {
    return this.builder.wasTooDeep;
  }

  /** How much of a piece went into the facts. */
  lengthRead(piece: Span): number {
    const body = this.done.get(piece)?.span;
    return lengthOf(without(piece, body ? [body] : []));
  }

  /**
   * Adds the pieces that are not yet read. False if one could not be parsed in time. Most are read only to follow a
   * type, and need no symbols.
   */
  read(pieces: readonly Piece[], withSymbols: boolean): boolean {
    const needsSymbols = (piece: Span): boolean =>
      !this.described.has(piece) && (!this.outline || (withSymbols && piece !== this.pieces[0]));
    const missing = pieces.filter((piece) => !this.done.has(piece) || needsSymbols(piece));
    const isRead = missing.every((piece) => this.add(piece, needsSymbols(piece)));
    if (missing.length > 0 && this.outline) {
      // No answer may depend on the order in which earlier traces asked.
      const { references, definitions, attachments } = this.builder;
      for (const list of [references, definitions, attachments]) list.sort((a, b) => a.at - b.at);
      this.symbols.sort((a, b) => a.line - b.line || a.column - b.column);
    }
    return isRead;
  }

  /** The uses in the body that a piece was read without: all, or those at `offsets`. They are not kept. */
  readBody(piece: Span, offsets?: readonly number[], isGeneric: GenericTest = () => true): BodyReading | undefined {
    const body = this.done.get(piece);
    const inside = body && offsets?.filter((offset) => covers(body.span, offset));
    if (!body || inside?.length === 0) return undefined;
    const whole = { start: body.span.literalAt ?? body.span.start - 1, end: piece.end };
    const holes = (inside && this.outline?.unrelatedParts(body.span, inside, isGeneric)) ?? [];
    const builder = new FactBuilder(this.facts.path, this.rules, body.scope);
    let spans = without(whole, holes);
    const read = (root: Node): void => builder.readChildren(root);
    let status = this.parse(spans, (root) => (holes.length > 0 && root.hasError ? undefined : read(root)));
    // The error may come from a cut in the wrong place.
    if (holes.length > 0 && status === "syntax-errors") status = this.parse((spans = [whole]), read);
    return {
      references: builder.references.filter(({ at }) => inside?.includes(at) ?? covers(body.span, at)),
      length: lengthOf(spans),
      isComplete: isParsed(status) && !builder.wasTooDeep,
    };
  }

  private add(piece: Piece, withSymbols: boolean): boolean {
    const { text, positionOf } = this.facts;
    const body = this.done.has(piece) ? this.done.get(piece)?.span : this.outline?.bodyOf(piece);
    const own = without(piece, body ? [body] : []);
    const status = this.parse(piece.frame ? [piece.frame.before, ...own, piece.frame.after] : own, (root) => {
      if (!this.done.has(piece)) this.addFacts(root, piece, body);
      if (!withSymbols) return;
      for (const symbol of readTreeSymbols(root, text, this.grammar, positionOf)) this.symbols.push(symbol);
      this.described.add(piece);
    });
    return isParsed(status);
  }

  private addFacts(root: Node, piece: Span, span: Body | undefined): void {
    const { builder } = this;
    const known = builder.definitions.length;
    if (piece === this.pieces[0]) this.rules.readFile(root, builder);
    else builder.readChildren(root);
    const isOfFunction = span && span.literalAt === undefined;
    const owner = isOfFunction ? builder.definitions.slice(known).find(({ kind }) => kind === "function") : undefined;
    this.done.set(piece, span && { span, scope: owner?.inner ?? builder.scope });
  }

  private parse(spans: readonly Span[], use: (root: Node) => void): Status {
    const { path, text, positionOf } = this.facts;
    const pointAt = (offset: number) => {
      const { line, column } = positionOf(offset);
      return { row: line - 1, column: column - 1 };
    };
    // An empty list would mean the whole text.
    const ranges = (spans.length > 0 ? spans : [{ start: 0, end: 0 }]).map(({ start, end }) => ({
      startIndex: start,
      endIndex: end,
      startPosition: pointAt(start),
      endPosition: pointAt(end),
    }));
    const input = { ...this.grammar.input(path, text), ranges: this.outline && ranges };
    return this.readTree(input, use).status;
  }
}
