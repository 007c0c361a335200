// Of the functions, methods, classes and interfaces that Universal Ctags finds in some folders, how many do we find?
// Usage: tsx eval/ctags.ts [--misses] FOLDER...
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { languageIdOf } from "../src/languages/catalog.js";
import type { CodeSymbol } from "../src/syntax/symbol.js";
import { symbolsOf } from "../src/syntax/symbols.js";
import { Workspace } from "../src/workspace/workspace.js";

interface Tag {
  readonly name: string;
  readonly path: string;
  readonly line: number;
  readonly kind: string;
  readonly language: string;
}

const COMPARED_KINDS = /^(function|func|generator|method|methodSpec|singletonMethod|class|struct|interface|trait)$/;
const LANGUAGES = "TypeScript,JavaScript,Python,Go,Java,PHP,Rust,C#,C,C++,Ruby,Kotlin,Sh";

/** Python's methods are called `member`, which elsewhere means a field. */
const isCompared = ({ kind, language }: Tag): boolean =>
  COMPARED_KINDS.test(kind) || (kind === "member" && language === "Python");

function tagsByPath(root: string): Map<string, Tag[]> {
  const flags = [
    "--options=NONE",
    "--quiet",
    "-R",
    "--output-format=json",
    "--fields=+nl",
    "--extras=-{anonymous}",
    "--links=no",
  ];
  const output = execFileSync(
    "ctags",
    [...flags, `--languages=${LANGUAGES}`, "--exclude=node_modules", "--exclude=*.min.js", "-f", "-", "."],
    {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
      stdio: ["ignore", "pipe", "ignore"],
    },
  );
  const byPath = new Map<string, Tag[]>();
  for (const tag of output.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Tag] : []))) {
    if (isCompared(tag)) byPath.set(tag.path, [...(byPath.get(tag.path) ?? []), tag]);
  }
  return byPath;
}

/** The same name within the same definition. The two tools may disagree on the kind and on which line counts. */
const covers = ({ name, range }: CodeSymbol, tag: Tag): boolean =>
  name.replace(/[\s#]/g, "") === tag.name.replace(/[\s#]/g, "") && range.start <= tag.line && tag.line <= range.end;

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
if (positionals.length === 0) {
  console.error("Name the folders to compare: tsx eval/ctags.ts [--misses] FOLDER...");
  process.exit(2);
}

const totals = new Map<string, { ctags: number; found: number }>();
for (const folder of positionals) {
  const workspace = new Workspace(realpathSync(folder));
  for (const [path, tags] of tagsByPath(workspace.root)) {
    const language = languageIdOf(path);
    const text = workspace.tryReadText(path);
    if (!language || text === undefined) continue;
    const { symbols, status } = await symbolsOf(path, text);
    const missed = tags.filter((tag) => !symbols.some((symbol) => covers(symbol, tag)));
    const { ctags, found } = totals.get(language) ?? { ctags: 0, found: 0 };
    totals.set(language, { ctags: ctags + tags.length, found: found + tags.length - missed.length });
    for (const { kind, name, line } of values.misses ? missed : []) {
      const source = text.split("\n", line).at(-1)?.trim().slice(0, 100);
      console.log([language, status, kind, name, `${folder}/${path}:${line}`, source].join("\t"));
    }
  }
}
console.table(
  Object.fromEntries(
    [...totals].map(([language, { ctags, found }]) => [
      language,
      { ctags, found, share: `${((100 * found) / ctags).toFixed(1)}%` },
    ]),
  ),
);
