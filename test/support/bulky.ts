/** Enough files to be watched and, by default, just enough text to be cached. */
export function bulkyFiles(count = 220, lines = 50) {
  const text = (file) =>
    Array.from(
      { length: lines },
      (_, line) => `export const value${line} = compute(${file}, "item${(file * 31 + line) % 997}");\n`,
    ).join("");
  return Object.fromEntries(
    Array.from({ length: count }, (_, file) => [`bulk/${file % 10}/file${file}.js`, text(file)]),
  );
}
