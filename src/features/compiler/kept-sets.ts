import { randomBytes } from "node:crypto";
import { NavigatorError } from "../../errors.js";
import { pathWithin } from "../../workspace/paths.js";
import { Workspace } from "../../workspace/workspace.js";
import { isUnchanged, workspaceHolding, type FileRecord } from "./file-record.js";
import type { AnswerOf, Method, QueryOf } from "./protocol.js";
import { SemanticSession, type SemanticContext } from "./session.js";
import { setting } from "./settings.js";

const MAX_SETS = 32;

export interface KeptSet<Answer> {
  readonly id: string;
  readonly answer: Answer;
}

interface Entry<Answer> extends KeptSet<Answer> {
  readonly question: string;
  readonly root: string;
  readonly inventory: readonly string[];
  readonly files: readonly FileRecord[];
  usedAt: number;
}

/** What differs from when the set was collected, if anything does. */
function findChange(entry: Entry<unknown>, session: SemanticSession): string | undefined {
  const before = new Set(entry.inventory);
  const added = session.inventory.find((file) => !before.delete(file));
  if (added) return `${session.show(added)} was added`;
  const [removed] = before;
  if (removed) return `${session.show(removed)} was removed`;
  const roots = session.allowedRoots;
  const read = (file: string): string | undefined => workspaceHolding(roots, file)?.tryReadText(file);
  const changed = entry.files.find((record) => !isUnchanged(record, read));
  return changed && `${session.show(changed.file)} changed`;
}

/** Answers kept for paging and reuse. They live outside the worker, so they outlast it. */
export class KeptSets<M extends Method> {
  /** Least recently used first. */
  private readonly entries = new Map<string, Entry<AnswerOf<M>>>();

  private constructor(private readonly method: M) {}

  static of<M extends Method>(context: SemanticContext, method: M): KeptSets<M> {
    return context.service(`semantic-sets-${method}`, () => new KeptSets(method));
  }

  /** The kept answer to the same question while it is fresh, else a new one. */
  async collect(
    session: SemanticSession,
    query: QueryOf<M>,
  ): Promise<KeptSet<AnswerOf<M>> & { readonly reused: boolean }> {
    this.expire();
    const question = JSON.stringify([session.workspace.root, session.allowedRoots, query]);
    const kept = [...this.entries.values()].findLast((entry) => entry.question === question);
    if (kept && !findChange(kept, session)) return { ...this.keep(kept, session), reused: true };

    const { answer, filesRead } = await session.askWithFilesRead(this.method, query);
    const unread = new Set(session.inventory);
    for (const { file } of filesRead) unread.delete(file);
    const listed = session.listing.files
      .map((stamp) => ({ file: session.fileAt(stamp.path), stamp, readAt: 0 }))
      .filter(({ file }) => unread.has(file));
    const { inventory, workspace } = session;
    const id = randomBytes(8).toString("base64url");
    const files = [...filesRead, ...listed];
    const entry = { id: `set_${id}`, answer, question, root: workspace.root, inventory, files, usedAt: 0 };
    return { ...this.keep(entry, session), reused: false };
  }

  /** `repeat` names the tool that makes such a set. */
  async reopen(
    context: SemanticContext,
    id: string,
    repeat: string,
  ): Promise<KeptSet<AnswerOf<M>> & { readonly session: SemanticSession }> {
    this.expire();
    const entry = this.entries.get(id);
    const roots = [context.workspace().root, ...context.allowedRoots()];
    if (!entry || !roots.some((root) => pathWithin(root, entry.root) !== undefined)) {
      const message = `No set "${id}": it expired, or another process made it. Call ${repeat} again.`;
      throw new NavigatorError("REFERENCE_SET_NOT_FOUND_OR_EXPIRED", message);
    }
    const session = await SemanticSession.open(context, new Workspace(entry.root));
    const change = findChange(entry, session);
    if (change) {
      const message = `Set "${id}" is stale: ${change} since it was collected. Call ${repeat} again.`;
      throw new NavigatorError("REFERENCE_SET_CONTENT_CHANGED", message);
    }
    return { ...this.keep(entry, session), session };
  }

  close(): void {
    this.entries.clear();
  }

  private keep(entry: Entry<AnswerOf<M>>, session: SemanticSession): KeptSet<AnswerOf<M>> {
    entry.usedAt = Date.now();
    this.entries.delete(entry.id);
    this.entries.set(entry.id, entry);
    // A call that makes many sets must be able to hand back every id.
    for (const { id, usedAt } of [...this.entries.values()].slice(0, -MAX_SETS)) {
      if (usedAt < session.openedAt) this.entries.delete(id);
    }
    return { id: entry.id, answer: entry.answer };
  }

  private expire(): void {
    const oldest = Date.now() - setting("MENTU_NAV_SEMANTIC_SET_TTL_MS");
    for (const { id, usedAt } of this.entries.values()) if (usedAt < oldest) this.entries.delete(id);
  }
}
