import { expect, it } from "vitest";
import { symbolsOf } from "../../src/languages/symbols.js";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

/** Each text defines `tally` in some spelling. A `-` marks what is not exported. */
const SAMPLES = {
  "a.dart": [
    "class Cart {\n  final int _size;\n  Cart.empty();\n  int tally(int a) {\n    var b = 1;\n  }\n}\nenum Mode { on }",
    "class Cart, -property Cart._size, constructor Cart.empty, method Cart.tally, enum Mode, enum-member Mode.on",
  ],
  "a.scala": [
    "case class Cart(size: Int) {\n  def tally: Int = { val a = 1; a }\n  private val b = 2\n}\ntrait Store",
    "class Cart, property Cart.size, method Cart.tally, -property Cart.b, interface Store",
  ],
  "a.ex": [
    "defmodule Shop.Cart do\n  @type t :: map\n  def tally(a) when a > 0, do: a\n  defp b, do: 1\nend",
    "module Shop.Cart, type Shop.Cart.t, function Shop.Cart.tally, -function Shop.Cart.b",
  ],
  "a.lua": [
    "local M = {}\nfunction M:tally() end\nM.add = function() end\nlocal function b() end",
    "-constant M, method M.tally, function M.add, -function b",
  ],
  "a.m": [
    "#import <A.h>\ntypedef NS_ENUM(int, Mode) { On };\n@implementation Cart\n- (int)tally:(int)a with:(int)b {\n  return 1;\n}\n@end",
    "enum Mode, enum-member Mode.On, class Cart, method Cart.tally",
  ],
  "a.zig": [
    'const std = @import("std");\npub const Cart = struct {\n  size: u8,\n  pub fn tally() void { const a = 1; }\n};',
    "class Cart, property Cart.size, method Cart.tally",
  ],
  "a.tf": [
    'variable "region" {}\nresource "aws_vpc" "tally" {\n  tags { a = 1 }\n}\nlocals {\n  size = 1\n}',
    "variable var.region, class aws_vpc.tally, constant local.size",
  ],
  "a.proto": [
    "message Cart {\n  int32 size = 1;\n}\nservice Shop {\n  rpc tally(Cart) returns (Cart);\n}",
    "class Cart, property Cart.size, interface Shop, method Shop.tally",
  ],
  "a.graphql": [
    "type Cart { size(of: Int): Int }\nextend type Query { cart: Cart }\nquery tally { cart }",
    "class Cart, property Cart.size, property Query.cart, function tally",
  ],
  Jenkinsfile: [
    'class Cart {\n  Cart() {}\n  private def "adds up"() {\n    check("}")\n  }\n}\ndef tally(a) {\n  if (a) { run(a) }\n}\nstage("x") {}',
    "class Cart, constructor Cart.Cart, -method Cart.adds up, function tally",
  ],
  "a.ps1": [
    "function global:tally {\n  1\n}\nfunction Get-Cart { 1 }\nclass Cart {\n  [void] Add() { }\n}",
    "function tally, function Get-Cart, class Cart, method Cart.Add",
  ],
  "a.sol": [
    "contract Cart {\n  event Paid();\n  uint private size;\n  function tally() public {}\n}",
    "class Cart, type Cart.Paid, -property Cart.size, method Cart.tally",
  ],
  "a.hs": [
    "data Cart = Empty\ntally :: Int -> Int\ntally 0 = 1\ntally n = n\n",
    "type Cart, enum-member Cart.Empty, function tally",
  ],
  "a.R": [
    'tally <- function(a) a\nCart <- R6Class("Cart", public = list(add = function() 1))',
    "function tally, class Cart, method Cart.add",
  ],
  "a.jl": [
    "struct Cart{T} <: Store\n  size::Int\nend\nfunction tally(a::T) where T\nend\nBase.show(io) = 1",
    "class Cart, property Cart.size, function tally, function Base.show",
  ],
  "a.pm": [
    "package Shop::Cart;\nuse constant MAX => 1;\nsub tally { my $a; }\nsub _b { }",
    "module Shop.Cart, constant Shop.Cart.MAX, function Shop.Cart.tally, -function Shop.Cart._b",
  ],
};

it.each(Object.entries(SAMPLES))("lists the definitions of %s", async (path, [text, expected]) => {
  const { symbols, status } = await symbolsOf(path, `${text}\n`);
  const listed = symbols.map(({ exported, kind, qualifiedName }) => `${exported ? "" : "-"}${kind} ${qualifiedName}`);
  expect([status, listed.join(", ")]).toEqual(["parsed", expected]);
});

