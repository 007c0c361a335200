// The files that use a file's names and have no import that says so.
import { groupBy } from "../../collections.js";
import { referencesNamed } from "../../model/indexes.js";
import { mentionIn } from "../../model/expressions.js";
import type { Definition, FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { isEntryName, moduleNameOf, offeredBy, type Importers } from "../../resolve/importers.js";
import { containingTypeOf, isNamed, type Value } from "../../resolve/values.js";
import { escapeRegExp } from "../../text/regexp.js";
import { folderOf } from "../../workspace/paths.js";
import { lineAt, type SymbolItem } from "./groups.js";
import { meaningsAt } from "./namesakes.js";

interface Taken {
  readonly path: string;
  readonly at: number;
  readonly name: string;
  readonly why: string;
  readonly isSure: boolean;
}

/** The files that offer the target's names. Each has the target's name for each of its own. */
type Sources = ReadonlyMap<FileModel, ReadonlyMap<string, string>>;

const isFrom = ({ path }: FileModel, meanings: readonly Value[]): boolean =>
  meanings.some((each) => isNamed(each) && each.definition.scope.path === path);

/** A path such as `crate::pager::get_pager` takes a name with no import. */
function* usesByPath(binder: Binder, target: FileModel, sources: Sources, isOpen: (path: string) => boolean) {
  const { store } = binder;
  for (const [source, names] of sources) {
    const stem = moduleNameOf(source.path);
    // A crate's root, and a file that an attribute names, go by other names than their own.
    const declares = (path: string): boolean => store.textOf(path).includes(`mod ${stem};`);
    const isRenamed =
      source.path.endsWith(".rs") && (isEntryName(source.path) || !store.pathsMentioning(stem).some(declares));
    const owners = isRenamed || isEntryName(source.path) ? String.raw`[a-z_]\w*` : `${escapeRegExp(stem)}|super`;
    const written = new RegExp(String.raw`\b(${owners})::(?<=^(?![ \t]*(?:\/[/*]|\*|#)).*)(?=(\w+))`, "gm");
    const words = isRenamed ? [...names.keys()] : [stem];
    for (const path of new Set(words.flatMap((word) => store.pathsMentioning(word)).filter(isOpen))) {
      const text = store.textOf(path);
      for (const { index, 1: owner = "", 2: own = "" } of text.includes("::") ? text.matchAll(written) : []) {
        const [name, at] = [names.get(own), index + owner.length + 2];
        const model = name ? store.summaryOf(path) : undefined;
        const meanings = model ? meaningsAt(binder, model, own, at) : [];
        const isSure = isFrom(target, meanings);
        if (name && (isSure || (meanings.length === 0 && owner === stem)))
          yield { path, at, name, why: "use by its path", isSure };
      }
    }
  }
}

/** A method that a file adds to a type from elsewhere is called without naming anything else of the file. */
function* usesOfExtensions(binder: Binder, target: FileModel, isOpen: (path: string) => boolean) {
  const { store, evaluator } = binder;
  const extensions = (store.rules.hasExtensions ? target.definitions : []).filter((each) => {
    const part = containingTypeOf(each);
    const isOwn =
      part && evaluator.hierarchy.typesOf(part).some(({ name, scope }) => name && scope.path === target.path);
    // One that implements a contract is called through that.
    return part?.attachedTo && !part.bases?.length && !isOwn && each.kind !== "type";
  });
  // A constructor is called by its type's name, with its first label.
  const calledAs = (member: Definition): [name: string, written: string] => {
    const type = member.name === store.rules.constructorName && mentionIn(containingTypeOf(member)?.attachedTo)?.name;
    return type ? [type, `${type}(${member.parameters?.[0]?.label ?? ""}`] : [member.name, `.${member.name}`];
  };
  for (const [name, written] of new Map(extensions.map(calledAs).map((call) => [call[1], call])).values()) {
    for (const path of store.pathsMentioning(name).filter(isOpen)) {
      const model = store.textOf(path).includes(written) ? store.summaryOf(path) : undefined;
      for (const reference of model ? referencesNamed(model, name) : []) {
        const binding = binder.bind(reference);
        const isSure = binding.by === "types" && isFrom(target, binding.meanings);
        const isOpenCall =
          binding.by === "name"
            ? binding.candidates.some((each) => extensions.includes(each))
            : !written.startsWith(".") && /\w$/.test(written);
        if (isSure || (isOpenCall && model?.text.startsWith(written.replace(/^\./, ""), reference.at)))
          yield { path, at: reference.at, name, why: "use of its extension", isSure };
      }
    }
  }
}

export async function usesWithoutImport(
  binder: Binder,
  target: FileModel,
  sources: Sources,
  known: ReadonlyMap<string, SymbolItem>,
): Promise<SymbolItem[]> {
  const { store } = binder;
  const isOpen = (path: string): boolean => path !== target.path && !known.has(path);
  const taken: Taken[] = [];
  for (const uses of [usesByPath(binder, target, sources, isOpen), usesOfExtensions(binder, target, isOpen)]) {
    for (const use of uses) {
      taken.push(use);
      await store.pause();
    }
  }
  return Array.from(
    groupBy(taken, ({ path }) => path),
    ([path, uses]) => ({
      ...lineAt(path, store.textOf(path), uses[0]!.at),
      why: uses[0]!.why,
      names: [...new Set(uses.map(({ name }) => name))],
      confidence: uses.some(({ isSure }) => isSure) ? undefined : "ambiguous",
    }),
  );
}

/** The files of a package use each other's names with no import. Past `limit`, one that spells a name is only counted. */
export function usesInPackage({ store }: Binder, importers: Importers, target: FileModel, limit: number): SymbolItem[] {
  const folder = folderOf(target.path);
  const offered = new Set(
    store.rules.hasFixedNames ? offeredBy(target).filter((name) => name !== "init" && name !== "_") : [],
  );
  const items: SymbolItem[] = [];
  for (const { path } of offered.size > 0 ? store.files.files : []) {
    if (path === target.path || folderOf(path) !== folder || !store.holds(path)) continue;
    const text = store.textOf(path);
    const spelt = [...text.matchAll(/\/\/.*|(?<![.\w])\w+/g)].filter(([word]) => offered.has(word));
    const model = spelt.length > 0 && items.length < limit ? store.summaryOf(path) : undefined;
    const names = model && importers.unqualified(model, target).filter((name) => offered.has(name));
    const first = spelt.find(([word]) => names?.includes(word) ?? true);
    if (first) items.push({ ...lineAt(path, text, first.index), why: "use in the same package", names });
  }
  return items;
}
