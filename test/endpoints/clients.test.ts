import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder, makeGitRepository, writeFiles } from "../support/repository.js";

const server = (body) => `from fastapi import FastAPI
app = FastAPI()
@app.get("/api/users/{id}/orders")
def orders(id): ${body}
@app.get("/api/users/me/orders")
def mine(): ...
@app.post("/api/users/{id}/orders")
def place(id): ...
@app.get("/api/v1/stock")
def old_stock(): ...
@app.get("/api/v2/stock")
def stock(): ...
def load(id): ...
`;
const FILES = {
  "server/main.py": server("return load(id)"),
  "server/urls.py": 'def orders_of(id):\n    return f"/api/users/{id}/orders"\n',
  "server/tests/test_a.py": "from server import urls\ndef test_lists(client):\n    client.get(urls.orders_of(7))\n",
  "web/api.ts": `import axios from "axios";
const api = axios.create({ baseURL: "/api" });
export function list(id) { return api.get(\`users/\${id}/orders?page=1\`); }
export function post(id) { return fetch(\`/api/users/\${id}/orders\`, { method: "POST" }); }
export function own() { return fetch("/api/users/me/orders"); }
export function other() { return fetch("https://partner.shop.org/api/users/1/orders"); }
export function either(base) { return fetch(base + "/stock"); }`,
  "cli/main.go": `package main
import ("fmt"; "net/http")
func show(base string) { http.NewRequest(http.MethodGet, fmt.Sprintf("%s/users/%d/orders", base, 1), nil) }`,
};

it("lists a handler's clients in every language, and marks an uncertain one", async () => {
  const navigator = openNavigator(makeGitRepository(FILES));
  const clientsOf = async (symbol) =>
    (await navigator.traceCallers({ symbol, path: "server/main.py" })).data.items
      .filter(({ relation }) => relation === "requests")
      .map(({ caller, confidence, route }) => `${caller} ${confidence} ${route.method}`);
  expect(await clientsOf("orders")).toEqual(["list resolved GET", "test_lists resolved GET", "show probable GET"]);
  expect(await clientsOf("place")).toEqual(["post resolved POST"]);
  expect(await clientsOf("mine")).toEqual(["own resolved GET"]);
  expect(await clientsOf("stock")).toEqual(["either ambiguous GET"]);
});

/** Each line of `clients` that ends in a handler's name is a request for it, and no other line is one. */
async function checkClients(clients) {
  const navigator = openNavigator(makeGitRepository({ "server/main.py": server("..."), ...clients }));
  const found = [];
  for (const symbol of ["orders", "place"]) {
    const { items } = (await navigator.traceCallers({ symbol, path: "server/main.py" })).data;
    found.push(...items.map(({ path, line, confidence }) => `${path}:${line} ${symbol} ${confidence}`));
  }
  const marked = Object.entries(clients).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => {
      const [, name, confidence = "resolved"] = /(?:\/\/|#) (\w+)(?: (\w+))?$/.exec(line) ?? [];
      return name ? [`${path}:${at + 1} ${name} ${confidence}`] : [];
    }),
  );
  expect(found.sort()).toEqual(marked.sort());
}

it("links URLs that are built by helpers, tables and the standard libraries", () =>
  checkClients({
    "web/http.ts": `export const load = (path) => fetch("/api" + path);
export const send = (path, body) => fetch(\`/api\${path}\`, { method: "POST", body });
export class Paths {
  static ordersOf = (id) => \`/api/users/\${id}/orders\`;
}`,
    "web/table.ts": `import { Paths } from "./http";
export const get = (id) => fetch(Paths.ordersOf(id)); // orders`,
    "web/a.ts": `import { load, send } from "./http";
export function f(id, base, query, app) {
  load(\`/users/\${id}/orders\`); // orders
  send(\`/users/\${id}/orders\`, {}); // place
  fetch(new URL(\`/api/users/\${id}/orders\`, base).toString()); // orders
  fetch(\`/api/users/\${id}/orders\${query}\`); // orders
  useSWR(id ? \`/api/users/\${id}/orders\` : null, read); // orders
  app.inject({ method: "POST", url: "/api/users/1/orders" }); // place
  fetch(withBase("/users/1/orders")); // orders probable
  fetch("/backend/api/users/1/orders"); // orders probable
  build.mutation({ query: (id) => ({ url: \`/api/users/\${id}/orders\`, method: "POST" }) }); // place
  cy.intercept("GET", "/api/users/1/orders");
  expect(spy).toHaveBeenCalledWith("GET", "/api/users/1/orders");
}`,
    "web/store.js": `export default {
  methods: {
    load() {
      return fetch(\`/api/users/\${this.id}/orders\`); // orders
    },
  },
};`,
    "py/a.py": `import httpx, requests
from urllib.parse import urljoin
def f(base, id=""):
    requests.get(urljoin(base, f"/api/users/{id}/orders")) # orders
    with httpx.Client(base_url="http://localhost/api/users") as client:
        client.post(f"/{id}/orders") # place`,
    "py/partner.py": `import requests
def sync(host):
    requests.get(f"{host}/api/users/1/orders") # orders ambiguous
    requests.get(f"{host}/api/tickets")
    requests.get(f"{host}/api/agents")`,
    "T.java": `class T { void t() {
  web.post().uri("/api/users/{id}/orders", 1); // place
  rest.exchange("/api/users/1/orders", HttpMethod.GET, entity); // orders
} }`,
  }));

