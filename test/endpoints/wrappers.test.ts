import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

it("follows attributes that extend ASP.NET's, through their constructors", () =>
  checkEndpoints(
    {
      "Attributes.cs": `public class ApiAttribute : Attribute, IRouteTemplateProvider {
  public ApiAttribute(int version, string topic) { Template = $"v{version}/{topic}"; }
  public string Template { get; }
}
public class V3Attribute : ApiAttribute { public V3Attribute(string topic = "[controller]") : base(3, topic) {} }
public class PutOneAttribute : HttpPutAttribute { public PutOneAttribute() : base("{id}") {} }`,
      "Program.cs": `builder.Services.AddRouting(o => o.LowercaseUrls = true);
app.MapAreaControllerRoute("a", "Stock", "back/{controller}/{action}");`,
      "Controllers.cs": `[V3] public class TagController : ControllerBase {
  [PutOne] public int Save() => 1;
  [AcceptVerbs("GET", Route = "all")] public int All() => 1;
}
[Area("Stock")] public class BinController : Controller { public int Count() => 1; }`,
    },
    [
      "PUT /v3/tag/{id} TagController.Save",
      "GET /v3/tag/all TagController.All",
      "ANY /back/bin/count BinController.Count",
    ],
  ));

it("follows Spring's composed annotations, with aliased values", () =>
  checkEndpoints(
    {
      "Staff.java": `package a; @RestController @RequestMapping("/staff") public @interface Staff { String value(); }`,
      "Read.java": `package a; @RequestMapping(method = RequestMethod.GET)
public @interface Read { @AliasFor(annotation = RequestMapping.class, attribute = "path") String[] at(); }`,
      "Rotas.java": `package a; @Staff("role") public class Rotas { @Read(at = "/rotas") public void week() {} }`,
    },
    ["GET /staff/rotas Rotas.week"],
  ));

it("follows a decorator that is composed of Nest's", () =>
  checkEndpoints(
    {
      "a.ts": `import { applyDecorators, Controller, Get } from "@nestjs/common";
const Listing = (path) => applyDecorators(Get(\`\${path}/all\`), Other());
@Controller("cats") class Cats { @Listing("wild") list() {} }`,
    },
    ["GET /cats/wild/all Cats.list"],
  ));

it("follows a method value of a vendored framework", () =>
  checkEndpoints(
    {
      "go.mod": "module example.org/a",
      "main.go": `package main
import "github.com/gin-gonic/gin"
func cranes(add func(string, string, ...gin.HandlerFunc)) { add("POST", "/cranes", hoist) }
func main() { cranes(gin.New().Group("/dock").Handle) }`,
      "vendor/github.com/gin-gonic/gin/gin.go": "package gin\nfunc New() *Engine { return nil }",
    },
    ["POST /dock/cranes hoist"],
  ));

it("follows a computed method, and a router's subclass", () =>
  checkEndpoints(
    {
      "a.js": `const app = require("express")();
for (const { method, path } of [{ method: "PUT", path: "/a" }]) app[method.toLowerCase()](path, save);`,
      "a.py": `from fastapi import APIRouter, FastAPI
class Admin(APIRouter):
    def __init__(self, topic, **options):
        super().__init__(prefix="/admin" + topic, **options)
users = Admin("/users")
@users.get("/all")
def everyone(): ...
FastAPI().include_router(users)`,
    },
    ["PUT /a save", "GET /admin/users/all everyone"],
  ));

it("follows the methods that an application adds to a router's type", () =>
  checkEndpoints(
    {
      "src/main.rs": `use axum::{routing::get, Router};
trait Admin { fn admin(self, path: &str) -> Self; }
impl Admin for Router { fn admin(self, path: &str) -> Self { self.route(&format!("/admin{path}"), get(show)) } }
fn main() { let app = Router::new().nest("/api", Router::new().admin("/x")); }`,
      "routes.swift": `import Vapor
extension RoutesBuilder {
  func page(_ name: PathComponent, use handler: @escaping Handler) { self.get("pages", name, use: handler) }
}
func about(req: Request) {}
func routes(_ app: Application) { app.grouped(Guard.middleware(), "site").page("about", use: about) }`,
    },
    ["GET /api/admin/x show", "GET /site/pages/about about"],
  ));

