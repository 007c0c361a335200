// The methods whose calls count for a traced one: those of the interfaces that it implements, or its implementations.
import type { MethodSearch } from "../../graph/call-rules.js";
import type { Excerpts } from "../../graph/sources.js";
import { folderOf } from "../../workspace/paths.js";
import { wordOffsets } from "../scans.js";
import type { Declaration, GoOutline } from "./outline.js";
import type { Packages } from "./packages.js";
import { statementsIn } from "./statements.js";
import { GAP, matchAt } from "./tokens.js";

const BASIC_TYPE = /\s*(?:\[\]|map\[|func\(|(?:u?int\d*|string|bool|byte|float\d+)\s)/y;
const BEFORE_LISTED = /(?:[\n;{]|\*\/)[ \t]*$/;
const BEFORE_DECLARED = /(?:\)|\*\/)[ \t]*$/;
const PARAMETERS = /[ \t]*\(/y;
const INTERFACE_BODY = new RegExp(String.raw`\binterface${GAP}(?:\{(?!\})|$|/\*)`, "g");

/** Whether some lines of a file start an interface that may have this method. */
function mayListMethod(lines: string, name: string): boolean {
  return [...lines.matchAll(INTERFACE_BODY)].some(({ 0: head, index }) => {
    const from = index + head.length;
    // The added bracket is left open unless the interface ends within these lines.
    const members = head.endsWith("{") ? statementsIn(`${lines}\n(`, from) : undefined;
    return !members || wordOffsets(lines.slice(from, members.at(-1)?.end ?? from), name).length > 0;
  });
}

/** Where `name` stands before its parameters, and after what `before` matches. */
const headsIn = (text: string, name: string, before: RegExp): number[] =>
  wordOffsets(text, name).filter(
    (at) => matchAt(PARAMETERS, text, at + name.length) && before.test(text.slice(Math.max(0, at - 80), at)),
  );

const mayDeclareMethod = (lines: string, name: string): boolean => headsIn(lines, name, BEFORE_DECLARED).length > 0;

export class Namesakes {
  private readonly excerpts: Excerpts;

  constructor(
    private readonly packages: Packages,
    private readonly search: MethodSearch,
  ) {
    this.excerpts = packages.sources.excerptsWith(search.method.isAbstract ? search.method.name : "interface");
  }

  /** It reads little of the file. */
  mayBeIn(path: string): boolean {
    const { name, isAbstract } = this.search.method;
    return this.excerpts.some(path, (lines) => (isAbstract ? mayDeclareMethod : mayListMethod)(lines, name));
  }

  /** Where their names stand. */
  offsetsIn(path: string): number[] {
    const { search } = this;
    const { name, isAbstract } = search.method;
    const text = this.packages.sources.textOf(path);
    return headsIn(text, name, isAbstract ? BEFORE_DECLARED : BEFORE_LISTED).filter(
      (offset) => this.mayBeRelated(path, offset) && search.isRelated(path, offset),
    );
  }

  /** What can be told of a method without a parse. */
  private mayBeRelated(path: string, offset: number): boolean {
    const outline = this.packages.outlineOf(path);
    if (!outline) return true;
    const piece = outline.pieceAt(offset);
    if (!piece) return false;
    const opening = outline.bracketAround(offset);
    if (this.search.method.isAbstract) return opening === -1 && this.mayImplement(path, outline, piece);
    if (outline.literalOf({ opening }) !== "interface") return false;
    return outline
      .membersOf({ opening })
      .every(({ names: [name = ""], namesEnd }) => outline.text[namesEnd] !== "(" || this.search.hasSibling(name));
  }

  /** False if a method's receiver inherits nothing, and lacks one of the methods of the traced interface. */
  private mayImplement(path: string, outline: GoOutline, piece: Declaration): boolean {
    const receiver = outline.receiverOf(piece);
    if (receiver === undefined) return outline.functionOf(piece)?.isMethod ?? true;
    const type = outline.typeNamed(receiver);
    const isPlain =
      type &&
      (matchAt(BASIC_TYPE, outline.text, type.namesEnd) ??
        (outline.literalOf(type) === "struct" && outline.membersOf(type).every((each) => outline.isField(each))));
    const declares = (each: string, name: string): boolean => {
      const other = this.packages.outlineOf(each);
      return other?.declaring(name).some((method) => other.receiverOf(method) === receiver) ?? true;
    };
    return (
      !isPlain ||
      this.required().every((name) =>
        this.packages
          .pathsWith(name, folderOf(path))
          .filter(this.packages.sources.excerptsWith(receiver).mayBeIn)
          .some((each) => declares(each, name)),
      )
    );
  }

  /** The other methods that the traced interface lists itself. */
  private required(): string[] {
    const { scope, at } = this.search.method;
    const outline = this.packages.outlineOf(scope.path);
    const members = outline?.membersOf({ opening: outline.bracketAround(at) }) ?? [];
    return members.flatMap((each) => (each.at !== at && outline?.text[each.namesEnd] === "(" ? each.names : []));
  }
}
