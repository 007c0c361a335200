// A small project and the answers that a working installation gives for it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Write these into an empty folder, and start a server on it with the `semantic` toolset. */
export const SELF_CHECK_FILES: Readonly<Record<string, string>> = {
  "tsconfig.json": `{ "compilerOptions": { "strict": true, "module": "preserve", "lib": ["es2020"] } }\n`,
  "tax.ts": "export const vat = (net: number): number => net * 0.2;\n",
  "cart.ts": `import { vat as levy } from "./tax";\nexport const total: number = levy(10);\n`,
  "other.ts": "export const vat = 0;\n",
  "Price.vue": `<script setup lang="ts">\nimport { total } from "./cart";\n</script>\n<template>{{ total }}</template>\n`,
};

/** Calls a tool and returns its `structuredContent`. */
export type CallTool = (name: string, input: Record<string, unknown>) => Promise<unknown>;

export interface SelfCheck {
  readonly name: string;
  /** Resolves to what was seen, or rejects with what was wrong. */
  run(call: CallTool, folder: string): Promise<string>;
}

function valueAt(body: unknown, path: string): unknown {
  return path.split(".").reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], body);
}

function expectValues(body: unknown, expected: Readonly<Record<string, string | number>>): void {
  const failure = valueAt(body, "error.message");
  if (typeof failure === "string") throw new Error(failure);
  for (const [path, wanted] of Object.entries(expected)) {
    const found = valueAt(body, `result.${path}`);
    if (found !== wanted) throw new Error(`${path} is ${JSON.stringify(found)}, not ${wanted}.`);
  }
}

export const SELF_CHECKS: readonly SelfCheck[] = [
  {
    name: "references",
    async run(call) {
      expectValues(await call("lsp_count_references", { file: "tax.ts", line: 1, column: 14 }), {
        "references.verifiedTotal": 4,
        "textSearch.matchesFound": 5,
        "textSearch.matchesToDifferentSymbols": 1,
      });
      return "followed a renamed import, and told a namesake apart";
    },
  },
  {
    name: "fresh diagnostics",
    async run(call, folder) {
      const file = "edited.ts";
      for (const [errors, value] of ["1234", `"12"`].entries()) {
        writeFileSync(join(folder, file), `export const count: number = ${value};\n`);
        expectValues(await call("lsp_diagnostics", { file }), {
          "evidence.status": "verified",
          "diagnosticsForCurrentDocument.errorCount": errors,
        });
      }
      return "saw a type error as soon as it was written";
    },
  },
  {
    name: "Vue template",
    async run(call) {
      expectValues(await call("lsp_definition", { file: "Price.vue", line: 4, column: 14 }), {
        "definitions.0.file": "cart.ts",
        "definitions.0.range.start.line": 2,
      });
      return "resolved a name in a template";
    },
  },
];
