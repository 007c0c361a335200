import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

const manifest = (dependency) => ({ "Cargo.toml": `[package]\nname = "shop"\n[dependencies]\n${dependency} = "1"\n` });

describe("axum", () => {
  it("nests and merges routers from other modules, and leaves test modules out", () =>
    checkEndpoints(
      {
        ...manifest("axum"),
        "src/main.rs": `use axum::{routing::get, Router};
mod books;
const VERSION: &str = "v1";
fn main() {
    let books = books::router();
    let app = Router::new().nest(&format!("/api/{VERSION}"), books).merge(inline::router()).layer(trace());
}
mod inline {
    use super::*;
    pub fn router() -> Router { Router::new().route("/health", get(|| async { "ok" })) }
}
#[cfg(test)]
mod tests { fn app() -> Router { Router::new().route("/fake", get(fake)) } }`,
        "src/books.rs": `use axum::routing::*;
pub fn router() -> Router<State> { Router::new().route("/books/{id}", get(Books::show).delete(remove)) }
struct Books;
impl Books { async fn show() {} }
async fn remove() {}`,
      },
      ["GET /api/v1/books/{id} Books.show", "DELETE /api/v1/books/{id} remove", "GET /health (anonymous)"],
    ));
});

describe("actix-web", () => {
  it("composes scopes, resources, configuration functions and attributes", () =>
    checkEndpoints(
      {
        ...manifest("actix-web"),
        "src/main.rs": `use actix_web::{web, App, HttpServer};
mod books;
async fn main() {
    HttpServer::new(move || App::new().service(web::scope("/api").configure(books::configure)).route("/ping", web::get().to(ping))).run().await
}`,
        "src/books.rs": `use actix_web::{get, route, web};
pub fn configure(cfg: &mut web::ServiceConfig) {
    cfg.service(show).service(web::resource("/books").route(web::post().to(create)));
}
#[get("/books/{id}")]
async fn show() {}
#[route("/lost", method = "PUT", method = "PATCH")]
async fn lost() {}`,
      },
      [
        "GET /api/books/{id} show",
        "POST /api/books create",
        "GET /ping ping",
        "PUT /lost lost ?",
        "PATCH /lost lost ?",
      ],
    ));
});

describe("Rocket", () => {
  it("mounts lists of routes that other modules build", () =>
    checkEndpoints(
      {
        ...manifest("rocket"),
        "src/main.rs": `#[macro_use] extern crate rocket;
mod books;
#[launch]
fn rocket() -> _ { rocket::build().mount("/api", books::routes()).mount("/", routes![books::index]) }`,
        "src/books.rs": `pub fn routes() -> Vec<Route> { let mut all = routes![find]; all.append(&mut routes![create]); all }
#[get("/books?<query>")] fn find() {}
#[post("/books", data = "<book>")] fn create() {}
#[get("/")] pub fn index() {}`,
      },
      ["GET /api/books find", "POST /api/books create", "GET / index"],
    ));
});
