// A variable that is declared in a form that is not read would pass for a library's, and its calls would be lost.
import { expect, it } from "vitest";
import { checkCallers } from "./check.js";

it("sees `var` outside its block, and `using` as a declaration", () =>
  checkCallers({
    "cart.ts": "export class Cart { <|>get() {} }\nexport const open = (): Cart => new Cart();",
    "use.ts": `import { Cart, open } from "./cart";
      export async function run(all: Cart[]) {
        using a = open(); a.get(); // resolved
        await using b: Cart = open(), c = open(); c.get(); // resolved
        d.get(); // resolved
        if (all) { var d = open(); }
        for (var e of all) {} e.get(); // resolved
        { let f = open(); var g = new Map(); } g.get();
        onlyAssigned = open(); onlyAssigned.get(); // ambiguous
        localStorage.get();
      }`,
  }));

it("follows the captures of Python's patterns, its type parameters and lazy imports", () =>
  checkCallers({
    "cart.py": "class Cart:\n    def <|>get(self): ...\nclass Order:\n    cart: Cart\n",
    "use.py": `lazy from cart import Cart, Order
type Maybe[T] = T | None
def run[C: Cart](event, carts: list[Cart], bound: C, maybe: Maybe[Cart]):
    bound.get() # resolved
    maybe.get() # resolved
    match event:
        case Cart() as a: a.get() # resolved
        case Order(cart=b): b.get() # resolved
        case dict() as b: b.get()
    match carts:
        case [first, *_]: first.get() # resolved
def narrowed(event):
    match event:
        case Cart(): event.get() # resolved
`,
  }));

it("follows Java's record patterns, `var` parameters and arrays in the style of C", () =>
  checkCallers({
    "Shop.java": `import module java.base;
      class Cart { void <|>get() {} }
      interface Event { record Paid(Cart cart) implements Event {} }
      class Shop {
        void run(Object event, List<Cart> all, Cart some[]) {
          if (event instanceof Event.Paid(Cart a)) a.get(); // resolved
          switch (event) { case Event.Paid(var b) when b != null -> b.get(); // ambiguous
            default -> {} }
          all.forEach((var c) -> c.get()); // resolved
          some[0].get(); // resolved
        }
      }`,
  }));

it("ends a Java pattern's variable with the branch that it guards", () =>
  checkCallers({
    "Shop.java": `class Cart { void <|>ship() {} }
      class Box { void ship() {} }
      class Shop {
        Cart item;
        void run(Object event) {
          if (event instanceof Box item && item != null) item.ship();
          else item.ship(); // resolved
          switch (event) { case Box item -> item.ship();
            default -> item.ship(); } // resolved
          if (!(event instanceof Box item)) return;
          item.ship();
        }
      }`,
  }));

it("reads a dependency in a Python annotation outside the function", () =>
  checkCallers({ "a.py": "def <|>db(): ...\ndef show(db: Annotated[Session, Depends(db)]): ... # resolved\n" }));

it("follows C#'s patterns, indexers, queries and aliases", () =>
  checkCallers({
    "Shop.cs": `using Carts = System.Collections.Generic.List<Cart>;
      class Cart { public int <|>Add() => 1; }
      class Order { public Cart Cart; public Order Last; }
      class Base(int count);
      class Shop(Cart given) : Base(given.Add()) { // resolved
        int this[Cart key] => key.Add(); // resolved
        Cart Own { get => field; set { field.Add(); } } // resolved
        void Run(Order order, Cart[] all, Carts more) {
          if (order is { Last.Cart: var a }) a.Add(); // resolved
          if (all is [_, .. var rest] whole) { rest[0].Add(); // resolved
            whole[0].Add(); } // resolved
          var n = order switch { { Cart: { } b } => b.Add(), _ => 0 }; // resolved
          switch (order) { case { Cart: var c }: c.Add(); break; } // resolved
          foreach ((int key, Cart d) in pairs) d.Add(); // resolved
          var q = from each in all select each into e select e.Add(); // resolved
          more[0].Add(); // resolved
          new { Held = given }.Held.Add(); // ambiguous
        }
      }`,
  }));

const extensions = (mark) => ({
  "Cart.cs": `class Cart { public int ${mark("Total")}() => 1; }`,
  "Extensions.cs": `static class Extensions {
    extension(Cart cart) {
      public int ${mark("Doubled")}() => cart.Total() * 2;${mark("", "Total")}
      public bool ${mark("IsFree")} => cart.Total() == 0;${mark("", "Total")}
    }
    extension<T>(List<T> all) where T : class { public T ${mark("Second")}() => all[1]; }
    extension(Cart) { public static Cart ${mark("Empty")}() => new Cart(); }
  }`,
  "Shop.cs": `class Shop { void Run(Cart cart, List<Cart> all) {
    cart.Doubled();${mark("", "Doubled")}
    var free = cart.IsFree;${mark("", "IsFree")}
    all.Second();${mark("", "Second")}
    Cart.Empty();${mark("", "Empty")}
  } }`,
});

it.each([
  ["Total", "resolved"],
  ["Doubled", "resolved"],
  ["Second", "resolved"],
  ["Empty", "resolved"],
  ["IsFree", "ambiguous"],
])("reads %s in or through C#'s extension blocks", (name, confidence) =>
  checkCallers(
    extensions((declared, used) => (used === name ? ` // ${confidence}` : declared === name ? `<|>${name}` : declared)),
  ),
);