it("follows Ktor blocks that pass through the application's own functions", () =>
  checkEndpoints(
    {
      "A.kt": `import io.ktor.server.routing.*
fun Application.module() {
  routing {
    route("/api") {
      withRole("admin") { get("/r", { summary = "a" }) { } }
      put("/t", { summary = "a" }, admin) { }
      versioned { post("/s") { } }
    }
  }
}
fun Route.withRole(role: String, build: Route.() -> Unit): Route {
  val child = createChild(Selector())
  child.build()
  return child
}
fun Route.put(doc: Doc.() -> Unit, role: Role, body: () -> Unit) = put(doc, checked(body))
fun Route.put(path: String, doc: Doc.() -> Unit, role: Role, body: () -> Unit) = put(path, doc, checked(body))
fun checked(body: () -> Unit): () -> Unit = { body() }
fun Route.versioned(build: Route.() -> Unit) = route("/v1", build)`,
    },
    ["GET /api/r (anonymous)", "POST /api/v1/s (anonymous)", "PUT /api/t body"],
  ));

it("spells out the segments that a gRPC gateway binds to a field", () =>
  checkEndpoints(
    {
      "a.proto": `service Books { rpc Get(A) returns (B) { option (google.api.http) = { get: "/v1/{name=books/*}" }; } }`,
    },
    ["GET /v1/books/{name} Books.Get"],
    { kind: "rest" },
  ));

it("places a route at the call of a helper that takes options, and sees through the helper's closure", async () => {
  const { data } = await inventoryOf({
    "a.js": `const app = require("express")();
function route(options, handler) {
  app[options.method](options.path, (request, response, next) => handler(request, response).catch(next));
}
function list() {}
route({ method: "get", path: "/books" }, list);
function mount(find) { app.get("/mine", (request, response) => response.send(find(request))); }
mount(list);`,
  });
  expect(data.items.map(({ path, name, line }) => `${path} ${name} ${line}`)).toEqual([
    "/books list 6",
    "/mine (anonymous) 7",
  ]);
});

it("follows a Go wrapper whose groups nest through callbacks", async () => {
  const source = `package main
import "github.com/go-chi/chi/v5"
type router struct{ chi chi.Router }
func (r *router) Route(path string, fill func(*router)) { r.chi.Route(path, func(c chi.Router) { fill(&router{c}) }) }
func (r *router) Get(path string, fn action) { r.chi.Get(path, adapted(fn)) }
func users(r *router) { r.Route("/{id}", func(r *router) { r.Get("/", show) }) }
func main() {
  r := &router{chi.NewRouter()}
  r.Route("/admin", func(r *router) { r.Route("/users", users) })
}`;
  const { items } = (await inventoryOf({ "main.go": source })).data;
  expect(items.map(({ path, line, note }) => [path, line, note])).toEqual([["/admin/users/{id}", 6, undefined]]);
});

it("follows a Go wrapper that keeps its prefix in a field, and builds its handlers beyond recognition", async () => {
  const source = `package main
import ("strings"; "github.com/go-chi/chi/v5")
type Web struct { mux *chi.Mux; prefix string }
func (w *Web) Group(path string, fill func()) { outer := w.prefix; w.prefix += path; fill(); w.prefix = outer }
func (w *Web) Methods(methods, path string, steps ...any) {
  _, last := prepare(steps)
  full := w.prefix + path
  if !strings.HasPrefix(full, "/") { full = "/" + full }
  for _, method := range strings.Split(methods, ",") { w.mux.Method(strings.TrimSpace(method), full, last) }
}
func (w *Web) Get(path string, steps ...any) { w.Methods("GET", path, steps...) }
func main() {
  w := &Web{mux: chi.NewRouter()}
  w.Group("/repos", func() {
    w.Group("/hooks", func() {
      w.Get("", signedIn(), list)
    })
    w.Methods("HEAD, GET", "/raw", signedIn(), raw)
  })
}`;
  const { items } = (await inventoryOf({ "main.go": source })).data;
  expect(items.map(({ method, path, name, line }) => `${method} ${path} ${name} ${line}`)).toEqual([
    "GET /repos/hooks list 16",
    "GET /repos/raw raw 18",
    "HEAD /repos/raw raw 18",
  ]);
});

