// A compiler expands the macros in a declaration's head to keywords or to nothing, and a parser cannot. But a declaration
// has one type and one name, so any other word in its head is such a macro, and is blanked out.
import { preferring } from "../../collections.js";
import { blank, words } from "../../syntax/nodes.js";
import { blankedAt, withoutProse } from "../../syntax/recovery.js";
import type { Span } from "../../text/spans.js";

const TYPES = words("void bool char short int long signed unsigned float double auto decltype typeof __typeof__");
const TAGS = words("class struct union enum namespace");
const SPECIFIERS = words(
  `const constexpr consteval constinit explicit export extern final friend inline mutable noexcept override register restrict static
  template thread_local throw try typedef typename using virtual volatile alignas asm __asm__ _Atomic _Complex`,
);

/** What may follow a class's name: the keyword, or a macro for it. */
export const FINAL = String.raw`(?:final|sealed|\w*_(?:FINAL|SEALED)\w*)\b`;
const IS_FINAL = new RegExp(`^${FINAL}`);

const ACCESS_LABELS = /^(?:\s*(?:public|protected|private)\b[\w ]*:)*/;
/** A pointer mark, or a name with its qualifier, its template arguments and its round brackets. */
const WORD =
  /\s*(?:([*&]+)|((?:(?:::\s*)?~?\w+(?:\s*<[^>]*>)?(?=\s*::)\s*)*(?:::\s*)?~?\w+)(?:\s*<[^>]*>)?\s*(\([^)]*\))?)/gy;

const PARAMETERS = /^\s*(?:void)?\s*$|\w[\s*&]+\w|\*\s*(?:,|$)/;
const TYPE_ARGUMENT = /(?:^|,)\s*(?:const|unsigned|bool|int|long|double)\b/;
/** With the comments above it. */
const MAX_HEAD_LENGTH = 20_000;

interface Word extends Span {
  readonly name: string;
  /** The inside of its round brackets. */
  readonly list?: Span;
}

const isKeyword = ({ name }: Word): boolean => TYPES.has(name) || TAGS.has(name) || SPECIFIERS.has(name);
const isPointer = ({ name }: Word): boolean => name === "";
const looksLikeMacro = ({ name }: Word): boolean =>
  /^(?:[^a-z]+|_[A-Z]\w*_|_N(?:ullable|onnull)|__\w+|\w+_[A-Z]{3,})$/.test(name);

