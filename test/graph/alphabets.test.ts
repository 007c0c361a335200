import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

it.each([
  ["счёт", { "a.kt": "fun счёт() = 1", "b.kt": "\nfun f() = счёт()" }],
  ["größe", { "a.c": "int größe(void) { return 1; }", "b.c": "\nint f(void) { return größe(); }" }],
  [
    "Box.größe",
    {
      "a.h": "class Box { public: int größe(); };",
      "a.cc": '#include "a.h"\nint Box::größe() { return 1; }',
      "b.cc": '#include "a.h"\nint f(Box box) { return box.größe(); }',
    },
  ],
  ["Größe", { "a.php": "<?php namespace A; class Größe {}", "b.php": "<?php\nuse A\\Größe; new Größe();" }],
  ["Größe.run", { "a.rb": "class Größe\n  def self.run; end\nend", "b.rb": "\nGröße.run" }],
  [
    "订单.计算",
    {
      "订单.java": "package 商店; public class 订单 { public void 计算() {} }",
      "b.java": "import 商店.订单;\nclass B { void f(订单 a) { a.计算(); } }",
    },
  ],
  [
    "Заказ.Счёт",
    {
      "a.cs": "namespace Магазин; public class Заказ { public void Счёт() {} }",
      "b.cs": "using Магазин;\nclass B { void f(Заказ a) { a.Счёт(); } }",
    },
  ],
])("resolves %s, whose letters are not ASCII, across files", async (symbol, files) => {
  const { items } = (await openNavigator(makeFolder(files)).traceCallers({ symbol })).data;
  expect(items.map(({ path, line, confidence }) => `${path[0]}:${line} ${confidence}`)).toEqual(["b:2 resolved"]);
});
