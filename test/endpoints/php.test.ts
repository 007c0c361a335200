import { describe, it } from "vitest";
import { checkEndpoints } from "./fixture.js";

describe("Laravel", () => {
  it("composes bootstrap prefixes, groups, required files and resources", () =>
    checkEndpoints(
      {
        "composer.json": "{}",
        "bootstrap/app.php": `<?php return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: 'rest')->create();`,
        "routes/api.php": String.raw`<?php
use App\Http\Controllers\Books;
use Illuminate\Support\Facades\Route;
Route::middleware('auth')->prefix('v1')->group(function () {
    Route::apiResource('shelves.books', Books::class)->only(['index', 'update'])->parameters(['shelves' => 'shelf']);
    Route::controller(Books::class)->group(fn () => Route::match(['get', 'post'], 'find', 'find'));
    Route::group(['prefix' => 'admin'], function () { require __DIR__.'/admin.php'; });
});
Http::get('/elsewhere');`,
        "routes/admin.php": `<?php Route::delete('cache', 'Books@flush');`,
        "app/Http/Controllers/Books.php": String.raw`<?php namespace App\Http\Controllers; class Books { function index() {} function flush() {} }`,
      },
      [
        "GET /rest/v1/shelves/{shelf}/books Books.index",
        "PUT /rest/v1/shelves/{shelf}/books/{book} Books.update",
        "PATCH /rest/v1/shelves/{shelf}/books/{book} Books.update",
        "GET /rest/v1/find Books.find",
        "POST /rest/v1/find Books.find",
        "DELETE /rest/v1/admin/cache Books.flush",
      ],
    ));

  it("takes a route file's prefix from the provider that loads it", () =>
    checkEndpoints(
      {
        "app/Providers/Routes.php": `<?php class Routes { function boot() { $this->routes(function () { Route::prefix('v3')->group(base_path('routes/api.php')); }); } }`,
        "routes/api.php": `<?php Route::get('/me', [Me::class, 'show']);`,
      },
      ["GET /v3/me Me.show"],
    ));
});

describe("Symfony", () => {
  it("reads attributes, doc annotations and YAML", () =>
    checkEndpoints(
      {
        "config/routes.yaml": String.raw`controllers:
  resource: { path: ../src/Controller/, namespace: App\Controller }
  prefix: /api
about:
  path: /about
  controller: App\Controller\Books::about
  methods: GET|HEAD
`,
        "src/Controller/Books.php": String.raw`<?php
namespace App\Controller;
#[Route('/books')]
class Books {
    const ONE = '/{id}';
    #[Route(self::ONE, methods: ['GET', 'PUT'])]
    public function one() {}
    /**
     * @Route("/old", name="old", methods={"POST"})
     */
    public function old() {}
    public function about() {}
}
#[Route(path: '/ping')]
class Ping { public function __invoke() {} }`,
      },
      [
        "GET /api/books/{id} Books.one",
        "PUT /api/books/{id} Books.one",
        "POST /api/books/old Books.old",
        "ANY /api/ping Ping.__invoke",
        "GET /about Books.about",
        "HEAD /about Books.about",
      ],
    ));
});
