import { describe, expect, it } from "vitest";
import { checkCallers } from "../graph/check.js";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

/** A line ends in a comment with the constants, variables and fields that it uses. */
const USES = / (?:\/\/|#) ([\w ]+)$/;

const PROGRAMS = {
  PHP: {
    "Limits.php": `<?php
class Limits {
  public const MAX_TAGS = 5;
  public static $hitCount = 0;
  private array $imports;
  function __construct(private int $pageSize) { $this->imports = []; } // imports
  function a() { return self::MAX_TAGS; } // MAX_TAGS
  function b($x = self::MAX_TAGS) { // MAX_TAGS
    self::$hitCount++; // hitCount
    return $this->imports[1]; // imports
  }
  function c() { return "n {$this->pageSize}"; } // pageSize
}
const TOP_LEVEL = 1;
define('OLD_STYLE', 2);
enum Suit { case Hearts; }`,
    "Use.php": `<?php
echo Limits::MAX_TAGS; // MAX_TAGS
echo TOP_LEVEL; // TOP_LEVEL
echo OLD_STYLE; // OLD_STYLE
$s = Suit::Hearts; // Hearts
Limits::$hitCount = 2; // hitCount
new Limits(pageSize: 3); // pageSize`,
  },
  Bash: {
    "a.sh": `OUT_FILE=x
retry_count=1
echo "$OUT_FILE" # OUT_FILE
cat > $OUT_FILE # OUT_FILE
echo "\${OUT_FILE%.x}" # OUT_FILE
(( retry_count++ )) # retry_count`,
    "b.sh": `. ./a.sh
rm "$OUT_FILE.bak" # OUT_FILE`,
  },
  Kotlin: {
    "T.kt": `package p
private const val HOUR_MS = 60
val shared_name = 1
private const val DAY_MS = HOUR_MS * 24 // HOUR_MS
private const val WEEK_MS = DAY_MS * 7 // DAY_MS
enum class Tint { DARK_RED }
class Box(val boxWidth: Int) { var lidOpen = false
  companion object { const val MAX_BOX = 1 }
  fun f() { lidOpen = true } // lidOpen
}
fun f(s: Int, b: Box) {
  if (s < HOUR_MS) return // HOUR_MS
  println("$shared_name") // shared_name
  println(Box.MAX_BOX) // MAX_BOX
  b.lidOpen = true // lidOpen
  Box(boxWidth = 1) // boxWidth
  when (t) { Tint.DARK_RED -> 1 } // DARK_RED
}`,
  },
  Rust: {
    "Cargo.toml": `[package]
name = "m"`,
    "src/lib.rs": `pub const SCHEMA_VERSION: (u8,) = (1,);
pub static mut HIT_TOTAL: u8 = 0;
pub enum Mode { FastPath, Slow(u8) }
pub struct List { pub indices: Vec<u8>, pub is_open: bool }
impl List {
  fn new() -> Self { Self { indices: vec![], is_open: false } } // indices is_open
  fn a(&mut self) { self.indices.clear(); } // indices
  fn b(&mut self) { self.is_open = true; } // is_open
  fn c(&self) { let List { is_open, .. } = self; } // is_open
  fn d(&self) { println!("{}", self.is_open); } // is_open
}
fn f(m: Mode, l: List) {
  assert_eq!(1, SCHEMA_VERSION.0); // SCHEMA_VERSION
  println!("{SCHEMA_VERSION:?}"); // SCHEMA_VERSION
  let a: [u8; SCHEMA_VERSION.0]; // SCHEMA_VERSION
  match m { Mode::FastPath => 1, // FastPath
  Mode::Slow(_) => 2 }; // Slow
  unsafe { HIT_TOTAL += 1; } // HIT_TOTAL
  if l.is_open {} // is_open
}`,
  },
  Go: {
    "go.mod": `module m`,
    "a.go": `package m
const maxSize = 4
var hitSum int
type Hasher struct { saltLen int; Name string }
var h = Hasher{saltLen: 16} // saltLen
var buf [maxSize]byte // maxSize
var m = map[int]int{maxSize: 1} // maxSize
func f() {
  hitSum++ // hitSum
  hitSum = 2 // hitSum
  h.saltLen = 1 // saltLen
  switch 1 { case maxSize: } // maxSize
}`,
  },
  Python: {
    "a.py": `from lib import Base
RETRY_MAX = 3
hit_total = 0
class Gym(Base):
    date_format = "x"
    label = fmt(date_format) # date_format
    default_gym = None
    def f(self):
        global hit_total # hit_total
        hit_total += 1 # hit_total
def g(n=RETRY_MAX): # RETRY_MAX
    gym = Gym.objects.get()
    print(gym.default_gym) # default_gym
    gym.default_gym = 1 # default_gym
    Gym(default_gym=1) # default_gym
    print(f"{RETRY_MAX}") # RETRY_MAX
    x: Literal[RETRY_MAX] # RETRY_MAX`,
  },
  TypeScript: {
    "a.ts": `export const ListKey = Symbol();
export const SIZES = [1] as const;
export let wasStarted = false;
export enum Level { VeryHigh }
export interface Props { isVirtual: boolean }
export class Dot { smoothScale = 1; static ORIGIN_X = 0;
  f() { this.smoothScale = 0; } // smoothScale
  g() { this.smoothScale++; } // smoothScale
}
export function List({ isVirtual = false }: Props) {} // isVirtual
function s() { wasStarted = true; } // wasStarted`,
    "b.tsx": `import { ListKey, SIZES, Level, Dot, List } from "./a";
const a = { [ListKey]: 1 }; // ListKey
type Size = (typeof SIZES)[number]; // SIZES
const b = { SIZES }; // SIZES
let c: Level.VeryHigh; // VeryHigh
Dot.ORIGIN_X = 1; // ORIGIN_X
<List isVirtual />; // isVirtual
List({ isVirtual: true }); // isVirtual`,
  },
  Java: {
    "A.java": `class A {
  static final int MAX_ROWS = 1;
  int rowTotal;
  enum Kind { FIRST_ONE }
  @Size(max = MAX_ROWS) int x; // MAX_ROWS
  void f(Kind k) {
    rowTotal = 1; // rowTotal
    this.rowTotal++; // rowTotal
    switch (k) { case FIRST_ONE: break; } // FIRST_ONE
    int[] a = new int[A.MAX_ROWS]; // MAX_ROWS
  }
}`,
  },
  "C#": {
    "A.cs": `class Acs {
  public const int MaxCells = 1;
  public int CellCount { get; set; }
  int _cellSum;
  enum K { FirstKind }
  [Range(MaxCells)] int y; // MaxCells
  void F(K k, Acs o) {
    _cellSum = 1; // _cellSum
    var a = new Acs { CellCount = 1 }; // CellCount
    if (o is { CellCount: 1 }) {} // CellCount
    var n = nameof(CellCount); // CellCount
    switch (k) { case K.FirstKind: break; } // FirstKind
    var s = $"{MaxCells}"; // MaxCells
  }
}`,
  },
  Ruby: {
    "a.rb": `class Story
  MAX_TITLE = 1
  attr_accessor :vote_sum
  def f
    MAX_TITLE + 1 # MAX_TITLE
    self.vote_sum = 1 # vote_sum
    "#{Story::MAX_TITLE}" # MAX_TITLE
  end
end`,
  },
  Swift: {
    "a.swift": `let maxDepth = 1
enum Edge { case topLeft }
struct Opt: OptionSet { static let topShort = Opt(rawValue: 1); var isShown = false }
func f(o: inout Opt, e: Edge) {
  o.contains(.topShort) // topShort
  o.isShown = true // isShown
  Opt(isShown: true) // isShown
  print("\\(maxDepth)") // maxDepth
  switch e { case .topLeft: break } // topLeft
  let k = \\Opt.isShown // isShown
}`,
  },
  "C++": {
    "a.h": `namespace shop {
  constexpr int MAX_ITEMS = 1;
  int hit_sum = 0;
  struct Cart { static const int kLimit = 2; };
}`,
    "a.cpp": `#include "a.h"
int most = shop::MAX_ITEMS; // MAX_ITEMS
int hits = shop::hit_sum; // hit_sum
int limit = shop::Cart::kLimit; // kLimit`,
  },
  C: {
    "a.c": `#define BUF_LEN 4
enum { ST_OPEN };
static int g_total;
struct s { int ref_count; };
char b[BUF_LEN]; // BUF_LEN
#if BUF_LEN > 2 // BUF_LEN
#endif
struct s v = { .ref_count = 1 }; // ref_count
void f(struct s *p) {
  g_total = 1; // g_total
  p->ref_count++; // ref_count
  switch (1) { case ST_OPEN: break; } // ST_OPEN
  offsetof(struct s, ref_count); // ref_count
}`,
  },
};

describe.each(Object.entries(PROGRAMS))("the uses of a value in %s", (_, files) => {
  const uses = Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap(
      (line, at) =>
        USES.exec(line)?.[1]
          .split(" ")
          .map((name) => ({ name, path, line: at + 1 })) ?? [],
    ),
  );
  const plain = Object.entries(files).map(([path, text]) => [path, text.replace(new RegExp(USES, "gm"), "")]);

  it.each([...new Set(uses.map(({ name }) => name))])("are listed or named: %s", async (symbol) => {
    const { data, summary } = await openNavigator(makeFolder(Object.fromEntries(plain))).traceCallers({ symbol });
    const expected = uses.flatMap(({ name, path, line }) => (name === symbol ? `${path}:${line}` : []));
    const listed = data.items.map(({ path, line }) => `${path}:${line}`);
    expect(expected.filter((place) => !listed.includes(place) && !summary.includes(place))).toEqual([]);
    expect(listed.filter((place) => !expected.includes(place))).toEqual([]);
  });
});

