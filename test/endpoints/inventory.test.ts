import { describe, expect, it } from "vitest";
import { connectServer, openNavigator, runCli } from "../support/front-ends.js";
import { makeFolder, writeFiles } from "../support/repository.js";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const express = (body) => `const express = require("express");\nconst app = express();\n${body}\n`;
const SHOP = {
  "web/app.js": express(`app.get("/books", require("../books").list);`),
  "books.js": "\nexports.list = () => {};",
  "api/main.py": `from flask import Flask\napp = Flask(__name__)\n@app.post("/orders")\ndef order(): pass`,
  "test/app.test.js": express(`app.get("/fake", fake);`),
};

describe("the inventory", () => {
  it("gives where a route is declared and where its handler is", async () => {
    const { status, data } = await inventoryOf(SHOP);
    expect(status).toBe("ok");
    expect(data.counts.byFramework).toEqual({ express: 1, flask: 1 });
    expect(data.items[0]).toEqual({
      name: "list",
      kind: "rest",
      method: "GET",
      path: "/books",
      file: "web/app.js",
      line: 3,
      language: "javascript",
      framework: "express",
      handler: { file: "books.js", line: 2 },
    });
  });

  it("names a wrapped handler, and the maker of a made one", () =>
    checkEndpoints(
      {
        "app.js": express(
          `function connect() { return {}; }\nfunction search(db) { return () => {}; }\nconst show = guard(() => {});\napp.get("/a", search(connect())).get("/b", logged(show));`,
        ),
      },
      ["GET /a search", "GET /b show"],
    ));

  it("places a route at the call that hands it to a helper", async () => {
    const { data } = await inventoryOf({
      "app.js": express(`function add(path, run) { app.get(path, run); }\nadd("/a", () => {});`),
    });
    expect(data.items).toMatchObject([{ path: "/a", line: 4 }]);
  });

  it.each([
    [{ include_tests: true }, ["GET /books list", "POST /orders order", "GET /fake fake"]],
    [{ path: "api" }, ["POST /orders order"]],
    [{ path: "books.js" }, ["GET /books list"]],
    [{ url: "ord" }, ["POST /orders order"]],
    [{ language: "javascript" }, ["GET /books list"]],
    [{ framework: "Flask" }, ["POST /orders order"]],
    [{ framework: "django" }, []],
  ])("filters by %o", (request, rows) => checkEndpoints(SHOP, rows, request));

  it.each([
    [{ framework: "phoenix" }, /not read for "phoenix".*express/],
    [{ language: "sql" }, /not read in sql.*search_text/],
    [{ path: "nowhere" }, /No file or folder "nowhere"/],
  ])("explains why it cannot answer %o", (request, message) =>
    expect(inventoryOf(SHOP, request)).rejects.toThrow(message),
  );

  it("answers for the files as they are now", async () => {
    const root = makeFolder({
      "app.js": express(`app.get(require("./path"), a);`),
      "path.js": `module.exports = "/old";`,
    });
    const navigator = openNavigator(root);
    const paths = async () => (await navigator.listEndpoints({})).data.items.map(({ path }) => path);
    expect(await paths()).toEqual(["/old"]);
    writeFiles(root, { "path.js": `module.exports = "/newer";` });
    expect(await paths()).toEqual(["/newer"]);
  });
});

