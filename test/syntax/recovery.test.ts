import { expect, it } from "vitest";
import { languageIdOf } from "../../src/languages/catalog.js";
import { symbolsOf } from "../../src/languages/symbols.js";
import { checkCallers } from "../graph/check.js";

const namesIn = async (path, text) =>
  (await symbolsOf(path, text)).symbols.filter(({ local }) => !local).map(({ qualifiedName }) => qualifiedName);

it.each([
  ["pipe.hpp", "class Pipe SHOP_FINAL : Base {\n  NO_COPIES(Pipe);\n  void flush() {}\n};", "Pipe Pipe.flush"],
  [
    "a.swift",
    "enum Gait {\n  case trot\n  #if TRIALS\n  case gallop\n  #endif\n  func pace() {}\n}",
    "Gait Gait.trot Gait.gallop Gait.pace",
  ],
  [
    "b.swift",
    `struct Oven {\n  func warm() async {\n    if let a = await heat {\n      show(#"{"#, #file)\n    }\n    if #available(iOS 1, *) {}\n  }\n}\nstruct Tray {}`,
    "Oven Oven.warm Tray",
  ],
  ["c.swift", "func bake(at place: Place = #_sourceLocation) {}\nstruct Tray {}", "bake Tray"],
  [
    "a.kt",
    "class Well {\n    fun level(): Int {\n        val dip = suspend { 3 }\n        return dip()\n    }\n}",
    "Well Well.level",
  ],
  [
    "b.kt",
    "@Target(AnnotationTarget.CLASS)\nannotation class Dry\n\n@Retention(SOURCE) annotation class Wet\n",
    "Dry Wet",
  ],
  ["c.kt", `@Target(A)\n@All(One(of = Two(Three(name = "a"))))\nannotation class Deep\n`, "Deep"],
  ["a.h", "static __hot_inline __sized_by(1) void *take(size_t bytes)\n{\n\treturn 0;\n}", "take"],
  [
    "c.h",
    `#ifdef __cplusplus\nextern "C" {\n#endif\nLIBv2_API OLD("use b") size_t WINAPI a(IN int x) lib_noexcept lib_size(1);\nstruct pack { PACK_FIELDS\n  PACK_MORE };\nlib_nodiscard pack_t* b(void) { return 0; }\n#ifdef __cplusplus\n}\n#endif`,
    "a pack b",
  ],
  [
    "a.cc",
    `FLAG(int, size, 8, "n");\nLIB_EXPORT template <class T, ENABLE_IF(sizeof(T) > 1)> class Box {\n  LIB_INLINE Box(T t) : t_(t) {}\n  LIB_API ~Box();\n};\nLid::~Lid() = default;`,
    "Box Box.Box Box.~Box Lid.~Lid",
  ],
  [
    "b.c",
    "static __hot u32 __mix(u32 a) { return a; }\nAPI_FUNC(int) run(void);\nAPI const Name MAX_NAME;",
    "__mix run MAX_NAME",
  ],
  ["a.pm", "use constant { LOW => 1, MID => 2, HIGH => 3 };", "LOW MID HIGH"],
  ["a.c", "#define ACTION(name) int name(void)\nACTION(ring) { return 12; }", "ACTION ring"],
  [
    "b.h",
    `UCLASS(Blueprintable)\nclass CASTLE_API AGate : public AActor\n{\n  GENERATED_BODY()\npublic:\n  UFUNCTION(meta=(Name="a"))\n  void Lower() LOCKS_EXCLUDED(mu_);\n  int angle GUARDED_BY(mu_);\n};`,
    "AGate AGate.Lower AGate.angle",
  ],
])("reads what the grammar of %s lacks", async (path, text, names) => {
  expect(await namesIn(path, text)).toEqual(names.split(" "));
});

const DERAILED = `class Well {
    fun level() {
        val dip = when ( -> { is if } else ) { } class
        sound() // resolved
    }
    fun <|>sound() {}
}
class Pump {
    fun start() {}
}`;

