import { describe, expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

const SOURCES = "src/main/java/shop";

describe("Spring", () => {
  it("composes the context path, constants, placeholders and inherited mappings", () =>
    checkEndpoints(
      {
        "src/main/resources/application.yml": "server:\n  servlet:\n    context-path: /shop\napi:\n  version: v2\n",
        [`${SOURCES}/util/Paths.java`]: `package shop.util;\npublic class Paths { public static final String API = "/api", BOOKS = API + "/books"; }`,
        [`${SOURCES}/BooksApi.java`]: `package shop;\npublic interface BooksApi { @GetMapping("/{id}") Book show(long id); }`,
        [`${SOURCES}/Books.java`]: `package shop;
          import static shop.util.Paths.BOOKS;
          @RestController @RequestMapping(BOOKS)
          public class Books implements BooksApi {
            public Book show(long id) { return null; }
            @RequestMapping(path = {"/a", "/\${api.version}"}, method = RequestMethod.POST) void create() {}
            @DeleteMapping("/\${missing}") void remove() {}
          }`,
        [`${SOURCES}/Prices.java`]: `package shop;\n@FeignClient("prices") interface Prices { @GetMapping("/prices") int all(); }`,
      },
      [
        "GET /shop/api/books/{id} Books.show",
        "POST /shop/api/books/a Books.create",
        "POST /shop/api/books/v2 Books.create",
        "DELETE /shop/api/books/{?missing} Books.remove ?",
      ],
    ));

  it("names GraphQL fields", () =>
    checkEndpoints(
      {
        [`${SOURCES}/Shelf.java`]: `package shop;
          @Controller class Shelf {
            @QueryMapping List<Book> books() {}
            @MutationMapping("addBook") Book add() {}
            @SchemaMapping Author author(Book book) {}
          }`,
      },
      ["QUERY Query.books Shelf.books", "MUTATION Mutation.addBook Shelf.add", "FIELD Book.author Shelf.author"],
      { kind: "graphql" },
    ));

  it("takes no setting from a profile's part of application.properties", () =>
    checkEndpoints(
      {
        "src/main/resources/application.properties":
          "server.servlet.context-path=/shop\r\n#---\r\nspring.config.activate.on-profile=dev\r\nserver.servlet.context-path=/dev\r\n",
        [`${SOURCES}/Books.java`]: `package shop;\n@RestController class Books { @GetMapping("/books") void list() {} }`,
      },
      ["GET /shop/books Books.list"],
    ));

  it("says when a controller's mappings are in generated code", async () => {
    const result = await inventoryOf({
      [`${SOURCES}/Pets.java`]: `package shop;\n@RestController class Pets implements PetsApi { public void list() {} }`,
    });
    expect(result.status).toBe("partial");
    expect(result.errors[0].message).toMatch(/Pets\.java.*generated code.*OpenAPI file/);
  });

  it("lists what a specification adds to generated code, however many routes are written", () =>
    checkEndpoints(
      {
        [`${SOURCES}/Pets.java`]: `package shop;\n@RestController class Pets implements PetsApi { public void list() {} }`,
        [`${SOURCES}/Books.java`]: `package shop;\n@RestController class Books { @GetMapping("/books") void all() {} }`,
        "openapi.yaml": "openapi: 3.0.0\npaths:\n  /pets:\n    get:\n      operationId: list\n",
        ".github/workflows/lint-openapi.yaml": "on: push\n",
      },
      ["GET /books Books.all", "GET /pets Pets.list"],
    ));
});

describe("JAX-RS", () => {
  it("follows the application path and sub-resources, and leaves clients out", () =>
    checkEndpoints(
      {
        [`${SOURCES}/App.java`]: `package shop;\nimport jakarta.ws.rs.*;\n@ApplicationPath("rest") public class App extends Application {}`,
        [`${SOURCES}/Books.java`]: `package shop;
import jakarta.ws.rs.*;
@Path("books") public class Books {
  @GET public List<Book> list() {}
  @Path("{id}/notes") public Notes notes() {}
}
class Notes { @PUT @Path("{note}") public void save() {} }
@Path("/prices") @RegisterRestClient interface Prices { @GET int all(); }`,
      },
      ["GET /rest/books Books.list", "PUT /rest/books/{id}/notes/{note} Notes.save"],
    ));

  it("takes no application path from a project whose folder only starts alike", () => {
    const source = (code) => `package shop;\nimport jakarta.ws.rs.*;\n${code}`;
    return checkEndpoints(
      {
        "shop/pom.xml": "<project/>",
        [`shop/${SOURCES}/Books.java`]: source(`@Path("books") class Books { @GET void list() {} }`),
        [`shop-admin/${SOURCES}/Admin.java`]: source(`@ApplicationPath("admin") class Admin {}`),
        [`stock/${SOURCES}/Stock.java`]: source(`@ApplicationPath("stock") class Stock {}`),
      },
      ["GET /books Books.list"],
    );
  });
});

it("reads the predicates that Kotlin's router calls with a handler", () =>
  checkEndpoints(
    {
      "Routes.kt": `import org.springframework.web.reactive.function.server.router
@Bean fun routes(books: Books) = router {
  (GET("/a") or POST("/b")).invoke(books::either)
  method(HttpMethod.PUT).nest { "/c" { ok() } }
  GET("/d").nest { accept(JSON, books::json) }
}`,
    },
    ["GET /a either", "POST /b either", "PUT /c (anonymous)", "GET /d json"],
  ));

it("follows an aliased value of a Kotlin annotation", () =>
  checkEndpoints(
    {
      "Clock.kt": `@RestController
@RequestMapping
annotation class Internal(
  @get:AliasFor(annotation = RequestMapping::class)
  val value: Array<String> = [],
)

@Internal(["internal"])
class Clock {
  @GetMapping("/now") fun now() {}
}`,
    },
    ["GET /internal/now Clock.now"],
  ));
