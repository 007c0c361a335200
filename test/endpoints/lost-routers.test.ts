// Routers that are hard to follow to where their routes are declared.
import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

it("follows a route through an interface, and keeps the method that its helper checks", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\n",
      "web/registry.go": `package web
import "net/http"
type Registry interface { Register(method, path string, h http.HandlerFunc) }
type onMux struct{ mux *http.ServeMux }
func (r *onMux) Register(method, path string, h http.HandlerFunc) { r.mux.Handle(path, only(method, h)) }`,
      "stock/routes.go": `package stock
import ("net/http"; "shop/web")
type Stock struct{ registry web.Registry }
func (s *Stock) list(w http.ResponseWriter, r *http.Request) {}
func (s *Stock) reset(w http.ResponseWriter, r *http.Request) {}
func (s *Stock) start() {
	s.registry.Register(http.MethodGet, "/stock", s.list)
	add := s.registry.Register
	add(http.MethodPost, "/stock/reset", s.reset)
}`,
    },
    ["GET /stock Stock.list", "POST /stock/reset Stock.reset"],
  ));

it("leaves out the prefix of a group that is made only when a setting is given", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\n",
      "main.go": `package main
import ("os"; "github.com/gorilla/mux")
func main() {
	r := mux.NewRouter()
	if base := os.Getenv("BASE"); base != "" {
		r = r.PathPrefix(base).Subrouter()
	}
	r.HandleFunc("/orders", list).Methods("GET")
}`,
    },
    ["GET /orders list ?"],
  ));

it("runs no other file while a router is still being imported", () =>
  checkEndpoints(
    {
      "api/__init__.py": `from flask import Blueprint
def timed(blueprint):
    blueprint.before_request(start)
    return blueprint
api = timed(Blueprint("api", __name__))`,
      "a_orders.py": 'from api import api\n@api.route("/orders")\ndef orders(): ...',
      "b_stock.py": 'from api import api\n@api.route("/stock")\ndef stock(): ...',
      "main.py": `from flask import Flask
from api import api
Flask(__name__).register_blueprint(api, url_prefix="/v2")`,
    },
    ["GET /v2/orders orders", "GET /v2/stock stock"],
  ));

it("follows helpers that are exported through another name, in a file that only hands its router on", () =>
  checkEndpoints(
    {
      "app.js": `const app = require("express")();
        require("./orders")(app);`,
      "helpers.js": `const helpers = module.exports;
        helpers.add = function (...args) {
          const [router, verb, path] = args;
          router[verb](path, args[3]);
        };`,
      "orders.js": `const { add } = require("./helpers");
        function place() {}
        module.exports = (router) => add(router, "post", "/orders", place);`,
    },
    ["POST /orders place"],
  ));

it("is partial where a declaration's router was not found, but not for a comment or a request", async () => {
  const app = (line: string) => ({
    "package.json": '{ "dependencies": { "express": "5" } }',
    "app.js": `const app = require("express")();
app.get("/", home);
${line}`,
  });
  const { status, errors } = await inventoryOf(app('container.adminRouter.get("/users", listUsers);'));
  expect(status).toBe("partial");
  expect(errors[0]?.message).toContain("Routes seem to be declared at app.js:3");
  for (const line of ['/*\nrouter.get("/users", listUsers);\n*/', 'const users = await server.get("/users", options);'])
    expect((await inventoryOf(app(line))).status).toBe("ok");
});

it("finds Django's URL modules in a folder that is put on the search path, and settings in a class", () =>
  checkEndpoints(
    {
      "apps/__init__.py": "",
      "apps/site/__init__.py": "",
      "apps/site/settings.py": 'class Base(Configuration):\n    VERSION = "v1"\n    ROOT_URLCONF = "site.urls"\n',
      "apps/site/urls.py": `from django.conf import settings
from django.urls import include, path
urlpatterns = [path(f"{settings.VERSION}/", include("orders.urls"))]`,
      "apps/orders/__init__.py": "",
      "apps/orders/urls.py":
        'from django.urls import path\ndef show(request): ...\nurlpatterns = [path("orders/", show)]',
    },
    ["ANY /v1/orders/ show"],
  ));

it("reads the sockets and routes of express-ws", () =>
  checkEndpoints(
    {
      "app.js": `const { app } = require("express-ws")(require("express")());
        app.ws("/chat", chat);
        app.get("/ping", ping);`,
    },
    ["WEBSOCKET /chat chat", "GET /ping ping"],
  ));

it("reads a table of a named type, whose items leave out theirs", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\n",
      "main.go": `package main
import "github.com/gin-gonic/gin"
type Route struct { Method, Pattern string; Handler gin.HandlerFunc }
type Routes []Route
var routes = Routes{{"GET", "/orders", list}, {"POST", "/stock", fill}}
func list(c *gin.Context) {}
func fill(c *gin.Context) {}
func main() { r := gin.New(); for _, each := range routes { r.Handle(each.Method, each.Pattern, each.Handler) } }`,
    },
    ["GET /orders list", "POST /stock fill"],
  ));

