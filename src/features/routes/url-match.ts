// Whether a route is the one that a URL means, however each spells its parameters.

const PARAMETER = /^(?::.+|\{[^?].*\}|<.+>|\[.+\])$/;

const segmentsOf = (path: string): string[] => path.split("/").filter((segment) => segment !== "");

/** `url` is text that the path holds, or the end of an address that it serves, such as `/users/7/posts?page=2`. */
export function matchesUrl(path: string, url: string): boolean {
  if (path.includes(url)) return true;
  const wanted = segmentsOf(url.replace(/^\w+:\/\/[^/]*|[?#].*/g, ""));
  const own = segmentsOf(path).slice(-wanted.length);
  return (
    own.length === wanted.length &&
    own.every((segment, at) => segment === wanted[at] || PARAMETER.test(segment)) &&
    // Parameters alone would match anything.
    own.some((segment) => !PARAMETER.test(segment))
  );
}
