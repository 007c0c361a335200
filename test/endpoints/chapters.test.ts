// Forms from the routing chapters of the frameworks' own manuals.
import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

it("reads Echo's route values, chi's QUERY and Fiber's middleware in a chain", () =>
  checkEndpoints(
    {
      "go.mod": "module shop\n",
      "main.go": `package main
import ("net/http"; "github.com/labstack/echo/v5"; "github.com/go-chi/chi/v5"; "github.com/gofiber/fiber/v3")
func a() {}
func main() {
  echo.New().AddRoute(echo.Route{Method: http.MethodPut, Path: "/a", Handler: a})
  chi.NewRouter().Query("/b", b)
  fiber.New().RouteChain("/c").All(logged).Get(c)
}`,
    },
    ["PUT /a a", "QUERY /b b", "GET /c c"],
  ));

it("reads the rarer methods of Express, Koa and Fastify", () =>
  checkEndpoints(
    {
      "a.js": `import express from "express";
express().propfind(["", "dav", "a"].join("/"), a)["m-search"]("/b", b).del("/c", c);`,
      "b.js": `import Koa from "koa"; import Router from "@koa/router";
new Koa().use(new Router().redirect("/d", "/e").routes());`,
      "c.js": `import Fastify from "fastify"; Fastify().get("/f", { websocket: true }, f);`,
    },
    ["PROPFIND /dav/a a", "M-SEARCH /b b", "DELETE /c c", "ANY /d redirect", "WEBSOCKET /f f"],
  ));

it("reads Nest's generic mapping, a controller decorator from another file, and a setting's default", () =>
  checkEndpoints(
    {
      "main.ts": `import { NestFactory } from "@nestjs/core";
(await NestFactory.create(App)).setGlobalPrefix(config.get("prefix", "api"));`,
      "admin.ts": `import { Controller } from "@nestjs/common";
export const Admin = (path) => Controller(\`admin/\${path}\`);`,
      "cats.ts": `import { Get, RequestMapping, RequestMethod } from "@nestjs/common"; import { Admin } from "./admin";
@Admin("cats") class Cats { @Get() all() {} @RequestMapping({ path: "new", method: RequestMethod.POST }) add() {} }`,
    },
    ["GET /api/admin/cats Cats.all", "POST /api/admin/cats/new Cats.add"],
  ));

it("reads SvelteKit's escapes and bare loaders, and Nuxt's folders and layers", () =>
  checkEndpoints(
    {
      "kit/package.json": '{ "devDependencies": { "@sveltejs/kit": "2" } }',
      "kit/src/routes/[x+2e]well-known/+server.ts": "export const GET = () => {};",
      "kit/src/routes/old/+page.server.ts": "export function load() {}",
      "nuxt/package.json": '{ "devDependencies": { "nuxt": "4" } }',
      "nuxt/nuxt.config.ts": 'export default defineNuxtConfig({ srcDir: "web/", serverDir: "backend" });',
      "nuxt/web/pages/about.vue": "<template></template>",
      "nuxt/backend/api/a.get.ts": "export default function a() {}",
      "nuxt/layers/shop/server/api/b.ts": "export default function b() {}",
    },
    ["GET /.well-known GET", "GET /old load", "GET /about about", "GET /api/a a", "ANY /api/b b"],
  ));

it("reads tRPC's lazy routers", () =>
  checkEndpoints(
    {
      "t.ts": `import { initTRPC } from "@trpc/server"; export const t = initTRPC.create();`,
      "app.ts": `import { lazy } from "@trpc/server"; import { t } from "./t";
import { createHTTPServer } from "@trpc/server/adapters/standalone";
createHTTPServer({ router: t.router({ a: lazy(() => import("./a")), b: lazy(() => import("./a").then((m) => m.a)) }) });`,
      "a.ts": `import { t } from "./t"; export const a = t.router({ hi: t.procedure.query(hi) });`,
    },
    ["QUERY /a.hi hi", "QUERY /b.hi hi"],
  ));

