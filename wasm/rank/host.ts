/** How many files and passages, and how many bytes of one term's postings, this instance has room for. */
export declare const fileLimit: u32;
export declare const passageLimit: u32;
export declare const postingsLimit: u32;

/** Whether the file in this slot is named after the term being scored. */
export declare function isNamedAfterTerm(slot: i32): bool;
