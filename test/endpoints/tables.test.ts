// Routes that a loop registers: from the rows of a table, or from items that are known only at run time.
import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const express = (code: string) => ({
  "app.js": `const app = require("express")();\nfunction show(req, res) {}\n${code}`,
});
const go = (code: string) => ({
  "main.go": `package main\nimport "net/http"\nfunc show(w http.ResponseWriter, r *http.Request) {}\n${code}`,
});
const flask = (code: string) => ({
  "app.py": `from flask import Flask\napp = Flask(__name__)\ndef show(): pass\n${code}`,
});

it.each([
  [
    "objects",
    express(`const rows = [
  { path: "/a", handler: show },
  { path: "/b", handler: show },
];
for (const row of rows) app.get(row.path, row.handler);`),
    { "/a": 4, "/b": 5 },
  ],
  [
    "a map",
    express(`Object.entries({
  "/a": show,
  "/b": show,
}).forEach(([path, handler]) => app.get("/v2" + path, handler));`),
    { "/v2/a": 4, "/v2/b": 5 },
  ],
  [
    "texts alone, some of which read alike",
    express(`const groups = {
  books: [
    { path: "add_all", method: "get" },
    { path: "add", method: "get" },
  ],
  users: [{ path: "add_all", method: "get" }],
};
const add = (method, path) => app[method](path, show);
for (const name in groups) groups[name].forEach((row) => add(row.method, "/" + name + "/" + row.path));`),
    { "/books/add_all": 5, "/books/add": 6, "/users/add_all": 8 },
  ],
  [
    "structs",
    go(`type route struct { path string; serve http.HandlerFunc }
var routes = []route{
  {"/a", show},
  {path: "/b", serve: show},
}
func main() { for _, r := range routes { http.HandleFunc(r.path, r.serve) } }`),
    { "/a": 6, "/b": 7 },
  ],
  [
    "named tuples",
    flask(`import collections
Row = collections.namedtuple("Row", "url view")
for row in [
    Row("/a", show),
    Row(view=show, url="/b"),
]:
    app.add_url_rule(row.url, view_func=row.view)`),
    { "/a": 7, "/b": 8 },
  ],
  [
    "functions, whose routes stay where they are written",
    express(`function users(router) { router.get("/users", show); }
for (const { register } of [{ name: "users", register: users }]) register(app);`),
    { "/users": 3 },
  ],
])("places each route of a table of %s", async (_, files, lines) => {
  const { data } = await inventoryOf(files);
  expect(Object.fromEntries(data.items.map(({ path, line }) => [path, line]))).toEqual(lines);
});

it.each([
  ["forEach", "app.js:3", express(`pages().forEach((page) => app.get("/" + page, show));`)],
  ["range", "main.go:4", go(`func main() { for _, path := range load() { http.HandleFunc(path, show) } }`)],
  [
    "a loop of mounts",
    "app.js:4",
    express(`const shop = require("express").Router();
shop.get("/books", show);
for (const tenant of tenants()) app.use("/" + tenant, shop);`),
  ],
  [
    "a block in Rails",
    "config/routes.rb:2",
    {
      "config/routes.rb": `Rails.application.routes.draw do
  Page.all.each { |page| get "/#{page.slug}", to: "pages#show" }
end`,
    },
  ],
  [
    "a block in Ktor",
    "App.kt:2",
    {
      "App.kt": `import io.ktor.server.routing.*
fun Application.pages() { routing { load().forEach { page -> get("/" + page.name) { } } } }`,
    },
  ],
])("is partial where %s finds its paths at run time", async (_, place, files) => {
  const { status, errors, data } = await inventoryOf(files);
  expect(status).toBe("partial");
  expect(errors[0].message).toContain(`A loop repeats the routes at ${place}`);
  expect(data.items).toMatchObject([{ note: "Part of the path is known only at run time." }]);
});

it("is whole where one path is a setting, or a loop's items do not change the path", async () => {
  const files = express(`app.get(settings.health, show);\nfor (const each of load()) app.get("/a", show);`);
  expect((await inventoryOf(files)).status).toBe("ok");
});

it("follows a base class that registers the table of each subclass", () =>
  checkEndpoints(
    {
      "base.py": `import flask, flask_restful
class Part:
    @property
    def api(self):
        return self._api
    def __init__(self, prefix=""):
        if prefix and not prefix.startswith("/"):
            self.prefix = f"/{prefix}"
        else:
            self.prefix = prefix or getattr(self, "prefix", "")
        self.blueprint = flask.Blueprint("part", __name__, url_prefix="/v3")
        self._api = flask_restful.Api(app=self.blueprint, prefix=self.prefix)
        self.add_all()
    def add_all(self):
        for resource, url, aliases in self.table:
            self.api.add_resource(resource, url)
            if aliases is not None:
                for alias in aliases:
                    self.api.add_resource(resource, alias)
    @classmethod
    def register(cls, app):
        app.register_blueprint(cls().blueprint)`,
      "app.py": `import flask
from base import Part
class Books:
    def get(self): pass
class Shop(Part):
    table = [(Books, "/books", None)]
class Admin(Part):
    prefix = "/admin"
    table = [(Books, "/books", ["/titles"])]
def create():
    app = flask.Flask(__name__)
    for part in (Shop, Admin):
        part.register(app)`,
    },
    ["GET /v3/books Books.get", "GET /v3/admin/books Books.get", "GET /v3/admin/titles Books.get"],
  ));
