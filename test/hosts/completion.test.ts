import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { runCli } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

/** Each loads the script in a real shell, and prints what it offers for `words`, the last of which is unfinished. */
const DRIVERS = {
  bash: (words) =>
    `COMP_WORDS=(${quoted(words)}); COMP_CWORD=${words.length - 1}; _mentu_nav; printf '%s\\n' "\${COMPREPLY[@]}"`,
  // compadd works only inside the line editor, so this one prints what would match.
  zsh: (words) =>
    `compadd() { shift; print -l -- \${(M)@:#$words[CURRENT]*} }; _files() {}; words=(${quoted(words)}); CURRENT=${words.length}; _mentu_nav`,
  fish: (words) => `complete --do-complete '${words.join(" ")}'`,
};
const PREAMBLES = { bash: "", zsh: "autoload -U compinit; compinit -u -D\n", fish: "" };

const quoted = (words) => words.map((word) => `'${word}'`).join(" ");

for (const shell of Object.keys(DRIVERS)) {
  describe.skipIf(spawnSync(shell, ["--version"]).error)(shell, () => {
    let script;
    it.each([
      ["find-", ["find-symbol"]],
      ["impact --w", ["--worktree"]],
      ["symbol Cart --veri", ["--verify"]],
      ["find-symbol --match ", ["exact", "fuzzy"]],
      ["completion z", ["zsh"]],
      ["--repo somewhere imp", ["impact"]],
      ["--json impact --sta", ["--staged"]],
    ])("completes %j", (typed, expected) => {
      const cwd = makeFolder();
      script ??= runCli(cwd, ["completion", shell]).stdout;
      const program = PREAMBLES[shell] + script + DRIVERS[shell](["mentu-nav", ...typed.split(" ")]);
      const { stdout, stderr } = spawnSync(shell, ["-c", program], { cwd, encoding: "utf8" });
      expect({ offered: stdout.match(/^\S+/gm), stderr }).toEqual({ offered: expected, stderr: "" });
    });
  });
}
