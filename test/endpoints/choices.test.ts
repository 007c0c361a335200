// Values that a condition chooses, or that are spread, inherited or given as a type.
import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const express = (code: string) => ({ "app.ts": `import express from "express";\nconst app = express();\n${code}` });

it("mounts each router that a condition may choose", () =>
  checkEndpoints(
    {
      "src/main.rs": `use axum::{routing::get, Router};
fn debug() -> Router { Router::new().route("/heap", get(heap)) }
fn plain() -> Router { Router::new().route("/ping", get(ping)) }
fn main() { Router::new().nest("/ops", if on { debug() } else { plain() }); }`,
    },
    ["GET /ops/heap heap", "GET /ops/ping ping"],
  ));

it("leaves out a prefix that may be empty, and says so", async () => {
  const { data } = await inventoryOf(
    express(`const base = process.env.BASE ? process.env.BASE + "/" : "";
app.get(\`/\${base}books\`, list);
app.get(\`/shop/\${base}cart\`, cart);`),
  );
  expect(data.items.map(({ path, note }) => [path, note])).toEqual([
    ["/books", "A prefix may be set at run time: base."],
    ["/shop/{?base}cart", "Part of the path is known only at run time."],
  ]);
});

it("keeps a tRPC builder to which a condition may add a middleware", () =>
  checkEndpoints(
    {
      "trpc.ts": `import { initTRPC } from "@trpc/server";
const t = initTRPC.create();
const open = isDemo ? t.procedure.use(readOnly) : t.procedure;
export const root = t.router({ books: open.query(list) });`,
    },
    ["QUERY /books list ?"],
  ));

it("lists a route whose method is known only at run time", () =>
  checkEndpoints(express('app[verbOf(kind)]("/hook", receive);'), ["ANY /hook receive"]));

it("follows spread lists, spread arguments and maps", () =>
  checkEndpoints(
    express(`const more = [{ path: "/b" }];
[{ path: "/a" }, ...more].forEach(({ path }) => app.get(path, show));
for (const [path] of new Map([["/c", 1]])) app.get(path, show);
function add(router, path) { router.get(path, show); }
function forward(...args) { add(...args); }
forward(app, "/d");`),
    ["GET /a show", "GET /b show", "GET /c show", "GET /d show"],
  ));

it("finds a router at the end of a long list", () =>
  checkEndpoints(
    {
      "app.py": `from fastapi import FastAPI, APIRouter
from setup import fill
part = APIRouter()
fill([${"0, ".repeat(60)}part])
FastAPI().include_router(part, prefix="/api")`,
      "setup.py": 'def fill(items):\n    getattr(items[60], "get")("/books")(books)\ndef books(): pass',
    },
    ["GET /api/books books"],
  ));

it("gives a base class what `super` is called with", () =>
  checkEndpoints(
    {
      "app.ts": `import Koa from "koa";
import Router from "@koa/router";
class Table extends Router { constructor(name) { super({ prefix: "/" + name }); this.get("/", list); } }
class Books extends Table { constructor() { super("books"); } }
new Koa().use(new Books().get("/:id", show).routes());`,
    },
    ["GET /books list", "GET /books/:id show"],
  ));

it("takes a Ktor resource from a helper's type argument", () =>
  checkEndpoints(
    {
      "Routes.kt": `import io.ktor.server.routing.*
@Resource("/books")
class Books
inline fun <reified T : Any> Route.shared(noinline body: () -> Unit) {
  get<T>("Lists".described()) { body() }
}
fun Application.module() {
  routing { shared<Books> { } }
}`,
    },
    ["GET /books (anonymous)"],
  ));

it("keeps the part of a path that two branches share", () =>
  checkEndpoints(
    express('const scoped = (path) => (isMulti ? "/:org" + path : path);\napp.get(scoped("/books"), list);'),
    ["GET /books list ?"],
  ));

