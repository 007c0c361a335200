import { it } from "vitest";
import { checkEndpoints } from "./fixture.js";

const manifest = (name) => ({ "package.json": JSON.stringify({ dependencies: { [name]: "1" } }) });

it("reads Rails' resources, scopes, concerns, drawn files and engines", () =>
  checkEndpoints(
    {
      "config/routes.rb": `Rails.application.routes.draw do
  root "pages#home"
  concern(:liked) { resource :like, only: :create }
  resources :stories, only: %i[index show], concerns: :liked do
    get :preview, on: :member
    collection { post :import }
    resources :comments, only: %i[create destroy], shallow: true
  end
  get "about" => "pages#about"
  mount Blog::Engine, at: "/blog"
  draw :admin
end`,
      "config/routes/admin.rb": `namespace :admin do\n  scope("v1") { match "ping", to: "health#ping", via: [:get, :post] }\nend`,
      "blog/config/routes.rb": `Blog::Engine.routes.draw do\n  resources :posts, only: :edit, param: :slug\nend`,
      "app/controllers/admin/health_controller.rb": "class Admin::HealthController\n  def ping; end\nend",
    },
    [
      "GET / PagesController.home",
      "GET /about PagesController.about",
      "GET /stories StoriesController.index",
      "GET /stories/:id StoriesController.show",
      "GET /stories/:id/preview StoriesController.preview",
      "POST /stories/import StoriesController.import",
      "POST /stories/:story_id/like LikesController.create",
      "POST /stories/:story_id/comments CommentsController.create",
      "DELETE /comments/:id CommentsController.destroy",
      "GET /admin/v1/ping HealthController.ping",
      "POST /admin/v1/ping HealthController.ping",
      "GET /blog/posts/:slug/edit PostsController.edit",
    ],
  ));

it("reads Sinatra", () =>
  checkEndpoints(
    {
      "app.rb": `require "sinatra/base"
class Shop < Sinatra::Base
  %w[a b].each { |page| get("/#{page}") { page } }
  namespace "/cart" do
    post "/:id" do 1 end
  end
end`,
      "config.ru": `require "./app"\nmap "/shop" do\n  run Shop\nend`,
    },
    ["GET /shop/a (anonymous)", "GET /shop/b (anonymous)", "POST /shop/cart/:id (anonymous)"],
  ));

it("reads Ktor's blocks, extension functions and resources", () =>
  checkEndpoints(
    {
      "App.kt": `import io.ktor.server.routing.*
@Resource("/tags") class Tags { @Resource("{id}") class One(val parent: Tags) }
fun Route.orders() {
  get { }
  authenticate("a") { delete("/{id}") { } }
}
fun Application.module() {
  routing {
    route("/orders") { orders() }
    get<Tags.One> { client.get("/other") { } }
  }
}`,
    },
    ["GET /orders (anonymous)", "DELETE /orders/{id} (anonymous)", "GET /tags/{id} (anonymous)"],
  ));

it("reads Spring's functional routers and Kotlin controllers", () =>
  checkEndpoints(
    {
      "Routes.java": `import static org.springframework.web.servlet.function.RouterFunctions.route;
import static org.springframework.web.servlet.function.RequestPredicates.*;
class Routes {
  void show() {}
  @Bean Object built() { return route().path("/a", b -> b.GET("/{id}", accept(JSON), this::show)).build(); }
  @Bean Object chained() { return route(GET("/b").and(accept(JSON)), this::show).andRoute(POST("/c"), this::show); }
}`,
      "Dsl.kt": `import org.springframework.web.reactive.function.server.coRouter
@Bean fun routes() = coRouter { "/d".nest { accept(JSON).nest { PUT("/e") { } } } }
@RestController @RequestMapping("/f") class Pets {
  @GetMapping(value = [ALL])
  fun all() = 1

  companion object {
    const val ALL = "/g"
  }
}`,
    },
    [
      "GET /a/{id} Routes.show",
      "GET /b Routes.show",
      "POST /c Routes.show",
      "PUT /d/e (anonymous)",
      "GET /f/g Pets.all",
    ],
  ));

