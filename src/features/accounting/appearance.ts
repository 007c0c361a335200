// Whether a match that no resolver explains looks like a use, judged by the text around it alone.
import { isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";

/** A `weak` match is usually a coincidence, so it is worth showing only where nothing else uses the name. */
export type Strength = "strong" | "weak" | undefined;

export interface Surroundings {
  readonly name: string;
  /** The text on either side, as far as a few lines. */
  readonly before: string;
  readonly after: string;
  /** The names that may qualify it: its type's and its module's. */
  readonly qualifiers: readonly string[];
}

const CALL = /^(?:\?\.|<[^()<>]*>)?\(/;
const COMMENT_LINE = /(?:^|\n)[ \t"]*(?:\/\/|\/\*|\*[ /]|# |;;|-- )[^\n]*$|<!--(?![^]*-->)/;
const OPEN_DELIMITER = /(?:\{\{(?![^]*\}\})|\{%(?![^]*%\})|<%(?![^]*%>)|[$#]\{[^}]*$)/;
/** JSX-like braces, and Razor's `@`. Other files have these for other purposes. */
const OPEN_EXPRESSION = /\{[^}]*(?<!\w-)$|@[\w.(]*$/;
const DEFINING_WORD = /\b(?:function\*?|func?|fn|def|operator) +$/;
/** An attribute that holds code, such as `(click)="`, `@click="`, `onclick="` or `v-if="`. */
const BOUND_ATTRIBUTE = /\s(?:[@:#*([][\w.:()[\]-]+|(?:on|v-|x-|ng-|wire:|th:)[\w.:-]+)=(?:"[^"]*|'[^']*)$/;
const REFLECTION = /(?:[gs]etattr|hasattr|method\w*|call_user_func\w*|\bsend|dlsym|patch\.object) ?\([^()\n]*["']$/i;
const ENDS_VALUE = /^(?:["'](?! *:)|<\/| *(?:\n|$))/;

export const isCalled = ({ before, after }: Surroundings): boolean => CALL.test(after) && !DEFINING_WORD.test(before);

/** For text that a parser leaves unread, such as a macro's body. */
export const isQuoted = ({ before }: Surroundings): boolean =>
  /(?:^|\n)[^"\n]*(?:"[^"\n]*"[^"\n]*)*"[^"\n]*$/.test(before);

export const isInCommentLine = ({ before }: Surroundings): boolean => COMMENT_LINE.test(before);

/** Whether its type or module stands before it, as in `shop.cart:total`, `Cart@total` or `[Cart::class, "total"]`. */
function isQualified({ before, qualifiers }: Surroundings): boolean {
  const names = qualifiers.map(escapeRegExp).join("|");
  return new RegExp(String.raw`\b(?:${names})(?:[.:#@]|::|::class, *["'])$`).test(before);
}

const isInTemplate = ({ before }: Surroundings): boolean => OPEN_DELIMITER.test(before) || BOUND_ATTRIBUTE.test(before);

/** Whether a file's stem ends the specifier of an import, an include or a script tag. */
export function isImported(match: Surroundings): boolean {
  const { before, after } = match;
  const inQuotes = /\b(?:from|import|require\w*|include\w*|load|source|src=) ?\(?["'<](?:[^"'\s]*\/)?$/.test(before);
  const isDotted = /(?:^|\n)[ \t"]*(?:import|from|use|source) +[\w./:]*(?<![\w])$/.test(before);
  const ends = inQuotes
    ? /^(?:\/index)?(?:\.\w+)?["'>]/.test(after)
    : isDotted && !/^[\w-]| +from /.test(after.slice(0, 6));
  return ends && !isInCommentLine(match);
}

/** A string may be a template, or name a function for reflection or for a framework. */
export function inString(match: Surroundings): Strength {
  const { before, after } = match;
  if (isInTemplate({ ...match, before: before.slice(before.lastIndexOf("\n") + 1) })) return "strong";
  if (!/^["']/.test(after) || !/["'][\w./\\:@#]*$/.test(before)) return undefined;
  if (isQualified(match) || REFLECTION.test(before) || /^.\]\(/.test(after)) return "strong";
  return /["']$/.test(before) && ENDS_VALUE.test(after) ? "weak" : undefined;
}

/** Configuration names a function as a value. */
export function inData(match: Surroundings): Strength {
  const { name, before, after } = match;
  if (!ENDS_VALUE.test(after)) return undefined;
  if (isQualified(match) || (isCoinedName(name) && /(?:[:=] *["']?#?|>)$/.test(before))) return "strong";
  return /=["']#?$/.test(before) ? "weak" : undefined;
}

/** A file of an unknown kind may be code. */
export function inUnknown(match: Surroundings): Strength {
  return inData(match) ?? (isCalled(match) ? (isCoinedName(match.name) ? "strong" : "weak") : undefined);
}

/** `hasExpressions` is for a template language that is made for the symbol's own language. */
export function inMarkup(match: Surroundings, hasExpressions: boolean): Strength {
  const { name, before } = match;
  const isTag = /^[A-Z]/.test(name) && /<(?:\w+\.)?$/.test(before);
  const isImport = /(?:^|\n)import [^\n]*$/.test(before);
  if (isInTemplate(match) || (hasExpressions && (isTag || isImport || OPEN_EXPRESSION.test(before)))) return "strong";
  return /=["'][^"'\n]*$/.test(before) ? inData(match) : undefined;
}
