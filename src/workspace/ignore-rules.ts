// The pattern format of gitignore(5). Patterns and paths are compared as bytes, as git does.
import { groupBy } from "../collections.js";

interface Rule {
  readonly pattern: RegExp;
  readonly negated: boolean;
  readonly foldersOnly: boolean;
  /** Matched against the whole path below the file's folder; otherwise against the last name alone. */
  readonly anchored: boolean;
  /** The text before the first wildcard. */
  readonly literalStart: string;
}

export type Verdict = "ignore" | "keep" | undefined;

export interface RuleOptions {
  readonly ignoreCase?: boolean;
  /** Leaves out a rule that ignores everything. */
  readonly dropCatchAll?: boolean;
  /** Composes a path's accents before matching it, as git does on macOS. */
  readonly composeAccents?: boolean;
}

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  cntrl: "\\x00-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@\\[-`{-~",
  space: "\\s",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};
/** An escape, a run of stars, a bracket expression (whose first item may be `]`) or one character. */
const GLOB_PART =
  /\\[^]|\*+|\[(?:[!^]|(?![!^]))(?:\[:[a-z]+:\]|\\[^]|[^\\])(?:\[:[a-z]+:\]|\\[^]|(?!\[:[a-z]+:\])[^\]\\])*\]|[^]/g;
const CLASS_ITEM = /\[:([a-z]+):\]|\\?([^])(?:-\\?([^]))?/g;
const NEVER = "(?!)";
/** A regular expression has a limit on its size and its groups. */
const RULES_A_PATTERN = 500;

const literal = (character: string): string =>
  /\w/.test(character) ? character : `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;

function bracketSource(part: string): string {
  const negated = /^\[[!^]/.test(part);
  const items = [...part.slice(negated ? 2 : 1, -1).matchAll(CLASS_ITEM)].map(([, named, from = "", to]) =>
    named ? POSIX_CLASSES[named] : to && from <= to ? `${literal(from)}-${literal(to)}` : literal(from),
  );
  return items.includes(undefined) ? NEVER : `(?!/)[${negated ? "^" : ""}${items.join("")}]`;
}

function partSource(part: string): string {
  if (part === "?") return "[^/]";
  if (part === "[" || part === "\\") return NEVER;
  return part.startsWith("[") ? bracketSource(part) : literal(part.slice(-1));
}

/** Only the last `*` of a name may backtrack: the others take their first fit, so no pattern can hang a walk. */
function nameSource(parts: readonly string[], newGroup: () => string): string {
  const runs = [""];
  for (const part of parts) runs.push(part.startsWith("*") ? "" : `${runs.pop()}${partSource(part)}`);
  return runs
    .map((run, at) => {
      if (at === 0) return run;
      if (at === runs.length - 1) return `[^/]*${run}`;
      const group = newGroup();
      return `(?=(?<${group}>[^/]*?${run}))\\k<${group}>`;
    })
    .join("");
}

function globSource(glob: string, newGroup: () => string): string {
  const names: string[][] = [[]];
  for (const part of glob.match(GLOB_PART) ?? []) {
    if (part === "/" || part === "\\/") names.push([]);
    else names.at(-1)?.push(part);
  }
  const isGlobstar = (parts: readonly string[] = []): boolean => parts.length === 1 && parts.join("").startsWith("**");
  return names
    .map((parts, at) => {
      const isLast = at === names.length - 1;
      if (!isGlobstar(parts)) return nameSource(parts, newGroup) + (isLast ? "" : "/");
      return isLast ? "[^]+" : isGlobstar(names[at + 1]) ? "" : "(?:[^/]+/)*";
    })
    .join("");
}

/** The rules of one ignore file. */
export class IgnoreRules {
  private readonly lastFirst: Rule[] = [];
  /** Most paths match no rule, and one test of all the patterns at once says so. */
  private readonly anyName: readonly RegExp[];
  private readonly anyPath: readonly RegExp[];
  private readonly composeAccents: boolean;

  constructor(content: Buffer, { ignoreCase, dropCatchAll, composeAccents }: RuleOptions = {}) {
    this.composeAccents = composeAccents ?? process.platform === "darwin";
    const flags = ignoreCase ? "i" : "";
    let groups = 0;
    for (const written of content
      .toString("latin1")
      .replace(/^\xef\xbb\xbf/, "")
      .split(/\r?\n/)) {
      const line = /^(?:\\[^]?|[^\\ ]| +(?=[^ ]))*/.exec(written)?.[0] ?? "";
      if (line.startsWith("#") || (dropCatchAll && /^\/?\*+$/.test(line))) continue;
      const negated = line.startsWith("!");
      const body = line.slice(Number(negated)).replace(/\/$/, "");
      const glob = body.replace(/^\//, "");
      if (!glob) continue;
      this.lastFirst.push({
        pattern: new RegExp(`^${globSource(glob, () => `g${groups++}`)}$`, flags),
        negated,
        foldersOnly: line.endsWith("/"),
        anchored: body.includes("/"),
        literalStart: glob.replace(/[*?[\\][^]*/, ""),
      });
    }
    this.lastFirst.reverse();
    const anyOf = (anchored: boolean): RegExp[] => {
      const sources = this.lastFirst
        .filter((rule) => rule.anchored === anchored)
        .map((rule) => rule.pattern.source.slice(1, -1));
      const batches = groupBy(sources.keys(), (at) => Math.floor(at / RULES_A_PATTERN)).values();
      return Array.from(batches, (batch) => new RegExp(`^(?:${batch.map((at) => sources[at]).join("|")})$`, flags));
    };
    this.anyName = anyOf(false);
    this.anyPath = anyOf(true);
  }

  /** What the last matching rule says of `path`, which is relative to the file's folder. Its parents are not asked. */
  verdict(path: string, isFolder: boolean): Verdict {
    const bytes = this.asBytes(path);
    const name = bytes.slice(bytes.lastIndexOf("/") + 1);
    if (!this.anyName.some((any) => any.test(name)) && !this.anyPath.some((any) => any.test(bytes))) return undefined;
    const rule = this.lastFirst.find(
      ({ pattern, anchored, foldersOnly }) => (isFolder || !foldersOnly) && pattern.test(anchored ? bytes : name),
    );
    return rule && (rule.negated ? "keep" : "ignore");
  }

  /** Whether a `!` rule names something below this folder. */
  keepsSomethingIn(folder: string): boolean {
    const start = `${this.asBytes(folder)}/`;
    return this.lastFirst.some(({ negated, anchored, literalStart }) => {
      const reachesDeeper = literalStart.endsWith("/") && start.startsWith(literalStart);
      return negated && anchored && (literalStart.startsWith(start) || reachesDeeper);
    });
  }

  private asBytes(path: string): string {
    if (/^[ -~]*$/.test(path)) return path;
    return Buffer.from(this.composeAccents ? path.normalize() : path).toString("latin1");
  }
}
