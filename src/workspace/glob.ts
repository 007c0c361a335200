import picomatch from "picomatch";
import { messageOf, NavigatorError } from "../errors.js";

/** Each wildcard can multiply the time that a glob takes on a long name. */
const MAX_WILDCARDS = 6;

/**
 * A test for paths below `scope`. A glob with no `/` is matched against the file's name; any other against its path from
 * the root or from `scope`. A leading `!` negates it.
 */
export function globMatcher(glob: string, scope = ""): (path: string) => boolean {
  if (glob.startsWith("!")) {
    const excluded = globMatcher(glob.replace(/^!+/, ""), scope);
    return (path) => !excluded(path);
  }
  try {
    const longestRun = Math.max(...glob.split(",").map((part) => part.match(/\*+/g)?.length ?? 0));
    if (longestRun > MAX_WILDCARDS) throw new Error(`it has more than ${MAX_WILDCARDS} wildcards`);
    const test = picomatch(glob.normalize(), { dot: true, noextglob: true, strictBrackets: true });
    // macOS may store a name with its accents decomposed, though they are typed composed.
    const matches = (path: string): boolean => test(path.normalize());
    if (!glob.includes("/")) return (path) => matches(path.slice(path.lastIndexOf("/") + 1));
    return (path) => matches(path) || (scope !== "" && matches(path.slice(scope.length + 1)));
  } catch (error) {
    throw new NavigatorError("INVALID_INPUT", `Bad glob "${glob}": ${messageOf(error)}. Write one like "src/**/*.ts".`);
  }
}
