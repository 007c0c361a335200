import { it } from "vitest";
import { checkCallers } from "./check.js";

it("follows namespaces and aliases", () =>
  checkCallers({
    "src/Tax/Rates.php": String.raw`<?php namespace Shop\Tax;
      class Rates {
        static function <|>vat() {}
        function gross() { return self::vat(); } // resolved
      }`,
    "src/Other/Rates.php": String.raw`<?php namespace Other;
      class Rates { static function vat() { Rates::vat(); } }`,
    "src/Cart.php": String.raw`<?php namespace Shop;
      use Shop\Tax\{Rates as Levy};
      use Other\Rates;
      Levy::vat(); // resolved
      Rates::vat();
      Tax\Rates::vat(); // resolved
      \Shop\Tax\Rates::vat(); // resolved
      array_map([Levy::class, 'vat'], []); // resolved
      \vat();`,
  }));

it("follows functions", () =>
  checkCallers({
    "tax.php": String.raw`<?php namespace Shop; function <|>vat() {}`,
    "a.php": String.raw`<?php use function Shop\vat as levy;
      levy(); // resolved
      array_map(levy(...), []); // resolved
      vat();`,
  }));

it("tells the receiver's type, and keeps namesakes apart", () =>
  checkCallers({
    "Users.php": `<?php
      trait Saves { function <|>save() {} }
      class Users { use Saves;
        function flush() { $this->save(); } // resolved
        static function open(): static {} }
      class Admins extends Users { function again() { parent::save(); } } // resolved
      class Files { function save() {} }`,
    "Service.php": `<?php class Service {
        /** @var Users[] */
        private $all;
        private $files;
        function __construct(private Users $users, Files $files) { $this->files = $files; }
        function run(?Users $given, $unknown, $tested) {
          $this->users->save(); // resolved
          $this->files->save();
          $given?->save(); // resolved
          (new Admins())->save(); // resolved
          Users::open()->save(); // resolved
          foreach ($this->all as $each) $each->save(); // resolved
          $given = new Files(); $given->save();
          if ($tested instanceof Files) $tested->save();
          $unknown->save(); // ambiguous
        }
      }`,
  }));

it("does not lose a call on what a library returns", () =>
  checkCallers({
    "a.php": `<?php class User { function <|>favorite() {} }
      auth()->current()->favorite(); // ambiguous
      auth()->user()->favorite(); // probable`,
  }));

const stores = (onInterface, onClass) => `<?php interface Store { function ${onInterface}save(); }
  class Disk implements Store { function ${onClass}save() {} }
  class Photo { function save() { $this->save(); } }
`;

it("takes an interface's method and its implementations for one name", () =>
  checkCallers({
    "a.php": `<?php interface Ledger { function reconcile(); }
      class Books implements Ledger { function <|>reconcile() {} }
      $unknown->reconcile(); // probable`,
  }));

it("goes from an implementation to its interface's callers", () =>
  checkCallers({ "a.php": `${stores("", "<|>")}function run(Store $store) { $store->save(); } // probable` }));

it("goes from an interface to its implementations' callers", () =>
  checkCallers({ "a.php": `${stores("<|>", "")}function run(Disk $disk) { $disk->save(); } // probable` }));

it("takes the start of a qualified name for a namespace, though a class has that name", () =>
  checkCallers({
    "Name.php": `<?php namespace Shop; class Name { function show() {} }`,
    "Name/Full.php": `<?php namespace Shop\\Name; class Full { function <|>show() {} }`,
    "a.php": `<?php namespace Shop;
      (new Name\\Full())->show(); // resolved
      (new Name())->show();`,
    "b.php": `<?php namespace Tests;
      use Shop\\Name as Label;
      (new Label\\Full())->show(); // resolved`,
  }));

it("gives an untyped property every type that is assigned to it", () =>
  checkCallers({
    "a.php": `<?php class Disk { function write() {} }
      class Memory { function <|>write() {} }
      class Store {
        private $cache;
        function onDisk() { $this->cache = new Disk(); }
        function inMemory() { $this->cache = new Memory(); }
        function run() { $this->cache->write(); } // probable
      }`,
  }));

it("finds a call that gives the class to instantiate", () =>
  checkCallers({ "a.php": `<?php function <|>kind() {}\n$made = new (kind())(1); // resolved` }));

it("knows a documented collection's items, a container's service and the value of a match", () =>
  checkCallers({
    "a.php": `<?php
class Cart { function <|>total() {} }
class Bill { function total() {} }
/**
 * @param array<string, Cart> $named
 * @param Collection<int, Cart> $all
 */
function close($named, $all) {
  $named['a']->total(); // resolved
  foreach ($all as &$one) $one->total(); // resolved
  app(Cart::class)->total(); // resolved
  (match (1) { default => new Cart() })->total(); // resolved
}`,
  }));

it("resolves the uses of a class's constant", () =>
  checkCallers({
    "Tag.php": "<?php class Tag {\n const <|>LIMIT = 5;\n function f() { return self::LIMIT; } // resolved\n}",
    "Post.php": "<?php class Post { const LIMIT = 1; }\necho Post::LIMIT;\necho Tag::LIMIT; // resolved",
  }));

