import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const go = (library, body) => ({ "main.go": `package main\nimport ${library}\nfunc main() {\n${body}\n}` });
const PAGES = { kind: "route" };

it.each([
  [
    "gin",
    go(
      '"github.com/gin-gonic/gin"',
      'r := gin.New()\nr.Group("/ui").Static("/assets", "a")\nr.StaticFile("/robots.txt", "r")\nr.NoRoute(index)',
    ),
    ["GET /ui/assets/* Static", "GET /robots.txt StaticFile", "ANY /* index"],
  ],
  [
    "echo",
    go('"github.com/labstack/echo/v4"', 'e := echo.New()\ne.Static("/assets", "a")\ne.RouteNotFound("/api/*", lost)'),
    ["GET /assets/* Static", "ANY /api/* lost"],
  ],
  ["chi", go('"github.com/go-chi/chi/v5"', "r := chi.NewRouter()\nr.NotFound(lost)"), ["ANY /* lost"]],
  ["fiber", go('"github.com/gofiber/fiber/v2"', 'fiber.New().Static("/", "public")'), ["GET /* Static"]],
  [
    "Express",
    {
      "a.js":
        'const express = require("express");\nexpress().use("/files", express.static("a")).use(express.static("b"));',
    },
    ["GET /files/* static"],
  ],
  [
    "Fastify",
    {
      "a.js":
        'require("fastify")().register(require("@fastify/static"), { prefix: "/public/" }).setNotFoundHandler(lost);',
    },
    ["GET /public/* static", "ANY /* lost"],
  ],
  [
    "Hono",
    { "a.ts": 'import { Hono } from "hono";\nnew Hono().use("/static/*", serveStatic({})).notFound(lost);' },
    ["GET /static/* serveStatic", "ANY /* lost"],
  ],
  [
    "FastAPI",
    { "a.py": 'from fastapi import FastAPI\nFastAPI().mount("/static", StaticFiles(directory="s"))' },
    ["GET /static/* StaticFiles"],
  ],
  [
    "axum",
    {
      "main.rs":
        'use axum::Router;\nfn main() { Router::new().nest_service("/a", ServeDir::new("a")).fallback(lost); }',
    },
    ["GET /a/* ServeDir", "ANY /* lost"],
  ],
  [
    "actix",
    {
      "main.rs":
        'use actix_web::App;\nfn main() { App::new().service(actix_files::Files::new("/a", ".").index_file("i")); }',
    },
    ["GET /a/* Files"],
  ],
  [
    "Rocket",
    { "main.rs": 'fn main() { rocket::build().mount("/a", FileServer::from("a")); }' },
    ["GET /a/* FileServer"],
  ],
  [
    "Ktor",
    {
      "A.kt":
        'import io.ktor.server.routing.*\nfun Application.module() { routing { staticResources("/a", "static") } }',
    },
    ["GET /a/* staticResources"],
  ],
  [
    "Spring",
    {
      "Web.java": `import org.springframework.stereotype.Controller;
@Controller class Home {}
class Web implements WebMvcConfigurer {
  public void addViewControllers(ViewControllerRegistry registry) { registry.addViewController("/login").setViewName("login"); }
  public void addResourceHandlers(ResourceHandlerRegistry registry) { registry.addResourceHandler("/css/**", "/js/**"); }
}`,
    },
    ["GET /login addViewController", "GET /css/** addResourceHandler", "GET /js/** addResourceHandler"],
  ],
  [
    "ASP.NET",
    { "Program.cs": 'var app = WebApplication.Create();\napp.MapFallbackToFile("index.html");' },
    ["GET /{*path} MapFallbackToFile"],
  ],
])("lists %s's static files and fallback as pages", (_, files, rows) => checkEndpoints(files, rows, PAGES));

it("reads Next.js's tables of methods and generated metadata", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "next": "15" } }',
      "app/shop/sitemap.ts": "export function generateSitemaps() {}\nexport default function sitemap() {}",
      "pages/api/a.ts": "function list() {}\nexport default logged(dispatch({ GET: list, POST: guarded(list) }));",
      "app/icon.tsx": "export function generateImageMetadata() {}\nexport default function Icon() {}",
      "app/.well-known/keys/route.ts": "export const { GET } = handlers;",
    },
    [
      "GET /shop/sitemap/[id].xml sitemap",
      "GET /api/a list",
      "POST /api/a list",
      "GET /icon/[id] Icon",
      "GET /.well-known/keys GET",
    ],
  ));

it("reads React Router's ignored files, and the loaders, actions and base of its elements", () =>
  checkEndpoints(
    {
      "package.json": '{ "dependencies": { "react-router": "7" } }',
      "app/routes.ts": `import { flatRoutes } from "@react-router/fs-routes";
export default flatRoutes({ ignoredRouteFiles: ["home.tsx"] });`,
      "app/routes/home.tsx": "export default function Home() {}",
      "app/routes/about.tsx": "export default function About() {}",
      "admin/main.tsx": `const routes = <BrowserRouter basename="/admin"><Routes>
  <Route path="users" loader={loadUsers} action={saveUser} />
  <Route path="logs" lazy={() => import("./pages/Logs")} />
</Routes></BrowserRouter>;`,
    },
    ["GET /about About", "GET /admin/users loadUsers", "POST /admin/users saveUser", "GET /admin/logs Logs"],
  ));

