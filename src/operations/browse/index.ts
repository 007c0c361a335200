import { inspectTree } from "./inspect-tree.js";
import { searchText } from "./search-text.js";

export const browseOperations = [inspectTree, searchText] as const;