it("links a URL's text, a client's bare word and a closure in a field, but no lookup in a table", () =>
  checkClients({
    "web/a.ts": `export function f(id, base) {
  const url = new URL(\`/api/users/\${id}/orders\`, base);
  fetch(url.href); // orders
}
export class Orders {
  static list = (id) => fetch(\`/api/users/\${id}/orders\`); // orders
  api = { place: (id) => axios.post(\`/api/users/\${id}/orders\`) }; // place
}`,
    "py/a.py": `LIMITS = {"/api/users/1/orders": 5}
def f(spec):
    LIMITS.get("/api/users/1/orders")
    spec["paths"].get("/api/users/1/orders")`,
  }));

it("links a request beside a mock, a router or a callback, and none that those stand in for", () =>
  checkClients({
    "T.java": `class T { void t() {
  mockMvc.perform(get("/api/users/1/orders")); // orders
  wireMock.stubFor(get("/api/users/1/orders"));
} }`,
    "t.kt": 'fun t() {\n  mockMvc.post("/api/users/1/orders") // place\n}',
    "t.rb": 'def t\n  @client.get("/api/users/1/orders") # orders\n  stub_request(:get, "/api/users/1/orders")\nend',
    "a_test.go": `package a
func T() {
  router.ServeHTTP(w, httptest.NewRequest("GET", "/api/users/1/orders", nil)) // orders
  c.stream(ctx, http.MethodPost, "/api/users/1/orders", func(line []byte) {}) // place
  r.GET("/api/users/1/orders", h.Orders)
  policy.Register("GET", "/api/users/1/orders")
}`,
    "a.js": `function f(id, isNew) {
  $.get("/api/users/1/orders", function (data) {}); // orders
  app.get("/api/users/1/orders", (request, response) => {});
  cache.set("orders", fetch("/api/users/1/orders")); // orders
  cache.get("/api/users/1/orders");
  nock(base).get("/api/users/1/orders");
  axios.post("/api/users/" + id + "/" + (isNew ? "orders" : "returns")); // place
}`,
  }));

it("lists a line that reads like a request, and could not be followed, as ambiguous", () =>
  checkClients({
    "a_test.go": `package a
var cases = []testCase{
  {http.MethodPost, "/api/users/1/orders"}, // place ambiguous
}`,
    "a.rs": 'fn t() {\n  assert!(client.get("/api/users/1/orders").is_ok()); // orders ambiguous\n}',
    "A.java": 'class A { void t() {\n  new HttpPost(base + "/api/users/1/orders"); // place ambiguous\n} }',
    "a.py": 'def t(base):\n  requests.request("POST", urljoin(base, "/api/users/1/orders")) # place ambiguous',
    "a.php": "<?php\nurl('/api/users/1/orders');\n// Or else get('/api/users/1/orders').",
  }));

it("lists a step of a builder that ends in a request", async () => {
  const java =
    'class A { void t() {\n  target.path("/api/users/me/orders").request().get();\n  b.path("/api/users/me/orders");\n} }';
  const navigator = openNavigator(makeGitRepository({ "server/main.py": server("..."), "A.java": java }));
  const { items } = (await navigator.traceCallers({ symbol: "mine", path: "server/main.py" })).data;
  expect(items.map(({ line, confidence }) => `${line} ${confidence}`)).toEqual(["2 ambiguous"]);
});

