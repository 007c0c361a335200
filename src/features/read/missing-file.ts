import { extname } from "node:path";
import { NavigatorError } from "../../errors.js";
import { fileNameOf, withoutExtension } from "../../workspace/paths.js";
import { closest } from "../../text/closest.js";
import type { CallContext } from "../context.js";

const MAX_SUGGESTIONS = 4;
/** A shorter name is part of too many others. */
const MIN_STEM_LENGTH = 5;

/** A page's link or a module's import leaves out the extension, and the `index` of a folder. */
function pathsLinkedAs(link: string, paths: readonly string[]): string[] {
  const stem = link.replace(/\.(?:html?|[cm]?js)$|\/$/, "");
  if (stem === "") return [];
  return paths.filter((path) => {
    const bare = `/${withoutExtension(path).toLowerCase()}`;
    return bare.endsWith(stem) || bare.endsWith(`${stem}/index`);
  });
}

export function pathsLike(given: string, paths: readonly string[]): string[] {
  const ending = `/${given.replace(/^\.?\//, "")}`.toLowerCase();
  const endingSo = (end: string): string[] => paths.filter((path) => `/${path.toLowerCase()}`.endsWith(end));
  const folder = given.slice(0, given.lastIndexOf("/") + 1);
  const beside = paths.filter((path) => path === folder + fileNameOf(path)).map(fileNameOf);
  const namesakes = endingSo(`/${fileNameOf(ending)}`);
  const stem = withoutExtension(fileNameOf(ending));
  const isKin = (path: string): boolean => {
    const other = withoutExtension(fileNameOf(path)).toLowerCase();
    return Math.min(stem.length, other.length) >= MIN_STEM_LENGTH && (stem.includes(other) || other.includes(stem));
  };
  const guesses = [
    endingSo(ending).sort((a, b) => a.length - b.length),
    pathsLinkedAs(ending, paths),
    closest(fileNameOf(given), beside).map((name) => folder + name),
    // A name that many folders have, such as `index.ts`, points to none of them.
    namesakes.length <= MAX_SUGGESTIONS ? namesakes : [],
    paths.filter((path) => extname(path) === extname(given) && isKin(path) && !namesakes.includes(path)),
  ];
  return guesses.find((found) => found.length > 0)?.slice(0, MAX_SUGGESTIONS) ?? [];
}

/** Runs `read`, and where there is no such file, names those that may have been meant. */
export async function withPathSuggestions<Result>(
  given: string,
  context: CallContext,
  read: () => Promise<Result>,
): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof NavigatorError)) throw error;
    // A link from a site's root reads as an absolute path.
    const mayBeLink = error.code === "PATH_OUTSIDE_WORKSPACE" && given.startsWith("/");
    if (error.code !== "FILE_NOT_FOUND" && !mayBeLink) throw error;
    const paths = (await context.listing()).files.map(({ path }) => path);
    const near = pathsLike(given.replaceAll("\\", "/").replace(/(:\d[\d:-]*|#[^/]*)$/, ""), paths);
    throw near.length > 0 ? new NavigatorError(error.code, `${error.message} Closest: ${near.join(", ")}.`) : error;
  }
}