it("follows a block that is called with `invoke`", () =>
  checkEndpoints(
    {
      "Routes.kt": `import io.ktor.server.routing.*
fun Application.api(block: Route.() -> Unit) = routing { route("api") { block.invoke(this) } }
fun Application.books() = api { get("books") { } }`,
    },
    ["GET /api/books (anonymous)"],
  ));

it("passes on the method of a router's subclass", () =>
  checkEndpoints(
    {
      "guards.py": `def guarded(method, path):
    def decorator(function): return method(path)(function)
    return decorator`,
      "app.py": `from fastapi import APIRouter, FastAPI
from guards import guarded
class Own(APIRouter): pass
router = Own(prefix="/books")
@guarded(router.post, "/new")
def add(): pass
FastAPI().include_router(router)`,
      "users.py": `from fastapi import FastAPI
from guards import guarded
@guarded(FastAPI().get, "/users")
def users(): pass`,
    },
    ["POST /books/new add", "GET /users users"],
  ));

it("leaves out a base path that a condition may nest the application under", () =>
  checkEndpoints(
    {
      "src/main.rs": `use axum::{routing::get, Router};
fn app(base: &str) -> Router {
  let mut router = Router::new().route("/books", get(list));
  if !base.is_empty() { router = Router::new().nest(base, router); }
  router
}`,
    },
    ["GET /books list ?"],
  ));

it("finds the handler among arguments that are passed on, and before a method that adapts it", async () => {
  await checkEndpoints(
    {
      "app.py": `from fastapi import FastAPI
app = FastAPI()
def add(path, *args, **options): app.add_api_route(path, *args, **options)
def save(): pass
add("/books", save, methods=["PUT"])`,
    },
    ["PUT /books save"],
  );
  await checkEndpoints(
    {
      "go.mod": "module shop",
      "main.go": `package main
import "github.com/gin-gonic/gin"
type Handler func(c Context)
func (h Handler) adapted() gin.HandlerFunc { return func(c *gin.Context) { h(own(c)) } }
func list(c Context) {}
func main() { gin.New().GET("/books", Handler(list).adapted()) }`,
    },
    ["GET /books list"],
  );
});

it("adds to a Ktor route that is kept", () =>
  checkEndpoints(
    {
      "Routes.kt": `import io.ktor.server.routing.*
fun Application.module() = routing {
  val first = route("v1") { }
  first.get("books") { }
  route("v2").apply { get("books") { } }
}`,
    },
    ["GET /v1/books (anonymous)", "GET /v2/books (anonymous)"],
  ));

it("follows a function that is called with `call`", () =>
  checkEndpoints(express('function add(into) { into.get("/books", list); }\nadd.call(null, app);'), [
    "GET /books list",
  ]));

it.each([
  [
    "mounts a Fastify plugin that a CommonJS module exports",
    {
      "app.js": `const app = require("fastify")();
const routes = require("./routes");
app.register(async (api) => api.register(routes), { prefix: "/v1" });`,
      "routes.js": `const fp = require("fastify-plugin");
module.exports = fp(async (app) => app.get("/a", list));`,
    },
    ["GET /v1/a list"],
  ],
  [
    "mounts the router that a closure passes its requests to",
    {
      "go.mod": "module m",
      "a.go": `package main
import ("net/http"; "github.com/go-chi/chi/v5")
func main() {
	inner, outer := chi.NewRouter(), chi.NewRouter()
	inner.Get("/a", list)
	outer.Handle("/v2*", http.StripPrefix("/v2", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { inner.ServeHTTP(w, r) })))
}`,
    },
    ["GET /v2/a list"],
  ],
  [
    "does not take the last of three paths for the only one",
    {
      "a.js": `const app = require("express")();
let path;
if (a) path = "/one"; else if (b) path = "/two"; else path = "/three";
app.get(path, list);`,
    },
    ["GET /{?path} list ?"],
  ],
])("%s", (_, files, rows) => checkEndpoints(files, rows));
