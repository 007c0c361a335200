// What the main thread and the compiler's worker say to each other. Every `file` here is absolute, with `/`.
import type { ErrorCode } from "../../errors.js";
import type { FileRecord } from "./file-record.js";

/** Both count from 1; a column is in UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** `end` is the last character, not the one after it. */
export interface Range {
  readonly start: Position;
  readonly end: Position;
}

export interface FilePosition extends Position {
  readonly file: string;
}

export interface Location {
  readonly file: string;
  readonly range: Range;
}

export interface NamedLocation extends Location {
  readonly name: string;
  readonly kind: string;
  readonly container?: string;
}

export interface ProjectFacts {
  /** Absent where no config lists the file, and the project was inferred. */
  readonly config?: string;
  readonly notes: readonly string[];
}

export interface Reference extends Location {
  readonly discoveryMethod: "owning-workspace-language-server" | "verified-from-other-workspace";
  readonly isDeclaration: boolean;
}

export type UnresolvedReason =
  | "in-comment"
  | "in-string-or-text"
  | "string-may-be-a-key"
  | "template-not-read"
  | "import-not-resolved"
  | "receiver-has-no-known-type"
  | "no-definition"
  | "call-through-a-value"
  | "broken-project-config"
  | "file-too-large";

export interface UnresolvedMatch extends Location {
  readonly reason: UnresolvedReason;
}

export interface TextAccount {
  readonly matchesFound: number;
  readonly matchesChecked: number;
  readonly matchesToRequestedSymbol: number;
  readonly matchesToDifferentSymbols: number;
  readonly matchesWhoseDefinitionCouldNotBeResolved: number;
}

export interface ReferenceQuery extends FilePosition {
  readonly crossWorkspace: boolean;
  readonly maxCandidates?: number;
}

export interface CollectedReferences {
  readonly name: string;
  /** Other names that the symbol goes by, through renamed imports and exports. */
  readonly aliases: readonly string[];
  readonly signature?: string;
  readonly definitions: readonly NamedLocation[];
  readonly references: readonly Reference[];
  readonly unresolved: readonly UnresolvedMatch[];
  readonly textSearch: TextAccount;
  readonly unreadableFiles: readonly string[];
  readonly project: ProjectFacts;
  readonly projectsSearched: number;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "information";
  readonly code: number | string;
  readonly message: string;
  readonly range: Range;
}

export interface FileDiagnostics {
  readonly items: readonly Diagnostic[];
  readonly contentHash: string;
  /** Packages that the file or its project needs and that are not installed. */
  readonly missingDependencies: readonly string[];
  /** Why the items cannot be taken as the whole truth about the file. */
  readonly doubt?: { readonly reason: string; readonly message: string };
  readonly project: ProjectFacts;
}

export interface CallNode extends NamedLocation {
  readonly id: number;
  readonly depth: number;
}

export interface CallEdge {
  readonly caller: number;
  readonly callee: number;
  /** The calls' places, in the caller's file. */
  readonly callSites: readonly Range[];
}

/** A call, or a possible one, that the compiler could not tie to a declaration. */
export interface UnresolvedCall extends UnresolvedMatch {
  readonly name: string;
}

export interface CallGraph {
  /** The first is the one asked about. A node's id is its index. */
  readonly nodes: readonly CallNode[];
  readonly edges: readonly CallEdge[];
  readonly unresolved: readonly UnresolvedCall[];
  readonly isIncoming: boolean;
  readonly unreadableFiles: readonly string[];
}

export interface CallQuery extends FilePosition {
  readonly direction: "incoming" | "outgoing";
  readonly maxDepth: number;
}

export interface SymbolSearch {
  readonly symbols: readonly NamedLocation[];
  readonly filesMatched: number;
  readonly filesChecked: number;
  readonly unreadableFiles: readonly string[];
}

export type Verdict = "confirmed" | "another-symbol" | "unknown";

export interface Methods {
  documentSymbols(query: { file: string }): NamedLocation[];
  findSymbols(query: { text: string; exact: boolean; maxFiles?: number }): SymbolSearch;
  definition(query: FilePosition): { definitions: NamedLocation[]; project: ProjectFacts };
  hover(query: FilePosition): { type?: string; documentation?: string; range?: Range; project: ProjectFacts };
  diagnostics(query: { file: string }): FileDiagnostics;
  countText(query: { name: string }): { files: { file: string; matches: number }[]; unreadableFiles: string[] };
  references(query: ReferenceQuery): CollectedReferences;
  usesResolvingTo(query: { name: string; files: readonly string[] }): Location[];
  callGraph(query: CallQuery): CallGraph;
  verify(query: { definition: FilePosition; sites: readonly FilePosition[] }): Verdict[];
}

export type Method = keyof Methods;
export type QueryOf<M extends Method> = Parameters<Methods[M]>[0];
export type AnswerOf<M extends Method> = ReturnType<Methods[M]>;

/** Fixed for the life of a worker. */
export interface WorkerSettings {
  readonly allowedRoots: readonly string[];
  /** The repository's own compiler, where the user allowed it. */
  readonly workspaceCompiler?: string;
}

export interface Request<M extends Method = Method> {
  readonly root: string;
  /** The sources, manifests and configs of the root. */
  readonly inventory: readonly string[];
  readonly method: M;
  readonly query: QueryOf<M>;
  /** Whether the reply lists every file that the answer rests on. */
  readonly withFilesRead: boolean;
}

export interface Answered<Answer> {
  readonly answer: Answer;
  readonly filesRead: readonly FileRecord[];
}

export type Reply = Answered<unknown> | { readonly error: { readonly code: ErrorCode; readonly message: string } };
