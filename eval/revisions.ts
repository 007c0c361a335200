// Visits each labelled question in the tree that it is about: for an issue, a scratch copy at the commit before its fix.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Session } from "../src/operations/session.js";
import { openSession, type LabelledSet } from "./harness.js";
import type { Question } from "./labels.js";

const git = (root: string, ...args: string[]): string =>
  execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });

/** Neighbours in time share the most files, so the least is written and indexed again. */
function inOrderOfTime(root: string, questions: readonly Question[]): Question[] {
  const timed = questions.map((question) => ({
    question,
    time: Number(git(root, "log", "-1", "--format=%ct", question.commit!)),
  }));
  return timed.sort((a, b) => a.time - b.time).map(({ question }) => question);
}

export async function eachQuestion(
  { root, questions }: LabelledSet,
  visit: (question: Question, session: Session) => Promise<void>,
): Promise<void> {
  const copy = questions.some(({ commit }) => commit)
    ? realpathSync(mkdtempSync(join(tmpdir(), "mentu-nav-eval-")))
    : undefined;
  const session = openSession(copy ?? root);
  try {
    if (copy) git(root, "clone", "--shared", "--no-checkout", ".", copy);
    for (const question of copy ? inOrderOfTime(copy, questions) : questions) {
      // A mirror may lack its largest blobs. git then writes the other files, and fails.
      if (copy) spawnSync("git", ["checkout", "--force", "--detach", question.commit!], { cwd: copy });
      await visit(question, session);
    }
  } finally {
    await session.close();
    if (copy) rmSync(copy, { recursive: true, force: true });
  }
}
