import { describe, expect, it } from "vitest";
import { checkEndpoints, inventoryOf } from "./fixture.js";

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

it("keeps a route file that nothing is seen to load, beside those that are loaded", () =>
  checkEndpoints(
    {
      "bootstrap/app.php": `<?php Application::configure()->withRouting(then: function () {
  foreach (glob(base_path('routes/hooks/*.php')) as $file) Route::prefix('hooks')->group($file);
});`,
      "routes/hooks/mail.php": "<?php Route::post('mail', Mail::class);",
      "routes/tenant.php": "<?php Route::get('home', Home::class);",
      "Modules/Blog/module.json": "{}",
      "Modules/Blog/Provider.php": "<?php Route::prefix('blog')->group(module_path('Blog', '/routes/web.php'));",
      "Modules/Blog/routes/web.php": "<?php Route::get('posts', Posts::class);",
    },
    ["POST /hooks/mail Mail.__invoke", "GET /home Home.__invoke ?", "GET /blog/posts Posts.__invoke"],
  ));

it("imports the routes of a Symfony bundle in the repository, and names a file that imports a library's", async () => {
  const files = {
    "config/services.yaml": "parameters:\n  shop.prefix: 'store'",
    "config/routes.yaml": `shop: { resource: "@ShopBundle/config/routes.yaml", prefix: "/%shop.prefix%" }
admin: { resource: "@ShopBundle/src/Controller/", type: attribute, prefix: "/%admin.prefix%" }
users: { resource: "@UserBundle/config/routes.yaml" }`,
    "shop/src/ShopBundle.php": "<?php class ShopBundle extends Bundle {}",
    "shop/config/routes.yaml": "cart: { path: /cart, controller: Cart::show }",
    "shop/src/Controller/Stock.php": "<?php class Stock { #[Route('/stock')] public function all() {} }",
  };
  await checkEndpoints(files, ["ANY /store/cart Cart.show", "ANY /{?admin.prefix}/stock Stock.all ?"]);
  expect((await inventoryOf(files)).errors[0].message).toContain("config/routes.yaml");
});

it("reads the application's settings from one of its packages", () =>
  checkEndpoints(
    {
      "config/app.php": "<?php return ['admin_url' => env('ADMIN_URL', 'admin')];",
      "packages/admin/composer.json": "{}",
      "packages/admin/routes/web.php": "<?php Route::prefix(config('app.admin_url'))->get('help', Help::class);",
    },
    ["GET /admin/help Help.__invoke"],
  ));
