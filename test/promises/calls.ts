// Builds arguments for any operation from its parameters' names, so that a new operation is covered by itself.
import { OPERATIONS } from "../../src/operations/index.js";

export const NAVIGATING = OPERATIONS.filter((operation) => !operation.isAdmin);
export const TOOLS = OPERATIONS.filter(({ tool }) => tool);

export const SOURCE = "export function needle(count: number) {\n  return count;\n}\nexport const answer = needle(1);\n";

const PATH_NAMES = ["path", "file", "result"];

/** The required parameters, and any path or question, aimed at `path` and `word`. The position is that of `needle` in `SOURCE`. */
export function argumentsFor({ parameters }, path = "src/a.ts", word = "needle") {
  const valueOf = (name, { type, options }) => {
    if (PATH_NAMES.includes(name)) return path;
    if (type === "string" && (options.required || name === "question" || name === "query")) return word;
    if (options.required) return { line: 1, column: 17 }[name] ?? 1;
  };
  return Object.fromEntries(
    Object.entries(parameters)
      .map(([name, parameter]) => [name, valueOf(name, parameter)])
      .filter(([, value]) => value !== undefined),
  );
}

export const takesPath = ({ parameters }) => PATH_NAMES.some((name) => name in parameters);
