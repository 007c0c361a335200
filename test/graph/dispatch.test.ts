// Which method runs, where a class has several bases or a call may reach a subclass.
import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

it.each([
  {
    "a.py": `class Root:
  def <|>run(self): pass
class Left(Root): pass
class Right:
  def run(self): pass
class Both(Left, Right): pass
Both().run() # resolved`,
  },
  {
    "a.py": `class Root:
  def run(self): pass
class Left(Root):
  def go(self): self.run() # probable
class Upper(Root):
  def <|>run(self): pass
class Right(Upper): pass
class Both(Left, Right): pass
Both().run() # resolved`,
  },
  {
    "a.rb": `module Inner
  def <|>run; end
end
module Outer
  include Inner
end
class Base
  def run; end
end
class Both < Base
  include Outer
end
Both.new.run # resolved`,
  },
  {
    "A.java": `class Root { public void <|>run() {} }
class Middle extends Root {}
interface Runs { default void run() {} }
class Both extends Middle implements Runs { void go() { run(); } } // resolved`,
  },
  {
    "a.js": `const base = { draw() {} };
const over = { <|>draw() {} };
({ ...base, ...over }).draw(); // resolved
({ ...over, ...base }).draw();`,
  },
  {
    "go.mod": "module m\n",
    "a.go": `package m
type Root struct{}
func (Root) Run() {}
type Left struct{ Root }
type Right struct{}
func (Right) <|>Run() {}
type Both struct { Left; Right }
func f(b Both) { b.Run() } // resolved`,
  },
])("seeks a member in the order that the language does (row %#)", (files) => checkCallers(files));

it("lets a class method reach a subclass's", () =>
  checkCallers({
    "a.py": `class Base:
  @classmethod
  def go(cls): cls.tables() # probable
  @classmethod
  def tables(cls): pass
class Sub(Base):
  @classmethod
  def <|>tables(cls): pass
Base.tables()`,
  }));

it("derives from the class that a CommonJS module is, through any that pass it on", () =>
  checkCallers({
    "base.js": `module.exports = class Base {
  run() { this.add(); } // probable
  add() {}
};`,
    "index.js": `const Base = require("./base");\nmodule.exports = Base;`,
    "sub.js": `const Base = require("./index");\nclass Sub extends Base { <|>add() {} }`,
  }));

it("calls the function that a chain of CommonJS modules passes on, and ends in a ring of them", () =>
  checkCallers({
    "lib/make.js": `function <|>make() {}\nmodule.exports = make;`,
    "lib/index.js": `const Make = require("./make");\nmodule.exports = Make;`,
    "main.js": `const lib = require("./lib");\nmodule.exports = lib;`,
    "ring.js": `const ring = require("./ring");\nmodule.exports = ring;\nring();`,
    "use.js": `const db = require("./main");\ndb(); // resolved`,
  }));

it.each([
  {
    "a.py": `import threading
class Base(threading.Thread):
  def go(self): self.driver() # ambiguous
class Sub(Base):
  def <|>driver(self): pass
class Other(threading.Thread):
  def go(self): self.driver()`,
  },
  {
    "A.java": `class Base extends Thread { void go() { run(); } } // ambiguous
class Sub extends Base { public void <|>run() {} }
class User { void f(Base b) { b.run(); } } // ambiguous`,
  },
  {
    "a.php": `<?php trait Named { function <|>name() {} }
class Type implements JsonSerializable {}
class Scalar extends Type { use Named; }
function f(Type $type) { $type->name(); } // ambiguous`,
  },
])("keeps a call on a base that shows no such member (row %#)", (files) => checkCallers(files));

it("looks past a method that is declared again only for the type checker", () =>
  checkCallers({
    "a.py": `from typing import TYPE_CHECKING
class Base:
  def <|>concat(self): pass
class Sub(Base):
  if TYPE_CHECKING:
    def concat(self) -> int: ...
Sub().concat() # ambiguous`,
  }));

