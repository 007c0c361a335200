import { describe, expect, it } from "vitest";
import { checkCallers } from "../graph/check.js";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

const CRATE = { "Cargo.toml": '[package]\nname = "a"' };
const check = (programs) => it.each(Object.entries(programs))("%s", (_, files) => checkCallers(files));

describe("a call that types lead elsewhere may reach", () =>
  check({
    "a class that fits an interface without naming it": {
      "disk.ts": "export class Disk { <|>flush() {} open() {} }\nrun(new Disk());",
      "sink.ts": `interface Sink { flush(): void; open(): void; label?: string }
interface Pipe { flush(): void; drain(): void }
export function run(sink: Sink, inline: { flush: () => void }, pipe: Pipe) {
  sink.flush(); // ambiguous
  inline.flush(); // ambiguous
  pipe.flush();
}`,
    },
    "an object literal that fits one": {
      "disk.ts": "export const makeDisk = () => ({ <|>flush() {} });",
      "sink.ts": "interface Sink { flush(): void }\nexport const run = (sink: Sink) => sink.flush(); // ambiguous",
    },
    "a class that fits a protocol": {
      "a.py": `from typing import Protocol
class Disk:
    def <|>flush(self): pass
class Sink(Protocol):
    def flush(self): ...
class Plain:
    def flush(self): pass
def run(sink: Sink, plain: Plain):
    sink.flush() # ambiguous
    plain.flush()
run(Disk(), Plain())`,
    },
    "what a variable is assigned later, is passed, or is tested for": {
      "a.ts": `class A { draw() {} }
class B { <|>draw() {} }
let shape = new A();
const fixed = new A();
function swap() { shape = new B(); }
shape.draw(); // ambiguous
fixed.draw();
function show(view = new A()) { view.draw(); } // ambiguous
function focus(node: HTMLElement) { if (node instanceof B) node.draw(); } // ambiguous
for (const each of [new A(), new A(), new A(), new B()]) each.draw(); // probable`,
    },
    "what a subclass puts in a member's place": {
      "a.py": `class A:
    def draw(self): pass
class B:
    def <|>draw(self): pass
class View:
    shape_class = A
    other_class = A
    def make(self): return A()
    def show(self):
        shape = self.shape_class()
        shape.draw() # ambiguous
        self.make().draw() # ambiguous
        self.other_class().draw()
class Special(View):
    shape_class = B
    def make(self): return B()`,
    },
    "the class that follows a mixin": {
      "a.py": `class Store:
    def <|>save(self): pass
class Logged:
    def save(self): super().save() # ambiguous
class Apart:
    def save(self): super().save()
class Both(Logged, Store): pass`,
    },
    "the object that an interface is delegated to": {
      "a.kt": `interface Task { fun run() }
class Real : Task { override fun <|>run() {} }
class Wrapper(task: Task) : Task by task
class Other : Task { override fun run() {} }
fun f(wrapper: Wrapper) { wrapper.run() } // probable
fun g(other: Other) { other.run() }`,
    },
    "what a library's wrapper holds": {
      ...CRATE,
      "src/lib.rs": `pub struct State;
impl State { pub fn <|>poke(&self) {} }
fn f(data: web::Data<State>) { data.poke() } // ambiguous
fn g(data: web::Data<u8>) { data.poke() }`,
    },
    "the class behind a facade": {
      "Billing.php": "<?php class Billing { function <|>chargeCard() {} }",
      "Pay.php": "<?php class Pay extends \\Illuminate\\Support\\Facades\\Facade {}\nPay::chargeCard(); // ambiguous",
    },
    "a method of the one object that a module exports": {
      "user.js": `const db = require("mongoose");
const schema = new db.Schema({});
schema.statics.<|>findByEmail = function () {};
module.exports = db.model("User", schema);`,
      "main.js": 'const User = require("./user");\nUser.findByEmail(); // ambiguous',
    },
    "a script's function, through the global object": {
      "a.js": "function <|>track() {}",
      "b.js": "window.track(); // ambiguous\nglobalThis.track(); // ambiguous\nconsole.track();",
    },
    "a member of the global object, by its bare name": {
      "a.js": "window.<|>track = function () {};",
      "b.js": "track(); // ambiguous\nglobalThis.track(); // ambiguous",
    },
  }));

