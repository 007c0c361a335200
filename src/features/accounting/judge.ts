// Which rule of `appearance.ts` fits a match, by the kind of file that it stands in and the part of that file.
import { once } from "../../memoise.js";
import { isCoinedName } from "../../syntax/names.js";
import { holdsValue, type SymbolKind } from "../../syntax/symbol.js";
import { covers, spanAt, type Span } from "../../text/spans.js";
import { inAnything, inCommand, inData, inExample, inMarkup, inString, inTracedCode, inUnknown } from "./appearance.js";
import {
  asValue,
  isAccessor,
  isAfterQuote,
  isCalled,
  isDefining,
  isInCommentLine,
  isInterpolated,
  isInTemplate,
  isInTitle,
  isMember,
  isPlainVariable,
  ofSchema,
  type Strength,
  type Surroundings,
} from "./appearance.js";
import { drivesOthers, isData, isMarkup, isSchema, mayCallInto, runtimeOf } from "./runtimes.js";

/** The symbol whose name is accounted for. */
export interface Subject {
  readonly name: string;
  /** The file that defines it. */
  readonly path: string;
  readonly qualifiedName?: string;
  readonly exported?: boolean;
  readonly kind?: SymbolKind;
  /** It is used as a value, and so may be given to a template though it is not exported. */
  readonly isHandedOn?: boolean;
  /** Its lines, where its file no longer has them. */
  readonly formerText?: string;
}

/** Whether PHP's `$name` may mean it in a file. A closure goes by the variable that it is given to. */
export const mayBeVariable = ({ kind, exported, path: home }: Subject, path: string): boolean =>
  kind === "variable" || (kind === "function" && !exported && path === home);

const SCRIPT = /<script\b[^<>]{0,200}(?<part>>[^]*?(?:<\/script|$))|^---\n[^]*?\n---/g;
/** Styles, and the comments and examples of an MDX page. */
const INERT =
  /<style\b[^]*?(?:<\/style|$)|\{\/\*[^]*?(?:\*\/|$)|```(?<=(?:^|\n) *```)[^]*?(?:\n *```|$)|`(?<![`={]`|\w\(`)[^`\n$]{1,200}`/g;

/** A generated reference page has each symbol's name in its attributes. */
const DOCUMENTATION_PAGE = /(?:^|\/)(?:docs?|apidocs|javadoc)\/.*\.html$/;

/** Each match, or the group `part` that ends it. */
const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: whole, groups }) => ({
    start: index + whole.length - (groups?.part ?? whole).length,
    end: index + whole.length,
  }));

function isWithin(spans: readonly Span[], offset: number): boolean {
  const span = spanAt(spans, offset);
  return span !== undefined && covers(span, offset);
}

/** The comments that a compiler reads: a Rust example, which runs as a test, and Go's link to a name of another package. */
const LIVE_COMMENT = {
  rust: /^[ \t]*\/\/[/!] ?```(?!text|ignore|toml|json|sh|bash).*\n(?:[ \t]*\/\/[/!].*\n)*?[ \t]*\/\/[/!] ?```/gm,
  go: /^\/\/go:linkname .*/gm,
};

/** A string that is run as code: the first argument of `eval`, `exec` or Ruby's `class_eval`, which may be a here-document or in `%{ }`. */
const EVALUATED =
  /(?:\b(?:class|module|instance)_eval|(?<![\w.])(?:eval|exec))[ (]+(?:<<[-~]?["']?(\w+)[^]{0,20000}?^[ \t]*\1$|%[qQ]?[{([](?:\n[^]{0,20000}?^[ \t]*[})\]]|.*)|f?("""|["'`])[^]{0,20000}?(?<!\\)\2)/gm;

type Judge = (match: Surroundings, offset: number) => Strength;

