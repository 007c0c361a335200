// In these frameworks an application and a router are one type, so only a mount that cannot be followed raises a doubt.
import { expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const go = (library: string, users: string, main: string) => ({
  "go.mod": "module shop\n",
  "main.go": `package main
import ("net/http"; "${library}"; "net/http/pprof")
func list(w http.ResponseWriter, r *http.Request) {}
func home(w http.ResponseWriter, r *http.Request) {}
func Users() http.Handler { ${users}; return r }
func Serve(part http.Handler) { ${main} }`,
});

const chi = (mounted: string) =>
  go(
    "github.com/go-chi/chi/v5",
    'r := chi.NewRouter(); r.Get("/users", list)',
    `r := chi.NewRouter(); r.Get("/home", home); r.Mount("/api", ${mounted})`,
  );

it("doubts a chi router when something unknown is mounted, but not a library's handler", async () => {
  await checkEndpoints(chi("part"), ["GET /users list ?", "GET /home home", "ANY /api/* part"]);
  await checkEndpoints(chi("pprof.Index"), ["GET /users list", "GET /home home", "ANY /api/* pprof.Index"]);
});

it("doubts a gorilla router when a prefix is stripped for something unknown", () =>
  checkEndpoints(
    go(
      "github.com/gorilla/mux",
      'r := mux.NewRouter(); r.HandleFunc("/users", list)',
      'r := mux.NewRouter(); r.PathPrefix("/api").Handler(http.StripPrefix("/api", part))',
    ),
    ["ANY /users list ?", "ANY /api/* http.StripPrefix"],
  ));

it("doubts a ServeMux in the same way, but never the default one", () =>
  checkEndpoints(
    go(
      "fmt",
      'r := http.NewServeMux(); r.HandleFunc("/users", list)',
      'http.HandleFunc("/home", home); http.Handle("/api/", http.StripPrefix("/api", part))',
    ),
    ["ANY /users list ?", "ANY /home home", "ANY /api/ http.StripPrefix"],
  ));

it("doubts a Hono router when something unknown is routed to", () =>
  checkEndpoints(
    {
      "users.ts": `import { Hono } from "hono";
export const users = new Hono().get("/users", list);`,
      "app.ts": `import { Hono } from "hono";
const app = new Hono().get("/home", home);
export const add = (part) => app.route("/api", part);`,
    },
    ["GET /users list ?", "GET /home home"],
  ));

it("doubts an axum router when something unknown is nested", () =>
  checkEndpoints(
    {
      "src/main.rs": `use axum::{routing::get, Router};
fn users() -> Router { Router::new().route("/users", get(list)) }
fn app<P>(part: P) -> Router { Router::new().route("/home", get(home)).nest("/api", part) }`,
    },
    ["GET /users list ?", "GET /home home"],
  ));

it("keeps the mounts of an application that `main` builds in another file", () =>
  checkEndpoints(
    {
      "Cargo.toml": '[dependencies]\nactix-web = "4"',
      "src/main.rs": "mod app;\n#[actix_web::main]\nasync fn main() { app::build(); }",
      "src/app.rs": `use actix_web::{web, App, HttpServer, Scope};
pub fn build() { HttpServer::new(|| App::new().service(web::scope("/api").service(books()))); }
fn books() -> Scope { web::scope("/books").route("", web::get().to(list)) }`,
    },
    ["GET /api/books list"],
  ));

it("finds a handler's maker in a file that declares no route", async () => {
  const { data } = await inventoryOf({
    "go.mod": "module shop",
    "main.go": `package main
import ("github.com/gin-gonic/gin"; "shop/books")
func main() { gin.New().GET("/books", books.Lister(db)) }`,
    "books/list.go": "package books\nfunc Lister(db DB) Handler { return func(c Context) {} }",
  });
  expect(data.items[0].handler).toEqual({ file: "books/list.go", line: 2 });
});

it.each([
  ["src/main.rs", "use actix_web::App;\nfn main() { App::new().configure(<Api as Routes>::configure); }"],
  ["app.py", "from fastapi import FastAPI\nfor each in plugins(): FastAPI().include_router(each.router)"],
  ["app.js", 'const app = require("express")();\nnames.forEach((name) => app.use(name, require("./" + name)));'],
  ["urls.py", 'from django.urls import path, include\nurlpatterns = [path("", include(name() + ".urls"))]'],
  ["routes/web.php", "<?php\nRoute::prefix('a')->group($this->files[$name]);"],
])("names a mount in %s that cannot be followed", async (file, text) => {
  const { status, errors } = await inventoryOf({ [file]: text });
  expect(status).toBe("partial");
  expect(errors[0].message).toContain(`What is mounted at ${file}:2 could not be followed`);
});

it.each(["settings.folder", 'path.join(__dirname, "built")'])("is partial where Fastify autoloads %s", async (dir) => {
  const { status, errors } = await inventoryOf({
    "src/app.js": `const app = require("fastify")();
      const path = require("node:path");
      app.register(require("@fastify/autoload"), { dir: ${dir} });`,
  });
  expect(status).toBe("partial");
  expect(errors[0]?.message).toContain("src/app.js:3");
});