describe("a name is looked up where the language does", () =>
  check({
    "a Python variable that is declared global": {
      "a.py": `<|>client = None
def start():
    global client # resolved
    client = connect() # resolved
    return client # resolved
def other():
    client = 1
    return client`,
    },
    "an object that a function gives to an outer variable": {
      "a.py": `class Client:
    def <|>send(self): pass
conn = None
def start():
    global conn
    conn = Client()
def outer():
    held = None
    def inner():
        nonlocal held
        held = Client()
    held.send() # resolved
    conn.send() # resolved`,
    },
    "a default, and a comprehension's first iterable": {
      "a.py": `def <|>items(): pass
def f(items=items): pass # resolved
def g(): return [items for items in items()] # resolved`,
    },
    "the else of an `if let`": {
      ...CRATE,
      "src/lib.rs": `fn <|>retry() {}
fn f(x: Option<fn()>) {
    if let Some(retry) = x { retry() }
    else { retry() } // resolved
}`,
    },
    "each of the wildcards that a condition chooses between": {
      ...CRATE,
      "src/lib.rs": `mod unix;
mod win;
#[cfg(unix)] use unix::*;
#[cfg(windows)] use win::*;
fn f() { open() } // probable`,
      "src/unix.rs": "pub fn open() {}",
      "src/win.rs": "pub fn <|>open() {}",
    },
    "a later wildcard": {
      "a.py": "from base import *\nfrom local import *\nconnect() # probable",
      "base.py": "def connect(): pass",
      "local.py": "def <|>connect(): pass",
    },
    "one platform's body for common code": {
      "common/a.kt": "package p\nexpect fun platform(): String\nfun f() = platform() // probable",
      "jvm/a.kt": 'package p\nactual fun <|>platform() = "jvm"',
    },
    "a variable that is assigned": {
      "a.ts": "export let <|>count = 0;\nfunction reset() { count = 1; } // resolved",
    },
  }));

