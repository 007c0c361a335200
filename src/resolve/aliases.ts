// The names that a definition goes by, and the files where it may go by each.
import { resultOf, typePartOf, valueOf } from "../model/expressions.js";
import type { Definition, Expression, FileModel, Reference, Scope } from "../model/model.js";
import type { Binder } from "./binder.js";
import { moduleNameOf } from "./importers.js";
import { captures } from "./scans.js";
import { containingTypeOf, isNamed, type Value } from "./values.js";

type ModuleExpression = Extract<Expression, { op: "module" }>;

/** The name that an alias or a type alias repeats. */
function repeatedBy({ kind, value: written }: Definition): Reference | undefined {
  const value = written && typePartOf(written);
  const named = kind === "type-alias" && value?.op === "instance" ? value.type : value;
  return named?.op === "reference" ? named : undefined;
}

const isPlainData = ({ kind, value }: Definition): boolean =>
  kind === "variable" &&
  ["text", "join", "list", "builtin"].includes((value?.op === "typed" ? value.value : value)?.op ?? "");

/** The import that an expression is, or is a member of. CommonJS imports into a variable. */
function importBehind(expression: Expression | undefined, isBound = false): ModuleExpression | undefined {
  if (expression?.op === "module") return expression;
  if (expression?.op !== "reference") return undefined;
  if (expression.of) return importBehind(expression.of, isBound);
  for (let scope: Scope | undefined = expression.scope; scope && !isBound; scope = scope.parent) {
    const [binding] = scope.bindings?.get(expression.name) ?? [];
    if (binding) return binding.kind === "function" ? undefined : importBehind(binding.value, true);
  }
  return undefined;
}

/** Whether the expression is an import that leads nowhere, or a member of one. */
export function isUnresolvedImport(binder: Binder, expression: Expression | undefined): boolean {
  const source = importBehind(expression);
  if (source && binder.evaluator.evaluate(source).length === 0) return true;
  if (expression?.op !== "reference" || expression.isVariable) return false;
  // The module may be found, and the name not be in it.
  return expression.of
    ? isUnresolvedImport(binder, expression.of)
    : binder.evaluator.lookup.meaningsOf(expression).length === 0;
}

/** The same for an import that is taken for a library's only because nothing here has its module's name. */
export function isUndeclaredImport({ store, evaluator }: Binder, expression: Expression | undefined): boolean {
  const source = importBehind(expression);
  const isForeign = evaluator.evaluate(source).some(({ is }) => is === "foreign");
  return isForeign && store.modules.isDeclared?.(source?.specifier ?? "") === false;
}

/** The same for one that ends as `path` does, in a folder and a file: a framework may mount the repository inside its own package. */
export function isImportEndingAs({ evaluator }: Binder, expression: Expression, path: string): boolean {
  const source = importBehind(expression);
  const parts = source?.specifier?.split(/[./]/) ?? [];
  if (parts.length <= 2) return false;
  const ending = path
    .replace(/(?:\/(?:index|__init__))?\.\w+$/, "")
    .split("/")
    .slice(-2);
  const endsAlike = ending.length === 2 && parts.slice(-2).join() === ending.join();
  return endsAlike && evaluator.evaluate(source).some(({ is }) => is === "foreign");
}

/** Whether it is an import of the module whose `declare module "name"` block has the definition. */
export const isImportOfAmbient = (expression: Expression, { scope }: Definition): boolean =>
  scope.owner?.kind === "namespace" && scope.owner.name.slice(1, -1) === importBehind(expression)?.specifier;

/** The specifier of an import that leads nowhere. */
export function unresolvedSpecifier(binder: Binder, expression: Expression): string | undefined {
  const source = importBehind(expression);
  return source && binder.evaluator.evaluate(source).length === 0 ? source.specifier : undefined;
}

/** A worklist of names and files. It grows as imports, exports and constants are found to rename the targets. */
export class AliasSearch {
  /** The names that other files may know a target by, each with a file that gives it that name. */
  readonly publicNames = new Map<string, string>();
  private readonly pending = new Map<string, { readonly name: string; readonly path: string }>();

  constructor(
    private readonly binder: Binder,
    private readonly targets: readonly Definition[],
    /** A quick test of a file's text, which spares the others a parse. */
    private readonly mayMatter: (path: string, name: string) => boolean = () => true,
  ) {
    for (const target of targets) {
      this.expect(target.name, target.scope.path);
      if (target.scope.owner?.kind !== "function" || this.isReturned(target)) this.expectElsewhere(target);
      if (target.name === binder.store.rules.constructorName) this.expectExtendedType(target);
      if (target.name === binder.store.rules.callMember) this.expectHolders(target);
    }
  }

  /** A file that is not searched was shown by its text or its imports not to use the name. */
  searches(name: string, path: string): boolean {
    return this.pending.has(`${name}\0${path}`);
  }

  *[Symbol.iterator](): Generator<{ readonly name: string; readonly model: FileModel }> {
    for (const { name, path } of this.pending.values()) {
      const model = this.binder.store.summaryOf(path);
      if (!model) continue;
      // A default export is sought only in its file's importers, so one that is handed on counts as renamed.
      const isDefault = name === this.binder.store.rules.defaultExport;
      const aliases = model.definitions.filter((each) => (isDefault || each.name !== name) && this.renames(each, name));
      for (const alias of aliases) {
        this.expect(alias.name, path);
        if (
          containingTypeOf(alias) ||
          model.exports.some(({ scope }) => scope === alias.scope || scope.bindings?.has(alias.name))
        )
          this.expectElsewhere(alias);
      }
      yield { name, model };
    }
  }

