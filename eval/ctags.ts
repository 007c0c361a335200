// Of the functions, methods, classes and interfaces that Universal Ctags finds in some folders, how many do we find?
// Usage: tsx eval/ctags.ts [--misses] FOLDER...
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { parseArgs } from "node:util";
import { languageIdOf } from "../src/languages/catalog.js";
import { occurrencesOf } from "../src/languages/occurrences.js";
import { baseNameOf } from "../src/syntax/names.js";
import type { CodeSymbol } from "../src/syntax/symbol.js";
import { symbolsOf } from "../src/languages/symbols.js";
import { Workspace } from "../src/workspace/workspace.js";

interface Tag {
  readonly name: string;
  readonly path: string;
  readonly line: number;
  readonly kind: string;
  readonly language: string;
}

const COMPARED_KINDS = /^(function|func|generator|method|methodSpec|singletonMethod|class|struct|interface|trait)$/;
/** The same, by the words that Ctags has for them in some languages. */
const OWN_KINDS: Readonly<Record<string, RegExp>> = {
  Python: /^member$/,
  Elixir: /^(module|protocol|macro|guard|delegate|callback|type)$/,
  Haskell: /^(type|constructor)$/,
  Julia: /^(module|macro|type)$/,
  ObjectiveC: /^(protocol|implementation)$/,
  Perl: /^(subroutine|package|constant)$/,
  PowerShell: /^filter$/,
  Protobuf: /^(message|service|rpc|enum|field|enumerator)$/,
};
/** A file whose lines are this long on average is a build product. */
const MINIFIED_LINE_LENGTH = 300;
const LANGUAGES =
  "TypeScript,JavaScript,Python,Go,Java,PHP,Rust,C#,C,C++,Ruby,Kotlin,Sh,Elixir,Haskell,Julia,Lua,ObjectiveC,Perl,PowerShell,Protobuf,R";

const isCompared = ({ kind, language }: Tag): boolean =>
  COMPARED_KINDS.test(kind) || OWN_KINDS[language]?.test(kind) === true;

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

const plain = (name: string): string => name.replace(/[\s#`"]|(?<=\w)\{.*/g, "");

/** The same name within the same definition. The two tools may disagree on the kind and on which line counts. */
const covers = ({ name, range }: CodeSymbol, tag: Tag): boolean =>
  [tag.name, baseNameOf(tag.name), tag.name.replace(/:.*/, ""), tag.name.replace(/.*:/, "")].some(
    (each) => plain(each) === plain(name),
  ) &&
  range.start <= tag.line &&
  tag.line <= range.end;

/**
 * Ctags calls a JavaScript object literal a class, tags `object` itself at `object.member = …` and `object[key] = …`,
 * and calls a Kotlin lambda and its parameters methods. In Lua it tags any assignment on a line with the word `function`,
 * in Protobuf reserved numbers and the type after `optional`, in Julia and Perl the qualifier in place of the name,
 * in Haskell a keyword, and in Objective-C an availability macro.
 */
function isMislabelled({ language, kind, name }: Tag, line: string): boolean {
  if (language === "JavaScript") {
    const isOwner = [".", "["].some((access) => line.replace(/^this\./, "").startsWith(name + access));
    return isOwner || (kind === "class" && !/\b(class|function|prototype)\b/.test(line));
  }
  if (language === "Lua") return !/(?:^|= *|local )function\b/.test(line) || name.includes("[");
  if (language === "Protobuf") return line.startsWith("reserved") || line.startsWith(`optional ${name} `);
  if (language === "Julia" || language === "Perl") return line.includes(`${name}.`) || line.includes(`${name}::`);
  if (language === "Haskell") return /^(?:class|deriving|infix[lr]?)$/.test(name);
  if (language === "ObjectiveC") return /^(?:NS|API|CF)_[A-Z_]+$/.test(name);
  if (language === "Elixir") return name === "unquote";
  return language === "Kotlin" && kind === "method" && (name === "<lambda>" || !/\bfun\b/.test(line));
}

/** Ctags also tags the examples in a doc string. */
async function isInProse(path: string, text: string, { name, line }: Tag): Promise<boolean> {
  const onLine = (await occurrencesOf(path, text, baseNameOf(name))).occurrences.filter((each) => each.line === line);
  return onLine.length > 0 && onLine.every(({ context }) => context !== "code");
}

const { values, positionals } = parseArgs({ options: { misses: { type: "boolean" } }, allowPositionals: true });
if (positionals.length === 0) {
  console.error("Name the folders to compare: tsx eval/ctags.ts [--misses] FOLDER...");
  process.exit(2);
}

const totals = new Map<string, { tags: number; found: number; mislabelled: number }>();
for (const folder of positionals) {
  const workspace = new Workspace(realpathSync(folder));
  for (const [path, tags] of tagsByPath(workspace.root)) {
    const text = workspace.tryReadText(path);
    const language = languageIdOf(path, () => text);
    const lines = text?.split("\n") ?? [];
    if (!language || text === undefined || text.length > MINIFIED_LINE_LENGTH * lines.length) continue;
    const { symbols, status } = await symbolsOf(path, text);
    const total = totals.get(language) ?? { tags: 0, found: 0, mislabelled: 0 };
    totals.set(language, total);
    for (const tag of tags) {
      const line = lines[tag.line - 1]?.trim() ?? "";
      total.tags++;
      if (symbols.some((symbol) => covers(symbol, tag))) total.found++;
      else if (isMislabelled(tag, line) || (await isInProse(path, text, tag))) total.mislabelled++;
      else if (values.misses)
        console.log(
          [language, status, tag.kind, tag.name, `${folder}/${path}:${tag.line}`, line.slice(0, 100)].join("\t"),
        );
    }
  }
}

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;
console.table(
  [...totals].map(([language, { tags, found, mislabelled }]) => ({
    language,
    tags,
    found,
    share: percent(found, tags),
    mislabelled,
    "share of the rest": percent(found, tags - mislabelled),
  })),
);