it("follows Python's comprehensions, imports by name and dictionaries of routers", () =>
  checkEndpoints(
    {
      "app.py": `from importlib import import_module
from flask import Flask
from flask_restful import Api, Resource
app = Flask(__name__)
class Scoped(Api):
    def add(self, resource, *urls):
        self.add_resource(resource, *["/org" + url for url in urls])
api = Scoped(app)
@api.resource("/a")
class Item(Resource):
    def get(self): pass
api.add(Item, "/b", "/c")
for prefix, name in {"/d": "pets"}.items():
    app.register_blueprint(import_module(f"parts.{name}").pages, url_prefix=prefix)`,
      "parts/__init__.py": "",
      "parts/pets.py": `from flask import Blueprint\npages = Blueprint("p", __name__)\n@pages.get("/e")\ndef e(): pass`,
    },
    ["GET /a Item.get", "GET /org/b Item.get", "GET /org/c Item.get", "GET /d/e e"],
  ));

it("writes out the choices of Django's patterns, and joins REST framework's routers", () =>
  checkEndpoints(
    {
      "settings.py": `ROOT_URLCONF = "urls"\nBASE = getattr(local, "BASE", "base/")`,
      "urls.py": `from django.conf import settings
from django.urls import include, path, re_path
from rest_framework import routers, viewsets
class Own(routers.DefaultRouter): pass
class Pets(viewsets.ViewSet):
    def list(self): pass
a, b, c = Own(), Own(), Own()
a.register("a", Pets)
b.register("b", Pets)
c.register("c", Pets)
a.registry.extend(c.registry)
urlpatterns = [
    path(settings.BASE, include(a.urls + b.urls)),
    re_path(r"^(?:issues|groups)/([0-9]+)/$", show),
    re_path(r"^blog/(?:page-(?P<n>[0-9]+)/)?$", blog),
]`,
    },
    [
      ...["a", "b", "c"].map((name) => `GET /base/${name}/ Pets.list`),
      ...["ANY /issues/<>/ show", "ANY /groups/<>/ show", "ANY /blog/ blog", "ANY /blog/page-<n>/ blog"],
    ],
  ));

it("reads Laravel's health route and a prefix from its configuration", () =>
  checkEndpoints(
    {
      "composer.json": "{}",
      "bootstrap/app.php":
        "<?php Application::configure()->withRouting(web: __DIR__.'/../routes/web.php', health: '/up');",
      "config/shop.php": "<?php return ['prefix' => env('PREFIX', 'store')];",
      "routes/web.php": "<?php Route::prefix(config('shop.prefix'))->group(fn () => Route::get('cart', Cart::class));",
    },
    ["GET /up health", "GET /store/cart Cart.__invoke"],
  ));

it("reads Rails' QUERY, and Sinatra's LINK and routes of several methods", () =>
  checkEndpoints(
    {
      "config/routes.rb": `Rails.application.routes.draw do\n  query "search", to: "search#index"\nend`,
      "app.rb": `require "sinatra"\nlink "/a" do end\nroute :get, :post, "/b" do end`,
    },
    ["QUERY /search SearchController.index", "LINK /a (anonymous)", "GET /b (anonymous)", "POST /b (anonymous)"],
  ));

it("gives Spring's path prefixes to the controllers that their predicates take", () =>
  checkEndpoints(
    {
      "A.java": `package shop.api; @RestController class A { @GetMapping("/a") void a() {} }`,
      "B.java": `package shop.web.admin; @Controller class B { @GetMapping("/b") void b() {} }`,
      "C.java": `package shop.webs; @Controller class C { @GetMapping("/c") void c() {} }`,
      "Paths.java": `class Paths { void configurePathMatch(PathMatchConfigurer paths) {
  paths.addPathPrefix("/api", HandlerTypePredicate.forAnnotation(RestController.class));
  paths.addPathPrefix("/web", HandlerTypePredicate.forBasePackage("shop.web"));
} }`,
    },
    ["GET /api/a A.a", "GET /web/b B.b", "GET /c C.c"],
  ));

it("reads ASP.NET's partial controllers, transformed tokens and versions", () =>
  checkEndpoints(
    {
      "Program.cs": `services.AddMvc(o => o.Conventions.Add(new RouteTokenTransformerConvention(new Slugs())));
services.AddApiExplorer(o => o.SubstituteApiVersionInUrl = true);`,
      "A.cs": `[ApiVersion("1.0"), ApiVersion("2.0"), Route("v{version:apiVersion}/[controller]")]
public partial class PetFoodController : ControllerBase { [HttpGet("[action]"), MapToApiVersion("2.0")] public void ListAll() {} }`,
      "C.cs": `class V3Attribute : ApiVersionAttribute { public V3Attribute() : base(new ApiVersion(3, 0)) {} }
[V3, Route("v{version:apiVersion}/toys")] public class ToysController : ControllerBase { [HttpGet] public void All() {} }`,
      "B.cs": `public partial class PetFoodController { [HttpDelete("[[all]]")] public void Clear() {} }`,
    },
    [
      "GET /v2/pet-food/list-all PetFoodController.ListAll",
      "GET /v3/toys ToysController.All",
      "DELETE /v1/pet-food/[all] PetFoodController.Clear",
      "DELETE /v2/pet-food/[all] PetFoodController.Clear",
    ],
  ));