describe("a use under another name is found", () =>
  check({
    "a fixture, as a parameter": {
      "unit/conftest.py": "import pytest\n@pytest.fixture\ndef <|>session(): return 1",
      "unit/test_a.py": `import pytest
def test_reads(session): pass # probable
@pytest.fixture
def user(session): pass # probable
def helper(session): pass`,
      "unit/test_own.py": "import pytest\n@pytest.fixture\ndef session(): return 2\ndef test_own(session): pass",
      "other/test_b.py": "def test_apart(session): pass",
    },
    "a trait's method, by its alias": {
      "a.php": `<?php
trait Greets { function <|>greet() {} }
class Host { use Greets { greet as hello; } // resolved
  function welcome() { $this->hello(); } // resolved
}`,
    },
    "a name that is built from parts": {
      "base.py": `class Visitor:
    def visit(self, node): return getattr(self, "visit_" + node.kind)(node) # ambiguous
    def label(self, node): return "visit_" + node.kind`,
      "printer.py": "class Printer:\n    def <|>visit_name(self, node): pass",
    },
    "a name that is sent": {
      "a.rb": 'class Hooks\n  def run(kind) = send("handle_#{kind}") # ambiguous\n  def <|>handle_push; end\nend',
    },
    "a name that is pasted": { "a.c": "void <|>cmd_start(void) {}\n#define RUN(n) cmd_##n() // ambiguous" },
    "an alias of a namespace's member": {
      "lib.ts": "export function <|>helper() {}",
      "a.ts": 'import * as lib from "./lib";\nimport run = lib.helper;\nrun(); // resolved',
    },
    "a member of a module that is loaded later": {
      "lib.ts": "export function <|>helper() {}",
      "a.ts": 'import("./lib").then((lib) => lib.helper()); // resolved',
    },
    "a module that a framework mounts in its own package": {
      "requirements.txt": "odoo",
      "addons/sale/taxes.py": "def <|>total(): pass",
      "addons/shop/cart.py": "from odoo.addons.sale.taxes import total\ntotal() # ambiguous",
      "addons/shop/other.py": "from odoo.tools.taxes import total\ntotal()",
    },
    "a module that a loader of the program's own gives": {
      "lib.cjs": "function <|>helper() {}\nexports.helper = helper;",
      "a.mjs":
        'import { createRequire } from "module";\nconst load = createRequire(import.meta.url);\nload("./lib.cjs").helper(); // ambiguous',
    },
    "a module whose name is built": {
      "plugins/mail.py": "def <|>register(): pass",
      "a.py": 'from importlib import import_module\nimport_module(f"plugins.{name}").register() # ambiguous',
    },
    "a module that is called where it is required": {
      "routes.js": "function <|>addRoutes(app) {}\nmodule.exports = addRoutes;",
      "a.js": 'require("./routes")(app); // resolved',
    },
    "an attribute, less its suffix": {
      "a.cs": "class <|>AuditAttribute : System.Attribute {}",
      "b.cs": "[Serializable, Audit] // ambiguous\nclass Order { int first = rows[Audit]; }",
    },
    "an Eloquent scope": {
      "User.php": "<?php class User { function <|>scopeActive($query) {} }",
      "a.php": "<?php User::active()->get(); // ambiguous\n$user->active;",
    },
    "an Eloquent accessor": {
      "User.php": "<?php class User { function <|>getFullNameAttribute() {} }",
      "a.php": "<?php echo $user->full_name; // ambiguous",
    },
    "a name in code that Ruby evaluates": {
      "a.rb": `class Cart
        def <|>total; end
        class_eval <<~RUBY, __FILE__
          def #{name}
            total # ambiguous
          end
        RUBY
        class_eval "def sum; total; end" # ambiguous
        class_eval %{
          def #{name}
            total # ambiguous
          end
        }, __FILE__
        NOTE = "the total is wrong"
      end`,
    },
    "a Django field, in a lookup": {
      "models.py": "class Cart(Model):\n    <|>total_price = models.IntegerField()",
      "a.py": `Cart.objects.filter(total_price__gt=1) # ambiguous
User.objects.values("carts__total_price") # ambiguous
User.objects.filter(sub_total_price__gt=1, carts__total_price_net=1)`,
    },
    "a field, in the name of a derived query": {
      "User.java": "class User { String <|>lastName; }",
      "UserRepository.java": `interface UserRepository {
        User findByAgeAndLastNameIgnoreCase(int age, String name); // ambiguous
        User findByLastNames(); User findByOldLastName(); }`,
    },
    "a getter, in a mapper": {
      "User.java": "class User { String <|>getLastName() { return null; } }",
      "Mapper.java": 'interface Mapper { @Mapping(source = "lastName") Dto map(User user); } // ambiguous',
    },
    "a generated command": {
      "Model.cs": "partial class Model { [RelayCommand]\n async Task <|>SaveAsync() {} }",
      "Page.cs": "class Page { void Go(Model model) { model.SaveCommand.Execute(); } } // ambiguous",
    },
    "a generated property": {
      "Model.cs": "partial class Model { [ObservableProperty] string <|>_userName; }",
      "Page.cs": "class Page { void Go(Model model) { Show(model.UserName); } } // ambiguous",
    },
    "a field, in a query": {
      "User.java": "class User { String <|>lastName; }",
      "Users.java":
        'interface Users { @Query("select u from User u where u.lastName = ?1") User find(); } // ambiguous',
    },
  }));

