// The systems and processors that a Go file may be built for, by its name and its `//go:build` line. Two files that share
// none never meet in one program. Any other tag may be set or not.
import { memoised } from "../../memoise.js";
import { words } from "../../syntax/nodes.js";
import { fileNameOf } from "../../workspace/paths.js";

const UNIX = words("aix android darwin dragonfly freebsd hurd illumos ios linux netbsd openbsd solaris");
const SYSTEMS = new Set([...UNIX, ...words("js nacl plan9 wasip1 windows zos")]);
const PROCESSORS = words(
  "386 amd64 arm arm64 loong64 mips mipsle mips64 mips64le ppc ppc64 ppc64le riscv64 s390x sparc64 wasm",
);
/** The first system also builds the second's files. */
const KINDRED = words("android:linux illumos:solaris ios:darwin");

const PAIRS = [...SYSTEMS].flatMap((system) => Array.from(PROCESSORS, (processor) => ({ system, processor })));

/** One bit for each of `PAIRS`. */
export type Platforms = bigint;

const ALL: Platforms = (1n << BigInt(PAIRS.length)) - 1n;

/** Where a condition may hold, and where it may fail. */
type Outcome = readonly [holds: Platforms, fails: Platforms];

const outcomeOf = memoised((tag): Outcome => {
  if (!SYSTEMS.has(tag) && !PROCESSORS.has(tag) && tag !== "unix") return [ALL, ALL];
  const has = ({ system, processor }: (typeof PAIRS)[number]): boolean =>
    tag === system || tag === processor || KINDRED.has(`${system}:${tag}`) || (tag === "unix" && UNIX.has(system));
  const holds = PAIRS.reduce((bits, pair, at) => (has(pair) ? bits | (1n << BigInt(at)) : bits), 0n);
  return [holds, ALL ^ holds];
});

const not = ([holds, fails]: Outcome): Outcome => [fails, holds];
const both = (a: Outcome, b: Outcome): Outcome => [a[0] & b[0], a[1] | b[1]];

/** A longer expression could nest deeply enough to overflow the stack. */
const MAX_TOKENS = 2_000;

/** Everywhere, for an expression that is not well formed. */
function platformsWhere(expression: string): Platforms {
  const tokens = expression.match(/&&|\|\||[\w.]+|\S/g)?.reverse() ?? [];
  let isValid = tokens.length <= MAX_TOKENS;
  const skips = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;
  function operand(): Outcome {
    if (skips("!")) return not(operand());
    if (!skips("(")) {
      isValid &&= /^\w/.test(tokens.at(-1) ?? "");
      return outcomeOf(tokens.pop() ?? "");
    }
    const inner = anyOf();
    isValid &&= skips(")");
    return inner;
  }
  function allOf(): Outcome {
    const first = operand();
    return skips("&&") ? both(first, allOf()) : first;
  }
  function anyOf(): Outcome {
    const first = allOf();
    return skips("||") ? not(both(not(first), not(anyOf()))) : first;
  }
  const [holds] = isValid ? anyOf() : [ALL];
  return isValid && tokens.length === 0 ? holds : ALL;
}

/** A name ends in a system, a processor or both, after a first word that does not count. */
function tagsInName(path: string): string[] {
  const stem = fileNameOf(path).replace(/(?:_test)?\..*/, "");
  const [last = "", before = ""] = stem.split("_").slice(1).reverse();
  if (PROCESSORS.has(last)) return SYSTEMS.has(before) ? [before, last] : [last];
  return SYSTEMS.has(last) ? [last] : [];
}

/** A file that could never be built is taken to be built everywhere, since its lines are likelier wrong than dead. */
export const platformsOf = (path: string, constraint: string): Platforms =>
  tagsInName(path).reduce((bits, tag) => bits & outcomeOf(tag)[0], constraint ? platformsWhere(constraint) : ALL) ||
  ALL;
