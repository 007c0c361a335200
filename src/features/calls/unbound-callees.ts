// The text of a function is accounted for too. A name there that the repository may define is `unresolved`, even where the
// resolver took it for a library's or saw no use of it.
import type { Snapshot } from "../../index/snapshot.js";
import { referencesWithin, spanOfLines } from "../../model/indexes.js";
import type { FileModel, Reference } from "../../model/model.js";
import { readSource } from "../../resolve/scans.js";
import type { ModelStore } from "../../resolve/store.js";
import { escapeRegExp } from "../../text/regexp.js";
import { inString, isInCommentLine, surroundingsAt } from "../accounting/appearance.js";
import { isMarkup, runtimeOf } from "../accounting/runtimes.js";
import type { FlowNode } from "./callees.js";

/** A name in quotes, Ruby's `&:name`, or a Rust macro's. */
const NO_REFERENCE = /(?<=["'])\w+(?=["'])|(?<=&:)\w+|\b\w+(?=![([{])/g;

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

  const body = spanOfLines(model, node.symbol.range);
  const unseen = [...text.slice(body.start, body.end).matchAll(NO_REFERENCE)].flatMap(
    ({ 0: name, index }): Reference[] => {
      const at = body.start + index;
      const match = surroundingsAt(text, at, name);
      if (referencesWithin(model, { start: at, end: at + 1 }).length > 0 || isInCommentLine(match)) return [];
      const isOurs = match.after.startsWith("!")
        ? runtime === "rust" && isDefinedIn(name, (other) => store.holds(other))
        : (match.before.endsWith("&:") || inString(match) === "strong") &&
          isDefinedIn(name, (other) => store.holds(other));
      return isOurs ? [{ op: "reference", name, at, scope: model.scopes[0]!, relation: "references" }] : [];
    },
  );
  node.unresolved.push(...inside, ...unseen);
}
