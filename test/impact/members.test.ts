import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeGitRepository, writeFiles } from "../support/repository.js";

/** The text between « and » is removed. */
function impactOfRemoval(files) {
  const version = (pattern) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(pattern, "")]));
  return openNavigator(writeFiles(makeGitRepository(version(/[«»]/g)), version(/«[^»]*»/g))).impact({ worktree: true });
}

const placesOf = ({ breaks, changedExports }) => [
  ...breaks.map(({ path, line }) => `${path}:${line}`),
  ...changedExports.flatMap(({ stillNamed }) => stillNamed?.at ?? []),
];

it.each([
  ["A.java", "interface Sink { void flush(); }\nclass Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["a.ts", "interface Sink { flush(): void }\nexport class Disk implements Sink {\n«  flush() {}\n»}"],
  ["a.ts", "interface Sink { flush: boolean }\nexport class Disk implements Sink {\n«  flush = true;\n»}"],
  ["a.swift", "protocol Sink { func flush() }\nstruct Disk: Sink {\n«  func flush() {}\n»}"],
  [
    "a.py",
    "class Sink(ABC):\n    @abstractmethod\n    def flush(self): pass\nclass Disk(Sink):\n    x = 1\n«    def flush(self): pass\n»",
  ],
])("reports a type in %s that lost a required member", async (path, text) => {
  const { breaks } = await impactOfRemoval({ [path]: text });
  expect(breaks.map(({ why }) => why)).toContain("lacks Sink.flush");
});

it.each([
  ["A.java", "interface Sink { default void flush() {} }\nclass Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["A.java", "interface Sink { void flush(); }\nabstract class Disk implements Sink {\n«  public void flush() {}\n»}"],
  ["a.ts", "interface Sink { flush?(): void }\nexport class Disk implements Sink {\n«  flush() {}\n»}"],
  ["a.ts", "declare class Sink { flush(): void }\nexport class Disk extends Sink {\n«  flush() {}\n»}"],
])("reports no break where a type in %s need not have the member", async (path, text) =>
  expect((await impactOfRemoval({ [path]: text })).breaks).toEqual([]),
);

it("names the calls through an interface that a type fitted without naming it", async () => {
  const { notes } = await impactOfRemoval({
    "go.mod": "module m",
    "disk.go": "package m\ntype Disk struct{}\n«func (Disk) Flush() {}\n»",
    "sink.go": "package m\ntype Sink interface { Flush() }\nfunc Run(s Sink) { s.Flush() }\nvar _ Sink = Disk{}",
  });
  expect(notes.join()).toContain("sink.go:3");
});

it.each([
  [
    "a method of a class that is not exported",
    {
      "lib/a.js": "class Api {\n«  fetchAll() {}\n»}\nexport default new Api();",
      "ui/use.js": 'import api from "../lib/a.js";\napi.fetchAll();',
    },
    "ui/use.js:2",
  ],
  [
    "a script's function",
    { "a.js": "«function trackEvent() {}»\nvar x;", "use.js": "window.trackEvent();" },
    "use.js:1",
  ],
  [
    "a Ruby setter",
    { "a.rb": "class Cart\n«  def total=(value); end\n»end", "use.rb": "Cart.new.total = 1" },
    "use.rb:1",
  ],
  [
    "a fixture",
    {
      "conftest.py": "import pytest\n«@pytest.fixture\ndef session(): pass\n»",
      "test_a.py": "def test_reads(session): pass",
    },
    "test_a.py:1",
  ],
  [
    "a helper of tests",
    { "test/helpers.py": "x = 1\n«def make_user(): pass\n»", "test/test_a.py": "import helpers\nhelpers.make_user()" },
    "test/test_a.py:2",
  ],
])("finds what still uses %s", async (_, files, place) =>
  expect(placesOf(await impactOfRemoval(files))).toEqual([place]),
);

it("gives the tests that use a changed fixture", async () => {
  const { relatedTests } = await impactOfRemoval({
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef session():\n«    connect()\n»    return 1",
    "tests/test_a.py": "def test_reads(session): pass",
    "tests/test_b.py": "def test_other(): pass",
  });
  expect(relatedTests.map(({ path }) => path).filter((path) => path.includes("test_"))).toEqual(["tests/test_a.py"]);
});