it("leaves out a statement that derails the parser, and keeps what is around it", async () => {
  const text = DERAILED.replace("<|>", "");
  expect(await namesIn("a.kt", text)).toEqual(["Well", "Well.level", "Well.sound", "Pump", "Pump.start"]);
  expect((await symbolsOf("a.kt", text)).status).toBe("syntax-errors");
  await checkCallers({ "a.kt": DERAILED });
});

it.each([
  ["bin/tidy", "#!/usr/bin/env -S python3 -u\n", "python"],
  ["bin/tidy", "#!/bin/sh\n", "bash"],
  ["bin/tidy", "#!/usr/bin/env node\n", "javascript"],
  ["LICENSE", "Permission is granted", undefined],
  ["Rakefile", "", "ruby"],
  ["a.h", "int f(void);", "c"],
  ["a.h", "namespace a { int f(); }", "cpp"],
  ["a.h", "struct Cart {\n  int size;\n  void ship();\n};", "cpp"],
  ["a.h", "#include <vector>", "cpp"],
  ["show.html.arb", "para cart.total", "ruby"],
  ["app_en.arb", '{ "total": "Total" }', undefined],
  ["a.h", "struct cart {\n  int (*ship)(int);\n  DECLARE_BITMAP(bits, 8);\n};", "c"],
  ["a.html", '<a (click)="go()">', "angular"],
  ["a.html", '<a onclick="go()">', undefined],
])("tells the language of %s from %j", (path, text, language) => {
  expect(languageIdOf(path, () => text)).toBe(language);
});

it.each([
  ["a.ts", "let abstract;\nabstract ??= 1;\nconst { using } = options;\nif (using) using.close();\nfunction f() {}"],
  [
    "b.ts",
    "const f =\n  (a: string) =>\n  <Page>(page: Page) => page;\nasync function g() { await using a = open(); }",
  ],
  ["a.tsx", `const f = () => <a href="/x?a=1&b=2" />;`],
  ["d.kt", `class A(val id: Int) { fun f() = id }\n@Tag(of = []) class B\nval c = """a$"""\nval d = $$"\${a:#{b}}"\n`],
  [
    "c.ts",
    `const real = await load<typeof import("./a")>();\nlet all: import("./a").B[];\nexport * from "./b" with { type: "json" };`,
  ],
  [
    "d.ts",
    "interface A {\n  a: [string: number]\n  in_stock: boolean\n  abstract?: (boolean) => void\n}\nfor (using a of b) {}",
  ],
  [
    "b.tsx",
    "const Box = styled.div<{ dark: boolean }>`color: ${(p) => p.dark};`;\nconst a = b && <Box>Q&A & more</Box>;",
  ],
  ["a.js", `import defer * as a from "a";\nconst b = <p>this & that</p>;`],
  ["e.kt", `fun Route.all() {\n  val a = 1\n  get("/a") { b() }\n  val c = 1\n  get { b() }\n  inline = true\n}`],
  [
    "f.kt",
    "context(log: Log)\nfun f(a: Any) = when (a) {\n  B if c -> object : A { override fun g() = 1 }\n  else -> 2\n}",
  ],
  [
    "d.swift",
    `func f() async {\n  if !a.hasPrefix("#") { b = "#\\(c)" }\n  if try await g(\\.$id > d, ()) { h(#/a"/#) }\n}`,
  ],
])("takes the valid %s for valid", async (path, text) => {
  expect((await symbolsOf(path, text)).status).toBe("parsed");
});

it("reads Swift's raw strings and macros whatever was parsed before", async () => {
  const source = (n: number) => `func f${n}() {\n  if #available(iOS 13, *) { g(#"a"b"#, #file) }\n}\n`;
  for (let n = 0; n < 20; n++) {
    await symbolsOf("a.swift", `class A${n} { func ) { ${"let a = (\n".repeat(n)}`);
    expect((await symbolsOf("b.swift", source(n))).status).toBe("parsed");
  }
});

