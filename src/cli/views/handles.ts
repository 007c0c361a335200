import type { ResultOf } from "../../operations/operation.js";
import type { handles } from "../../operations/overview/handles.js";
import type { Pointer } from "../../overview/handles.js";
import { plural } from "../../text/lines.js";
import { section } from "../layout.js";
import { bold, dim, place, styled, warning, wrapped, type Line, type View } from "../screen.js";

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

const view: View<ResultOf<typeof handles>> = ({ pointers, matchedCount, diagnostics, notes }) => [
  ...pointers.flatMap((pointer) => [...pointerLines(pointer), ""]),
  wrapped(
    dim(`${pointers.length} of ${plural(matchedCount, "document")}. Read a document before you rely on its pointer.`),
  ),
  ...section(
    "Invalid frontmatter",
    diagnostics.invalidFrontmatter.map(({ path, error }) => ["  ", place(path), `  ${error}`]),
  ),
  ...section(
    "Duplicate ids",
    diagnostics.duplicateIds.map(({ id, paths }) =>
      wrapped(`  ${id}`, ...paths.flatMap((path) => ["  ", place(path)])),
    ),
  ),
  ...section(
    "Dangling relations",
    diagnostics.unresolvedInternalRelations.map(({ path, type, target }) => ["  ", place(path), `  ${type} ${target}`]),
  ),
  ...notes.map(warning),
];

export default view;
