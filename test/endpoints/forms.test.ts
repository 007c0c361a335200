// Forms that the frameworks' own guides describe.
import { it } from "vitest";
import { checkEndpoints } from "./fixture.js";

const uses = (name) => ({ "package.json": JSON.stringify({ dependencies: { [name]: "1" } }) });
const go = (library, body) => ({ "main.go": `package main\nimport "${library}"\nfunc main() {\n${body}\n}` });
const php = (body) => ({ "routes/web.php": `<?php\n${body}` });

const FORMS = {
  "actix guards, pattern lists and scopes": [
    {
      "main.rs": `use actix_web::{guard, web, App};
#[scope("/pit")] mod pit { #[actix_web::get("/depth")] pub async fn depth() {} }
fn main() {
  let either = web::route().guard(guard::Any(guard::Put()).or(guard::Post())).to(save);
  App::new().service(web::resource(["/a", "/b"]).route(either)).service(pit::depth);
}`,
    },
    ["PUT /a save", "POST /a save", "PUT /b save", "POST /b save", "GET /pit/depth depth"],
  ],
  "ASP.NET branches, extensions and dedicated patterns": [
    {
      "Program.cs": `var app = WebApplication.Create();
app.Map("/side", side => { side.UseEndpoints(e => e.MapGet("/ping", Ping)); });
app.MapGroup("/g").AddAll();
app.MapControllerRoute(name: "n", pattern: "news/{id}", defaults: new { controller = "Blog", action = "Show" });
static class Extra { public static void AddAll(this RouteGroupBuilder g) { g.MapPost("/x", Save); } }
public class BlogController : Controller { public int Show() => 1; }`,
    },
    ["GET /side/ping Ping", "POST /g/x Save", "ANY /news/{id} BlogController.Show"],
  ],
  "REST framework's mappings and nested routers": [
    {
      "settings.py": 'ROOT_URLCONF = "urls"',
      "urls.py": `from rest_framework.routers import SimpleRouter
from rest_framework_nested.routers import NestedSimpleRouter
class Keys:
    @action(detail=False)
    def main(self): ...
    @main.mapping.delete
    def drop(self): ...
a = SimpleRouter()
b = NestedSimpleRouter(a, "orgs", lookup="org")
c = NestedSimpleRouter(b, "teams", lookup="team")
c.register("keys", Keys)
urlpatterns = c.urls`,
    },
    [
      "GET /orgs/<org_pk>/teams/<team_pk>/keys/main/ Keys.main",
      "DELETE /orgs/<org_pk>/teams/<team_pk>/keys/main/ Keys.drop",
    ],
  ],
  "FastAPI's sockets, and a mount in two branches": [
    {
      "a.py": `from fastapi import FastAPI
inner, app = FastAPI(), FastAPI()
inner.add_api_websocket_route("/live", stream)
if settings.base:
    app.mount(settings.base, inner)
else:
    app.mount("/api", inner)`,
    },
    ["WEBSOCKET /api/live stream"],
  ],
  "Flask's endpoints and a view's methods": [
    {
      "a.py": `from flask import Flask
app = Flask(__name__)
@app.endpoint("home")
def index(): ...
app.add_url_rule("/", endpoint="home")
class Book(View):
    methods = ["POST"]
app.add_url_rule("/book", view_func=Book.as_view("book"))`,
    },
    ["GET / index", "POST /book Book"],
  ],
  "Echo's joining": [go("github.com/labstack/echo/v4", 'echo.New().Group("/user").GET("s", all)'), ["GET /users all"]],
  "Fiber's chains": [
    go("github.com/gofiber/fiber/v3", 'fiber.New().RouteChain("/a").Get(show).RouteChain("/b").Post(save)'),
    ["GET /a show", "POST /a/b save"],
  ],
  "gorilla's inherited matchers": [
    go(
      "github.com/gorilla/mux",
      'r := mux.NewRouter()\nr.Methods("PUT").Subrouter().HandleFunc("/a", save)\nr.PathPrefix("/b").Path("/c").HandlerFunc(show)',
    ),
    ["PUT /a save", "ANY /b/c show"],
  ],
  "Hono's path from use": [
    { "a.ts": 'import { Hono } from "hono";\nnew Hono().use("/a/:id", guard).delete(drop);' },
    ["DELETE /a/:id drop"],
  ],
  "Laravel's chained options": [
    php(`Route::singleton('logo', L::class)->destroyable()->except(['edit', 'update']);
Route::resource('people.movies', M::class)->only('show')->parameter('movies', 'title');
Route::get('/a', [A::class, 'a'])->name('a')->prefix('v1');`),
    ["GET /logo L.show", "DELETE /logo L.destroy", "GET /people/{person}/movies/{title} M.show", "GET /v1/a A.a"],
  ],
  "Nest's exclusions and resolvers": [
    {
      "a.ts": `import { NestFactory } from "@nestjs/core";
import { RequestMethod } from "@nestjs/common";
const app = await NestFactory.create(Root);
app.setGlobalPrefix("api", { exclude: ["docs/*path", { path: "ping", method: RequestMethod.GET }] });
@Controller() class A { @Get("docs/:id") doc() {} @Get("ping") ping() {} @Post("ping") pong() {} }
@Resolver(() => User) class Users { @ResolveField() posts() {} }`,
    },
    ["GET /docs/:id A.doc", "GET /ping A.ping", "POST /api/ping A.pong", "FIELD User.posts Users.posts"],
  ],
  "Next's wrapped configuration and metadata files": [
    {
      "next.config.mjs":
        'const basePath = "/inn";\nexport default withPlugin({ basePath, rewrites: () => [{ basePath: false }] });',
      ...uses("next"),
      "app/robots.ts": "export default function robots() {}",
    },
    ["GET /inn/robots.txt robots"],
  ],
  "React Router's objects and elements": [
    {
      ...uses("react-router"),
      "a.tsx": `import { createBrowserRouter } from "react-router";
function load() {} function save() {}
createBrowserRouter([{ path: "/a", children: [{ path: ":id", loader: load, action: save }] }], { basename: "/app" });`,
      "b.tsx": `import { Route, Routes } from "react-router";
const all = <Routes>
  <Route path="shop" element={<Layout onClose={() => a > b} />}>
    <Route index element={<Home />} />
    <Route path={":id"} Component={Item} />
  </Route>
  <Route path="/help" element={<Help />} />
</Routes>;`,
    },
    ["GET /app/a/:id load", "POST /app/a/:id save", "GET /shop Home", "GET /shop/:id Item", "GET /help Help"],
  ],
  "Spring's settings and prefixes": [
    {
      "src/main/resources/config/application.properties":
        "server.servlet.context-path=/c\nspring.data.rest.basePath=/d",
      "src/main/java/A.java": '@RepositoryRestController class A { @GetMapping("/a") void a() {} }',
      "src/main/java/B.java": "class B { void set(PathMatchConfigurer c) { c.addPathPrefix(prefix, test); } }",
    },
    ["GET /c/d/a A.a ?"],
  ],
  "Symfony's locales, environments and PHP files": [
    {
      "config/routes.yaml": "when@dev:\n  a:\n    resource: ../src/\n    prefix: { en: /en, nl: /nl }",
      "src/A.php": "<?php class A { #[Route(['en' => '/one', 'nl' => '/een'], methods: 'GET')] function a() {} }",
      "config/routes.php": `<?php use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
return function (RoutingConfigurator $routes) { $routes->add('b', '/b')->controller([A::class, 'a'])->methods(['PUT']); };`,
    },
    ["GET /en/one A.a", "GET /nl/een A.a", "PUT /b A.a"],
  ],
  "a folder called vendor that is the application's own": [
    { "src/routes/vendor/a.js": 'require("express")().get("/vendors", list);' },
    ["GET /vendors list"],
  ],
};

