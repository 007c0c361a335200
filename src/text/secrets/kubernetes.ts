// Every value of a Kubernetes Secret. It goes by indentation, since a manifest is often a template that no parser takes.
import type { Span } from "../spans.js";
import { finderAfter, spanOf, type Finder } from "./finder.js";

const KIND = /\bkind\\?["']?: *\\?["']?Secret\b/;
/** It matches to the end of the text, which one reading covers. */
const KIND_OR_GENERATOR = new RegExp(`(?:${KIND.source}|secretGenerator:)[^]*`, "y");
const OPENS_VALUES = /^[ -]*["']?(?:data|stringData|literals)["']?: *\{? *(?:#.*)?$/;
const FLOW_VALUES = /\b(?:data|stringData)\\?["']?: *\{(?!\{)((?:[^{}"]|"(?:\\.|[^"\\])*")*)\}/dg;
const FLOW_VALUE = /: *(?:\\?"(.*?)\\?"|'([^']*)'|([^,\s]+))/dg;
const ENTRY =
  /^ *(?:- *["']?[\w.-]+=|["']?[\w.-]+["']?: *)(?:"(.*)",?|'(.*)'|[|>][+-]?|(.*?)["']?)(?<! )(?: +#.*)? *$/d;

interface Line {
  readonly text: string;
  readonly start: number;
  /** The column of its first key, past a list's dash. */
  readonly indent: number;
}

/** The first group that took part in a match. A template's hole is a reference, and stays. */
function valueOf({ indices }: RegExpExecArray, text: string, offset: number): Span[] {
  const [start = 0, end = 0] = indices?.slice(1).find(Boolean) ?? [];
  const value = text.slice(start, end);
  return value === "" || /\{\{|^\$[{(A-Z]|^<.*>$/.test(value) ? [] : [spanOf(value, offset + start)];
}

/** The lines of the mapping that the line at `at` belongs to. */
function mappingAround(lines: readonly Line[], at: number): { first: number; last: number } {
  const { indent } = lines[at]!;
  const isInside = (line?: Line): boolean =>
    line !== undefined && line.indent >= indent && !line.text.startsWith("---");
  const startsItem = ({ text, indent: own }: Line): boolean => own === indent && /^ *- /.test(text);
  let [first, last] = [at, at];
  while (!startsItem(lines[first]!) && isInside(lines[first - 1])) first--;
  while (isInside(lines[last + 1]) && !startsItem(lines[last + 1]!)) last++;
  return { first, last };
}

function* valuesIn(lines: readonly Line[]): Generator<Span> {
  let [opener, entry] = [Infinity, Infinity];
  for (const { text, start, indent } of lines) {
    if (indent <= opener) [opener, entry] = [OPENS_VALUES.test(text) ? indent : Infinity, Infinity];
    else if (indent > entry) yield spanOf(text.trimStart(), start + text.search(/\S/));
    else {
      entry = indent;
      const match = ENTRY.exec(text);
      if (match) yield* valueOf(match, text, start);
    }
    for (const flow of text.matchAll(FLOW_VALUES))
      for (const pair of flow[1]!.matchAll(FLOW_VALUE)) yield* valueOf(pair, flow[1]!, start + flow.indices![1]![0]);
  }
}

/** Terraform writes a Secret as a resource, with its values in `data`. */
export const terraformSecret = finderAfter(
  ['"kubernetes_secret'],
  String.raw`(?:_v1)?"(?:(?!\n\})[^]){0,2000}?\bdata\s*= \{((?:[^{}"]|"(?:\\.|[^"\\])*"){0,4000})`,
  (_, match) =>
    Array.from(match[1]!.matchAll(/= *"((?:\\.|[^"\\])*)"/dg)).flatMap((pair) =>
      valueOf(pair, match[1]!, match.indices![1]![0]),
    ),
);

export const kubernetes: Finder = {
  starts: ["kind", "secretGenerator"],
  pattern: () => KIND_OR_GENERATOR,
  *read({ text, syntax }) {
    const lines = [...text.matchAll(/^(?! *(?:#|\{\{.*\}\} *$|$))( *(?:- +)?).*/gm)].map((match): Line => ({
      text: match[0],
      start: match.index,
      indent: match[1]!.length,
    }));
    for (let at = 0; at < lines.length; at++) {
      const line = lines[at]!.text;
      const isGenerator = line.startsWith("secretGenerator:");
      // In code, only a manifest inside a string has a bare `Secret`.
      if (!isGenerator && !(syntax === "code" ? /kind: Secret$/ : KIND).test(line)) continue;
      const next = isGenerator ? lines.findIndex(({ indent }, other) => other > at && indent === 0) : 0;
      const { first, last } = isGenerator
        ? { first: at, last: (next === -1 ? lines.length : next) - 1 }
        : mappingAround(lines, at);
      yield* valuesIn(lines.slice(first, last + 1));
      at = last;
    }
  },
};
