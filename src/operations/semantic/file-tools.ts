import { clip } from "../../text/lines.js";
import type { DiagnosticReport } from "../../features/compiler/answers/file-evidence.js";
import { cutSubset, shortenList } from "../../features/compiler/answers/presentation.js";
import { defineTool, file, maxResults, position, root } from "./tool.js";

const load = () => import("../../features/compiler/answers/file-evidence.js");

/** The server looks for a count of up to about 2,000, which has to cover a reply's worth of text. */
const CHARACTERS_PER_COUNT = 8;

export const documentSymbols = defineTool({
  name: "documentSymbols",
  tool: "lsp_document_symbols",
  description: "Lists what one TypeScript, JavaScript or Vue file declares, with the position of each name.",
  parameters: { file, maxResults, root },
  collect: async (input, context) => (await load()).documentSymbols(input, context),
  shorten: (evidence, count) => shortenList("symbols", "Set maxResults for more.")(evidence, count),
});

export const definition = defineTool({
  name: "definition",
  tool: "lsp_definition",
  description: "Asks the compiler where the name at a position is declared. For TypeScript, JavaScript and Vue.",
  parameters: { ...position, root },
  command: { name: "definition", positionals: ["file", "line", "column"] },
  collect: async (input, context) => (await load()).definition(input, context),
  shorten: (evidence, count) => shortenList("definitions", "lsp_references lists them all.")(evidence, count),
});

export const hover = defineTool({
  name: "hover",
  tool: "lsp_hover",
  description: "Asks the compiler for the type and documentation of the name at a position.",
  parameters: { ...position, root },
  command: { name: "hover", positionals: ["file", "line", "column"] },
  collect: async (input, context) => (await load()).hover(input, context),
  shorten: (evidence, count) => ({
    ...evidence,
    result: {
      ...evidence.result,
      typeAndDocumentation: clip(evidence.result.typeAndDocumentation, count * CHARACTERS_PER_COUNT),
    },
    presentation: { mode: "subset", note: "Cut to fit the reply. lsp_definition says where to read the rest." },
    continueWith: ["lsp_definition"],
  }),
});

export const diagnostics = defineTool({
  name: "diagnostics",
  tool: "lsp_diagnostics",
  description:
    "Type-checks one file as it is on disk now. Only evidence.status verified speaks for the file: untrusted says why it could not be checked.",
  parameters: { file, maxResults, root },
  command: { name: "diagnostics", positionals: ["file"] },
  collect: async (input, context) => (await load()).diagnostics(input, context),
  shorten(evidence, count) {
    const { diagnosticsForCurrentDocument: verified, unconfirmedDiagnostics: unconfirmed } = evidence.result;
    const fewer = (report: DiagnosticReport): DiagnosticReport => ({ ...report, items: report.items.slice(0, count) });
    const shown = (verified ?? unconfirmed)?.items.length ?? 0;
    return {
      ...evidence,
      result: {
        ...evidence.result,
        diagnosticsForCurrentDocument: verified && fewer(verified),
        ...(unconfirmed && { unconfirmedDiagnostics: fewer(unconfirmed) }),
      },
      presentation: cutSubset(evidence.presentation, shown, count, "Set maxResults for more."),
    };
  },
});
