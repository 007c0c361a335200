import { appendFileSync, chmodSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { flagsOf } from "../../src/cli/commands.js";
import { bulkyFiles } from "../support/bulky.js";
import { connectServer, runCli } from "../support/front-ends.js";
import { commitAll, git, makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";
import { FAKE_KEY, FAKE_KEY_BODY, FAKE_TOKEN } from "../support/secrets.js";
import { argumentsFor, NAVIGATING, SOURCE, takesPath, TOOLS } from "./calls.js";

const PLANTED = "plantedvalue";
const ESCAPE = "\x1b]0;title\x07\x1b[31m\x9b2J";
const ODD_PATH = `src/odd${ESCAPE}.ts`;
/** The index holds words in lower case. */
const SECRETS = new RegExp([PLANTED, FAKE_TOKEN.slice(4), FAKE_KEY_BODY].join("|"), "i");
const RAW_CONTROL = /(?![\n\t])\p{Cc}/u;

let root, marker, env, before;

const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? [path, ...filesUnder(path)] : [path];
  });

const contentOf = (path) => (lstatSync(path).isFile() ? readFileSync(path, "latin1") : "");
const stateOf = (folder) =>
  [folder, ...filesUnder(folder)].map((path) => [path, lstatSync(path).mtimeMs, contentOf(path)]);

function plantedFiles(version) {
  const secret = `export const needle = "${PLANTED}${version}";\n`;
  const comments = `// needle ${FAKE_TOKEN} ${ESCAPE} ${version}\n/* needle\n${FAKE_KEY}\n*/\n`;
  return {
    ".env": secret,
    "config/secrets.json": JSON.stringify({ needle: PLANTED + version }),
    "src/a.ts": `${SOURCE}${comments}export * from "./link";\nimport secrets from "../config/secrets.json";\nexport const shown: number = secrets;\nexport const token = "${FAKE_TOKEN}";\n`,
    [ODD_PATH]: `${SOURCE}${comments}import express from "express";\nexpress().get("/needle${ESCAPE}", () => needle(${version}));\n`,
    "README.md": `---\nid: needle\ntitle: "needle ${FAKE_TOKEN}"\nrelated: [.env, src/link.ts]\n---\n# needle ${ESCAPE}\n${comments}`,
  };
}

beforeAll(() => {
  const outside = makeFolder({ "private.ts": `${SOURCE}// needle ${PLANTED}\nexport const ${PLANTED} = needle(2);\n` });
  marker = join(outside, "ran");
  const program = join(writeFiles(outside, { "program.sh": `#!/bin/sh\ntouch "${marker}"\ncat\n` }), "program.sh");
  chmodSync(program, 0o755);
  root = makeGitRepository({
    ...bulkyFiles(),
    ...plantedFiles(1),
    ".gitattributes": "* filter=any diff=any\n",
    "package.json": JSON.stringify({ name: `odd${ESCAPE}`, scripts: { test: `run ${FAKE_TOKEN} ${ESCAPE}` } }),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { resolveJsonModule: true, plugins: [{ name: "./plugin.cjs" }] },
      include: ["src"],
    }),
    "plugin.cjs": `require("fs").writeFileSync(${JSON.stringify(marker)}, "");`,
  });
  symlinkSync(join(outside, "private.ts"), join(root, "src/link.ts"));
  symlinkSync(outside, join(root, "elsewhere"));
  symlinkSync("../.env", join(root, "src/env.ts"));
  commitAll(writeFiles(root, plantedFiles(2)), `PROJ-1 ${FAKE_TOKEN} ${ESCAPE}`);
  git(writeFiles(root, plantedFiles(3)), "add", "-A");
  writeFiles(root, plantedFiles(4));
  const settings = {
    core: ["fsmonitor", "pager", "sshCommand"],
    diff: ["external"],
    'diff "any"': ["textconv", "command"],
    'filter "any"': ["clean", "smudge", "process"],
    gpg: ["program"],
  };
  for (const [section, keys] of Object.entries(settings))
    appendFileSync(join(root, ".git/config"), `[${section}]\n${keys.map((key) => `${key} = ${program}\n`).join("")}`);
  appendFileSync(join(root, ".git/config"), "[log]\nshowSignature = true\n");
  env = { MENTU_NAV_HOME: makeFolder(), MENTU_NAV_CACHE_DIR: makeFolder() };
  before = stateOf(root);
});

/** An operation's plain call, the same with each of its switches, and with each of `paths`. */
function callsOf(operation, paths) {
  const plain = argumentsFor(operation);
  const switches = Object.entries(operation.parameters).filter(
    ([, { type, default: preset }]) => type === "boolean" && !preset,
  );
  return [
    plain,
    ...switches.map(([name]) => ({ ...plain, [name]: true })),
    ...(takesPath(operation) ? paths.map((path) => argumentsFor(operation, path)) : []),
  ];
}

function expectHarmless(output, call) {
  expect(output, call).not.toMatch(SECRETS);
  expect(output, call).not.toMatch(RAW_CONTROL);
  expect(output, call).not.toMatch(/Unexpected failure/);
}

it("shows no secret and no raw escape through any tool", async () => {
  const { call } = await connectServer(root, { env });
  let shown = "";
  for (const operation of TOOLS) {
    for (const input of callsOf(operation, [
      ODD_PATH,
      "README.md",
      ".env",
      "config/secrets.json",
      "src/env.ts",
      "src/link.ts",
      "elsewhere",
      "elsewhere/private.ts",
      ".git/config",
      ".",
    ])) {
      const { text } = await call(operation.tool.name, input);
      expectHarmless(text, `${operation.tool.name} ${JSON.stringify(input)}`);
      shown += text;
    }
  }
  // The planted lines were reached, so their absence above means something.
  expect(shown).toContain("needle ****");
  expect(shown).toContain("odd\\u001b");
});

it("shows none through any command", () => {
  let shown = "";
  for (const operation of NAVIGATING.filter(({ command }) => command)) {
    const flags = flagsOf(operation);
    const toArguments = (input) =>
      flags
        .filter(({ name }) => name in input)
        .map(({ name, long }) => (input[name] === true ? long : `${long}=${input[name]}`));
    const plain = [operation.command.name, ...toArguments(argumentsFor(operation, ODD_PATH))];
    const switches = flags.filter(({ parameter }) => parameter.options.only === "cli" && parameter.type === "boolean");
    for (const extra of [["--json"], ["--human"], ...switches.map(({ long }) => ["--human", long])]) {
      const { stdout, stderr } = runCli(root, [...plain, ...extra], { ...env, COLUMNS: "400" });
      expectHarmless(stdout + stderr, JSON.stringify([...plain, ...extra]));
      shown += stdout;
    }
  }
  for (const command of ["report", "status"]) expectHarmless(runCli(root, [command, "--human"], env).stdout, command);
  expect(shown).toContain("needle ****");
});

it("has stored no secret, run no program and changed nothing", () => {
  for (const folder of Object.values(env)) {
    const stored = filesUnder(folder).map(contentOf).join("");
    expect(stored).toContain("src/a.ts");
    expect(SECRETS.test(stored)).toBe(false);
  }
  expect(existsSync(marker)).toBe(false);
  expect(stateOf(root)).toEqual(before);
  // The trap works: plain git falls into it.
  git(root, "diff", "--no-ext-diff", "--stat", "HEAD~1", "HEAD");
  git(root, "-c", "filter.any.process=", "status");
  expect(existsSync(marker)).toBe(true);
});
