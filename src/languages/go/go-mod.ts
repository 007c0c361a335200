/** The arguments of each directive of a `go.mod` or `go.work`, by its verb. A block gives its verb to each of its lines. */
export function directivesIn(text: string): Partial<Record<string, string[][]>> {
  const directives = new Map<string, string[][]>();
  let block: string[] = [];
  for (const line of text.split("\n")) {
    const words = line.match(/"[^"]*"|`[^`]*`|\/\/.*|[()]|[^\s()]+/g)?.filter((word) => !word.startsWith("//")) ?? [];
    const [verb = "", ...rest] = [...block, ...words.map((word) => word.replace(/^["`]|["`]$/g, ""))];
    if (rest[0] === "(" || rest[0] === ")") block = rest.at(-1) === "(" ? [verb] : [];
    else if (rest.length > 0) (directives.get(verb) ?? directives.set(verb, []).get(verb)!).push(rest);
  }
  return Object.fromEntries(directives);
}
