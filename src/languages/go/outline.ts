// A Go file's top-level declarations and their names, found without a parser.
import type { Body, GenericTest, Outline, Piece } from "../../model/call-rules.js";
import { countUpTo, spanAt, type Span } from "../../text/spans.js";
import { unrelatedParts } from "./bodies.js";
import { otherElements, piecesOf, tableIn } from "./lists.js";
import { partnerOf, splitFile, statementsIn, type Statement } from "./statements.js";
import { GAP, matchAt, NAME, NAME_LIST } from "./tokens.js";

export interface Declaration extends Statement, Piece {
  readonly keyword: string;
  /** Its own, where it is a part of a group. */
  readonly entries?: readonly Statement[];
}

/** One of a group's entries, or a type's members, with the names that it starts with. */
export interface Spec extends Statement {
  readonly names: readonly string[];
  readonly namesEnd: number;
}

const KEYWORD = /(?:package|import|func|type|var|const)\b/y;
const SPACE = new RegExp(GAP, "y");
const FUNCTION = new RegExp(String.raw`func${GAP}(\((?:[^()]|\([^()]*\))*\)${GAP})?(${NAME})`, "uy");
const RECEIVER = new RegExp(String.raw`(${NAME})\s*(?:\[[^\]]*\])?[\s,)]*\)\s*$`, "u");
const COMMENTS = /\/\/.*|\/\*[^]*?\*\//g;
const LOCAL_TYPE = /\btype\b(?!\))|\binterface\b(?!\{\})/g;
const TYPE_LITERAL = /\b(struct|interface)\s*$/;

export class GoOutline implements Outline {
  private readonly specs = new Map<number, readonly Spec[]>();
  private readonly byName = new Map<string, readonly Declaration[]>();
  private readonly names = new Map<Declaration, ReadonlySet<string>>();

  private constructor(
    readonly text: string,
    /** The first holds the package clause and the imports. */
    readonly pieces: readonly Declaration[],
    private readonly inert: Int32Array,
  ) {}

  /** Undefined for a text that is not a list of declarations, as in the middle of an edit. */
  static of(this: void, text: string): GoOutline | undefined {
    const split = splitFile(text);
    if (!split) return undefined;
    const declarations = split.statements.map(({ start, at, opening, end }) => {
      return { start, at, opening, end, keyword: matchAt(KEYWORD, text, at)?.[0] ?? "" };
    });
    if (declarations.some(({ keyword }) => keyword === "")) return undefined;
    const last = declarations.findLastIndex(({ keyword }) => keyword === "package" || keyword === "import");
    if (declarations.slice(1, last + 1).some(({ keyword }) => keyword !== "import")) return undefined;
    const start = last === -1 ? 0 : declarations[0]!.at;
    const header = { start, at: start, opening: -1, end: declarations[last]?.end ?? 0, keyword: "package" };
    const pieces = declarations
      .slice(last + 1)
      .flatMap((each) => (each.keyword === "const" ? piecesOf(text, each) : each));
    return new GoOutline(text, [header, ...pieces], split.inert);
  }

  /** False in a comment or a literal. */
  isCode(offset: number): boolean {
    return countUpTo(this.inert, offset) % 2 === 0;
  }

  pieceAt(offset: number): Declaration | undefined {
    return this.isCode(offset) ? spanAt(this.pieces, offset) : undefined;
  }

  declaring(name: string): readonly Declaration[] {
    let pieces = this.byName.get(name);
    if (!pieces) {
      // A group may have thousands of names, and is read only if it mentions this one.
      const mayDeclare = ({ keyword, at, opening, end }: Declaration): boolean =>
        keyword !== "package" &&
        this.text.slice(at, keyword === "func" && opening !== -1 ? opening : end).includes(name);
      pieces = this.pieces.filter((piece) => mayDeclare(piece) && this.namesIn(piece).has(name));
      this.byName.set(name, pieces);
    }
    return pieces;
  }

  /** What stands between a function's braces. */
  bracesOf(piece: Declaration): Span | undefined {
    if (piece.keyword !== "func" || this.text[piece.opening] !== "{" || this.literalOf(piece)) return undefined;
    const last = this.tokenBefore(piece.end);
    return { start: piece.opening + 1, end: this.text[last] === ";" ? this.tokenBefore(last) : last };
  }

  /** A body that declares a type or a method stays with its declaration, since those can be named and traced. */
  bodyOf(piece: Declaration): Body | undefined {
    const body = this.bracesOf(piece) ?? tableIn(this, piece);
    if (!body) return undefined;
    const declarations = [...this.text.slice(body.start, body.end).matchAll(LOCAL_TYPE)];
    return declarations.some(({ index }) => this.isCode(body.start + index)) ? undefined : body;
  }

