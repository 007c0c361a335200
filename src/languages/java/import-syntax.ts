/** A dotted name as its package, and the types and members below that. By convention only a type starts in upper case. */
export function splitAtPackage(dotted: string): { packageName: string; below: string[] } {
  const parts = dotted.split(".");
  const firstType = parts.findIndex((part) => /^\p{Lu}/u.test(part));
  const length = firstType === -1 ? parts.length : firstType;
  return { packageName: parts.slice(0, length).join("."), below: parts.slice(length) };
}
