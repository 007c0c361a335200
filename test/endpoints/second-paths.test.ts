// Routes that a framework serves besides those that the application spells out.
import { it } from "vitest";
import { checkEndpoints } from "./fixture.js";

it("serves a Next.js route under the source of each rewrite to it", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "next": "15" } }',
      "next.config.js": `module.exports = { async rewrites() { return {
  beforeFiles: [{ source: "/v1/:path*", destination: "/api/:path*" }],
  afterFiles: [
    { source: "/u/:name", destination: "/api/users/:name?short=1" },
    { source: "/me", destination: "/api/users/me" },
    { source: "/docs", destination: "https://docs.example.org" },
  ],
}; } };`,
      "app/api/users/[id]/route.ts": "export function GET() {}",
      "app/api/users/me/route.ts": "export function PUT() {}",
    },
    [
      "GET /api/users/[id] GET",
      "PUT /api/users/me PUT",
      "GET /v1/users/[id] GET",
      "PUT /v1/users/me PUT",
      "GET /u/:name GET",
      "PUT /u/me PUT",
      "PUT /me PUT",
    ],
  ));

it("lists the REST routes of tRPC procedures, and mounts procedures on Fastify", () =>
  checkEndpoints(
    {
      "server.ts": `import Fastify from "fastify";
import { initTRPC } from "@trpc/server";
import { fastifyTRPCPlugin } from "@trpc/server/adapters/fastify";
import { createOpenApiFetchHandler } from "trpc-to-openapi";
const t = initTRPC.create();
const show = t.procedure.meta({ openapi: { method: "GET", path: "/books/{id}" } }).input(id).query(find);
const router = t.router({ books: t.router({ show, drop: t.procedure.mutation(drop) }) });
createOpenApiFetchHandler({ endpoint: "/api", router });
Fastify().register(fastifyTRPCPlugin, { prefix: "/trpc", trpcOptions: { router } });`,
    },
    ["GET /api/books/{id} find", "QUERY /trpc/books.show find", "MUTATION /trpc/books.drop drop"],
  ));

it("lists actix's default services and redirects", () =>
  checkEndpoints(
    {
      "src/main.rs": `use actix_web::{web, App};
fn main() {
  App::new()
    .service(web::scope("/api").default_service(web::to(no_such_call)))
    .service(web::resource("/books").get(list).default_service(web::to(not_allowed)))
    .service(web::redirect("/old", "/books"))
    .default_service(web::route().to(not_found));
}`,
    },
    ["ANY /api/* no_such_call", "GET /books list", "ANY /old redirect", "ANY /* not_found"],
  ));

it("lists Flask's static folders", () =>
  checkEndpoints(
    {
      "shop/app.py": `from flask import Flask, Blueprint
app = Flask(__name__)
app.register_blueprint(Blueprint("a", __name__, url_prefix="/admin", static_folder="ui/files"))
app.register_blueprint(Blueprint("b", __name__, url_prefix="/plain"))
Flask(__name__, static_folder=None)`,
      "shop/static/site.css": "a {}",
    },
    ["GET /static/* static", "GET /admin/files/* static"],
  ));

const django = (urls: string) => ({
  "settings.py": 'ROOT_URLCONF = "urls"\nMEDIA_URL = "/media/"',
  "urls.py": `from django.conf import settings
from django.conf.urls.static import static
from rest_framework import generics, routers, viewsets
${urls}`,
});

it("lists Django's static files", () =>
  checkEndpoints(django("urlpatterns = [] + static(settings.MEDIA_URL)"), ["GET /media/* static"]));

it("reads the table of a REST framework router", () =>
  checkEndpoints(
    django(`class Books(generics.ListAPIView, viewsets.GenericViewSet):
    def clear(self): pass
class Own(routers.SimpleRouter):
    routes = [routers.Route(url=r"^{prefix}/all$", mapping={"get": "list", "post": "create"})]
own = Own()
own.register("old", Books)
urlpatterns = own.urls`),
    ["GET /old/all Books.list"],
  ));

it("reads what a router's subclass adds to the usual table", () =>
  checkEndpoints(
    django(`class Books(generics.ListAPIView, viewsets.GenericViewSet):
    def clear(self): pass
class Bulk(routers.SimpleRouter):
    def __init__(self):
        super().__init__()
        self.routes[0].mapping.update({"delete": "clear", "put": "absent"})
bulk = Bulk()
bulk.register("books", Books)
urlpatterns = bulk.urls`),
    ["GET /books/ Books.list", "DELETE /books/ Books.clear"],
  ));

it("nests what drf-extensions registers in a chain, and marks a library's view set", () =>
  checkEndpoints(
    django(`from rest_framework_extensions.routers import ExtendedSimpleRouter
from djoser.views import UserViewSet
class Users(UserViewSet): pass
class Books(viewsets.ViewSet):
    def list(self): pass
router = ExtendedSimpleRouter()
router.register("users", Users).register("books", Books)
urlpatterns = router.urls`),
    ["ANY /users/{?actions}/ Users ?", "GET /users/<pk>/books/ Books.list"],
  ));

it("lists a Django pattern with and without its optional parameter", () =>
  checkEndpoints(
    django('from django.urls import re_path\nurlpatterns = [re_path(r"^books/(?P<id>[0-9]+)?$", books)]'),
    ["ANY /books/<id> books", "ANY /books/ books"],
  ));

it("reads a Nuxt layer in any folder", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "nuxt": "4" } }',
      "nuxt.config.ts": 'export default { extends: ["./base"], app: { baseURL: "/shop" } };',
      "base/nuxt.config.ts": "export default {};",
      "base/server/api/books.get.ts": "export default function list() {}",
    },
    ["GET /shop/api/books list"],
  ));
