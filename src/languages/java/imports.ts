import type { Node } from "../../syntax/tree.js";
import { spelt, type ModelBuilder } from "../../model/builder.js";

/** A dotted name as its package, and the types and members below that. By convention only a type starts in upper case. */
function splitAtPackage(dotted: string): { packageName: string; below: string[] } {
  const parts = dotted.split(".");
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const length = firstType === -1 ? parts.length : firstType;
  return { packageName: parts.slice(0, length).join("."), below: parts.slice(length) };
}

/** An import of the dotted `path` under the name `local`, or with no name, of all that is in it. */
export function readImported(path: Node, local: Node | undefined, model: ModelBuilder): void {
  const parts = path.text.replace(/[\s`]/g, "").split(".");
  const last = local && parts.pop();
  // The package is named outright, so that one from outside the repository is known to be foreign.
  const { packageName, below } = splitAtPackage(parts.join("."));
  const owner = below.reduce((of, part) => model.mention(spelt(part, path), "type", of), model.module(packageName));
  if (last) model.declare("alias", local, { value: model.mention(spelt(last, path), undefined, owner) });
  else model.importAll(owner);
}
