// Fields, constants and cases are also used where no expression stands: as keys, labels, patterns and a macro's tokens.
import { expect, it } from "vitest";
import { checkCallers } from "./check.js";

const GO_MOD = { "go.mod": "module shop" };

it("binds the keys of Go's literals", async () => {
  await checkCallers({
    ...GO_MOD,
    "cart.go": "package shop\ntype Cart struct { <|>Total int }\ntype Order struct { Total int }\ntype Carts []Cart",
    "use.go": `package shop
      var a = Cart{Total: 1} // resolved
      var b = Order{Total: 1}
      var c = []*Cart{{Total: 1}} // resolved
      var d = Carts{{Total: 1}} // resolved`,
  });
  await checkCallers({
    ...GO_MOD,
    "state.go": "package shop\nconst <|>StateOpen = 1\ntype Flags struct { StateOpen bool }",
    "use.go": `package shop
      var a = map[int]string{StateOpen: "open"} // resolved
      var b = Flags{StateOpen: true}`,
  });
});

const CARGO = { "Cargo.toml": '[package]\nname = "shop"' };

it("binds the names in Rust's patterns and macros", async () => {
  await checkCallers({
    ...CARGO,
    "src/lib.rs": `enum Event { <|>Paid(u8), Lost }
      enum Other { Paid(u8) }
      fn run(event: Event, other: Other) {
        match event { Event::Paid(_) => {} _ => {} } // resolved
        let Other::Paid(_) = other;
        let all = vec![Event::Paid, Event::Lost]; // resolved
      }`,
  });
  await checkCallers({
    ...CARGO,
    "src/lib.rs": `struct Cart { <|>total: u8 }
      struct Order { total: u8 }
      fn run(cart: Cart, order: Order) {
        let Cart { total, .. } = cart; // resolved
        let Order { total: sum } = order;
        assert!(cart.total > 0); // resolved
        assert!(order.total > 0);
      }`,
  });
  await checkCallers({
    ...CARGO,
    "src/lib.rs": `const <|>LIMIT: u8 = 1;
      fn run(count: u8) {
        match count { LIMIT => {} _ => {} } // resolved
        println!("at most {LIMIT:>3}"); // resolved
      }`,
  });
});

it("finds a Rust macro through `macro_use`, apart from a function of its name", () =>
  checkCallers({
    ...CARGO,
    "src/lib.rs": "#[macro_use]\nmod macros;\nmod cart;",
    "src/macros.rs": "macro_rules! <|>current { () => { 1 } }",
    "src/cart.rs": `fn current() {}
      fn run() {
        current();
        current!(); // resolved
        assert_eq!(current!(), 1); // resolved
      }`,
  }));

it("binds the cases in Swift's patterns", () =>
  checkCallers({
    "A.swift": `enum Tab { case <|>settings, home }
      enum Menu { case settings }
      func run(tab: Tab, menu: Menu) {
        switch tab { case .home, .settings: break } // resolved
        switch menu { case .settings: break }
        if case .settings = tab {} // resolved
      }`,
  }));

it.each([
  [
    "A.kt",
    "data class Cart(val <|>total: Int)\nclass Order(val total: Int)",
    "val a = Cart(total = 1) //",
    "val b = Order(total = 1)",
  ],
  [
    "A.swift",
    "struct Cart { var <|>total: Int }\nstruct Order { var total: Int }",
    "let a = Cart(total: 1) //",
    "let b = Order(total: 1)",
  ],
  [
    "a.py",
    "@dataclass\nclass Cart:\n    <|>total: int\nclass Order:\n    total: int",
    "Cart(total=1) #",
    "Order(total=1)",
  ],
  [
    "a.cpp",
    "struct Order { int total; Order() : total(0) {} };\nstruct Cart { int <|>total; };",
    "auto a = Cart{.total = 1}; //",
    "",
  ],
  ["b.cpp", "struct Cart { int <|>total; Cart(); };", "Cart::Cart() : total{0} {} //", ""],
  ["a.tsx", "interface Props { <|>total: number }\nconst Cart = (props: Props) => null;", "<Cart total={1} />; //", ""],
  ["a.ts", "export const <|>schema = {};", "type Input = Infer<typeof schema>; //", ""],
  [
    "a.php",
    "<?php class Cart { private int $<|>total;\nfunction set(int $total) {",
    "$this->total = 1; } } //",
    "$total = 2;",
  ],
])("binds the label, key or type query that names a definition in %s", async (path, head, use, other) => {
  expect(await checkCallers({ [path]: `${head}\n${use} resolved\n${other}\n` })).toHaveLength(1);
});