const models = (marked) => ({
  "Models.php": `<?php
    class Account extends Model {
      function items() { return $this->hasMany(Item::class); }
      protected function fullName(): Attribute { return Attribute::make(); }
    }
    class Item extends Model { function ship() {} }
    class User extends Model { function account() { return $this->belongsTo(Account::class); } }`.replace(
    `function ${marked}`,
    `function <|>${marked}`,
  ),
  "page.php": `<?php function page(User $user, $items) {
    $user->account->items[0]->ship();${marked === "fullName" ? "" : " // resolved"}
    $user->account->full_name;${marked === "fullName" || marked === "account" ? " // resolved" : ""}
  }`,
});

it.each(["account", "items", "ship", "fullName"])("reads a Laravel model's methods as properties: %s", (name) =>
  checkCallers(models(name)),
);

it("reads keywords in any letter case", () =>
  checkCallers({
    "Stats.php": "<?php\nNamespace Lib;\nInterface Stats { Function increment($key); }",
    "Buffer.php": "<?php\nUSE Lib\\Stats;\nClass Buffer Implements Stats { Public Function <|>increment($key) {} }",
    "Store.php": "<?php\nuse Lib\\Stats;\nfunction count_page(Stats $stats) { $stats->increment('a'); } // probable",
  }));

it("does not trust a doc comment against what a property is given", () =>
  checkCallers({
    "a.php": `<?php
class SimpleStack { function shift() {} }
class CachingStack { function <|>shift() {} }
class Builder {
  /** @var SimpleStack */
  public $stack;
  function __construct() { $this->stack = new CachingStack; }
  function close() { $this->stack->shift(); } // ambiguous
}
function plain(SimpleStack $stack) { $stack->shift(); }`,
  }));

it("names the calls on a class's second name", () =>
  checkCallers({
    "Skin.php": "<?php\nnamespace Ui;\nclass Skin { function <|>colours() {} }\nclass_alias(Skin::class, 'OldSkin');",
    "Dark.php": "<?php\nclass Dark extends OldSkin { function all() { return parent::colours(); } } // ambiguous",
    "Page.php": "<?php\nclass Page extends Other { function all() { return parent::colours(); } }",
  }));

it.each([
  ["a class", "class Buffer implements Counter { function <|>increment() {} }", "partial"],
  ["a trait", "trait Counts { function <|>increment() {} }\nclass Buffer implements Counter { use Counts; }", "ok"],
])("names a call through a library's interface that %s serves", (_, code, status) =>
  checkCallers(
    {
      "a.php": `<?php\nuse Library\\Counter;\n${code}`,
      "b.php":
        "<?php\nfunction a(\\Library\\Counter $c) { $c->increment(); } // ambiguous\nfunction b(\\Library\\Dial $d) { $d->increment(); }",
    },
    status,
  ),
);

it("lists the calls of a closure through its variable", () =>
  checkCallers({
    "a.php": "<?php\nfunction f() {\n  $<|>replace = function ($a) {};\n  $replace(1); // ambiguous\n}",
  }));

it("takes a doc comment's type parameter for its bound, and not for a class", () =>
  checkCallers({
    "a.php": `<?php
class Query { function <|>run() {} }
class Job { function run() {} }
/** @template T of Query */
class Repository {
  /** @var T */
  protected $query;
  /** @param T $given */
  function both($given) {
    $given->run(); // resolved
    $this->query->run(); // resolved
  }
}
/**
 * @template T
 * @param T $query
 */
function typed(Query $query) { $query->run(); } // resolved`,
  }));

it("doubts a doc comment that names a class which its file does not import", () =>
  checkCallers({
    "Cart.php": "<?php\nnamespace Shop;\nclass Cart { function <|>total() {} }",
    "a.php": "<?php\nnamespace Web;\n/** @param Cart $cart */\nfunction show($cart) { $cart->total(); } // ambiguous",
    "b.php": "<?php\nuse Library\\Cart;\n/** @param Cart $cart */\nfunction hide($cart) { $cart->total(); }",
  }));

it("does not take the object of a rebound closure or a macro for the one around it", () =>
  checkCallers({
    "a.php": `<?php
class Cart { function <|>total() {} }
class Provider {
  function total() {}
  function boot($cart) {
    Closure::bind(function () { return $this->total(); }, $cart); // ambiguous
    (fn () => $this->total())->call($cart); // ambiguous
    Cart::macro('net', fn () => $this->total()); // ambiguous
    $this->app->bind('cart', fn () => $this->total());
  }
}`,
  }));

it("lets no imported class hide a function", () =>
  checkCallers({
    "a.php": "<?php\nnamespace App;\nfunction <|>render() {}",
    "b.php": "<?php\nnamespace App;\nuse Library\\render;\nrender(); // resolved",
    "c.php": "<?php\nnamespace App;\nuse function Library\\render;\nrender();",
    "d.php": "<?php\nnamespace App;\nuse Library\\{View, function render};\nrender();",
  }));
