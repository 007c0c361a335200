// Where a method may be used. Go writes out every type that crosses a declaration's edge, so a declaration can hold a
// value of a type only if it names the type, or a name whose own declaration does so in turn.
import { groupBy } from "../../collections.js";
import type { MethodSearch } from "../../graph/call-rules.js";
import type { Excerpts } from "../../graph/sources.js";
import { folderOf } from "../../workspace/paths.js";
import { once } from "../../memoise.js";
import { wordOffsets } from "../scans.js";
import { carriersFrom, isType, type Carrier } from "./carriers.js";
import { Namesakes } from "./namesakes.js";
import type { Declaration, GoOutline } from "./outline.js";
import { isExported, isTest, type Packages } from "./packages.js";
import { NAME } from "./tokens.js";

/** How many characters may be scanned for each file that holds the method's name, before parsing them all is quicker. */
const SCAN_PER_HOLDER = 100_000;
/** What it costs to look a name up in the index, in characters scanned. */
const LOOKUP_COST = 10_000;

/** The two characters before a name, if a dot may lead to it. */
const MAY_BE_SELECTED = /\.$|(?:^|[\s./])\s$|\*\/$|[\n\t]$|^$/;
const QUALIFIER = /[\p{L}\p{N}_]+$/u;
const NAMES = new RegExp(NAME, "gu");

const mayBeSelected = (lines: string, name: string): boolean =>
  wordOffsets(lines, name).some((at) => MAY_BE_SELECTED.test(lines.slice(Math.max(0, at - 2), at)));

const mayBeBare = (lines: string, name: string): boolean =>
  wordOffsets(lines, name).some((at) => lines[at - 1] !== "." || lines[at - 2] === ".");

interface Lead extends Carrier {
  /** The file that declares it. */
  readonly path: string;
}

class UseSearch {
  private readonly leads = new Map<string, Lead>();
  /** By path, the starts of the declarations that mention a carrier. */
  private readonly reached = new Map<string, Set<number>>();
  /** For each file that holds the method's name, the values and members that it may mention. */
  private readonly mentioned = new Map<string, Lead[]>();
  /** Folders that may hand the type on in ways that a scan cannot tell. */
  private readonly opaque = new Set<string>();
  private readonly scanned = new Set<string>();
  private readonly name: string;
  /** The only folder that matters, for a method that no other package can name. */
  private readonly home: string | undefined;
  private readonly named: Excerpts;
  private allowance: number;

  constructor(
    private readonly packages: Packages,
    private readonly search: MethodSearch,
  ) {
    const { name, scope } = search.method;
    this.name = name;
    this.home = isExported(name) ? undefined : folderOf(scope.path);
    for (const path of this.packages.pathsWith(name, this.home)) this.mentioned.set(path, []);
    this.named = packages.sources.excerptsWith(name);
    this.allowance = this.mentioned.size * SCAN_PER_HOLDER;
  }

  async run(): Promise<Map<string, number[]>> {
    const { method } = this.search;
    this.addMethod(method.scope.path, method.at);
    const namesakes = new Namesakes(this.packages, this.search);
    for (const path of this.mentioned.keys()) {
      if (!namesakes.mayBeIn(path)) continue;
      await this.search.pause();
      for (const offset of namesakes.offsetsIn(path)) this.addMethod(path, offset);
    }
    for (const lead of this.leads.values()) {
      await this.search.pause();
      if (this.allowance >= 0) this.follow(lead);
      if (this.allowance < 0) return this.usesWhere(() => true);
    }
    const open = [...this.opaque].map((folder) =>
      this.home === undefined ? this.packages.dependsOn(folder) : () => true,
    );
    return this.usesWhere((path) => open.some((test) => test(path)));
  }

  /** In a file that is open, each use counts. In any other, those in the declarations that mention a carrier. */
  private usesWhere(isOpen: (path: string) => boolean): Map<string, number[]> {
    const uses = new Map<string, number[]>();
    for (const [path, leads] of this.mentioned) {
      const offsets = this.usesIn(path, leads, isOpen(path));
      if (offsets.length > 0) uses.set(path, offsets);
    }
    return uses;
  }

  private usesIn(path: string, leads: readonly Lead[], isOpen: boolean): number[] {
    const reached = this.reached.get(path);
    if (!reached && !isOpen && leads.length === 0) return [];
    if (!this.named.some(path, (lines) => mayBeSelected(lines, this.name))) return [];
    const offsets = wordOffsets(this.packages.sources.textOf(path), this.name);
    const outline = this.packages.outlineOf(path);
    if (!outline) return offsets;
    const selected = offsets.filter((offset) => outline.text[outline.tokenBefore(offset)] === ".");
    const byName = groupBy(leads, ({ name }) => name);
    return [...groupBy(selected, (offset) => outline.pieceAt(offset))].flatMap(([piece, inside]) =>
      piece && (isOpen || reached?.has(piece.start) || this.mentionsAny(path, outline, piece, byName)) ? inside : [],
    );
  }

  private mentionsAny(path: string, outline: GoOutline, piece: Declaration, leads: Map<string, Lead[]>): boolean {
    if (leads.size === 0) return false;
    for (const { 0: name, index } of outline.text.slice(piece.at, piece.end).matchAll(NAMES))
      if (leads.get(name)?.some((lead) => this.means(path, piece.at + index, lead))) return true;
    return false;
  }

