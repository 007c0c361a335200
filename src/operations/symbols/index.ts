import { findSymbol } from "./find-symbol.js";
import { symbol } from "./symbol.js";
import { findReferenceLines, findTags, refreshTags } from "./tag-tools.js";

export const symbolsOperations = [symbol, findSymbol, findTags, findReferenceLines, refreshTags] as const;
