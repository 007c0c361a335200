import type { findSymbol } from "../../operations/commands/find-symbol.js";
import type { ResultOf } from "../../operations/operation.js";
import { summaryLines } from "../layout.js";
import { bold, dim, place, type View } from "../screen.js";

const view: View<ResultOf<typeof findSymbol>> = ({ data, summary, errors }) => [
  ...data.items.flatMap(({ symbol, qualifiedName = symbol, kind, path, line, lineEnd, signature }) => [
    [place(path, line, lineEnd), bold(`  ${qualifiedName}`), dim(`  ${kind}`)],
    `  ${signature}`,
  ]),
  ...(data.items.length > 0 ? [""] : []),
  ...summaryLines({ summary, errors }),
];

export default view;
