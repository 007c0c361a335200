import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";

async function calleesOf(symbol, files) {
  const { root } = (await openNavigator(makeFolder(files)).traceFlow({ symbol, max_depth: 1 })).data;
  const callees = root.callees.map(({ symbol, relation, confidence }) => `${symbol} ${relation} ${confidence}`);
  return { callees: callees.sort(), external: root.external };
}

it("gives a function's own decorators, defaults and fixtures, and does not count a library's decorator", async () => {
  const files = {
    "requirements.txt": "fastapi\npytest",
    "a.py": `from fastapi import Depends, FastAPI
app = FastAPI()
def audited(function): return function
def session(): pass
@app.get("/")
@audited
def index(db=Depends(session)): pass`,
    "conftest.py": "import pytest\n@pytest.fixture\ndef shop(): pass",
    "test_a.py": "def test_shop(shop): pass",
  };
  expect(await calleesOf("index", files)).toEqual({
    callees: ["audited decorates resolved", "session references resolved"],
    external: 1,
  });
  expect((await calleesOf("test_shop", files)).callees).toEqual(["shop references probable"]);
});

it("gives what sets up an object, and neither its methods' calls nor a mark", async () => {
  const { callees } = await calleesOf("Cart", {
    "a.kt": `annotation class Marked
fun load() = 1
fun watch() {}
fun save() {}
open class Base(size: Int)
@Marked
class Cart : Base(1) {
  val items = load()
  init { watch() }
  fun close() { save() }
}`,
  });
  expect(callees).toEqual(["Base calls resolved", "load calls resolved", "watch calls resolved"]);
});

it("gives a wrapped closure that is read or handed on", async () => {
  const { callees } = await calleesOf("Total", {
    "Total.vue": `<script setup>
import { computed } from "vue";
const rate = 2;
const sum = computed(() => 1);
</script>
<template>{{ sum }} {{ rate }}</template>`,
  });
  expect(callees).toEqual(["sum references resolved"]);
});

it("does not count as a library's a call that callers would list", async () => {
  const files = {
    "requirements.txt": "flask",
    "a.py": `from flask import g
class User:
    def can_edit(self): pass
def edit():
    g.user.can_edit()
    g.user.not_defined_here()`,
  };
  expect(await calleesOf("edit", files)).toEqual({ callees: ["can_edit calls ambiguous"], external: 1 });
});

it("takes a call through the name of a library's base for that base's own", async () => {
  const files = {
    "a.cpp": `#include <QWidget>
class Panel : public QWidget { void hideEvent(int event) {} };
class Picker : public QWidget { void close(int event) { QWidget::hideEvent(event); } };`,
  };
  expect(await calleesOf("close", files)).toEqual({ callees: [], external: 1 });
  expect((await openNavigator(makeFolder(files)).traceCallers({ symbol: "hideEvent" })).data.items).toEqual([]);
});

it("gives the method of each class that a later assignment puts in the receiver", async () => {
  const { callees } = await calleesOf("Page.show", {
    "a.py": `class Plain:
    def render(self): pass
class Rich:
    def render(self): pass
class Other:
    def render(self): pass
class Page:
    def __init__(self): self.view = Plain()
    def show(self): self.view.render()
def upgrade(page): page.view = Rich()`,
  });
  expect(callees).toEqual(["Plain.render calls resolved", "Rich.render calls ambiguous"]);
});

it("gives each overload that the arguments leave, and none as sure", async () => {
  const { callees } = await calleesOf("A.run", {
    "A.java":
      "class A { void set(Long a) {}\nvoid set(String a) {}\nvoid set() {}\nvoid run() { set(Library.next()); } }",
  });
  expect(callees).toEqual(["A.set calls probable", "A.set calls probable"]);
});

it("gives a getter with a coined name that is read on an unknown object", async () => {
  const { callees } = await calleesOf("show", {
    "a.py":
      "class Cart:\n    @property\n    def unit_price(self): ...\ndef show(item): return item.unit_price, item.name",
  });
  expect(callees).toEqual(["unit_price references ambiguous"]);
});

it("gives the calls in a Rust macro that have type arguments, or a type's name", async () => {
  const { callees } = await calleesOf("A.run", {
    "a.rs":
      "struct A; impl A { fn char(&self) {} fn read<T>(&self) {} fn run(&self) { check!(self.char(), self.read::<Vec<u8>>()); } }",
  });
  expect(callees).toEqual(["A.char calls resolved", "A.read calls resolved"]);
});
