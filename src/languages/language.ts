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

export type LanguageId = (typeof LANGUAGE_IDS)[number];

export const FILE_KINDS = ["source", "test", "docs", "config"] as const;

export type FileKind = (typeof FILE_KINDS)[number];
