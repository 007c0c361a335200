import { describe, it } from "vitest";
import { checkCallers } from "./check.js";

describe("Kotlin callers", () => {
  it("follows properties, inferred types and scope functions", () =>
    checkCallers({
      "shop/Cart.kt": `package shop
class Cart {
    fun <|>total(tax: Int = 0): Int = 1
    fun twice() = total() * 2 // resolved
}
class Bill {
    fun total() = 2
}`,
      "app/Main.kt": `package app
import shop.*
class Till(private val cart: Cart, val bill: Bill) {
    val spare by lazy { Cart() }
    fun ring(carts: List<Cart>, any: Any) {
        cart.total(tax = 1) // resolved
        bill.total()
        spare.total() // resolved
        Cart().apply { total() } // resolved
        cart.let { it.total() } // resolved
        carts.forEach { it.total() } // resolved
        with(bill) { total() }
        if (any is Cart) any.total() // resolved
    }
}`,
    }));

  it("picks an extension by its receiver, also inside a lambda that has one", () =>
    checkCallers({
      "a/Text.kt": `package a
class Page
class Note
fun Page.<|>render() {}
fun Note.render() {}
fun page(build: Page.() -> Unit) {}`,
      "a/Use.kt": `package a
fun Page.show(note: Note) {
    render() // resolved
    note.render()
}
fun Note.show() {
    render()
    page { render() } // resolved
}`,
    }));

  it("reaches a companion through its class, from Kotlin and from Java", () =>
    checkCallers({
      "a/Id.kt": `package a
class Id {
    fun next() = parse("1") // resolved
    companion object {
        fun <|>parse(text: String) = Id()
    }
}
object Url {
    fun parse(text: String) = 1
}
fun both() {
    Id.parse("") // resolved
    Url.parse("")
}`,
      "a/Old.java": `package a;
class Old { void run() {
  Id.Companion.parse(""); // resolved
  Url.INSTANCE.parse("");
} }`,
    }));

  it("lets Java call a top-level function through its file's class", () =>
    checkCallers({
      "a/Money.kt": `package a\nfun <|>round(x: Int) = x`,
      "b/Use.kt": `package b\nimport a.round as near\nval x = near(1) // resolved`,
      "b/Old.java": `package b;\nimport a.MoneyKt;\nclass Old { int x = MoneyKt.round(1); } // resolved`,
    }));

  it("joins a Kotlin property to Java's accessors", () =>
    checkCallers({
      "a/User.kt": `package a\nclass User(var <|>email: String)\nfun show(user: User) = user.email // resolved`,
      "a/Old.java": `package a;\nclass Old { void run(User user) {\n user.getEmail(); // resolved\n user.setEmail(""); // resolved\n} }`,
    }));

  it("joins a Java getter to Kotlin's property syntax", () =>
    checkCallers({
      "a/User.java": `package a;\npublic class User { String email; public String <|>getEmail() { return email; } }`,
      "a/Use.kt": `package a\nfun show(user: User) {\n    user.email // resolved\n    user.email = ""\n}`,
    }));

  it("dispatches from a Java interface to its Kotlin implementation", () =>
    checkCallers({
      "a/Job.java": `package a;\npublic interface Job { void work(); static void go(Job job) { job.work(); } } // probable`,
      "a/Nightly.kt": `package a\nclass Nightly : Job {\n    override fun <|>work() {}\n}`,
    }));

  it("guesses no extension where a test of the type has found the member", () =>
    checkCallers({
      "a.kt": `class Page {
  fun emit() {}
}
fun List<Int>.<|>emit() {}
fun show(item: Any, all: List<Int>) {
  if (item is Page) item.emit()
  all.emit() // resolved
}`,
    }));
});

