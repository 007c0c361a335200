// Whether a match that no resolver explains looks like a use, judged by the text around it alone.
import { isCoinedName } from "../../syntax/names.js";
import { escapeRegExp } from "../../text/regexp.js";

/** A `weak` match is usually a coincidence, so beside a known use only its file is named. */
export type Strength = "strong" | "weak" | undefined;

export interface Surroundings {
  readonly name: string;
  /** The text on either side, as far as a few lines. */
  readonly before: string;
  readonly after: string;
  /** The names that may qualify it: its type's and its module's. */
  readonly qualifiers: readonly string[];
}

const WINDOW = { before: 300, after: 60 };

export const surroundingsAt = (text: string, at: number, name: string, qualifiers: string[] = []): Surroundings => ({
  name,
  before: text.slice(Math.max(0, at - WINDOW.before), at),
  after: text.slice(at + name.length, at + name.length + WINDOW.after),
  qualifiers,
});

const CALL = /^(?:\?\.|<[^()<>]*>)?\(/;
const COMMENT_LINE =
  /(?:^|\n)[ \t"]*(?:\/\/|\/\*(?!.*\*\/)|\* |# |;;|-- )[^\n]*$|<!--(?<!["'`/]....|(?:^|\n)[ \t]*(?:\/\/|\* ).*)(?![^]*-->)/;
const OPEN_DELIMITER =
  /(?:\{\{(?![^]*\}\})|\{%(?![^]*%\})|<%(?![^]*%>)|\{!!(?![^]*!!\})|@php\b(?![^]*@endphp)|(?<!\S)@(?:if|elseif|unless|for(?:each|else)?|while|switch|include|class|js(?:on)?) ?\([^\n<]*$|[$#@]\{[^}]*$)/;
/** A string that is still open inside a template's expression. */
const QUOTED_IN_TEMPLATE = /(?:\{[{%](?!.*[}%]\})|<%(?!.*%>))[^"']*(?:(?:"[^"]*"|'[^']*')[^"']*)*(?:"[^"]*|'[^']*)$/;
/** JSX-like braces, and Razor's `@`. Other files have these for other purposes. */
const OPEN_EXPRESSION = /\{[^}]*(?<!\w-)$|@[\w.(]*$/;
const DEFINING_WORD = /\b(?:function\*?|func?|fn|def|operator|package) +$|\bTEXT [\w∕]*·$/;
/** An attribute that holds code, such as `(click)="`, `@click="`, `onclick="` or `v-if="`. */
const BOUND_ATTRIBUTE = /\s(?:[@:#*([][\w.:()[\]-]+|(?:on|v-|x-|ng-|wire:|th:)[\w.:-]+|data-action)=(?:"[^"]*|'[^']*)$/;
const REFLECTION =
  /(?:[gs]etattr|hasattr|method\w*|spyOn|call_user_func\w*|add_(?:action|filter)|array_\w+|u[ak]?sort|\bsend|dlsym|Selector(?:FromString)?|patch\.object) ?\([^()\n]*["']$/i;
/** A query language such as JPQL or DQL names an entity's fields. */
const QUERY = /\b(?:select|where|order by|join|set) (?:\S+ ){0,12}\(?\w+\.$/i;
/** A test's title, the message of its failure, or the first line of a docstring. */
const WORDS_FOR_PEOPLE =
  /\b(?:describe|context|it|test|suite|bench|Run|DisplayName|t\.(?:Error|Fatal|Log)f?)(?:\.\w+)*[( ]\s*["'`][^"'`\n]*$|:\n\s*"""[^"\n]*$/;
/** In `from "./cart.total"`, the dot is part of a file's name. */
const RELATIVE_SPECIFIER = /\b(?:from|import|require) ?\(?["']\.\.?\/[^"'\s]*$/;
/** TypeScript lets a function have the name of one of these. */
const TYPE_KEYWORD = /^(?:any|bigint|boolean|never|null|number|object|string|symbol|undefined|unknown|void)$/;
/** A setting's value or a list's item, up to the last part of a dotted name. */
const STARTS_VALUE = /(?:[:=] *["']?#?|[>[,] *["']?|(?:^|\n) *- ["']?)(?:[\w\\]+(?:[.:@#]|::))*$/;
const ENDS_VALUE = /^(?:["'](?! *:)|<\/| *(?:\n|$))/;

const IN_IMPORT =
  /(?:^|[\n;{}])[ \t]*(?:(?:import|from|(?:pub(?:\(\w+\))? )?use) [^\n(;]*|(?:(?:import|(?:pub(?:\(\w+\))? )?use) [^\n;()={]*|export (?:type )?)\{[^;()=]*|from \S+ import \([^)]*)$/;
/** The rest of an object pattern, as in `{ total: sum }) =>`. */
const ENDS_PATTERN = /^(?:: \w+)?\s*(?:,[\w\s,:]*)?\}(?:: \w+)?\)? *[={]/;
/** Three plain words in a row, just before or after. */
const SENTENCE = { before: /(?:\p{L}{2,},? ){3}[^ \n]*$/u, after: /^[^ \n]*(?: \p{Ll}+,?){3}\b(?![:(=]|\.\w)/u };

export const isDefining = ({ before }: Surroundings): boolean => DEFINING_WORD.test(before);

export const isCalled = (match: Surroundings): boolean => CALL.test(match.after) && !isDefining(match);

/** For text that a parser leaves unread, such as a macro's body. */
export const isQuoted = ({ before }: Surroundings): boolean =>
  /(?:^|\n)[^"\n]*(?:"[^"\n]*"[^"\n]*)*"[^"\n]*$/.test(before);

/** Whether a string may be open: on its line, as a block of several, or around a template of any length. */
export const isAfterQuote = ({ before }: Surroundings): boolean => /["`][^\n]*$|"""|@"|\{\{[^{}\n]*$/.test(before);

/** Kotlin lets a sentence in backticks name a test. */
export const isInTitle = ({ before }: Surroundings): boolean => /\bfun `[^`\n]*$/.test(before);

/** Kotlin's `get() = …` and `set(value) { … }` belong to the property above them. */
export const isAccessor = ({ name, before, after }: Surroundings): boolean =>
  /^[gs]et$/.test(name) && /\s$/.test(before) && /^\(\w*\) *[={]/.test(after);

/** PHP's `$total` is a variable, unless it is declared or read as a class's. */
export const isPlainVariable = ({ before }: Surroundings): boolean =>
  before.endsWith("$") &&
  !/(?:::|\b(?:public|protected|private|static|var|readonly|@property\S*) (?:\S+ )?)\$$/.test(before);

export const isInCommentLine = ({ before }: Surroundings): boolean => COMMENT_LINE.test(before);

/** Whether its type or module stands before it, as in `shop.cart:total`, `Cart@total` or `[Cart::class, "total"]`. */
function isQualified({ before, qualifiers }: Surroundings): boolean {
  if (!/[.:#@"']$/.test(before)) return false;
  const names = [...qualifiers.map(escapeRegExp), "crate(?=::)", "super(?=::)"].join("|");
  return new RegExp(String.raw`\b(?:${names})(?:[.:#@]|::|::class, *["'])$`).test(before);
}

export const isInTemplate = ({ before }: Surroundings): boolean =>
  OPEN_DELIMITER.test(before) || BOUND_ATTRIBUTE.test(before);

/** What stands before a match on its own line. */
const lineOf = ({ before }: Surroundings): string => before.slice(before.lastIndexOf("\n") + 1);

export const isMember = ({ before }: Surroundings): boolean => /(?:(?<!\.\.)\.|->|::)$/.test(before);

const isImportedName = ({ before }: Surroundings): boolean => IN_IMPORT.test(before);

const isKey = ({ after }: Surroundings): boolean => /^(?:["']?\?? *(?::(?![:"])|=(?![=>]))|["'] *=>)/.test(after);

const isInPath = ({ before, after }: Surroundings): boolean => before.endsWith("/") || after.startsWith("/");

const isInSentence = ({ before, after }: Surroundings): boolean =>
  SENTENCE.after.test(after) || SENTENCE.before.test(before.slice(-80));

/** What could be code in a text of any kind, such as a command in a script or an expression in a setting. */
export function inAnything(match: Surroundings): Strength {
  if (isDefining(match)) return undefined;
  const isCode =
    isQualified(match) || (isCoinedName(match.name) && !isKey(match)) || (isMember(match) && isInTemplate(match));
  return isCode && !isInSentence(match) ? "weak" : undefined;
}

/** An import's or an export's uses are followed under its new name, and a closing tag repeats the opening one. */
const isRepetition = (match: Surroundings): boolean =>
  isImportedName(match) || /(?:\bexport default |<\/|(?:^|\n)(?:package|namespace|using) [\w.\\]*)$/.test(match.before);

/**
 * A parser that has not taken a match for a use has most often shown it to be a type, a key or a label. But a function may be
 * handed on where no expression is read: in a macro, an attribute, a pattern or a command.
 */
export function inTracedCode(match: Surroundings, isFunction: boolean): Strength {
  const { name, before, after } = match;
  if (isQuoted(match)) return inAnything(match);
  // The GNU style puts a space before the arguments. In prose, that is no sign of a call.
  if (isCalled({ ...match, after: after.replace(/^ (?=\()/, "") })) return "strong";
  if (!isFunction || !/^[\p{L}\w]+$/u.test(name) || /^[?!]/.test(after) || isRepetition(match)) return undefined;
  if (isQualified(match)) return "strong";
  if (TYPE_KEYWORD.test(name)) return undefined;
  const isTakenApart = /[{,]\s*$/.test(before) && ENDS_PATTERN.test(after);
  const isOther = isKey(match) || isDefining(match) || (isMember(match) && !isCoinedName(name));
  return isTakenApart || !isOther ? "weak" : undefined;
}

/** Whether a key is set in an object of its own type, as in `Cart{total: 0}` or `Cart(total=0)`. */
const isInConstruction = ({ before, qualifiers }: Surroundings): boolean =>
  new RegExp(String.raw`\b(?:${[...qualifiers.map(escapeRegExp), "Self"].join("|")}) ?[({][^{}]*$`).test(before);

/**
 * A constant, a variable or a field is also used where nothing runs: in a type, a pattern, an attribute or as what is assigned.
 * So only the resolver can show such a match to be something else. `isHome` is for the file that defines it.
 */
export function asValue(match: Surroundings, isHome: boolean): Strength {
  const { name, before, after } = match;
  if (isQuoted(match) && !isInterpolated(match)) return inAnything(match);
  if (isRepetition(match) || isDefining(match)) return undefined;
  if (isQualified(match)) return "strong";
  // Ruby's `@total` is of the object whose code it is in, so the resolver has seen most that matter.
  if (/(?<![\w@])@$/.test(before) && /^[a-z]/.test(name) && !isHome) return "weak";
  const mayBeLabel = isKey(match) && (/[({,]\s*$/.test(before) || (/^\??:/.test(after) && /(?:;|\n)\s*$/.test(before)));
  return (mayBeLabel ? isInConstruction(match) : isHome || isCoinedName(name)) ? "strong" : "weak";
}

/** A shell and PHP expand `$name` in a string, and Rust's format strings take `{name}`. */
export const isInterpolated = ({ before, after }: Surroundings): boolean =>
  /(?<!\\)\$$/.test(before) || (/(?<!\{)\{$/.test(before) && /^[:}]/.test(after));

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
  const line = lineOf(match);
  if (isInTemplate({ ...match, before: line }) && !QUOTED_IN_TEMPLATE.test(line)) return "strong";
  if (/(?:^|\n)[ \t]*(?:>>>|\.\.\.|iex>) [^\n]*$/.test(before)) return inExample(match);
  // Docstrings quote a name in backticks, and a module may be named for its function.
  if (/[:\s]`[~.\w]*$/.test(before) ? /^(?:\(\))?`/.test(after) : isImported(match)) return undefined;
  // `Cart#total` is how people write of a method, and how JUnit's `@MethodSource` names one.
  if (/["' ][A-Z]\w*#$/.test(before)) return REFLECTION.test(before.replace(/\w+#$/, "")) ? "strong" : undefined;
  if (WORDS_FOR_PEOPLE.test(before) || RELATIVE_SPECIFIER.test(before)) return undefined;
  // A selector has a colon for each argument.
  const endsName =
    (/^["']/.test(after) || (/^:[\w:]*"/.test(after) && REFLECTION.test(before))) &&
    /["'](?:\w+ ?= ?)?[\w./\\:@#]*$/.test(before);
  if (endsName && (isQualified(match) || REFLECTION.test(before) || /^.\]\(/.test(after))) return "strong";
  // Spring's expressions call a bean as `@name`, and an argument as `#name`.
  if (isCalled(match) && /(?<!\w)[@#][a-z]\w*\??\.$/.test(before)) return "strong";
  const isWhole = /["'](?:[\w\\]+(?:[.:@#]|::))*$/.test(before) && endsName && ENDS_VALUE.test(after);
  const isExpression = isMember(match) && (isCalled(match) ? !isInSentence(match) : QUERY.test(line));
  return isWhole || isExpression ? "weak" : inAnything(match);
}

/** A command or an expression, in a setting, a build script or a language that drives others. */
export function inCommand(match: Surroundings): Strength {
  const isPlain = isCoinedName(match.name) && (isCalled(match) || isQualified(match) || isImportedName(match));
  return isPlain && !isInSentence(match) ? "strong" : inAnything(match);
}

/** A schema's name in another language. A query is no sentence, however it reads. */
export const ofSchema = (match: Surroundings): Strength => (isCoinedName(match.name) ? "strong" : inAnything(match));

/** An example in a doc comment, which a test runner runs. */
export const inExample = (match: Surroundings): Strength =>
  isCalled(match) && isQualified(match) ? "strong" : (inCommand(match) ?? (isCalled(match) ? "weak" : undefined));

/** Configuration names a function as a value. */
export function inData(match: Surroundings): Strength {
  const { name, before, after } = match;
  if (!ENDS_VALUE.test(after.replace(/^:(?=")/, ""))) return inCommand(match);
  if (isQualified(match) || (isCoinedName(name) && /(?:[:=] *["']?#?|>)$/.test(before))) return "strong";
  return STARTS_VALUE.test(before) ? "weak" : inAnything(match);
}

/** A file of an unknown kind may be code. */
export function inUnknown(match: Surroundings): Strength {
  // Lisps call a function as `(name` or `(module/name`.
  const isUsed = isCalled(match) || (/\((?:[\w.-]+\/|\.)?$/.test(match.before) && match.after.startsWith(" "));
  if (!isUsed) return inData(match) ?? (isKey(match) || isInPath(match) || isInSentence(match) ? undefined : "weak");
  return isCoinedName(match.name) || (isQualified(match) && !isInSentence(match)) ? "strong" : "weak";
}

/** `hasExpressions` is for a template language that is made for the symbol's own language. */
export function inMarkup(match: Surroundings, hasExpressions: boolean): Strength {
  const { name, before, after } = match;
  const isTag = /^[A-Z]/.test(name) && /<(?:\w+\.)?$/.test(before);
  const isImport = /(?:^|\n)import [^\n]*$/.test(before);
  const isLabel = /[\w,({] +$|[({]$/.test(before) ? /^: /.test(after) : before.endsWith(" :") && /^ *=>/.test(after);
  if (isLabel && isInTemplate(match)) return "weak";
  if (QUOTED_IN_TEMPLATE.test(lineOf(match)) && !/[#$]\{[^}]*$/.test(before)) return inString(match);
  if (isInTemplate(match) || (hasExpressions && (isTag || isImport || OPEN_EXPRESSION.test(before)))) return "strong";
  if (/=["'][^"'\n]*$/.test(before)) return inData(match);
  if (!isCalled(match) || isInSentence(match)) return undefined;
  return (hasExpressions || isQualified(match)) && isMember(match) ? "strong" : "weak";
}