/** How to judge the matches of one file that are outside its comments and strings. */
function judgeOfCode(
  path: string,
  text: string,
  subject: Subject,
  isTraced: boolean,
  inScript: (match: Surroundings) => Strength,
): Judge {
  const [runtime, home] = [runtimeOf(path, text), runtimeOf(subject.path)];
  const isForeign = runtime !== undefined && runtime !== home;
  const inCode: Judge = (match) => {
    if (isInTitle(match)) return undefined;
    if (!isTraced) return "strong";
    if (runtime === "php" ? !mayBeVariable(subject, path) && isPlainVariable(match) : isAccessor(match))
      return undefined;
    return holdsValue(subject.kind)
      ? asValue(match, path === subject.path)
      : inTracedCode(match, subject.kind === "function" || subject.kind === "method");
  };
  // Any language can call C, or be called from it. Between other languages, a shared name is seldom a binding.
  const inForeign: Judge = (match) => {
    if (!isCalled(match) || (home !== "native" && runtime !== "native")) return inScript(match);
    return home === "native" && isCoinedName(match.name) ? "strong" : "weak";
  };
  if (!isForeign && !isMarkup(path)) return runtime ? inCode : isData(path) ? inData : inUnknown;
  const scripts = isMarkup(path) || runtime === "php" ? spansOf(text, SCRIPT) : [];
  const inert = isMarkup(path) ? spansOf(text, INERT) : [];
  return (match, offset) => {
    if (isWithin(inert, offset)) return undefined;
    if (home === "javascript" && isWithin(scripts, offset)) return inCode(match, offset);
    // A script in a plain page calls only JavaScript, but a template's delimiters work there too.
    if (!runtime && isWithin(scripts, offset) && !isInTemplate(match)) return undefined;
    if (isForeign) return inForeign(match, offset);
    const strength = inMarkup(match, runtime !== undefined);
    return strength && DOCUMENTATION_PAGE.test(path) && !isInTemplate(match) ? "weak" : strength;
  };
}

/** How strong a match is in each context, since only a parse can tell which one it has. */
export type Strengths = Partial<Record<"code" | "string" | "comment", Strength>>;

/** `isTraced` says that a resolver has read the file, and `isCodeSettled` that none of its code can mean the subject. */
export function judgeFor(
  path: string,
  text: string,
  subject: Subject,
  { isTraced, isCodeSettled, qualifiers }: { isTraced: boolean; isCodeSettled: boolean; qualifiers: readonly string[] },
): (match: Surroundings, offset: number) => Strengths {
  // A script that names the subject's module or type may well run it, whatever its own language.
  const isDriver = drivesOthers(path) && qualifiers.some((each) => text.includes(each));
  const inScript = isSchema(subject.path) ? ofSchema : isDriver ? inCommand : inAnything;
  // A Markdown page with a script is read as MDX is.
  const inCode = judgeOfCode(path.replace(/\.md$/, ".mdx"), text, subject, isTraced, inScript);
  const isPeer = isTraced || mayCallInto(path, subject.path);
  const runtime = runtimeOf(path);
  const expands = isTraced && holdsValue(subject.kind) && (runtimeOf(path, text) === "bash" || runtime === "rust");
  const live = isPeer && (runtime === "rust" || runtime === "go") ? spansOf(text, LIVE_COMMENT[runtime]) : [];
  const runsStrings = isTraced && (runtime === "ruby" || runtime === "python" || runtime === "javascript");
  const evaluated = once(() => (runsStrings ? spansOf(text, EVALUATED) : []));
  return (match, offset) => {
    if (isWithin(live, offset)) return { comment: runtime === "go" ? inData(match) : inExample(match) };
    // With no quote before it, it is in no string, and the file is spared a parse.
    if ((isCodeSettled && !isAfterQuote(match)) || isInCommentLine(match)) return {};
    // A template's `.Total` is some object's, and only an import could make it the module's.
    if (isCodeSettled && subject.qualifiedName === subject.name && isMember(match) && isInTemplate(match)) return {};
    const code = isCodeSettled ? undefined : inCode(match, offset);
    if (isWithin(evaluated(), offset) && !isDefining(match)) return { code, string: "strong" };
    return { code, string: expands && isInterpolated(match) ? code : (isPeer ? inString : inScript)(match) };
  };
}
