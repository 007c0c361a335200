import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

describe("ASP.NET Core", () => {
  it("fills in tokens, inherits routes and honours absolute templates", () =>
    checkEndpoints(
      {
        "Base.cs": `namespace Shop;\n[ApiController, Route(Paths.Api + "/[controller]")] public abstract class Base : ControllerBase {}\nstatic class Paths { public const string Api = "api"; }`,
        "Books/BooksController.cs": `namespace Shop.Books {
          public class BooksController : Base {
            [HttpGet("{id:int}", Name = "One")] public Book Show(int id) => null;
            [HttpPost] [Route("[action]")] public Task LendAsync() => null;
            [HttpDelete("~/cache")] public void Flush() {}
            [NonAction] public void Helper() {}
            private void Hidden() {}
          }
        }`,
      },
      [
        "GET /api/Books/{id:int} BooksController.Show",
        "POST /api/Books/Lend BooksController.LendAsync",
        "DELETE /cache BooksController.Flush",
      ],
    ));

  it("chooses a Web API 2 action's method by its name, and keeps its routes apart from MVC's", () =>
    checkEndpoints(
      {
        "Config.cs": `static class Config { static void Register(HttpConfiguration config, RouteCollection routes) {
          config.Routes.MapHttpRoute(name: "Api", routeTemplate: "v1/{controller}/{id}", defaults: new { id = RouteParameter.Optional });
          routes.MapRoute("Site", "{controller}/{action}");
        } }`,
        "Controllers.cs": `public class BooksController : ApiController {
          public string GetAll() => "";
          public void Lend(Book book) {}
          [HttpPut] public void Replace(int id) {}
          [Route("shelves/{id}")] public void DeleteShelf(int id) {}
        }
        public class HomeController : Controller { public ActionResult About() => View(); }`,
      },
      [
        "GET /v1/Books/{id?} BooksController.GetAll",
        "POST /v1/Books/{id?} BooksController.Lend",
        "PUT /v1/Books/{id?} BooksController.Replace",
        "DELETE /shelves/{id} BooksController.DeleteShelf",
        "ANY /Home/About HomeController.About",
      ],
    ));

  it("applies the conventional route to a controller without attributes", () =>
    checkEndpoints(
      {
        "Program.cs": `var app = WebApplication.Create();\napp.MapControllerRoute("default", "site/{controller=Home}/{action=Index}");`,
        "HomeController.cs": `public class HomeController : Controller { public IActionResult About() => View(); }`,
      },
      ["ANY /site/Home/About HomeController.About"],
    ));

  it("passes groups through extension methods", () =>
    checkEndpoints(
      {
        "Program.cs": `var builder = WebApplication.CreateBuilder(args);
          var app = builder.Build();
          app.MapGroup("/api").RequireAuthorization().MapBooks();
          app.MapMethods("/ping", new[] { "HEAD" }, () => "");`,
        "Books.cs": `public static class Books {
            const string Name = "books";
            public static IEndpointRouteBuilder MapBooks(this IEndpointRouteBuilder routes) {
              var group = routes.MapGroup($"/{Name}").WithTags("Books");
              group.MapGet("/{id}", Show).WithName("One");
              return routes;
            }
            static Task Show(HttpClient client) => client.GetAsync("/elsewhere");
          }`,
      },
      ["GET /api/books/{id} Books.Show", "HEAD /ping (anonymous)"],
    ));
});

it("takes the prefix of a Carter module", () =>
  checkEndpoints(
    {
      "Books.cs": `public class Books : CarterModule {
  public Books() : base("/books") {}
  public override void AddRoutes(IEndpointRouteBuilder app) { app.MapGet("/{id}", Show); }
}`,
    },
    ["GET /books/{id} Show"],
  ));

it("takes no route from what an attribute's own class bears", () =>
  checkEndpoints(
    {
      "Books.cs": `[Route("unused")] public class V1Attribute : RouteAttribute { public V1Attribute() : base("v1") {} }
[V1] public class BooksController : ControllerBase { [HttpGet("books")] public int All() => 1; }`,
    },
    ["GET /v1/books BooksController.All"],
  ));