it("reads Vapor's groups and collections", () =>
  checkEndpoints(
    {
      "routes.swift": `import Vapor
struct Todos: RouteCollection {
  func boot(routes: RoutesBuilder) throws {
    let todos = routes.grouped("todos").grouped(Guard())
    todos.get(use: index)
    todos.group(":id") { todo in todo.on(.PATCH, "done") { req in 1 } }
  }
  func index(req: Request) {}
}
func routes(_ app: Application) throws {
  try app.grouped("api").register(collection: Todos())
}`,
    },
    ["GET /api/todos Todos.index", "PATCH /api/todos/:id/done (anonymous)"],
  ));

it("reads Koa", () =>
  checkEndpoints(
    {
      "app.js": `const Koa = require("koa"); const Router = require("@koa/router");
const [api, users] = [new Router({ prefix: "/api" }), new Router()];
users.get("user", "/:id", show).del("/:id", drop);
api.use("/users", users.routes(), users.allowedMethods());
new Koa().use(api.routes());`,
    },
    ["GET /api/users/:id show", "DELETE /api/users/:id drop"],
  ));

it("reads tRPC under the adapter's mount", () =>
  checkEndpoints(
    {
      "trpc.ts": `import { initTRPC } from "@trpc/server";
const t = initTRPC.context().create();
export const { router, procedure } = t;`,
      "users.ts": `import { router, procedure } from "./trpc";
export const users = router({ byId: procedure.input(1).query(find), admin: { ban: procedure.mutation(ban) } });`,
      "main.ts": `import express from "express";
import { createExpressMiddleware } from "@trpc/server/adapters/express";
import { router } from "./trpc"; import { users } from "./users";
express().use("/trpc", createExpressMiddleware({ router: router({ users }) }));`,
    },
    ["QUERY /trpc/users.byId find", "MUTATION /trpc/users.admin.ban ban"],
  ));

it("reads SvelteKit's files", () =>
  checkEndpoints(
    {
      ...manifest("@sveltejs/kit"),
      "src/routes/(app)/items/[id=integer]/+server.ts": "export function GET() {}",
      "src/routes/login/+page.svelte": "",
      "src/routes/login/+page.server.ts": "export function load() {}\nexport const actions = { default: signIn };",
    },
    ["GET /items/[id] GET", "GET /login load", "POST /login signIn"],
  ));

it("reads Nuxt's files", () =>
  checkEndpoints(
    {
      ...manifest("nuxt"),
      "server/api/items/[id].delete.ts": "export default defineEventHandler(function drop() {});",
      "server/routes/feed/index.ts": "export default function feed() {}",
      "app/pages/items/index.vue": "",
    },
    ["DELETE /api/items/[id] drop", "ANY /feed feed", "GET /items index"],
  ));

it("joins gRPC procedures to their implementations", () =>
  checkEndpoints(
    {
      "shop.proto": `package shop.v1;
service Carts {
  // rpc Old(A) returns (B);
  rpc Empty(A) returns (B) { option (google.api.http) = { delete: "/v1/carts/{id}" }; }
  rpc Merge(A) returns (B);
}`,
      "server/main.go": "package main\ntype carts struct{ pb.UnimplementedCartsServer }",
      "server/empty.go": "package main\nfunc (c *carts) Empty() {}",
      "other/list.go": "package other\nfunc (l *list) Merge() {}",
    },
    [
      "RPC /shop.v1.Carts/Empty carts.Empty",
      "DELETE /v1/carts/{id} carts.Empty",
      "RPC /shop.v1.Carts/Merge Carts.Merge",
    ],
  ));

it("reads Huma on another framework's group", () =>
  checkEndpoints(
    {
      "main.go": `package main
import ("github.com/danielgtaylor/huma/v2"; "github.com/danielgtaylor/huma/v2/adapters/humaecho"; "github.com/labstack/echo/v4")
func Labels(api huma.API) { huma.Register(api, huma.Operation{Method: "PUT", Path: "/labels"}, save) }
func main() { e := echo.New(); humaecho.NewWithGroup(e, e.Group("/v2"), config) }`,
    },
    ["PUT /v2/labels save"],
  ));

it("reads Razor Pages", () =>
  checkEndpoints(
    {
      "Site.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web"/>',
      "Pages/Orders/Edit.cshtml": '@page "{id:int}"',
      "Pages/Orders/Edit.cshtml.cs": "class EditModel { public void OnPost() {} }",
      "Pages/Shared/_Layout.cshtml": "<html>",
    },
    ["GET /Orders/Edit/{id:int} Edit", "POST /Orders/Edit/{id:int} Edit"],
  ));
