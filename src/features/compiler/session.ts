// A `SemanticSession` asks the questions of `protocol.ts` of a `CompilerWorker`, where `engine/` runs TypeScript's
// language service. `answers/` turns what comes back into each tool's result, and `KeptSets` holds the long ones for
// paging.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { NavigatorError } from "../../errors.js";
import { pathWithin, withSlashes } from "../../workspace/paths.js";
import type { Listing } from "../../workspace/listing.js";
import { isTooWide } from "../../workspace/roots.js";
import { Walker } from "../../workspace/walker.js";
import { Workspace } from "../../workspace/workspace.js";
import { CompilerWorker } from "./compiler-worker.js";
import { hashText } from "./file-record.js";
import type { Answered, AnswerOf, Method, QueryOf, WorkerSettings } from "./protocol.js";
import { allowsWorkspaceCompiler } from "./settings.js";
import { belongsToInventory, isCompilerSource, SOURCE_EXTENSIONS } from "./sources.js";

/** The part of an operation's context that the compiler needs. */
export interface SemanticContext {
  readonly signal: AbortSignal;
  workspace(): Workspace;
  allowedRoots(): readonly string[];
  listing(): Promise<Listing>;
  service<Service extends { close(): void | Promise<void> }>(key: string, create: () => Service): Service;
}

/** One call's view of a root: its sources as they are now, and the way to the compiler. */
export class SemanticSession {
  readonly inventory: readonly string[];
  readonly openedAt = Date.now();

  private constructor(
    private readonly context: SemanticContext,
    readonly workspace: Workspace,
    readonly listing: Listing,
  ) {
    this.inventory = listing.files.filter(({ path }) => belongsToInventory(path)).map(({ path }) => this.fileAt(path));
  }

  static async open(context: SemanticContext, workspace = context.workspace()): Promise<SemanticSession> {
    const listing = workspace.root === context.workspace().root ? context.listing() : walkOtherRoot(workspace);
    return new SemanticSession(context, workspace, await listing);
  }

  /** The session of whichever allowed root holds the file, and the file's real path. */
  static async openAt(context: SemanticContext, given: string): Promise<{ session: SemanticSession; file: string }> {
    const { workspace, absolute } = locateSource(context, given);
    return { session: await SemanticSession.open(context, workspace), file: withSlashes(absolute) };
  }

  get allowedRoots(): string[] {
    return [...new Set([...this.context.allowedRoots(), this.workspace.root])];
  }

  fileAt(path: string): string {
    return withSlashes(this.workspace.absolute(path));
  }

  /** Relative to the call's root where it can be, so that the path can be passed back as it is. */
  readonly show = (file: string): string => pathWithin(this.context.workspace().root, file) ?? file;

  hasContent(file: string, hash: string): boolean {
    const text = this.workspace.tryReadText(file);
    return text !== undefined && hashText(text) === hash;
  }

  async ask<M extends Method>(method: M, query: QueryOf<M>): Promise<AnswerOf<M>> {
    return (await this.send(method, query, false)).answer;
  }

  /** An answer that will be kept comes with its files, so that it can be checked against them later. */
  askWithFilesRead<M extends Method>(method: M, query: QueryOf<M>): Promise<Answered<AnswerOf<M>>> {
    return this.send(method, query, true);
  }

  private send<M extends Method>(method: M, query: QueryOf<M>, withFilesRead: boolean): Promise<Answered<AnswerOf<M>>> {
    const request = { root: withSlashes(this.workspace.root), inventory: this.inventory, method, query, withFilesRead };
    const worker = this.context.service("semantic-worker", () => new CompilerWorker());
    return worker.ask(this.workerSettings(), request, this.context.signal);
  }

  private workerSettings(): WorkerSettings {
    const own = join(this.workspace.root, "node_modules/typescript/lib/typescript.js");
    const workspaceCompiler = allowsWorkspaceCompiler() && existsSync(own) ? own : undefined;
    return { allowedRoots: this.allowedRoots, workspaceCompiler };
  }
}

function walkOtherRoot({ root }: Workspace): Promise<Listing> {
  if (!isTooWide(root)) return new Walker(root).walk();
  throw new NavigatorError("ROOT_NOT_SET", `${root} is a home or system folder. Set root to the project's folder.`);
}

function locateSource(context: SemanticContext, given: string): { workspace: Workspace; absolute: string } {
  const others = isAbsolute(given) ? context.allowedRoots().map((root) => new Workspace(root)) : [];
  for (const workspace of [context.workspace(), ...others]) {
    try {
      const { path, absolute } = workspace.resolveFile(given);
      if (isCompilerSource(path)) return { workspace, absolute };
      const advice = `Name a ${SOURCE_EXTENSIONS} file; "symbol" and "outline" read other languages.`;
      throw new NavigatorError("UNSUPPORTED_FILE", `"${given}" is not TypeScript, JavaScript or Vue. ${advice}`);
    } catch (error) {
      if (!(error instanceof NavigatorError) || error.code !== "PATH_OUTSIDE_WORKSPACE") throw error;
    }
  }
  throw new NavigatorError(
    "PATH_OUTSIDE_WORKSPACE",
    `"${given}" lies outside the allowed roots (${context.allowedRoots().join(", ")}). Only the person who runs this can add one: ` +
      "start the server with --workspace-root FOLDER or SEMANTIC_JS_MCP_WORKSPACE_ROOTS, or give the command --repo FOLDER.",
  );
}