it("follows Kotlin's setters, backing fields, context parameters and `do` loops", () =>
  checkCallers({
    "Shop.kt": `class Cart { fun <|>get() = true }
      context(cart: Cart)
      fun pay() { cart.get() } // resolved
      class Shop {
        var last: Cart = Cart()
          set(next) {
            next.get() // resolved
            field.get() // resolved
          }
        fun drain() { do { val one = Cart() } while (one.get()) } // resolved
      }`,
  }));

it("follows Swift's captures, observers, and patterns in `catch` and `for`", () =>
  checkCallers({
    "Shop.swift": `class Cart { func <|>append() {} }
      enum Event { case paid(Cart) }
      class Shop {
        var last: Cart {
          willSet { newValue.append() } // resolved
          didSet(old) { old.append() } // resolved
        }
        func run(events: [Event]) {
          let later = { [kept = last] in kept.append() } // resolved
          for case .paid(let a) in events { a.append() } // resolved
          do {} catch Event.paid(let b) { b.append() } // resolved
          catch let c as Cart { c.append() } // resolved
        }
      }`,
  }));

it("follows a capture of C++, and the statement before a range", () =>
  checkCallers({
    "shop.cpp": `struct Cart { void <|>clear() {} };
      void run(Cart cart, int* all) {
        auto later = [kept = cart]() mutable { kept.clear(); }; // resolved
        for (Cart first; auto each : all) first.clear(); // resolved
      }`,
  }));

it("reads the hooks of a PHP property", () =>
  checkCallers({
    "User.php": `<?php class User {
      public string $name { get => $this->clean(); // resolved
        set { $this->clean(); } } // resolved
      function __construct(final public string $mail { set => $this->clean(); }) {} // resolved
      function <|>clean() { return clone($this, ["name" => ""]); }
    }`,
  }));

it("reads Go's generic methods and `new` of a value", async () => {
  const [, inner] = await checkCallers({
    "go.mod": "module shop",
    "shop.go": `package shop
type Cart struct{}
func (c Cart) Map[T any](give func() T) T { return give() }
func (c Cart) <|>Ship() int { return 1 }
func open() Cart { return Cart{} }
func run() {
	new(open()).Ship() // resolved
	_ = new(open().Ship() + 1) // resolved
}`,
  });
  expect(inner.caller).toBe("run");
});

it("doubts a JavaScript variable that is given an unknown value elsewhere", () =>
  checkCallers({
    "a.js": `class Mail { send() {} }
      export class Text { <|>send() {} }
      function swapped(other) { let x = new Mail(); (() => { x = other; })(); x.send(); } // ambiguous
      function taken(pair) { let x = new Mail(); [x] = pair; x.send(); } // ambiguous
      function looped(all) { let x = new Mail(); for (const y of all) { x.send(); x = y; } } // ambiguous
      function kept() { let x = new Mail(); x = new Mail(); x = null; x.send(); }`,
  }));

it("sees what Python's next turn, an inner function or a default gives a variable", () =>
  checkCallers({
    "a.py": `class Mail:
    def send(self): ...
class Text:
    def <|>send(self): ...
def looped(all):
    x = None
    x = Mail()
    for y in all:
        x.send() # ambiguous
        x = y
def swapped(other):
    x = Mail()
    def swap():
        nonlocal x
        x = other
    x.send() # ambiguous
def kept(all):
    x = Mail()
    x.send()
    x = Text()`,
  }));

it("reads each of PHP's ways to assign", () =>
  checkCallers({
    "a.php": `<?php
      class Mail { function send() {} }
      class Text { function <|>send() {} }
      function a() { $x = new Mail(); [, $x] = [new Mail(), new Text()]; $x->send(); } // probable
      function b($p) { $x = new Mail(); list('a' => $x) = $p; $x->send(); } // ambiguous
      function c($p) { $x = $p ? new Mail() : null; $x ??= new Text(); $x->send(); } // probable
      function d($p) { $x = new Mail(); while ($p) { $x->send(); $x = new Text(); } } // ambiguous
      function e() { $x = new Mail(); run(function () use (&$x) { $x = new Text(); }); $x->send(); } // ambiguous
      function f() { $x = new Mail(); run(function () use ($x) { $x = new Text(); }); $x->send(); }
      function g($p) { $x = new Mail(); foreach ($p as [$x]) $x->send(); } // ambiguous
      function h() { static $x = new Text(); $x->send(); } // resolved`,
  }));

it("binds the names in Ruby's patterns, and sees a loop's next turn", () =>
  checkCallers({
    "a.rb": `class Mail; def deliver; end; end
      class Text; def <|>deliver; end; end
      def tested(event)
        x = Mail.new
        case event
        in [Text => x] then x.deliver # probable
        end
      end
      def looped(more)
        x = Mail.new
        while more
          x.deliver # ambiguous
          x = Text.new
        end
      end`,
  }));

it("ends a variable where its language does", async () => {
  await checkCallers({
    "M.java": `class Mail { void <|>send() {} }
      class Text implements AutoCloseable { void send() {} public void close() {} }
      class M { Mail x; void f() { try (Text x = new Text()) { x.send(); }
        catch (Exception e) { x.send(); } // resolved
        finally { x.send(); } } } // resolved`,
  });
  await checkCallers({
    "M.swift": `class Mail { func <|>send() {} }
      class Text { func send() {} }
      class M { var x = Mail()
        func f(o: Text?) {
          guard let x = o, x.send() == () else {
            return x.send() // resolved
          }
          x.send()
        } }`,
  });
});

it("takes a C++ prototype inside a function for no variable", () =>
  checkCallers({
    "a.cpp": "void <|>drain(int) {}",
    "b.cpp": "void run() {\n  void drain(int); // ambiguous\n  drain(1); // resolved\n}",
  }));
