// Which files and functions may hold a request, told from their text.
import { ROUTED_LANGUAGES } from "../../../languages/catalog.js";
import type { FileModel } from "../../../model/model.js";
import { readSource } from "../../../resolve/scans.js";
import { escapeRegExp } from "../../../text/regexp.js";
import type { Span } from "../../../text/spans.js";
import type { FileSet } from "../../../workspace/file-set.js";
import { fileNameOf, folderOf, withoutExtension } from "../../../workspace/paths.js";
import { isMarkup, runtimeOf } from "../../accounting/runtimes.js";
import { isInstalledCopy } from "../copies.js";

const VERBS = "get|post|put|patch|delete|useSWR";
const IMPORT_LINE = /^(?:import\b|\} from |export .* from |\t(?:\w+ )?"[\w./-]+"$).*/gm;
/** A constant or a function at the top of a file, through to the end of its last indented line. */
const TOP_DEFINITION =
  /^(?:export )?(?:(?:const|let|var|def|func|function) )?(\w+) ?[:=(].*(?:\n(?:[ \t].*|(?=\n[ \t])))*/gm;
/** A longer definition does more than build a URL, and is searched for its entries. */
const SHORT_DEFINITION = 500;
/** An entry of a table, a class or a group of constants, whose value starts with a text. */
const ENTRY = /^[ \t]+(?:\w+ ){0,4}(?!(?:url|path) ?[:=])(\w+) *[:=]\s*(?:\(.*\) =>\s*|[\w.]+ \+ )?[f$]?["'`].*/gm;

/** A text with a slash before a word, or a call of a client. */
const MAY_REQUEST =
  /["'`][^"'`\s]*\/[\w{$%#"'`]|fetch\w*[(<]|\b(?:axios|useSWR)|request\w*\(|(?:api|client|http|session|requests)\w*(?:\(\))?\s*\.\s*(?:get|post|put|patch|delete)(?:json|async)?[(<]/i;

export const mayRequest = ({ text }: FileModel, { start, end }: Span): boolean =>
  MAY_REQUEST.test(text.slice(start, end));

/**
 * Whether a text may spell a word as a segment of a URL: beside a slash, or as the path that a client or a variable is given.
 * Where there is a request, any piece of a string may be joined to its URL.
 */
function spellsSegment(word: string): (text: string) => boolean {
  const [part, quote] = [escapeRegExp(word), "[\"'`]"];
  const forms = [
    String.raw`/${part}(?![\w-])`,
    `(?:${quote}|\\})${part}[/?]`,
    String.raw`(?:${VERBS})(?:<.*>)?\(${quote}${part}${quote}`,
    String.raw`(?:url|path)\w*(?: ?[:=+(] ?${quote}|\})${part}${quote}`,
  ];
  const inUrl = new RegExp(forms.join("|"), "i");
  const asPiece = new RegExp(String.raw`(?:${quote}|\})${part}(?:${quote}|\$?\{)`, "i");
  return (text) => inUrl.test(text) || (asPiece.test(text) && MAY_REQUEST.test(text));
}

/** The files that spell a part of a path, and those that name a constant or a short function which does. */
export function filesSpelling(files: FileSet, word: string): string[] {
  const spells = spellsSegment(word);
  const holding = (name: string): string[] =>
    files
      .filesWithIdentifier(name)
      .flatMap(({ path, language }) => (language && !isInstalledCopy(files, path) ? [path] : []));
  return holding(word).flatMap((path) => {
    const text = readSource(files, path).replace(IMPORT_LINE, "");
    if (!spells(text)) return [];
    const names = [...text.matchAll(TOP_DEFINITION), ...text.matchAll(ENTRY)].filter(
      ([whole]) => whole.length < SHORT_DEFINITION && whole.includes("/") && spells(whole),
    );
    const users = names.flatMap(([, name = ""]) => holding(name));
    const stem = withoutExtension(fileNameOf(path)).replace(/^(?:index|__init__)$/, fileNameOf(folderOf(path)));
    const importing = new Set(users.length > 0 ? holding(stem) : []);
    return [path, ...users.filter((user) => importing.has(user) || folderOf(user) === folderOf(path))];
  });
}

/** What starts a request in a template: a script's call, an htmx attribute or a form. */
const IN_TEMPLATE = String.raw`(?:\b(?:fetch|ajax|axios\S*|get|getJSON|post)\(|\burl: ?|\b(?:hx-[a-z]+|action)=)`;
/** The annotation of a declarative client, such as Retrofit or Refit. */
const ANNOTATED = String.raw`(?:@(?:GET|POST|PUT|PATCH|DELETE)|\[(?:Get|Post|Put|Patch|Delete))\(`;

/** The files that spell the end of a route's path, which holds `word`, in a request of a kind that is not read. */
export function unreadClients(files: FileSet, word: string, route: string): string[] {
  const segments = route.split("/").filter(Boolean).slice(-3);
  const end = segments.map((segment) => (/^[\w.-]+$/.test(segment) ? escapeRegExp(segment) : "[^/\\n]+")).join("/");
  const speltAfter = (start: string): RegExp =>
    new RegExp(String.raw`^(?![ \t]*(?://|#|\*|--)).*${start}[/"'\x60]${end}/?(?:["'\x60?\s]|$)`, "m");
  const [anywhere, inTemplate, inAnnotation] = [
    speltAfter(""),
    speltAfter(`${IN_TEMPLATE}.{0,200}?`),
    speltAfter(`${ANNOTATED}.{0,200}?`),
  ];
  return files.filesWithIdentifier(word).flatMap(({ path, kind, language }) => {
    if (kind === "test" || isInstalledCopy(files, path)) return [];
    const isRead = ROUTED_LANGUAGES.some(({ ids }) => ids.some((id) => id === language));
    const isTemplate = isMarkup(path) && runtimeOf(path) !== "javascript";
    const mayAnnotate = /\.(?:java|kt|cs)$/.test(path);
    const spelt = isTemplate
      ? inTemplate
      : mayAnnotate
        ? inAnnotation
        : language && kind === "source" && !isRead && anywhere;
    return spelt && spelt.test(readSource(files, path)) ? path : [];
  });
}
