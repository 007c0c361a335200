// `resolve/` binds names across files, and holds no language's rules. It has them from a `Family`: the languages whose
// files call each other, such as Java and Kotlin.
//
// A `ModelStore` opens the family's files for one request, and its `ModuleResolver` says which files an import means.
// `Lookup` goes from a name to definitions, with `Members` for an object's. `Evaluator` goes from an expression to its
// possible types, and `Hierarchy` from a type to its parts and ancestors. Each calls the others on demand, so a file is
// opened only if an answer depends on it. `Binder` turns what they find into the functions that a use may run, and how
// sure that is. `Dispatch` adds the overrides that may run in their place.
import type { FrontEnd } from "../model/lowering.js";
import type { Definition, Reference } from "../model/model.js";
import type { FileSet, LanguageId } from "../workspace/file-set.js";
import type { Evaluation } from "./values.js";

/** A file, package or namespace of this repository. */
export interface Module {
  /** Only what the files declare under this namespace counts. */
  readonly namespace?: string;
  /** Its files that may declare `name`. Each will be parsed, so the fewer the better. */
  filesDeclaring(name: string): readonly string[];
  /** No library adds to its namespace, so a name that it lacks is unknown rather than foreign. */
  readonly isComplete?: boolean;
  /** The modules whose names count as this one's too. */
  readonly alongside?: readonly Module[];
  child?(name: string): Module | undefined;
}

export interface Import extends Specifier {
  /** The repository's files that it leads to. */
  readonly files: readonly string[];
}

/** What a file imports, as it is written at the offset `at`. */
export interface Specifier {
  readonly specifier: string;
  readonly at: number;
}

/**
 * The files among `paths` that no twin in a project around `from` stands for. Within one namespace, twins share their file's name.
 * Elsewhere it takes the same place in their projects.
 */
export type TwinFilter = (paths: readonly string[], from: string, twinsShare?: "name" | "place") => readonly string[];

/** Finds files by their names, manifests and a scan of their text. It parses nothing. */
export interface ModuleResolver {
  /** `foreign` where there is evidence that it comes from outside the repository. Undefined where it was only not found. */
  resolve(specifier: string, from: string): Module | "foreign" | undefined;
  /** Where `resolve` takes whatever cannot be here for foreign: whether a manifest or the standard library bears that out. */
  isDeclared?(specifier: string): boolean;
  /** In the order written, with those that lead nowhere. */
  importsOf(path: string): readonly Import[];
  /** Files besides its own that may attach the member `name` to a type. */
  filesExtending?(type: Definition, name: string): readonly string[];
  /** The files that may make a library's type conform to one of the repository's. */
  filesExtendingForeign?(name: string): readonly string[];
  /** In order. It takes the place of `mayDeclareMethod`. */
  filesDeclaringMethod?(name: string): readonly string[];
  /** Those that may declare an extension of this name, where they are fewer than those with such a method. */
  filesDeclaringExtension?(name: string): readonly string[];
  /** Where types implement an interface by having its methods: files with one that may require `name`, and no more than is `offered`. */
  filesRequiring?(name: string, offered?: ReadonlySet<string>): readonly string[];
  /** There too: the files that may give a type its methods. */
  filesWithMethodsOf?(type: Definition): readonly string[];
  /** Files whose types may embed this one, and so have its methods. */
  filesEmbedding?(type: Definition): readonly string[];
  /**
   * False where the file's imports, or its place, show that it cannot name `definition`. A method may also be reached
   * through the interfaces in `contracts`, which are by default all the files that require its name.
   */
  maySee?(path: string, definition: Definition, contracts?: readonly string[]): boolean;
  /** Whether a setting elsewhere may lead `use` to `target`, though its own file leads it to `meant`, or to nothing. */
  mayRedirect?(use: Reference, target: Definition, meant: readonly Definition[]): boolean;
  /** Whether some file makes this name global, so that others may use it with no import. */
  declaresGlobal?(name: string): boolean;
  readonly withoutTwins?: TwinFilter;
  /** Files that may import `path` without naming anything in it. */
  importersOf?(path: string): readonly string[];
  /** Whether a file that it has read from outside the index has changed since. */
  isStale?(): boolean;
}

/** How a framework gives a parameter the result of the function that has its name. */
export interface Injection {
  isInjected(parameter: Definition): boolean;
  provides(provider: Definition, parameter: Definition): boolean;
}

export interface Family extends FamilyRules {
  /** The languages whose files can call each other. */
  readonly languages: readonly LanguageId[];
  readonly frontEnds: ReadonlyMap<LanguageId | undefined, FrontEnd>;
}