describe("awkward input", () => {
  const source = express(`app.get("/café", show);`);

  it.each([
    ["CRLF and a BOM", `\uFEFF${source.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${source}`, "utf16le")],
    ["Latin-1", Buffer.from(source, "latin1")],
    ["a syntax error", `${source}function broken( {`],
  ])("reads a file with %s", async (_, content) => {
    expect((await inventoryOf({ "app.js": content })).data.items).toMatchObject([{ path: "/café", line: 3 }]);
  });

  it("ends on routers, constants and functions that refer to each other", () =>
    checkEndpoints(
      {
        "app.js": express(`const a = express.Router(), b = express.Router();
          a.use("/b", b); b.use("/a", a); app.use("/top", a);
          const x = y + "/", y = x + "/";
          function again(r) { again(r); r.get("/deep", deep); }
          again(b);`),
      },
      ["GET /top/b/deep deep"],
    ));

  it("ends on closures that make each other", () =>
    checkEndpoints(
      { "app.js": express(`function make() { return [() => make(), () => make()]; }\napp.get("/a", a);`) },
      ["GET /a a"],
    ));

  it("says so when set-up code is too long to follow", async () => {
    const doubling = Array.from({ length: 40 }, (_, at) => `function f${at}(r) { f${at + 1}(r); f${at + 1}(r); }`).join(
      "\n",
    );
    const result = await inventoryOf({ "app.js": express(`app.get("/first", first);\n${doubling}\nf0(app);`) });
    expect(result.data.items).toMatchObject([{ path: "/first" }]);
    expect(result.errors[0].message).toMatch(/app\.js.*could not be followed/);
  });

  it("says so when code is nested too deeply to read", async () => {
    const result = await inventoryOf({ "app.js": express(`app${'\n.get("/a", a)'.repeat(5000)};`) });
    expect(result.status).toBe("partial");
  });
});

describe("the front ends", () => {
  it("prints a table, with a repository's escapes made harmless", () => {
    const root = makeFolder({ ...SHOP, "lost.js": `require("express").Router().get("/\u001b[2J", lost);` });
    const { stdout } = runCli(root, ["endpoints", "--human"]);
    expect(stdout).toMatch(/^ {2}GET +\/books +list +web\/app\.js:3$/m);
    expect(stdout).toContain("* No mount found");
    expect(stdout).not.toContain("\u001b");
  });

  it("cuts a default reply to 10,000 bytes and says so", async () => {
    const routes = Array.from({ length: 120 }, (_, at) => `app.get("/${"long/".repeat(30)}${at}", run);`).join("\n");
    const server = await connectServer(makeFolder({ "app.js": express(routes) }));
    const { text, data } = await server.call("code.list_endpoints");
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(10_000);
    expect(data).toMatchObject({ status: "partial", data: { totalCount: 120, returnedCount: data.data.items.length } });
    expect((await server.call("code.list_endpoints", { limit: 200 })).data.data.items).toHaveLength(120);
  });
});

