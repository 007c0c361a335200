import { NavigatorError } from "../errors.js";
import { languageIdOf } from "../languages/catalog.js";
import type { LanguageId } from "../workspace/file-set.js";

const FRAMEWORKS: readonly (readonly [names: string, languages: readonly LanguageId[]])[] = [
  [
    "react-router remix next nextjs express fastify koa hono nest nestjs trpc sveltekit nuxt",
    ["typescript", "javascript"],
  ],
  ["spring jax-rs ktor", ["java", "kotlin"]],
  ["django fastapi flask", ["python"]],
  ["gin echo chi fiber gorilla huma net/http", ["go"]],
  ["laravel symfony", ["php"]],
  ["axum actix rocket", ["rust"]],
  ["aspnet aspnetcore", ["csharp"]],
  ["vapor", ["swift"]],
  ["rails sinatra", ["ruby"]],
];

export const isSource = (path: string): boolean => languageIdOf(path) !== undefined;

/** With no `languages`, every file passes. A `.h` file serves both C and C++. */
export function isInLanguages(path: string, languages: readonly LanguageId[] | undefined): boolean {
  const own = /\.h$/i.test(path) ? ["c", "cpp"] : [languageIdOf(path)];
  return languages?.some((id) => own.includes(id)) ?? true;
}

/** The languages that a `code.*` tool's `language` and `framework` leave, or undefined for all. */
export function languagesFor({
  language,
  framework,
}: {
  language?: LanguageId;
  framework?: string;
}): readonly LanguageId[] | undefined {
  if (framework === undefined) return language === undefined ? undefined : [language];
  const languages = FRAMEWORKS.find(([names]) => names.split(" ").includes(framework.toLowerCase()))?.[1];
  if (!languages) {
    const known = FRAMEWORKS.flatMap(([names]) => names.split(" ")).join(", ");
    throw new NavigatorError("INVALID_INPUT", `Unknown framework "${framework}". Use language, or one of: ${known}.`);
  }
  if (!language || languages.includes(language)) return language ? [language] : languages;
  throw new NavigatorError("INVALID_INPUT", `${framework} is not a ${language} framework. Leave one of the two out.`);
}
