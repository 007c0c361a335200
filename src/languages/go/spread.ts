// How far a method's type spreads. Go writes out every type that crosses a declaration's edge, so a declaration can hold a
// value of a type only if it names the type, or a name whose own declaration does so in turn.
import type { MethodSearch } from "../../model/call-rules.js";
import { carriersFrom, type Carrier } from "./carriers.js";
import { Tag } from "./digest-codes.js";
import { bucketOf, BUCKETS, keyIn, keyOf, tagIn, type Key } from "./digest.js";
import { Leads } from "./leads.js";
import type { Origins } from "./origins.js";
import type { GoFile, Packages } from "./packages.js";

/** Each step against the order of the files takes another round. Only a chain that was made for it needs this many. */
const MAX_ROUNDS = 100;
const BLANK = keyOf("_");

/** The first of some words whose bucket has `least` or more, or `end`. It stands alone so that it is soon compiled. */
function findWord(words: Int32Array, at: number, end: number, buckets: Int32Array, least: number): number {
  while (at < end && buckets[bucketOf(words[at]!)]! < least) at++;
  return at;
}

export class Spread {
  readonly leads: Leads;
  /** Folders that may hand the type on in ways that their digests cannot tell. */
  private readonly opaque: Set<string>;
  private isEndless = false;
  /** How many times a file has been looked through. */
  private visits = 0;
  /** The last visit that a lead needs. After it, each file has been looked through with the lead known. */
  private lastVisit = 0;
  /** The same for the leads of each bucket, which rules out nearly every word at one look. */
  private readonly lastVisits = new Int32Array(BUCKETS);

  constructor(
    private readonly packages: Packages,
    private readonly origins: Origins,
    /** Code that reaches a member has had a value of its owner, so either may be followed. */
    private readonly followsOwnerOf: (member: Key) => boolean,
  ) {
    this.leads = new Leads(packages);
    this.opaque = new Set(origins.opaque);
  }

  async trace(search: MethodSearch): Promise<this> {
    const { files, carriers } = this.origins;
    for (const [carrier, file] of carriers) this.add(carrier, file);
    for (let round = 0; this.visits < this.lastVisit && !this.isEndless; round++) {
      await search.pause();
      for (const file of files) if (this.visits++ < this.lastVisit) this.visit(file);
      this.isEndless = round === MAX_ROUNDS;
    }
    for (const file of files) if (!file.digest.isWhole && this.mayMention(file)) this.opaque.add(file.folder);
    return this;
  }

  /** Whether the type may reach a file in ways that the leads do not show. */
  isUntold(file: GoFile): boolean {
    return this.isEndless || [...this.opaque].some((folder) => this.packages.dependsOn(folder)(file));
  }

  /** False if no word of the file can be a lead. */
  mayMention(file: GoFile): boolean {
    const { leads } = this;
    const { words, usesAt, isWhole } = file.digest;
    for (let at = usesAt; (at = findWord(words, at, words.length, this.lastVisits, 1)) < words.length; at++) {
      const word = words[at]!;
      if (tagIn(word) !== Tag.Selected) continue;
      if (leads.withKey(keyIn(word)).some((lead) => leads.isVisible(lead, file))) return true;
    }
    return isWhole && leads.mayBeBareIn(file);
  }

  private add({ key, kind, owner, hasProviso }: Carrier, file: GoFile): void {
    const { leads } = this;
    if (key === BLANK || leads.has(key, kind, file)) return;
    if (owner !== undefined && leads.has(owner, "type", file)) return;
    if (owner !== undefined && this.followsOwnerOf(key) && this.addOwner(owner, file)) return;
    if (hasProviso && !this.origins.mayImplement(file, key)) return;
    leads.add({ key, kind, file });
    this.lastVisits[bucketOf(key)] = this.lastVisit = this.visits + this.origins.files.length;
  }

  /** False for an alias. */
  private addOwner(key: Key, file: GoFile): boolean {
    const { files, mayBeAlias } = this.packages.homesOf(key, file);
    if (mayBeAlias) return false;
    for (const each of files) this.add({ key, kind: "type" }, each);
    return true;
  }

  private visit(file: GoFile): void {
    const { lastVisits, visits, leads } = this;
    const { words, declarationsAt, usesAt } = file.digest;
    // A second mention in one entry adds nothing.
    const takenUpTo = { contract: 0, type: 0, value: 0, member: 0 };
    for (let at = declarationsAt; (at = findWord(words, at, usesAt, lastVisits, visits)) < usesAt; at++) {
      const word = words[at]!;
      const tag = tagIn(word);
      if (tag < Tag.Bare || tag === Tag.Listed) continue;
      const qualifier = tag === Tag.Bare ? "bare" : tag === Tag.Qualified ? keyIn(words[at - 1]!) : "selected";
      for (const lead of leads.withKey(keyIn(word))) {
        if (at < takenUpTo[lead.kind] || !leads.mayMean(lead, file, qualifier)) continue;
        takenUpTo[lead.kind] = file.digest.endOf(at);
        for (const carrier of carriersFrom(file.digest, at, lead.kind)) this.add(carrier, file);
      }
    }
  }
}