it("binds the uses of a TypeScript enum's member, and finds those in types and after a closed comment", () =>
  checkCallers({
    "a.ts": `export enum Kind { <|>Added, Removed }
enum Other { Added }
log(Kind.Added); // resolved
log(Other.Added);
export interface Event {
  kind: Kind.Added // ambiguous
}
export interface Marked {
  // A comment in HTML starts with <!--
  /* Optional. */ [Kind.Added]?: boolean // resolved
}`,
  }));

it("takes the key of a typed literal, and an assignment, for uses of the field", () =>
  checkCallers({
    "a.ts": `export class Options {
  <|>folder = "";
  reset() { this.folder = ""; } // probable
}
export function open(options: Options) {}`,
    "b.ts": `import { open } from "./a";
const folder = "";
open({ folder }); // probable
open({ folder: "src" }); // probable`,
  }));

it("keeps a field that is read after a test of its object's type", () =>
  checkCallers({
    "a.ts": `class Panel extends HTMLElement { <|>open = false }
function f(node: Node) { if (node instanceof Panel) return node.open; } // ambiguous`,
  }));

it.each([
  {
    "src/lib.rs": `pub struct Dir { <|>root: u8 }
pub struct Other { root: u8 }
fn a(root: u8) -> Dir { Dir { root } } // resolved
fn b() -> Dir { Dir { root: 1 } } // resolved
fn c(root: u8) -> Other { Other { root } }`,
  },
  {
    "src/lib.rs": "mod shell;\nenum Kind { <|>File, Folder }\nfn a() -> Kind { Kind::File } // resolved",
    "src/shell/mod.rs": "use crate::Kind;\nfn b(kind: Kind) { match kind { Kind::File => {} _ => {} } } // resolved",
  },
  {
    "a.cs": `record Args { public int <|>Size { get; init; } }
class Maker {
  int Size { get; }
  Args Make() => new Args { Size = 1 }; // resolved
  Args Copy(Args args) => args with { Size = 2 }; // resolved
  Maker Own() => new Maker { Size = 3 };
}`,
  },
  {
    "a.cs": `class Tag {
  string <|>value;
  public string Name { get { return value; } // resolved
    set { Log(value); } }
  public bool IsEmpty => value is null; // resolved
}`,
  },
  {
    "Audio.cs": "namespace Entities.Audio { public class Audio { public bool <|>HasLyrics { get; set; } } }",
    "Use.cs":
      "using Entities;\nusing Entities.Audio;\nclass Use { bool F(Audio audio) => audio.HasLyrics; } // resolved",
  },
  {
    "a.cs": `interface IConfig { int Port { get; } }
class Base { public int <|>Port { get; } }
class Config : Base, IConfig {}
class Use { int F(IConfig config) => config.Port; } // probable`,
  },
])("binds a field in an initialiser, a pattern and an accessor (row %#)", (files) => checkCallers(files));

