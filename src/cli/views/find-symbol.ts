import type { ResultOf } from "../../operations/operation.js";
import type { findSymbol } from "../../operations/symbols/find-symbol.js";
import { bold, dim, place, warning, wrapped, type View } from "../screen.js";

const view: View<ResultOf<typeof findSymbol>> = ({ data, summary, errors }) => [
  ...data.items.flatMap(({ symbol, qualifiedName = symbol, kind, path, line, lineEnd, signature }) => [
    [place(path, line, lineEnd), dim(`  ${kind} `), bold(qualifiedName)],
    `  ${signature}`,
  ]),
  ...(data.items.length > 0 ? [""] : []),
  wrapped(dim(summary)),
  ...errors.map(({ message }) => warning(message)),
];

export default view;
