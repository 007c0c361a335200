// Which files may declare routes, and their programs.
import type { CallRules } from "../graph/call-rules.js";
import type { FileSet, IndexedFile } from "../index/file-set.js";
import { loadGrammar } from "../languages/grammars.js";
import type { LanguageId } from "../languages/language.js";
import { memoised } from "../languages/scans.js";
import { BoundedCache } from "../syntax/bounded-cache.js";
import type { Grammar } from "../syntax/grammar.js";
import { openTreeReader, type TreeReader } from "../syntax/parser.js";
import type { Clue, Framework, RoutingRules } from "./framework.js";
import type { Expression } from "./program.js";

/** In characters of source. */
const CACHED_SOURCE = 12_000_000;

const programs = new BoundedCache<IndexedFile, readonly Expression[]>(CACHED_SOURCE);
const verdicts = new WeakMap<IndexedFile, Map<Clue, boolean>>();

function holdsClue(files: FileSet, file: IndexedFile, clue: Clue): boolean {
  const known = verdicts.get(file) ?? new Map<Clue, boolean>();
  const holds = known.get(clue) ?? clue.pattern.test(files.workspace.tryReadText(file.path) ?? "");
  verdicts.set(file, known.set(clue, holds));
  return holds;
}

/** The frameworks in use, each with the files that hold its clues. A manifest can show that one is in use. */
export function findSeeds(
  files: FileSet,
  frameworks: readonly Framework[],
  languages: readonly LanguageId[],
): Map<Framework, Set<string>> {
  const isOurs = ({ language }: IndexedFile): boolean => language !== undefined && languages.includes(language);
  const holding = (clue: Clue | undefined): IndexedFile[] =>
    [...new Set(clue?.words.flatMap((word) => files.filesWithIdentifier(word)))].filter(
      (file) => clue && (isOurs(file) || file.kind === "config") && holdsClue(files, file, clue),
    );
  const seeds = new Map<Framework, Set<string>>();
  for (const framework of frameworks) {
    const users = holding(framework.clue);
    if (users.length === 0) continue;
    const paths = [...users, ...holding(framework.furtherClue)].filter(isOurs).map(({ path }) => path);
    seeds.set(framework, new Set(paths.sort()));
  }
  return seeds;
}

export class Sources {
  /** Files that could not be parsed, or run to their end, within the limits. */
  readonly unread = new Set<string>();

  /** Frameworks ask for the same manifests many times. */
  readonly textOf = memoised((path) => (this.files.file(path) ? this.files.workspace.tryReadText(path) : undefined));

  private constructor(
    private readonly files: FileSet,
    private readonly rules: RoutingRules,
    private readonly grammars: ReadonlyMap<LanguageId | undefined, Grammar>,
    private readonly readTree: TreeReader,
  ) {}

  static async open(files: FileSet, rules: RoutingRules, { languages, wasms }: CallRules): Promise<Sources> {
    const grammars = await Promise.all(languages.map(async (id) => [id, await loadGrammar(id)] as const));
    return new Sources(files, rules, new Map(grammars), await openTreeReader(wasms));
  }

  programOf(path: string): readonly Expression[] {
    const file = this.files.file(path);
    const grammar = this.grammars.get(file?.language);
    if (!file || !grammar || "scan" in grammar) return [];
    const cached = programs.get(file);
    if (cached) return cached;
    const text = this.files.workspace.tryReadText(path) ?? "";
    const program = this.readTree(grammar.input(path, text), (root) => this.rules.lower(root, path)).value;
    if (program) programs.set(file, program, text.length);
    else this.unread.add(path);
    return program ?? [];
  }
}
