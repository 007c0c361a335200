import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

const PROGRAMS = {
  "Python's class methods": {
    "a.py": `class Cart:
    def <|>__init__(self): pass
    @classmethod
    def make(cls): return cls() # resolved
    def copy(self): return type(self)() # resolved
    def clone(self): return self.__class__() # resolved
    @staticmethod
    def build(cls): return cls()`,
  },
  "`new this`": {
    "a.ts": `export class Cart { <|>constructor() {}
  static make() { return new this(); } // resolved
  copy() { return new this.constructor(); } // resolved
}`,
  },
  "Java's enum constants": {
    "Tint.java": `enum Tint {
  RED(1), // resolved
  BLUE(2) { }, // resolved
  NONE;
  Tint() {}
  <|>Tint(int x) {}
}`,
  },
  "a constructor reference": {
    "Cart.java": "class Cart { <|>Cart(int x) {} }",
    "Shop.java": "class Shop { java.util.function.IntFunction<Cart> make = Cart::new; } // resolved",
  },
  "`super` in a large file": {
    "Base.java": "class Base { <|>Base(int x) {} }",
    "Sub.java": `class Sub extends Base {
  Sub() {
    super(1); // resolved
  }
${"  // Padding makes the file large enough to have its bodies skipped.\n".repeat(80)}}`,
  },
  "C#'s initialisers and target-typed `new`": {
    "a.cs": `class Cart {
  public <|>Cart(int x) {}
  public Cart() : this(1) {} // resolved
}
class Sub : Cart { Sub() : base(2) {} } // resolved
class Shop {
  Cart held = new(1); // resolved
  Cart Spare { get; } = new(1); // resolved
  Cart Make() => new(2); // resolved
  Cart Build() { if (true) { return new(3); } } // resolved
  Shop Copy() => new(4);
}`,
  },
};

it.each(Object.entries(PROGRAMS))("finds the constructor calls that do not spell the class: %s", (_, files) =>
  checkCallers(files),
);

const trace = (files, symbol) => openNavigator(makeFolder(files)).traceCallers({ symbol });

it("counts a Kotlin enum's entries as calls", async () => {
  const { data } = await trace({ "a.kt": "enum class Tint(val x: Int) {\n  RED(1),\n  BLUE(2),\n}" }, "Tint");
  expect(data.items.map(({ line }) => line)).toEqual([2, 3]);
});

it("is partial where a class with no call is extended or handed on", async () => {
  const files = { "Base.java": "class Base { Base() {} }", "Sub.java": "class Sub extends Base {}" };
  const { status, errors } = await trace(files, "Base.Base");
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining("Base is also named in Sub.java.")]);
});

it("names the other uses of a class that has calls, and only those", async () => {
  const files = {
    "cart.ts": "export class Cart { constructor() {} }",
    "made.ts": 'import { Cart } from "./cart";\nnew Cart();',
    "wired.ts": 'import { Cart } from "./cart";\nnew Cart();\ncontainer.register(Cart);',
  };
  for (const symbol of ["Cart", "Cart.constructor"]) {
    const { status, summary } = await trace(files, symbol);
    expect([status, summary]).toEqual(["ok", expect.stringContaining("Cart is also named in wired.ts. ")]);
  }
});

it("takes `super` under a written base for no call of an unrelated constructor", async () => {
  await checkCallers({
    "a.rb": `class Diff
      def <|>initialize; end
    end
    class Record < ActiveRecord::Base; end
    class Issue < Record
      def initialize = super
    end
    class Built < make_base(Diff)
      def initialize = super # ambiguous
    end`,
  });
  await checkCallers({
    "a.py": `class Diff:
    def <|>__init__(self): ...
class Logging: ...
class Parser(Logging):
    def __init__(self): super().__init__()
class Timed(Logging):
    def __init__(self): super().__init__() # ambiguous
class TimedDiff(Timed, Diff): ...`,
  });
});