it("reads utoipa's routes, axum's filters, actix's guards and Rocket's own methods", () =>
  checkEndpoints(
    {
      "a/src/main.rs": `use axum::routing::{on, MethodFilter};
use utoipa_axum::{router::OpenApiRouter, routes};
#[utoipa::path(get, path = "/{id}")] async fn show() {}
fn main() {
  let (app, _) = OpenApiRouter::new().nest("/a", OpenApiRouter::new().routes(routes!(show))).split_for_parts();
  app.route("/b", on(MethodFilter::GET.or(MethodFilter::PUT), b));
}`,
      "b/src/main.rs": `use actix_web::{guard, web, App};
fn main() { App::new().service(web::resource("/c").guard(guard::Post()).to(c)); }`,
      "c/src/main.rs": `#[rocket::route("/d", method = PROPFIND)] fn d() {}
fn main() { rocket::build().mount("/", routes![d]); }`,
    },
    ["GET /a/{id} show", "GET /b b", "PUT /b b", "POST /c c", "PROPFIND /d d"],
  ));

it("follows Rails routes through procs, methods, modules and hashes of options", () =>
  checkEndpoints(
    {
      "config/routes.rb": `Rails.application.routes.draw do
  def shared(name)
    get name, to: "a#shared"
  end
  common = proc { get "common", to: "a#common" }
  scope("v1") { shared :ping }
  scope "v2", &common
  extend AdminRoutes
  LISTED = { only: :index }
  resources :books, **LISTED
  concern(:noted) { |options| resources :notes, options.merge(only: :index) }
  resources :pets, LISTED do
    concerns :noted
  end
  { up: "a#up" }.each { |path, action| get path, to: action }
  root to: "a#home", via: :post
  get "feed", to: "a#feed", format: true
end`,
      "config/routes/admin_routes.rb": `module AdminRoutes
  def self.extended(router)
    router.instance_exec { get "admin", to: "a#admin" }
  end
end`,
    },
    [
      "GET /v1/ping AController.shared",
      "GET /v2/common AController.common",
      "GET /admin AController.admin",
      "GET /books BooksController.index",
      "GET /pets PetsController.index",
      "GET /pets/:pet_id/notes NotesController.index",
      "GET /up AController.up",
      "POST / AController.home",
      "GET /feed.:format AController.feed",
    ],
  ));

it("puts a JAX-RS resource below its servlet, and follows a locator to what it makes", () =>
  checkEndpoints(
    {
      "src/main/java/A.java": `import jakarta.ws.rs.*;
@Path("/a") public class A {
  @Path("made") public Object made() { return new Sub(); }
  @Path("found") public Object found() { return registry.find(); }
}
class Sub { @POST public void save() {} }`,
      "src/main/webapp/WEB-INF/web.xml": `<web-app><servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class>
<servlet-mapping><url-pattern>/rest/*</url-pattern></servlet-mapping></web-app>`,
    },
    ["POST /rest/a/made Sub.save", "ANY /rest/a/found/{?resource} A.found ?"],
  ));

it("gives the settings of the only Spring application to its other modules", () =>
  checkEndpoints(
    {
      "app/src/main/resources/application.properties": "server.servlet.context-path=/shop",
      "cart/src/main/java/A.java": '@RestController class A { @GetMapping("/a") void a() {} }',
    },
    ["GET /shop/a A.a"],
  ));

it("reads the imports, collections and locales of Symfony's PHP routes", () =>
  checkEndpoints(
    {
      "composer.json": '{"require":{"symfony/framework-bundle":"7"}}',
      "config/routes.php": `<?php
use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
return function (RoutingConfigurator $routes) {
  $routes->import('../src/Admin/', 'attribute')->prefix('/admin');
  $routes->collection()->prefix('/info')->add('about', ['en' => '/about', 'nl' => '/over']);
};`,
      "src/Admin/A.php": "<?php class A { #[Route('/a', methods: [Request::METHOD_POST])] public function save() {} }",
    },
    ["POST /admin/a A.save", "ANY /info/about about", "ANY /info/over about"],
  ));