describe("a function with no call", () => {
  const summaryOf = async (path, text) =>
    (await openNavigator(makeFolder({ [path]: text })).traceCallers({ symbol: "run" })).summary;

  it.each([
    ["a.py", "@receiver(saved)\ndef run(): pass", "it is annotated with receiver"],
    ["A.java", "class A { @Scheduled(cron = x) void run() {} }", "it is annotated with Scheduled"],
    ["a.ts", "@Injectable()\nexport class A { run() {} }", "its class is annotated with Injectable"],
    ["a.kt", "class A { override fun run() {} }", "it is marked as an override"],
    ["a.ts", "register({ run() {} });", "its object may be handed to a library"],
    ["a.go", "package a\n\n//export run\nfunc run() {}", "it is offered to another language"],
    ["a.js", 'app.get("/", async function run() {});', "it is handed on where it is written"],
    ["page.ts", "export default function run() {}", "it is its file's default export"],
  ])("says why a framework may use it in %s: %s", async (path, text, sign) =>
    expect(await summaryOf(path, text)).toContain(`A framework may still use run: ${sign}.`),
  );

  it.each([
    [
      "Money.java",
      'class Money { public String toString() { return ""; } }',
      "toString",
      "its name is that of an entry point or a hook",
    ],
    [
      "main.go",
      "package main\n\nfunc main() {}",
      "main",
      "0 calls of main. A framework may still use main: its name is that of an entry point or a hook",
    ],
    ["Money.java", "class Money { public int getCents() { return 1; } }", "getCents", "it is an accessor"],
    [
      "app/policies/post_policy.rb",
      "class PostPolicy\n  def update?; end\nend",
      "update?",
      "its class is named and placed for a role",
    ],
  ])("tells a convention in %s: %s", async (path, text, symbol, sign) =>
    expect((await openNavigator(makeFolder({ [path]: text })).traceCallers({ symbol })).summary).toContain(sign),
  );

  it.each([
    ["a.py", "class A:\n    @staticmethod\n    def run(): pass"],
    ["a.ts", "@Injectable()\nexport class A { private run() {} }"],
  ])("says no more in %s: %s", async (path, text) => expect(await summaryOf(path, text)).toBe("0 calls of A.run."));
});

it("keeps, for a symbol, the calls through an interface that its class fits", async () => {
  const root = makeFolder({
    "disk.ts": "export class Disk { flush() {} }\nrun(new Disk());",
    "sink.ts": "interface Sink { flush(): void }\nexport const run = (sink: Sink) => sink.flush();",
  });
  expect(JSON.stringify(await openNavigator(root).symbol({ symbol: "Disk.flush" }))).toContain("sink.flush()");
});

it("finds a path through an interface that a class fits", async () => {
  const root = makeFolder({
    "disk.ts": "export class Disk { flush() { sync(); } }\nfunction sync() {}\nrun(new Disk());",
    "sink.ts": "interface Sink { flush(): void }\nexport const run = (sink: Sink) => sink.flush();",
  });
  const { data } = await openNavigator(root).traceFlow({ symbol: "run", to: "Disk.flush" });
  expect(data.paths).toMatchObject([{ confidence: "ambiguous" }]);
});

it("lists the calls in a Blade template's directives", async () => {
  const root = makeFolder({
    "helpers.php": "<?php\nfunction banner() {}\nbanner();",
    "home.blade.php": "@if(banner()) @endif\n@php $text = banner(); @endphp\n{!! banner() !!}\n<p>A banner (large)</p>",
  });
  const { data } = await openNavigator(root).traceCallers({ symbol: "banner" });
  expect(data.items.flatMap(({ path, line }) => (path.includes("blade") ? line : []))).toEqual([1, 2, 3]);
});