describe("Kotlin's less common forms", () => {
  it("follows an indexer, a copy, an indexed lambda and a smart cast of this", () =>
    checkCallers({
      "Shop.kt": `data class Item(val id: Int) { fun <|>price() = id }
class Gift { fun price() = 0 }
class Cart : Comparable<Cart> {
  operator fun get(at: Int): Item = Item(at)
}
fun Any.label() = when (this) {
  is Item -> price() // resolved
  is Gift -> price()
  else -> 0
}
fun run(cart: Cart, items: List<Item>, first: Item?) {
  cart[0].price() // resolved
  Item(1).copy(id = 2).price() // resolved
  items.forEachIndexed { at, item -> item.price() } // resolved
}`,
    }));

  it("follows an extension under another name, in Kotlin and in Java", () =>
    checkCallers({
      "util/Money.kt": `package util\n@JvmName("moneyOf") fun Int.<|>money() = ""`,
      "Use.kt": "import util.money as asMoney\nfun run() = 1.asMoney() // resolved",
      "Old.java": `import util.MoneyKt;\nclass Old { void run() { MoneyKt.moneyOf(1); } } // resolved`,
    }));

  it("reads Java's is-getter as a property", () =>
    checkCallers({
      "User.java": "class User { boolean <|>isActive() { return true; } }",
      "Use.kt": "fun run(user: User) = user.isActive // resolved",
    }));

  it("does not lose a call on what a library's container holds", () =>
    checkCallers({
      "Shop.kt": `class Item {\n  fun <|>netPrice() = 1\n}
fun run(state: LiveData<Item>) = state.value?.netPrice() // probable`,
    }));
});

it("follows a value through a mapping, a result and a map's entry", () =>
  checkCallers({
    "a.kt": `class Cart { fun <|>clear() {} }
class Shop(val cart: Cart) { fun clear() {} }
fun run(shops: List<Shop>, carts: Map<String, Cart>) {
  shops.map { it.cart }.first().clear() // resolved
  runCatching { Cart() }.getOrNull()?.clear() // resolved
  for ((_, cart) in carts) cart.clear() // resolved
  shops.first().clear()
}`,
  }));

it("keeps a type through a null check and a filter", () =>
  checkCallers({
    "A.kt": `class Cart { fun <|>total() {} }
class Bill { fun total() {} }
fun show(one: Cart?, all: List<Any>) {
  requireNotNull(one).total() // resolved
  all.filterIsInstance<Cart>().first().total() // resolved
}`,
  }));

it("finds a package whose name is partly in backticks", () =>
  checkCallers({
    "a.kt": "package shop.`in`\nobject Till { fun <|>open() {} }",
    "b.kt": "package web\nimport shop.`in`.Till\nfun f() = Till.open() // resolved",
    "c.kt": "package shop.`in`\nfun g() = Till.open() // resolved",
  }));

describe("a property", () => {
  it("is still itself after a test of its type", () =>
    checkCallers({
      "Page.kt": `class Page {
  private var <|>view: Any? = null
  fun reset() {
    if (view is String) return // resolved
    remove(view) // resolved
    view = null // resolved
  }
  fun other(view: Any) { if (view is String) remove(view) }
}`,
    }));

  it("is not hidden by a parameter of a subclass's constructor, except in an initialiser", () =>
    checkCallers({
      "Viewer.kt": `abstract class Viewer(val <|>screen: Screen)
class Pager(screen: Screen) : Viewer(screen) {
  val title = screen.title
  init {
    show(screen)
  }
  fun open() = show(screen) // resolved
}
fun close(pager: Pager) = pager.screen // resolved`,
    }));

  it.each([
    ["an object with `invoke`", "class Remove { operator fun invoke(id: Int) {} }", "resolved"],
    ["an alias of a function's type", "typealias Remove = (Int) -> Unit", "resolved"],
    ["a library's type", "import library.Remove", "ambiguous"],
  ])("is used by a call of it, where it holds %s", (_, head, confidence) =>
    checkCallers({
      "Shop.kt": `${head}
class Shop(private val <|>removeItem: Remove) {
  fun clear() = removeItem(1) // ${confidence}
}`,
    }),
  );
});

it("follows a reference to a property, and an enum's entries", () =>
  checkCallers({
    "Mode.kt": `enum class Mode(val <|>flag: Int) {
  ON(1);
  companion object {
    fun of(flag: Int) = entries.find { it.flag == flag } // resolved
  }
}
class Option(val flag: Int)
val getter = Mode::flag // resolved
val other = Option::flag`,
  }));

