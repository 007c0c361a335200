// Windows connects and signs in to a host as soon as a path on it is looked at, so such a path is judged by its text.

const SHARE = /^\\\\(?:[?.]\\UNC\\|(?![?.]\\))([^\\]+\\[^\\]+)/i;

const shareOf = (absolute: string): string | undefined => SHARE.exec(absolute)?.[1]?.toLowerCase();

/** Whether a resolved path lies on a network share that holds none of `roots`. */
export function isOnOtherShare(absolute: string, roots: readonly string[]): boolean {
  const share = shareOf(absolute);
  return share !== undefined && !roots.some((root) => shareOf(root) === share);
}
