import { clip } from "../../../text/lines.js";
import { defineTool, file, maxResults, position, root } from "../../shapes/compiler.js";

const load = () => import("../../../features/compiler/answers/file-evidence.js");

export const documentSymbols = defineTool({
  name: "documentSymbols",
  tool: "lsp_document_symbols",
  description: "Lists what one TypeScript, JavaScript or Vue file declares, with the position of each name.",
  parameters: { file, maxResults, root },
  collect: async (input, context) => (await load()).documentSymbols(input, context),
  budget: { lists: ({ result: { symbols } }) => ({ symbols }), advice: () => "Set maxResults for more." },
});

export const definition = defineTool({
  name: "definition",
  tool: "lsp_definition",
  description: "Asks the compiler where the name at a position is declared. For TypeScript, JavaScript and Vue.",
  parameters: { ...position, root },
  command: { name: "definition", positionals: ["file", "line", "column"] },
  collect: async (input, context) => (await load()).definition(input, context),
  budget: { lists: ({ result: { definitions } }) => ({ definitions }), advice: () => "lsp_references lists them all." },
});

export const hover = defineTool({
  name: "hover",
  tool: "lsp_hover",
  description: "Asks the compiler for the type and documentation of the name at a position.",
  parameters: { ...position, root },
  command: { name: "hover", positionals: ["file", "line", "column"] },
  collect: async (input, context) => (await load()).hover(input, context),
  budget: {
    lists: ({ result }) => ({ characters: [...result.typeAndDocumentation] }),
    advice: () => "Cut to fit the reply. lsp_definition says where to read the rest.",
    mark: (whole, { count, note }) => ({
      ...whole,
      result: { ...whole.result, typeAndDocumentation: clip(whole.result.typeAndDocumentation, count) },
      presentation: { mode: "subset", note },
      continueWith: ["lsp_definition"],
    }),
  },
});

export const diagnostics = defineTool({
  name: "diagnostics",
  tool: "lsp_diagnostics",
  description:
    "Type-checks one file as it is on disk now. Only evidence.status verified speaks for the file: untrusted says why it could not be checked.",
  parameters: { file, maxResults, root },
  command: { name: "diagnostics", positionals: ["file"] },
  collect: async (input, context) => (await load()).diagnostics(input, context),
  budget: {
    lists: ({ result }) => ({
      items: (result.diagnosticsForCurrentDocument ?? result.unconfirmedDiagnostics)?.items ?? [],
    }),
    advice: () => "Set maxResults for more.",
  },
});
