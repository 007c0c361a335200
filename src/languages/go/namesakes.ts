// The methods whose calls count for a traced one: those of the interfaces that it implements, or its implementations.
import type { MethodSearch } from "../../model/call-rules.js";
import { once } from "../../memoise.js";
import { wordOffsets } from "../scans.js";
import { Tag } from "./digest-codes.js";
import { keyOf, type Key } from "./digest.js";
import type { TypeName } from "./method-sets.js";
import type { GoFile, Packages } from "./packages.js";
import { matchAt } from "./tokens.js";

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

  /** It does not open the file. */
  mayBeIn(file: GoFile): boolean {
    const { digest } = file;
    if (!this.search.method.isAbstract) return digest.uses(Tag.Listed, this.key);
    if (!digest.isWhole) return digest.mayHave(this.key);
    return digest.receiversOf(this.key).some((key) => this.mayImplement({ key, file }));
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
    if (this.search.method.isAbstract) {
      const receiver = opening === -1 ? outline.receiverOf(piece) : undefined;
      return receiver !== undefined && this.mayImplement({ key: keyOf(receiver), file });
    }
    if (outline.literalOf({ opening }) !== "interface") return false;
    return outline
      .membersOf({ opening })
      .every(({ names: [name = ""], namesEnd }) => outline.text[namesEnd] !== "(" || this.search.hasSibling(name));
  }

  /** False if the type lacks one of the methods of the traced interface, as does each that embeds it. */
  private mayImplement(type: TypeName): boolean {
    const { methodSets } = this.packages;
    const types = new Map([[`${type.key} ${type.file.folder}`, type]]);
    for (const each of types.values()) {
      if (this.required().every((method) => methodSets.mayHave(each, method))) return true;
      for (const heir of methodSets.heirsOf(each, this.key)) types.set(`${heir.key} ${heir.file.folder}`, heir);
    }
    return false;
  }

  /** The other methods that the traced interface lists itself. */
  private readonly required = once((): Key[] => {
    const { scope, at } = this.search.method;
    const outline = this.packages.outlineOf(scope.path);
    const members = outline?.membersOf({ opening: outline.bracketAround(at) }) ?? [];
    return members.flatMap((each) =>
      each.at !== at && outline?.text[each.namesEnd] === "(" ? each.names.map(keyOf) : [],
    );
  });
}