it("trusts a test of a type only where it has passed", async () => {
  await checkCallers({
    "a.py": `class A:
  def source(self): pass
class B:
  def <|>source(self): pass
def after(x):
  if isinstance(x, A):
    return x.source()
  return x.source() # ambiguous
def negated(x):
  if not isinstance(x, A):
    x.source() # ambiguous
def early(x):
  if not isinstance(x, A): raise TypeError
  x.source()
def asserted(x):
  assert isinstance(x, A)
  x.source()
def either(x, y):
  if y or isinstance(x, A): x.source() # ambiguous`,
  });
  await checkCallers({
    "a.php": `<?php class A { function source() {} }
class B { function <|>source() {} }
function after($x) {
  if ($x instanceof A) return $x->source();
  return $x->source(); // ambiguous
}
function early($x) {
  if (!$x instanceof A) { return; }
  $x->source();
}`,
  });
});

it("keeps a call on what is only partly known", () =>
  checkCallers({
    "a.py": `from lib import registry
class A:
  def draw(self): pass
class B:
  def <|>draw(self): pass
def make(kind):
  if kind: return A()
  return registry.get(kind)
make(1).draw() # ambiguous
def grown(more):
  all = [A()]
  all.extend(more)
  for each in all: each.draw() # ambiguous
def fixed(typed: list[A]):
  for each in [A(), A()]: each.draw()
  for each in typed: each.draw()`,
  }));

it("reads Python's type aliases", () =>
  checkCallers({
    "a.py": `from typing import Annotated, Optional, TypeAlias, Union
class Text:
  def <|>copy(self): pass
A = Union[str, "Text"]
B = Optional[Text]
C = Annotated[Text, 1]
D: TypeAlias = "Text"
type E = Text | None
F = Text | str
G = list[Text]
def a(x: A): x.copy() # resolved
def b(x: B): x.copy() # resolved
def c(x: C): x.copy() # resolved
def d(x: D): x.copy() # resolved
def e(x: E): x.copy() # resolved
def f(x: F): x.copy() # resolved
def g(x: G): x[0].copy() # resolved`,
  }));

it("keeps the calls of a function that an object holds under its name", () =>
  checkCallers({
    "cart.ts": `export interface Cart { addItem(): void; clear(): void }
export interface List { addItem(): void; sort(): void }
export function useCart(): Cart {
  const <|>addItem = () => {};
  function clear() {}
  return { addItem, clear }; // resolved
}`,
    "use.ts": `import { useCart, List } from "./cart";
class Other { addItem() {} }
useCart().addItem(); // ambiguous
function f(list: List) { list.addItem(); }
function g(unknown) { unknown.addItem(); } // ambiguous
new Other().addItem();`,
  }));

it("takes a local that a hook or a debouncer gives for a function", () =>
  checkCallers({
    "a.tsx": `export function Form() {
  const <|>save = useCallback(() => {}, []);
  return <button onClick={() => save()} />; // resolved
}`,
  }));

it("names a call on what may be a module that is used as a value", async () => {
  const root = makeFolder({
    "dom.py": "def compile(): pass\ncompile()",
    "a.py": "import dom\nclass Other:\n  def compile(self): pass\ndef f(backend): backend.compile()\nf(dom)",
  });
  const { summary } = await openNavigator(root).traceCallers({ symbol: "compile", path: "dom.py" });
  expect(summary).toContain("a.py:4");
});

it("keeps a call on a class whose name starts in lower case", () =>
  checkCallers({
    "p/utils.java": "package p;\npublic class utils { public static int <|>format() { return 1; } }",
    "p/A.java": "package p;\nclass A { int f() { return utils.format(); } } // ambiguous",
  }));

it("finds a template's use of a private function that is handed to it", async () => {
  const root = makeFolder({
    "go.mod": "module m\n",
    "a.go": `package a\nfunc humanSize() {}\nvar funcs = template.FuncMap{"humanSize": humanSize}`,
    "templates/a.html": "{{ humanSize .N }}",
  });
  const { data } = await openNavigator(root).traceCallers({ symbol: "humanSize" });
  expect(data.items.map(({ path }) => path)).toEqual(["a.go", "templates/a.html"]);
});

it("takes each item of a tuple in a loop, and the next of an iterator", () =>
  checkCallers({
    "a.py": `class A:
  def <|>close(self): pass
class B:
  def close(self): pass
KINDS = (A, B)
def f(open: set[A]):
  for kind in KINDS: kind().close() # probable
  first, second = A(), B()
  second.close()
  next(iter(open)).close() # resolved`,
  }));

