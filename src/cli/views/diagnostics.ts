import type { diagnostics } from "../../operations/commands/compiler/file-tools.js";
import type { ResultOf } from "../../operations/operation.js";
import { plural, splitLines } from "../../text/lines.js";
import { caveats, placeOf } from "../evidence.js";
import { dim, styled, warning, wrapped, type View } from "../screen.js";

const view: View<ResultOf<typeof diagnostics>> = (answer) => {
  const { file, diagnosticsForCurrentDocument: verified, unconfirmedDiagnostics, project } = answer.result;
  const { items = [], diagnosticsFound = 0, errorCount = 0 } = verified ?? unconfirmedDiagnostics ?? {};
  const hidden = diagnosticsFound - items.length;
  const outcome = errorCount > 0 ? styled("red", plural(errorCount, "error")) : styled("green", "No errors");
  return [
    ...items.flatMap(({ range, severity, code, message }) => [
      [placeOf(file, range), "  ", styled(severity === "error" ? "red" : "yellow", severity), dim(` ${code}`)],
      ...splitLines(message).map((line) => wrapped(`  ${line}`)),
    ]),
    ...(hidden > 0 ? [warning(`${hidden} more. Raise --max-results to see them.`)] : []),
    verified ? wrapped(outcome, ` in ${file} `, dim(`(${project.config})`)) : warning(`Not verified: ${file}.`),
    ...caveats(answer),
  ];
};

export default view;
