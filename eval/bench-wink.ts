// One cold search with plain wink, as a process of its own. Usage: bench-wink.ts FOLDER QUERY
import { skipByName } from "../src/index/skips.js";
import { Walker } from "../src/workspace/walker.js";
import { Workspace } from "../src/workspace/workspace.js";
import { winkSearcher } from "./wink-baseline.js";

const [root = ".", query = ""] = process.argv.slice(2);
const workspace = new Workspace(root);
const paths = (await new Walker(root).walk()).files.filter((file) => !skipByName(file)).map(({ path }) => path);
console.log(winkSearcher(paths, (path) => workspace.tryReadText(path) ?? "")(query).length);