it("finds a name in each of them through the index, and ranks its definition above a use", async () => {
  const files = Object.fromEntries(Object.entries(SAMPLES).map(([path, [text]]) => [path, `${text}\n`]));
  const navigator = openNavigator(makeFolder({ ...files, "a.txt": "tally tally tally" }));
  const { data } = await navigator.findSymbol({ symbol: "tally", limit: 50 });
  expect(data.items.map(({ path }) => path).sort()).toEqual(Object.keys(files).sort());
  const { hits } = await navigator.locate({ query: "tally", k: 16 });
  expect(hits.map(({ path }) => path)).not.toContain("a.txt");
});

it("finds each kind of definition by the name that its language's users write", async () => {
  const navigator = openNavigator(
    makeFolder({
      "a.lua": "function Bag:add() end\n",
      "a.ex": "defmodule Shop.Queue do\n  def drain(a), do: a\nend\n",
      "a.m":
        "#import <A.h>\ntypedef NS_ENUM(int, Mode) { On };\n@implementation Player\n- (void)seek:(int)a by:(int)b {}\n@end\n",
      "a.tf": 'variable "region" {}\n',
      "a.hs": 'newtype Depth = MkDepth Int\npattern One = 1\nforeign import ccall "sin" sine :: Double -> Double\n',
      "a.jl": "@enum Season spring autumn\nmacro timed(e) end\nBase.length(s::Season) = 1\n",
      "a.pm": "has host => (is => 'ro');\n*relay = sub { 1 };\n",
      "a.groovy":
        "class Job {\n  static final int TRIES = 3\n}\ntrait Loud { void ping() { } }\ndef twice = { c -> c() }\nenum Mood { CALM(1), WILD }\nclass Pair { int left; int right }\n",
      "a.zig": "const Failure = error{ Missing, Denied };",
    }),
  );
  const names = `Bag:add,Shop.Queue.drain/1,Mode,seek:by:,-[Player seek:by:],var.region,MkDepth,One,sine,Season.autumn,@timed,Base.length,host,relay,Job.TRIES,Loud.ping,twice,Mood.WILD,Pair.right,Failure.Denied`;
  for (const symbol of names.split(","))
    expect([symbol, (await navigator.findSymbol({ symbol })).data.count]).toEqual([symbol, 1]);
});

it("finds a name in any case where the language ignores case, and nowhere else", async () => {
  const navigator = openNavigator(
    makeFolder({
      "a.ps1": "function Get-Order { }\nclass Cart { [void] Clear() { } }\n",
      "a.sql": "CREATE TABLE ORDERS (id int);\n",
      "a.lua": "function Orders() end\n",
    }),
  );
  for (const [symbol, path] of [
    ["get-order", "a.ps1"],
    ["[cart]::clear", "a.ps1"],
    ["orders", "a.sql"],
  ])
    expect((await navigator.findSymbol({ symbol })).data.items).toMatchObject([{ path }]);
  expect(JSON.stringify(await navigator.readRange({ path: "a.ps1", symbol: "GET-ORDER" }))).toContain(
    "function Get-Order",
  );
});

it.each([
  ["a.ps1", "class A : B { A() : base(1) { } }\n[Flags()] enum E : byte { X }\n$a = $b ?? 1\n", "A A.A E E.X"],
  ["a.ex", "defmodule A do\n  defmodule __MODULE__.B do\n  end\nend\n", "A A.B"],
  ["a.ex", "defmodule A do\n  defstruct [:id, size: 1]\nend\n", "A A.id A.size"],
  ["a.ex", "defmodule A do\n  defexception message: nil\nend\n", "A A.message"],
  ["a.m", "#import <B.h>\n@interface A : B PROTOCOLS\n{\n}\n- (void)stop;\n@end\n", "A A.stop"],
  ["a.hs", "instance C A\n#if X\n  where\n    f = 1\n#else\n  where\n    f = 2\n#endif\ndata B\n", "C.f B"],
  ["a.c", "#define A \nint f(void) { }\n#define B  \nint g(void) { }\n", "A f B g"],
  ["a.hs", "class C a where\n  low, high :: a\n", "C C.low C.high"],
])("names the less usual definitions of %s", async (path, text, expected) => {
  const { symbols, status } = await symbolsOf(path, text);
  expect([symbols.map(({ qualifiedName }) => qualifiedName).join(" "), status]).toEqual([expected, "parsed"]);
});

it("tells a script by its shebang or its text, whatever unknown extension it has", async () => {
  const files = {
    "deploy.prod": "#!/bin/bash\ntally() { :; }\n",
    ".hook": "#!/bin/busybox sh\ntally() { :; }\n",
    "form.cgi": "#!/usr/bin/python3\ndef tally(): pass\n",
    run: "#!/usr/bin/with-contenv bash\ntally() { :; }\n",
    "shop.module": "<?php\nfunction tally() {}\n",
  };
  const root = makeFolder({ ...files, "notes.inc": "function tally() {}\n" });
  const { data } = await openNavigator(root).findSymbol({ symbol: "tally" });
  expect(data.items.map(({ path }) => path).sort()).toEqual(Object.keys(files).sort());
});
