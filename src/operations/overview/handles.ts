import type { findHandles, Pointer } from "../../overview/handles.js";
import { defineOperation } from "../operation.js";
import { integer, text } from "../parameters.js";
import { CUT_TO_FIT, withoutEmptyLists } from "./lists.js";

export const compactPointer = ({ referencedBy, ...pointer }: Pointer): object => ({
  ...pointer,
  ...withoutEmptyLists({ referencedBy }),
});

/** A hub can have hundreds of links, and must not crowd out every other pointer. */
export const firstPointers = (pointers: readonly Pointer[], count: number): Pointer[] =>
  pointers.slice(0, count).map((pointer) => ({
    ...pointer,
    tags: pointer.tags.slice(0, count),
    relations: pointer.relations.slice(0, count),
    referencedBy: pointer.referencedBy.slice(0, count),
  }));

type Diagnostics = ReturnType<typeof findHandles>["diagnostics"];

const PROBLEMS_SHOWN = 5;
const PROBLEMS_CUT = "Only the first diagnostics are shown; mentu-nav handles --json lists them all.";

/** The whole repository's problems would bury the answer, so a few stand for them, those of the pointers first. */
function firstProblems(diagnostics: Diagnostics, pointers: readonly Pointer[]) {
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

export const handles = defineOperation({
  name: "handles",
  capability: "handles",
  description: "Documents by frontmatter (id, title, tags), with their links.",
  parameters: {
    query: text({ help: "Id or words." }),
    limit: integer({ help: "Most documents.", min: 1, max: 200, default: 20, sizesReply: true }),
    maxFiles: integer({ help: "Most files.", min: 1 }),
  },
  command: { name: "handles", positionals: ["query"], rest: true },
  tool: { name: "navigator_handles", toolsets: ["navigator"] },
  async run(input, context) {
    const { findHandles } = await import("../../overview/handles.js");
    return findHandles(context.workspace(), await context.listing(), input);
  },
  compact({ pointers, notes, diagnostics, ...rest }) {
    const { shown, omitted } = firstProblems(diagnostics, pointers);
    const cut = Object.keys(omitted).length > 0 ? [PROBLEMS_CUT] : [];
    return {
      pointers: pointers.map(compactPointer),
      ...rest,
      diagnostics: shown,
      ...withoutEmptyLists({ omitted, notes: [...notes, ...cut] }),
    };
  },
  shorten(result, count) {
    const pointers = firstPointers(result.pointers, count);
    const counts = { resultCount: pointers.length, hasMore: result.matchedCount > pointers.length, truncated: true };
    return { ...result, pointers, ...counts, notes: [...result.notes, CUT_TO_FIT] };
  },
});
