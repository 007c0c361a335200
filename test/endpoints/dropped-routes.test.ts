// Where routes or clients are declared out of reach, the reply says so.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const SYMFONY = {
  "composer.json": '{ "require": { "symfony/framework-bundle": "7" } }',
  "src/Kernel.php": "<?php\nclass Kernel {}",
};
const rails = (line: string) => ({ "config/routes.rb": `Rails.application.routes.draw do\n${line}\nend\n` });

it.each([
  [
    "Symfony's YAML does not parse",
    "config/routes.yaml",
    { ...SYMFONY, "config/routes.yaml": "a:\n  path: /a\nb: [\n" },
  ],
  [
    "Symfony imports a file that is not there",
    "config/routes.yaml",
    { ...SYMFONY, "config/routes.yaml": "shop:\n  resource: ../vendor/shop/routes.yaml\n" },
  ],
  [
    "Symfony imports a malformed glob",
    "config/routes.yaml",
    { ...SYMFONY, "config/routes.yaml": 'shop:\n  resource: "routes/*.{yaml"\n' },
  ],
  ["Rails draws a file that is named at run time", "config/routes.rb:2", rails('draw ENV["EDITION"]')],
  [
    "a Rails concern is an object",
    "config/routes.rb:3",
    rails("concern :commentable, Commentable.new\nresources :posts, concerns: :commentable"),
  ],
  [
    "Laravel groups a file that is not there",
    "routes/web.php:2",
    { "composer.json": "{}", "routes/web.php": "<?php\nRoute::prefix('a')->group(base_path('routes/made.php'));" },
  ],
  [
    "a React Router module is chosen at run time",
    "app/routes.ts:2",
    {
      "package.json": '{ "dependencies": { "react-router": "7" } }',
      "app/routes.ts": 'import { route } from "@react-router/dev/routes";\nexport default [route("a", pick())];',
    },
  ],
  [
    "Spring's settings cannot be read",
    "src/main/resources/application.yml",
    {
      "src/main/resources/application.yml": "name: *missing\nserver.servlet.context-path: /shop\n",
      "src/main/java/Books.java": '@RestController class Books { @GetMapping("/books") String all() {} }',
    },
  ],
  ["Rails evaluates a file's text", "config/routes.rb:2", rails('instance_eval(File.read("config/shop.rb"))')],
  ["a gem is given Rails' mapper", "config/routes.rb", rails("ActiveAdmin.routes(self)")],
  [
    "Vapor registers an unknown collection",
    "routes.swift:2",
    { "routes.swift": "import Vapor\nfunc routes(_ app: Application, part: Any) { app.register(collection: part) }" },
  ],
  ["Laravel Folio serves pages", "Folio", { "app/Pages.php": "<?php\nFolio::path(resource_path('views/pages'));" }],
  [
    "a gRPC service has no .proto file",
    "Orders (main.go)",
    {
      "main.go": `package main
import "google.golang.org/grpc"
func main() { s := grpc.NewServer(); health.RegisterHealthServer(s, h); shop.RegisterOrdersServer(s, orders) }`,
    },
  ],
  [
    "a Ktor resource is generated",
    "App.kt",
    { "App.kt": "import io.ktor.server.resources.get\nfun Application.shop() { routing { get<Paths.books> { } } }" },
  ],
])("is partial where %s", async (_, place, files) => {
  const { status, errors } = await inventoryOf(files);
  expect(status).toBe("partial");
  expect(errors.map(({ message }) => message).join()).toContain(place);
});

it("reads the YAML files that Symfony imports by a glob or as a folder", () =>
  checkEndpoints(
    {
      ...SYMFONY,
      "config/routes.yaml": `top: { resource: "../routing/*.yaml", prefix: /top }
all: { resource: ../routing/, type: directory, prefix: /all }`,
      "routing/books.yaml": 'books: { path: /books, controller: "Books::all" }',
      "routing/admin/users.yaml": 'users: { path: /users, controller: "Users::all" }',
    },
    ["ANY /top/books Books.all", "ANY /all/books Books.all", "ANY /all/users Users.all"],
  ));

it("reads the YAML files that Symfony's kernel imports from the project's folder, past a syntax error", () =>
  checkEndpoints(
    {
      ...SYMFONY,
      "src/Kernel.php": `<?php
use Symfony\\Component\\Routing\\Loader\\Configurator\\RoutingConfigurator;
class Kernel extends BaseKernel {
  protected function configureRoutes(RoutingConfigurator $routes): void {
    $routes->import($this->getProjectDir().'/config/{shop}/*.yaml');
  }
}`,
      "config/shop/books.yaml": 'book:\n  defaults: { slug: - }\n  path: /books/{slug}\n  controller: "Books::show"\n',
    },
    ["ANY /books/{slug} Books.show"],
  ));