it.each([
  ["delegates to a property", "class Reader(val inner: Source) : Source by inner {"],
  ["delegates to a new object", "class Reader : Base(), Source by FileSource(), Sink<Int> by sinks.first() {"],
  [
    "has its constructor on a later line",
    "class Reader<\n  T : Any\n  >\n@Inject // A note.\ninternal constructor(val a: T) {",
  ],
  ["follows an annotated function", "@A\n@B\nprivate fun index() = all.map { 1 }\nclass Reader {"],
])("finds the members of a class that %s", (_, head) =>
  checkCallers({
    "Reader.kt": `${head}
  private val size = 1
  fun <|>open() {}
  companion object { val shared = 1 }
}
fun read(reader: Reader) = reader.open() // resolved
fun other(file: File) = open()`,
  }),
);

it("finds an annotated function whose body is an expression", () =>
  checkCallers({ "a.kt": "@A\n@B\nprivate fun <|>index() = all.map { 1 }\nval first = index() // resolved" }));

describe("a function that a nearer namesake seems to hide", () => {
  it("is meant where no constructor of a class of its name takes the arguments", () =>
    checkCallers({
      "ui/Views.kt": "package ui\nfun <|>Update(version: String, onOpen: () -> Unit) {}",
      "app/Update.kt": `package app
import ui.Update
class Update(val link: String) {
  fun content() = Update(version = "1", onOpen = {}) // resolved
  fun again() = Update(link)
}`,
    }));

  it("may be meant where it is inherited, and an argument's type is not known", () =>
    checkCallers({
      "Search.kt": `interface Source
open class Engine { fun <|>search(action: () -> Unit, title: String) {} }
class Smart : Engine() {
  fun search(source: Source, title: String) {
    search(library.make(), title) // ambiguous
    search(source, title)
  }
}`,
    }));

  it("may be meant where it fits better than an override, whose defaults are not known", () =>
    checkCallers({
      "Viewer.kt": `class Viewer {
  val listener = object : Listener() {
    override fun onScrolled(dx: Int, dy: Int) {
      onScrolled() // ambiguous
      onScrolled(1, 2)
    }
  }
  fun <|>onScrolled(at: Int? = null) {}
}`,
    }));
});

it("takes a name for a local variable before a member of a lambda's receiver", () =>
  checkCallers({
    "a.kt": `class Request { var <|>url = "" }
fun make(url: String) = Request().apply {
  log(url)
  this.url = "a" // resolved
}
fun other() = Request().apply { log(url) } // resolved`,
  }));

it("does not take a type parameter's bound of `Any` for the type", () =>
  checkCallers({
    "a.kt": `class Config { val <|>maxAge = 1 }
class Builder<T : Any>(val config: T)
fun <T : Any> plugin(make: () -> T, body: Builder<T>.() -> Unit) {}
val cache = plugin(::Config) { log(config.maxAge) } // ambiguous`,
  }));

it("counts a use of an expected property for each platform's", () =>
  checkCallers({
    "common/Mode.kt": "package io\ninternal expect val DEBUG: Boolean\nfun log() = DEBUG // probable",
    "jvm/Mode.jvm.kt": "package io\ninternal actual val <|>DEBUG: Boolean = true",
  }));

it("tells overloads apart by a parameter that takes null, where the argument is a literal", () =>
  checkCallers({
    "a.kt": `fun socket(protocol: String? = null, handler: () -> Unit) {}
fun <|>socket(path: String, protocol: String? = null, handler: () -> Unit) {}
fun a() = socket("/") {} // resolved
fun b(name: String?) = socket(name) {} // ambiguous
fun c() = socket {}`,
  }));

it("reads the annotations of an alias", () =>
  checkCallers({ "a.kt": 'const val <|>OLD = "old"\n@Deprecated(OLD) // resolved\npublic typealias Buffer = String' }));

it("finds a call of a property that gives an argument by its name", () =>
  checkCallers({
    "a.kt": `class Topics { operator fun invoke(sortBy: Int = 0) {} }
class Page {
  val <|>topics = Topics()
  fun load() = topics(sortBy = 1) // resolved
}`,
  }));