it.each([
  ["a.ts", "export type Order = string;\nfunction f(order: Order) {}"],
  ["a.ts", "export interface Order {}\nfunction f(order: Order) {}"],
  ["a.ts", "export enum Order { New }\nfunction f(order: Order) {}"],
  ["a.py", "Order: TypeAlias = str | int\ndef f(order: Order): pass"],
])("does not call a type with no constructor unused (row %#)", async (path, text) => {
  const { status, errors } = await openNavigator(makeFolder({ [path]: text })).traceCallers({ symbol: "Order" });
  expect([status, errors[0].message]).toEqual(["partial", expect.stringContaining(`also named in ${path}`)]);
});

it.each([
  { "a.c": "enum Flags {\n  <|>Dot = 1,\n  All = Dot | 2, // resolved\n};" },
  {
    "a.cpp": `class Regexp { public: enum Flags { <|>Dot }; };
int f() { return Regexp::Flags::Dot; } // resolved
int g() { return Regexp::Dot; } // resolved`,
  },
  {
    "a.h": "class Options { static const int kMax = 1; Options(); int size; };",
    "a.cc": '#include "a.h"\nconst int Options::<|>kMax;\nOptions::Options() : size(kMax) {} // resolved',
  },
  {
    "a.c": `struct cpu { int <|>speed; };
struct fan { int speed; };
int f(struct cpu* cpu, struct fan* fan) {
  fan->speed = 1;
  return cpu->speed; // resolved
}`,
  },
  {
    "a.h": "typedef struct step step;\ntypedef struct block { step* last; } block;",
    "a.c": '#include "a.h"\nstruct step { int <|>op; };\nint f(block b) { return b.last->op; } // ambiguous',
  },
])("finds C's constants and fields by each of their spellings (row %#)", (files) => checkCallers(files));

