// Where the search for a method's uses starts: its type, and the interfaces or implementations whose calls count for it.
import type { MethodSearch } from "../../model/call-rules.js";
import { spanAt } from "../../text/spans.js";
import { folderOf } from "../../workspace/paths.js";
import { carriersFrom, type Carrier } from "./carriers.js";
import { Tag } from "./digest-codes.js";
import { keyOf, type Key } from "./digest.js";
import { isExported } from "./names.js";
import { Namesakes } from "./namesakes.js";
import type { Declaration, GoOutline } from "./outline.js";
import type { GoFile, Packages } from "./packages.js";

const rootNameAt = (outline: GoOutline, piece: Declaration, offset: number): string | undefined =>
  piece.keyword === "func" ? outline.functionOf(piece)?.name : spanAt(outline.specsOf(piece), offset)?.names[0];

export class Origins {
  /** The only files that matter: one folder's, for a method that no other package can name. */
  readonly files: readonly GoFile[];
  /** Each with the file that declares it. */
  readonly carriers: [Carrier, GoFile][] = [];
  /** Where an interface that lists the method opens. One with no name is no carrier. */
  readonly contracts = new Map<GoFile, number[]>();
  /** Folders where the type cannot be told. */
  readonly opaque = new Set<string>();
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    private readonly packages: Packages,
    private readonly search: MethodSearch,
  ) {
    const { name, scope } = search.method;
    this.files = isExported(name) ? packages.all() : packages.filesIn(folderOf(scope.path));
  }

  async find(): Promise<void> {
    const { search } = this;
    const own = this.packages.fileAt(search.method.scope.path);
    if (own) this.addMethod(own, search.method.at);
    const namesakes = new Namesakes(this.packages, search);
    for (const file of this.files.filter((each) => namesakes.mayBeIn(each))) {
      await search.pause();
      for (const offset of namesakes.offsetsIn(file)) this.addMethod(file, offset);
    }
  }

  /** Whether the method's type may implement an interface that this file declares. */
  mayImplement(file: GoFile, key: Key): boolean {
    const question = `${key} ${file.path}`;
    if (!this.verdicts.has(question)) {
      const verdict = this.packages.typesIn(file, key)?.some(({ at }) => this.search.isRelated(file.path, at));
      this.verdicts.set(question, verdict ?? true);
    }
    return this.verdicts.get(question)!;
  }

  /** Starts from the type or interface that declares the method whose name is at `offset`. */
  private addMethod(file: GoFile, offset: number): void {
    const outline = this.packages.outlineOf(file.path);
    const piece = outline?.pieceAt(offset);
    const opening = outline?.bracketAround(offset) ?? -1;
    if (opening !== -1) this.contracts.set(file, [...(this.contracts.get(file) ?? []), opening]);
    const name = outline && piece && (opening === -1 ? outline.receiverOf(piece) : rootNameAt(outline, piece, offset));
    if (!name || !file.digest.isWhole) this.opaque.add(file.folder);
    else if (opening === -1) this.addReceiver(file, keyOf(name));
    else this.addContracts(file, keyOf(name));
  }

  private addReceiver(file: GoFile, key: Key): void {
    const { files, mayBeAlias } = this.packages.homesOf(key, file);
    if (mayBeAlias) this.opaque.add(file.folder);
    for (const each of files) this.carriers.push([{ key, kind: "type" }, each]);
  }

  /** Adds the interfaces that list the method in the top-level declaration called `root`. */
  private addContracts(file: GoFile, root: Key): void {
    const { digest } = file;
    const placesOf = (tag: Tag): number[] =>
      digest.placesOf(tag, keyOf(this.search.method.name)).filter((place) => digest.rootOf(place) === root);
    if (placesOf(Tag.Required).length > 0) this.carriers.push([{ key: root, kind: "contract" }, file]);
    for (const place of placesOf(Tag.Listed))
      for (const carrier of carriersFrom(digest, place, "contract")) this.carriers.push([carrier, file]);
  }
}