it.each([
  ["Cart::Cart", "a.cpp", "struct Cart { Cart(int x) {} };", "void f() { Cart cart(1); }"],
  ["Cart#total=", "a.rb", "class Cart; def total=(value); end; end", "Cart.new.total = 1"],
  ["MailJob#perform", "a.rb", "class MailJob; def perform; end; end", "MailJob.perform_later"],
  ["AuditAttribute", "a.cs", "class AuditAttribute {}", "[Audit] class Order {}"],
  [
    "User.email",
    "User.java",
    "import lombok.Data; @Data class User { String email; }",
    "class A { void f(User u) { u.getEmail(); } }",
  ],
])("gives, for the symbol %s, a use that does not spell it", async (symbol, path, definition, use) => {
  const { groups } = await openNavigator(makeFolder({ [path]: `${definition}\n${use}` })).symbol({ symbol });
  expect(groups.references.map(({ line }) => line)).toEqual([2]);
});

it("does not take a component with no script for the `this` of other files", () =>
  expect(
    openNavigator(
      makeFolder({
        "Card.vue": "<template><p /></template>",
        "a.js": "function f() { this.go(); }",
        "a.php": "<?php $this->go();",
      }),
    ).traceCallers({ symbol: "Card" }),
  ).resolves.toMatchObject({ status: "ok", data: { items: [] } }));

describe("a use that no import or type shows is listed for", () =>
  check({
    "the file that a manifest or a mock puts in another's place": {
      "package.json": '{ "name": "a", "browser": { "./store.js": "./in-browser.js" } }',
      "store.js": "export function read() {}",
      "in-browser.js": "export function <|>read() {}",
      "other.js": "export function read() {}\nread();",
      "a.js": 'import { read } from "./store.js";\nread(); // ambiguous',
    },
    "a manual mock": {
      "lib/store.js": "export function read() {}",
      "lib/__mocks__/store.js": "export function <|>read() {}",
      "a.test.js": 'import { read } from "./lib/store";\nread(); // ambiguous',
    },
    "a type that every file of a project opens": {
      "Usings.cs": "global using static Shop.Helper;",
      "Helper.cs": "namespace Shop; public static class Helper { public static void <|>Run() {} }",
      "B.cs": "namespace Other; class B { void F() { Run(); } } // ambiguous",
    },
    "one that the project's file opens": {
      "a.csproj": '<Project><ItemGroup><Using Include="Shop.Helper" Static="true" /></ItemGroup></Project>',
      "Helper.cs": "namespace Shop; public static class Helper { public static void <|>Run() {} }",
      "B.cs": "namespace Other; class B { void F() { Run(); } } // ambiguous",
    },
    "a class with a second name": {
      "a.php": "<?php class Mailer { static function <|>send() {} }\nclass_alias(Mailer::class, 'Post');",
      "b.php": "<?php Post::send(); // ambiguous\nOther::send();",
    },
    "an object that is added to a collection, or set from outside": {
      "a.py": `class A:
    def draw(self): pass
class B:
    def <|>draw(self): pass
class Frame:
    def __init__(self): self.view = A()
    def show(self): self.view.draw() # ambiguous
Frame().view = B()
mixed, plain, table = [A()], [A()], {"a": A()}
mixed.append(B())
table["b"] = B()
for each in mixed: each.draw() # ambiguous
for other in plain: other.draw()
table[key].draw() # ambiguous`,
    },
    "what an earlier turn of a loop has assigned": {
      "a.py": `class A:
    def draw(self): pass
class B:
    def <|>draw(self): pass
def f():
    shape, once = A(), A()
    once.draw()
    once = B()
    while True:
        shape.draw() # ambiguous
        shape = B()`,
    },
    "what a guard or a test of a member has narrowed": {
      "a.ts": `class B { <|>draw() {} }
function f(node: HTMLElement) { if (isB(node)) node.draw(); } // ambiguous
function g(event: { cause: Error }) { if (event.cause instanceof B) event.cause.draw(); } // ambiguous
function h(node: HTMLElement) { node.draw(); }`,
    },
    "a function whose module is a value": {
      "handlers.js": "export function <|>open() {}\nexport function close() {}",
      "a.js": `import * as handlers from "./handlers.js";
export const run = (name) => handlers[name](); // ambiguous
handlers.close();
const { close } = handlers;
spyOn(handlers, "close");`,
    },
    "a function of the modules that a pattern loads": {
      "plugins/a.js": "export function <|>install() {}",
      "a.js": 'for (const each of Object.values(import.meta.glob("./plugins/*.js")))\n  each.install(); // ambiguous',
    },
    "a predicate that a matcher runs": {
      "user.rb": "class User\n  def <|>admin?; end\nend",
      "spec/a_spec.rb": "expect(User.new).to be_admin # ambiguous",
    },
    "a private name that is written out": {
      "a.py": "class A:\n    def <|>__hide(self): pass",
      "b.py": "from a import A\nA()._A__hide() # ambiguous",
    },
  }));

