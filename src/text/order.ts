/** Orders text the same way on every machine, which `localeCompare` does not. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const byPathThenLine = (a: { path: string; line: number }, b: { path: string; line: number }): number =>
  compareText(a.path, b.path) || a.line - b.line;
