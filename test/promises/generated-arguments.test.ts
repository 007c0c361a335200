import fc from "fast-check";
import { expect, it } from "vitest";
import { connectServer } from "../support/front-ends.js";
import { commitAll, makeGitRepository, writeFiles } from "../support/repository.js";
import { argumentsFor, SOURCE, TOOLS } from "./calls.js";

const FILES = {
  "src/a.ts": SOURCE,
  "src/b.py": "def needle():\n    needle()\n",
  "README.md": "---\nid: a\n---\n# needle\n",
  "empty.ts": "",
};
const makeRepository = () => commitAll(writeFiles(makeGitRepository(FILES), { "src/a.ts": `${SOURCE}needle(2);\n` }));

const text = fc.oneof(
  fc.constantFrom(...Object.keys(FILES), "needle", "q", "src", ".", "HEAD", "0", "ts"),
  fc.constantFrom(
    "",
    " ",
    "..",
    "/",
    "C:\\x",
    "--help",
    "-",
    "\0",
    "\n",
    "\ud800",
    "(",
    "[",
    "\\",
    "*",
    "**/*",
    "{a,b",
    "(a+)+$",
    '"',
    '""',
    "$&",
    "__proto__",
    "constructor",
    "A.",
    "::",
    "a:1-0",
    "x".repeat(4_000),
    "a b ".repeat(900),
  ),
  fc.string({ unit: "binary" }),
);

function valid({ type, choices, min = 0, max = Number.MAX_SAFE_INTEGER }) {
  if (choices) return fc.constantFrom(...choices);
  if (type === "integer") return fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max: Math.min(max, min + 20) }));
  return { boolean: fc.boolean(), list: fc.array(text, { maxLength: 2 }), string: text }[type];
}

/** A call that works, with one to three parameters changed: mostly to a value of the right type. */
function changedCalls(operation) {
  const parameters = Object.entries({ ...operation.parameters, repo: { type: "string" } });
  const change = fc.oneof(
    ...parameters.map(([name, parameter]) =>
      fc.tuple(
        fc.constant(name),
        fc.oneof({ arbitrary: valid(parameter), weight: 5 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 }),
      ),
    ),
  );
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => ({ ...argumentsFor(operation), ...Object.fromEntries(changes) }));
}

it("gives an answer or a coded error for any arguments", async () => {
  const { call } = await connectServer(makeRepository());
  const counts = { answers: 0, errors: 0 };
  for (const operation of TOOLS) {
    for (const input of fc.sample(changedCalls(operation), {
      seed: Number(process.env.FC_SEED ?? 8),
      numRuns: Number(process.env.FC_RUNS ?? 30),
    })) {
      const { isError, text } = await call(operation.tool.name, input);
      const label = `${operation.tool.name} ${JSON.stringify(input).slice(0, 300)}`;
      expect
        .soft(text, label)
        .not.toMatch(/TOOL_EXECUTION_FAILED[^]*(?:Unexpected failure|Debug Failure)|\n\s+at \S+ \(/);
      expect.soft(text, label).toMatch(isError ? /[A-Z]+_[A-Z_]+/ : /\S/);
      counts[isError ? "errors" : "answers"]++;
    }
  }
  expect(Math.min(counts.answers, counts.errors)).toBeGreaterThan(TOOLS.length * 5);
});

it("gives 50 calls at once the answers that they get one at a time", async () => {
  const root = makeRepository();
  const calls = Array.from({ length: 50 }, (_, at) => TOOLS[at % TOOLS.length]).map((operation) => [
    operation.tool.name,
    argumentsFor(operation),
  ]);
  const [together, inTurn] = [await connectServer(root), await connectServer(root)];
  const atOnce = await Promise.all(calls.map((each) => together.call(...each)));
  for (const [at, each] of calls.entries())
    expect
      .soft(withoutBookkeeping(atOnce[at].text), each[0])
      .toBe(withoutBookkeeping((await inTurn.call(...each)).text));
});

/** A kept set's id and lifetime belong to one server. */
const withoutBookkeeping = (text) => text.replace(/^\s*\w*(?:SetId|[eE]xpires\w*|[rR]eused\w*):.*\n/gm, "");
