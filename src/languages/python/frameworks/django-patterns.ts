// The regular expressions of Django's `re_path`, written as paths.

const NAMED_GROUP = /\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)/g;
/** A group of plain words, which lists alternatives or may be left out. */
const CHOICE = /\((?:\?:)?([\w<>/|.-]*)\)(\??)/;
/** A pattern with more of `|` and `?` than this stays as it is written, since each may double its paths. */
const MAX_CHOICES = 3;

/** `^posts/(?P<id>\d+)/?$` as `posts/<id>`. A group that captures more than plain words is a parameter with no name. */
export const plainPath = (pattern: string): string =>
  pattern
    .replace(NAMED_GROUP, "<$1>")
    .replace(/^\^+|\/\?\$?$|\$$|\\Z$/g, "")
    .replace(/\\([./-])/g, "$1")
    .replace(/\((?!\?)[^()]*[[\\+*][^()]*\)/g, "<>");

/** One path for each choice: `(?:issues|groups)/` gives two, and so does `(?:page/)?`. */
export function pathsOfPattern(pattern: string): string[] {
  const expand = (path: string): string[] => {
    const [group, options = "", optional] = CHOICE.exec(path) ?? [];
    if (group === undefined) return [path];
    return [...options.split("|"), ...(optional ? [""] : [])].flatMap((option) => expand(path.replace(group, option)));
  };
  const plain = plainPath(pattern).replace(/<\w*>(?=\?)/g, "($&)");
  return plain.split(/[|?]/).length - 1 > MAX_CHOICES ? [plain] : expand(plain);
}
