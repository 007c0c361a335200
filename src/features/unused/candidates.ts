// The definitions that could be unused: those that no language, framework or library is known to call by itself.
import { definitionsOf, spanOfLines, symbolOf } from "../../model/indexes.js";
import type { Definition, FileModel } from "../../model/model.js";
import type { Binder } from "../../resolve/binder.js";
import { stemOf } from "../../resolve/importers.js";
import { containingTypeOf } from "../../resolve/values.js";
import { isCoinedName } from "../../syntax/names.js";
import { isTypeKind, type CodeSymbol } from "../../syntax/symbol.js";
import { runtimeOf } from "../accounting/runtimes.js";
import { CALLED_BY_NAME, isNamedForRole, isPatternMember, registeringAnnotation } from "../calls/conventions.js";

/** Functions that a shell runs by itself. */
const SHELL_HOOK = /^(?:command_not_found_handle|precmd|preexec|chpwd|periodic|zsh\w+|TRAP[A-Z\d]+)$/;
/** Accessors and hooks, which serialisers, templates and libraries find by their shape. */
const FOUND_BY_SHAPE =
  /^(?:get|set|is|has|to|on|as|scope|handle|before|after|should|configure|invoke|dispose|process|resolve|validate|visit)(?:[A-Z_]|$)|^moveNext$/;
