import type { LanguageId } from "../workspace/file-set.js";

export const LANGUAGE_IDS = [
  "typescript",
  "javascript",
  "python",
  "go",
  "java",
  "php",
  "rust",
  "csharp",
  "c",
  "cpp",
  "ruby",
  "kotlin",
  "swift",
  "bash",
  "vue",
  "sql",
] as const;

/** One way that a line can start a definition. */
export interface DefinitionPattern {
  /** An extension adds to a type that is defined elsewhere, as an `impl` block does. */
  readonly kind: "type" | "extension" | "function" | "value";
  /** Sticky, and tried at a line's first character that is not blank. It captures `name`, and may capture `owner`. */
  readonly pattern: RegExp;
  /** Only on a line that is not indented. */
  readonly topLevel?: boolean;
}

/** What the index needs to scan a language's lines without parsing them. */
export interface Language {
  readonly id: LanguageId;
  readonly extensions: readonly string[];
  readonly lineComments: readonly string[];
  readonly blockComment?: readonly [open: string, close: string];
  /** How a line starts that belongs to the definition below it, such as a decorator. */
  readonly attributes?: readonly string[];
  /** The first that matches wins. */
  readonly definitions: readonly DefinitionPattern[];
  /** File names that the language's tools treat as tests. */
  readonly testNames?: RegExp;
  /** File names that mostly declare or re-export what is written elsewhere. */
  readonly shimNames?: RegExp;
}
