import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The parts of `src/`, lowest first. A part imports only from the rows above its own; ARCHITECTURE.md says why. */
const LAYERS = [
  ["text", "git"],
  ["workspace"],
  ["syntax"],
  ["model"],
  ["resolve"],
  ["languages"],
  ["index"],
  ["query"],
  ["rank", "telemetry"],
  ["features", "operations"],
  ["mcp"],
  ["cli"],
];

const importDirection = LAYERS.flatMap((row, level) =>
  row.map((part) => {
    const forbidden = LAYERS.slice(level)
      .flat()
      .filter((other) => !row.includes(other));
    const pattern = {
      regex: `^(\\.\\./)+(${forbidden.join("|")})/`,
      message: `${part}/ may not depend on that part: see ARCHITECTURE.md.`,
    };
    return {
      files: [`src/${part}/**`],
      rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns: [pattern] }] },
    };
  }),
);

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "eval/**/*.ts"],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
  },
  // The launchers are CommonJS, which Node starts sooner.
  { files: ["bin/*.js"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  importDirection,
);
