// The one engine that reads every language's table of declarations.
import type { Node } from "./tree.js";
import { clip } from "../text/lines.js";
import type { Declaration, Surroundings, TreeGrammar } from "./grammar.js";
import { positionsIn, type Position } from "./positions.js";
import { holdsValue, isCallableKind, type CodeSymbol } from "./symbol.js";

const MAX_SIGNATURE_LENGTH = 160;
/** Code that no grammar marks as a body: a lambda that a macro is given, and a property's observers. */
const INLINE_BODY = /(?<=-> ?(?:\([^()]*\) ?)?)(?:\{|do\b)(?<=^\w+ :.*).*| \{ (?:didSet|willSet)\b.*/;
/** How much source is read for one. A value needs less, since only what stands before it is compared. */
const MAX_READ = { value: 1_280, other: 16_000 };
const MAX_HEAD_LENGTH = 1_000;
/** Deeper definitions are generated or hostile, and their qualified names would grow without bound. */
export const MAX_NESTING = 64;

interface Container extends Surroundings {
  readonly end: number;
  readonly prefix: string;
  readonly depth: number;
  readonly local: boolean;
  readonly exported: boolean;
  readonly holdsRest?: boolean;
}

const FILE: Container = {
  kind: undefined,
  name: undefined,
  inFunction: false,
  end: Infinity,
  prefix: "",
  depth: 0,
  local: false,
  exported: true,
};

class SymbolReader {
  readonly symbols: CodeSymbol[] = [];
  private readonly open: Container[] = [];
  /** The first line of each comment or decorator that has its lines to itself, by its last line. */
  private readonly leading = new Map<number, number>();
  private readonly exportedNames;

  constructor(
    private readonly root: Node,
    private readonly text: string,
    private readonly grammar: TreeGrammar,
    private readonly positionOf: (offset: number) => Position,
  ) {
    this.exportedNames = grammar.exportedNames?.(root);
  }

  read(): void {
    const { declarations, closures, comments, decorators = [] } = this.grammar;
    const leaders = [...comments, ...decorators];
    for (const node of this.root.descendantsOfType([...Object.keys(declarations), ...closures, ...leaders])) {
      // A keyword can share its name with a node type, as `class` does.
      if (!node.isNamed) continue;
      const { type, startIndex } = node;
      if (leaders.includes(type)) {
        this.noteLeader(node);
        continue;
      }
      while ((this.open.at(-1)?.end ?? Infinity) <= startIndex) this.open.pop();
      if (this.around.depth > MAX_NESTING) continue;
      const declared = declarations[type]?.(node, this.around);
      if (declared) this.addAll(node, "kind" in declared ? [declared] : declared);
      if (closures.includes(type)) {
        this.open.push({ ...this.around, end: node.endIndex, inFunction: true, local: true, exported: false });
      }
    }
  }

  /** One node may declare several names, and none of them holds the next. */
  private addAll(node: Node, declared: readonly Declaration[]): void {
    if (declared[0]?.holdsRest && this.around.holdsRest) this.open.pop();
    const [container] = declared.filter(({ isMember }) => !isMember).map((each) => this.add(node, each));
    if (container) this.open.push(container);
    for (const declaration of declared) if (declaration.isMember) this.add(node, declaration);
  }

  private get around(): Container {
    return this.open.at(-1) ?? FILE;
  }

  private lastLineOf(node: Node): number {
    let end = node.endIndex - 1;
    while (end > node.startIndex && /\s/.test(this.text.charAt(end))) end--;
    return this.positionOf(end).line;
  }

  private startsLine(offset: number): boolean {
    while (this.text[offset - 1] === " " || this.text[offset - 1] === "\t") offset--;
    return offset === 0 || this.text[offset - 1] === "\n";
  }

  private noteLeader(node: Node): void {
    const { startIndex, endIndex } = node;
    const endsLine =
      this.text[endIndex - 1] === "\n" || /^[ \t]*(\n|\/\/|$)/.test(this.text.slice(endIndex, endIndex + 80));
    if (!endsLine || !this.startsLine(startIndex) || /^(#!\/|\/\/!)/.test(this.text.slice(startIndex, startIndex + 3)))
      return;
    this.leading.set(this.lastLineOf(node), this.positionOf(startIndex).line);
  }

  private firstLineOf(extent: Node): number {
    const { startIndex, previousSibling, parent } = extent;
    const skipped = Math.max(
      previousSibling?.endIndex ?? (parent?.parent ? startIndex : 0),
      startIndex - MAX_HEAD_LENGTH,
    );
    const head = this.grammar.blankedHead?.exec(this.text.slice(Math.max(0, skipped - 1), startIndex))?.[0] ?? "";
    let first = this.positionOf(startIndex - head.length).line;
    for (let above = this.leading.get(first - 1); above !== undefined; above = this.leading.get(first - 1))
      first = above;
    return first;
  }

  private signatureOf(
    node: Node,
    name: Node,
    { kind, extent, body = node.childForFieldName("body") }: Declaration,
  ): string {
    const whole = extent ?? node;
    let start = whole.startIndex;
    const { annotations = [], decorators = [], comments } = this.grammar;
    if (/[@#["]/.test(this.text.charAt(start))) {
      const skipped = [...annotations, ...decorators, ...comments];
      for (const prefix of whole.descendantsOfType(skipped, name.startIndex)) {
        const isNext = prefix.startIndex >= start && this.text.slice(start, prefix.startIndex).trim() === "";
        if (isNext && prefix.endIndex <= name.startIndex) start = prefix.endIndex;
      }
    }
    const lineEnd = this.text.indexOf("\n", name.endIndex);
    const isOpenEnded =
      !body &&
      lineEnd !== -1 &&
      lineEnd < whole.endIndex &&
      /[[{`"']\s*$/.test(this.text.slice(Math.max(name.endIndex, lineEnd - 4), lineEnd));
    const end = body && body.startIndex >= name.endIndex ? body.startIndex : isOpenEnded ? lineEnd : whole.endIndex;
    const part = (from: number, to: number): string =>
      this.text.slice(from, Math.min(to, from + MAX_READ[holdsValue(kind) ? "value" : "other"]));
    // In `typedef struct {…} Name`, the name follows the body.
    const isNamedLast = body && body.endIndex <= name.startIndex;
    return (isNamedLast ? `${part(start, body.startIndex)}{…}${part(body.endIndex, end)}` : part(start, end))
      .replace(/(?<=\s)(\/\/|#) [^\n]*|\/\*[^]*?\*\//g, "")
      .replace(/\s+/g, " ")
      .replace(INLINE_BODY, "")
      .replace(/\( /g, "(")
      .replace(/,? \)/g, ")")
      .replace(/(?<== [\w$.]+\((?:async )?\([^()]*\)) => ?$/, " => …)")
      .replace(/(?: [=&|])? ?\{ ?$| ?(?:=>|[:;=,\\])? ?$/, "")
      .trim();
  }

  private add(node: Node, declaration: Declaration): Container | undefined {
    const { kind, name: nameNode, owner, scopeOnly, holdsRest } = declaration;
    if (!nameNode) return undefined;
    const name = declaration.spelling ?? nameNode.text;
    if (name === "" || name.length > MAX_SIGNATURE_LENGTH) return undefined;
    const { around } = this;
    const qualifiedName = `${around.prefix}${owner ? `${owner}.` : ""}${name.replace(/(?<=\w)(::|\\)(?=\w)/g, ".")}`;
    const isListed = around.depth === 0 && !around.local && this.exportedNames?.has(owner ?? name) === true;
    const exported = isListed || (around.exported && (declaration.exported ?? true));
    const extent = declaration.extent ?? node;
    if (!scopeOnly) {
      const { line, column } = this.positionOf(nameNode.startIndex);
      const head = this.signatureOf(node, nameNode, declaration);
      this.symbols.push({
        name,
        qualifiedName,
        kind,
        line,
        column,
        range: { start: this.firstLineOf(extent), end: this.lastLineOf(declaration.last ?? extent) },
        signature: clip(head, MAX_SIGNATURE_LENGTH),
        wholeSignature: head.length > MAX_SIGNATURE_LENGTH && !holdsValue(kind) ? head : undefined,
        exported,
        depth: around.depth,
        local: around.local,
        otherName: declaration.isUnscoped
          ? around.prefix.replace(/[^.]*\.$/, "") + name
          : declaration.optionalOwner && `${around.prefix}${declaration.optionalOwner}.${name}`,
        isPrototype: declaration.isPrototype || undefined,
      });
    }
    const inFunction = isCallableKind(kind);
    return {
      kind,
      name,
      inFunction,
      holdsRest,
      end: holdsRest ? Infinity : (declaration.last ?? node).endIndex,
      prefix: `${qualifiedName}.`,
      depth: around.depth + (scopeOnly || holdsRest ? 0 : 1),
      local: around.local || inFunction,
      exported: kind === "module" ? around.exported : exported && !inFunction,
    };
  }
}

export function readTreeSymbols(
  root: Node,
  text: string,
  grammar: TreeGrammar,
  positionOf = positionsIn(text),
): CodeSymbol[] {
  const reader = new SymbolReader(root, text, grammar, positionOf);
  reader.read();
  return reader.symbols.sort((a, b) => a.line - b.line || a.column - b.column);
}