it("follows a module whose name is put together", async () => {
  await checkEndpoints(
    {
      "app.js":
        'const app = require("express")();\nfor (const name of ["orders"]) app.use(`/${name}`, require(`./${name}`));',
      "orders.js": 'module.exports = require("express").Router().get("/:id", show);',
    },
    ["GET /orders/:id show"],
  );
  await checkEndpoints(
    {
      "main.py": `import enum, importlib
from flask import Flask
class Prefix(enum.Enum):
    ORDERS = "/orders"
Flask(__name__).register_blueprint(importlib.import_module(".orders", "views").bp, url_prefix=Prefix.ORDERS.value)`,
      "views/__init__.py": "",
      "views/orders.py":
        'from flask import Blueprint\nbp = Blueprint("o", __name__)\n@bp.get("/open")\ndef show(): ...',
    },
    ["GET /orders/open show"],
  );
});

it("is partial where a member of a tRPC router is not known", async () => {
  const { errors } = await inventoryOf({
    "api.ts": `import { initTRPC } from "@trpc/server";
      export const api = initTRPC.create().router({ orders: generated.orders });`,
  });
  expect(errors[0]?.message).toContain("mounted at api.ts:2");
});

it("visits the keys of a table with for…in", () =>
  checkEndpoints(
    {
      "app.js": `const app = require("express")();
        const table = { orders: [{ method: "get", path: "/open" }], stock: [{ method: "put", path: "/:id" }] };
        for (const name in table) table[name].forEach((each) => app[each.method]("/" + name + each.path, serve));`,
    },
    ["GET /orders/open serve", "PUT /stock/:id serve"],
  ));

it("fills a Spring placeholder in a Kotlin text with two dollar signs before it", () =>
  checkEndpoints(
    {
      "src/main/resources/application.properties": "api.base=/api",
      "src/main/kotlin/Orders.kt": `import org.springframework.web.bind.annotation.*
@RestController
@RequestMapping($$"\${api.base}/orders")
class Orders {
  @GetMapping fun list() = 1
}`,
    },
    ["GET /api/orders Orders.list"],
  ));

it("hands a router to a rest parameter that is taken apart", () =>
  checkEndpoints(
    {
      "app.ts": `import express from "express";
        function addOrders(...[part, shop]: Setup) { part.get("/orders", list); }
        const api = express.Router();
        addOrders(api, shop);
        express().use("/api", api);`,
    },
    ["GET /api/orders list"],
  ));

it("calls the functions that each file's init adds to a package's list", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\n",
      "router.go": `package main
import "github.com/gin-gonic/gin"
var parts = make([]func(*gin.RouterGroup), 0)
func main() { v1 := gin.New().Group("/v1"); for _, add := range parts { add(v1) } }`,
      ...Object.fromEntries(
        ["orders", "stock"].map((name) => [
          `${name}.go`,
          `package main
import "github.com/gin-gonic/gin"
func init() { parts = append(parts, ${name}) }
func ${name}(group *gin.RouterGroup) { group.GET("/${name}", list) }`,
        ]),
      ),
    },
    ["GET /v1/orders list", "GET /v1/stock list"],
  ));

it("reads a library's subclass of REST framework's router, and a view that is decorated by hand", () =>
  checkEndpoints(
    {
      "settings.py": 'ROOT_URLCONF = "urls"\n',
      "urls.py": `from django.urls import path
from company_api import routers, documented
from rest_framework import generics, viewsets
class Orders(viewsets.ViewSet):
    def list(self, request): ...
class Stock(generics.ListAPIView): ...
Stock = documented(summary="Stock")(Stock)
router = routers.DefaultRouter()
router.register("orders", Orders)
urlpatterns = [path("stock/", Stock.as_view()), *router.urls]`,
    },
    ["GET /orders/ Orders.list", "GET /stock/ Stock"],
  ));

it("mounts the routers of a map, whose forEach takes the value first", () =>
  checkEndpoints(
    {
      "app.js": `const express = require("express");
const app = express();
const mounts = new Map([["/a", express.Router().get("/x", list)]]);
mounts.forEach((router, prefix) => app.use(prefix, router));
for (const [prefix, router] of mounts) app.use("/v2" + prefix, router);`,
    },
    ["GET /a/x list", "GET /v2/a/x list"],
  ));

it("fills in a Rails path that is the key of a pair", async () => {
  const { data } = await inventoryOf({
    "config/routes.rb": `Rails.application.routes.draw do
  %w[de en].each { |locale| get "#{locale}/about" => "pages#about" }
end`,
  });
  expect(data.items.map(({ path }) => path)).toEqual(["/de/about", "/en/about"]);
  expect(data.items[0].name).toContain("about");
});

it("names a macro that declares routes", async () => {
  const { status, errors } = await inventoryOf({
    "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\naxum = "0.7"',
    "src/main.rs": `use axum::{routing::get, Router};
macro_rules! page { ($router:expr, $path:expr) => { $router.route($path, get(show)) } }
fn main() { page!(Router::new().route("/a", get(show)), "/b"); }`,
  });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("src/main.rs:2")]);
});
