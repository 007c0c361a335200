import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

describe("Swift callers", () => {
  it("tells methods apart by their labels, across a module's files", () =>
    checkCallers({
      "Sources/App/Robot.swift": `struct Robot {\n  func move(by steps: Int) {}\n}`,
      "Sources/App/Robot+Moves.swift": `extension Robot {
  func <|>move(to place: Int, then done: () -> Void = {}) {}
  func home() { move(to: 0) } // resolved
}`,
      "Sources/App/main.swift": `func run(spare: Robot?) {
  let robot = Robot()
  robot.move(to: 1) { } // resolved
  robot.move(by: 1)
  guard let other = spare else { return }
  other.move(to: 2) // resolved
}`,
    }));

  it("finds a protocol's extension, and dispatches to what conforms", () =>
    checkCallers({
      "A.swift": `protocol Shape { func area() -> Int }
extension Shape {
  func double() -> Int { 2 * area() } // probable
}
struct Square {}
extension Square: Shape {
  func <|>area() -> Int { 1 }
}
struct Farm { func area() -> Int { 3 } }
func all(shapes: [Square], farm: Farm) {
  shapes.map { $0.area() } // resolved
  farm.area()
}`,
    }));

  it("finds an initialiser by its labels, however it is called", () =>
    checkCallers({
      "A.swift": `struct Tag {
  init(id: Int) {}
}
extension Tag {
  <|>init(name: String) { self.init(id: 1) }
}
func take(tag: Tag) {}
func make() {
  Tag(name: "a") // resolved
  Tag(id: 1)
  take(tag: .init(name: "b")) // resolved
}`,
    }));

  it("gives a library's type the members of a protocol that an extension adopts", () =>
    checkCallers({
      "A.swift": `protocol Named {}
extension Named {
  func <|>label() {}
}
extension URL: Named {}
func show(url: URL, date: Date) {
  url.label() // resolved
}`,
    }));

  it("takes a method's bare name for a value, unless a property has that name", () =>
    checkCallers({
      "A.swift": `struct Pages {
  func <|>index(page: Int) {}
  func boot() {
    [1].forEach(index) // resolved
  }
}
struct Row {
  var index = 0
  func show() { print(index) }
}`,
    }));

  it("accepts a name with its labels", async () => {
    const root = makeFolder({
      "A.swift": `func move(to place: Int) {}\nfunc move(by step: Int) {}\nfunc run() {\n  move(to: 1)\n  move(by: 2)\n}\n`,
    });
    const { data } = await openNavigator(root).traceCallers({ symbol: "move(by:)" });
    expect(data.items.map(({ line }) => line)).toEqual([5]);
  });

  it("adds to a library's type, and counts the reads of a computed property", () =>
    checkCallers({
      "A.swift": `extension String {
  var <|>slug: String { self }
}
struct Post { var slug: String }
func show(title: String, post: Post) {
  print(title.slug) // resolved
  print(post.slug)
  print(Locale.current.identifier.slug) // probable
}`,
    }));
});

it("follows a subscript, a collection's first item, and a literal's type", () =>
  checkCallers({
    "Sources/App/Pen.swift": `struct Pen {
  func <|>draw(_ width: Int) {}
  func draw(_ name: String) {}
}
struct Brush { func draw(_ width: Int) {} }
struct Box { subscript(at: Int) -> Pen { Pen() } }
func run(box: Box, pens: [Pen]) {
  box[0].draw(1) // resolved
  pens.first?.draw(1) // resolved
  pens.first?.draw("thin")
}`,
  }));

it("finds an initialiser that is inherited, or named by its labels", () =>
  checkCallers({
    "Sources/App/Base.swift": `class Base {
  <|>init(tag: Int) {}
  init(name: String) {}
}
class Heir: Base {}
let a = Heir(tag: 1) // resolved
let b = Heir(name: "b")
let c = [1].map(Base.init(tag:)) // resolved
let d = ["d"].map(Base.init(name:))`,
  }));