it.each(Object.entries(FORMS))("reads %s", (_, [files, rows]) => checkEndpoints(files, rows));

it("lists an annotated class that is declared in a function or a branch", () =>
  checkEndpoints(
    {
      "make.ts": `import { Controller, Get } from "@nestjs/common";
        export function listOf(path: string) {
          @Controller(path) class List { @Get() all() {} }
          return List;
        }
        export const health = () => {
          @Controller("health") class Health { @Get() check() {} }
          return Health;
        };
        export class Files {
          static register(path: string) {
            @Controller(path) class Upload { @Get("raw") raw() {} }
            return { controllers: [Upload] };
          }
        }
        function crud() {
          @Controller() class Crud { @Get(":id") one() {} }
          return Crud;
        }
        @Controller("users") export class Users extends crud() {}`,
      "app.ts": `import { Module } from "@nestjs/common";
        import { listOf } from "./make";
        @Module({ controllers: [listOf("cats"), listOf("dogs")] }) export class App {}`,
      "Config.java": `class Config { Object bean() {
        @RestController class Ping { @GetMapping("/ping") String ping() { return ""; } }
        return new Ping(); } }`,
      "legacy.php": `<?php use Symfony\\Component\\Routing\\Attribute\\Route;
        if (LEGACY) { class Old { #[Route('/old', methods: ['GET'])] public function show() {} } }`,
    },
    [
      "GET /cats List.all",
      "GET /dogs List.all",
      "GET /health Health.check",
      "GET /{?path}/raw Upload.raw ?",
      "GET /users/:id Crud.one",
      "GET /ping Ping.ping",
      "GET /old Old.show",
    ],
  ));