it("links a bare word that a client is given", async () => {
  const web = 'export function f(api, form) {\n  form.get("stock");\n  api.get("stock");\n}';
  const navigator = openNavigator(makeGitRepository({ "server/main.py": server("..."), "a.ts": web }));
  const { items } = (await navigator.traceCallers({ symbol: "stock", path: "server/main.py" })).data;
  expect(items.map(({ line, confidence }) => `${line} ${confidence}`)).toEqual(["3 ambiguous"]);
});

it("finds the clients of a path with an extension, and doubts a lone word at a URL's end", async () => {
  const navigator = openNavigator(
    makeGitRepository({
      "a.py": `from fastapi import APIRouter
router = APIRouter()
@router.get("/{camera}/latest.{extension}")
def frame(camera, extension): ...
@router.get("/read")
def read(): ...`,
      "a.js": 'fetch("/door/latest.png");\nfetch(host + "/meter/read");\nuseSWR("read");',
    }),
  );
  const clientsOf = async (symbol) =>
    (await navigator.traceCallers({ symbol, path: "a.py" })).data.items.map(
      (each) => `${each.line} ${each.confidence}`,
    );
  expect(await clientsOf("frame")).toEqual(["1 probable"]);
  expect(await clientsOf("read")).toEqual(["3 probable", "2 ambiguous"]);
});

it("follows each client library in callers, flow and impact", async () => {
  const url = '"http://localhost/api/users/1/orders"';
  const go = (call) => `package cli\nimport ("net/http"; "net/http/httptest")\nfunc ask() { ${call} }`;
  const clients = {
    "fetch.ts": `export function ask() { return fetch(${url}); }`,
    "axios.ts": `import axios from "axios";\nexport function ask() { return axios.get(${url}); }`,
    "by_requests.py": `import requests\ndef ask():\n    requests.get(${url})`,
    "by_httpx.py": `import httpx\nasync def ask():\n    async with httpx.AsyncClient() as c:\n        await c.get(${url})`,
    "get/a.go": go(`http.Get(${url})`),
    "new/a.go": go(`http.NewRequestWithContext(ctx, "GET", ${url}, nil)`),
    "tests/a_test.go": go('httptest.NewRequest(http.MethodGet, "/api/users/1/orders", nil)'),
    "tests/a.test.js":
      'const request = require("supertest");\nfunction ask() { request(app).get("/api/users/1/orders").expect(200); }',
    "tests/test_a.py":
      'from fastapi.testclient import TestClient\ndef ask():\n    TestClient(app).get("/api/users/1/orders")',
    "tests/ATest.java": 'class ATest { void ask() { mvc.perform(get("/api/users/1/orders")); } }',
  };
  const paths = Object.keys(clients).sort();
  const root = makeGitRepository({ "server/main.py": server("return load(id)"), ...clients });
  const navigator = openNavigator(root);
  const { items } = (await navigator.traceCallers({ symbol: "orders", path: "server/main.py" })).data;
  expect(items.map(({ path, relation }) => `${path} ${relation}`).sort()).toEqual(
    paths.map((path) => `${path} requests`),
  );
  for (const path of paths) {
    const [handler] = (await navigator.traceFlow({ path, symbol: "ask" })).data.root.callees;
    expect([path, handler?.symbol, handler?.callees[0].symbol]).toEqual([path, "orders", "load"]);
  }
  writeFiles(root, { "server/main.py": server("return load(id + 1)") });
  const { callers, relatedTests } = await navigator.impact({ worktree: true });
  expect(callers.map(({ path }) => path).sort()).toEqual(paths);
  for (const path of paths.filter((each) => each.startsWith("tests/")))
    expect(JSON.stringify(relatedTests)).toContain(path);
});

it("says so where a file's requests cannot all be read", async () => {
  const broken = 'fetch("/api/users/1/orders");\nclass { ]] fetch("/api/users/2/orders"';
  const navigator = openNavigator(makeGitRepository({ "server/main.py": server("..."), "a.js": broken }));
  const { errors } = await navigator.traceCallers({ symbol: "orders", path: "server/main.py" });
  expect(errors.map(({ message }) => message).join()).toContain("a.js could not be followed to the end");
});

