import { resolve } from "node:path";
import { Roots } from "../workspace/roots.js";
import { callOperation, libraryForm, type RawArguments } from "./call.js";
import { OPERATIONS, type DeclaredOperation } from "./index.js";
import type { ResultOf } from "./operation.js";
import type { Arguments } from "./parameters.js";
import { Session, type CallOptions } from "./session.js";

export interface NavigatorOptions {
  /** The repository. By default, the working directory. */
  readonly root?: string;
  /** More folders that a call's `repo` may name. */
  readonly otherRoots?: readonly string[];
  /** False keeps the index in memory alone. */
  readonly cache?: boolean;
}

export type OperationName = DeclaredOperation["name"];
type Named<Name extends OperationName> = Extract<DeclaredOperation, { name: Name }>;

export type ArgumentsOf<Name extends OperationName> = Arguments<Named<Name>["parameters"]> & {
  readonly repo?: string | null;
};
export type AnswerOf<Name extends OperationName> = ResultOf<Named<Name>> & {
  readonly schema?: string;
  readonly capability?: string;
};

type Method<Name extends OperationName> =
  object extends ArgumentsOf<Name>
    ? (args?: ArgumentsOf<Name>, options?: CallOptions) => Promise<AnswerOf<Name>>
    : (args: ArgumentsOf<Name>, options?: CallOptions) => Promise<AnswerOf<Name>>;

/** One method for each operation. A failed call rejects with a `NavigatorError`. */
export type Navigator = { readonly [Name in OperationName]: Method<Name> } & {
  /** Frees the index, the watches and any worker. */
  close(): Promise<void>;
};

/** Opens a repository. The index is built on first need and kept current between calls. */
export function createNavigator({ root, otherRoots = [], cache }: NavigatorOptions = {}): Navigator {
  const folders = [root ?? ".", ...otherRoots].map((folder) => resolve(folder));
  const roots = new Roots(folders, "Pass a project's folder as root, or add it to otherRoots.", root !== undefined);
  const session = new Session({ frontEnd: "library", roots: () => roots, cache });
  const methods = OPERATIONS.map((operation) => [
    operation.name,
    async (args?: RawArguments, options?: CallOptions) =>
      libraryForm(await callOperation(session, operation, args ?? {}, options)),
  ]);
  return { ...Object.fromEntries(methods), close: () => session.close() } as Navigator;
}
