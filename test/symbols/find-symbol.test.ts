import { expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { CORPUS, makeFolder } from "../support/repository.js";

const FILES = {
  "a/user_test.go": "package a\nfunc GetUser() {}\n",
  "api/user.go": "package api\n\nfunc GetUser() {\n}\n\nfunc (s *Store) GetUserByID() {}\n",
  "app/user.py": "class User:\n    def get_user(self):\n        pass\n",
  "web/user.ts": "export const forgetUser = () => 1;\nexport interface GetUser {}\n",
};

const search = (input, files = FILES) => openNavigator(makeFolder(files)).findSymbol(input);
const namesFor = async (input, files?) =>
  (await search(input, files)).data.items.map(({ symbol, path }) => `${symbol} ${path}`);

it("finds a name's definitions, the product's first", async () => {
  const { status, data } = await search({ symbol: "GetUser" });
  expect(status).toBe("ok");
  expect(data).toMatchObject({ count: 3, returnedCount: 3, totalMatched: 3 });
  expect(data.items[0]).toEqual({
    symbol: "GetUser",
    kind: "function",
    path: "api/user.go",
    line: 3,
    lineEnd: 4,
    language: "go",
    signature: "func GetUser()",
  });
  expect(data.items[2].path).toBe("a/user_test.go");
});

it.each([
  [{ kind: "interface" }, ["GetUser web/user.ts"]],
  [{ path: "a" }, ["GetUser a/user_test.go"]],
  [{ language: "typescript" }, ["GetUser web/user.ts"]],
  [{ framework: "gin", path: "api/user.go" }, ["GetUser api/user.go"]],
  [{ language: "rust" }, []],
])("filters by %j", async (filter, expected) => {
  expect(await namesFor({ symbol: "GetUser", ...filter })).toEqual(expected);
});

it("ranks a fuzzy search: the name, its other spellings, longer names, then a misspelling", async () => {
  const names = async (symbol) => (await namesFor({ symbol, match: "fuzzy" })).map((row) => row.split(" ")[0]);
  expect(await names("get_user")).toEqual(["get_user", "GetUser", "GetUser", "GetUser", "GetUserByID", "forgetUser"]);
  expect(await names("store.byid")).toEqual(["GetUserByID"]);
  expect(await names("forgetUsr")).toEqual(["forgetUser"]);
});

it.each([
  ["a.go", "package a\nconst (\n\tOne, Two = 1, 2\n)\n", "Two"],
  ["a.go", "package a\ntype R interface {\n\tClose()\n}\n", "Close"],
  ["a.js", "x = function inner() {};\nA.prototype.run =\n  function () {};\n", "run"],
  ["a.ts", "class A { #hidden() {} }\n", "#hidden"],
  ["a.ts", "export const $ = 1;\n", "$"],
  ["a.rb", "class A\n  def self.valid?; end\nend\n", "valid?"],
  ["a.rb", "class A\n  def ==(other); end\nend\n", "=="],
  ["A.java", "enum A { RED(1), BLUE(2); }\n", "BLUE"],
  ["a.js", "class A {\n  [Symbol.iterator]() {}\n}\n", "[Symbol.iterator]"],
  ["A.cs", "class A {\n  int ICollection<int>.Count => 0;\n}\n", "Count"],
  ["a.py", "try:\n    if a:\n        limit = 1\nfinally:\n    pass\n", "limit"],
  ["a.cpp", "void f() {\n  using Id = int;\n}\n", "Id"],
  ["a.c", "typedef int (*handler)(void);\n", "handler"],
  ["a.sql", "CREATE TABLE public.users (id int);\n", "users"],
])("finds in %s what a line scan can miss: %j", async (path, text, symbol) => {
  expect(await namesFor({ symbol }, { [path]: text })).toEqual([`${symbol} ${path}`]);
});

it("succeeds with the closest names when there is none, and is partial when cut", async () => {
  expect(await search({ symbol: "Usr" })).toMatchObject({
    status: "ok",
    summary: expect.stringContaining("Closest: User (app/user.py:1)"),
    data: { count: 0, items: [] },
  });
  expect(await search({ symbol: "GetUser", limit: 1 })).toMatchObject({
    status: "partial",
    data: { returnedCount: 1, totalMatched: 3 },
    errors: [{ code: "RESULT_TRUNCATED" }],
  });
});

it("says when a file too large to index may hold the definition", async () => {
  const { status, errors } = await search(
    { symbol: "big" },
    { "big.js": `function big() {}\n${"//\n".repeat(1_500_000)}` },
  );
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("big.js")]);
});

it("answers in the envelope through the server, within a reply's size", async () => {
  const text = Array.from({ length: 60 }, (_, at) => `function item${at}(${"argument, ".repeat(15)}) {}`).join("\n");
  const { call } = await connectServer(makeFolder({ "a.js": text }));
  const reply = await call("code.find_symbol", { symbol: "item", match: "fuzzy" });
  expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(10_000);
  expect(reply.data.data).toMatchObject({ totalMatched: 60, returnedCount: reply.data.data.items.length });
  expect((await call("code_find_symbol", { symbol: "a", path: ".." })).data.errors[0].code).toBe(
    "PATH_OUTSIDE_WORKSPACE",
  );
  expect((await call("code.find_symbol", { symbol: "a", path: "gone" })).data.errors[0].code).toBe("FILE_NOT_FOUND");
});

it("shows definitions on a terminal", () => {
  expect(runCli(CORPUS, ["find-symbol", "reserve", "--human"]).stdout).toMatch(
    /refund-service.ts:25-\d+ {2}RefundService.reserve {2}method/,
  );
});
