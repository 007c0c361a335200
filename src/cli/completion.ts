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
    `:mentu-nav:*) offered="${allNames()}" ;;`,
  ];
  return `  case "$name:\${previous##*/}:$current" in\n${cases.map((each) => `    ${each}\n`).join("")}  esac`;
}

const bash = (): string => `_mentu_nav() {
  local current="\${COMP_WORDS[COMP_CWORD]}" previous="\${COMP_WORDS[COMP_CWORD-1]}" name="" offered=""
  [ "$COMP_CWORD" -gt 1 ] && name="\${COMP_WORDS[1]}"
${chooseWords()}
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _mentu_nav mentu-nav
`;

const zsh = (): string => `#compdef mentu-nav
_mentu_nav() {
  local current="$words[CURRENT]" previous="$words[CURRENT-1]" name="" offered=""
  (( CURRENT > 2 )) && name="$words[2]"
${chooseWords()}
  if [[ -n "$offered" ]]; then compadd -- \${=offered}; else _files; fi
}
compdef _mentu_nav mentu-nav
`;

function fish(): string {
  const quote = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`;
  const lines = [
    ...COMMON_FLAGS.map(([usage, help]) => `-l ${usage.slice(2).replace(/ .*/, " -r")} -d ${quote(help)}`),
    "-n __fish_use_subcommand -f -a completion",
    "-n '__fish_seen_subcommand_from completion' -f -a 'bash zsh fish'",
    ...COMMANDS.flatMap((operation) => [
      `-n __fish_use_subcommand -f -a ${operation.command.name} -d ${quote(summaryOf(operation))}`,
      ...flagsOf(operation)
        .filter((flag) => !flag.isPositional)
        .map(({ long, parameter: { type, choices, options } }) => {
          const value = choices ? ` -x -a ${quote(choices.join(" "))}` : type === "boolean" ? "" : " -r";
          return `-n '__fish_seen_subcommand_from ${namesOf(operation).join(" ")}' -l ${long.slice(2)}${value} -d ${quote(options.help)}`;
        }),
    ]),
  ];
  return lines.map((line) => `complete -c mentu-nav ${line}\n`).join("");
}

export const COMPLETION_SCRIPTS = { bash, zsh, fish };
