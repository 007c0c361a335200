// Readers for parsed data of unknown shape. A value of the wrong type counts as absent.

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const asFields = (value: unknown): Fields => (isFields(value) ? value : {});

export const asList = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

export const asTexts = (value: unknown): string[] => asList(value).filter((item) => typeof item === "string");

/** Every string in a value, at any depth, in the order written. */
export function textsWithin(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsWithin) : [];
}

export const asNumber = (value: unknown): number | undefined =>
  typeof value === "number" && Number.isFinite(value) ? value : undefined;

export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The value at a path of keys, which a text gives with dots between them. */
export const valueAt = (value: unknown, path: string | readonly string[]): unknown =>
  (typeof path === "string" ? path.split(".") : path).reduce((inner, key) => asFields(inner)[key], value);
