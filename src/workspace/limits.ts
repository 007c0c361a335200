const MIB = 1024 * 1024;

/** Larger files are data or generated code. They are not ranked, but can still be read. */
export const MAX_RANKED_FILE_BYTES = 4 * MIB;
export const MAX_READ_FILE_BYTES = 128 * MIB;
/** Several times the Linux kernel's 78,000 files and 1.3 GB. */
export const MAX_FILES = 400_000;
export const MAX_TOTAL_BYTES = 4096 * MIB;
