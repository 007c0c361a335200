import type { Progress } from "../index/keeper.js";

const BAR_CELLS = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A one-line bar on standard error, where that is a terminal. */
export function createProgressBar(): { update: (progress: Progress) => void; clear: () => void } {
  let isShown = false;
  return {
    update({ done, total }) {
      if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
      const filled = Math.round((BAR_CELLS * done) / total);
      process.stderr.write(
        `${CLEAR_LINE}Indexing ${"█".repeat(filled)}${"░".repeat(BAR_CELLS - filled)} ${done}/${total} files`,
      );
      isShown = true;
    },
    clear() {
      if (isShown) process.stderr.write(CLEAR_LINE);
    },
  };
}
