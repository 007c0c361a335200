import type { Fields } from "../../text/values.js";

/** Edits one entry of a config file's text, and leaves every other byte alone. Each method throws on bad syntax. */
export interface ConfigFormat {
  parse(text: string): Fields;
  /** Sets these fields of the entry. Any others that the user gave it stay. */
  set(text: string, keys: readonly string[], fields: Fields): string;
  remove(text: string, keys: readonly string[]): string;
}

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");