it("follows tables of routes that objects fill for themselves, through a spread argument", () =>
  checkEndpoints(
    {
      "go.mod": "module shop",
      "main.go": `package main
import ("github.com/gorilla/mux"; "shop/orders")
func serve(parts ...Part) {
  m := mux.NewRouter()
  for _, part := range parts { for _, r := range part.Routes() { m.Path(r.Path).Methods("GET").Handler(r.Handler) } }
}
func all() []Part { return []Part{orders.New()} }
func main() { serve(all()...) }`,
      "orders/orders.go": `package orders
type Route struct { Path string; Handler any }
type Orders struct { routes []Route }
func New() *Orders { o := &Orders{}; o.initRoutes(); return o }
func (o *Orders) initRoutes() { o.routes = []Route{{Path: "/orders", Handler: list}} }
func (o *Orders) Routes() []Route { return o.routes }
func list() {}`,
    },
    ["GET /orders list"],
  ));

it("takes a setting at its default of nothing, and a handler from a wrapper's options", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "next": "15" } }',
      "next.config.js": "module.exports = { basePath: process.env.BASE_PATH || undefined };",
      "app/a/route.ts": "function list() {}\nexport const GET = guarded({ role, handler: list });",
    },
    ["GET /a list"],
  ));

it("names the application's handler, not the adapter that a helper puts around it", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\nrequire github.com/labstack/echo/v4 v4.0.0",
      "main.go": `package main
import "github.com/labstack/echo/v4"
type Handler func(c *Context) error
func (h Handler) adapted() echo.HandlerFunc { return func(c echo.Context) error { return h(c.(*Context)) } }
func chain(h Handler, guards ...func(Handler) Handler) Handler {
  for i := range guards { h = guards[i](h) }
  return h
}
func get(e *echo.Echo, path string, h Handler) { e.GET(path, chain(h).adapted()) }
func post(e *echo.Echo, path string, h func(string) error) {
  e.POST(path, func(c echo.Context) error { return h(c.Path()) })
}
func list(c *Context) error { return nil }
func add(path string) error { return nil }
func main() {
  e := echo.New()
  get(e, "/carts", list)
  post(e, "/carts", add)
}`,
      "a.js": `const app = require("express")();
const attempt = (handler, onError) => (req, res) => handler(req, res).catch(onError);
function page(...args) { args[0].get(args[1], attempt(args[args.length - 1], () => {})); }
function serve(req, res, handler) {}
function put(path, handler) { app.put(path, (req, res) => { serve(req, res, handler); }); }
function home() {}
function store() {}
page(app, "/home", home);
put("/stock", store);`,
    },
    ["GET /carts list", "POST /carts add", "GET /home home", "PUT /stock store"],
  ));

it("names the page that a route object shows, inside its guards, and lists its path once", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "react-router-dom": "6" } }',
      "router.jsx": `import { lazy, Suspense } from "react";
import { createBrowserRouter } from "react-router-dom";
const Cart = lazy(() => import("./cart"));
const waiting = (page) => <Suspense>{page}</Suspense>;
function Layout() {}
function Guard() {}
function Home() {}
function Admin() {}
createBrowserRouter([
  { path: "/", element: <Layout />, children: [{ path: "/", element: <Home /> }, { path: "cart", element: <Cart /> }] },
  { path: "/admin", element: <Guard><Admin /></Guard> },
  { path: "/basket", element: waiting(<Cart />) },
]);`,
    },
    ["GET / Home", "GET /cart Cart", "GET /admin Admin", "GET /basket Cart"],
  ));

it("names the page inside the guards of a route element", () =>
  checkEndpoints(
    {
      "App.jsx": `import { Route } from "react-router-dom";
export const routes = <>
  <Route path="/admin" element={<Guard to="/login" roles={ROLES}>
    <Suspense><Admin /></Suspense>
  </Guard>} />
  <Route path="/home" element={<Home />} />
  <Route path="/note" element={<Note>text</Note>} />
</>;`,
    },
    ["GET /admin Admin", "GET /home Home", "GET /note Note"],
  ));

