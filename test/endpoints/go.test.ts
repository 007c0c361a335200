import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

const manifest = { "go.mod": "module shop\n" };

describe("net/http", () => {
  it("reads methods in patterns, and stripped prefixes under middleware", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import "net/http"
func api() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /books/{id}", show)
	return logged(mux)
}
func main() {
	http.Handle("/v1/", http.StripPrefix("/v1", api()))
	http.HandleFunc("/health", health)
	http.Get("/elsewhere")
}
func show() {}`,
      },
      ["GET /v1/books/{id} show", "ANY /health health"],
    ));
});

describe("gin", () => {
  it("passes groups into other packages and respects block scopes", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import ("github.com/gin-gonic/gin"; "shop/books")
const Version = "/v1"
func main() {
	r := gin.Default()
	{
		r := r.Group("/api" + Version)
		books.New().Register(r.Group("/books"))
	}
	r.Any("/ping", ping)
}`,
        "books/books.go": `package books
import "github.com/gin-gonic/gin"
type Handler struct{}
func New() *Handler { return &Handler{} }
func (h *Handler) Register(g *gin.RouterGroup) { g.GET("/:id", auth(), h.show) }
func Forgotten(g *gin.RouterGroup) { g.POST("/lost", lost) }`,
        "books/show.go": "package books\nfunc (h *Handler) show() {}",
      },
      ["GET /api/v1/books/:id Handler.show", "ANY /ping ping", "POST /lost lost ?"],
    ));

  it("reads a table of routes", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import ("net/http"; "github.com/gin-gonic/gin")
type Route struct { Method, Path string; Run gin.HandlerFunc }
var routes = []Route{{http.MethodPut, "/a", a}, {Method: "GET", Path: "/b", Run: b}}
func Serve(r *gin.Engine) {
	for _, route := range routes { r.Handle(route.Method, route.Path, route.Run) }
}
func a() {}
func b() {}`,
      },
      ["PUT /a a", "GET /b b"],
    ));
});

describe("chi", () => {
  it("takes a mount's prefix from a caller that never names the framework", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import "shop/web"
func main() {
	server := web.NewServer()
	server.Attach("/api", web.Books())
	warmUp(web.Books())
}`,
        "web/web.go": `package web
import ("net/http"; "github.com/go-chi/chi/v5")
type Server struct { router chi.Router }
func NewServer() *Server { return &Server{router: chi.NewRouter()} }
func (s *Server) Attach(path string, h http.Handler) { s.router.Mount(path, h) }
func Books() http.Handler {
	r := chi.NewRouter()
	r.Route("/books", func(r chi.Router) {
		r.With(paginate).Get("/", list)
		r.Group(func(r chi.Router) { r.Delete("/{id}", remove) })
	})
	return r
}`,
      },
      ["GET /api/books list", "DELETE /api/books/{id} remove"],
    ));
});

describe("a handler type", () => {
  it("is mounted with the router that it wraps", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import ("net/http"; "github.com/go-chi/chi/v5")
type API struct { http.Handler }
func lowered(next http.Handler) http.Handler { return http.HandlerFunc(func() { next.ServeHTTP() }) }
func main() {
	inner := chi.NewRouter()
	inner.Get("/ping", ping)
	chi.NewRouter().Mount("/api", &API{Handler: lowered(inner)})
}`,
      },
      ["GET /api/ping ping"],
    ));
});

describe("echo", () => {
  it("finds the handler before its middleware, on an embedded router", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import "github.com/labstack/echo/v4"
type App struct { *echo.Echo }
func main() {
	app := App{echo.New()}
	admin := app.Group("/admin", guard)
	admin.POST("/users", create, limit)
}`,
      },
      ["POST /admin/users create"],
    ));
});

describe("Fiber and gorilla/mux", () => {
  it("reads groups, subrouters and methods that follow the handler", () =>
    checkEndpoints(
      {
        ...manifest,
        "main.go": `package main
import ("github.com/gofiber/fiber/v2"; "github.com/gorilla/mux")
func main() {
	fiber.New().Group("/v1").Post("/books", auth, create)
	api := mux.NewRouter().PathPrefix("/v2").Subrouter()
	api.HandleFunc("/books", list).Methods("GET", "HEAD")
	api.Methods("PUT").Path("/me").HandlerFunc(save)
}`,
      },
      ["POST /v1/books create", "GET /v2/books list", "HEAD /v2/books list", "PUT /v2/me save"],
    ));
});

it("takes a text that a struct argument leaves out for empty", () =>
  checkEndpoints(
    {
      "go.mod": "module shop",
      "main.go": `package main
import "github.com/gin-gonic/gin"
type Options struct { BaseURL string }
func register(r gin.IRouter, options Options) { r.GET(options.BaseURL+"/books", list) }
func main() { register(gin.New(), Options{}) }`,
    },
    ["GET /books list"],
  ));

it("gives the whole path to another framework's router below chi", () =>
  checkEndpoints(
    {
      "go.mod": "module shop",
      "main.go": `package main
import ("net/http"; "github.com/go-chi/chi/v5")
func main() {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/v1/books", list)
	chi.NewRouter().Route("/api", func(r chi.Router) { r.Mount("/v1", mux) })
}`,
    },
    ["GET /api/v1/books list"],
  ));
