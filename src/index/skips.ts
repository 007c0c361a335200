// The files that are not worth indexing.
import { markupOf } from "../text/headings.js";
import { countNewlines } from "../text/lines.js";
import { MAX_RANKED_FILE_BYTES } from "../workspace/limits.js";
import type { ListedFile, SkipReason } from "../workspace/listing.js";
import { isSourceName } from "./file-roles.js";

const LOCKFILE =
  /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.(?:work\.)?sum|packages\.lock\.json|Package\.resolved|\.terraform\.lock\.hcl|[^/]*\.lock(?:b|file)?)$/;
const BINARY =
  /\.(?:png|jpe?g|gif|webp|ico|bmp|pdf|ai|eps|psd|zip|gz|tgz|bz2|xz|7z|jar|class|exe|dll|so|dylib|o|a|wasm|woff2?|ttf|otf|eot|mp[34]|mov|wav|pyc)$/i;
const MINIFIED = /[.-]min\.(?:[cm]?js|css)$|\.(?:[cm]?js|css|ts)\.map$|\.svg$/i;

/** The mean line length past which nobody wrote a file by hand. A document may put a whole paragraph on a line. */
const MAX_MEAN_LINE = { code: 500, prose: 20_000 };
const MIN_MINIFIED_BYTES = 2_000;

export const isLockfile = (path: string): boolean => LOCKFILE.test(path);

/** Why a file is not worth opening, if it is not. */
export function skipByName({ path, size }: ListedFile): SkipReason | undefined {
  if (BINARY.test(path)) return "binary";
  if (isLockfile(path)) return "lockfile";
  if (MINIFIED.test(path)) return "minified";
  return size > MAX_RANKED_FILE_BYTES ? "too-large" : undefined;
}

/** Minified code packs many calls, statements or tags into a line. */
const MAX_MARKS_IN_A_LINE = 10;

/** Readable scripts had at most 0.25 calls and statements for each blank, and minified ones 0.98 or more. */
const MAX_MARKS_FOR_A_BLANK = 0.6;
/** A table of calls, one to a line, has few blanks too. */
const MARKS_IN_A_ROW = 2.5;
const MIN_WRAPPED_BYTES = 32_000;

const withoutLiterals = (text: string): string => text.replace(/\\./g, "").replace(/"[^"\n]*"|'[^'\n]*'|`[^`]*`/g, "");

function isPacked(text: string): boolean {
  const marks = text.replace(/[^(;]+/g, "").length;
  return (
    marks > text.replace(/\S+/g, "").length * MAX_MARKS_FOR_A_BLANK && marks > countNewlines(text) * MARKS_IN_A_ROW
  );
}

/** A minifier may wrap its lines, or keep the line breaks of a template literal. */
const isWrappedBundle = (path: string, text: string): boolean =>
  text.length >= MIN_WRAPPED_BYTES && /\.[cm]?js$/.test(path) && isPacked(text) && isPacked(withoutLiterals(text));

/** Counts no further than `enough`. */
function countLines(text: string, enough: number): number {
  let count = 1;
  for (let at = text.indexOf("\n"); at !== -1 && count < enough; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Long lines alone do not tell: one literal can make them, in a file that is otherwise written by hand. */
export function isMinified(path: string, text: string): boolean {
  if (text.length < MIN_MINIFIED_BYTES) return false;
  const limit = markupOf(path) ? MAX_MEAN_LINE.prose : MAX_MEAN_LINE.code;
  const count = countLines(text, text.length / limit);
  if (count * limit >= text.length) return isWrappedBundle(path, text);
  if (!isSourceName(path)) {
    const lines = text.trimEnd().split("\n");
    return lines.filter((line) => line.length > limit).length * 2 > lines.length;
  }
  return withoutLiterals(text).replace(/[^(;<]+/g, "").length > count * MAX_MARKS_IN_A_LINE;
}