it("tells overloads by a closure's parameters and by an inferred member, and lists a tie as ambiguous", () =>
  checkCallers({
    "Oven.swift": `enum Heat { case low }
enum Fuel { case gas(Int) }
struct Oven {
  func <|>set(_ heat: Heat, then done: (Int) -> Void) {}
  func set(_ fuel: Fuel, then done: (Int) -> Void) {}
  func set(_ heat: Heat, then done: (Int, Int) -> Void) {}
}
struct Kitchen {
  var ovens = [Oven]()
  func find(_ name: String) -> Oven? { nil }
  func run() throws {
    ovens[0].set(.low) { a in } // resolved
    ovens[0].set(.gas(1)) { a in }
    ovens[0].set(.low) { a, b in }
    ovens[0].set(fromLibrary()) { a in } // ambiguous
    if let find = find("a") {} else if let other = find("b") {
      let done: Void = try other.set(.low) { [self] a in } // resolved
    }
  }
}`,
  }));

it("follows an extension of a library's type, as a value and by its labels", () =>
  checkCallers({
    "Text.swift": `extension String {
  var clean: String { self }
  static func <|>clean(from text: String) -> String { text }
  static func clean(or text: String) -> String { text }
}
func run(all: [String]) {
  all.map(String.clean(from:)) // resolved
  library { $0.clean(or: "") }
  library { $0.clean(from: "") } // probable
}`,
  }));

it("takes an array's literal and a sendable closure for what they are, and a fold's result for no item", () =>
  checkCallers({
    "Tray.swift": `struct Bun {}
struct Tray: Equatable {
  func <|>fill(_ buns: [Bun], then done: @escaping @Sendable (Int) throws -> Void) {}
}
func run(tray: Tray, buns: [Bun]) {
  tray.fill([Bun()]) { count in } // resolved
  buns.reduce(into: tray) { tray, bun in tray.fill([bun]) { count in } } // resolved
}`,
  }));

it("types what a pattern, a fold, a result and a module's name give", () =>
  checkCallers({
    "Sources/Shop/Cart.swift": `struct Cart { func <|>total() {} }
struct Bill { func total() {} }
enum Order { case open(id: Int, cart: Cart), paid(Bill) }
extension Int { static let basket = Cart() }`,
    "Sources/Shop/Use.swift": `func use(order: Order, a: Cart?, b: Bill?, result: Result<Cart, Error>, own: Shop.Cart) throws {
  if case let .open(id: _, cart: held) = order { held.total() } // resolved
  switch (a, b) {
  case let (first?, second?):
    first.total() // resolved
    second.total()
  }
  if case .success(let held) = result { held.total() } // resolved
  try result.get().total() // resolved
  own.total() // resolved
  Int.basket.total() // resolved
  [1].reduce(into: Cart()) { sum, _ in sum.total() } // resolved
}`,
  }));

it("tells an asynchronous overload by the function around the call", () =>
  checkCallers({
    "a.swift": `struct Pool {
  func read(_ key: Int) {}
  func <|>read(_ key: Int) async {}
  func now() { read(1) }
  func later() async { await read(1) } // resolved
  func soon() { Task { await read(1) } } // resolved
}`,
  }));

it("types a closure's parameter that a protocol's extension declares as Self", () =>
  checkCallers({
    "a.swift": `protocol Refinable {}
extension Refinable {
  func with(_ update: (inout Self) throws -> Void) rethrows -> Self { self }
}
struct Cart { func <|>total() {} }
struct Bill { func total() {} }
struct Order<Item> { var cart: Cart }
extension Order: Refinable {}
extension Order: Equatable {
  func check() -> Self {
    with {
      $0.cart.total() // resolved
    }
  }
}`,
  }));

it("tells overloads by the result that is wanted, and leaves open what nothing tells", () =>
  checkCallers({
    "a.swift": `func load(_ key: Int) -> String { "" }
func <|>load(_ key: Int) -> Bool { true }
func flag() -> Bool { return load(1) } // resolved
func text() -> String { load(1) }
let cast = load(1) as Bool // resolved
func other() { print(load(1)) } // ambiguous`,
  }));