/** `text` with whatever stands inside round or angle brackets blanked out. */
function flattened(text: string): string {
  let depth = 0;
  const outer = text.replace(/[()]|[^()]+/g, (part) => {
    if (part === "(") return depth++ === 0 ? part : " ";
    return (part === ")" ? --depth : depth) > 0 ? blank(part) : part;
  });
  return outer.replace(/(?<=<)(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*(?=>)/g, blank);
}

/** The words of a head, up to its first sign that is none, or to an operator's name. */
function wordsIn(code: string, { start, end }: Span): Word[] {
  const head = flattened(code.slice(start, end))
    .replace(ACCESS_LABELS, blank)
    .replace(/\b(operator|requires)\b[^]*/, "$1()");
  return Array.from(head.matchAll(WORD), ({ 0: all, 2: name = "", 3: list, index }) => {
    const to = Math.min(start + index + all.length, end);
    return {
      name,
      start: start + index + all.search(/\S/),
      end: list ? to : start + index + all.trimEnd().length,
      list: list ? { start: to - list.length + 1, end: to - 1 } : undefined,
    };
  });
}

/** Where among its words a head has the name that it declares. */
function nameIndexOf(head: readonly Word[], code: string): number {
  const isCalled = (word: Word, at: number): boolean =>
    word.list !== undefined &&
    !isKeyword(word) &&
    !/^\s*\d/.test(code.slice(word.list.start, word.list.end)) &&
    (head.slice(0, at).some(({ name }) => !SPECIFIERS.has(name)) || !head.slice(at + 1).some(({ list }) => list));
  const callee = head.findIndex((word, at) => isCalled(word, at) && !looksLikeMacro(word));
  if (callee !== -1) return callee;
  const last = head.findLastIndex((word) => !SPECIFIERS.has(word.name));
  const [word, before] = [head[last], head[last - 1]];
  if (!word || isPointer(word) || isKeyword(word)) return head.length;
  if (!looksLikeMacro(word) || (word.list && PARAMETERS.test(code.slice(word.list.start, word.list.end)))) return last;
  // In `int count GUARDED_BY(lock)`, a type and a name stand before the last word.
  const isName = before && !isKeyword(before) && !isPointer(before) && !looksLikeMacro(before);
  const isType = (each: Word): boolean =>
    !SPECIFIERS.has(each.name) && !TAGS.has(each.name) && (word.list !== undefined || !looksLikeMacro(each));
  return isName && head.slice(0, last - 1).some(isType) ? last - 1 : last;
}

/** Of the words before a name, the one that is its type. It is undefined where keywords are. */
function typeAmong(before: readonly Word[]): Word | undefined {
  if (before.some((word) => TYPES.has(word.name))) return undefined;
  const pointer = before.findIndex(isPointer);
  const tag = before.findLastIndex((word) => TAGS.has(word.name));
  const names = before.slice(tag + 1, pointer === -1 ? undefined : pointer).filter((word) => !isKeyword(word));
  const signs: ((word: Word) => boolean)[] = [
    ({ list }) => !list,
    ({ name }) => name.endsWith("_t"),
    (word) => !looksLikeMacro(word),
    // A calling convention, as `__stdcall`, follows the type.
    ({ name }) => !name.startsWith("__"),
  ];
  return signs.reduce<readonly Word[]>((likely, sign) => preferring(likely, sign), names).at(-1);
}

/** The words that are neither a keyword, nor the name at `at`, nor its type. */
function macrosIn(head: readonly Word[], at: number, hasType: boolean, code: string): Word[] {
  const name = head[at];
  const type = hasType ? typeAmong(head.slice(0, at)) : undefined;
  const isMacro = (word: Word): boolean => word !== type && !isKeyword(word) && !isPointer(word);
  const list = name?.list && !looksLikeMacro(name) ? name.list : { start: 0, end: 0 };
  const inParameters = [...flattened(code.slice(list.start, list.end)).matchAll(/[^,]+/g)].flatMap(
    ({ 0: text, index }) => {
      const parameter = wordsIn(code, { start: list.start + index, end: list.start + index + text.length });
      return macrosIn(parameter, nameIndexOf(parameter, code), true, code).filter(looksLikeMacro);
    },
  );
  return [...head.slice(0, at).filter(isMacro), ...inParameters, ...head.slice(at + 1).filter(isMacro)];
}

/** Whether a head that ends with a brace is that of a type or a namespace. */
function opensType(head: readonly Word[]): boolean {
  const isFunction = (word: Word): boolean => word.list !== undefined && !looksLikeMacro(word) && !isKeyword(word);
  return TAGS.has(head.findLast((word) => TAGS.has(word.name) || isFunction(word))?.name ?? "");
}

export function withoutMacros(text: string): string {
  const code = withoutProse(text);
  const types = new Set<string | undefined>();

  function macrosBefore(mark: string, head: readonly Word[], isType: boolean): readonly Word[] {
    // A macro may stand for whole members, or for a declaration, and then take a type.
    const takesType = ({ list }: Word): boolean => !!list && TYPE_ARGUMENT.test(code.slice(list.start, list.end));
    if (mark === "}") return head.filter(looksLikeMacro);
    if (mark === ";" && head.length === 1)
      return head.filter((word) => looksLikeMacro(word) && !types.has(word.name) && takesType(word));
    const at = isType ? head.findLastIndex(({ name }) => !IS_FINAL.test(name)) : nameIndexOf(head, code);
    const { name = "", list } = head[at] ?? {};
    if (isType) types.add(name);
    const isConstructor = list !== undefined && (types.has(name) || /~|\b(\w+)(?:<[^>]*>)?::\1$/.test(name));
    return macrosIn(head, at, !isType && !isConstructor, code);
  }

  const macros: Word[] = [];
  // The bodies of functions, and the values in braces, are passed over.
  let [start, skipped, brackets] = [0, 0, 0];
  for (const { 0: mark, index } of code.matchAll(/[;{}()]/g)) {
    if (skipped > 0) skipped += Number(mark === "{") - Number(mark === "}");
    else if (mark === "(" || mark === ")") {
      brackets = Math.max(0, brackets + (mark === "(" ? 1 : -1));
      continue;
    } else if (brackets > 0) continue;
    else if (index - start < MAX_HEAD_LENGTH) {
      const head = wordsIn(code, { start, end: index });
      const isType = mark === "{" && opensType(head) && !flattened(code.slice(start, index)).includes("=");
      macros.push(...macrosBefore(mark, head, isType));
      const holdsDeclarations = isType ? !head.some(({ name }) => name === "enum") : head.at(-1)?.name === "extern";
      if (mark === "{" && !holdsDeclarations) skipped = 1;
    }
    start = index + 1;
  }
  return blankedAt(text, macros);
}