it("reads FastAPI's lists of routes and Ktor's parents, and drops a route that NestJS hides", () =>
  checkEndpoints(
    {
      "a.py": `from fastapi import FastAPI
from starlette.routing import Mount, Route
app = FastAPI(routes=[Mount("/m", routes=[Route("/r", show, methods=["PUT"])])])`,
      "A.kt": `import io.ktor.server.routing.*
@Resource("/books")
class Books
@Resource("new")
class New(val parent: Books)
fun Application.module() { routing { get<New> { } } }`,
      "base.ts": 'import { Get } from "@nestjs/common";\nexport class Base { @Get() all() {} @Get("n") count() {} }',
      "pets.ts": 'import { Base } from "./base";\n@Controller("pets") class Pets extends Base { @Get("/") list() {} }',
    },
    ["PUT /m/r show", "GET /books/new (anonymous)", "GET /pets Pets.list", "GET /pets/n Base.count"],
  ));

it("lists an application that Hono mounts, and ASP.NET's fallback", () =>
  checkEndpoints(
    {
      "a.ts": 'import { Hono } from "hono";\nnew Hono().mount("/old", legacy);',
      "Program.cs": "var app = WebApplication.Create();\napp.MapFallback(Missing);",
    },
    ["ANY /old/* legacy", "ANY /{*path} Missing"],
  ));

it.each([
  [
    "several paths in one of Kotlin's mappings",
    {
      "A.kt": `import org.springframework.web.bind.annotation.*
@RestController @RequestMapping(path = [A.BASE]) class A { companion object { const val BASE = "/a" }
 @GetMapping("/x", "/y") suspend fun x() {}
 @RequestMapping(method = [RequestMethod.POST]) fun p() {} }`,
    },
    ["POST /a A.p", "GET /a/x A.x", "GET /a/y A.x"],
  ],
  [
    "a resource that has its annotations from an interface",
    {
      "I.java": `import jakarta.ws.rs.*;
@Path("a") public interface I { @GET @Path("{id: \\\\d+}") String get(); }`,
      "Impl.java": 'public class Impl implements I { public String get() { return ""; } }',
    },
    ["GET /a/{id: \\d+} Impl.get"],
  ],
  [
    "a static method of a type parameter",
    {
      "a.cs": `using Microsoft.AspNetCore.Builder;
public interface IEndpoint { static abstract void Map(IEndpointRouteBuilder app); }
public class GetTodo : IEndpoint { public static void Map(IEndpointRouteBuilder app) => app.MapGet("/{id}", Handle); static void Handle() {} }
public static class E { public static void MapAll(this WebApplication app) { app.MapGroup("/api").MapGroup("/todos").MapEndpoint<GetTodo>(); }
 private static IEndpointRouteBuilder MapEndpoint<T>(this IEndpointRouteBuilder app) where T : IEndpoint { T.Map(app); return app; } }`,
    },
    ["GET /api/todos/{id} GetTodo.Handle"],
  ],
  [
    "a plugin's options from a function",
    {
      "a.js": `const f = require("fastify")();
f.register(async (i) => { i.route({ method: ["GET", "POST"], path: "/x", handler }) }, () => ({ prefix: "/a" }));
f.register(import("./b.js"));`,
      "b.js": 'export default async function (f) { f.get("/b", { schema }, h) }',
    },
    ["GET /a/x handler", "POST /a/x handler", "GET /b h"],
  ],
  [
    "Werkzeug's dispatcher",
    {
      "a.py": `from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
app = Flask(__name__); admin = Flask("admin")
@admin.route("/x")
def x(): pass
app.wsgi_app = DispatcherMiddleware(app.wsgi_app, {"/admin": admin})`,
    },
    ["GET /admin/x x"],
  ],
])("reads %s", (_, files, rows) => checkEndpoints(files, rows));

it("says that a file declares routes in a framework that is not known", async () => {
  const server = 'from sprint import App\napp = App()\n@app.get("/a")\ndef a(): pass\n@app.post("/b")\ndef b(): pass';
  const client = 'const a = await api.get("/a", options);\napi.post("/b", body);';
  expect((await inventoryOf({ "server.py": server })).errors[0].message).toContain(
    "unknown framework are not read. Open server.py",
  );
  expect((await inventoryOf({ "client.js": client })).status).toBe("ok");
});
