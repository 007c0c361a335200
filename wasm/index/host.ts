// What JavaScript does for us, having the Unicode tables and the regular expressions.

/** It calls `listFolded` for each term of the run at these addresses, and returns how many words there are. */
export declare function splitUnicode(start: usize, end: usize): u32;

/** Whether a definition starts at this offset. If one does, it calls `reportDefinition` first. */
export declare function matchDefinition(at: u32, isIndented: bool): bool;

/** Whether the line that starts at this offset carries a definition on, although it is not indented under it. */
export declare function continuesDefinition(at: u32): bool;
