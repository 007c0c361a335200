// Git may spell a path otherwise than the disk does. On macOS it composes accents, and where the file system ignores
// case it keeps the case that a name had when it was added.

/** The same for every spelling that git takes for one path. */
export const nameKey = (path: string, ignoreCase: boolean): string =>
  ignoreCase ? path.normalize().toLowerCase() : path.normalize();

/** Turns a path from git into its spelling among `onDisk`. One that is not there stays as it is. */
export function spellingAmong(onDisk: readonly string[], ignoreCase: boolean): (path: string) => string {
  const exact = new Set(onDisk);
  let byKey: Map<string, string> | undefined;
  return (path) => {
    if (exact.has(path)) return path;
    byKey ??= new Map(onDisk.map((each) => [nameKey(each, ignoreCase), each]));
    return byKey.get(nameKey(path, ignoreCase)) ?? path;
  };
}