/** An object that looks up its own members by a name that it is given. */
const COMPUTED_MEMBER = /\bthis(?: as \w+\))?\[|\bgetattr\((?:self|cls)\b|\$this->[{$]|\bgetDeclaredMethods?\(/;
/** A comment that a generator reads, such as `// swagger:model` or `// +genclient`. */
const DIRECTIVE = /^[ \t]*\/\/ ?(?:[a-z]+:[a-z]|[+@][a-zA-Z])/m;
/** The members by which a framework runs a class that it has found. */
const RUNS_A_CLASS = /\b(?:\w*[Mm]ain|handle|__invoke)\(|\bdef perform\b/;
/** A decorator, an attribute or a directive may register what follows. These do not. */
const ANNOTATION =
  /^[ \t]*(?:@(?!(?:staticmethod|classmethod|dataclass|Deprecated|SuppressWarnings)\b)\w|#\[(?!derive|inline|doc|must_use|deprecated)|\[\w|\/\/(?:go:|export ))|__attribute__/m;

export const hasAnnotations = ({ text }: FileModel): boolean => ANNOTATION.test(text.replace(/^[ \t]*\[.*/gm, ""));

function headOf(model: FileModel, { range, line }: CodeSymbol): string {
  const { text } = model;
  const { start, end } = spanOfLines(model, { start: range.start, end: line });
  // A directive may stand above the doc comment, and so outside the range.
  return text.slice(text.lastIndexOf("\n", start - 2) + 1, end);
}

const isAnnotated = (model: FileModel, symbol: CodeSymbol, definition: Definition): boolean =>
  ANNOTATION.test(headOf(model, symbol)) ||
  DIRECTIVE.test(headOf(model, symbol)) ||
  registeringAnnotation(definition) !== undefined;

/** Ruby opens a library's class or module as it defines its own, but in a file of another name. */
const isPatch = (path: string, owner: string): boolean => stemOf(path).replaceAll("_", "") !== owner.toLowerCase();

function isMethodCandidate(binder: Binder, model: FileModel, symbol: CodeSymbol, method: Definition): boolean {
  const owner = containingTypeOf(method);
  if (
    !owner ||
    method.isAbstract ||
    isPatternMember(symbol.name) ||
    COMPUTED_MEMBER.test(model.text) ||
    (owner.name === "" && !owner.attachedTo) ||
    /\b(?:override|virtual|partial|native|extern)\b/.test(symbol.signature)
  )
    return false;
  // An engine such as Unity sends messages to private methods, and a library's trait may call them.
  if (/^#|\bprivate\b/.test(symbol.signature) || symbol.name.startsWith("#"))
    return (
      !/^(?:dotnet|php)$/.test(runtimeOf(model.path) ?? "") || !binder.evaluator.hierarchy.hasUnknownAncestor(owner)
    );
  // In Go any exported method may satisfy a library's interface, and no other can.
  if (binder.store.rules.hasStructuralInterfaces) return !/^\p{Lu}/u.test(symbol.name);
  const plain = symbol.name.replace(/^[A-Z]/, (initial) => initial.toLowerCase());
  if (!plain.startsWith("_") && (!isCoinedName(plain) || FOUND_BY_SHAPE.test(plain))) return false;
  if (isNamedForRole(model.path, owner.name)) return false;
  // In Ruby any library may call any public method.
  if (runtimeOf(model.path) === "ruby" && (symbol.exported || isPatch(model.path, owner.name))) return false;
  const type = symbolOf(model, owner);
  // An object literal is most often a library's options.
  if (runtimeOf(model.path) === "javascript" && type?.kind !== "class") return false;
  const implementsContract = owner.attachedTo && owner.bases?.some(({ op }) => op !== "module");
  if (implementsContract || binder.evaluator.hierarchy.hasUnknownAncestor(owner)) return false;
  return !type || !isAnnotated(model, type, owner);
}

/** An ambient declaration adds to a type that is defined elsewhere, and takes effect without being named. */
function isAmbient({ path, text }: FileModel, { at }: Definition): boolean {
  const opening = text.lastIndexOf("\ndeclare ", at);
  return (
    /\.d\.[cm]?ts$/.test(path) ||
    ((opening >= 0 || text.startsWith("declare ")) && !/\n[^\s/]/.test(text.slice(opening + 1, at)))
  );
}

export function isCandidate(binder: Binder, model: FileModel, symbol: CodeSymbol): boolean {
  const { kind, name, isPrototype, signature } = symbol;
  const [definition] = definitionsOf(model, [symbol]);
  if (
    !definition ||
    isPrototype ||
    CALLED_BY_NAME.test(name) ||
    /\b(?:declare|extern|partial|operator|actual)\b/.test(signature)
  )
    return false;
  if (!/^[\p{L}_$#]/u.test(name)) return false;
  if (!model.text.startsWith(name, definition.at) || isAnnotated(model, symbol, definition)) return false;
  const span = spanOfLines(model, { start: symbol.range.start - 1 || 1, end: symbol.range.end + 1 });
  if (isAmbient(model, definition) || model.errors.some(({ start, end }) => start < span.end && end > span.start))
    return false;
  if (kind === "method") return isMethodCandidate(binder, model, symbol, definition);
  if (containingTypeOf(definition) && !isTypeKind(kind)) return false;
  const runtime = runtimeOf(model.path);
  if (runtime === "bash" && SHELL_HOOK.test(name)) return false;
  // The compiler looks for such a type, where an older framework lacks it.
  if (runtime === "dotnet" && symbol.qualifiedName.startsWith("System.")) return false;
  if (isTypeKind(kind)) {
    // Elsewhere, frameworks find classes by their bases or their members' annotations, and read nested ones by name.
    if (runtime === "javascript" || runtime === "go" || runtime === "rust") return true;
    const { start, end } = spanOfLines(model, symbol.range);
    const members = model.text.slice(start, end);
    return (
      !definition.bases?.length &&
      (!containingTypeOf(definition) || /\bprivate\b/.test(signature)) &&
      !ANNOTATION.test(members) &&
      !RUNS_A_CLASS.test(members) &&
      !isNamedForRole(model.path, name)
    );
  }
  // A function expression has a scope of its own for its name, and is used by the place where it stands.
  // A Ruby module's function may override one of the class that includes it.
  if (kind === "function" && runtime === "ruby") return symbol.depth === 0;
  if (kind === "function")
    return runtime !== "javascript" || !definition.scope.parent || definition.scope.owner !== undefined;
  // A value that is computed may be there for its effect. One with no value of its own numbers those after it.
  const isPlainValue =
    /=/.test(signature) && !/\biota\b/.test(signature) && (symbol.exported || !/\w\(/.test(signature));
  return (kind === "constant" || kind === "variable") && isPlainValue && (runtime !== "python" || name.startsWith("_"));
}
