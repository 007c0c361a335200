// Routes that an application puts together with the collections of its standard library.
import { it } from "vitest";
import { checkEndpoints } from "./fixture.js";

it.each([
  [
    "a list that either branch assigns",
    {
      "s.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path, include
urlpatterns = [path("api/", include("app.urls"))]`,
      "app/urls.py": `from django.urls import path
if X:
    urlpatterns = [path("a", v)]
else:
    urlpatterns = [path("b", v)]`,
    },
    ["ANY /api/a v", "ANY /api/b v"],
  ],
  [
    "itertools.chain",
    {
      "s.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path, include
import itertools
a=[path("a", v)]
b=[path("b", v)]
urlpatterns = [path("p/", include(list(itertools.chain(a, b))))]`,
    },
    ["ANY /p/a v", "ANY /p/b v"],
  ],
  [
    "a generator",
    {
      "s.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path, include
def gen():
    yield path("a", v)
    yield from [path("b", v)]
urlpatterns = [path("p/", include(list(gen())))]`,
    },
    ["ANY /p/a v", "ANY /p/b v"],
  ],
  [
    "a sum of lists",
    {
      "s.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from django.urls import path, include
urlpatterns = [path("p/", include(sum([[path("a", v)], [path("b", v)]], [])))]`,
    },
    ["ANY /p/a v", "ANY /p/b v"],
  ],
  [
    "zip",
    {
      "main.py": `from fastapi import FastAPI, APIRouter
app = FastAPI(); r1 = APIRouter(); r2 = APIRouter()
@r1.get("/a")
def a(): pass
@r2.get("/b")
def b(): pass
for p, r in zip(["/x", "/y"], [r1, r2]):
    app.include_router(r, prefix=p)`,
    },
    ["GET /x/a a", "GET /y/b b"],
  ],
  [
    "a data class",
    {
      "main.py": `from fastapi import FastAPI, APIRouter
from dataclasses import dataclass
@dataclass
class Entry:
    router: APIRouter
    prefix: str
app = FastAPI(); r1 = APIRouter()
@r1.get("/a")
def a(): pass
for e in [Entry(r1, "/x")]:
    app.include_router(e.router, prefix=e.prefix)`,
    },
    ["GET /x/a a"],
  ],
  [
    "options from dict()",
    {
      "main.py": `from fastapi import FastAPI, APIRouter
app = FastAPI(); r1 = APIRouter()
@r1.get("/a")
def a(): pass
opts = dict(prefix="/x", tags=["a"])
app.include_router(r1, **opts)`,
    },
    ["GET /x/a a"],
  ],
  [
    "posixpath.join",
    {
      "main.py": `from fastapi import FastAPI
import os, posixpath
app = FastAPI()
@app.get(posixpath.join("/api", "v1", "a"))
def a(): pass`,
    },
    ["GET /api/v1/a a"],
  ],
  [
    "import_string",
    {
      "app.py": `from flask import Flask
from werkzeug.utils import import_string
app = Flask(__name__)
for m, p in [("users:bp", "/u")]:
    app.register_blueprint(import_string(m), url_prefix=p)`,
      "users.py": `from flask import Blueprint
bp = Blueprint("u", __name__)
@bp.get("/a")
def a(): pass`,
    },
    ["GET /u/a a"],
  ],
  [
    "reduce",
    {
      "a.js": `const express = require("express"); const app = express(); const r = express.Router(); r.get("/a", h);
[["/x", r]].reduce((a, [p, x]) => a.use(p, x), app);`,
    },
    ["GET /x/a h"],
  ],
  [
    "a Map that is filled",
    {
      "a.js": `const express = require("express"); const app = express(); const r = express.Router(); r.get("/a", h);
const m = new Map(); m.set("/x", r);
for (const [p, x] of m) app.use(p, x);`,
    },
    ["GET /x/a h"],
  ],
  [
    "a path from __dirname",
    {
      "a.js": `const express = require("express"); const path = require("path"); const app = express();
app.use("/users", require(path.join(__dirname, "routes", "users")));`,
      "routes/users.js": 'const r = require("express").Router(); r.get("/a", h); module.exports = r;',
    },
    ["GET /users/a h"],
  ],
  [
    "Promise.all",
    {
      "a.mjs": `import express from "express"; const app = express();
const [u] = await Promise.all([import("./u.mjs")]);
app.use("/users", u.default);`,
      "u.mjs": 'import { Router } from "express"; const r = Router(); r.get("/a", h); export default r;',
    },
    ["GET /users/a h"],
  ],
  [
    "Lodash",
    {
      "a.js": `const express = require("express"); const _ = require("lodash"); const app = express(); const r = express.Router(); r.get("/a", h);
_.forEach({ "/x": r }, (x, p) => app.use(p, x));`,
    },
    ["GET /x/a h"],
  ],
  [
    "Object.assign",
    {
      "a.js": `const express = require("express"); const app = express(); const r = express.Router(); r.get("/a", h);
const o = Object.assign({}, { base: "/x" });
app.use(o.base, r);`,
    },
    ["GET /x/a h"],
  ],
  [
    "apply",
    {
      "a.js": `const express = require("express"); const app = express();
function add(path) { const args = [path, h]; app.get.apply(app, args); }
add("/a");`,
    },
    ["GET /a h"],
  ],
  [
    "a container",
    {
      "a.ts": `import express from "express"; import { container } from "tsyringe";
class Users { path = "/users"; router = express.Router(); constructor() { this.router.get("/a", h) } }
const app = express();
const u = container.resolve(Users);
app.use(u.path, u.router);`,
    },
    ["GET /users/a h"],
  ],
  [
    "an index",
    {
      "go.mod": "module m",
      "a.go": `package main
import "github.com/gin-gonic/gin"
type R struct { M, P string; H gin.HandlerFunc }
var rs = []R{{"GET", "/a", h}}
func main() { g := gin.Default().Group("/v1"); for i := range rs { g.Handle(rs[i].M, rs[i].P, rs[i].H) } }`,
    },
    ["GET /v1/a H"],
  ],
  [
    "an iterator",
    {
      "go.mod": "module m",
      "a.go": `package main
import ("github.com/go-chi/chi/v5"; "strings")
type Router struct { chiRouter *chi.Mux; curGroupPrefix string }
func NewRouter() *Router { r := chi.NewRouter(); return &Router{chiRouter: r} }
func (r *Router) Group(pattern string, fn func(), middlewares ...any) { previous := r.curGroupPrefix; r.curGroupPrefix += pattern; fn(); r.curGroupPrefix = previous }
func (r *Router) getPattern(pattern string) string {
 newPattern := r.curGroupPrefix + pattern
 if !strings.HasPrefix(newPattern, "/") { newPattern = "/" + newPattern }
 if newPattern == "/" { return newPattern }
 return strings.TrimSuffix(newPattern, "/")
}
func (r *Router) Methods(methods, pattern string, h ...any) {
 fullPattern := r.getPattern(pattern)
 if strings.Contains(methods, ",") {
  methods := strings.SplitSeq(methods, ",")
  for method := range methods { r.chiRouter.With(mw...).Method(strings.TrimSpace(method), fullPattern, handlerFunc) }
 } else { r.chiRouter.With(mw...).Method(methods, fullPattern, handlerFunc) }
}
func (r *Router) Get(pattern string, h ...any) { r.Methods("GET", pattern, h...) }
func main() { m := NewRouter(); m.Group("/api", func() { m.Get("/a", h) }); m.Get("/b", h) }`,
    },
    ["GET /api/a handlerFunc", "GET /b handlerFunc"],
  ],
  [
    "fold",
    {
      "Cargo.toml": `[package]
name="a"
[dependencies]
axum="0.8"`,
      "src/main.rs": `use axum::{Router, routing::get};
fn main() { let app = [("/x", sub())].into_iter().fold(Router::new(), |a, (p, r)| a.nest(p, r)); }
fn sub() -> Router { Router::new().route("/a", get(h)) }`,
    },
    ["GET /x/a h"],
  ],
  [
    "a block for each build",
    {
      "Cargo.toml": `[package]
name="a"
[dependencies]
axum="0.8"`,
      "src/main.rs": `use axum::{Router, routing::get};
fn main() { let app = Router::new().nest("/api", Router::new().nest("/x", { #[cfg(feature = "e")] { sub() } #[cfg(not(feature = "e"))] { Router::new() } })); axum::serve(l, app); }
fn sub() -> Router { Router::new().route("/a", get(h)) }`,
    },
    ["GET /api/x/a h"],
  ],
  [
    "a character that is trimmed",
    {
      "a.cs": `using Microsoft.AspNetCore.Mvc;
public class BackOfficeRouteAttribute : RouteAttribute { public BackOfficeRouteAttribute(string template) : base($"umbraco/{template.TrimStart('/')}") {} }
public class VersionedAttribute : BackOfficeRouteAttribute { public VersionedAttribute(string template) : base($"management/api/v{{version:apiVersion}}/{template.TrimStart('/')}") {} }
[Versioned("item")] public abstract class B : ControllerBase {}
public class XController : B { [HttpGet("x")] public void X() {} }`,
    },
    ["GET /umbraco/management/api/v{version:apiVersion}/item/x XController.X"],
  ],
  [
    "a Laravel collection",
    {
      "routes/web.php": `<?php
use Illuminate\\Support\\Facades\\Route;
$r = function () { Route::get('a', 'A@a'); };
collect(['v1', 'v2'])->each(fn ($v) => Route::prefix($v)->group($r));`,
    },
    ["GET /v1/a A.a", "GET /v2/a A.a"],
  ],
  [
    "each_with_index",
    {
      "config/routes.rb": `Rails.application.routes.draw do
  %w[a].each_with_index { |v, i| get "/#{v}", to: "x#a" }
end`,
    },
    ["GET /a XController.a"],
  ],
  [
    "a fork of gorilla",
    {
      "go.mod": "module m",
      "a.go": `package main
import ("net/http"; "github.com/minio/mux")
const ( adminPathPrefix = "/minio" + "/admin"; adminAPIVersionPrefix = "/v3" )
func registerAdminRouter(router *mux.Router) { adminRouter := router.PathPrefix(adminPathPrefix).Subrouter()
 adminVersions := []string{ adminAPIVersionPrefix }
 for _, adminVersion := range adminVersions { adminRouter.Methods(http.MethodGet).Path(adminVersion + "/info").HandlerFunc(adminMiddleware(adminAPI.ServerInfoHandler)) } }`,
    },
    ["GET /minio/admin/v3/info adminMiddleware ?"],
  ],
  [
    "a tuple that is spread",
    {
      "s.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from rest_framework import routers, viewsets
class V(viewsets.ViewSet):
    def list(self, r): pass
router = routers.SimpleRouter()
for url in [("u", V)]: router.register(*url)
urlpatterns = router.urls`,
    },
    ["GET /u/ V.list"],
  ],
  [
    "the type of an object",
    {
      "a.cs": `using Microsoft.AspNetCore.Builder;
public abstract class EndpointGroupBase { public abstract void Map(WebApplication app); }
public class TodoItems : EndpointGroupBase { public override void Map(WebApplication app) { app.MapGroup(this).RequireAuthorization().MapGet(GetTodoItems).MapPut(Update, "{id}"); }
 public void GetTodoItems() {} public void Update() {} }
public static class Ext {
 public static RouteGroupBuilder MapGroup(this WebApplication app, EndpointGroupBase group) { var groupName = group.GetType().Name; return app.MapGroup($"/api/{groupName}").WithTags(groupName); }
 public static IEndpointRouteBuilder MapGet(this IEndpointRouteBuilder builder, Delegate handler, string pattern = "") { builder.MapGet(pattern, handler).WithName(handler.Method.Name); return builder; }
 public static IEndpointRouteBuilder MapPut(this IEndpointRouteBuilder builder, Delegate handler, string pattern) { builder.MapPut(pattern, handler); return builder; } }`,
    },
    ["GET /api/TodoItems TodoItems.GetTodoItems", "PUT /api/TodoItems/{id} TodoItems.Update"],
  ],
  [
    "the name of a class",
    {
      "a.py": `from fastapi import FastAPI
app = FastAPI()
class Users: pass
@app.get(f"/{Users.__name__.lower()}/x")
def x(): pass`,
    },
    ["GET /users/x x"],
  ],
  [
    "a route that has a name",
    {
      "go.mod": "module m",
      "a.go": `package main
import "github.com/gorilla/mux"
func main() { r := mux.NewRouter(); r.Path("/v2/tags").Name("tags"); r.Get("tags").HandlerFunc(tags); r.Get("other").HandlerFunc(other) }`,
    },
    ["ANY /v2/tags tags", "ANY /{?other} other ?"],
  ],
])("follows %s", (_, files, rows) => checkEndpoints(files, rows));

it.each([
  [
    "each item of a list in JavaScript",
    {
      "a.js": `const app = require("express")();
const paths = ["/a", "/b"];
for (let i = 0; i < paths.length; i++) app.get(paths[i], list);`,
    },
    ["GET /a list", "GET /b list"],
  ],
  [
    "each item of a list in Go",
    {
      "go.mod": "module m",
      "a.go": `package main
import ("path/filepath"; "github.com/gin-gonic/gin")
func main() {
	roots := []string{filepath.Join("/", "v1"), "/v2"}
	for i := 0; i < len(roots); i++ { gin.Default().Group(roots[i]).GET("/a", list) }
}`,
    },
    ["GET /v1/a list", "GET /v2/a list"],
  ],
  [
    "each item under `while` in JavaScript",
    {
      "a.js": `const app = require("express")(), paths = ["/a", "/b"];\nlet i = 0;\nwhile (i < paths.length) { app.get(paths[i], list); i++; }`,
    },
    ["GET /a list", "GET /b list"],
  ],
  [
    "each item under `while` in Python",
    {
      "a.py": `from flask import Flask\napp, paths, i = Flask("a"), ["/a", "/b"], 0\nwhile i < len(paths):\n    app.add_url_rule(paths[i], view_func=show)\n    i += 1\n`,
    },
    ["GET /a show", "GET /b show"],
  ],
  [
    "each item under `while` in PHP",
    {
      "routes/web.php": `<?php $paths = ["a", "b"]; $i = 0;\nwhile ($i < count($paths)) { Route::get($paths[$i], 'A@a'); $i++; }`,
    },
    ["GET /a A.a", "GET /b A.a"],
  ],
  [
    "a number in JavaScript as unknown",
    {
      "a.js": `const app = require("express")();
for (let v = 1; v <= 2; v++) app.get(\`/v\${v}/a\`, list);`,
    },
    ["GET /v{?v}/a list ?"],
  ],
  [
    "a number in PHP as unknown",
    {
      "routes/web.php": `<?php
for ($v = 1; $v <= 2; $v++) { Route::get("v$v/a", 'A@a'); }`,
    },
    ["GET /v{?$v}/a A.a ?"],
  ],
])("takes a loop's counter for %s", (_, files, rows) => checkEndpoints(files, rows));