it("takes a label for no field where a constructor has the parameter", () =>
  checkCallers({
    "a.py": `class Cart:
    <|>total: int
    def __init__(self, total): ...
Cart(total=1) # ambiguous`,
  }));

it("takes Kotlin's accessor for no call of `get`", () =>
  checkCallers({
    "A.kt": `class Setting { fun <|>get() = 1
      val next: Int
        get() = 2 }
      fun run(setting: Setting) = setting.get() // resolved`,
  }));

it("reads the flags of Rust's `bitflags!`, and what a type's `Index` gives", async () => {
  await checkCallers({
    ...CARGO,
    "src/lib.rs": `bitflags! {
    pub struct Access: u32 {
        const <|>WRITE = 1 << 1;
        const ALL = Self::WRITE.bits() | 1; // resolved
    }
}
fn run(mode: Access) { mode.contains(Access::WRITE); } // resolved`,
  });
  await checkCallers({
    ...CARGO,
    "src/lib.rs": `struct Node { <|>child: u8 }
      struct Tree;
      impl Index<usize> for Tree { type Output = Node; fn index(&self, at: usize) -> &Self::Output { todo!() } }
      fn run(tree: Tree) { tree[0].child; } // resolved`,
  });
});

it("takes no name on a line that does not parse for another symbol", () =>
  checkCallers({
    ...CARGO,
    "src/lib.rs": "enum Setting { <|>LongHelp }\nfn run() { let a = [1 => LongHelp]; } // ambiguous",
  }));

it("binds the macros that C's conditions test", () =>
  checkCallers({
    "config.h": "#define <|>HAS_POLL 1",
    "a.c": `#include "config.h"
#if defined(HAS_POLL) && !OLD // resolved
#endif // HAS_POLL`,
  }));

it("lets a Python class's body name its own members, and a variable be a base", async () => {
  await checkCallers({
    "a.py": `OPEN = 0
class Order:
    <|>OPEN = OPEN
    STATES = [OPEN] # resolved
    def close(self, state=OPEN): # resolved
        return OPEN`,
  });
  await checkCallers({ "a.py": "<|>Base = load('Base')\nclass Cart(Base): ... # resolved" });
});

it("counts Ruby's instance variable for its attribute", () =>
  checkCallers({
    "cart.rb": `class Cart
      attr_reader :<|>unit_price
      def reset = @unit_price = 0 # resolved
    end`,
    "other.rb": `class Gift < Cart
      def free? = @unit_price.zero? # resolved
    end
    class Order
      def reset = @unit_price = 0
    end`,
  }));

it("does not follow a copy of a plain constant", () =>
  checkCallers({
    "a.ts": `export const <|>LIMIT = 5;
      export const rule = { id: LIMIT }; // resolved
      export const run = (task) => task.id;`,
  }));

it.each([
  ["cs", "class Cart { private protected int <|>total; }", "class Gift : Cart { int Get() => total; }"],
  ["cs", "class Cart { public int <|>Total { get; private set; } }", "class Use { int Get(Cart cart) => cart.Total; }"],
  ["cs", "partial class Cart { private int <|>total; }", "partial class Cart { int Get() => total; }"],
  ["kt", "class Cart { var <|>total = 0\n private set }", "fun get(cart: Cart) = cart.total"],
  ["kt", "class Cart private constructor(val <|>total: Int)", "fun get(cart: Cart) = cart.total"],
  ["swift", "class Cart { private(set) var <|>total = 0 }", "func get(cart: Cart) -> Int { cart.total }"],
  ["swift", "class Cart { fileprivate(set) var <|>total = 0 }", "func get(cart: Cart) -> Int { cart.total }"],
])("finds a member that is only partly private, in %s: %s", async (extension, cart, use) => {
  const files = { [`Cart.${extension}`]: cart, [`Use.${extension}`]: `${use} // resolved` };
  expect(await checkCallers(files)).toHaveLength(1);
});
