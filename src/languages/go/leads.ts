// The carriers that a search has found, and which of them a word in some file may mean.
import type { Carrier } from "./carriers.js";
import { keyOf, type Key } from "./digest.js";
import type { GoFile, Packages } from "./packages.js";

export interface Lead extends Carrier {
  /** The file that declares it. */
  readonly file: GoFile;
}

/** What stands before a word: no dot, a word and a dot, or anything else and a dot. */
export type Qualifier = "bare" | Key | "selected";

const NONE: readonly Lead[] = [];

const isSamePackage = (a: GoFile, b: GoFile): boolean =>
  a === b || (a.folder === b.folder && a.isTest === b.isTest && a.clauses.name === b.clauses.name);

export class Leads {
  /** The keys of those that are members. */
  readonly members: Key[] = [];
  private readonly byKey = new Map<Key, Lead[]>();
  private readonly folders = new Set<string>();

  constructor(private readonly packages: Packages) {}

  withKey(key: Key): readonly Lead[] {
    return this.byKey.get(key) ?? NONE;
  }

  has(key: Key, kind: Lead["kind"], file: GoFile): boolean {
    return this.withKey(key).some((lead) => lead.kind === kind && isSamePackage(lead.file, file));
  }

  add(lead: Lead): void {
    const others = this.byKey.get(lead.key);
    if (others) others.push(lead);
    else this.byKey.set(lead.key, [lead]);
    if (lead.kind === "member") this.members.push(lead.key);
    else this.folders.add(lead.file.folder);
  }

  /** Whether a word with no dot before it may be a lead in this file. */
  mayBeBareIn(file: GoFile): boolean {
    return (
      this.folders.has(file.folder) ||
      this.packages.importsOf(file).some(({ alias, folder }) => alias === "." && this.folders.has(folder))
    );
  }

  /** Whether a file can name the lead at all. */
  isVisible({ kind, file: source }: Lead, file: GoFile): boolean {
    if (file.folder === source.folder) return file.isTest || !source.isTest;
    if (source.role !== "library") return false;
    if (kind === "member") return this.packages.dependsOn(source.folder)(file);
    return this.packages.isImporting(file, source.folder);
  }

  /** Whether a word with the lead's key may mean it. */
  mayMean(lead: Lead, file: GoFile, qualifier: Qualifier): boolean {
    if (qualifier === (lead.kind === "member" ? "bare" : "selected") || !this.isVisible(lead, file)) return false;
    const { folder, clauses } = lead.file;
    if (lead.kind === "member" || (qualifier === "bare" && file.folder === folder)) return true;
    return this.packages
      .importsOf(file)
      .some(
        ({ folder: imported, alias = clauses.name }) =>
          imported === folder && (qualifier === "bare" ? alias === "." : keyOf(alias) === qualifier),
      );
  }
}
