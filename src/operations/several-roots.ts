// A server may have several roots, and a call that names none is about them all. Each is a repository of its own, so the
// operation runs in each. Paths in the first stay relative, and those in the others become absolute, which every tool accepts.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { NavigatorError } from "../errors.js";
import { isFields } from "../text/values.js";
import { pathWithin, withSlashes } from "../workspace/paths.js";
import { isTooWide } from "../workspace/roots.js";
import type { Answer, RawArguments } from "./call.js";
import type { Operation } from "./operation.js";

/** What a root says when the call is about another. */
const ELSEWHERE = new Set<NavigatorError["code"]>(["FILE_NOT_FOUND", "SYMBOL_NOT_FOUND", "PATH_OUTSIDE_WORKSPACE"]);
/** These are allowed so that one dependency can be read. */
const PACKAGE_CACHE = /\/(?:pkg\/mod|\.cargo)(?:\/|$)/;
const PATH_KEYS = new Set(["path", "file", "resolvedPath", "at"]);

/** The roots, less those that an earlier one covers and those too large to be a project. */
function searchable([first, ...others]: readonly string[]): string[] {
  const roots = [first!];
  const covers = (outer: string, inner: string): boolean =>
    outer === inner || (pathWithin(outer, inner) !== undefined && !existsSync(join(inner, ".git")));
  for (const root of others) {
    const overlaps = roots.some((each) => covers(each, root) || covers(root, each));
    if (!overlaps && !isTooWide(root) && !PACKAGE_CACHE.test(withSlashes(root))) roots.push(root);
  }
  return roots;
}

function withRoot(value: unknown, root: string): unknown {
  if (Array.isArray(value)) return value.map((item) => withRoot(item, root));
  if (!isFields(value)) return value;
  // Beside a `file` or a `method`, a `path` is that of a URL.
  const isPath = (key: string): boolean =>
    PATH_KEYS.has(key) && !(key === "path" && ("file" in value || "method" in value));
  const entries = Object.entries(value).map(([key, each]) => {
    if (key === "query" || key === "frontmatter") return [key, each];
    return [
      key,
      typeof each === "string" && isPath(key) && !isAbsolute(each)
        ? withSlashes(join(root, each))
        : withRoot(each, root),
    ];
  });
  return Object.fromEntries(entries);
}

/** Lists are joined, counts added up, and a result is partial where either is. */
function merged(a: unknown, b: unknown, key?: string): unknown {
  if (a === undefined || a === null || key === "query") return a ?? b;
  if (Array.isArray(a) && Array.isArray(b)) return [...new Set<unknown>(a.concat(b))];
  if (isFields(a) && isFields(b))
    return Object.fromEntries(Object.keys({ ...a, ...b }).map((each) => [each, merged(a[each], b[each], each)]));
  if (typeof a === "number" && typeof b === "number") return a + b;
  if (key === "summary" && typeof a === "string" && typeof b === "string") return `${a} In another root: ${b}`;
  return b === true || b === "partial" ? b : a;
}

/** A root that has nothing would only add its "not found", unless it was not searched whole. */
function hasSomething({ budget }: Operation, result: object): boolean {
  const { truncated, status } = result as { truncated?: boolean; status?: string };
  return (
    !budget ||
    truncated === true ||
    status === "partial" ||
    Object.values(budget.lists(result)).some(({ length }) => length > 0)
  );
}

/** A list of folders may span roots, and an offset counts through all their lists. It is undefined where no folder is left. */
function inputFor(input: RawArguments, root: string, earlier: readonly Answer[]): RawArguments | undefined {
  const { scope, offset } = input;
  const passed = earlier.reduce(
    (count, { result }) => count + ((result as { data?: { totalCount?: number } }).data?.totalCount ?? 0),
    0,
  );
  const own =
    Array.isArray(scope) && scope.length > 0
      ? (scope as string[]).filter((each) => !isAbsolute(each) || pathWithin(root, each) !== undefined)
      : undefined;
  if (own?.length === 0) return undefined;
  return {
    ...input,
    ...(own && { scope: own }),
    ...(typeof offset === "number" && { offset: Math.max(0, offset - passed) }),
  };
}

export async function acrossRoots(
  operation: Operation,
  input: RawArguments,
  allowed: readonly string[],
  runIn: (root: string, input: RawArguments) => Promise<Answer>,
): Promise<Answer> {
  const { covers } = operation.roots!;
  const roots = covers === "file" ? allowed : searchable(allowed);
  const answers: Answer[] = [];
  const errors: NavigatorError[] = [];
  for (const root of roots) {
    const own = inputFor(input, root, answers);
    try {
      const answer = own && (await runIn(root, own));
      if (answer)
        answers.push(root === roots[0] ? answer : { ...answer, result: withRoot(answer.result, root) as object });
    } catch (error) {
      if (!(error instanceof NavigatorError && ELSEWHERE.has(error.code))) throw error;
      errors.push(error);
    }
    if (answers.length > 0 && covers !== "all") break;
  }
  const [first] = answers;
  const error = errors.find(({ code }) => code !== "PATH_OUTSIDE_WORKSPACE") ?? errors[0];
  if (!first && error) throw error;
  if (!first) return runIn(roots[0]!, input);
  if (covers === "one" && roots.length > 1)
    return { ...first, input, unsearchedRoots: roots.filter((root) => root !== first.root) };
  const results = answers.map(({ result }) => result);
  const useful = results.filter((result) => hasSomething(operation, result));
  const parts = useful.length > 0 ? useful : [first.result];
  const whole = parts.reduce((a, b) => merged(a, b) as object);
  return { ...first, input, result: (parts.length > 1 && operation.roots?.combine?.(whole, parts, input)) || whole };
}