it.each([
  ["GET /items/7", "by_id"],
  ["GET /items/hat", "by_name"],
  ["HEAD /items/7", "by_id"],
  ["GET /any/root/orders/7", "show"],
  ["GET /about", "PagesController.about"],
  ["GET /es/about", "PagesController.about"],
  ["GET /files/a/b", "serve"],
])("finds the route of %s", async (url, name) => {
  const root = makeFolder({
    "a.py": `from flask import Flask
app = Flask(__name__)
@app.get("/items/<int:id>")
def by_id(id): ...
@app.get("/items/<name>")
def by_name(name): ...`,
    "a.js": 'require("express")().get(process.env.ROOT + "/orders/:id", show);',
    "config/routes.rb": 'Rails.application.routes.draw do\n  get "(:locale)/about", to: "pages#about"\nend',
    "a.go": 'package main\nimport "net/http"\nfunc main() { http.HandleFunc("/files/", serve) }',
  });
  expect((await openNavigator(root).listEndpoints({ url })).data.items.map((item) => item.name)).toEqual([name]);
});

it("follows a flow through a request, into a named or an inline handler", async () => {
  const inline =
    'const app = require("express")();\nfunction count() {}\napp.get("/total", () => count());\nfunction ask() { fetch("/total"); }';
  const navigator = openNavigator(makeGitRepository({ ...FILES, "inline.js": inline }));
  const chainOf = ({ symbol, callees: [first] }) => [symbol, ...(first ? chainOf(first) : [])];
  const flowOf = async (path, symbol) => chainOf((await navigator.traceFlow({ path, symbol })).data.root);
  expect(await flowOf("web/api.ts", "list")).toEqual(["list", "orders", "load"]);
  expect(await flowOf("inline.js", "ask")).toEqual(["ask", "GET /total", "count"]);
});

it("gives the clients and tests of a changed route", async () => {
  const root = writeFiles(makeGitRepository(FILES), { "server/main.py": server("return load(id + 1)") });
  const { callers, relatedTests } = await openNavigator(root).impact({ worktree: true });
  expect(callers.map(({ path }) => path)).toEqual(expect.arrayContaining(["web/api.ts", "cli/main.go"]));
  expect(JSON.stringify(relatedTests)).toContain("server/tests/test_a.py");
});

it("finds the route of a request, and pages through the list", async () => {
  const navigator = openNavigator(makeGitRepository(FILES));
  const namesFor = async (input) => (await navigator.listEndpoints(input)).data.items.map(({ name }) => name);
  expect(await namesFor({ url: "GET /users/42/orders" })).toEqual(["orders"]);
  expect(await namesFor({ path: "GET /users/42/orders" })).toEqual(["orders"]);
  expect(await namesFor({ url: "GET http://localhost/api/users/me/orders?a=1" })).toEqual(["mine"]);
  const pages = await Promise.all([0, 2, 4].map((offset) => namesFor({ limit: 2, offset })));
  expect(pages.flat()).toEqual(await namesFor({}));
});

it("does not name a framework that another one runs on", async () => {
  const controller = `import { Controller, Get } from "@nestjs/common";
import type { FastifyReply } from "fastify";
@Controller("carts") export class Carts { @Get() list(reply: FastifyReply) {} }`;
  expect((await openNavigator(makeGitRepository({ "a.ts": controller })).listEndpoints({})).summary).toBe(
    "1 endpoint.",
  );
});

it("names a framework that is in use and gave no route", async () => {
  const navigator = openNavigator(makeGitRepository({ ...FILES, "a.js": 'const app = require("koa")();' }));
  expect((await navigator.listEndpoints({})).summary).toContain("no route was found: koa (a.js)");
});

it.each([
  [
    "server.js",
    'http.createServer((req, res) => { if (req.url === "/health") res.end(); });',
    "Node's own HTTP server",
  ],
  [
    "worker.ts",
    'Deno.serve((req) => { if (new URL(req.url).pathname === "/health") return new Response(); });',
    "a fetch handler",
  ],
  ["server.py", "class Handler(BaseHTTPRequestHandler):\n    def do_GET(self): pass", "Python's http.server"],
])("says that %s chooses its routes by hand", async (path, text, name) => {
  const { errors } = await openNavigator(makeGitRepository({ [path]: text })).listEndpoints({});
  expect(errors.map(({ message }) => message)).toEqual([`The routes of ${name} are not read. Open ${path}.`]);
});

