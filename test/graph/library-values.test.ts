// What seems to be a library's value may be one of the repository's objects.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

it("finds the calls on what a script makes global", () =>
  checkCallers({
    "cart.js": "class Cart { <|>addItem() {} }",
    "main.js": "var cart = new Cart();\nShop = { cart };",
    "boot.js": 'import "./cart.js";\nwindow.App = { cart };',
    "page.js": `cart.addItem(); // probable
      new Cart().addItem(); // probable
      Shop.cart.addItem(); // probable
      App.cart.addItem(); // probable
      window.cart.addItem(); // probable
      document.addItem();`,
  }));

it("finds the calls on the types of a global declaration file", () =>
  checkCallers({
    "typings.d.ts": "declare namespace API { interface Cart { <|>ship(): void } }\ndeclare const current: API.Cart;",
    "page.ts": `export function run(cart: API.Cart, other: Library.Cart) {
      cart.ship(); // probable
      current.ship(); // ambiguous
      other.ship();
    }`,
  }));

it("finds the calls on what Go's generic libraries hand back", () =>
  checkCallers({
    "go.mod": "module shop",
    "shop.go": `package shop
import ("cmp"; "errors"; "maps"; "net/http"; "slices"; "sync"; "sync/atomic")
type Cart struct{}
func (*Cart) <|>ShipAll() {}
type Carts []*Cart
type Box[T any] struct{ Held T }
type Crate[T any] = Box[T]
func open() *Cart { return nil }
func run(last *atomic.Pointer[Cart], all Carts, seen map[*Cart]bool, crate Crate[*Cart], err error) {
	last.Load().ShipAll() // probable
	slices.Clone(all)[0].ShipAll() // probable
	for each := range maps.Keys(seen) { each.ShipAll() } // probable
	sync.OnceValue(open)().ShipAll() // probable
	if found, ok := errors.AsType[*Cart](err); ok { found.ShipAll() } // probable
	cmp.Or(open(), nil).ShipAll() // resolved
	crate.Held.ShipAll() // resolved
}`,
  }));

it("does not lose a Go object that a library may hand back", () =>
  checkCallers({
    "go.mod": "module example.com/shop\nrequire github.com/samber/lo v1.0.0",
    "shop.go": `package shop
import "github.com/samber/lo"
type Cart struct{}
func (Cart) <|>Ship() {}
func run(cart Cart) {
	kept := lo.ToPtr(cart)
	kept.Ship() // ambiguous
	lo.Other(1).Ship()
}`,
  }));

it("finds the calls on a type that a library makes of ours", async () => {
  await checkCallers({
    "cart.ts": `import type { Draft } from "immer";
      class Cart { <|>addItem() {} }
      type Item<T> = T extends Array<infer U> ? U : never;
      export function run(a: Draft<Cart>, b: Exclude<Cart | string, string>, c: Item<Cart[]>, d: Draft<Date>) {
        a.addItem(); // ambiguous
        b.addItem(); // resolved
        c.addItem(); // probable
        new Proxy(b, {}).addItem(); // probable
        d.addItem();
      }`,
    "package.json": '{ "dependencies": { "immer": "1" } }',
  });
  await checkCallers({
    "cart.py": `from sqlalchemy.orm import Mapped
class Cart:
    def <|>ship(self): ...
class User:
    cart: Mapped[Cart]
    def leave(self): self.cart.ship() # resolved
`,
  });
  await checkCallers({
    "Cargo.toml": '[package]\nname = "shop"',
    "src/lib.rs": `struct Cart; impl Cart { fn <|>ship(self) {} }
      fn run(cart: &mut Cart) { std::mem::take(cart).ship(); } // resolved`,
  });
});

it("finds the calls on a member of a library's base class", async () => {
  const files = (name) => ({
    "Cart.cs": `class Cart { public void ${name}() {} }`,
    "Page.cs": `class Page : Library.View<Cart> { void Run() { Model.${name.replace("<|>", "")}(); } } // ambiguous
      class Other : Library.View<int> { void Run() { Model.Ship(); } }`,
  });
  await checkCallers(files("<|>AddItem"));
  const { data } = await openNavigator(makeFolder(files("Ship"))).traceCallers({ symbol: "Ship" });
  expect(data.items.map(({ line }) => line)).toEqual([1]);
});