it.each([
  {
    "a.py": `from contextlib import closing
class Stream:
  def <|>write(self): pass
with closing(Stream()) as stream: stream.write() # ambiguous`,
    "b.py": `with open("a") as file: file.write()`,
  },
  {
    "a.py": `from typing import MutableMapping
class Cache:
  def <|>get(self, key): pass
cache: MutableMapping = Cache()
cache.get(1) # ambiguous`,
  },
  {
    "a.py": `from typing import Protocol
class Delegate(Protocol):
  def log(self): ...
  def ping(self): ...
class Handler:
  def <|>log(self): pass
class Socket(Handler):
  def ping(self): pass
def f(to: Delegate): to.log() # ambiguous
f(Socket())`,
  },
  {
    "a.ts": `interface Text { padAll(): void; pad(): void }
const methods = { <|>padAll() {} };
function f(text: Text) { text.padAll(); } // ambiguous`,
  },
  {
    "plugin.py": "def <|>register(): pass",
    "a.py":
      "import loader\nclass Other:\n  def register(self): pass\nmodule = loader.load(name)\nmodule.register() # ambiguous",
  },
])("keeps a call on an object whose written or library type hides its class (row %#)", (files) => checkCallers(files));

it("keeps a guessed call for a method that the sample of candidates lacks", () =>
  checkCallers({
    ...Object.fromEntries(
      Array.from({ length: 30 }, (_, at) => [`b${at}.py`, `class B${at}:\n  def describe(self): pass`]),
    ),
    "a_node.py": "class Node:\n  def describe(self): pass",
    "y_use.py": "def f(node): node.describe() # probable",
    "z_name.py": "from a_node import Node\nclass Name(Node):\n  def <|>describe(self): pass",
  }));

it("follows super to a sibling that a subclass puts next", () =>
  checkCallers({
    "a.py": `class Base:
  def step(self): pass
class Mixin(Base):
  def step(self): super().step() # ambiguous
class Other(Base):
  def <|>step(self): pass
class Late(Base):
  def step(self): super().step()
class Both(Mixin, Other, Late): pass`,
  }));

it.each([
  {
    "base.js": "exports.base = {\n  run() { this.step(); }, // ambiguous\n  step() {},\n};",
    "other.js": "exports.other = { run() { this.step(); }, step() {} };",
    "sub.js": 'const { base } = require("./base");\nconst sub = { __proto__: base, <|>step() {} };',
  },
  {
    "base.js": "exports.Base = class {\n  run() { this.step(); } // ambiguous\n  step() {}\n};",
    "patch.js": 'const { Base } = require("./base");\nBase.prototype.<|>step = function () {};',
  },
  {
    "a.py": `class Base:
  @classmethod
  def step(cls): pass
class Sub(Base):
  @classmethod
  def <|>step(cls): pass
class View:
  model = Base
  def run(self): self.model.step() # probable`,
  },
  {
    "a.rb": `class Base
  def run = step # probable
  def step; end
end
module Audit
  def <|>step; end
end
Base.send(:prepend, Audit)`,
  },
  {
    "a.kt": `open class Base {
  open val size = 1
  fun run() = size // probable
}
class Sub : Base() { override val <|>size get() = 2 }`,
  },
])("keeps a call that a merged, patched or overriding member may answer (row %#)", (files) => checkCallers(files));

it.each([
  {
    "a.py": `class Base:
  @property
  def <|>size(self): pass
class Sub(Base):
  def set(self): self.size = 1 # probable
  def get(self): return self.size # probable
class Hides(Base):
  size = 2
  def get(self): return self.size`,
  },
  {
    "a.ts": `class Base { <|>size = 0 }
class Sub extends Base {
  set() { this.size = 1; } // probable
  get() { return this.size; } // probable
}`,
  },
  {
    "a.php": `<?php class Base { protected $<|>size = 0; }
class Sub extends Base {
  function set() { $this->size = 1; } // probable
  function get() { return $this->size; } // probable
}`,
  },
])("takes an assignment in a subclass for a use of what it inherits (row %#)", (files) => checkCallers(files));

