import { expect, it } from "vitest";
import { checkCallers } from "./check.js";

it("respects scopes and shadowing", () =>
  checkCallers({
    "a.py": `def <|>vat(): pass
def plain(): vat() # resolved
def parameter(vat): vat()
def local():
    vat = lambda: 1
    vat()
class Cart:
    def vat(self): pass
    def total(self): return vat() # resolved
[vat() for vat in []]
vat() # resolved`,
  }));

it("follows relative imports, aliases and __init__", () =>
  checkCallers({
    "src/shop/__init__.py": `from .tax.rates import vat as levy`,
    "src/shop/tax/__init__.py": `from .rates import *`,
    "src/shop/tax/rates.py": `def <|>vat(): pass`,
    "src/shop/cart/total.py": `from ..tax import rates, vat
from .. import levy
rates.vat() # resolved
vat() # resolved
levy() # resolved`,
    "main.py": `import shop.tax.rates
import shop as s
from elsewhere import vat
shop.tax.rates.vat() # resolved
s.levy() # resolved
vat()`,
  }));

it("tells the receiver's type, and keeps namesakes apart", () =>
  checkCallers({
    "users.py": `class Users:
    def <|>save(self): pass
    def flush(self): self.save() # resolved
class Admins(Users):
    def save_twice(self): super().save() # resolved
class Files:
    def save(self): pass
def connect() -> "Users": ...`,
    "a.py": `from typing import Optional
from users import *
class Service:
    spare: Users
    def __init__(self, users: Users):
        self.users = users
        self.files = Files()
    def run(self, given: Optional[Users], many: list[Users], unknown, tested):
        self.users.save() # resolved
        self.spare.save() # resolved
        self.files.save()
        given.save() # resolved
        Admins().save() # resolved
        connect().save() # resolved
        for each in many: each.save() # resolved
        if isinstance(tested, Files): tested.save()
        unknown.save() # ambiguous`,
  }));

const stores = (onBase, onClass) => `from abc import ABC, abstractmethod
class Store(ABC):
    @abstractmethod
    def ${onBase}save(self): ...
class Disk(Store):
    def ${onClass}save(self): pass
`;

it("goes from an implementation to its base's callers", () =>
  checkCallers({ "a.py": `${stores("", "<|>")}def run(store: Store): store.save() # probable` }));

it("goes from an abstract method to its implementations' callers", () =>
  checkCallers({ "a.py": `${stores("<|>", "")}Disk().save() # probable` }));

it("counts values and decorators", async () => {
  const items = await checkCallers({
    "a.py": `def <|>cached(f): return f
@cached # resolved
def total(): pass
def run(): map(cached, []) # resolved`,
  });
  expect(items.map(({ caller, relation }) => `${caller} ${relation}`)).toEqual(["total decorates", "run references"]);
});

it("finds a constructor's calls", () =>
  checkCallers({
    "a.py": `class Cart:
    def <|>__init__(self): pass
class Big(Cart):
    def __init__(self): super().__init__() # resolved
Cart() # resolved`,
  }));

it("lists a property that is read from an object of unknown type", () =>
  checkCallers({
    "url.py": `import os
class URL:
    @property
    def <|>netloc(self): return ""
def show(url: URL, server):
    url.netloc  # resolved
    server.url.netloc  # ambiguous
    os.netloc`,
  }));

it("imports from a namespace package that holds a module of its own name", () =>
  checkCallers({
    "src/shop/shop.py": "class Shop: pass",
    "src/shop/utils/__init__.py": "",
    "src/shop/utils/tax.py": "def <|>vat(): pass",
    "src/shop/cart.py": "from shop.utils.tax import vat\nvat() # resolved",
  }));

it("types a lambda's parameters, and a callback's result, by Callable", () =>
  checkCallers({
    "a.py": `class Cart:
    def <|>save(self): pass
class Photo:
    def save(self): pass
def each(visit: Callable[[Cart, Photo], bool], make: typing.Callable[..., Cart]):
    make().save() # resolved
each(lambda cart, photo: cart.save()) # resolved
each(lambda cart, photo: photo.save())`,
  }));

it("lets a wildcard bring only what `__all__` lists, unless that is added to", () =>
  checkCallers({
    "listed.py": `__all__ = ["other"]\nfrom tax import vat\ndef other(): pass`,
    "grown.py": `__all__ = ["other"]\nfrom tax import vat\n__all__ += ["vat"]`,
    "tax.py": `def <|>vat(): pass`,
    "old.py": `def vat(): pass`,
    "a.py": `from old import *\nfrom listed import *\nvat()`,
    "b.py": `from grown import *\nvat() # resolved`,
    "c.py": `from listed import vat\nvat() # resolved`,
  }));

it("lets a wildcard replace a name that stands before it", () =>
  checkCallers({
    "fast.py": `def <|>vat(): pass`,
    "before.py": `def vat(): pass\nfrom fast import *\nvat() # probable`,
    "after.py": `from fast import *\ndef vat(): pass\nvat()`,
  }));