  unrelatedParts(body: Body, offsets: readonly number[], isGeneric: GenericTest): Span[] {
    if (body.literalAt !== undefined) return otherElements(this, body, offsets);
    return unrelatedParts(this, body, offsets, isGeneric);
  }

  /** The insides of a statement's outermost braces. A composite literal's count too: empty, it has the same type. */
  blocksIn({ at, end }: Statement): Span[] {
    const code = this.text.slice(0, end);
    const blocks: Span[] = [];
    for (let opening = code.indexOf("{", at); opening !== -1; opening = code.indexOf("{", at)) {
      at = this.isCode(opening) ? partnerOf(this.text, opening) : opening + 1;
      if (this.isCode(opening) && !this.literalOf({ opening })) blocks.push({ start: opening + 1, end: at });
    }
    return blocks;
  }

  functionOf({ at }: Declaration): { name: string; nameAt: number; isMethod: boolean } | undefined {
    const [head, receiver, name] = matchAt(FUNCTION, this.text, at) ?? [];
    return head && name ? { name, nameAt: at + head.length - name.length, isMethod: !!receiver } : undefined;
  }

  /** What a `type`, `var` or `const` declares. */
  specsOf(piece: Declaration): readonly Spec[] {
    if (piece.entries) return piece.entries.map((each) => this.specAt(each));
    const at = this.tokenAfter(piece.at + piece.keyword.length);
    return at === piece.opening ? this.membersOf(piece) : [this.specAt({ ...piece, at })];
  }

  /** What stands in a pair of brackets: a group's specs, or a type's members. */
  membersOf({ opening }: Pick<Statement, "opening">): readonly Spec[] {
    let members = this.specs.get(opening);
    if (!members) {
      members = (statementsIn(this.text, opening + 1) ?? []).map((each) => this.specAt(each));
      this.specs.set(opening, members);
    }
    return members;
  }

  /** The name of the type that a method is declared on. */
  receiverOf(piece: Declaration): string | undefined {
    const head = this.text.slice(piece.at, this.functionOf(piece)?.nameAt ?? piece.at);
    return RECEIVER.exec(head.replace(COMMENTS, " "))?.[1];
  }

  /** `struct` or `interface`, where the statement ends in the braces of one. */
  literalOf({ opening }: Pick<Statement, "opening">): string | undefined {
    if (this.text[opening] !== "{") return undefined;
    const end = this.tokenBefore(opening) + 1;
    return TYPE_LITERAL.exec(this.text.slice(Math.max(0, end - "interface ".length), end))?.[1];
  }

  tokenAfter(offset: number): number {
    return offset + (matchAt(SPACE, this.text, offset)?.[0].length ?? 0);
  }

  /** The last character of code before `offset`, or -1. */
  tokenBefore(offset: number): number {
    let at = offset - 1;
    while (at >= 0 && (this.text.charCodeAt(at) <= 32 || !this.isCode(at))) at--;
    return at;
  }

  /** The bracket that is open at `offset`, or -1. */
  bracketAround(offset: number): number {
    const { text } = this;
    const start = spanAt(this.pieces, offset)?.start ?? 0;
    for (let at = offset - 1, depth = 0; at >= start; at--) {
      const step = "([{".includes(text.charAt(at)) ? -1 : ")]}".includes(text.charAt(at)) ? 1 : 0;
      if (step !== 0 && this.isCode(at) && (depth += step) < 0) return at;
    }
    return -1;
  }

  /** With the methods of its interfaces. */
  private namesIn(piece: Declaration): ReadonlySet<string> {
    if (!this.names.has(piece)) this.names.set(piece, new Set(this.readNames(piece)));
    return this.names.get(piece)!;
  }

  private readNames(piece: Declaration): string[] {
    if (piece.keyword === "func") return [this.functionOf(piece)?.name ?? ""];
    return this.specsOf(piece)
      .flatMap((spec) => (this.literalOf(spec) === "interface" ? [spec, ...this.membersOf(spec)] : spec))
      .flatMap(({ names }) => names);
  }

  private specAt({ start, at, opening, end }: Statement): Spec {
    const list = matchAt(NAME_LIST, this.text, at)?.[0] ?? "";
    const names = list.includes(",") ? list.replace(COMMENTS, "").split(/\s*,\s*/) : [list];
    return { start, at, opening, end, names, namesEnd: at + list.length };
  }
}
