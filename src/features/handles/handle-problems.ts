import type { findHandles, Pointer } from "./handles.js";

type Diagnostics = ReturnType<typeof findHandles>["diagnostics"];

const PROBLEMS_SHOWN = 5;
export const PROBLEMS_CUT = "Only the first diagnostics are shown; mentu-nav handles --json lists them all.";

/** The whole repository's problems would bury the answer, so a few stand for them, those of the pointers first. */
export function firstProblems(diagnostics: Diagnostics, pointers: readonly Pointer[]) {
  const pointed = new Set(pointers.map(({ path }) => path));
  const omitted: Partial<Record<keyof Diagnostics, number>> = {};
  function first<Problem>(
    name: keyof Diagnostics,
    problems: readonly Problem[],
    pathsOf: (problem: Problem) => readonly string[],
  ): Problem[] {
    const isPointed = (problem: Problem): number => Number(pathsOf(problem).some((path) => pointed.has(path)));
    if (problems.length > PROBLEMS_SHOWN) omitted[name] = problems.length - PROBLEMS_SHOWN;
    return problems.toSorted((a, b) => isPointed(b) - isPointed(a)).slice(0, PROBLEMS_SHOWN);
  }
  const { invalidFrontmatter, duplicateIds, unresolvedInternalRelations } = diagnostics;
  const shown = {
    invalidFrontmatter: first("invalidFrontmatter", invalidFrontmatter, ({ path }) => [path]),
    duplicateIds: first("duplicateIds", duplicateIds, ({ paths }) => paths).map(({ id, paths }) => ({
      id,
      paths: paths.slice(0, PROBLEMS_SHOWN),
      more: Math.max(0, paths.length - PROBLEMS_SHOWN) || undefined,
    })),
    unresolvedInternalRelations: first("unresolvedInternalRelations", unresolvedInternalRelations, ({ path }) => [
      path,
    ]),
  };
  return { shown, omitted };
}
