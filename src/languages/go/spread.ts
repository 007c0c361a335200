// How far a method's type spreads. Go writes out every type that crosses a declaration's edge, so a declaration can hold a
// value of a type only if it names the type, or a name whose own declaration does so in turn.
import type { MethodSearch } from "../../graph/call-rules.js";
import { memoised, once } from "../../memoise.js";
import { folderOf } from "../../workspace/paths.js";
import { wordOffsets } from "../scans.js";
import { carriersFrom, isType, type Carrier } from "./carriers.js";
import { mayBeBare, mayMean, type Lead } from "./mentions.js";
import { Namesakes } from "./namesakes.js";
import { isExported, isTest, type GoFile, type Packages } from "./packages.js";

/** How many characters may be scanned for each file that holds the method's name, before parsing them all is quicker. */
const SCAN_PER_HOLDER = 100_000;
/** What it costs to look a name up in the index, in characters scanned. */
const LOOKUP_COST = 10_000;
/** A member whose name stands in more files than this is mostly other types' members. Its owner is followed instead. */
const MAX_MEMBER_FILES = 300;

export class Spread {
  /** Each file that holds the method's name, with the leads that it may mention. */
  readonly holders = new Map<GoFile, Lead[]>();
  /** By path, where an interface that lists the method opens. One with no name has no lead. */
  readonly contracts = new Map<string, number[]>();
  private readonly leads = new Map<string, Lead>();
  /** Folders that may hand the type on in ways that a scan cannot tell. */
  private readonly opaque = new Set<string>();
  private readonly scanned = new Set<GoFile>();
  private readonly filesWith = memoised((name) => this.packages.filesWith(name));
  /** The only folder that matters, for a method that no other package can name. */
  private readonly home: string | undefined;
  private allowance: number;

  constructor(
    private readonly packages: Packages,
    private readonly search: MethodSearch,
  ) {
    const { name, scope } = search.method;
    this.home = isExported(name) ? undefined : folderOf(scope.path);
    for (const file of packages.filesWith(name, this.home)) this.holders.set(file, []);
    this.allowance = this.holders.size * SCAN_PER_HOLDER;
  }

  async trace(): Promise<void> {
    const { method } = this.search;
    this.addMethod(method.scope.path, method.at);
    const namesakes = new Namesakes(this.packages, this.search);
    for (const { path } of this.holders.keys()) {
      if (!namesakes.mayBeIn(path)) continue;
      await this.search.pause();
      for (const offset of namesakes.offsetsIn(path)) this.addMethod(path, offset);
    }
    for (const lead of this.leads.values()) {
      await this.search.pause();
      this.follow(lead);
      if (this.allowance < 0) return;
    }
  }

  /** Whether the type may reach a file in ways that the leads do not show. */
  isUntold(file: GoFile): boolean {
    return (
      this.allowance < 0 ||
      [...this.opaque].some((folder) => this.home !== undefined || this.packages.dependsOn(folder)(file))
    );
  }

  /** Starts from the type or interface that declares the method whose name is at `offset`. */
  private addMethod(path: string, offset: number): void {
    const outline = this.packages.outlineOf(path);
    const piece = outline?.pieceAt(offset);
    const opening = outline?.bracketAround(offset) ?? -1;
    if (opening !== -1) {
      this.contracts.set(path, [...(this.contracts.get(path) ?? []), opening]);
      return this.reach(path, opening, "contract");
    }
    const name = piece && outline?.receiverOf(piece);
    if (name) this.addType(path, name);
    else this.opaque.add(folderOf(path));
  }

  /** Adds a type that the file declares, or declares a method on. */
  private addType(path: string, name: string): void {
    const outline = this.packages.outlineOf(path);
    // A receiver may be an alias, which no carrier leads back from.
    const isAlias = (each: string): boolean => {
      const other = this.packages.outlineOf(each);
      const type = other?.typeNamed(name);
      return !other || (type !== undefined && other.text[other.tokenAfter(type.namesEnd)] === "=");
    };
    const candidates = outline?.typeNamed(name) ? [path] : this.packages.pathsWith(name, folderOf(path));
    if (candidates.some(isAlias)) this.opaque.add(folderOf(path));
    // A test file may add a method to a type that all the package sees.
    const declaring = candidates.filter((each) => this.packages.outlineOf(each)?.typeNamed(name));
    for (const each of [path, ...declaring]) this.add({ name, kind: "type", path: each });
  }

  private add(lead: Lead): void {
    const { name, kind, path, provisoAt, owner } = lead;
    const scope = `${folderOf(path)}\0${this.packages.nameOf(path)}\0${isTest(path)}`;
    const key = `${name} ${kind} ${scope}`;
    // Code that reaches a member of a carrier has already named that carrier, or another that leads to it.
    const isCovered = owner !== undefined && this.leads.has(`${owner} type ${scope}`);
    if (name === "" || name === "_" || isCovered || this.leads.has(key)) return;
    if (owner !== undefined && this.filesSeeing(lead).length > MAX_MEMBER_FILES) this.addType(path, owner);
    else if (provisoAt === undefined || this.search.isRelated(path, provisoAt)) this.leads.set(key, lead);
  }

  /** Takes in that a carrier of this kind stands at `offset`. */
  private reach(path: string, offset: number, kind: Carrier["kind"]): void {
    const outline = this.packages.outlineOf(path);
    const piece = outline?.pieceAt(offset);
    const carriers = outline && (piece ? carriersFrom(outline, piece, offset, kind) : []);
    if (!carriers) this.opaque.add(folderOf(path));
    for (const carrier of carriers ?? []) this.add({ ...carrier, path });
  }

  private follow(lead: Lead): void {
    const { name, kind } = lead;
    const excerpts = once(() => this.packages.sources.excerptsWith(name));
    const mayHandOn = ({ path, folder }: GoFile): boolean => {
      if (!isType(kind)) return this.packages.mayInferFrom(path, name);
      const isBare = folder === folderOf(lead.path) && this.packages.nameOf(path) === this.packages.nameOf(lead.path);
      return excerpts().some(path, (lines) => (isBare ? mayBeBare(lines, name) : wordOffsets(lines, name).length > 0));
    };
    this.allowance -= LOOKUP_COST;
    for (const file of this.filesSeeing(lead)) {
      const { path, size } = file;
      if (!this.scanned.has(file)) this.allowance -= size;
      if (this.allowance < 0) return;
      this.scanned.add(file);
      this.holders.get(file)?.push(lead);
      if (!mayHandOn(file)) continue;
      for (const offset of wordOffsets(this.packages.sources.textOf(path), name))
        if (mayMean(this.packages, path, offset, lead)) this.reach(path, offset, kind);
    }
  }

  /** The files that hold a lead's name, and may mean the lead by it. */
  private filesSeeing({ name, kind, path }: Lead): GoFile[] {
    const folder = folderOf(path);
    const isOwn = (file: GoFile): boolean => file.isTest || !isTest(path);
    const isImportable = !isTest(path) && this.packages.nameOf(path) !== "main";
    if (this.home !== undefined || !isImportable || !isExported(name))
      return this.packages.filesWith(name, folder).filter(isOwn);
    if (kind === "member") {
      const dependsOn = once(() => this.packages.dependsOn(folder));
      return this.filesWith(name).filter((file) => file.folder === folder || dependsOn()(file));
    }
    const imports = once(() => this.packages.importing(folder));
    return this.filesWith(name).filter((file) => file.folder === folder || imports()(file.path));
  }
}
