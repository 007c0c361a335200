// The text of a function is accounted for too. A name there that the repository may define is `unresolved`, even where the
// resolver took it for a library's or saw no use of it.
import type { Snapshot } from "../../index/snapshot.js";
import { referencesWithin, spanOfLines } from "../../model/indexes.js";
import type { FileModel } from "../../model/model.js";
import { readSource } from "../../resolve/scans.js";
import type { ModelStore } from "../../resolve/store.js";
import { escapeRegExp } from "../../text/regexp.js";
import { inString, isInCommentLine, surroundingsAt } from "../accounting/appearance.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import type { FlowNode } from "./callees.js";

/** A name in quotes, or that of a Rust macro. */
const NO_REFERENCE = /(?<=["'])\w+(?=["'])|\b\w+(?=![([{])/g;

const definitionOf = (name: string): RegExp =>
  new RegExp(
    String.raw`\b(?:c?p?def(?: \w+)?|function|macro_rules!) ${escapeRegExp(name)}\b|^_?${escapeRegExp(name)}:`,
    "m",
  );

/** Moves the calls that may stay in the repository from `external` to `unresolved`, and adds those that the model lacks. */
export function addUnboundCallees(files: Snapshot, store: ModelStore, model: FileModel, node: FlowNode): void {
  const { text, path } = model;
  const isDefinedIn = (name: string, accepts: (other: string) => boolean): boolean =>
    files
      .filesWithIdentifier(name)
      .some((file) => accepts(file.path) && definitionOf(name).test(readSource(files, file.path)));
  const runtime = runtimeOf(path);
  const hasNoGrammar = (other: string): boolean =>
    !store.holds(other) && (runtimeOf(other) === runtime || (runtime === "javascript" && isMarkup(other)));
  const inside = node.external.filter(({ name, of }) => !of && isDefinedIn(name, hasNoGrammar));
  node.external = node.external.filter((each) => !inside.includes(each));

  node.unresolved.push(...inside);

  const body = spanOfLines(model, node.symbol.range);
  for (const { 0: name, index } of text.slice(body.start, body.end).matchAll(NO_REFERENCE)) {
    const at = body.start + index;
    const match = surroundingsAt(text, at, name);
    const isUse = match.after.startsWith("!") ? runtime === "rust" : inString(match) === "strong";
    if (!isUse || isInCommentLine(match) || referencesWithin(model, { start: at, end: at + 1 }).length > 0) continue;
    if (isDefinedIn(name, (other) => store.holds(other)))
      node.unresolved.push({ op: "reference", name, at, scope: model.scopes[0]!, relation: "references" });
  }
}
