// The statements of a function's body that the meaning of a few names depends on. The rest need not be parsed.
import { covers, without, type Span } from "../../text/spans.js";
import type { Declaration, GoOutline } from "./outline.js";
import { partnerOf, statementsIn, type Statement } from "./statements.js";
import { matchAt, NAME } from "./tokens.js";

const UNSELECTED_NAMES = new RegExp(String.raw`(?<![.\p{L}\p{N}_])${NAME}`, "gu");
const ONE_NAME = new RegExp(NAME, "uy");
const PART_OF_OPERAND = /[\w.\u0080-\uffff]/;
const CLAUSE = /(?:case|default)\b/y;
const COMPOUND = /(?:if|for|switch|select)\b/y;
const LISTING = /\b(?:var|const)\b/;

interface Step extends Statement {
  /** What it declares ends with it. */
  readonly isClosed: boolean;
}

/** A block's statements. Those with a semicolon between them are one, since they may be the head of an `if` or a loop. */
function stepsIn(text: string, from: number): Step[] {
  const steps: Step[] = [];
  for (const statement of statementsIn(text, from) ?? []) {
    const head = text[statement.start - 1] === ";" ? steps.pop() : undefined;
    const { start, at } = head ?? statement;
    const isClosed = head ? head.isClosed && text[head.opening] !== "{" : matchAt(COMPOUND, text, at) !== null;
    steps.push({ start, at, opening: statement.opening, end: statement.end, isClosed });
  }
  return steps;
}

/** It goes backwards, since a local is declared before it is used. Keeping too much is safe. */
class Pruner {
  /** Last first. */
  readonly dropped: Span[] = [];
  /** The operands that lead to the offsets, and the code that declares what those need. */
  readonly sources: Span[] = [];
  /** The names whose declarations are kept. */
  readonly needed = new Set<string>();

  constructor(
    private readonly outline: GoOutline,
    private readonly offsets: readonly number[],
  ) {}

  /** `block` is what stands between two braces. */
  prune(block: Span): void {
    const { text } = this.outline;
    const last = this.offsets.findLast((offset) => covers(block, offset));
    if (last === undefined) return void this.dropped.push(block);
    let lacksClause = false;
    for (const statement of stepsIn(text, block.start).reverse()) {
      const isClause = matchAt(CLAUSE, text, statement.at) !== null;
      const isKept: boolean = statement.start <= last && this.take(statement, isClause && lacksClause);
      if (!isKept) this.dropped.push(statement);
      lacksClause = !isClause && (lacksClause || isKept);
    }
  }

  /** Whether the statement is kept. If so, its blocks are pruned and the names that it needs are noted. */
  private take(statement: Step, isRequired: boolean): boolean {
    const { text } = this.outline;
    const offsets = this.offsets.filter((offset) => covers(statement, offset));
    const isOptional = offsets.length === 0 && !isRequired;
    if (isOptional && statement.isClosed) return false;
    const blocks = this.outline.blocksIn(statement);
    const parts = without({ start: statement.at, end: statement.end }, blocks);
    const own = parts.map(({ start, end }) => text.slice(start, end)).join("");
    if (isOptional && !this.declaresNeeded(own)) return false;
    for (const block of blocks.toReversed()) this.prune(block);
    const direct = offsets.filter((offset) => !blocks.some((block) => covers(block, offset)));
    for (const offset of direct) {
      const start = this.startOfOperand(offset, statement.at);
      this.need(text.slice(start, offset + (matchAt(ONE_NAME, text, offset)?.[0].length ?? 0)));
      this.sources.push({ start, end: offset });
    }
    const declares = this.declaresNeeded(own);
    if (declares) this.need(LISTING.test(own) ? own : own.slice(own.indexOf(":=")));
    // A clause, or the head of a closure, gives types to the names below it.
    if (declares || matchAt(CLAUSE, text, statement.at) || direct.length < offsets.length) this.sources.push(...parts);
    return true;
  }

  private declaresNeeded(code: string): boolean {
    const declared = LISTING.test(code) ? code : code.slice(0, Math.max(0, code.lastIndexOf(":=")));
    return declared.match(UNSELECTED_NAMES)?.some((name) => this.needed.has(name)) ?? false;
  }

  private need(code: string): void {
    for (const name of code.match(UNSELECTED_NAMES) ?? []) this.needed.add(name);
  }

  /** Where the chain of names, calls and indexes that leads to `offset` starts. */
  private startOfOperand(offset: number, limit: number): number {
    const { outline } = this;
    while (offset > limit) {
      const before = outline.tokenBefore(offset);
      const character = outline.text.charAt(before);
      if (")]}".includes(character)) offset = outline.bracketAround(before);
      else if (PART_OF_OPERAND.test(character)) offset = before;
      else break;
    }
    return Math.max(offset, limit);
  }
}

/** The parts of a function's body that have no bearing on the names at `offsets`. Both are in order. */
export function unrelatedParts(outline: GoOutline, body: Span, offsets: readonly number[]): Span[] {
  const pruner = new Pruner(outline, offsets);
  pruner.prune(body);
  return pruner.dropped.reverse();
}

/** The parts of a declaration that can decide the types of the receivers whose members are at `offsets`. */
export function receiverSources(outline: GoOutline, piece: Declaration, offsets: readonly number[]): Span[] {
  const body = outline.bodyOf(piece);
  const head = outline.functionOf(piece);
  if (!body || !head || !offsets.every((offset) => covers(body, offset))) return [{ start: piece.at, end: piece.end }];
  const pruner = new Pruner(outline, offsets);
  pruner.prune(body);
  const { text } = outline;
  const signature = text.slice(piece.at, body.start);
  const isGeneric = text.slice(piece.at, outline.tokenAfter(head.nameAt + head.name.length) + 1).includes("[");
  if (isGeneric) return [{ start: piece.at, end: body.start }, ...pruner.sources];
  // A parameter's type stands after it, perhaps after other names.
  const parameters = [...signature.matchAll(UNSELECTED_NAMES)].flatMap(({ 0: name, index }) => {
    const start = piece.at + index;
    const list = pruner.needed.has(name) ? outline.bracketAround(start) : -1;
    return list === -1 ? [] : { start, end: partnerOf(text, list) };
  });
  return [...parameters, ...pruner.sources];
}