it("tells overloads by their bounds, by arithmetic and by being static", () =>
  checkCallers({
    "a.swift": `struct Box {
  func put<T: BinaryInteger & SignedInteger>(_ value: T) {}
  func <|>put<T: BinaryInteger & UnsignedInteger>(_ value: T) {}
  static func put<T: BinaryInteger & UnsignedInteger>(_ value: T) {}
  func use(a: Int8, b: UInt8) {
    put(a)
    put(2 * b &+ b) // resolved
    Box.put(b)
  }
}`,
  }));

it("names a method without its backticks", () =>
  checkCallers({ "a.swift": "struct A { func <|>`is`() {} }\nA().is() // resolved" }));

it("knows the elements of a collection in its extension, and reads on after a string that opens a comment", () =>
  checkCallers({
    "a.swift": `struct Cart { func <|>total() {} }
struct Bill { func total() {} }
let opening = "/*"
extension [Cart] { func sums() { map { $0.total() } } } // resolved
extension Array where Element == Bill { func sums() { map { $0.total() } } }
let closing = "*/"`,
  }));

it("takes a requirement and its default for one method", () =>
  checkCallers({
    "a.swift": `protocol Monitor {\n  func <|>began(_ id: Int)\n}
extension Monitor {\n  public func began(_ number: Int) {}\n}
func use(monitor: Monitor) { monitor.began(1) } // probable`,
  }));

it("knows the items of a view's list, of an enumeration and of the environment", () =>
  checkCallers({
    "A.swift": `struct Cart { func <|>total() {} }
struct Bill { func total() {} }
struct Screen {
  @Environment(Cart.self) private var current
  func show(all: [Cart]) {
    current.total() // resolved
    ForEach(all) { each in each.total() } // resolved
    for (_, each) in all.enumerated() { each.total() } // resolved
    for (each, _) in zip(all, [1]) { each.total() } // resolved
  }
}`,
  }));

it("takes the labels of an enum case's values", () =>
  checkCallers({
    "Route.swift": "enum Route {\n  case <|>detail(id: String, Int)\n}\nfunc go(to: Route) {}",
    "Use.swift": 'func f() {\n  go(to: .detail(id: "a", 1)) // resolved\n}',
  }));

it("weighs an initialiser against those of the type's other extensions", () =>
  checkCallers({
    "Sum.swift": "struct Sum { init(_ cents: Int) {} }\ntypealias Total = Sum",
    "Text.swift":
      'extension Sum {\n  <|>init(_ text: String) {}\n  static func none() -> Sum { Self("0") } // resolved\n}',
    "Use.swift": `func f(count: Int, name: String) {
  Sum(count)
  Sum(name) // resolved
  Total(name) // resolved
}`,
  }));

it("finds the calls of an initialiser that is added to a library's type", async () => {
  await checkCallers({
    "Hex.swift": "extension Data {\n  <|>init(hex: String) {}\n}",
    "Use.swift": 'func f() {\n  Data(hex: "00") // resolved\n  Data(count: 1)\n}',
  });
  await checkCallers({
    "Sum.swift": "struct Sum {}\nextension String {\n  <|>init(_ sum: Sum) {}\n}",
    "Use.swift": "func f(sum: Sum) {\n  String(sum) // resolved\n  String(1)\n  String(other()) // ambiguous\n}",
  });
});

it("finds an initialiser that a protocol gives to a type with others of its own", () =>
  checkCallers({
    "A.swift": `protocol Parsed {}
extension Parsed { <|>init(text: String) {} }
struct Key: Parsed { init(bits: Int) {} }
func f() {
  Key(text: "a") // resolved
  Key(bits: 1)
}`,
  }));

it("tells overloads apart by the items of a collection, by a slice and by the literals that a type takes", async () => {
  await checkCallers({
    "A.swift": `struct Cart {}\nstruct Bill {}
func <|>pack(_ all: [Cart]) {}
func pack(_ all: [Bill]) {}
func pack(_ all: ArraySlice<Cart>) {}
func f(carts: [Cart], bills: [Bill]) {
  pack(carts) // resolved
  pack(bills)
  pack(carts[0..<2])
}`,
  });
  await checkCallers({
    "A.swift": `struct Vector: ExpressibleByArrayLiteral {}
func <|>max(_ a: Vector, _ b: Vector) -> Vector { a }
func f(v: Vector) {
  max(v, [1]) // resolved
  max(1, other()) // ambiguous
}`,
  });
});

