// What a library gives is guessed to be made of the objects that it was given.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

/** Each language has `Cart` and `Order` with a method `ship`. Each line of `uses` calls the cart's. */
const LANGUAGES = {
  "a.tsx": {
    head: `import React, { createContext, useContext, useMemo, useRef, useState, forwardRef } from "react";
      import { sortBy, filter, tap, Model } from "library";
      class Cart extends Model { ship() {} }
      class Order { ship() {} }
      interface Props { item: Cart; all: Cart[] }
      const Context = createContext<Cart>();
      declare function load(): Promise<Cart>;`,
    uses: `useContext(Context).ship();
      const [held] = useState<Cart>(); held.ship();
      useRef<Cart>().current.ship();
      useMemo(() => new Cart(), []).ship();
      const A: React.FC<Props> = ({ item }) => item.ship();
      forwardRef<HTMLElement, Props>((props) => props.item.ship());
      class B extends React.Component<Props> { run() { this.props.item.ship(); } }
      (all: Cart[]) => sortBy(all, "id")[0].ship();
      (all: Cart[]) => filter(all, (each) => each.ship());
      (all: Props[]) => all.flatMap((each) => each.all).forEach((each) => each.ship());
      load().then((each) => each.ship());
      (stream: Observable<Cart>) => stream.pipe(tap((each) => each.ship()));
      function* each() { yield new Cart(); } for (const cart of each()) cart.ship();
      new Model(new Cart()).inner.ship();
      (await Cart.scope("open").findByPk(1)).ship();`,
  },
  "a.py": {
    head: `from library import Model, Session, select
class Cart(Model):
    def ship(self): ...
class Order:
    def ship(self): ...
carts: list[Cart]
session: Session`,
    uses: `max(carts).ship()
{"a": Cart()}[key].ship()
for at, cart in enumerate(carts): cart.ship()
sorted(carts, key=lambda each: each.ship())
session.scalars(select(Cart).where()).first().ship()
Cart.objects.filter(open=True).first().ship()`,
  },
  "A.java": {
    head: `class Cart { void ship() {} }
      class Order { void ship() {} }
      interface Carts extends JpaRepository<Cart, Long> {}
      class A { void run(Cart cart, Carts carts, Map<String, Cart> byName) {`,
    uses: `Optional.ofNullable(cart).ifPresent(each -> each.ship());
      carts.findById(1L).orElseThrow().ship();
      byName.entrySet().forEach(entry -> entry.getValue().ship());
      mock(Cart.class).ship(); } }`,
  },
  "A.cs": {
    head: `class Cart { public void ship() {} }
      class Order { public void ship() {} public List<Cart> Carts; }
      class A { void Run(List<Order> orders, Mock<Cart> mock) {`,
    uses: `orders.SelectMany(each => each.Carts).First().ship();
      mock.Object.ship();
      Substitute.For<Cart>().ship(); } }`,
  },
  "A.kt": {
    head: `class Cart { fun ship() {} }
      class Order { fun ship() {} }
      fun run(carts: List<Cart>, state: StateFlow<Cart>) {`,
    uses: `carts.maxByOrNull { 1 }?.ship()
      val now by state.collectAsState(); now.ship()
      remember { Cart() }.ship() }`,
  },
  "a.rs": {
    head: `struct Cart; impl Cart { fn ship(&self) {} }
      struct Order { cart: Cart } impl Order { fn ship(&self) {} }
      fn run(orders: Vec<Order>, carts: Vec<Cart>) {`,
    uses: `orders.iter().map(|each| &each.cart).for_each(|each| each.ship());
      let all: Vec<_> = carts.into_iter().collect(); all[0].ship();
      serde_json::from_str::<Cart>("").unwrap().ship(); }`,
  },
  "a.php": {
    head: `<?php class Cart extends \\Library\\Model { function ship() {} }
      class Order { function ship() {} }`,
    uses: `Cart::where('open', true)->firstOrFail()->ship();
      foreach (Cart::query()->get() as $cart) $cart->ship();`,
  },
};

const MANIFESTS = { "package.json": '{"dependencies":{"react":"1","library":"1"}}', "requirements.txt": "library" };

const callersIn = (files, symbol) => openNavigator(makeFolder({ ...MANIFESTS, ...files })).traceCallers({ symbol });
const linesOf = ({ data }) => data.items.map(({ line, confidence }) => `${line} ${confidence}`);

it.each(Object.entries(LANGUAGES))("follows a receiver back through a library in %s", async (path, { head, uses }) => {
  const first = head.split("\n").length + 1;
  const files = { [path]: `${head}\n${uses}\n` };
  const lines = uses.split("\n").map((_, at) => first + at);
  expect(linesOf(await callersIn(files, "Cart.ship"))).toEqual(lines.map((line) => `${line} probable`));
  // The guess rules no other class out.
  const other = await callersIn(files, "Order.ship");
  expect(JSON.stringify([other.data.items, other.errors])).toContain(path);
  expect(linesOf(other).filter((each) => !each.endsWith("ambiguous"))).toEqual([]);
});

it.each([
  ["two classes that have the member", "pick(new Cart(), new Order()).ship();"],
  ["what a class has from its base", "new Cart().related().ship();"],
  ["a callback that takes an error", "load(new Cart()).catch((error) => error.ship());"],
])("makes no guess from %s", async (_, use) => {
  const head = `import { pick, load, Model } from "library";
    class Cart extends Model<Cart> { ship() {} }\nclass Order { ship() {} }`;
  expect(linesOf(await callersIn({ "a.ts": `${head}\n${use}` }, "Cart.ship"))).toEqual(["4 ambiguous"]);
});

it("follows a Django relation that names its model in a string", async () => {
  const models = `from library import models
class Cart(models.Model):
    def ship(self): ...
class Order(models.Model):
    cart = models.ForeignKey("shop.Cart", models.CASCADE)
    def ship(self): self.cart.ship()`;
  expect(linesOf(await callersIn({ "models.py": models }, "Cart.ship"))).toEqual(["6 resolved"]);
});

it("chooses among the overloads of a guessed class", async () => {
  const files = {
    "A.kt": `class Cart { fun ship(count: Int) {}\nfun ship(name: String) {} }
      class Order { fun ship(count: Int) {} }
      fun run() { remember { Cart() }.ship(1)\nremember { Cart() }.ship("a") }`,
  };
  const reply = await openNavigator(makeFolder(files)).traceCallers({ symbol: "Cart.ship", path: "A.kt", line: 1 });
  expect(linesOf(reply)).toEqual(["4 probable"]);
});

it("doubts a standard name on what a library was given, in a file that never names the class", async () => {
  const files = {
    "Cart.java": "class Cart { int get(String key) { return 1; } }",
    "Shop.java": "import library.Cache;\nclass Shop { Cache<String, Cart> carts; Cache<String, String> names; }",
    "Page.java": `class Page { void show(Shop shop) { shop.carts.load("a").get("b");
      shop.names.load("a").get("b"); } }`,
  };
  expect(linesOf(await callersIn(files, "Cart.get"))).toEqual(["1 ambiguous"]);
});
