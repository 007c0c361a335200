// What the text around a place shows of its line, by which the line can be found after it has moved.

/** The text between a place and each of its neighbours. */
export interface Surroundings {
  readonly before: string;
  readonly after: string;
}

/** Only the near end of a long gap is about the place. */
const REACH = 1_500;

/** A line of a code frame, as compilers and test runners print one. */
const NUMBERED_LINE = /^[ \t>❯➜]{0,20}(\d{1,7})(?: {0,9}[|│▕]| )(.{1,300})/gm;
/** A line just below the place that has a caret under it, or that a Python warning shows. */
const MARKED_LINE =
  /^(?:.*\n){1,2}?(.{1,300})\n[ \t~]{0,300}[~^][ ~^]{0,300}(?:\n|$)|^: \w{0,60}Warning: .*\n {2}(\S.{0,300})/;

/** The text of the place's own line. Jest prints it above the trace, and compilers below the place. */
export function quotedSource({ before, after }: Surroundings, line: number | undefined): string | undefined {
  const numbered = (text: string): string[] =>
    Array.from(text.matchAll(NUMBERED_LINE)).flatMap(([, number, code]) => (Number(number) === line ? code! : []));
  const below = after.slice(0, REACH);
  const [, marked, warned] = MARKED_LINE.exec(below) ?? [];
  return numbered(below.replace(/.*/, ""))[0] ?? numbered(before.slice(-REACH)).at(-1) ?? marked ?? warned;
}

/** What was printed with a place: the rest of its line, or the lines beside one that stands alone. */
export function messageOf({ before, after }: Surroundings, place: string): string {
  const [above, below] = [before.slice(-REACH).split("\n").slice(-2), after.slice(0, REACH).split("\n", 2)];
  const lines = /\p{L}/u.test(below[0]!) ? [above.at(-1), below[0]] : [...above, ...below];
  return [...lines, place].join("\n");
}

const NAME = String.raw`[A-Za-z_]\w{0,99}`;
/** Of `a.b`, the last name counts. */
const QUOTED_NAME = String.raw`["'‘\x60](?:[\w$]{1,99}[.:]{1,2}){0,9}\$?(${NAME})[?!]?(?:\(\))?["'’\x60]`;

/**
 * Messages that name something written on their line. Others name things that are not, such as an inferred type, so a name
 * does not count merely for being quoted.
 */
const SUBJECT = new RegExp(
  [
    String.raw`\b(?:[Uu]n(?:defined|declared|resolved|known|used)|[Cc]annot (?:find|resolve)|no (?:member|method|field|attribute)|reading|setting|implicit declaration|definition for|[Pp]roperty(?= \S{1,99} does not))(?: [a-z]{2,12}){0,4}:? ${QUOTED_NAME}`,
    String.raw`${QUOTED_NAME}:? (?:is (?:not defined|not a member|possibly|null|(?:declared|defined|assigned)[a-z ]{0,9} but)|undeclared|was not declared|imported but|does not exist in)`,
    String.raw`(?:\bundefined:|not used:|[Uu]nresolved reference:|symbol: {1,9}[a-z]{1,9}|Undefined variable(?= \$)|Call to (?:undefined|a member) [a-z]{1,9}) (?:[\w\\]{1,99}(?:\.|::))?\$?(${NAME})`,
    String.raw`(?<![\w$])(${NAME}) (?:is not (?:defined|a function|iterable)|undefined \(type)`,
    String.raw`\((?:field|global|local|method) '(${NAME})'\)`,
  ].join("|"),
);

/** The name that a place's message says is on its line. A trace has its message above it, and so has Rust's arrow. */
export function subjectOf({ before, after }: Surroundings, isFrame: boolean): string | undefined {
  const [above, below] = [before.slice(-REACH).split("\n"), after.slice(0, REACH).split("\n")];
  const lines = isFrame
    ? [below[0], ...above.reverse()]
    : before.endsWith("--> ")
      ? above.slice(-2)
      : [above.at(-1), ...below.slice(0, 4)];
  return SUBJECT.exec(lines.join("\n"))?.slice(1).find(Boolean);
}