it("counts a closure's unnamed parameters", () =>
  checkCallers({
    "A.swift": `func <|>visit(_ body: (Int) -> Void) {}
func visit(_ body: (Int, Int) -> Void) {}
func f() {
  visit { print($0, [1].map { $1 }) } // resolved
  visit { print($0, $1) }
}`,
  }));

it("picks the extension whose where clause the type's arguments meet", () =>
  checkCallers({
    "Node.swift":
      "struct Node<Context> {}\nenum Head {}\nenum Body {}\nfunc head(_ n: Node<Head>) {}\nfunc body(_ n: Node<Body>) {}",
    "Head.swift":
      "extension Node where Context == Head {\n  static func <|>title(_ text: String) -> Node { Node() }\n}",
    "Body.swift": "extension Node where Context == Body {\n  static func title(_ text: String) -> Node { Node() }\n}",
    "Use.swift": 'func f() {\n  head(.title("a")) // resolved\n  body(.title("a"))\n}',
  }));

it("follows a value through tuples, a generic's closure, a generic's static member and a test's unwrapping", () =>
  checkCallers({
    "A.swift": `struct Cart { func <|>total() {} }
struct Bill { func total() {} }
struct Shop<Item> { static func cart() -> Cart { Cart() } }
func pair() -> (cart: Cart, bill: Bill) {}
func locked<Result>(times: Int = 1, _ work: () -> Result) -> Result { work() }
func f(maybe: Cart?) throws {
  pair().cart.total() // resolved
  pair().0.total() // resolved
  pair().bill.total()
  locked { Cart() }.total() // resolved
  let made = Shop<Int>.cart()
  made.total() // resolved
  let sure = try XCTUnwrap(maybe)
  sure.total() // resolved
  let required = try #require(maybe)
  required.total() // resolved
}`,
  }));

it("gives a type to a member with a leading dot in a comparison, a condition and a list of tuples", () =>
  checkCallers({
    "A.swift": `struct Cart { static func <|>empty() -> Cart { Cart() } }
struct Bill { static func empty() -> Bill { Bill() } }
func f(cart: Cart, flag: Bool) {
  XCTAssertEqual(cart, .empty()) // resolved
  let same = cart == .empty() // resolved
  let some: Cart = flag ? cart : .empty() // resolved
  let carts: [(Bill, Cart)] = [(Bill(), .empty())] // resolved
  let bills: [(Bill, Cart)] = [(.empty(), cart)]
}`,
  }));

it("gives the first of several trailing closures to its own parameter", () =>
  checkCallers({
    "A.swift": `struct Cart { func <|>total() {} }
struct Bill { func total() {} }
struct Rule { init(help: String = "", _ apply: (Cart) -> Void, undo: (Bill) -> Void = { _ in }) {} }
let a = Rule { $0.total() } // resolved
let b = Rule { each in
  each.total() // resolved
} undo: { each in
  each.total()
}`,
  }));

it("knows the type of a basic type's constant, and takes a list for an array first", () =>
  checkCallers({
    "A.swift": `func <|>show(_ date: Date, _ all: [Int]) {}
func show(_ text: String, _ all: [Int]) {}
func show<All: Sequence>(_ date: Date, _ all: All) {}
func f() {
  show(Date.distantPast, [1]) // resolved
}`,
  }));

it("reads a guard on a case's later pattern, and keywords that are labels or variables", () =>
  checkCallers({
    "A.swift": `func <|>check() -> Bool { true }
func f(token: Token, isolation: Actor? = #isolation) {
  var prefix = ""
  switch token {
  case .word, .number where check(): // resolved
    prefix = "a"
    pick(true: 1, false: check()) // resolved
  case .space,
       .tab where token.isWide,
       .line where check(): // resolved
    break
  }
}`,
  }));

