import { firstProblems, PROBLEMS_CUT } from "../../features/handles/handle-problems.js";
import type { Pointer } from "../../features/handles/handles.js";
import type { handles } from "../../operations/commands/handles.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural } from "../../text/lines.js";
import { closingNotes, countedSection } from "../layout.js";
import { bold, dim, place, styled, wrapped, type Line, type View } from "../screen.js";

export function pointerLines({ path, id, title, type, status, summary, relations, referencedBy }: Pointer): Line[] {
  return [
    [bold(id ?? path), title !== id && title && `  ${title}`],
    ["  ", place(path), dim(`  ${[type, status].filter(Boolean).join(", ")}`)],
    ...(summary ? [wrapped(`  ${summary}`)] : []),
    ...relations.map(({ type, target, resolution, resolvedPath }) => [
      dim(`  → ${type} `),
      resolvedPath ? place(resolvedPath) : target,
      resolution.startsWith("unresolved") && styled("yellow", `  ${resolution}`),
    ]),
    ...referencedBy.map((link) => [dim(`  ← ${link.type} `), place(link.path)]),
  ];
}

const view: View<ResultOf<typeof handles>> = ({ pointers, matchedCount, diagnostics, notes }) => {
  const { shown, omitted } = firstProblems(diagnostics, pointers);
  const count = `${pointers.length} of ${plural(matchedCount, "document")}. Read a document before you rely on its pointer.`;
  return [
    ...pointers.flatMap((pointer) => [...pointerLines(pointer), ""]),
    wrapped(dim(pointers.length > 0 ? count : "No documents found.")),
    ...countedSection(
      "Invalid frontmatter",
      shown.invalidFrontmatter.map(({ path, error }) => ["  ", place(path), `  ${error}`]),
      omitted.invalidFrontmatter,
    ),
    ...countedSection(
      "Duplicate ids",
      shown.duplicateIds.flatMap(({ id, paths, more }) => [
        `  ${id}`,
        wrapped("    ", ...paths.flatMap((path) => [place(path), "  "]), more !== undefined && dim(`and ${more} more`)),
      ]),
      omitted.duplicateIds,
    ),
    ...countedSection(
      "Dangling relations",
      shown.unresolvedInternalRelations.map(({ path, type, target }) => ["  ", place(path), `  ${type} ${target}`]),
      omitted.unresolvedInternalRelations,
    ),
    ...closingNotes(Object.keys(omitted).length > 0 ? [...notes, PROBLEMS_CUT] : notes),
  ];
};

export default view;