it("looks past what is private to another file", async () => {
  await checkCallers({
    "a.kt": "package a\nfun <|>make(size: Int = 1) = 1",
    "b.kt": "package a\nprivate fun make() = 2\nfun own() = make()",
    "c.kt": "package a\nfun other() = make() // resolved",
  });
  await checkCallers({
    "a.kt": "class Cart { private val total = 1 }",
    "b.kt": "val Cart.<|>total get() = 2\nfun show(cart: Cart) = cart.total // resolved",
  });
});

it("follows the labels of `this` and `super`", () =>
  checkCallers({
    "a.kt": `interface A { fun <|>go() {} }
interface B { fun go() {} }
fun f(a: A, b: B) = a.apply outer@{ b.apply { this@outer.go() } } // resolved
fun g(a: A, b: B) = with(a) { b.apply { this@with.go() } } // resolved
fun h(a: A, b: B) = a.run { b.apply { this@apply.go() } }
class C : B, A { override fun go() = super<A>.go() } // resolved
class D : A { inner class E : B { fun i() = super@D.go() } } // resolved`,
  }));

it("allows for a lambda's receiver that is not known", () =>
  checkCallers({
    "a.kt": `class List { fun <|>refresh() {} }
class Page {
  fun refresh() {}
  fun a() = with(library.find()) { refresh() } // ambiguous
  fun b() = library.post { refresh() }
}`,
  }));

it("counts an update as a use of Java's setter", () =>
  checkCallers({
    "Cart.java": "public class Cart { public void <|>setSize(int n) {} public int getSize() { return 1; } }",
    "b.kt": "fun grow(cart: Cart) {\n  cart.size += 1 // ambiguous\n  log(cart.size)\n}",
  }));

it("finds a property where it is taken apart, and under the names that Java is given", () =>
  checkCallers({
    "Page.kt": `data class Page(@get:JvmName("length") @set:JvmName("resize") var <|>size: Int)
fun a(page: Page) { val (size) = page } // resolved
fun b(pair: Pair<Int, Int>) { val (size, other) = pair }`,
    "B.java": "class B { void f(Page page) {\n  page.length(); // resolved\n  page.resize(1); // resolved\n} }",
  }));

it("counts an import beside the file's own class of that name", () =>
  checkCallers({
    "model/Status.kt": "package model\nclass Status(val <|>queue: Int)",
    "api/Status.kt": `package api
import model.Status
class Status(val queue: Int, val size: Int)
fun size(status: Status) = status.queue // resolved`,
    "api/Other.kt": "package api\nfun other(status: Status) = status.queue",
  }));

it("does not let Kotlin call a property's getter", () =>
  checkCallers({
    "a.kt": "object Ui {\n  val status = getStatus() // resolved\n  fun <|>getStatus(version: Int = 1) = 1\n}",
  }));

it("allows that a function which seems to call itself hands on to an imported one", () =>
  checkCallers({
    "lib/a.kt": "package lib\nfun <|>register(entry: Entry) {}",
    "b.kt": `import lib.register
class Test {
  fun register(type: KClass<*>) { register(library.make()) } // ambiguous
  fun run() { register(library.make()) }
}`,
  }));

it("lets no member of an object hide a function where there is no such object", () =>
  checkCallers({
    "a.kt": `fun <|>total() = 1
class Cart {
  fun total() = 2
  class Line { fun sum() = total() } // resolved
  inner class View { fun sum() = total() }
  companion object { fun sum() = total() } // resolved
}
class Order {
  companion object { fun total() = 3 }
  class Line { fun sum() = total() }
}
object Shop { fun total() = 4
  class Line { fun sum() = total() } }
val page = object : Page(total()) { // resolved
  fun total() = 5
}`,
  }));

it("sees a local function only from where it is declared, with its overloads", async () => {
  await checkCallers({
    "a.kt": "fun <|>total() = 0\nfun run() {\n  total() // resolved\n  fun total() = 1\n  total()\n}",
  });
  await checkCallers({
    "a.kt": "fun run() {\n  fun <|>total() = 1\n  fun total(tax: Int) = 2\n  total() // resolved\n  total(1)\n}",
  });
});

it("allows that an extension of a nullable type runs in place of the member", () =>
  checkCallers({
    "a.kt": `class Cart { fun total() = 1 }
fun Cart?.<|>total() = 0
fun sum(cart: Cart?) = cart.total() // ambiguous`,
  }));
