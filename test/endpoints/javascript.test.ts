import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

describe("Express", () => {
  it("composes mounts and constants across CommonJS files", () =>
    checkEndpoints(
      {
        "app.js": `const express = require("express");
          const { API } = require("./config");
          const app = module.exports = express();
          app.use(API + "/v1", guard, require("./routes"));
          app.get("env");`,
        "config.js": `module.exports = { API: process.env.API || "/api" };`,
        "routes/index.js": `const router = require("express").Router();
          [{ path: "/books", route: require("./books") }].forEach(({ path, route }) => router.use(path, route));
          module.exports = router;`,
        "routes/books.js": `const { Router } = require("express");
          const books = require("../books");
          const router = Router();
          router.route("/:id").get(books.show).delete(auth(), wrap(books.remove));
          router.post(["/", "/new"], (req, res) => axios.get("/elsewhere", {}));
          module.exports = router;`,
        "books.js": `exports.show = function (req, res) {};\nexports.remove = async (req, res) => {};`,
      },
      [
        "GET /api/v1/books/:id show",
        "DELETE /api/v1/books/:id remove",
        "POST /api/v1/books (anonymous)",
        "POST /api/v1/books/new (anonymous)",
      ],
    ));

  it("follows routers through classes and into functions that never name the framework", () =>
    checkEndpoints(
      {
        "server.ts": `import express from "express";
          import { Books } from "./books";
          import health from "./health";
          class Server {
            app = express();
            constructor(controllers) {
              for (const each of controllers) this.app.use("/api", each.router);
              health(this.app);
            }
          }
          new Server([new Books()]);`,
        "books.ts": `import { Router } from "express";
          export class Books {
            path = "/books";
            router = Router();
            constructor() { this.router.get(\`\${this.path}/:id\`, this.show.bind(this)); }
            show() {}
          }`,
        "health.ts": `export default (x) => { x.get("/health", function alive() {}); };`,
      },
      ["GET /api/books/:id Books.show", "GET /health alive"],
    ));

  it("marks a prefix that is not known and a router that is not mounted", () =>
    checkEndpoints(
      {
        "app.js": `import express from "express";
          import config from "config";
          const [app, known, guarded, lost] = [express(), express.Router(), express.Router(), express.Router()];
          app.use(config.get("prefix"), known);
          app.use(passport.authenticate("jwt"), guarded);
          known.get("/a", a); guarded.get("/b", b); lost.get("/c", c);`,
      },
      ["GET /{?config.get(prefix)}/a a ?", "GET /b b", "GET /c c ?"],
    ));

  it("does not take a client or a cache for a router", () =>
    checkEndpoints(
      {
        "app.js": `import express from "express";
          import axios from "axios";
          const app = express();
          const api = axios.create();
          api.get("/users", { params: {} });
          app.locals.cache.get("/key", () => {});
          app.get("/real", real);`,
      },
      ["GET /real real"],
    ));
});

describe("Fastify", () => {
  it("gives plugins their prefixes, unless fastify-plugin lifts them", () =>
    checkEndpoints(
      {
        "app.js": `import Fastify from "fastify";
          import fp from "fastify-plugin";
          const app = Fastify();
          app.register(import("./books.js"), { prefix: "/books" });
          app.register(fp(async (f) => f.get("/lifted", lifted)), { prefix: "/dropped" });`,
        "books.js": `export default async function (f) {
            f.route({ method: ["GET", "PUT"], url: "/:id", handler: one });
            f.post("/", { schema, handler: create });
          }
          function one() {}
          function create() {}`,
      },
      ["GET /books/:id one", "PUT /books/:id one", "POST /books create", "GET /lifted lifted"],
    ));

  it("reads an autoloaded folder", () =>
    checkEndpoints(
      {
        "src/app.js": `const autoload = require("@fastify/autoload");
          const path = require("node:path");
          const app = require("fastify")();
          app.register(autoload, { dir: path.join(__dirname, "routes"), routeParams: true, options: { prefix: "/v1" } });`,
        "src/routes/users/_id/index.js": `module.exports = async (fastify) => { fastify.get("/", function user() {}); };`,
      },
      ["GET /v1/users/:id user"],
    ));
});

describe("Hono", () => {
  it("composes base paths, sub-applications and chains", () =>
    checkEndpoints(
      {
        "index.ts": `import { Hono } from "hono";
          import books from "./books";
          const app = new Hono().basePath("/api");
          app.route("/books", books);
          app.on(["PUT", "PATCH"], "/me", me);`,
        "books.ts": `import { Hono } from "hono";
          export default new Hono().basePath("/v2").get("/:id", show).delete(remove);`,
      },
      ["GET /api/books/v2/:id show", "DELETE /api/books/v2/:id remove", "PUT /api/me me", "PATCH /api/me me"],
    ));
});