it.each([
  [
    "shop.py",
    "class Cart:\n    def ship(self): ...",
    "views.py",
    "from django.views import View\nclass Page(View):\n    def get(self): self.request.user.ship()",
  ],
  [
    "shop.py",
    "class Cart:\n    def ship(self): ...",
    "views.py",
    "from flask_login import current_user\ncurrent_user.ship()",
  ],
  [
    "shop.js",
    "export class Cart { ship() {} }",
    "page.js",
    "class Page extends React.Component { go() { const { basket } = this.props; basket.ship(); } }",
  ],
  [
    "shop.php",
    "<?php class Cart { function ship() {} }",
    "page.php",
    "<?php class Page extends Controller { function go() { $this->basket->ship(); } }",
  ],
  ["shop.php", "<?php class Cart { function ship() {} }", "page.php", "<?php CartFacade::ship();"],
  ["Cart.kt", "class Cart { fun ship() {} }", "Page.kt", "fun go(binding: MainBinding) { binding.cartView.ship() }"],
  ["shop.js", "Array.prototype.ship = function () {};", "page.js", "[1].ship();"],
])(
  "does not say that nothing calls a method of %s, when a framework's property may (%#)",
  async (home, definition, path, use) => {
    const root = makeFolder({ [home]: definition, [path]: use });
    const { data } = await openNavigator(root).traceCallers({ symbol: "ship" });
    expect(data.items).toMatchObject([{ path, confidence: "ambiguous" }]);
  },
);

it("lists a call on a property that is named after the class, and none on a library's module", () =>
  checkCallers({
    "path.py": "class Path:\n    def <|>exists(self): ...\n    def walk(self): self.exists() # resolved\n",
    "cart.py": "import os\nos.path.exists('a')\n",
  }).then(() =>
    checkCallers({
      "shop.py": "class Cart:\n    def <|>ship(self): ...\n    def close(self): self.ship() # resolved\n",
      "views.py": "from flask import g\ng.cart.ship() # ambiguous\n",
    }),
  ));

it("finds the calls on a library's interface that the repository adds to", () =>
  checkCallers({
    "package.json": '{ "dependencies": { "fastify": "1" } }',
    "types.ts":
      'import "fastify";\ndeclare module "fastify" { interface Checks { <|>verify(): void } interface FastifyInstance extends Checks {} }',
    "app.ts": `import type { FastifyInstance, FastifyReply } from "fastify";
      export function run(app: FastifyInstance, reply: FastifyReply) {
        app.verify(); // ambiguous
        reply.verify();
      }`,
  }));

it("finds a getter that is read on a framework's property", () =>
  checkCallers({
    "shop.py": "class User:\n    @property\n    def <|>weight(self): ...\n    def send(self): self.weight # resolved\n",
    "views.py":
      "from django.views import View\nclass Page(View):\n    def get(self): self.request.user.weight # ambiguous\n",
  }));

it("finds a call on a Go value whose generated type has a field that is named after ours", () =>
  checkCallers({
    "go.mod": "module example.com/shop\nrequire example.com/gen v1.0.0",
    "shop.go": `package shop
import "example.com/gen"
type Cart struct{}
func (Cart) <|>Ship() {}
func run(row gen.Row) {
	row.Cart.Ship() // ambiguous
	row.Parcel.Ship()
}`,
  }));

it("lists a getter that is read on a query's row, in a file that names its class", () =>
  checkCallers({
    "models.py":
      "from django.db import models\nclass Cart(models.Model):\n    @property\n    def <|>weight(self): ...\n    def send(self): self.weight # resolved\n",
    "views.py": "from models import Cart\nCart.objects.get().weight # probable\nsession.next().weight # ambiguous\n",
    "other.py": "from library import load\nload().weight\n",
  }));

it.each([
  [
    "a.ts",
    "export class Config { <|>age() {} }\ndeclare function use<T extends Record<string, any>>(body: (value: T) => void): void;\nuse((value) => value.age()); // ambiguous",
  ],
  [
    "a.swift",
    "class Config { func <|>age() {} }\nfunc with<T: AnyObject>(_ value: T, _ body: (T) -> Void) {}\nfunc f() { with(Config()) { $0.age() } } // ambiguous",
  ],
  [
    "a.go",
    "package a\ntype Config struct{}\nfunc (c Config) <|>Age() {}\nfunc Must[T any](v T, err error) T { return v }\nfunc load() (Config, error) { return Config{}, nil }\nfunc f() { Must(load()).Age() } // resolved",
  ],
])("does not take a type parameter for its bound, in %s", (path, text) => checkCallers({ [path]: text }));

it("allows for the default that a dictionary is given", () =>
  checkCallers({
    "a.py": `class Config:
    def <|>age(self): pass
class Other:
    def age(self): pass
def f(all: dict[str, Other], given):
    all.get("a", given).age() # ambiguous
    all.get("a", None).age()
    all.get("a").age()`,
  }));

it("allows for the other objects that a library was given", () =>
  checkCallers({
    "a.kt": `class Key { fun <|>check() {} }
class Item { fun check() {} }
fun a(all: Map<Key, Item>) = all.filterKeys { it.check(); true } // ambiguous
fun b(all: List<Item>) = all.filter { it.check(); true }`,
  }));
