// The statements of a function's body that the meaning of a few names depends on. The rest need not be parsed.
import type { GenericTest } from "../../model/call-rules.js";
import { countUpTo, covers, without, type Span } from "../../text/spans.js";
import { withoutArguments } from "./arguments.js";
import type { GoOutline } from "./outline.js";
import { statementsIn, type Statement } from "./statements.js";
import { matchAt, NAME } from "./tokens.js";

export const UNSELECTED_NAMES = new RegExp(String.raw`(?<![.\p{L}\p{N}_])${NAME}`, "gu");
const ONE_NAME = new RegExp(NAME, "uy");
const PART_OF_OPERAND = /[\w.\u0080-\uffff]/;
const CLAUSE = /(?:case|default)\b/y;
const COMPOUND = /(?:if|for|switch|select)\b/y;
const TYPE_SWITCH = /\btype\b/;
const LISTING = /\b(?:var|const|type(?!\)))\b/;
const DECLARING = new RegExp(`:=|${LISTING.source}`);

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
export class Pruner {
  /** Last first. */
  readonly dropped: Span[] = [];
  /** The operands that lead to the offsets, and the code that declares what those need. */
  readonly sources: Span[] = [];
  /** The statements that have the offsets in their blocks, without those. A closure's parameters are among them. */
  readonly heads: Span[] = [];
  /** The names whose declarations are kept. */
  readonly needed = new Set<string>();

  constructor(
    private readonly outline: GoOutline,
    private readonly offsets: readonly number[],
    private readonly isGeneric: GenericTest,
  ) {}

  /** `block` is what stands between two braces. */
  prune(block: Span, isTypeSwitch = false): void {
    const { text } = this.outline;
    const last = this.offsetsIn(block).at(-1);
    if (last === undefined) return void this.dropped.push(block);
    let lacksClause = false;
    for (const statement of stepsIn(text, block.start).reverse()) {
      const isClause = matchAt(CLAUSE, text, statement.at) !== null;
      const isKept: boolean = statement.start <= last && this.take(statement, isClause && lacksClause);
      if (!isKept) this.dropped.push(statement);
      // Such a clause gives a type to a name below it.
      if (isKept && isClause && isTypeSwitch)
        this.sources.push(...without(statement, this.outline.blocksIn(statement)));
      lacksClause = !isClause && (lacksClause || isKept);
    }
  }

  private offsetsIn({ start, end }: Span): readonly number[] {
    return this.offsets.slice(countUpTo(this.offsets, start - 1), countUpTo(this.offsets, end - 1));
  }

  /** Whether the statement is kept. If so, its blocks are pruned and the names that it needs are noted. */
  private take(statement: Step, isRequired: boolean): boolean {
    const { text } = this.outline;
    const offsets = this.offsetsIn(statement);
    const isOptional = offsets.length === 0 && !isRequired;
    if (isOptional && (statement.isClosed || !DECLARING.test(text.slice(statement.at, statement.end)))) return false;
    const blocks = this.outline.blocksIn(statement);
    const parts = without({ start: statement.at, end: statement.end }, blocks);
    const own = this.codeIn(parts);
    if (isOptional && !this.declaresNeeded(own)) return false;
    for (const block of blocks.toReversed()) this.prune(block, TYPE_SWITCH.test(own));
    const direct = offsets.filter((offset) => !blocks.some((block) => covers(block, offset)));
    for (const offset of direct) {
      const start = this.startOfOperand(offset, statement.at);
      const end = offset + (matchAt(ONE_NAME, text, offset)?.[0].length ?? 0);
      const operand = withoutArguments(this.outline, [{ start, end }], this.isGeneric);
      this.need(this.codeIn(operand));
      this.sources.push(...operand.map(({ start, end }) => ({ start, end: Math.min(end, offset) })));
    }
    if (this.declaresNeeded(own)) {
      const deciding = withoutArguments(this.outline, parts, this.isGeneric);
      const code = this.codeIn(deciding);
      this.need(LISTING.test(code) ? code : code.slice(code.indexOf(":=")));
      this.sources.push(...deciding);
    }
    if (direct.length < offsets.length) this.heads.push(...parts);
    return true;
  }

  private codeIn(parts: readonly Span[]): string {
    return parts.map(({ start, end }) => this.outline.text.slice(start, end)).join("");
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
export function unrelatedParts(
  outline: GoOutline,
  body: Span,
  offsets: readonly number[],
  isGeneric: GenericTest,
): Span[] {
  const pruner = new Pruner(outline, offsets, isGeneric);
  pruner.prune(body);
  return pruner.dropped.reverse();
}
