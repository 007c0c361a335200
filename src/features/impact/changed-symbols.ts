// Which definitions differ between two versions of a file, and how.
import { groupBy } from "../../collections.js";
import { COMPONENT_LANGUAGES, languageIdOf, languageOf } from "../../languages/catalog.js";
import { syntaxOf } from "../../languages/symbols.js";
import { componentSymbol } from "../../model/components.js";
import type { TextSpan } from "../../syntax/grammar.js";
import { qualifierOf } from "../../syntax/names.js";
import { wholeWordOffsets } from "../../syntax/positions.js";
import { holdsValue, wholeSignatureOf, type CodeSymbol, type SymbolKind } from "../../syntax/symbol.js";
import { excerptAround } from "../../text/excerpt.js";
import { countNewlines, splitLines } from "../../text/lines.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { claimsToOverride } from "../calls/conventions.js";

export interface ChangedSymbol {
  readonly path: string;
  /** The line is in the old file for a removed symbol, and else in the new. */
  readonly line: number;
  readonly name: string;
  readonly qualifiedName: string;
  readonly kind: SymbolKind;
  readonly change: "added" | "modified" | "signature-changed" | "removed";
  /** Other files could use it before the change. */
  readonly wasExported: boolean;
  readonly isPrototype?: true;
  /** A removed method that said it overrides another, which its callers now get. */
  readonly wasOverride?: boolean;
  /** Only its comments or its docstring differ, so it breaks nothing. */
  readonly isCommentOnly?: true;
  /** The lines of a removed symbol. */
  readonly formerText?: string;
  /** The signature that was changed, which `before` may cut short. */
  readonly formerSignature?: string;
  readonly before?: string;
  readonly after?: string;
}

