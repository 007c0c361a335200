export const SOURCE_EXTENSIONS = ".ts, .tsx, .mts, .cts, .js, .jsx, .mjs, .cjs or .vue";

/** Whether the compiler reads this file as code. */
export const isCompilerSource = (path: string): boolean => /\.(?:[cm]?[jt]s|[jt]sx|vue)$/.test(path);
export const isVueFile = (path: string): boolean => path.endsWith(".vue");
export const isDeclarationFile = (path: string): boolean => /\.d\.[cm]?ts$/.test(path);

export const isIdentifier = (text: string): boolean => /^#?[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(text);

/** Sources, and the files that decide what an import means. */
export const belongsToInventory = (path: string): boolean =>
  isCompilerSource(path) || /(?:^|\/)(?:package|[jt]sconfig[^/]*)\.json$/.test(path);
