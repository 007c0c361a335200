import { describe, expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

const HEADER = `namespace shop {
class Cart {
 public:
  Cart(int id);
  int Total(int tax = 0) const;
  int Total(int tax, int tip) const;
  virtual void Clear();
};
struct Bill { int Total() { return 1; } };
}`;

describe("C++ callers", () => {
  it("joins a method to its declaration, through pointers, templates and overloads", () =>
    checkCallers({
      "cart.h": HEADER,
      "cart.cc": `#include "cart.h"
namespace shop {
int Cart::<|>Total(int tax) const { return 1; }
int Cart::Total(int tax, int tip) const { return Total(tax) + tip; } // resolved
}`,
      "main.cc": `#include "cart.h"
template <typename T> struct Box { T* Peek(); };
using shop::Cart;
void Run(shop::Bill bill, std::vector<Cart>& carts, Box<Cart> box) {
  auto cart = std::make_unique<Cart>(1);
  cart->Total(); // resolved
  cart->Total(1, 2);
  bill.Total();
  for (const auto& each : carts) each.Total(1); // resolved
  box.Peek()->Total(); // resolved
}`,
    }));

  it("dispatches only what is virtual", async () => {
    const derived = (total, clear) => `#include "cart.h"
class Basket : public shop::Cart {
  int ${total}Total(int tax) const { return 0; }
  void ${clear}Clear() override {}
};`;
    const use = (total, clear) =>
      `#include "cart.h"\nvoid Use(shop::Cart* cart) {\n cart->Total(1); ${total}\n cart->Clear(); ${clear}\n}`;
    await checkCallers({ "cart.h": HEADER, "basket.cc": derived("", "<|>"), "use.cc": use("", "// probable") });
    await checkCallers({ "cart.h": HEADER, "basket.cc": derived("<|>", ""), "use.cc": use("", "") });
  });

  it("keeps namespaces apart, and a nameless one to its file", () =>
    checkCallers({
      "tax.h": `namespace eu { int Rate(); }\nnamespace us { int Rate(); }`,
      "eu.cc": `#include "tax.h"\nint eu::<|>Rate() { return 1; }`,
      "us.cc": `namespace us { int Rate() { return 2; } }`,
      "own.cc": `namespace eu { namespace { int Rate() { return 3; } }\nint Own() { return Rate(); } }`,
      "main.cc": `#include "tax.h"
int A() { return eu::Rate(); } // resolved
int B() { return us::Rate(); }
namespace eu { int C() { return Rate(); } } // resolved
using namespace eu;
int D() { return Rate(); } // resolved`,
    }));

  it("finds each way to run a constructor", () =>
    checkCallers({
      "cart.h": HEADER,
      "cart.cc": `#include "cart.h"\nnamespace shop { Cart::<|>Cart(int id) {} }`,
      "main.cc": `#include "cart.h"
using namespace shop;
struct Basket : Cart { Basket() : Cart(1) {} }; // resolved
void Make(int id) {
  Cart one(id); // resolved
  Cart* none;
  auto two = new Cart(2); // resolved
}`,
    }));

  it("calls into C, and traces from a declaration", async () => {
    const root = makeFolder({
      "cart.h": HEADER,
      "cart.cc": `#include "cart.h"\nvoid shop::Cart::Clear() { wipe(); }`,
      "wipe.c": "void wipe(void) {}",
    });
    const { data } = await openNavigator(root).traceFlow({ symbol: "Cart::Clear", path: "cart.h" });
    expect(data.root).toMatchObject({ path: "cart.cc", callees: [{ path: "wipe.c", confidence: "resolved" }] });
  });
});

describe("C++'s less common forms", () => {
  it("follows a final class, a smart pointer of the repository's own and a test's fixture", () =>
    checkCallers({
      "shape.h": `namespace geo {
class Circle final { public: void draw(); };
struct Other { void draw() {} };
template <typename T> class Handle { public: T* operator->(); };
}`,
      "shape.cpp": `#include "shape.h"\nvoid geo::Circle::<|>draw() {}`,
      "shape_test.cpp": `#include "shape.h"
struct Shapes { geo::Circle held_; geo::Other other_; };
TEST_F(Shapes, Draws) {
  geo::Handle<geo::Circle> handle;
  handle->draw(); // resolved
  held_.draw(); // resolved
  other_.draw();
}`,
    }));

  it("finds a function beside its argument's type, with its prototype's defaults, and by an enum", () =>
    checkCallers({
      "log.h": `namespace out {\nenum class Level { Low };\nvoid print(Level level, int width = 8);\nvoid print(const char* text);\n}`,
      "log.cpp": `#include "log.h"\nnamespace out {\nvoid <|>print(Level level, int width) {}\nvoid print(const char* text) {}\n}`,
      "main.cpp": `#include "log.h"
int main() {
  print(out::Level::Low); // resolved
  out::print("text");
}`,
    }));

  it("finds a nested class's method, in a fragment that includes nothing", () =>
    checkCallers({
      "value.h": "class Value { public: class Key { public: int index(); }; int first(); Key key_; };",
      "value.cpp": `#include "value.h"\n#include "value.inl"\nint Value::Key::<|>index() { return 0; }`,
      "value.inl": "int Value::first() { return key_.index(); } // resolved",
    }));
});

it("finds a member of the class around the one whose method is defined", () =>
  checkCallers({
    "tree.cc": `class Tree {
 public:
  class Walker;
  static int <|>Leaf() { return 1; }
};
class Tree::Walker { int Visit(); };
int Tree::Walker::Visit() { return Leaf(); } // resolved`,
  }));

it("binds a class's template parameter in a method that is defined outside it", () =>
  checkCallers({
    "box.cc": `struct Egg { void <|>crack() {} };
struct Nut { void crack() {} };
template <class T> struct Box { T* top(); };
template <class T> T* Box<T>::top() { return 0; }
void run(Box<Egg> eggs, Box<Nut> nuts) {
  eggs.top()->crack(); // resolved
  nuts.top()->crack();
  for (std::vector<Egg*>::iterator it = first(); it != last(); ++it) (*it)->crack(); // resolved
}`,
  }));

it("reads Qt's emit, and sees through a library's smart pointer", () =>
  checkCallers({
    "a.cpp": `class Door { public: void <|>open(int) {} void knock(int times) {
  emit open(times); // resolved
  connect(bell, SIGNAL(rung(int)), this, SLOT(open(int))); // resolved
} };
struct Lid { void open(int) {} };
void enter(QPointer<Door> door) { door->open(1); } // resolved`,
  }));

it("sees a namespace's names from a function that is defined outside it", () =>
  checkCallers({
    "shop.h": "namespace shop { struct Cart { void close(); }; Cart current(); void reset(Cart); void leave(); }",
    "shop.cpp": `#include "shop.h"
void shop::Cart::<|>close() {}
shop::Cart shop::current() { return {}; }
void shop::reset(Cart cart) { cart.close(); } // resolved
void shop::leave() { current().close(); } // resolved`,
  }));

it("does not take a standard type for the repository's namespace of that name", () =>
  checkCallers({
    "bits.h":
      "namespace std { template <> struct hash<int> {}; }\nnamespace bits { namespace vector { struct Rank {}; } }",
    "a.cpp": `struct Cart { void <|>close() {} };
void leave(std::vector<Cart> all) { all[0].close(); } // resolved`,
  }));

it("reads a space before each parenthesis as it does none", () =>
  checkCallers({
    "a.cpp": `class Panel {
signals:
  void <|>moved (int row);
  void move ();
};
void Panel::move () {
  emit moved (1); // resolved
}`,
  }));

it.each([
  ["class Box { public: int total(int, int); };", "int Box::\n  <|>total(int a, int b) { return a; }", "box.total"],
  ["int total(int, int);", "int <|>total(int a, // {a}; b\n  int b) // The sum.\n{ return a; }", "total"],
])("joins %s to a definition whose head is broken over lines", (header, definition, callee) =>
  checkCallers({
    "a.h": header,
    "a.cc": `#include "a.h"\n${definition}`,
    "b.cc": `#include "a.h"\nint f(Box box) { return ${callee}(1, 2); } // resolved`,
  }),
);

describe("a field", () => {
  it("is used by a designator, wherever the list stands", () =>
    checkCallers({
      "peer.h": `struct Address { int <|>port; };
struct Server { int port; };
struct Peer { Address address; };
void connect(const Address &to);`,
      "peer.cpp": `#include "peer.h"
void connect(const Address &to) {}
Address local() { return {.port = 1}; } // resolved
Server server() { return {.port = 1}; }
void dial() { connect({.port = 2}); } // resolved
void reset(Peer &peer) { peer = {.address = {.port = 3}}; } // resolved
class Client { Address home; Client() : home{.port = 4} {} }; // resolved`,
      "table.c": `#include "peer.h"
struct Address all[] = {{.port = 5}, // resolved
  [4] = {.port = 6}}; // resolved
int first() { return send(&(struct Address){.port = 7}); } // resolved
int second() { return send(&(struct Server){.port = 7}); }`,
    }));

  it("is its struct's own inside a union with no name", () =>
    checkCallers({
      "a.c": `struct entry { int kind; union { int size; struct { int <|>offset; }; }; };
struct page { int offset; };
int a(struct entry *e) { return e->offset; } // resolved
int b(struct page *p) { return p->offset; }`,
    }));
});

it("finds a class that is only announced, where another namespace has one of its name", () =>
  checkCallers({
    "profile.h": "namespace Private { class Profile; }\nclass Profile { Private::Profile *impl; int name(); };",
    "profile_p.h": "namespace Private { class Profile { public: int <|>name() { return 1; } }; }",
    "profile.cpp":
      '#include "profile.h"\n#include "profile_p.h"\nint Profile::name() { return impl->name(); } // resolved',
  }));

describe("an overload", () => {
  it("takes an enum's constant for a number", () =>
    checkCallers({
      "a.cpp": `enum Row { FIRST };
int <|>label(unsigned row) { return 1; }
int label(const QString &host) { return label(FIRST); } // resolved`,
    }));

  it("is not hidden by another that is defined with its namespace's name", () =>
    checkCallers({
      "hash.h": "namespace hash { int of(int a); int of(const char *text); }",
      "hash.cpp": `#include "hash.h"
int hash::<|>of(int a) { return a; }
int hash::of(const char *text) { return of(1); } // resolved`,
    }));
});

it("follows a library's cast, and what is taken from a variant", () =>
  checkCallers({
    "a.cpp": `struct Range { int <|>end() { return 1; } };
int a(QObject *any) { return qobject_cast<Range *>(any)->end(); } // resolved
int b(Variant any) { return std::get<Range>(any).end(); } // resolved`,
  }));

it("names a call on a generated form's widget", () =>
  checkCallers({
    "list.h": "class FileList { public: void <|>refresh() {} };",
    "page.cpp": `#include "list.h"
class Page { Ui::Page *ui; FileList *list(); void load(); };
void Page::load() { ui->files->refresh(); } // ambiguous`,
  }));

it("allows for a library's wrapper that points to what it holds", () =>
  checkCallers({
    "a.cpp": "struct Cart { void <|>pay() {} };\nvoid a(absl::StatusOr<Cart> cart) { cart->pay(); } // ambiguous",
  }));

it("lets no constant hide the namespace of a qualified name", () =>
  checkCallers({
    "a.h": `namespace ID3 { struct Tag { int <|>render() { return 1; } }; }
struct File {
  enum Kinds { ID3, APE };
  ID3::Tag *tag();
  int save() { return tag()->render(); } // resolved
};`,
  }));

it("follows the items of the repository's own collection, in a file of templates too", () =>
  checkCallers({
    "a.h": `template <class T> struct List {
  using Iterator = typename std::list<T>::iterator;
  Iterator begin();
};
struct Atom { int <|>offset() { return 1; } };
struct Chunk { int offset() { return 2; } };`,
    "a.tcc": `#include "a.h"
template <class T> typename List<T>::Iterator List<T>::begin() { return items.begin(); }
void seek(List<Atom *> atoms, List<Chunk> chunks) {
  for (auto it = atoms.begin(); ; ++it) (*it)->offset(); // resolved
  for (auto atom : std::as_const(atoms)) atom->offset(); // resolved
  for (auto &chunk : chunks) chunk.offset();
}`,
  }));

it("gives a variable to the overload that takes no temporary", () =>
  checkCallers({
    "a.cpp": `void name(std::string&& text) {}
void <|>name(std::string_view text) {}
void run(std::string text) { name(text); } // resolved`,
  }));

it("doubts a method's name that is a macro's argument", () =>
  checkCallers({
    "a.h": "struct Reader { virtual int <|>onTag(int at) = 0; };",
    "a.cc": `#include "a.h"
FORWARD(onTag, "index"); // ambiguous
void test(MockReader reader) { EXPECT_CALL(reader, onTag(1)); } // ambiguous`,
  }));

it("finds a class that has several macros before its name", () =>
  checkCallers({
    "a.hpp": "class EXPORT [[nodiscard]] WARN_UNUSED ALIGNED(8) Project { void load(); void parse(); };",
    "a.cpp": `#include "a.hpp"
void Project::<|>parse() {}
void Project::load() { parse(); } // resolved`,
  }));

it("doubts a bare call of a method whose class is nowhere", () =>
  checkCallers({
    "a.cpp": `#include "generated.h"
void Project::<|>parse() {}
void Project::load() { parse(); } // ambiguous`,
  }));

it("looks past a static function that takes another number of arguments", () =>
  checkCallers({
    "a.cpp": `struct Cart {};
static void run(int steps) {}
void <|>run(int steps, long *result) {}
void start(Cart *cart, bool flag) { run("many", &flag); } // resolved`,
  }));

it("takes what an index operator returns for no array", () =>
  checkCallers({
    "a.cpp": `struct Bytes {
  char &operator[](int at) { return data[at]; }
  void <|>fill(char byte) {}
  void fill(const Bytes &other) { fill(other[0]); } // resolved
};`,
  }));

it.each(["toText", "insert"])("lists %s on an unknown receiver, however many other files declare it", (name) => {
  const others = Array.from({ length: 30 }, (_, at) => [`a${at}.cpp`, `struct A${at} {\n  void ${name}() {}\n};`]);
  return checkCallers({
    ...Object.fromEntries(others),
    "y.cpp": `template <class T> void show(T list) { list.${name}(1); } // ambiguous`,
    "z.cpp": `struct List {\n  void <|>${name}(int separator) {}\n};`,
  });
});

it("finds a class whose name a macro for `final` follows", () =>
  checkCallers({
    "a.hpp": "struct Base { void <|>send() {} };\nclass pipe_t SHOP_FINAL : public Base { void flush(); };",
    "a.cpp": '#include "a.hpp"\nvoid pipe_t::flush() { send(); } // resolved',
  }));

it("finds a static function that is defined outside its namespace", () =>
  checkCallers({
    "a.cpp": `namespace Gui { static void Update(); void Frame(); }
void Gui::Frame() { Update(); } // resolved
static void Gui::<|>Update() {}`,
  }));

it("reads a template's constructor that has a macro before it", () =>
  checkCallers({
    "a.hpp": `template <class Lock> struct Sink { Sink(int size); void rotate(); };
template <class Lock>
SHOP_INLINE Sink<Lock>::Sink(int size) : size_(size) { rotate(); } // resolved
template <class Lock> void Sink<Lock>::<|>rotate() {}`,
  }));

it("finds what is written in a namespace that a macro opens elsewhere", () =>
  checkCallers({
    "open.hpp": "#define BEGIN_DETAIL namespace detail {",
    "a.hpp": "namespace detail { void <|>flush() {} }\nvoid print() { detail::flush(); } // resolved",
  }));

it("tells overloads apart by an address, a comparison and a smart pointer's constness", async () => {
  await checkCallers({
    "a.cpp": `void item(bool isOn) {}
void <|>item(bool *isOn) {}
void menu(bool isOn, int at) {
  item(&isOn); // resolved
  item(isOn);
  item(at == 1);
}`,
  });
  await checkCallers({
    "a.cpp": `struct Entry {
  int size() const { return 1; }
  int <|>size() { return 2; }
};
int open(const std::shared_ptr<Entry> &entry) { return entry->size(); } // resolved
int peek(const std::shared_ptr<const Entry> &entry) { return entry->size(); }`,
  });
});

it("allows that an object converts itself to a text", () =>
  checkCallers({
    "a.cpp": `struct Name { operator std::string() const; };
struct Path { Path(Name name); };
void <|>hash(const std::string &text) {}
void hash(const Path &path) {}
void run(Name name, Path path) {
  hash(name); // ambiguous
  hash(path);
}`,
  }));

it("reads the text around a use in a file whose other bodies are skipped", () => {
  const bodies = Array.from({ length: 200 }, (_, at) => `int step${at}(int n) {\n  return n * ${at} + n;\n}`);
  return checkCallers({
    "a.h": "struct Reader { virtual int <|>onTag(int at) = 0; };",
    "a.cc": `#include "a.h"\n${bodies.join("\n")}\nFORWARD(onTag, "index"); // ambiguous`,
  });
});