it("marks the path of a generated Ktor resource, and takes no body's type for one", () =>
  checkEndpoints(
    {
      "App.kt": `import io.ktor.server.resources.get
import io.ktor.server.routing.*
fun Application.shop() { routing { get<Paths.books> { }; route("/notes") { post<JsonObject> { } } } }`,
    },
    ["GET /{?books} (anonymous) ?", "POST /notes (anonymous)"],
  ));

it("reads a Ktor file whose verbs come from another library", () =>
  checkEndpoints(
    {
      "Api.kt": `import io.ktor.server.routing.*
fun Application.api(build: Route.() -> Unit) = routing { route("/api") { build(this) } }`,
      "Books.kt": `import documented.get
import io.ktor.server.application.*
fun Application.books() = api {
    get("books", { summary = "All" }) { }
}`,
    },
    ["GET /api/books (anonymous)"],
  ));

it("takes no method of a constant in Rails' routes for a route", () =>
  checkEndpoints(rails('Rails.root.join("a")\nget "/old", to: redirect("/new") if Setting.get(:old)'), [
    "GET /old redirect",
  ]));

it("reads a Rails verb that is sent by its name, and a scope that a loop finds at run time", () =>
  checkEndpoints(
    rails(`%w[get post].each { |verb| send(verb, "/a", to: "pages#a") }
I18n.available_locales.each { |locale| scope(locale) { get "about", to: "pages#about" } }`),
    ["GET /a PagesController.a", "POST /a PagesController.a", "GET /{?locale}/about PagesController.about ?"],
  ));

it("reads a Volt route inside its group", () =>
  checkEndpoints(
    {
      "composer.json": "{}",
      "routes/web.php": "<?php\nRoute::prefix('my')->group(function () { Volt::route('profile', 'profile'); });",
    },
    ["GET /my/profile profile"],
  ));

it.each([
  [
    "one of three choices",
    "client.js",
    "function drop(id) { let url = ''; if (own) url = `/keys/${id}`; else url = `/all/${id}`; fetchDelete(url); }",
    "resolved",
  ],
  [
    "a derived value",
    "Keys.svelte",
    "<script>\nlet base = $derived(`/keys`);\nfunction drop(id) { axios.delete(`${base}/${id}`); }\n</script>",
    "resolved",
  ],
  ["a helper's second argument", "spec/keys_spec.rb", 'delete_with_token(user, "/keys/#{id}")', "ambiguous"],
])("links a URL that is %s", async (_, path, client, confidence) => {
  const folder = makeFolder({
    "server.js": `const app = require("express")();\nfunction remove(request, reply) {}\napp.delete("/keys/:id", remove);`,
    [path]: client,
  });
  const { data } = await openNavigator(folder).traceCallers({ path: "server.js", symbol: "remove" });
  expect(data.items.filter(({ relation }) => relation === "requests")).toMatchObject([{ path, confidence }]);
});

it("mounts an engine whose routes follow the application's in one file", () =>
  checkEndpoints(
    rails('mount Shop::Engine, at: "/shop"\nend\nShop::Engine.routes.draw do\nget "cart", to: "carts#show"'),
    ["GET /shop/cart CartsController.show"],
  ));

it("reads a Sinatra route that is an extended regular expression", () =>
  checkEndpoints({ "app.rb": 'require "sinatra"\nget %r{\n  /history/ # the prefix\n  (.+)\n}x do\nend' }, [
    "GET /history/(.+) (anonymous)",
  ]));

it("mounts tRPC where a community adapter says", () =>
  checkEndpoints(
    {
      "router.ts": `import { initTRPC } from "@trpc/server";
const t = initTRPC.create();
export const router = t.router({ books: t.procedure.query(() => []) });`,
      "hooks.ts": `import { createTRPCHandle } from "trpc-sveltekit";
import { router } from "./router";
export const handle = createTRPCHandle({ router, url: "/rpc" });`,
    },
    ["QUERY /rpc/books (anonymous)"],
  ));

it("drops each anchor at the start of a Django pattern", () =>
  checkEndpoints(
    {
      "urls.py": `from django.urls import re_path
def shelf(request): pass
USER = r"^user"
urlpatterns = [re_path(rf"^{USER}/shelf$", shelf)]`,
    },
    ["ANY /user/shelf shelf ?"],
  ));

it("names a client's file whose factory made more functions than are tried", async () => {
  const clientsOf = (count: number) => {
    const made = Array.from({ length: count }, (_, at) => `export const things${at} = resource("/things${at}");`);
    const folder = makeFolder({
      "server.js": `const app = require("express")();\nfunction last(request, reply) {}\napp.get("/things${count - 1}/list", last);`,
      "client.js": `function resource(base) { return { list: () => fetch(base + "/list") }; }\n${made.join("\n")}`,
    });
    return openNavigator(folder).traceCallers({ path: "server.js", symbol: "last" });
  };
  expect((await clientsOf(4)).status).toBe("ok");
  const { status, errors } = await clientsOf(40);
  expect(status).toBe("partial");
  expect(errors.map(({ message }) => message).join()).toContain("client.js could not be followed to the end");
});