describe("an OpenAPI file", () => {
  const SPEC = [
    "openapi: 3.0.1",
    "servers: [{ url: 'https://shop.example/api/' }]",
    "paths:",
    "  /books:",
    "    parameters: []",
    "    get: { operationId: listBooks }",
    "    post: { operationId: addBook }",
    "  /books/{id}:",
    "    delete: {}",
  ].join("\n");
  const GENERATED = {
    "openapi.yml": SPEC,
    "BookController.java": "class BookController implements BooksApi {\n  void listBooks() {}\n}",
    "BookService.java": "class BookService {\n  void listBooks() {}\n}",
  };
  const routes = ({ data }) => data.items.map(({ method, path, name }) => `${method} ${path} ${name}`.trim());

  it("gives the routes that the code does not declare, and says where they are from", async () => {
    const result = await inventoryOf(GENERATED);
    expect(routes(result)).toEqual([
      "GET /api/books BookController.listBooks",
      "POST /api/books addBook",
      "DELETE /api/books/{id}",
    ]);
    expect(result.data.items[0]).toMatchObject({
      ...{ file: "openapi.yml", line: 6, framework: "openapi" },
      handler: { file: "BookController.java", line: 2 },
    });
    expect(result.summary).toContain("3 from a specification (openapi.yml)");
  });

  it("repeats no route of the code", async () => {
    const files = { "openapi.yml": SPEC, "app.js": express(`app.delete("/books/:key", drop);`) };
    expect(routes(await inventoryOf(files))).toEqual([
      "DELETE /books/:key drop",
      "GET /api/books listBooks",
      "POST /api/books addBook",
    ]);
  });

  it("is listed only on request where it documents the code", async () => {
    const navigator = openNavigator(makeFolder({ ...SHOP, "openapi.yml": SPEC }));
    expect((await navigator.listEndpoints({})).data.counts.byFramework).toEqual({ express: 1, flask: 1 });
    expect((await navigator.listEndpoints({ framework: "openapi" })).data.totalCount).toBe(3);
  });

  it("is read as Swagger's JSON too", async () => {
    const swagger = JSON.stringify({ swagger: "2.0", basePath: "/v1", paths: { "/a": { get: {} } } }, null, 1);
    expect(routes(await inventoryOf({ "swagger.json": swagger }))).toEqual(["GET /v1/a"]);
  });

  it("is read under any name, and through its references", async () => {
    const { data, errors } = await inventoryOf({
      "api/shop.yml": `openapi: 3.1.0
paths:
  /books: { $ref: paths/books.yml }
  /pens: { $ref: "#/components/pathItems/a~1b" }
  /ring: { $ref: "#/paths/~1ring" }
components: { pathItems: { a/b: { put: {} } } }`,
      "api/paths/books.yml": "summary: Books\nget: { $ref: '../operations.yml#/list' }",
      "api/operations.yml": "list: { operationId: listBooks }",
    });
    expect(data.items.map(({ method, path, name, file, line }) => [method, path, name, file, line])).toEqual([
      ["GET", "/books", "listBooks", "api/paths/books.yml", 2],
      ["PUT", "/pens", "", "api/shop.yml", 6],
    ]);
    expect(errors).toMatchObject([{ message: expect.stringContaining("api/shop.yml") }]);
  });

  it("is named when it cannot be read", async () => {
    const { errors } = await inventoryOf({ "openapi.yml": "openapi: 3.0.1\npaths:\n  $ref: paths.yml\n" });
    expect(errors).toMatchObject([{ message: expect.stringContaining("openapi.yml") }]);
  });
});

it.each([
  ["/users/7", ["/api/users/:id"]],
  ["/users/{userId}/posts", ["/api/users/:id/posts"]],
  ["https://shop.example/api/users/7/posts?page=2", ["/api/users/:id/posts"]],
  ["/teams", []],
])("finds the route that serves %s", async (url, paths) => {
  const root = makeFolder({ "app.js": express(`app.get("/api/users/:id", a);\napp.get("/api/users/:id/posts", b);`) });
  expect((await openNavigator(root).listEndpoints({ url })).data.items.map(({ path }) => path)).toEqual(paths);
});

it("keeps paths in line on a narrow screen", () => {
  const root = makeFolder({
    "app.js": express(`app.get("/books/by-author", listBooksByAuthor);\napp.delete("/a", drop);`),
  });
  expect(runCli(root, ["endpoints", "--human"], { COLUMNS: "40" }).stdout).toContain(
    "  DELETE  /a\n          drop  app.js:4\n  GET     /books/by-author\n          listBooksByAuthor  app.js:3\n",
  );
});

it("ends a trace at a route that only the OpenAPI file declares", async () => {
  const root = makeFolder({
    "openapi.yml": "openapi: 3.0.1\npaths:\n  /books:\n    get: { operationId: listBooks }\n",
    "BookController.java": `import org.springframework.web.bind.annotation.*;
import shop.api.BooksApi;
@RestController
class BookController implements BooksApi {
  @Override
  public void listBooks() { load(); }
  void load() {}
}`,
  });
  const { data } = await openNavigator(root).traceCallers({ symbol: "load", recursive: true });
  expect(data.recursive.probableEntryPoints).toMatchObject([
    { reason: "route", routes: [{ method: "GET", path: "/books" }] },
  ]);
});

it("gives a request to a parameter before a wildcard", () =>
  checkEndpoints(
    { "a.js": 'const app = require("express")();\napp.get("/:user", profile);\napp.all("/*", missing);' },
    ["GET /:user profile"],
    { url: "GET /ada" },
  ));
