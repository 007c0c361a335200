// The methods whose calls count for a traced one: those of the interfaces that it implements, or its implementations.
import type { MethodSearch } from "../../graph/call-rules.js";
import { wordOffsets } from "../scans.js";
import { Tag } from "./digest-codes.js";
import { keyOf, type Key } from "./digest.js";
import type { Declaration, GoOutline } from "./outline.js";
import type { GoFile, Packages } from "./packages.js";
import { matchAt } from "./tokens.js";

const BASIC_TYPE = /\s*(?:\[\]|map\[|func\(|(?:u?int\d*|string|bool|byte|float\d+)\s)/y;
const BEFORE_LISTED = /(?:[\n;{]|\*\/)[ \t]*$/;
const BEFORE_DECLARED = /(?:\)|\*\/)[ \t]*$/;
const PARAMETERS = /[ \t]*\(/y;

/** Where `name` stands before its parameters, and after what `before` matches. */
const headsIn = (text: string, name: string, before: RegExp): number[] =>
  wordOffsets(text, name).filter(
    (at) => matchAt(PARAMETERS, text, at + name.length) && before.test(text.slice(Math.max(0, at - 80), at)),
  );

export class Namesakes {
  private readonly key: Key;

  constructor(
    private readonly packages: Packages,
    private readonly search: MethodSearch,
  ) {
    this.key = keyOf(search.method.name);
  }

  mayBeIn({ digest }: GoFile): boolean {
    return this.search.method.isAbstract ? digest.mayHave(this.key, Tag.Method) : digest.uses(Tag.Listed, this.key);
  }

  /** Where their names stand. */
  offsetsIn(file: GoFile): number[] {
    const { path } = file;
    const { search } = this;
    const { name, isAbstract } = search.method;
    const text = this.packages.sources.textOf(path);
    return headsIn(text, name, isAbstract ? BEFORE_DECLARED : BEFORE_LISTED).filter(
      (offset) => this.mayBeRelated(file, offset) && search.isRelated(path, offset),
    );
  }

  /** What can be told of a method without a parse. */
  private mayBeRelated(file: GoFile, offset: number): boolean {
    const outline = this.packages.outlineOf(file.path);
    if (!outline) return true;
    const piece = outline.pieceAt(offset);
    if (!piece) return false;
    const opening = outline.bracketAround(offset);
    if (this.search.method.isAbstract) return opening === -1 && this.mayImplement(file, outline, piece);
    if (outline.literalOf({ opening }) !== "interface") return false;
    return outline
      .membersOf({ opening })
      .every(({ names: [name = ""], namesEnd }) => outline.text[namesEnd] !== "(" || this.search.hasSibling(name));
  }

  /** False if a method's receiver neither embeds nor is embedded, and lacks one of the methods of the traced interface. */
  private mayImplement({ folder }: GoFile, outline: GoOutline, piece: Declaration): boolean {
    const receiver = outline.receiverOf(piece);
    if (receiver === undefined) return outline.functionOf(piece)?.isMethod ?? true;
    const type = outline.typeNamed(receiver);
    const isPlain =
      type &&
      (matchAt(BASIC_TYPE, outline.text, type.namesEnd) ??
        (outline.literalOf(type) === "struct" && outline.membersOf(type).every((each) => outline.isField(each))));
    const isDeclared = (method: Key): boolean =>
      this.packages.filesIn(folder).some(({ digest }) => digest.mayDeclareMethod(keyOf(receiver), method));
    const isEmbedded = this.packages.embedding.heirsOf(keyOf(receiver), folder, this.key).length > 0;
    return !isPlain || isEmbedded || this.required().map(keyOf).every(isDeclared);
  }

  /** The other methods that the traced interface lists itself. */
  private required(): string[] {
    const { scope, at } = this.search.method;
    const outline = this.packages.outlineOf(scope.path);
    const members = outline?.membersOf({ opening: outline.bracketAround(at) }) ?? [];
    return members.flatMap((each) => (each.at !== at && outline?.text[each.namesEnd] === "(" ? each.names : []));
  }
}
