// Most files that hold a name only use it. This spares them a parse, and so errs towards "it may be defined here".
// `eval/symbols.ts` checks it against a parse of every file.
import type { Language } from "../../languages/language.js";
import type { NameSpan } from "./name-query.js";

/** Bounds what the patterns can spend on one long line. */
const WINDOW = 200;
const MAX_LINES_UP = 1_000;

/** `x.name = …` and `name: …` can each define it, whatever stands before. */
const ASSIGNED = /^["'\]]* *(?:=(?![=>])|:(?![:=]))/;
/** The `a.b->` before a member's name. */
const RECEIVERS = /(?:[\w$]*(?:\.|->))+$/;
const BEFORE_A_VALUE = /(?:[=+%^]|&&|\|\||\b(?:return|await|throw|if|while|switch|range|defer|go))[ \t]*[&*!(]*$/;
const AFTER_A_VALUE = /^(?:(?:\.|->)\w| *(?:[=!+:-]=|&&|\|\|))/;
/** Not what could end a type, as in `int? IFoo.Size`, nor the bracket of `[Symbol.iterator]() {}`. */
const BEFORE_A_MEMBER_USE = /(?:^|[(,{:<|!-])[ \t]*$|[)\]?&*]$/;
const ARGUMENT = { before: /\w\((?:[^(){]*, *)?&?$/, after: /^[(,]|^\)(?!\()/ };

const OPENS_A_BRANCH =
  /^(?:\} *)?(?:if|else|elif|for|while|do|switch|select|case|default|try|catch|except|finally|with)\b/;
const OPENS_A_FUNCTION = /^(?:func|def|(?:pub )?fn)\b|^[^)].*\) *\{?$/;
const NAMES_A_TYPE =
  /\b(?:class|interface|enum|record|object|new|trait|impl|namespace|module|extension)\b|\bstruct(?: \w+)? *\{/;
/** Among statements, only these can start a definition. */
const DEFINES_LOCALLY = {
  before:
    /\b(?:function|class|def|fn|func|fun|type|typedef|using|val|enum|interface|trait|const|static|define|mod|record|object|self|this|exports|prototype)\b|[{@]/,
  after: /^[^\n]*(?:\bfunction\b|=>|\bclass\b|\blambda\b)|^[^\n=]*\{|^(?:[^\n]*[^;\n]|)\n\s*\{|^ *[=:(] *\n/,
};
const STANDS_ASIDE = /^(?:\{?|#.*|\w+:|\/[/*].*|\*.*)$/;

const indentOf = (line: string): number => line.length - line.trimStart().length;

/** Whether a line is in a function's body, told by the lines above that are indented less. */
function isAmongStatements(text: string, lineStart: number, indent: number): boolean {
  let end = lineStart - 1;
  for (let count = 0; end > 0 && indent > 0 && count < MAX_LINES_UP; count++) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const line = text.slice(start, Math.min(end, start + WINDOW));
    const words = line.trim();
    if (indentOf(line) < indent && !STANDS_ASIDE.test(words)) {
      if (!OPENS_A_BRANCH.test(words)) return OPENS_A_FUNCTION.test(words) && !NAMES_A_TYPE.test(words);
      indent = indentOf(line);
    }
    end = start - 1;
  }
  return false;
}

function isInProse(before: string, after: string, { lineComments, blockComment }: Language): boolean {
  const code = before.replace(/\\.|'"'/g, "").replace(/"[^"]*"/g, "");
  // A quoted key, as in `"name": function`, can be a definition.
  if (code.includes('"'))
    return !code.endsWith('"') && after.includes('"') && !/['`/]/.test(code.slice(0, code.indexOf('"')));
  if (lineComments.some((mark) => code.includes(`${mark} `) && !/['`]/.test(code.slice(0, code.indexOf(mark)))))
    return true;
  return blockComment?.[0] === "/*" && /^\s*(?:\/\*(?!.*\*\/)| \* +\w)/.test(code);
}

function isValue(before: string, after: string): boolean {
  if (AFTER_A_VALUE.test(after)) return true;
  // A macro may make a function of its argument, as in `HANDLER(name) {`.
  if (ASSIGNED.test(after) || (/^(?:static )?[A-Z_\d]+\($/.test(before) && /^\)\s*\{/.test(after))) return false;
  const lead = before.replace(RECEIVERS, "");
  if (BEFORE_A_VALUE.test(lead)) return true;
  if (lead !== before) return BEFORE_A_MEMBER_USE.test(lead);
  return ARGUMENT.after.test(after) && ARGUMENT.before.test(lead);
}

/** More of the text around the name can only turn a yes into a no. */
export function mayDefine(text: string, { start, end }: NameSpan, language: Language): boolean {
  const window = text.slice(Math.max(0, start - WINDOW), start);
  if (start > WINDOW && !window.includes("\n")) return true;
  const before = window.slice(window.lastIndexOf("\n") + 1);
  const after = text.slice(end, end + WINDOW);
  if (isInProse(before, after.split("\n", 1)[0]!, language)) return false;
  // The other signs hold for the syntax of the traced languages. Elsewhere `= Name` or `Type.name(…)` may define it.
  if (!language.lowering) return true;
  if (isValue(before, after)) return false;
  if (DEFINES_LOCALLY.before.test(before) || DEFINES_LOCALLY.after.test(after)) return true;
  return !isAmongStatements(text, start - before.length, indentOf(`${before}.`));
}