it.each([
  [
    "decorators from a namespace import",
    {
      "a.ts": `import * as common from '@nestjs/common';
@common.Controller(\`a\`) export default class A { @common.Get() get() {} }`,
    },
    ["GET /a A.get"],
  ],
  [
    "a decorator that an import renames",
    {
      "a.ts": `import { Controller, Get as Read } from '@nestjs/common';
@Controller(\`a\`) export default class A { @Read() get() {} }`,
    },
    ["GET /a A.get"],
  ],
  [
    "a facade that an import renames",
    {
      "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route as R;
R::get('x', [A::class, 'x']);`,
    },
    ["GET /x A.x"],
  ],
  [
    "a cast in angle brackets",
    {
      "a.ts": `import express from "express";
const app = express();
(<Express>app)?.get<P>(\`/b\`, h);`,
    },
    ["GET /b h"],
  ],
  [
    "a helper that yields",
    {
      "config/routes.rb": `def admin
  namespace(:b) { yield }
end
Rails.application.routes.draw do
  admin { get "y", to: "a#y" }
end`,
    },
    ["GET /b/y AController.y"],
  ],
  [
    "a raw string",
    {
      "a.cs": `using Microsoft.AspNetCore.Mvc;
[Route("""a""")] public class AController : ControllerBase {
#if DEBUG
 [HttpGet("x")]
#endif
 public void X() {} }`,
    },
    ["GET /a/x AController.X"],
  ],
  [
    "a named result",
    {
      "go.mod": "module m",
      "a.go": `package main
import "github.com/go-chi/chi/v5"
type S struct{ *chi.Mux }
func (s S) routes() (r chi.Router) { r = chi.NewRouter(); r.Get("/a", h); return }
func main() { s := S{chi.NewMux()}; s.Mount("/v1", s.routes()) }`,
    },
    ["GET /v1/a h"],
  ],
])("follows %s", (_, files, rows) => checkEndpoints(files, rows));

it.each([
  [
    "Hono in Hono",
    {
      "a.ts":
        'import { Hono } from "hono"; const app = new Hono(), s = new Hono(); s.get("/x", h); app.mount("/a", s.fetch);',
    },
    ["GET /a/x h"],
  ],
  [
    "FastAPI inside middleware",
    {
      "a.py": `from fastapi import FastAPI
app = FastAPI(); sub = FastAPI()
@sub.get("/a")
def a(): pass
app.mount("/sub", CORSMiddleware(sub, allow_origins=["*"]))`,
    },
    ["GET /sub/a a"],
  ],
  [
    "Flask in FastAPI",
    {
      "a.py": `from fastapi import FastAPI
from fastapi.middleware.wsgi import WSGIMiddleware
from flask import Flask
f = Flask(__name__)
@f.route("/a")
def a(): pass
FastAPI().mount("/v1", WSGIMiddleware(f))`,
    },
    ["GET /v1/a a"],
  ],
  [
    "FastAPI in Starlette",
    {
      "a.py": `from fastapi import FastAPI
from starlette.applications import Starlette
from starlette.routing import Mount
api = FastAPI()
@api.get("/a")
def a(): pass
app = Starlette(routes=[Mount("/api", app=api)])`,
    },
    ["GET /api/a a"],
  ],
  [
    "a router whose prefix is assigned",
    {
      "a.py": `from fastapi import FastAPI, APIRouter
r = APIRouter()
r.prefix = "/v2"
@r.get("/a")
def a(): pass
FastAPI().include_router(r)`,
    },
    ["GET /v2/a a"],
  ],
  [
    "a ServeMux in gin",
    {
      "go.mod": "module m",
      "a.go": `package main
import ("net/http"; "github.com/gin-gonic/gin")
func main() { m := http.NewServeMux(); m.HandleFunc("GET /a", h); r := gin.New(); r.Any("/x/*p", gin.WrapH(http.StripPrefix("/x", m))) }`,
    },
    ["ANY /x/*p gin.WrapH", "GET /x/a h"],
  ],
  [
    "an axum router inside a service",
    {
      "Cargo.toml": `[package]
name="a"
[dependencies]
axum="0.8"`,
      "src/main.rs": `use axum::{Router, routing::get};
fn main() { let s = ServiceBuilder::new().layer(L).service(Router::new().route("/a", get(h))); Router::new().nest_service("/api", s); }`,
    },
    ["GET /api/a h"],
  ],
  [
    "Sinatra in a URL map",
    {
      "config.ru": `require "./app"
run Rack::URLMap.new("/x" => App)`,
      "app.rb": `require "sinatra/base"
class App < Sinatra::Base
  get("/a") { }
end`,
    },
    ["GET /x/a (anonymous)"],
  ],
  [
    "Sinatra in Rails",
    {
      "config/routes.rb": `Rails.application.routes.draw do
  mount App, at: "/x"
end`,
      "lib/app.rb": `require "sinatra/base"
class App < Sinatra::Base
  get("/a") { }
end`,
    },
    ["ANY /x App", "GET /x/a (anonymous)"],
  ],
])("gives its prefix to %s", (_, files, rows) => checkEndpoints(files, rows));

it("does not mount gin under the prefix of a handler that is only given it", () =>
  checkEndpoints(
    {
      "go.mod": "module m",
      "a.go": `package main
import ("net/http"; "github.com/gin-gonic/gin"; "example.com/rpc")
func main() { r := gin.New(); r.GET("/a", h); r.POST("/rpc", gin.WrapH(http.StripPrefix("/rpc", rpc.NewHandler(r)))) }`,
    },
    ["GET /a h", "POST /rpc gin.WrapH"],
  ));

it("follows routers that keep their routes in a table, to the calls that filled it", async () => {
  const { data } = await inventoryOf({
    "table.js": `import express from "express";
export class Table {
  constructor(routes = []) { this.routes = routes; this.mountRoutes(); }
  mountRoutes() {}
  route(method, path, handler) { this.routes.push({ method, path, handler }); }
  onto(app) { this.routes.forEach((each) => app[each.method.toLowerCase()].call(app, each.path, each.handler)); }
}`,
    "app.js": `import express from "express";
import { Table } from "./table.js";
class Users extends Table { mountRoutes() { this.route("GET", "/users", () => 1); } }
class Roles extends Table { mountRoutes() { this.route("PUT", "/roles", () => 1); } }
new Table([new Users(), new Roles()].reduce((all, each) => all.concat(each.routes), [])).onto(express());`,
  });
  expect(data.items.map(({ method, path, file, line }) => `${method} ${path} ${file}:${line}`)).toEqual([
    "PUT /roles app.js:4",
    "GET /users app.js:3",
  ]);
});

it("names a file of routes that none of the listed ones came from", async () => {
  const { status, errors } = await inventoryOf({
    "app.js": 'import express from "express";\nexpress().get("/health", () => 1);',
    "users.js": `export class Users extends Loaded {
  mount() {
    this.route("GET", "/users", req => 1);
    this.route("POST", "/users", req => 2);
  }
}`,
  });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("users.js")]);
});

