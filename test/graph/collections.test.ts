// A library's collection may hold objects of two types, and a call on the one must not pass for a call on the other.
import { it } from "vitest";
import { checkCallers } from "./check.js";

it("tells the parts of a tuple apart, and follows each way to assign, in TypeScript", () =>
  checkCallers({
    "a.ts": `class Cart { <|>ship() {} }
      class Box { ship() {} }
      export function run(pair: [Cart, Box], byCart: Map<Cart, Box>, carts: Cart[], cart: Cart) {
        pair[0].ship(); // resolved
        pair[1].ship();
        for (const each of pair) each.ship(); // probable
        for (const key of byCart.keys()) key.ship(); // resolved
        byCart.forEach((box, key) => box.ship());
        let a = new Box(); [a] = carts; a.ship(); // ambiguous
        let b = new Box(); b ??= cart; b.ship(); // ambiguous
        let c = new Box(); for (c of carts) c.ship(); // ambiguous
      }`,
  }));

it("lets a spread replace the keys before it", () =>
  checkCallers({
    "a.js": `const extra = { <|>load() {} };
      const api = { load() {}, ...extra };
      const kept = { ...extra, load() {} };
      api.load(); // probable
      kept.load();`,
  }));

it("loops over a dictionary's keys, and indexes a tuple, in Python", () =>
  checkCallers({
    "a.py": `class Cart:
    def <|>ship(self): ...
class Box:
    def ship(self): ...
def run(by_cart: dict[Cart, Box], pair: tuple[Cart, Box], three: tuple[Box, Box, Box, Cart]):
    for key in by_cart: key.ship() # resolved
    for value in by_cart.values(): value.ship()
    by_cart[key].ship()
    by_cart.get(key).ship()
    pair[0].ship() # resolved
    pair[1].ship()
    first, *rest, last = three
    last.ship() # probable
`,
  }));

it.each([
  [
    "A.java",
    `class Cart { void <|>ship() {} }
    class Box { void ship() {} }
    class A { void run(Map<Cart, Box> byCart) {
      byCart.forEach((key, box) -> key.ship()); // resolved
      byCart.forEach((key, box) -> box.ship());
      byCart.keySet().forEach(key -> key.ship()); // resolved
      byCart.computeIfAbsent(null, key -> { key.ship(); return null; }); // ambiguous
    } }`,
  ],
  [
    "A.cs",
    `class Cart { public int <|>Ship() => 1; }
    class Box { public int Ship() => 1; }
    class A { void Run(Dictionary<Cart, Box> byCart, List<Box> boxes, List<Cart> carts) {
      foreach (var key in byCart.Keys) key.Ship(); // resolved
      foreach (var each in byCart.Values) each.Ship();
      boxes.Join(carts, a => 1, b => b.Ship(), (a, b) => 1); // ambiguous
      boxes.Aggregate(carts[0], (sum, box) => sum.Ship()); // resolved
    } }`,
  ],
  [
    "a.swift",
    `class Cart { func <|>ship() {} }
    class Box { func ship() {} }
    func run(byCart: [Cart: Box], result: Result<Box, Cart>) {
      for key in byCart.keys { key.ship() } // resolved
      byCart.forEach { key, box in key.ship() } // resolved
      result.mapError { $0.ship() } // ambiguous
    }`,
  ],
  [
    "a.cpp",
    `struct Cart { void <|>ship() {} };
    struct Box { void ship() {} };
    void run(std::map<Cart, Box> byCart, std::pair<Cart, Box> pair, std::array<Cart, 3> three) {
      for (auto& [key, box] : byCart) key.ship(); // resolved
      for (auto& [key, box] : byCart) box.ship();
      auto [first, second] = pair;
      first.ship(); // resolved
      second.ship();
      three[0].ship(); // resolved
    }`,
  ],
])("tells a map's keys from its values in %s", (path, text) => checkCallers({ [path]: text }));
