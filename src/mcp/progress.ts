import type { Progress } from "../index/keeper.js";

/** A call may wait for one update of the index and then for another, but the protocol's count must only rise. */
export function risingProgress(report: (progress: Progress) => void): (progress: Progress) => void {
  let earlier = 0;
  let last = 0;
  return ({ done, total }) => {
    if (done <= last) earlier += last;
    last = done;
    report({ done: earlier + done, total: earlier + total });
  };
}
