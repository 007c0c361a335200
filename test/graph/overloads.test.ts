import { describe, it } from "vitest";
import { checkCallers } from "./check.js";

describe("overloads", () => {
  it("tells Java's apart by literals, by the nearest base and past a subclass's own", () =>
    checkCallers({
      "Base.java": `class Base {
        void <|>put(String text) {}
        void put(long number) {}
        void put(Object any) {}
        void put(String first, Object... rest) {}
      }`,
      "Sub.java": `class Sub extends Base {
        void put(Sub other) {}
        void run(Base base, String name, int size) {
          base.put("a"); // resolved
          base.put("a" + size); // resolved
          put(name); // resolved
          base.put(size);
          base.put(1L);
          base.put(this);
          put(this);
        }
      }`,
    }));

  it("follows the result of the overload that is meant", () =>
    checkCallers({
      "Shop.java": `class Cart { void <|>open() {} }
      class Door { void open() {} }
      class Shop {
        Cart find(int id) { return null; }
        Door find(String name) { return null; }
        void run() {
          find(1).open(); // resolved
          find("back").open();
        }
      }`,
    }));

  it("lets an override stand only for the overload with its types", () =>
    checkCallers({
      "Visit.java": `class A {} class B {}
      interface Visitor { void visit(A a); void visit(B b); }
      class Printer implements Visitor {
        public void <|>visit(A a) {}
        public void visit(B b) {}
      }
      class Main { void run(Visitor visitor) {
        visitor.visit(new A()); // probable
        visitor.visit(new B());
      } }`,
    }));

  it("takes a C# extension where the method's own parameter is of another type", () =>
    checkCallers({
      "Log.cs": `class Entry {}
      class Log { public void Write(Entry entry) {} }
      static class LogExtensions { public static void <|>Write(this Log log, string text) {} }
      class Program { void Run(Log log) {
        log.Write("hello"); // resolved
        log.Write(new Entry());
      } }`,
    }));

  it("looks past a Kotlin lambda's receiver, and tells a spread from a collection", async () => {
    await checkCallers({
      "Spec.kt": `class Writer {
        fun emit(text: String) {}
      }
      fun build(action: Writer.() -> Unit) {}
      class Spec {
        fun <|>emit(writer: Writer) {}
        fun show() = build { emit(this) } // resolved
        fun name() = build { emit("name") }
      }`,
    });
    await checkCallers({
      "Tags.kt": `class Tag
      fun <|>add(tags: Iterable<Tag>) {}
      fun add(vararg tags: Tag) {}
      fun run(list: List<Tag>, vararg some: Tag) {
        add(list) // resolved
        add(*some)
        add(Tag())
      }`,
    });
  });

  it("tells C++'s apart by what is constant and what is a temporary", async () => {
    const list = (a, b, c, d) => `struct Item {};
      struct List {
        int ${a}front() const { return 0; }
        int front() { return 0; }
        void add(const Item& item) {}
        void ${c}add(Item&& item) {}
        int peek() const { return front(); } ${b}
        int poke() { return front(); }
      };
      void run(List& open, const List& shut, Item item) {
        shut.front(); ${b}
        open.front();
        open.add(Item()); ${d}
        open.add(item);
      }`;
    await checkCallers({ "list.cpp": list("<|>", "// resolved", "", "") });
    await checkCallers({ "list.cpp": list("", "", "<|>", "// resolved") });
  });

  it("joins each C++ prototype to the definition with its types", () =>
    checkCallers({
      "out.h": `#include <string>\nclass Out { public: void write(const char* text); void write(char letter); void write(double number); };`,
      "out.cpp": `#include "out.h"
      void Out::write(const char* text) {}
      void Out::<|>write(char letter) {}
      void Out::write(double number) {}
      void run(Out& out) {
        out.write('a'); // resolved
        out.write("a");
        out.write(1.5);
      }`,
    }));
});

it("tells an argument's type from a static method or a constant of a class", () =>
  checkCallers({
    "Key.java": `class Key { static final Key NONE = null; static Key of(String name) { return null; } }`,
    "Store.java": `class Store {
        void <|>drop(Key key) {}
        void drop(String name) { drop(Key.of(name)); } // resolved
        void clear() { drop(Key.NONE); } // resolved
      }`,
  }));

it("keeps a call that only the defaults of a prototype make fit", () =>
  checkCallers({
    "a.h": "int show(bool value);\nint show(double value, int digits = 6);",
    "a.cpp": `#include "a.h"
int show(bool value) { return 0; }
int <|>show(double value, int digits) { return 1; }
int f(double price) { return show(price); } // ambiguous`,
  }));

it("boxes an int as an Integer before it widens it, and types Java's operations", () =>
  checkCallers({
    "A.java": `class A {
      void <|>set(Integer value) {}
      void set(Long value) {} void set(Double value) {} void set(Boolean value) {}
      void run(int count, long total) {
        set(count); // resolved
        set(total); set(count * 0.1); set(count > 0);
      } }`,
  }));

it("finds an extension of C#'s collections that has a standard name", () =>
  checkCallers({
    "A.cs": `static class Lists { public static bool <|>Contains(this IEnumerable<string> all, ReadOnlySpan<char> text, int how) => true; }
      class Use { void Run(string[] array, List<string> list) {
        array.Contains("a", 1); // resolved
        list.Contains("a", 1); // resolved
        list.Contains("a");
      } }`,
  }));

it.each(["void <|>Retry(Action run)", "T <|>Retry<T>(Func<T> run)", "async Task<T> <|>Retry<T>(Func<Task<T>> run)"])(
  "rules out no C# overload by what its callback returns: %s",
  (marked) => {
    const others = [
      "void Retry(Action run)",
      "T Retry<T>(Func<T> run)",
      "async Task<T> Retry<T>(Func<Task<T>> run)",
      "Task Retry(Func<Task> run)",
    ];
    const heads = others.map((head) => (head === marked.replace("<|>", "") ? marked : head));
    return checkCallers({
      "A.cs": `class A {\n${heads.join(" {}\n")} {}\nvoid Run() { Retry(() => Next()); } } // ambiguous`,
    });
  },
);

it.each([
  ["using Base::put;", "// ambiguous"],
  ["", ""],
])("lets a C++ base's overload compete after %j", (using, expected) =>
  checkCallers({
    "a.cpp": `struct Base { void <|>put(QUrl key) {} };
struct Sub : Base { ${using} void put(QString name) {} }; ${expected}
void fill(Sub sub, QUrl key) { sub.put(key); } ${expected}`,
  }),
);
