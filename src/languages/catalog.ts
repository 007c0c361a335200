import type { FileKind, LanguageId } from "./language.js";

const EXTENSIONS: Record<LanguageId, string> = {
  typescript: "ts tsx mts cts",
  javascript: "js jsx mjs cjs",
  python: "py pyi",
  go: "go",
  java: "java",
  php: "php",
  rust: "rs",
  csharp: "cs",
  c: "c h",
  cpp: "cc cpp cxx hpp hh hxx",
  ruby: "rb rake",
  kotlin: "kt kts",
  swift: "swift",
  bash: "sh bash",
  vue: "vue",
  sql: "sql",
};

export function languageIdOf(path: string): LanguageId | undefined {
  const extension = path.slice(path.lastIndexOf(".") + 1).toLowerCase();
  return (Object.keys(EXTENSIONS) as LanguageId[]).find((id) => EXTENSIONS[id].split(" ").includes(extension));
}

export function fileKindOf(path: string): FileKind {
  if (/(^|\/)(tests?|__tests__|spec)\/|[._](test|spec)\.\w+$|(^|\/)test_[^/]+$/.test(path)) return "test";
  if (/\.(md|mdx|rst|adoc|txt)$/.test(path)) return "docs";
  return languageIdOf(path) ? "source" : "config";
}
