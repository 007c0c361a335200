// What a language tells the call graph about itself.
import type { Node } from "web-tree-sitter";
import type { FileSet } from "../index/file-set.js";
import type { LanguageId } from "../languages/language.js";
import type { Span } from "../text/spans.js";
import type { FactBuilder } from "./fact-builder.js";
import type { Definition, Expression } from "./facts.js";
import type { Sources } from "../resolve/sources.js";
import type { Evaluation } from "../resolve/values.js";

/** Reads one kind of node, and gives its value if it has one. */
export type NodeReader = (node: Node, facts: FactBuilder) => Expression | void;
export type NodeReaders = Readonly<Record<string, NodeReader>>;

/** False only if no function of this name has type parameters. */
export type GenericTest = (name: string) => boolean;

export interface Piece extends Span {
  /** The code that has to be parsed around it, where it is only a part of a declaration. */
  readonly frame?: { readonly before: Span; readonly after: Span };
}

/** What stands between a pair of braces. */
export interface Body extends Span {
  /** Where the literal starts, if the braces are not a function's. */
  readonly literalAt?: number;
}

/** A file cut into pieces that can be parsed apart. */
export interface Outline {
  /** In order. `readFile` gets the first, and the others are read in the scope that it leaves open. */
  readonly pieces: readonly Piece[];
  /** Those that declare `name` for the whole file, or as a method. */
  declaring(name: string): readonly Piece[];
  /** Undefined in a comment or a string. */
  pieceAt(offset: number): Piece | undefined;
  /** That of a function or a table, if nothing outside it depends on it. It is parsed only for its uses. */
  bodyOf(piece: Piece): Body | undefined;
  /** What can be left out of a body with no change to the meaning of the names at `offsets`. Both are in order. */
  unrelatedParts(body: Body, offsets: readonly number[], isGeneric: GenericTest): readonly Span[];
}

/** What a search for the uses of one method asks of the call graph. */
export interface MethodSearch {
  readonly method: Definition;
  /** Whether the method's type, or one that embeds it, may have a method of this name as well. */
  hasSibling(name: string): boolean;
  /** Whether a call on the type, or of the method, whose name is at this offset may count as one of `method`. */
  isRelated(path: string, at: number): boolean;
  pause(): Promise<void>;
}

/** A file, package or namespace of this repository. */
export interface Module {
  /** Only what the files declare under this namespace counts. */
  readonly namespace?: string;
  /** Its files that may declare `name`. Each will be parsed, so the fewer the better. */
  filesDeclaring(name: string): readonly string[];
  child?(name: string): Module | undefined;
}

/** Finds files by their names, manifests and a scan of their text. It parses nothing. */
export interface ModuleResolver {
  /** `foreign` when it comes from outside the repository; undefined when it should be here but is not. */
  resolve(specifier: string, from: string): Module | "foreign" | undefined;
  importedFiles(path: string): readonly string[];
  /** Files besides its own that may attach the member `name` to a type. */
  filesExtending?(type: Definition, name: string): readonly string[];
  /** In order. It takes the place of `CallRules.methodPattern`. */
  filesDeclaringMethod?(name: string): readonly string[];
  /** Types that may get the method `name` by embedding this one. */
  typesEmbedding?(type: Definition, name: string): readonly { readonly path: string; readonly name: string }[];
  /** False where the file's imports, or its place, show that it cannot name `definition`. */
  maySee?(path: string, definition: Definition): boolean;
  /** By path, the offsets of the method's name where its receiver may be of a fitting type. */
  usesOf?(search: MethodSearch): Promise<ReadonlyMap<string, readonly number[]>>;
  /** The same for a function that is no method. */
  placesOf?(definition: Definition): ReadonlyMap<string, readonly number[]>;
  readonly isGeneric?: GenericTest;
  /** Files that may import `path` without naming anything in it. */
  importersOf?(path: string): readonly string[];
  /** Whether a file that it has read from outside the index has changed since. */
  isStale?(): boolean;
}

export interface CallRules {
  /** The languages whose files can call each other. */
  readonly languages: readonly LanguageId[];
  /** A file that may call into these languages, but that the readers cannot follow. */
  readonly isUntraced?: (path: string, text: string) => boolean;
  /** Paths of files in no language whose text may be compiled in, such as a generated table. */
  readonly fragments?: RegExp;
  /** Every grammar that those files may need. */
  readonly wasms: readonly string[];
  /** Sets up the file's scopes and exports, and reads the root's children. */
  readonly readFile: NodeReader;
  /** By node type. Any other node has its children read. */
  readonly readers: NodeReaders;
  /** The same for written types. Any other is unknown. */
  readonly typeReaders: NodeReaders;
  modules(files: FileSet, sources: Sources): ModuleResolver;
  /** A quick test of whether a text may declare a method. `name` is escaped for a regular expression. */
  methodPattern?(name: string): string;
  /** What must stand just before a method's name in any use of it, as a regular expression. */
  readonly methodPrefix?: string;
  /** Lets a trace parse only the declarations that it needs. Undefined for a text that cannot be cut. */
  readonly outline?: (text: string) => Outline | undefined;
  /** A function has one name, in one module: nothing re-exports it or imports it as another. */
  readonly hasFixedNames?: boolean;
  /** A bare name may be a member of the class around it. */
  readonly hasImplicitReceiver?: boolean;
  /** A call must give as many arguments as the function takes, which tells overloads apart. */
  readonly checksArity?: boolean;
  /** A type implements an interface by having its methods, and nothing else is ever overridden. */
  readonly hasStructuralInterfaces?: boolean;
  /** True only where the types or the visibility of two methods show that neither can implement the other. */
  signaturesDiffer?(a: Definition, b: Definition, evaluation: Evaluation): boolean;
  /** The language's own types that lend no methods to a type made from them. A collection has the empty name. */
  readonly methodlessTypes?: ReadonlySet<string>;
  /** Methods may be attached to types that are declared elsewhere, even outside the repository. */
  readonly hasExtensions?: boolean;
  /** What code from outside returns is never one of the repository's types. */
  readonly hasClosedLibraries?: boolean;
  /** The export that stands for a whole module. */
  readonly defaultExport?: string;
  /** The member that runs when an object is called. */
  readonly callMember?: string;
  /** Methods of the standard library: that the repository has one such method does not make it the callee. */
  readonly commonMethods: ReadonlySet<string>;
  /** Standard methods that give one element of their collection, and those that give a collection of the same. */
  readonly elementMethods?: ReadonlySet<string>;
  readonly collectionMethods?: ReadonlySet<string>;
  /** Standard properties that give what an option, a task or a lazy value holds. */
  readonly contentMembers?: ReadonlySet<string>;
}