it("finds a module's function that is indented, past a private namesake in the caller's target", () =>
  checkCallers({
    "Sources/Shop/Parse.swift": "// {\n\tpublic func <|>parse() {}",
    "Tests/ShopTests/Other.swift": "private func parse() {}",
    "Tests/ShopTests/Use.swift": "func f() {\n  parse() // resolved\n  Shop.parse() // resolved\n}",
  }));

it("reads a where clause of several lines", () =>
  checkCallers({
    "Box.swift": `struct Box {}
extension Box {
    <|>init<E, A>(items: E, more: A)
        where E: Sequence, E.Element == (Int, Int),
        A: Sequence, A.Element == (Int, Int)
    {
        let all = Array(items)
    }
}`,
    "Use.swift": "let box = Box(items: [], more: []) // resolved",
  }));

it("tells overloads apart by a type that is passed, and by the file that they are private to", async () => {
  await checkCallers({
    "A.swift": `func <|>read(_ type: String.Type) {}
func read(_ type: Int.Type) {}
func f() {
  read(String.self) // resolved
  read(Int.self)
}`,
  });
  await checkCallers({
    "Fault.swift": "struct Fault {}",
    "A.swift": "fileprivate extension Fault {\n  static func <|>bad() {}\n}\nlet a = Fault.bad() // resolved",
    "B.swift": "extension Fault {\n  fileprivate static func bad() {}\n}\nlet b = Fault.bad()",
  });
});

it("finds the initialiser of a nested generic type", () =>
  checkCallers({
    "A.swift": `enum Shop { struct Box<Item> { <|>init(item: Item) {} } }
func f() { return wrap(Shop.Box<Int>(item: 1)) } // resolved`,
  }));

it("counts a closure's unnamed parameters in a long file, whose other bodies are not parsed", () =>
  checkCallers({
    "A.swift": "func <|>visit(_ a: Int, _ body: (Int) -> Void) {}\nfunc visit(_ a: Int, _ body: (Int, Int) -> Void) {}",
    "Use.swift": `${"let padding = 1\n".repeat(300)}func f() {\n  visit(1) {\n    print($0, $1)\n  }\n}`,
  }));

it("tells a static method that `Self` names from an object's", () =>
  checkCallers({
    "a.swift": `class Cache {
  static func <|>reset() {}
  func reset() { Self.reset() } // resolved
  func clear() { reset() }
}`,
  }));

it("finds a function that is named through its module", () =>
  checkCallers({
    "Sources/App/a.swift": `func <|>log(message: String) {}
class Page { func log(level: Int) { App.log(message: "a") } } // resolved
func other() { Logging.log(message: "a") }`,
  }));

it("looks past a private method for a protocol's", () =>
  checkCallers({
    "a.swift": "class Cart { private func total() -> Int { 1 } }",
    "b.swift": `protocol Priced {}
extension Priced { func <|>total() -> Int { 2 } }
extension Cart: Priced {}
func show(cart: Cart) { cart.total() } // resolved`,
  }));

it("allows for a library's wrapper that has the members of what it holds", () =>
  checkCallers({
    "a.swift": "struct Feature { struct State { var <|>title = 0 } }",
    "b.swift": `func a(state: Binding<Feature.State>) { state.title } // ambiguous
func b(store: StoreOf<Feature>) { store.title } // ambiguous
func c(other: Binding<String>) { other.title }`,
  }));

it("tells a property from a method of its name, and finds a selector's text", async () => {
  const code = (property, method) => `class List {
  var ${property}first: Int { 1 }
  @objc func ${method}first(_ limit: Int) -> Int { 2 }
  func a() -> Int { first } ${property && "// resolved"}
  func b() { perform(Selector("first:")) } // ambiguous
}`;
  await checkCallers({ "a.swift": code("<|>", "") });
  await checkCallers({ "a.swift": code("", "<|>") });
});

it("gives a property wrapper's arguments and initial value to one of its initialisers", () =>
  checkCallers({
    "a.swift": `@propertyWrapper struct Clamped {
  init(range: Range<Int>) {}
  <|>init(wrappedValue: Int, range: Range<Int>) {}
  init(wrappedValue: Int) {}
}
struct Volume {
  @Clamped(range: 0..<9) var level = 1 // resolved
  @Clamped(range: 0..<9) var bass: Int
  @Clamped var treble = 2
}`,
  }));