describe("NestJS", () => {
  it("applies the global prefix, versions and module routes", () =>
    checkEndpoints(
      {
        "src/main.ts": `import { NestFactory } from "@nestjs/core";
          async function bootstrap() {
            const app = await NestFactory.create(AppModule);
            app.setGlobalPrefix("api", { exclude: ["health"] });
            app.enableVersioning();
          }`,
        "src/app.module.ts": `import { RouterModule } from "@nestjs/core";
          import { Books } from "./books";
          @Module({ controllers: [Books] }) class Shop {}
          @Module({ imports: [RouterModule.register([{ path: "shop", module: Shop }])] }) export class AppModule {}`,
        "src/books.ts": `enum Route { Books = "books" }
          @Controller({ path: Route.Books, version: "1" })
          export class Books {
            @Get(":id") show() {}
            @Version("2") @Post() create() {}
          }
          @Controller("health") export class Health { @Get() check() {} }
          @Resolver() export class Shelf { @Query(() => [Book], { name: "books" }) all() {} }`,
      },
      [
        "GET /api/v1/shop/books/:id Books.show",
        "POST /api/v2/shop/books Books.create",
        "GET /health Health.check",
        "QUERY Query.books Shelf.all",
      ],
    ));
});

describe("Next.js", () => {
  const files = {
    "web/package.json": `{ "dependencies": { "next": "15" } }`,
    "web/next.config.js": `module.exports = { basePath: "/shop" };`,
    "web/src/app/(store)/api/books/[id]/route.ts": `export async function GET() {}\nconst save = () => {};\nexport { save as PUT };`,
    "web/src/app/api/test/route.ts": `export const { POST } = handlers;`,
    "web/src/app/_private/route.ts": `export function GET() {}`,
    "web/src/app/about/page.tsx": `export default function About() { return <p />; }`,
    "web/pages/api/old/index.js": `export default function old() {}`,
    "web/pages/_app.js": `export default function App() {}`,
    "other/package.json": `{}`,
    "other/app/x/route.ts": `export function GET() {}`,
  };

  it("reads route handlers and API routes", () =>
    checkEndpoints(
      files,
      [
        "GET /shop/api/books/[id] GET",
        "PUT /shop/api/books/[id] save",
        "POST /shop/api/test POST",
        "ANY /shop/api/old old",
      ],
      { kind: "rest" },
    ));

  it("lists pages as routes", () => checkEndpoints(files, ["GET /shop/about About"], { kind: "route" }));

  it("takes only the files that pageExtensions names", () =>
    checkEndpoints(
      {
        "package.json": files["web/package.json"],
        "next.config.js": `module.exports = {\n  pageExtensions: [\n    "page.tsx",\n    "api.ts",\n  ],\n};`,
        "pages/_app.page.tsx": `export default function App() {}`,
        "pages/404/index.page.tsx": `export default function Missing() {}`,
        "pages/books/index.page.tsx": `export default function Books() {}`,
        "pages/books/Cover.tsx": `export default function Cover() {}`,
        "pages/api/books.api.ts": `export default function list() {}`,
      },
      ["GET /books Books", "ANY /api/books list"],
    ));
});

describe("React Router", () => {
  const manifest = { "package.json": `{ "dependencies": { "react-router": "7" } }` };

  it("reads routes.ts", () =>
    checkEndpoints(
      {
        ...manifest,
        "app/routes.ts": `import { index, layout, prefix, route } from "@react-router/dev/routes";
          export default [index("home.tsx"), layout("frame.tsx", [...prefix("books", [route(":id", "./routes/book.tsx")])])];`,
        "app/home.tsx": `export default function Home() {}`,
        "app/frame.tsx": `export default function Frame() {}`,
        "app/routes/book.tsx": `export async function loader() {}\nexport const action = async () => {};`,
      },
      ["GET / Home", "GET /books/:id loader", "POST /books/:id action"],
    ));

  it("takes no route from the files beside a folder's route module", () =>
    checkEndpoints(
      {
        ...manifest,
        "app/routes/contact/route.js": `export { action } from "./form";`,
        "app/routes/contact/form.jsx": `export async function action() {}`,
      },
      ["POST /contact action"],
    ));

  it("reads route modules by their file names", () =>
    checkEndpoints(
      {
        ...manifest,
        "app/routes/_auth.login.tsx": `export function action() {}`,
        "app/routes/books.$id_.edit/route.tsx": `export function loader() {}`,
        "app/routes/($lang).feed[.]xml.ts": `export function loader() {}`,
        "app/routes/books.server.ts": `export function loader() {}`,
      },
      ["POST /login action", "GET /books/:id/edit loader", "GET /:lang?/feed.xml loader"],
    ));
});

it("registers a Fastify plugin that a function returns", () =>
  checkEndpoints(
    {
      "app.ts": `import Fastify from "fastify";
import fp from "fastify-plugin";
const metrics = () => fp(async (server) => server.get("/metrics", report));
Fastify().register(metrics());`,
    },
    ["GET /metrics report"],
  ));

it("reads Hono's lists of described routes, and its document", () =>
  checkEndpoints(
    {
      "app.ts": `import { OpenAPIHono, createRoute } from "@hono/zod-openapi";
function add() {}
new OpenAPIHono().openapiRoutes([{ route: createRoute({ method: "post", path: "/books" }), handler: add }]).doc("/doc", {});`,
    },
    ["POST /books add", "GET /doc doc"],
  ));
