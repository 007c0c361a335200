// Loads the index and runs a few searches while the server is idle, so that the first real call finds both ready.
import { setImmediate as nextTurn } from "node:timers/promises";
import { checkArguments } from "../operations/arguments.js";
import { locate } from "../operations/commands/locate.js";
import type { Operation } from "../operations/operation.js";
import type { Session } from "../operations/session.js";
import { answerReply } from "./reply.js";

/** V8 has optimised the hot loops after about this many searches. */
const SEARCHES = 120;
const MAX_SEARCH_MS = 700;

/** It ends at `firstCall`, but for the indexing, which that call then waits on. Nothing is logged. */
export async function warmUp(session: Session, firstCall: AbortSignal): Promise<void> {
  const operation: Operation = locate;
  try {
    // A home folder is refused here as in any call.
    const { files } = await session.withContext(undefined, {}, (context) => context.files());
    const started = performance.now();
    for (let step = 0; step < Math.min(SEARCHES, files.length); step++) {
      await nextTurn();
      if (firstCall.aborted || performance.now() - started > MAX_SEARCH_MS) return;
      const words = files[Math.floor((step * files.length) / SEARCHES) % files.length]!.path.split(/[\W_]+/).slice(
        -4,
        -1,
      );
      const args = {
        query: [`New${words.at(-1)}`, `${words.join(" ")} reading a default value`, `${words.join(" ")} is not read`][
          step % 3
        ],
      };
      const { input } = checkArguments(operation.parameters, args);
      const result = await session.withContext(undefined, {}, (context) => operation.run(input, context));
      await answerReply({ operation, input, result, root: undefined }, args);
    }
  } catch {
    // The first call meets the same failure, and reports it.
  }
}
