// Which files may declare routes, and their programs.
import type { CallRules } from "../../resolve/call-rules.js";
import type { FileSet, IndexedFile, LanguageId } from "../../workspace/file-set.js";
import { loadGrammar } from "../../languages/grammars.js";
import { memoised } from "../../memoise.js";
import { BoundedCache } from "../../syntax/bounded-cache.js";
import type { Grammar } from "../../syntax/grammar.js";
import { openTreeReader, type TreeReader } from "../../syntax/parser.js";
import type { Clue, FileToLower, Framework, RoutingRules } from "../../model/framework.js";
import type { Expression } from "../../model/program.js";

/** In characters of source. */
const CACHED_SOURCE = 12_000_000;

interface Lowered {
  readonly program: readonly Expression[];
  /** By offset. Missing when the bodies were left out. */
  readonly bodies: ReadonlyMap<number, Expression> | undefined;
}

export interface Seeds {
  /** The frameworks in use, each with the files that hold its clues. */
  readonly seedsOf: ReadonlyMap<Framework, ReadonlySet<string>>;
  /** Those of the files whose code has to be run. */
  readonly running: Set<string>;
}

const programs = new BoundedCache<IndexedFile, Lowered>(CACHED_SOURCE);
const verdicts = new WeakMap<IndexedFile, Map<Clue, boolean>>();

function holdsClue(files: FileSet, file: IndexedFile, clue: Clue): boolean {
  const known = verdicts.get(file) ?? new Map<Clue, boolean>();
  const holds = known.get(clue) ?? clue.pattern.test(files.workspace.tryReadText(file.path) ?? "");
  verdicts.set(file, known.set(clue, holds));
  return holds;
}

/** A manifest, too, can show that a framework is in use. */
export function findSeeds(files: FileSet, frameworks: readonly Framework[], languages: readonly LanguageId[]): Seeds {
  const isOurs = ({ language }: IndexedFile): boolean => language !== undefined && languages.includes(language);
  const holding = (clue: Clue | undefined): IndexedFile[] =>
    [...new Set(clue?.words.flatMap((word) => files.filesWithIdentifier(word)))].filter(
      (file) => clue && (isOurs(file) || file.kind === "config") && holdsClue(files, file, clue),
    );
  const seedsOf = new Map<Framework, Set<string>>();
  const running = new Set<string>();
  for (const framework of frameworks) {
    if (holding(framework.clue).length === 0) continue;
    const paths = [framework.clue, framework.furtherClue].flatMap((clue) => {
      const found = holding(clue).flatMap((file) => (isOurs(file) ? [file.path] : []));
      if (!clue?.isDeclarative) for (const path of found) running.add(path);
      return found;
    });
    seedsOf.set(framework, new Set(paths.sort()));
  }
  return { seedsOf, running };
}

export class Sources {
  /** Files that could not be parsed, or run to their end, within the limits. */
  readonly unread = new Set<string>();
  private readonly unparsed = new Set<string>();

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

  programOf(path: string, withBodies: boolean): readonly Expression[] {
    return this.lowered(path, withBodies)?.program ?? [];
  }

  bodyAt(path: string, offset: number): Expression {
    return this.lowered(path, true)?.bodies?.get(offset) ?? { op: "unknown" };
  }

  private lowered(path: string, withBodies: boolean): Lowered | undefined {
    const file = this.files.file(path);
    const grammar = this.grammars.get(file?.language);
    if (!file || !grammar || "scan" in grammar || this.unparsed.has(path)) return undefined;
    const cached = programs.get(file);
    if (cached && (cached.bodies || !withBodies)) return cached;
    const bodies = withBodies ? new Map<number, Expression>() : undefined;
    const body: FileToLower["body"] = (node, lower) => {
      const expression: Expression = bodies ? lower(node) : { op: "elided", offset: node.startIndex };
      bodies?.set(node.startIndex, expression);
      return expression;
    };
    const text = this.files.workspace.tryReadText(path) ?? "";
    const program = this.readTree(grammar.input(path, text), (root) => this.rules.lower(root, { path, body })).value;
    if (program) programs.set(file, { program, bodies }, text.length);
    else for (const set of [this.unparsed, this.unread]) set.add(path);
    return program && { program, bodies };
  }
}