export interface FamilyRules {
  modules(files: FileSet): ModuleResolver;
  /** Where names are not found by path: the files that mark a project's folder, which tell apart its twins in other projects. */
  readonly manifest?: RegExp;
  /** What must stand just before a method's name in any use of it, as a regular expression. */
  readonly methodPrefix?: string;
  /** A function has one name, in one module: nothing re-exports it or imports it as another. */
  readonly hasFixedNames?: boolean;
  /** A function's types are written in its head, so its body matters only to the names that it uses. */
  readonly hasWrittenTypes?: boolean;
  /** A bare name may be a member of the class around it. */
  readonly hasImplicitReceiver?: boolean;
  /** A condition may choose between wildcard imports that bring one name, so the first does not hide the others. */
  readonly mergesWildcards?: boolean;
  /** A function may be declared in one file and defined in another. */
  readonly hasPrototypes?: boolean;
  /** A function that is not in scope may be found where the type of an argument is declared. */
  readonly looksBesideArguments?: boolean;
  /** Any file may call a function, since which files are loaded is settled only as the program runs. */
  readonly hasGlobalFunctions?: boolean;
  /** Only a method that its class declares as `virtual` can be overridden. */
  readonly overridesOnlyVirtual?: boolean;
  /** A type's code may call a method that only the types which include or extend it have. */
  readonly hasMixins?: boolean;
  /** No type is ever written, so the repository's objects often come back from a library's collections unrecognised. */
  readonly isUntyped?: boolean;
  /** A class and its objects have separate members, so neither reaches the other's. */
  readonly separatesStatics?: boolean;
  /** A call must give as many arguments as the function takes, which tells overloads apart. */
  readonly checksArity?: boolean;
  /** A type implements an interface by having its methods, and nothing else is ever overridden. */
  readonly hasStructuralInterfaces?: boolean;
  /** An object may stand for an interface that its type does not name, if it has the members. */
  readonly acceptsLookalikes?: boolean;
  /** A library's wrapper, such as a smart pointer, may have the methods of what it holds. With `seldom`, a plain name is a weak match. */
  readonly dereferencesWrappers?: "often" | "seldom";
  /** The names of the object whose members are the global names. */
  readonly globalObjects?: ReadonlySet<string>;
  readonly injection?: Injection;
  /** True only where the types or the visibility of two methods show that neither can implement the other. */
  signaturesDiffer?(a: Definition, b: Definition, evaluation: Evaluation): boolean;
  /** The language's own types that lend no methods to a type made from them. A collection has the empty name. */
  readonly methodlessTypes?: ReadonlySet<string>;
  /** For some of the standard library's types, the methods that they lend to a type that embeds them. */
  readonly standardMethods?: ReadonlyMap<string, ReadonlySet<string>>;
  /** For some of the standard library's types, all that they derive from, nearest first. */
  readonly standardBases?: ReadonlyMap<string, readonly string[]>;
  /** In a language with overloads: the standard types that nothing derives from. Those with the same number convert to each other, and a literal prefers the lowest. */
  readonly basicTypes?: ReadonlyMap<string, number>;
  /** A constructor or an operator may make any argument into its parameter's type. */
  readonly convertsArguments?: boolean;
  /** By the type of a literal, the standard bases that let another type be written so. A collection has the empty name. */
  readonly literalBases?: Readonly<Record<string, RegExp>>;
  /** Methods may be attached to types that are declared elsewhere, even outside the repository. */
  readonly hasExtensions?: boolean;
  /** A method is passed by its bare name, as a property is read. */
  readonly hasMethodValues?: boolean;
  /** What code from outside returns is never one of the repository's types, unless that code is generic. */
  readonly hasClosedLibraries?: boolean;
  /** The export that stands for a whole module. */
  readonly defaultExport?: string;
  /** The name of a constructor. By default it has its class's. */
  readonly constructorName?: string;
  /** The member that runs when an object is called. */
  readonly callMember?: string;
  /** The member that runs for `object[key]`. */
  readonly indexMember?: string;
  /** The member that runs in place of one that an object lacks. */
  readonly fallbackMember?: string;
  /** The member that gives the object which has the members that this one lacks, as a smart pointer's does. */
  readonly pointeeMember?: string;
  /** Methods of the standard library: that the repository has one such method does not make it the callee. */
  readonly commonMethods: ReadonlySet<string>;
  /** Standard methods that give one element of their collection, and those that give a collection of the same. */
  readonly elementMethods?: ReadonlySet<string>;
  readonly collectionMethods?: ReadonlySet<string>;
  /** Those that give a collection, or a wrapper, of whatever their function returns. */
  readonly mappingMethods?: ReadonlySet<string>;
  /** The standard maps over whose keys a loop goes. */
  readonly keyedTypes?: ReadonlySet<string>;
  /** Standard properties that give what an option, a task or a lazy value holds. */
  readonly contentMembers?: ReadonlySet<string>;
}

export const isStandardMethod = (
  { commonMethods, elementMethods, collectionMethods }: FamilyRules,
  name: string,
): boolean => [commonMethods, elementMethods, collectionMethods].some((methods) => methods?.has(name));