  /** Starts from the type or interface that declares the method whose name is at `offset`. */
  private addMethod(path: string, offset: number): void {
    const outline = this.packages.outlineOf(path);
    const piece = outline?.pieceAt(offset);
    const opening = outline?.bracketAround(offset) ?? -1;
    if (opening !== -1) return this.reach(path, opening, "contract");
    const name = piece && outline?.receiverOf(piece);
    if (!name) return void this.opaque.add(folderOf(path));
    // The receiver may be an alias, which no carrier leads back from.
    const isAlias = (each: string): boolean => {
      const other = this.packages.outlineOf(each);
      const type = other?.typeNamed(name);
      return !other || (type !== undefined && other.text[other.tokenAfter(type.namesEnd)] === "=");
    };
    const candidates = outline?.typeNamed(name) ? [path] : this.packages.pathsWith(name, folderOf(path));
    if (candidates.some(isAlias)) this.opaque.add(folderOf(path));
    this.add({ name, kind: "type", path });
  }

  private add(lead: Lead): void {
    const { name, kind, path, provisoAt, owner } = lead;
    const scope = `${folderOf(path)}\0${this.packages.nameOf(path)}\0${isTest(path)}`;
    const key = `${name} ${kind} ${scope}`;
    // Code that reaches a member of a carrier has already named that carrier, or another that leads to it.
    const isCovered = owner !== undefined && this.leads.has(`${owner} type ${scope}`);
    if (name === "" || name === "_" || isCovered || this.leads.has(key)) return;
    if (provisoAt === undefined || this.search.isRelated(path, provisoAt)) this.leads.set(key, lead);
  }

  /** Takes in that a carrier of this kind stands at `offset`. */
  private reach(path: string, offset: number, kind: Carrier["kind"]): void {
    const outline = this.packages.outlineOf(path);
    const piece = outline?.pieceAt(offset);
    if (piece) this.reached.set(path, (this.reached.get(path) ?? new Set<number>()).add(piece.start));
    const carriers = outline && (piece ? carriersFrom(outline, piece, offset, kind) : []);
    if (!carriers) this.opaque.add(folderOf(path));
    for (const carrier of carriers ?? []) this.add({ ...carrier, path });
  }

  private follow(lead: Lead): void {
    const { name, kind } = lead;
    const folder = folderOf(lead.path);
    const isImportable = !isTest(lead.path) && this.packages.nameOf(lead.path) !== "main";
    const isShared = this.home === undefined && isImportable && isExported(name);
    const seesFolder = once(() =>
      kind === "member" ? this.packages.dependsOn(folder) : this.packages.importing(folder),
    );
    const maySee = (path: string): boolean =>
      folderOf(path) === folder ? isTest(path) || !isTest(lead.path) : seesFolder()(path);
    const excerpts = this.packages.sources.excerptsWith(name);
    const mayHandOn = (path: string): boolean => {
      if (!isType(kind)) return this.packages.mayInferFrom(path, name);
      const isBare = folderOf(path) === folder && this.packages.nameOf(path) === this.packages.nameOf(lead.path);
      return excerpts.some(path, (lines) => (isBare ? mayBeBare(lines, name) : wordOffsets(lines, name).length > 0));
    };
    this.allowance -= LOOKUP_COST;
    for (const path of this.packages.pathsWith(name, isShared ? undefined : folder)) {
      if (this.allowance < 0) return;
      if (!maySee(path)) continue;
      if (!isType(kind)) this.mentioned.get(path)?.push(lead);
      if (!this.scanned.has(path)) this.allowance -= this.packages.sizeOf(path);
      this.scanned.add(path);
      if (!mayHandOn(path)) continue;
      for (const offset of wordOffsets(this.packages.sources.textOf(path), name))
        if (this.means(path, offset, lead)) this.reach(path, offset, kind);
    }
  }

  /** Whether the word at `offset` may be this carrier, by what stands before it. */
  private means(path: string, offset: number, lead: Lead): boolean {
    const outline = this.packages.outlineOf(path);
    if (!outline) return true;
    const { text } = outline;
    if (!outline.isCode(offset)) return false;
    const dot = outline.tokenBefore(offset);
    const isSelected = text[dot] === "." && !text.endsWith("...", dot + 1);
    if (lead.kind === "member") return isSelected;
    const folder = folderOf(lead.path);
    const imports = this.packages.importsOf(path).filter((each) => each.folder === folder);
    if (!isSelected) return folderOf(path) === folder || imports.some(({ alias }) => alias === ".");
    const end = outline.tokenBefore(dot) + 1;
    const qualifier = QUALIFIER.exec(text.slice(Math.max(0, end - 100), end))?.[0];
    return imports.some(({ alias }) => (alias ?? this.packages.nameOf(lead.path)) === qualifier);
  }
}

/** It gives every use where the type is so widespread, or the name so rare, that it is quicker to parse them all. */
export const findUses = (packages: Packages, search: MethodSearch): Promise<Map<string, number[]>> =>
  new UseSearch(packages, search).run();