  /** Whether a local function is the result of the one around it. */
  private isReturned(local: Definition): boolean {
    const { owner } = local.scope;
    const results = owner && local.kind === "function" ? this.binder.evaluator.evaluate(resultOf(valueOf(owner))) : [];
    return results.some((each) => isNamed(each) && each.definition === local);
  }

  private expect(name: string, path: string): void {
    this.pending.set(`${name}\0${path}`, { name, path });
  }

  private expectElsewhere(definition: Definition): void {
    const { store, conformance } = this.binder;
    const { name, scope } = definition;
    if (!this.publicNames.has(name) && !definition.isImplicit) this.publicNames.set(name, scope.path);
    const isDefault = name === store.rules.defaultExport;
    for (const path of (isDefault && store.modules.importersOf?.(scope.path)) || []) this.expect(name, path);
    const contracts = conformance.filesRequiring(definition);
    // A method may be called `default` too.
    for (const path of isDefault && !containingTypeOf(definition) ? [] : store.pathsMentioning(name)) {
      if (!this.searches(name, path) && this.mayMatter(path, name) && store.mayUse(path, name, definition, contracts))
        this.expect(name, path);
    }
  }

  /** A constructor that is added to a library's type is called by the name of that type, of an heir or of an alias. */
  private expectExtendedType(constructor: Definition): void {
    const { store, evaluator } = this.binder;
    const part = containingTypeOf(constructor);
    const subjects = part ? evaluator.hierarchy.subjectsOf(part) : [];
    const names = subjects.flatMap((each) => (each.is === "foreign" && each.name) || []);
    if (names.length === 0) return;
    const heirs = [...(store.rules.standardBases ?? [])].filter(([, bases]) =>
      bases.some((base) => names.includes(base)),
    );
    const aliases = names.flatMap((name) => {
      const alias = new RegExp(String.raw`\btypealias (\w+).*= *(?:\w+\.)?${name}\b`, "g");
      return store.pathsMentioning(name).flatMap((path) => captures(store.textOf(path), alias));
    });
    const label = constructor.parameters?.[0]?.count === "one" ? constructor.parameters[0].label : undefined;
    const start = label && label !== "_" ? String.raw`\s*${label}:` : "";
    for (const name of [...names, ...heirs.map(([heir]) => heir), ...aliases]) {
      const call = new RegExp(String.raw`\b${name}(?:<.*>)?(?:\(${start}| \{)`);
      for (const path of store.pathsMentioning(name)) if (call.test(store.textOf(path))) this.expect(name, path);
    }
  }

  /** An object that can be called goes by the name of each variable that holds it. */
  private expectHolders(callMember: Definition): void {
    const { store, evaluator } = this.binder;
    const owner = containingTypeOf(callMember);
    if (!owner?.name) return;
    // A search that follows only the member's name has skipped the bodies with those variables, and so must start again.
    if (store.focus) return this.expect(owner.name, owner.scope.path);
    const isObject = (value: Value): boolean =>
      value.is === "instance" && evaluator.hierarchy.derivesFrom(value.type, owner);
    for (const path of store.pathsMentioning(owner.name)) {
      for (const holder of store.summaryOf(path)?.definitions ?? []) {
        const mayHold = holder.kind === "variable" || holder.kind === "alias";
        const held = mayHold && holder.name !== owner.name ? evaluator.lookup.follow(holder) : [];
        if (held.some((each) => evaluator.read(each).some(isObject))) this.expect(holder.name, path);
      }
    }
  }

  /** Whether `alias` gives a target, known as `name`, another name. */
  private renames(alias: Definition, name: string): boolean {
    const { kind } = alias;
    const value = alias.value && typePartOf(alias.value);
    const { evaluator, store } = this.binder;
    if (kind === "alias" && value?.op === "definition") return this.targets.includes(value.definition);
    const isTarget = (each: Value): boolean => isNamed(each) && this.targets.includes(each.definition);
    const holdsTarget = (meanings: readonly Value[]): boolean =>
      meanings
        .flatMap((meaning) => (meaning.is === "module" ? evaluator.lookup.defaultOf(meaning.module) : meaning))
        .some((meaning) => isTarget(meaning) || evaluator.read(meaning).some(isTarget));
    if (kind !== "alias" && kind !== "type-alias" && (kind !== "variable" || store.rules.hasFixedNames)) return false;
    // A copy of a number or a text is no other name for it.
    if (kind === "variable" && this.targets.every(isPlainData)) return false;
    if (value?.op === "module" && name === store.rules.defaultExport) return holdsTarget(evaluator.evaluate(value));
    const repeated = repeatedBy(alias);
    if (repeated?.name !== name) return false;
    // Every module has a default export, so only a specifier with the file's name can mean this one.
    const mayBeMeant =
      name !== store.rules.defaultExport ||
      this.targets.some(({ scope }) => importBehind(repeated)?.specifier?.includes(moduleNameOf(scope.path)));
    return (
      (mayBeMeant && (isUnresolvedImport(this.binder, repeated) || isUndeclaredImport(this.binder, repeated))) ||
      holdsTarget(evaluator.lookup.meaningsOf(repeated))
    );
  }
}