it("counts the macro lines that begin a definition as its own", async () => {
  const text = `#endif\n// Adds.\nLIB_API\n__attribute__((cold))\nint add(void) {}\nclass A {\n  GENERATED_BODY()\n  UFUNCTION(Server)\n  void run();\n};\n`;
  const { symbols } = await symbolsOf("a.cpp", text);
  expect(symbols.map(({ name, range }) => `${name} ${range.start}`)).toEqual(["add 2", "A 6", "run 8"]);
});

it("takes no calling convention for a function's type", async () => {
  expect(await namesIn("a.c", "NOINLINE __inline\nULONG __stdcall\nRegister(_In_ GUID id) { return 0; }\n")).toEqual([
    "Register",
  ]);
});

/** `§` is where a line may be half typed, and `»` stands before a brace or an `end` that may be lost. */
const EDITED = {
  "a.py": "class Cart:\n    def add(self):\n        §\n        pass\n\n    def total(self):\n        pass\n",
  "a.rb": "class Cart\n  def add\n    §\n    one\n  »end\n\n  def total\n  end\nend\n",
  "a.ts": "class Cart {\n  add() {\n    §\n    one();\n  »}\n\n  total() {}\n}\n",
  "a.kt": "class Cart {\n    fun add() {\n        §\n        one()\n    »}\n\n    fun total() {}\n}\n",
  "A.java":
    "class Cart\n        implements Sized {\n    void add() {\n        §\n        one();\n    »}\n\n    void total() {}\n}\n",
  "a.cs": "class Cart\n{\n    void add()\n    {\n        §\n        one();\n    »}\n\n    void total() {}\n}\n",
  "a.php":
    "<?php\nclass Cart {\n    function add() {\n        §\n        one();\n    »}\n\n    function total() {}\n}\n",
  "a.swift": "class Cart {\n    func add() {\n        §\n        one()\n    »}\n\n    func total() {}\n}\n",
};
const HALF_TYPED = ["send(one, ", "if (one) {", "x = [1,", 'say("hello', "}"];
const CONFLICT = "\n<<<<<<< HEAD\n        one();\n=======\n        two();\n>>>>>>> other";

it.each(Object.entries(EDITED))("keeps the definitions of %s through an unfinished edit", async (path, marked) => {
  const edits = [...HALF_TYPED, CONFLICT].map((line) => marked.replace("§", line).replace("»", ""));
  for (const text of [...edits, marked.replace(/§|»(?:\}|end)/g, "")])
    expect.soft(await namesIn(path, text), text).toEqual(["Cart", "Cart.add", "Cart.total"]);
});

it("keeps the definitions after a dot that takes a keyword for a method's name", async () => {
  const text = "class Cart\n  def add\n    items.\n    if full\n      one\n    end\n  end\n\n  def total\n  end\nend\n";
  for (const edited of [text, text.replace("    items.\n", "").replace("  def add", "  items.\n  def add")])
    expect(await namesIn("a.rb", edited)).toEqual(["Cart", "Cart.add", "Cart.total"]);
});

it("lists the calls after a half-typed line, and the one on it", () =>
  checkCallers({
    "a.py": `def <|>add_tax(): pass
def first():
    send(add_tax(),  # ambiguous
    return 1
def second():
    add_tax() # resolved`,
  }));

it("leaves out only the case of a switch that derails the parser", async () => {
  const text = `extension Formatter {
    func starts() -> Bool {
        switch token {
        case .keyword:
            return true
        case .scope where token.isQuote && !strict,
             .number where !strict, .keyword where token.isMacro, .name:
            if strict {
                return false
            }
            fallthrough
        default:
            return ends() // resolved
        }
    }

    func <|>ends() -> Bool { true }
}`;
  expect(await namesIn("a.swift", text.replace("<|>", ""))).toContain("Formatter.ends");
  await checkCallers({ "a.swift": text });
});
