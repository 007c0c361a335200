// A line scan that finds comments and likely definitions, and cuts code at them. It is a guess; `syntax/` has the truth.
import type { DefinitionPattern, Language } from "../languages/language.js";
import { PassageList, type Passage, type ScannedText } from "./passages.js";

export interface ScannedDefinition {
  readonly kind: DefinitionPattern["kind"];
  /** From 0. */
  readonly line: number;
  /** Byte offsets of the name. */
  readonly start: number;
  readonly end: number;
  readonly isNested: boolean;
}

export const LineType = { Blank: 0, Code: 1, Comment: 2, Attribute: 3 } as const;

export interface ScannedCode {
  readonly passages: readonly Passage[];
  readonly definitions: readonly ScannedDefinition[];
  readonly lineTypes: Uint8Array;
}

/** A run of constants shares a passage until it has this many bytes. */
const CUT_AT_VALUE = 500;
const CUT_AT_BLANK = 1_200;
const CUT_ANYWHERE = 2_400;
/** Text in no known language has no definitions to cut at. */
const CUT_BLOCK_AT_BLANK = 400;
/** Bounds what a pattern can spend on one line. */
const MAX_DEFINITION_LINE = 400;

/** After a blank line, these carry a definition on although they are not indented under it. */
const CONTINUES = /[})\]{]|end\b|#\s*(?:if|el|endif)|\w+:\s*\n|(?:rescue|ensure|else|where)\b/y;

const isSpace = (code: number): boolean => code === 32 || code === 9;

function startsWithAny(text: string, starts: readonly string[] | undefined, at: number): boolean {
  const code = text.charCodeAt(at);
  if (starts) for (const start of starts) if (start.charCodeAt(0) === code && text.startsWith(start, at)) return true;
  return false;
}

function classifyLines(
  { text, lineStarts }: ScannedText,
  language: Language | undefined,
): { lineTypes: Uint8Array; indents: Uint32Array } {
  const lineTypes = new Uint8Array(lineStarts.length - 1);
  const indents = new Uint32Array(lineTypes.length);
  const [open, close = ""] = language?.blockComment ?? [];
  let nextOpen = open ? text.indexOf(open) : -1;
  let commentEnd = 0;
  for (let line = 0; line < lineTypes.length; line++) {
    const end = lineStarts[line + 1]!;
    let at = lineStarts[line]!;
    while (at < end && isSpace(text.charCodeAt(at))) at++;
    indents[line] = at - lineStarts[line]!;
    if (at === end || text.charCodeAt(at) === 10) continue;
    const isComment = at < commentEnd || at === nextOpen || startsWithAny(text, language?.lineComments, at);
    lineTypes[line] = isComment
      ? LineType.Comment
      : startsWithAny(text, language?.attributes, at)
        ? LineType.Attribute
        : LineType.Code;
    while (open && nextOpen !== -1 && nextOpen < end) {
      // In the middle of a line, `/*` may be inside a string. A quote mark opens a block wherever it stands.
      const closeAt = nextOpen === at || open === close ? text.indexOf(close, nextOpen + open.length) : -1;
      if (closeAt !== -1) commentEnd = closeAt + close.length;
      nextOpen = text.indexOf(open, Math.max(commentEnd, nextOpen + open.length));
    }
  }
  return { lineTypes, indents };
}

function matchDefinition(text: string, at: number, isIndented: boolean, patterns: readonly DefinitionPattern[]) {
  for (const { kind, pattern, topLevel } of patterns) {
    if (topLevel && isIndented) continue;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    const name = match?.groups?.name;
    if (name) return { kind, name, owner: match.groups?.owner, start: at + match[0].lastIndexOf(name) };
  }
  return undefined;
}

export function cutCode(scanned: ScannedText, language: Language | undefined): ScannedCode {
  const { text, lineStarts } = scanned;
  const { lineTypes, indents } = classifyLines(scanned, language);
  const patterns = language?.definitions ?? [];
  const cutAtBlank = language ? CUT_AT_BLANK : CUT_BLOCK_AT_BLANK;
  const list = new PassageList(lineStarts);
  const definitions: ScannedDefinition[] = [];
  const enclosing: { indent: number; trail: readonly string[] }[] = [];
  /** Lines before this are in a passage. Comments and attributes wait, since they go with the line below them. */
  let placed = 0;
  let isInValues = false;

  const place = (until: number): void => {
    for (; placed < until; placed++) {
      if (lineTypes[placed] === LineType.Blank) continue;
      if (list.size >= (lineTypes[placed - 1] === LineType.Blank ? cutAtBlank : CUT_ANYWHERE)) list.cut();
      list.add(placed);
    }
  };
  const leave = (indent: number): boolean => {
    const depth = enclosing.length;
    while ((enclosing.at(-1)?.indent ?? -1) >= indent) enclosing.pop();
    return enclosing.length < depth;
  };

  for (let line = 0; line < lineTypes.length; line++) {
    const type = lineTypes[line];
    if (type === LineType.Blank || type === LineType.Comment) continue;
    const indent = indents[line]!;
    const at = lineStarts[line]! + indent;
    const found =
      lineStarts[line + 1]! - at < MAX_DEFINITION_LINE ? matchDefinition(text, at, indent > 0, patterns) : undefined;
    if (!found && type === LineType.Attribute) continue;
    let lead = line;
    while (lead > placed && lineTypes[lead - 1] !== LineType.Blank && indents[lead - 1]! <= indent + 1) lead--;
    place(lead);
    if (found) {
      leave(indent);
      const outer = enclosing.at(-1);
      const trail = [...(outer?.trail ?? []), ...(found.owner ? [found.owner] : []), found.name];
      const isValue = found.kind === "value";
      if (isValue && isInValues && list.size < CUT_AT_VALUE) list.label(outer?.trail ?? []);
      else {
        list.cut();
        list.label(trail);
      }
      isInValues = isValue;
      enclosing.push({ indent, trail });
      definitions.push({
        kind: found.kind,
        line,
        start: found.start,
        end: found.start + found.name.length,
        isNested: outer !== undefined,
      });
    } else if (lineTypes[lead - 1] === LineType.Blank && indent <= (enclosing.at(-1)?.indent ?? -1)) {
      CONTINUES.lastIndex = at;
      if (!CONTINUES.test(text) && leave(indent)) {
        list.cut();
        list.label(enclosing.at(-1)?.trail ?? []);
        isInValues = false;
      }
    }
    place(line + 1);
  }
  place(lineTypes.length);
  list.cut();
  return { passages: list.passages, definitions, lineTypes };
}
