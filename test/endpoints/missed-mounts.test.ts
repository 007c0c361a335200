// In these frameworks an application and a router are one type, so only a mount that cannot be followed raises a doubt.
import { it } from "vitest";
import { checkEndpoints } from "./fixture.js";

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