/** Only the words before its name count, as a class's constructor may have private parameters. */
export const wasPrivate = ({ name, before = "" }: ChangedSymbol): boolean =>
  /\bprivate\b(?!\(set| protected)/.test(before.slice(0, wholeWordOffsets(before, name)[0]));

interface Version {
  readonly path: string;
  readonly text: string;
}

interface SymbolVersion {
  readonly symbol: CodeSymbol;
  readonly signatures: readonly string[];
  /** Its lines, without those of the definitions inside it. */
  readonly ownText: string;
  /** The same without comments. */
  readonly ownCode: string;
}

const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

/** A comment that a tool acts on is code. */
const DIRECTIVE = /^\/\/(?:go:|export )|@(?:Route|ORM|Assert|dataProvider)\b/;

/** The text with its comments and docstrings taken out, and its line breaks kept. */
export function withoutComments(text: string, spans: readonly TextSpan[]): string {
  let [code, copied] = ["", 0];
  for (const { start, end, context } of spans) {
    const part = text.slice(start, end);
    const isDocstring =
      context === "string" &&
      /^r?(?:"""|''')/.test(part) &&
      /(?:^|:(?: *#.*)?\n)\s*$/.test(text.slice(Math.max(0, start - 200), start));
    if (start < copied || (context !== "comment" && !isDocstring) || DIRECTIVE.test(part)) continue;
    code += text.slice(copied, start) + "\n".repeat(countNewlines(part));
    copied = end;
  }
  return code + text.slice(copied);
}

/** A version's definitions by qualified name, so that overloads count as one. */
async function definitionsIn({
  path,
  text,
}: Version): Promise<{ byName: Map<string, SymbolVersion>; topLevelCode: string; isWhole: boolean }> {
  const { symbols: parsed, spans } = await syntaxOf(path, text, true);
  const { symbols, status } = parsed;
  const [written, code] = [splitLines(text), splitLines(withoutComments(text, spans))];
  const outer = symbols.filter((symbol) => !symbol.local);
  const owners: (CodeSymbol | undefined)[] = [];
  // Source order puts a member after its class, so the innermost definition claims a line last.
  for (const symbol of outer)
    for (let line = symbol.range.start; line <= symbol.range.end; line++) owners[line - 1] = symbol;
  const ownLines = (lines: readonly string[], { range, line, qualifiedName }: CodeSymbol): string[] =>
    lines.slice(range.start - 1, range.end).filter((text, at) => {
      const number = range.start + at;
      return text.trim() !== "" && (number === line || owners[number - 1]?.qualifiedName === qualifiedName);
    });
  const byName = new Map<string, SymbolVersion>();
  for (const [name, overloads] of groupBy(outer, (symbol) => symbol.qualifiedName)) {
    const [symbol] = overloads;
    const signatures = overloads.map(wholeSignatureOf);
    const own = (lines: readonly string[]): string =>
      overloads.flatMap((overload) => ownLines(lines, overload).map((line) => line.trimEnd())).join("\n");
    if (symbol) byName.set(name, { symbol, signatures, ownText: own(written), ownCode: own(code) });
  }
  const topLevelCode = withoutSpaces(
    code
      .filter((_, at) => !owners[at] || owners[at].kind === "module")
      .sort()
      .join(""),
  );
  return { byName, topLevelCode, isWhole: status === "parsed" || status === "unsupported" };
}

/** Annotations and compiler attributes, with up to three levels of brackets. They change no call. */
const ATTRIBUTE =
  /(?:@[A-Z][\w.]*|\b__(?:attribute__|declspec) ?)(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?|^(?:\[\[[^\]]*\]\] *)+/g;

/** What a formatter adds or takes away: separators, a union's first bar, and the brackets of a lone parameter. */
const LAYOUT = /[,;\\]|(?<=[=:(<])\||(?<==(?:async)?)\((?=\w+\)$)|(?<==(?:async)?\(\w+)\)$/g;
/** What a constructor hands to its members or its base, in C++ and C#. */
const INITIALISERS = /(?<=\)) ?: [\w:<>]+ ?[({].*/;

/** A new value of a constant or a field breaks no caller, and nor does C++'s `override` in the place of `virtual`. */
function declarationOf({ kind }: CodeSymbol, signature: string): string {
  const bare = signature.replace(ATTRIBUTE, "").replace(/^virtual (.*)/, "$1 override");
  const head = holdsValue(kind) ? bare.replace(/=(?!>).*/, "") : bare;
  return withoutSpaces(kind === "constructor" ? head.replace(INITIALISERS, "") : head)
    .replace(LAYOUT, "")
    .replaceAll("'", '"');
}

const changeOf = (path: string, symbol: CodeSymbol, change: ChangedSymbol["change"]): ChangedSymbol => {
  const { line, name, qualifiedName, kind, isPrototype, exported } = symbol;
  return { path, line, name, qualifiedName, kind, isPrototype, change, wasExported: exported };
};

const saysItOverrides = ({ symbol, ownCode }: SymbolVersion): boolean =>
  symbol.kind === "method" &&
  claimsToOverride(symbol.name, ownCode.slice(0, ownCode.indexOf(`${symbol.name}(`)), ownCode);

/** Each platform's version of a function counts by itself, so one may change while its twin keeps the signature. */
function lostSignature(old: SymbolVersion, now: SymbolVersion): string | undefined {
  const kept = groupBy(now.signatures, (signature) => declarationOf(now.symbol, signature));
  const isShorter = now.signatures.length < old.signatures.length;
  return old.signatures.find((signature) => {
    const same = kept.get(declarationOf(old.symbol, signature));
    return (isShorter ? same : same?.pop()) === undefined;
  });
}

/** Both are cut to the same part, if they are long. */
function aroundDifference(before: string, after: string): [string, string] {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  return [excerptAround(before, at + 1), excerptAround(after, at + 1)];
}

function compareDefinitions(
  path: string,
  old: SymbolVersion | undefined,
  now: SymbolVersion | undefined,
): ChangedSymbol[] {
  const symbol = (now ?? old)?.symbol;
  if (!symbol) return [];
  const common = { ...changeOf(path, symbol, "modified"), wasExported: old?.symbol.exported ?? false };
  if (!old) return [{ ...common, change: "added" }];
  const former = { before: old.symbol.signature, formerText: old.ownText };
  if (!now) return [{ ...common, ...former, change: "removed", wasOverride: saysItOverrides(old) }];
  const lost = lostSignature(old, now);
  if (lost !== undefined || (old.symbol.exported && !symbol.exported)) {
    const gained = now.signatures.find((signature) => !old.signatures.includes(signature));
    const [before, after] = aroundDifference(lost ?? old.symbol.signature, gained ?? symbol.signature);
    const mark = symbol.exported || !old.symbol.exported ? "" : " (not exported)";
    return [{ ...common, change: "signature-changed", formerSignature: lost, before, after: after + mark }];
  }
  if (old.ownText === now.ownText) return [];
  return [{ ...common, change: "modified", isCommentOnly: old.ownCode === now.ownCode || undefined }];
}

/** A field that has a value of its own, may be left out, or is hidden asks nothing of those who make an object. */
const NEEDS_NO_VALUE = /=|\w\?:|\?$|\{|\b(?:private|protected|static)\b/;

/** The types that are made or matched otherwise, though their own line is as it was: they gained a field or a case, or lost a constructor. */
function reshapedTypes(changes: readonly ChangedSymbol[], now: ReadonlyMap<string, SymbolVersion>): ChangedSymbol[] {
  const constructed = new Set(
    [...now.values()].flatMap(({ symbol }) => (symbol.kind === "constructor" ? qualifierOf(symbol) : [])),
  );
  const redefined = new Set(
    changes.flatMap(({ change, qualifiedName }) => (change === "modified" ? [] : qualifiedName)),
  );
  const sealed = [...now.values()].flatMap(({ symbol }) => (/\bsealed\b/.test(symbol.signature) ? symbol : []));
  // The subtypes of a sealed type are its cases.
  const sealedBaseOf = ({ kind, name, qualifiedName }: ChangedSymbol): string | undefined => {
    const head = kind === "class" ? now.get(qualifiedName)?.symbol.signature.split(/\W+/) : undefined;
    return sealed.find((base) => base.name !== name && head?.includes(base.name))?.qualifiedName;
  };
  return Array.from(groupBy(changes, (each) => sealedBaseOf(each) ?? qualifierOf(each))).flatMap(([owner, members]) => {
    const [type, { path }] = [now.get(owner)?.symbol, members[0]!];
    if (!type || redefined.has(owner)) return [];
    const takesFields = languageOf(path)?.takesItsFields?.(type.kind) === true && !constructed.has(owner);
    const reshapes = (member: ChangedSymbol): boolean => {
      const { kind, change, qualifiedName } = member;
      if (kind === "constructor" || change !== "added") return kind === "constructor" && change === "removed";
      if (kind === "enum-member" || sealedBaseOf(member)) return true;
      return takesFields && kind === "property" && !NEEDS_NO_VALUE.test(now.get(qualifiedName)!.symbol.signature);
    };
    return members.some(reshapes) ? changeOf(path, type, "signature-changed") : [];
  });
}

const COLUMN =
  /(?<=[(,]\s*["`[]?)(?!(?:constraint|primary|foreign|unique|key|index|check)\b)[a-z_]\w*(?=["`\]]?\s+[a-z])/gi;

/** A column is no symbol, since every migration would then define the names of the code's fields. */
function lostColumns({ path, qualifiedName }: ChangedSymbol, old: SymbolVersion, now: SymbolVersion): ChangedSymbol[] {
  const kept = new Set(now.ownCode.toLowerCase().match(COLUMN));
  return [...new Set(old.ownCode.match(COLUMN))]
    .filter((name) => !kept.has(name.toLowerCase()))
    .map((name) => ({
      path,
      line: old.symbol.line,
      name,
      qualifiedName: `${qualifiedName}.${name}`,
      kind: "property",
      change: "removed",
      wasExported: true,
    }));
}

export interface SymbolChanges {
  readonly symbols: readonly ChangedSymbol[];
  /** The types whose objects are now made otherwise. They are traced, and are not among `symbols`. */
  readonly reshaped: readonly ChangedSymbol[];
  /** Code outside every definition differs, such as an import. */
  readonly isTopLevelChanged?: boolean;
  /** A side was too large, missing or not wholly parsed, so `symbols` may be incomplete. */
  readonly isUncertain: boolean;
}

const packageOf = ({ text }: Version): string | undefined => /^package +([\w.]+)/m.exec(text)?.[1];

export async function compareSymbols(before: Version, after: Version): Promise<SymbolChanges> {
  const { path, text } = after;
  const old = await definitionsIn(before);
  const now = await definitionsIn(after);
  const names = new Set([...now.byName.keys(), ...old.byName.keys()]);
  // A package is no part of a qualified name, though what leaves one is gone for those who import it.
  const isRepackaged = runtimeOf(path) === "jvm" && packageOf(before) !== packageOf(after);
  const symbols = [...names].flatMap((name) => {
    const [was, is] = [old.byName.get(name), now.byName.get(name)];
    return isRepackaged && was?.symbol.depth === 0
      ? [...compareDefinitions(before.path, was, undefined), ...compareDefinitions(path, undefined, is)]
      : compareDefinitions(path, was, is);
  });
  for (const table of symbols.filter(({ kind, change }) => kind === "table" && change === "modified"))
    symbols.push(...lostColumns(table, old.byName.get(table.qualifiedName)!, now.byName.get(table.qualifiedName)!));
  // A component is its whole file, markup included.
  const isEdited = before.text !== "" && text !== "" && before.text !== text;
  if (isEdited && COMPONENT_LANGUAGES.has(languageIdOf(path)))
    symbols.push(changeOf(path, componentSymbol(path, text), "modified"));
  return {
    symbols,
    reshaped: reshapedTypes(symbols, now.byName),
    isTopLevelChanged: isEdited && old.topLevelCode !== now.topLevelCode,
    isUncertain: !old.isWhole || !now.isWhole,
  };
}