it("passes over an overload that is unavailable", () =>
  checkCallers({
    "a.swift": `func <|>ask(prompt: String = "", secure: Bool = false) {}
@available(*, unavailable, message: "Gone") func ask(prompt: String = "") {}
func run() { ask() } // resolved`,
  }));

it("gives an inferred member the type of its dictionary, its branch or its closure's result", () =>
  checkCallers({
    "a.swift": `struct Cart { <|>init(_ size: Int) {} }
struct Order { init(_ size: Int) {} }
func make(_ build: () -> Cart) {}
func run(isOpen: Bool) {
  let carts: [String: Cart] = ["a": .init(1)] // resolved
  let orders: [String: Order] = ["a": .init(1)]
  let chosen: Cart = if isOpen { .init(1) } else { carts["a"]! } // resolved
  let other: Cart = switch isOpen { default: .init(2) } // resolved
  make { .init(3) } // resolved
}`,
  }));

it("takes a generic type before a closure for a call", () =>
  checkCallers({
    "a.swift": `class Observer<Event> { <|>init(_ handle: (Event) -> Void) {} }
func run() {
  let observer = Observer<Int> { event in print(event) } // resolved
}`,
  }));

it("finds an initialiser that is added to a library's type under an alias of that type", () =>
  checkCallers({
    "a.swift": "extension Result { <|>init(value: Success, error: Failure?) {} }",
    "b.swift": "typealias Outcome<Success> = Result<Success, Error>",
    "c.swift": "let outcome = Outcome<Int>(value: 1, error: nil) // resolved",
  }));

it("tells overloads apart by whether an inferred case takes arguments", () =>
  checkCallers({
    "a.swift": `enum Token { case scope(String) }
enum Kind { case scope }
func <|>find(_ token: Token) {}
func find(_ kind: Kind) {}
func run() {
  find(.scope("(")) // resolved
  find(.scope)
}`,
  }));

it("chooses no overload by an argument that may be the result of several", () =>
  checkCallers({
    "a.swift": `struct Insert {}
struct Update {}
func add(_ text: String) -> Update {}
func add(_ count: Int) -> Insert {}
func run(_ query: Update) {}
func <|>run(_ query: Insert) {}
func main() { run(add(library())) } // ambiguous`,
  }));

it("takes the folder that a manifest gives a target for one module", () =>
  checkCallers({
    "Package.swift": 'let package = Package(targets: [.target(name: "Shop", path: "Sources")])',
    "Sources/Lexer.swift": "func <|>tokenize() {}",
    "Sources/Rules/Header.swift": "func check() { tokenize() } // resolved",
    "Samples/Lexer.swift": "func tokenize() {}",
  }));

it("gives an inferred case the type of what it is compared with, added to or stored in", () =>
  checkCallers({
    "a.swift": `enum Rule { case <|>once }
enum Pace { case once }
struct Group { let rule: Rule
  func copy() -> Group { .init(rule: .once) } } // resolved
func check(rule: Rule, pace: Pace, rules: [Rule], error: Error) {
  if pace == .once && rule != .once {} // resolved
  if pace != .once || rules.isEmpty {}
  rules.contains(.once) // resolved
  if case let Rule.once = error {} // resolved
}`,
  }));

it("starts a key path at the items of the collection that is given it", () =>
  checkCallers({
    "a.swift": `struct Cart { let <|>total: Int }
struct Order { let total: Int; let cart: Cart }
func sum(carts: [Cart], orders: [Order]) {
  carts.map(\\.total) // resolved
  orders.map(\\.total)
  orders.map(\\.cart.total) // resolved
}`,
  }));

it("chooses no overload by the type of an extension that was only guessed", () =>
  checkCallers({
    "a.swift": `extension Collection { var span: ClosedRange<Int> { 0...1 } }
func <|>cut(_ span: Range<Int>) {}
func cut(_ span: ClosedRange<Int>) {}
func run() { cut(library().span) } // ambiguous`,
  }));