it.each([
  {
    "case.kt": "class Load { operator fun <|>invoke(id: Int) = id }",
    "a.kt": `class Screen(load: Load, private val again: Load, other: (Int) -> Int) {
  val first = load(1) // resolved
  val second = other(1)
  fun retry() = this.again(1) // resolved
  fun local() {
    val own = Load()
    own(2) // resolved
  }
}`,
  },
  {
    "case.py": "class Check:\n    def <|>__call__(self): pass\ncheck = Check()",
    "a.py": "from case import Check, check\ndef run(given: Check):\n    given() # resolved\n    check() # resolved",
  },
])("lists the calls of an object that can be called", (files) => checkCallers(files, "partial"));

it("lists a call on a library's proxy for one of the repository's objects", async () => {
  const root = makeFolder({
    "requirements.txt": "flask-login",
    "users.py": "class User:\n    def has_role(self): pass\nUser().has_role()",
    "views.py": "from flask_login import current_user\ncurrent_user.has_role()",
  });
  const { data } = await openNavigator(root).traceCallers({ symbol: "User.has_role" });
  expect(data.items[1]).toMatchObject({ path: "views.py", line: 2, confidence: "ambiguous" });
});

it.each([
  ["a.java", "package shop;\npublic class iCart { public static void total() {} }", "shop.iCart", "resolved"],
  ["a.java", "package shop;\npublic class /* Old. */ Cart { public static void total() {} }", "shop.Cart", "ambiguous"],
  ["a.kt", 'package shop\n@Deprecated("Too slow", level = L) fun total() {}', "shop", "resolved"],
  [
    "a.cs",
    "namespace A { namespace B { namespace C { class Cart { static void total() {} } } } }",
    "A.B.C.Cart",
    "resolved",
  ],
  [
    "a.php",
    "<?php declare(strict_types=1); namespace Shop;\nclass Cart { static function total() {} }",
    "Shop",
    "resolved",
  ],
  ["a.h", "struct alignas(8) Cart { static void total() {} };", "Cart", "resolved"],
])("lists a call into %s, though the head of its definition is unusual", async (path, text, owner, confidence) => {
  const users = {
    "a.java": ["B.java", `import ${owner};\nclass B { void f(${owner.slice(5)} cart) { cart.total(); } }`],
    "a.kt": ["b.kt", `import ${owner}.total\nfun f() = total()`],
    "a.cs": ["b.cs", `\nclass User { void F() { ${owner}.total(); } }`],
    "a.php": ["b.php", `<?php use ${owner}\\Cart;\nCart::total();`],
    "a.h": ["b.cc", `#include "a.h"\nvoid f() { ${owner}::total(); }`],
  };
  const root = makeFolder(Object.fromEntries([[path, text], users[path]]));
  const { items } = (await openNavigator(root).traceCallers({ symbol: "total" })).data;
  expect(items).toMatchObject([{ line: 2, confidence }]);
});
