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

/** A name in quotes, or that of a Rust macro. */
const NO_REFERENCE = /(?<=["'])\w+(?=["'])|\b\w+(?=![([{])/g;

/** How a definition of a name is written, where the resolver did not find it. */
const DEFINITIONS = {
  any: (name) => new RegExp(String.raw`\b(?:c?p?def(?: \w+)?|function|macro_rules!) ${name}\b|^_?${name}:`, "m"),
  php: (name) => new RegExp(String.raw`^(?:<\?php )?function ${name}\b`, "im"),
  c: (name) => new RegExp(String.raw`[\s*]${name} ?\([^;{}]{0,400}\)[\s/]*\{`),
} satisfies Record<string, (name: string) => RegExp>;

function isDefined(
  files: Snapshot,
  name: string,
  form: keyof typeof DEFINITIONS,
  isIn: (path: string) => boolean,
): boolean {
  const pattern = DEFINITIONS[form](escapeRegExp(name));
  return files.filesWithIdentifier(name).some(({ path }) => isIn(path) && pattern.test(readSource(files, path)));
}

/** Whether a call that seems to be a library's may be of the repository all the same. */
function mayStayInside(files: Snapshot, store: ModelStore, { name, of, scope: { path } }: Reference): boolean {
  const runtime = runtimeOf(path);
  // cgo calls a function of its file's preamble, or of a C file.
  if (runtime === "go" && of?.op === "reference" && of.name === "C")
    return isDefined(files, name, "c", (other) => other === path || runtimeOf(other) === "native");
  if (of) return false;
  // PHP calls a function in any letter case.
  if (runtime === "php" && isDefined(files, name, "php", (other) => store.holds(other))) return true;
  const hasNoGrammar = (other: string): boolean =>
    !store.holds(other) && (runtimeOf(other) === runtime || (runtime === "javascript" && isMarkup(other)));
  return isDefined(files, name, "any", hasNoGrammar);
}

/** Moves the calls that may stay in the repository from `external` to `unresolved`, and adds those that the model lacks. */
export function addUnboundCallees(files: Snapshot, store: ModelStore, model: FileModel, node: FlowNode): void {
  const { text, path } = model;
  const inside = node.external.filter((call) => mayStayInside(files, store, call));
  node.external = node.external.filter((each) => !inside.includes(each));
  node.unresolved.push(...inside);

  const body = spanOfLines(model, node.symbol.range);
  for (const { 0: name, index } of text.slice(body.start, body.end).matchAll(NO_REFERENCE)) {
    const at = body.start + index;
    const match = surroundingsAt(text, at, name);
    const isUse = match.after.startsWith("!") ? runtimeOf(path) === "rust" : inString(match) === "strong";
    if (!isUse || isInCommentLine(match) || referencesWithin(model, { start: at, end: at + 1 }).length > 0) continue;
    if (isDefined(files, name, "any", (other) => store.holds(other)))
      node.unresolved.push({ op: "reference", name, at, scope: model.scopes[0]!, relation: "references" });
  }
}