it("says that resources are added to a router that it did not find", async () => {
  const { status, errors } = await inventoryOf({
    "base.py": `from flask_restful import Api
def serve(registry):
    for each in registry.resources:
        registry.rest.add_resource(each, each.path)`,
  });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("base.py:4")]);
});

it("names the function that a wrapper hands the request to, wherever it stands among the arguments", () =>
  checkEndpoints(
    {
      "app.js": `const app = require("express")();
function show(req, res) {}
function other() {}
const wrap = (handler, level) => (req, res) => { if (level()) handler(req, res); };
const outer = (handler, level) => wrap(handler, level);
const safe = (handler, fail) => (req, res) => { try { handler(req, res); } catch (err) { fail(err, req, res); } };
const guarded = (handler, guard) => (req, res) => { if (guard(req, res)) handler(req, res); };
const json = (handler, level) => (req, res) => { level(); res.json(handler(req)); };
app.get("/a", wrap(show, other));
app.get("/b", outer(logged(show), other));
app.get("/c", safe(show, other));
app.get("/d", guarded(show, other));
app.get("/e", json(show, other));`,
    },
    ["GET /a show", "GET /b show", "GET /c show", "GET /d show", "GET /e show"],
  ));

it("ends at a wrapper that puts its own closure in its parameter", () =>
  checkEndpoints(
    {
      "app.js": `const app = require("express")();
function show(req, res) {}
function wrap(level, handler) { handler = (req, res) => handler(req, res); return handler; }
app.get("/a", wrap(() => {}, show));`,
    },
    ["GET /a show"],
  ));