it("says so where a framework's routes are not read", async () => {
  const navigator = openNavigator(makeGitRepository({ ...FILES, "chat.py": "from sanic import Sanic" }));
  const { status, errors } = await navigator.listEndpoints({});
  expect([status, errors[0].message]).toEqual(["partial", "The routes of Sanic are not read. Open chat.py."]);
});

it("says so where an application has route decorators of its own", async () => {
  const controller =
    'import { Get } from "./decorators";\nexport class UserController {\n  @Get("/users")\n  list() {}\n}\n';
  const { errors } = await openNavigator(makeGitRepository({ ...FILES, "users.ts": controller })).listEndpoints({});
  expect(errors).toMatchObject([{ message: expect.stringContaining("own decorators are not read. Open users.ts") }]);
});

it("says so where a syntax error may hide a route", async () => {
  const broken = 'const app = require("express")();\napp.get("/a", show);\nclass { ]] app.post("/b", save';
  const { status, errors } = await openNavigator(makeGitRepository({ "a.js": broken })).listEndpoints({});
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("a.js")]);
});

it("links each URL that a condition chooses, and a template that is filled in", () =>
  checkClients({
    "web/api.ts": `export function load(isLong, id) {
  const url = isLong ? \`/api/users/\${id}/orders?all=1\` : "/api/health";
  return fetch(url); // orders
}
export function save(id) {
  const path = "/api/users/{id}/orders".replace("{id}", encodeURIComponent(id));
  return request({ path, method: "POST" }); // place
}`,
  }));

it("names a client in a language whose requests are not read", async () => {
  const root = makeFolder({
    "main.py": server("..."),
    "app/api.dart": "Future orders(int id) => http.get(Uri.parse('$base/api/users/$id/orders'));\n",
    "app/other.dart": "// GET /api/users/1/orders\nconst icon = 'assets/orders.png';\n",
  });
  const { status, errors } = await openNavigator(root).traceCallers({ symbol: "orders", path: "main.py" });
  expect([status, errors.at(-1).message]).toEqual([
    "partial",
    expect.stringContaining("language of app/api.dart, where"),
  ]);
});

it.each([
  ["templates/a.html", '<div hx-get="/api/users/{{ id }}/orders"></div>', "partial"],
  ["views/a.erb", '<script>fetch("/api/users/1/orders")</script>', "partial"],
  ["app/Api.kt", 'interface Api { @GET("api/users/{id}/orders") fun list() }', "partial"],
  ["templates/a.html", "<p>See /api/users/1/orders</p>", "ok"],
])("names a request that is not read, in %s: %s", async (path, text, expected) => {
  const root = makeFolder({ "main.py": server("..."), [path]: text });
  const { status, errors } = await openNavigator(root).traceCallers({ symbol: "orders", path: "main.py" });
  expect([status, JSON.stringify(errors).includes(path)]).toEqual([expected, expected === "partial"]);
});

it("says in each trace that the list of routes behind its links is partial", async () => {
  const files = {
    "app.js": `const app = require("express")();
function list() {}
app.get("/orders", list);
module.exports = (stockRouter) => app.use("/stock", stockRouter);`,
    "web.js": `export function orders() { return fetch("/orders"); }
export function stock() { return fetch("/stock/levels"); }`,
  };
  const navigator = openNavigator(makeGitRepository(files));
  const partial = /The list of routes is partial.*app\.js:4/;
  expect(JSON.stringify(await navigator.traceCallers({ symbol: "list", path: "app.js" }))).toMatch(partial);
  expect(JSON.stringify(await navigator.traceFlow({ symbol: "stock", path: "web.js" }))).toMatch(partial);
  expect(JSON.stringify(await navigator.traceFlow({ symbol: "orders", path: "web.js" }))).not.toMatch(partial);
});

it("says that a change may reach routes, though none could be listed", async () => {
  const app = (price) => `const app = require("express")();
function price() { return ${price}; }
module.exports = (stockRouter) => app.use("/stock", stockRouter);`;
  const root = makeGitRepository({ "app.js": app(1) });
  writeFiles(root, { "app.js": app(2) });
  expect(JSON.stringify(await openNavigator(root).impact({}))).toContain("mounted at app.js:3 could not be followed");
});

