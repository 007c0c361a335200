/** A compact form leaves out each empty list or object. */
export const withoutEmptyLists = (fields: object): object =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => typeof value !== "object" || Object.keys(value as object).length > 0),
  );

export const forMore = (): string => "Cut to fit the reply. Set limit for more.";
