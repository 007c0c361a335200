/** Control characters, and the marks that reorder text on a screen. */
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const escapeCode = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out each character that a terminal would act on. */
export const showControls = (text: string): string => text.replace(UNSAFE, escapeCode);

/** The same for text of several lines. Inside a JSON string the result parses back to the original. */
export const showControlsInLines = (text: string): string =>
  text.replace(UNSAFE, (character) => (character === "\n" || character === "\t" ? character : escapeCode(character)));

export const toSafeJson = (value: unknown, indent?: number): string =>
  showControlsInLines(JSON.stringify(value, null, indent));
