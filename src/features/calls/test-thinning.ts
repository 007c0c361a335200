import type { CallerOptions } from "./callers.js";
import type { FileSet } from "../../workspace/file-set.js";

export const TESTS_A_FUNCTION = 2;

/** A review that keeps few of the tests above the target, so that they leave room for the product's own callers. */
export function withFewTests(files: FileSet, review: CallerOptions["review"]): CallerOptions["review"] {
  let reviewed = 0;
  return async (callee, all) => {
    const sites = review ? await review(callee, all) : all;
    // The target comes first, and its own calls are all listed.
    if (reviewed++ === 0) return sites;
    let tests = 0;
    return sites.filter(({ path }) => files.file(path)?.kind !== "test" || ++tests <= TESTS_A_FUNCTION);
  };
}
