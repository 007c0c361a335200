// What a bug report, a trace or a log says, beyond its title.
import { STOP_WORDS, type NaturalLanguage } from "../text/natural-language.js";
import { wordsOf } from "../text/words.js";
import type { LineKind, QueryLine } from "./lines.js";
import { looksLikeName, type QueryWord } from "./title.js";

/** Where in the text a word stands. `output` is what a program printed. */
export const ZONES = ["title", "prose", "source", "output"] as const;
export type Zone = (typeof ZONES)[number];

export type ZoneCounts = Record<Zone, number>;

export interface ReportWord extends QueryWord {
  readonly counts: ZoneCounts;
}

/** A name that was written as code. */
export interface Identifier {
  /** `Cart.total` gives both names. */
  readonly names: readonly string[];
  readonly zone: Zone;
}

export interface Report {
  /** Distinct, and in order. The title's are among them. */
  readonly words: readonly ReportWord[];
  readonly identifiers: readonly Identifier[];
  /** Tokens that may be the end of a file's path. */
  readonly paths: readonly string[];
  /** All but the boilerplate, for finding the source that it quotes. */
  readonly text: string;
}

const ZONE_OF: Partial<Record<LineKind, Zone>> = {
  prose: "prose",
  source: "source",
  frame: "output",
  message: "output",
  log: "output",
};

/** People write these in any report, and code seldom does, so they would pass for rare. */
const SMALL_TALK = new Set(
  `able above actual actually again all already also although always anyone anything appears because behavior behaviour believe below
  both bug bugs cannot certain correct correctly currently describe description didn does doesn don e eg either etc even example
  expect expected fails fine fix fixed following found get gets getting github going good got guess happen happens happy hello help here
  hi however http https com www org html idea im incorrect incorrectly instead isn issue issues just know latest like ll look looks m make
  may maybe might more need new no not note noticed now one only other output patch please possible pr probably problem properly quite
  re really report reproduce reproduction same see seem seems seen since something steps still sure t thank thanks thing think though ticket
  too tried try trying unexpected use used using ve version very want way well while without won work working works wrong yet`.split(
    /\s+/,
  ),
);

const NAME_CHAIN = /[A-Za-z_$][\w$]*(?:(?:\.|::|#|->|\\)[A-Za-z_$][\w$]*)*/g;
const PATH_TOKEN = /(?<![\w./\\-])[\w./\\-]{1,300}\.[A-Za-z]\w{0,9}\b/g;
/** A hash, an address or a plain number. */
const NUMBER = /^(?:\d|[0-9a-f]{7,}$)/;

function* identifiersIn(text: string, zone: Zone): Generator<Identifier> {
  let [ticks, counted] = [0, 0];
  for (const { 0: chain, index } of text.matchAll(NAME_CHAIN)) {
    for (; counted < index; counted++) if (text[counted] === "`" && text[counted - 1] !== "`") ticks++;
    const isSetOff =
      zone === "source" || ticks % 2 === 1 || text[index + chain.length] === "(" || text[index - 1] === ".";
    const isCapitalised = /^[A-Z]/.test(chain) && (zone === "title" || index > 0);
    if (isSetOff || isCapitalised || /[^A-Za-z]|.[A-Z]/.test(chain))
      yield { names: chain.split(/[^\w$]+/).map((name) => name.replace(/^\$/, "")), zone };
  }
}

export function readReport(title: string, lines: readonly QueryLine[], language: NaturalLanguage): Report {
  const parts = [
    { text: title, zone: "title" as Zone },
    ...lines.flatMap(({ text, kind }) => (text === title || !ZONE_OF[kind] ? [] : { text, zone: ZONE_OF[kind] })),
  ];
  const words = new Map<string, { -readonly [Key in keyof ReportWord]: ReportWord[Key] }>();
  for (const { text, zone } of parts) {
    for (const word of wordsOf(text)) {
      const { parts, whole } = word;
      const written = text.slice(word.start, word.end);
      const isName = looksLikeName(text, word);
      if (whole && (NUMBER.test(whole) || STOP_WORDS[language].has(whole))) continue;
      if (parts.length === 1 && SMALL_TALK.has(parts[0]!) && !/^[(`]/.test(text.charAt(word.end))) continue;
      const add = (term: string, origin: QueryWord["origin"]): void => {
        let known = words.get(term);
        const counts = { title: 0, prose: 0, source: 0, output: 0 };
        if (!known) words.set(term, (known = { text: term, written, origin, isName: false, position: 0, counts }));
        known.isName ||= isName && term === whole;
        known.counts[zone]++;
      };
      for (const part of parts) if (!whole || (part.length > 1 && !NUMBER.test(part))) add(part, "part");
      if (whole && parts.length > 1) add(whole, "whole");
    }
  }
  return {
    words: [...words.values()],
    identifiers: parts.flatMap(({ text, zone }) => [...identifiersIn(text, zone)]),
    paths: [...new Set(parts.flatMap(({ text, zone }) => (zone === "output" ? [] : (text.match(PATH_TOKEN) ?? []))))],
    text: parts.map(({ text }) => text).join("\n"),
  };
}
