import { COMMANDS, COMMON_FLAGS, flagsOf, summaryOf, type CommandOperation } from "./commands.js";

const commonFlags = [...COMMON_FLAGS.map(([usage]) => usage.split(" ")[0] ?? usage), "--help"];
const namesOf = ({ command }: CommandOperation): string[] => [command.name, ...(command.aliases ?? [])];
const allNames = (): string => [...COMMANDS.flatMap(namesOf), "completion"].join(" ");

/** Sets `offered` from `$name`, `$previous` and `$current`, in words that bash and zsh share. Empty means file names. */
function chooseWords(): string {
  const choices = COMMANDS.flatMap((operation) =>
    flagsOf(operation).flatMap(({ long, parameter }) => {
      const patterns = namesOf(operation).map((name) => `${name}:${long}:*`);
      return parameter.choices ? [`${patterns.join("|")}) offered="${parameter.choices.join(" ")}" ;;`] : [];
    }),
  );
  const flags = COMMANDS.map((operation) => {
    const own = flagsOf(operation)
      .filter((flag) => !flag.isPositional)
      .map((flag) => flag.long);
    return `${namesOf(operation)
      .map((name) => `${name}:*:-*`)
      .join("|")}) offered="${[...own, ...commonFlags].join(" ")}" ;;`;
  });
  const cases = [
    ...choices,
    ...flags,
    'completion:*) offered="bash zsh fish" ;;',
    `*:*:-*) offered="${commonFlags.join(" ")}" ;;`,
    ":--repo:*) ;;",
    `:*) offered="${allNames()}" ;;`,
  ];
  return `  case "$name:$previous:$current" in\n${cases.map((each) => `    ${each}\n`).join("")}  esac`;
}

/** Sets `$name` to the first of `words` that is a command, since flags may come before it. */
const findCommand = (words: string): string => `  for word in "${words}"; do
    case "$word" in ${allNames().replaceAll(" ", "|")}) name="$word"; break ;; esac
  done`;

const bash = (): string => `_mentu_nav() {
  local current="\${COMP_WORDS[COMP_CWORD]}" previous="\${COMP_WORDS[COMP_CWORD-1]}" name="" offered="" word
${findCommand("${COMP_WORDS[@]:1:COMP_CWORD-1}")}
${chooseWords()}
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _mentu_nav mentu-nav
`;

const zsh = (): string => `#compdef mentu-nav
_mentu_nav() {
  local current="$words[CURRENT]" previous="$words[CURRENT-1]" name="" offered="" word
${findCommand("${(@)words[2,CURRENT-1]}")}
${chooseWords()}
  if [[ -n "$offered" ]]; then compadd -- \${=offered}; else _files; fi
}
compdef _mentu_nav mentu-nav
`;

function fish(): string {
  const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const beforeCommand = "-n __mentu_nav_needs_command";
  const lines = [
    ...COMMON_FLAGS.map(([usage, help]) => `-l ${usage.slice(2).replace(/ .*/, " -r")} -d ${quote(help)}`),
    `${beforeCommand} -f -a completion`,
    "-n '__fish_seen_subcommand_from completion' -f -a 'bash zsh fish'",
    ...COMMANDS.flatMap((operation) => [
      `${beforeCommand} -f -a ${operation.command.name} -d ${quote(summaryOf(operation))}`,
      ...flagsOf(operation)
        .filter((flag) => !flag.isPositional)
        .map(({ long, parameter: { type, choices, options } }) => {
          const value = choices ? ` -x -a ${quote(choices.join(" "))}` : type === "boolean" ? "" : " -r";
          return `-n '__fish_seen_subcommand_from ${namesOf(operation).join(" ")}' -l ${long.slice(2)}${value} -d ${quote(options.help)}`;
        }),
    ]),
  ];
  const needsCommand = `function __mentu_nav_needs_command\n  not __fish_seen_subcommand_from ${allNames()}\nend\n`;
  return needsCommand + lines.map((line) => `complete -c mentu-nav ${line}\n`).join("");
}

export const COMPLETION_SCRIPTS = { bash, zsh, fish };