it("says that the given file only declares a variable, where no other defines it", async () => {
  const use = "extern char **environ;\nchar *first(void) { return environ[0]; }";
  const navigator = openNavigator(makeFolder({ "a.c": use, "b.c": use }));
  await expect(navigator.traceCallers({ symbol: "environ", path: "a.c" })).rejects.toThrow("a.c only declares");
});

it.each([
  {
    "a.swift": `import SwiftUI

enum Mode {
  case <|>fast
  var label: String { switch self { case .fast: "Fast" } } // resolved
}`,
  },
  {
    "a.swift": `class Form { var <|>title = "" }
struct Editor {
  @State var form = Form()
  func body() { TextField(text: $form.title) } // resolved
  func watch() { form.$title.sink {} } // resolved
}`,
  },
  {
    "base.py": "<|>APPS = []",
    "main.py": 'from base import *\nAPPS += ["shop"] # resolved',
  },
])("finds a value after an import, through a binding, and as it is added to (row %#)", (files) => checkCallers(files));

it.each([
  ["class Sizes { public: static const int Most; };", "const int Sizes::<|>Most = 32;"],
  ["class Sizes { public: static const int Most = 32; };", "const int Sizes::<|>Most;"],
  ["namespace Sizes { extern const int Most; }", "const int Sizes::<|>Most = 32;"],
  ["namespace Sizes { extern const Name Most; }", 'const Name Sizes::<|>Most("all");'],
])("joins a C++ value to its definition in another file: %s", (declaration, definition) =>
  checkCallers({
    "sizes.h": declaration,
    "sizes.cpp": `#include "sizes.h"\n${definition}`,
    "use.cpp": '#include "sizes.h"\nint most() { return Sizes::Most; } // resolved',
  }),
);

it("resolves a case label that a field of the same name seems to hide", () =>
  checkCallers({
    "Token.java": "enum Token { <|>BOOLEAN, NUMBER }",
    "Adapters.java": `class Adapters {
  static final Object BOOLEAN = null;
  Object own() { return BOOLEAN; }
  void read(Token token) { switch (token) { case BOOLEAN: break; } } // resolved
}`,
  }));