it("climbs thousands of bases, and a ring of them", async () => {
  const chain = Array.from({ length: 6000 }, (_, at) => `class C${at + 1}(C${at}): pass`).join("\n");
  await checkCallers({ "a.py": `class C0:\n  def <|>run(self): pass\n${chain}\nC6000().run() # resolved` });
  await checkCallers({
    "a.ts": "class A extends B {}\nclass B extends C {}\nclass C extends B { <|>run() {} }\nnew A().run(); // resolved",
  });
});

it.each([
  {
    "a.php": `<?php trait Short { function step() {} }
trait Long { function <|>step() {} }
class Walk { use Short, Long { Long::step insteadof Short; } } // resolved
(new Walk)->step(); // resolved`,
  },
  {
    "a.py": `from abc import ABC, abstractmethod
class Base(ABC):
  @abstractmethod
  def step(self): pass
  def twice(self): pass
class Virtual:
  def <|>step(self): pass
Base.register(Virtual)
def walk(base: Base): base.step() # ambiguous`,
  },
  {
    "a.py": `import lib
class Real:
  def <|>step(self): pass
class Proxy(lib.Base):
  def __getattr__(self, name): return getattr(self.real, name)
Proxy().step() # probable`,
  },
  {
    "a.rb": `class User
  def pay; end
end
module Buyer
  def <|>pay; end
end
user = User.new
user.extend(Buyer)
user.pay # ambiguous`,
  },
  {
    "shop.py": `class Mailer:
  def deliver(self): pass
  def twice(self): self.deliver()
def checkout(mailer: Mailer): mailer.deliver() # ambiguous`,
    "test_shop.py": `from shop import checkout
class Recorder:
  def <|>deliver(self): pass
checkout(Recorder())`,
  },
  {
    "a.ts": `class Mailer { deliver() {} queue() {} }
class FakeMailer { <|>deliver() {} }
const providers = [{ provide: Mailer, useClass: FakeMailer }];
function checkout(mailer: Mailer) { mailer.deliver(); } // ambiguous`,
  },
  {
    "cart.jsx": `import { createContext } from "react";
export const Cart = createContext();
export function Provider() {
  const <|>addItem = () => {};
  return <Cart.Provider value={{ addItem }} />; // resolved
}`,
    "button.jsx": `import { useContext } from "react";
import { Cart } from "./cart";
export function Button() {
  const { addItem } = useContext(Cart); // ambiguous
  addItem(); // ambiguous
}`,
  },
])("finds the calls that reach a function through a stand-in: %#", (files) => checkCallers(files));

it.each([
  {
    "Cart.cs": "namespace Shop { public class Cart { public void <|>Total() {} } }",
    "Usings.cs": "global using Basket = Shop.Cart;",
    "Till.cs": "class Till { void Ring(Basket basket) { basket.Total(); } } // resolved",
  },
  {
    "package.json":
      '{ "dependencies": { "axios": "1" }, "jest": { "moduleNameMapper": { "^axios$": "<rootDir>/fake.js" } } }',
    "fake.js": "export function <|>post() {}",
    "api.js": 'import { post } from "axios";\npost(); // ambiguous',
  },
  {
    "loud.rb": "module Loud\n  refine String do\n    def <|>shout; end\n  end\nend",
    "main.rb": 'using Loud\n"a".shout # ambiguous',
  },
])("finds the calls that a declaration elsewhere leads to a function: %#", (files) => checkCallers(files));

it("keeps a field that holds a function among what a call on an unknown object may run", () =>
  checkCallers({
    "a.ts": `export class Job { <|>hook?: () => void }
      export class Other { hook() {} }
      export function run(any) { any.hook(); } // ambiguous`,
  }));

it("counts a call of a function that a subclass assigns over its base's", () =>
  checkCallers({
    "a.ts": `class Input { <|>onChange = (value) => {}; }
      export class Amount extends Input {
        clear() { this.onChange(0); } // probable
        register(listener) { this.onChange = (value) => listener(value); } // probable
      }`,
  }));

it("takes an assignment for a use of a setter", async () => {
  await checkCallers({
    "a.ts": `class Input { set <|>size(value) {} }
      class Other { set size(value) {} }
      new Input().size = 1; // resolved
      new Other().size = 1;`,
  });
  await checkCallers({
    "a.py": `class Input:
    @property
    def <|>size(self): ...
class Amount(Input):
    def clear(self): self.size = None # resolved
`,
  });
});
