// Reads a query, ranks the repository for it, and says what the ranking could not cover.
import type { SegmentFile } from "../../index/segment.js";
import type { Snapshot } from "../../index/snapshot.js";
import { readQuery, type Query } from "../../query/query.js";
import { demotionOf } from "../../rank/demotions.js";
import { RETRIEVERS } from "../../rank/retrievers.js";
import { closeSpellings, isIndexed } from "../../rank/spellings.js";
import { clip, plural } from "../../text/lines.js";
import type { NaturalLanguage } from "../../text/natural-language.js";
import type { FileKind, LanguageId } from "../../workspace/file-set.js";
import { isInScope } from "../../workspace/paths.js";
import type { Workspace } from "../../workspace/workspace.js";
import { gapsFor } from "../../workspace/unread.js";
import { isInLanguages } from "../language-filter.js";
import type { CallContext } from "../context.js";
import { loadDemotions } from "./demotions-file.js";
import { namedDefinitions } from "./named-definitions.js";

export interface SearchInput {
  readonly query: string;
  readonly k: number;
  readonly scope?: readonly string[];
  readonly kind?: FileKind;
  readonly language?: LanguageId;
  readonly lang?: NaturalLanguage;
  readonly retriever: keyof typeof RETRIEVERS;
  readonly demotions?: string;
}

const MAX_RESPELLED_WORDS = 4;

function filterFor(
  workspace: Workspace,
  { scope = [], kind, language }: SearchInput,
): ((file: SegmentFile) => boolean) | undefined {
  if (scope.length === 0 && !kind && !language) return undefined;
  const scopes = scope.map((path) => workspace.resolve(path).path);
  return (file) =>
    (!kind || file.kind === kind) &&
    (scopes.length === 0 || scopes.some((each) => isInScope(file.path, each))) &&
    (!language || file.language === language || isInLanguages(file.path, [language]));
}

/** With hits, only a name that no file holds is worth a remark. */
function spellingAdvice(
  snapshot: Snapshot,
  query: Query,
  hasHits: boolean,
): { notes: string[]; suggestions: string[] } {
  // A report is full of its author's own names.
  const unknown = (hasHits && query.report ? [] : query.title.words)
    .filter(({ origin, isName }) => origin !== "joined" && (!hasHits || (isName && origin === "whole")))
    .filter(({ text }) => !isIndexed(snapshot, snapshot.lookUp(text)))
    .slice(0, MAX_RESPELLED_WORDS);
  const suggestions = [...new Set(unknown.flatMap(({ text }) => closeSpellings(snapshot, text)))];
  const notes = hasHits ? unknown.map(({ written }) => `No file holds "${clip(written, 80)}" as one word.`) : [];
  return { notes, suggestions };
}

function noHitsNote({ files }: Snapshot, query: Query, accepts: ((file: SegmentFile) => boolean) | undefined): string {
  if (files.length === 0)
    return "No hits: the root holds no text files to search. Check the root and its ignore rules.";
  if (accepts && !files.some(accepts))
    return "No hits: no searchable file passes scope, kind and language. Drop one of them.";
  if (query.phrases.length > 0 && query.title.words.length > 0)
    return "No hits: no passage holds the quoted text. Try it without the quotes.";
  return accepts ? "No hits. Try other words, or drop the filters." : "No hits. Try other words.";
}

/** The listing's own note names nested repositories. An ignored path is looked into only for a name that was not found. */
function unreadFor(snapshot: Snapshot, { query, scope = [] }: SearchInput, isEmpty: boolean): string[] {
  const isMissingName = /^\w+$/.test(query) && snapshot.filesWithIdentifier(query).length === 0;
  const scopes = scope.map((path) => snapshot.workspace.resolve(path).path);
  const gaps = gapsFor(snapshot, { scopes, isEmpty, name: isMissingName ? query : undefined });
  return gaps.flatMap(({ reason, note }) => (reason === "nested-repository" ? [] : note));
}

export async function search(input: SearchInput, context: CallContext) {
  const accepts = filterFor(context.workspace(), input);
  const demotions = loadDemotions(input.demotions, context);
  const snapshot = await context.files();
  const query = readQuery(input.query, input.lang);
  const isDemoted =
    demotions.reasons.size > 0 ? ({ path }: SegmentFile) => demotionOf(demotions, path) !== undefined : undefined;
  const retrieve = RETRIEVERS[input.retriever];
  const request = { query, count: input.k, accepts, preferredLanguage: input.lang, isDemoted };
  const byIndex = retrieve(snapshot, request);
  const anchors = await namedDefinitions(snapshot, query, byIndex, context.signal);
  const ranking = anchors.length > 0 ? retrieve(snapshot, { ...request, anchors }) : byIndex;
  const { hits, unsearched } = ranking;
  const spelling = snapshot.partial ? { notes: [], suggestions: [] } : spellingAdvice(snapshot, query, hits.length > 0);
  const notes = [
    snapshot.partial,
    hits.length === 0 && !snapshot.partial && noHitsNote(snapshot, query, accepts),
    ...spelling.notes,
    unsearched > 0 &&
      `${plural(unsearched, "lower-ranked file")} not searched for the phrase. Narrow the scope, or use grep for all.`,
    ...unreadFor(snapshot, input, hits.length === 0),
    ...demotions.problems,
    ...snapshot.listing.notes,
  ];
  const { suggestions } = spelling;
  return { snapshot, query, ranking, demotions, suggestions, notes: notes.filter((note) => typeof note === "string") };
}