it("reads an HTTP method that the application declares for JAX-RS", () =>
  checkEndpoints(
    {
      "LOCK.java": 'import jakarta.ws.rs.HttpMethod;\n@HttpMethod("LOCK") public @interface LOCK {}',
      "Files.java": 'import jakarta.ws.rs.*;\n@Path("/files") public class Files { @LOCK public void lock() {} }',
    },
    ["LOCK /files Files.lock"],
  ));

it("reads utoipa's list of methods", () =>
  checkEndpoints(
    {
      "main.rs": `use utoipa_axum::{router::OpenApiRouter, routes};
#[utoipa::path(method(get, head), path = "/health")]
async fn health() {}
fn main() { OpenApiRouter::new().routes(routes!(health)); }`,
    },
    ["GET /health health", "HEAD /health health"],
  ));

it("follows wrappers and lists however deep they are nested", async () => {
  const nested = (open, inner, close) => open.repeat(12) + inner + close.repeat(12);
  await checkEndpoints({ "a.js": `require("express")().get(${nested("[", '"/a"', "]")}, show);` }, ["GET /a show"]);
  const body = `api := http.NewServeMux()\napi.HandleFunc("/a", show)
http.Handle("/api/", ${nested("logged(", 'http.StripPrefix("/api", api)', ")")})`;
  await checkEndpoints(go('"net/http"', body), ["ANY /api/a show"]);
});

it("marks a number that is worked out at run time", () =>
  checkEndpoints(go('("fmt"; "net/http")', 'for i := range all { http.HandleFunc(fmt.Sprintf("/a/%d", i+1), show) }'), [
    "ANY /a/{?i} show ?",
  ]));

it("says that a bundle which names a framework is not read", async () => {
  const { status, errors } = await inventoryOf({
    "a.js": `require("express")();\n${"total = total + padding(1, 2);\n".repeat(40_000)}`,
  });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("a.js")]);
});

it("puts the routes of a page below the path that renders it", () =>
  checkEndpoints(
    {
      "App.tsx": `import { Route, Routes } from "react-router";
import { Books } from "./books";
const Admin = lazy(() => import("./AdminPage"));
function Help() {
  return <Routes><Route path="faq" element={<Faq />} /></Routes>;
}
export function App() {
  return <Routes>
    <Route path="/books/*" element={<Books />} />
    <Route path="admin/*" element={<Admin />} />
    <Route path="help/*" element={<Help />} />
    <Route path="clubs/*" element={<Layout />}><Route path="members" element={<Members />} /></Route>
  </Routes>;
}`,
      "books/index.ts": 'export { default as Books } from "./BookRouter";',
      "books/BookRouter.tsx": `import { Route, Routes } from "react-router";
export default function BookRouter() {
  return <Routes><Route path="/" element={<Shelf />} /><Route path=":id" element={<Book />} /></Routes>;
}`,
      "Stray.tsx":
        'import { Route } from "react-router";\nexport const stray = <Route path="edit" element={<Edit />} />;',
      "AdminPage.tsx": `import { Route, Routes } from "react-router";
const Tabs = () => <Routes><Route path="users" element={<Users />} /></Routes>;
export default function AdminPage() { return <Tabs />; }`,
    },
    [
      "GET /books/* Books",
      "GET /books Shelf",
      "GET /books/:id Book",
      "GET /admin/* Admin",
      "GET /admin/users Users",
      "GET /help/* Help",
      "GET /help/faq Faq",
      "GET /clubs/members Members",
      "GET /edit Edit ?",
    ],
  ));

it("reads a route element's path from a constant", () =>
  checkEndpoints(
    {
      "paths.ts": 'const BASE = "/app";\nexport default { CART: `${BASE}/cart` };',
      "App.tsx": `import { Route } from "react-router";
import Paths from "./paths";
const HELP = "/help";
export const all = <>
  <Route path={Paths.CART} element={<Cart />} />
  <Route path={HELP} element={<Help />} />
  <Route path={HELP + suffix} element={<More />} />
</>;`,
    },
    ["GET /app/cart Cart", "GET /help Help", "GET /{?} More ?"],
  ));

it("gives a page's own routes the base path once", () =>
  checkEndpoints(
    {
      "App.tsx": `import { BrowserRouter, Route, Routes } from "react-router";
const Help = () => <Routes><Route path="faq" element={<Faq />} /></Routes>;
const App = () => <BrowserRouter basename="/app"><Route path="help/*" element={<Help />} /></BrowserRouter>;`,
    },
    ["GET /app/help/* Help", "GET /app/help/faq Faq"],
  ));
