import { locate } from "./locate.js";
import { outline } from "./outline.js";
import { readRange } from "./read-range.js";

export const searchOperations = [locate, readRange, outline] as const;