it("links neither a report of a route, nor a path that only another branch of a helper asks for", async () => {
  const navigator = openNavigator(
    makeGitRepository({
      "server/main.py": server("..."),
      "cli/check.go": `package main
import ("log"; "net/http")
func known(path string) string {
	if path == "stock" { return "/api/v2/stock" }
	return "/api/v1/stock"
}
func send(method, path string) { http.NewRequest(method, known(path), nil) }
func report() { log.Fatalf("%s %s failed", http.MethodGet, "/api/v2/stock") }
func other() { send(http.MethodGet, "/api/users/me/orders") }`,
    }),
  );
  const callersOf = async (symbol) =>
    (await navigator.traceCallers({ symbol, path: "server/main.py" })).data.items.map(({ caller }) => caller);
  expect(await callersOf("stock")).toEqual([]);
  expect(await callersOf("mine")).toEqual(["other"]);
});

it("links a URL that a condition may give a query", async () => {
  const web = 'export function list(q) { const suffix = q ? `?${q}` : ""; return fetch(`/api/v2/stock${suffix}`); }';
  const navigator = openNavigator(makeGitRepository({ "server/main.py": server("..."), "web.ts": web }));
  const { items } = (await navigator.traceCallers({ symbol: "stock", path: "server/main.py" })).data;
  expect(items.map(({ caller, confidence }) => [caller, confidence])).toEqual([["list", "resolved"]]);
});

it("finds a client that joins the path's last word to a base, or takes it from a list", () =>
  checkClients({
    "web/a.ts": `const base = "/api/users/7/";
export const a = () => fetch(\`\${base}orders\`); // orders`,
    "web/b.ts": `export function b() {
  for (const part of ["orders"])
    fetch("/api/users/7/" + part); // orders
}`,
  }));

it("lists a handler's requests before the calls that may be of a namesake", async () => {
  const { data } = await openNavigator(
    makeFolder({
      "a.py": `from flask import Flask
from flask.views import MethodView
class Carts(MethodView):
    def get(self): pass
Flask(__name__).add_url_rule("/carts", view_func=Carts.as_view("carts"))
def read(table): return table.get(1)`,
      "a.js": 'fetch("/carts");',
    }),
  ).traceCallers({ symbol: "get" });
  expect(data.items.map(({ relation, confidence }) => `${relation} ${confidence}`)).toEqual([
    "requests resolved",
    "calls ambiguous",
  ]);
});

it("finds a URL that a getter gives, or that a method joins", () =>
  checkClients({
    "web/a.ts": `export const a = (id) => useFetch(() => \`/api/users/\${id}/orders\`); // orders
export const b = (id) => fetch("/api/users/".concat(id, "/orders")); // orders`,
    "cli/a.go": `package cli
import "net/http"
func List(base *URL, id string) { http.Get(base.JoinPath("api/users", id, "orders").String()) } // orders`,
  }));

it("lists a path among a test's cases as ambiguous", async () => {
  const { data } = await openNavigator(
    makeFolder({
      "main.py": server("pass"),
      "test_a.py": `@pytest.mark.parametrize("url", [
    "/api/users/1/orders",
])
def test_lists(client, url):
    assert client.get(url).links == ["/api/users/2/orders"]`,
    }),
  ).traceCallers({ symbol: "orders" });
  expect(data.items.map(({ line, confidence }) => [line, confidence])).toEqual([[2, "ambiguous"]]);
});

it("names a framework that Kotlin starts with a lambda", async () => {
  const files = { "Main.kt": "import io.javalin.Javalin\nfun main() { Javalin.create { } }" };
  const { status, errors } = await openNavigator(makeGitRepository(files)).listEndpoints({});
  expect([status, errors[0].message]).toEqual(["partial", "The routes of Javalin are not read. Open Main.kt."]);
});

it("links a request in a helper of a spec's example group", async () => {
  const root = makeFolder({
    Gemfile: 'gem "rails"',
    "config/routes.rb": 'Rails.application.routes.draw do\n  post "login" => "sessions#create"\nend',
    "app/controllers/sessions_controller.rb":
      "class SessionsController < ApplicationController\n  def create; end\nend",
    "spec/login_spec.rb": `RSpec.describe "a login" do
  def log_in
    post "/login"
  end
  it { create(:user) }
end`,
  });
  const { data, summary } = await openNavigator(root).traceCallers({ symbol: "SessionsController#create" });
  expect(data.items.find(({ relation }) => relation === "requests")).toMatchObject({ line: 3, confidence: "resolved" });
  expect(summary + JSON.stringify(data.items)).not.toMatch(/login_spec\.rb:5|create\(:user/);
});
