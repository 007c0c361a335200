import { expect, it } from "vitest";
import { openNavigator } from "../support/front-ends.js";
import { makeFolder } from "../support/repository.js";
import { checkCallers } from "./check.js";

const inFolder = (folder, files, edit = (text) => text) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, edit(text)]));
const unmarked = (text) => text.replace(/<\|>|(?:\/\/|#) (?:resolved|probable)/g, "");

const PROJECTS = {
  Java: {
    "pom.xml": "<project/>",
    "core/pom.xml": "<project/>",
    "core/shop/Entity.java": "package shop;\npublic class Entity { public void <|>rename() {} }",
    "web/pom.xml": "<project/>",
    "web/shop/Pet.java":
      "package shop;\nclass Pet extends Entity {\n  void f(Pet pet) { pet.rename(); } // resolved\n}",
  },
  Kotlin: {
    "settings.gradle.kts": "",
    "Text.kt": "package shop\nfun String.<|>shout() = this",
    "Main.kt": 'package shop\nfun main() = "a".shout() // resolved',
  },
  "C#": {
    "Shop.csproj": "<Project/>",
    "Cart.cs": "namespace Shop;\nclass Cart { public void <|>Settle() {} }",
    "Till.cs": "namespace Shop;\nclass Till { void F(Cart cart) { cart.Settle(); } } // resolved",
  },
  PHP: {
    "composer.json": "{}",
    "app/User.php": "<?php namespace App;\nclass User { function <|>greet() {} }",
    "app/Page.php": "<?php namespace App;\nfunction show(User $user) { $user->greet(); } // resolved",
  },
  Ruby: {
    Gemfile: "",
    "app/user.rb": "class User\n  def <|>greet; end\nend",
    "app/page.rb": "def show\n  User.new.greet # resolved\nend",
  },
  "C++": {
    "CMakeLists.txt": "",
    "util.h": "int trim(int);",
    "util.cc": "int <|>trim(int a) { return a; }",
    "main.cc": '#include "util.h"\nint main() { return trim(1); } // resolved',
  },
  Swift: {
    "Shop.xcodeproj/project.pbxproj": "{}",
    "Model/Cart.swift": "struct Cart { func <|>settle() {} }",
    "View/Till.swift": "func pay(cart: Cart) { cart.settle() } // resolved",
  },
};

it.each(Object.entries(PROJECTS))("keeps the calls of two copies of a %s project apart", (_, files) =>
  checkCallers({ ...inFolder("apps/a", files, unmarked), ...inFolder("apps/b", files) }),
);

it("counts a call for each flavour's base class", () =>
  checkCallers({
    "free/Screen.java": "package shop;\nclass Screen { void draw() {} }",
    "paid/Screen.java": "package shop;\nclass Screen { void <|>draw() {} }",
    "main/Home.java": "package shop;\nclass Home extends Screen {\n  void show() { draw(); } // probable\n}",
  }));

it("keeps a twin that lies in no project around the caller", () =>
  checkCallers({
    "services/copy/pom.xml": "<project/>",
    "services/copy/Text.java": "package shop;\nclass Text { static void trim() {} }",
    "libs/pom.xml": "<project/>",
    "libs/Text.java": "package shop;\nclass Text { static void <|>trim() {} }",
    "services/web/pom.xml": "<project/>",
    "services/web/Page.java": "package shop;\nclass Page { void f() { Text.trim(); } } // probable",
  }));

async function callersInSecondCopy(files, symbol, path) {
  const root = makeFolder({ ...inFolder("a", files), ...inFolder("b", files) });
  const { items } = (await openNavigator(root).traceCallers({ symbol, path: `b/${path}` })).data;
  return items.map((item) => `${item.path} ${item.confidence}`);
}

it("leads a tag to its own application's component", async () => {
  const files = {
    "angular.json": "{}",
    "header.ts": '@Component({ selector: "app-header", template: "" })\nexport class Header {}',
    "page.ts": '@Component({ templateUrl: "./page.html" })\nexport class Page {}',
    "page.html": '<app-header [title]="1"></app-header>',
  };
  expect(await callersInSecondCopy(files, "Header", "header.ts")).toEqual(["b/page.html resolved"]);
});

it("leads a test's request to its own application's handler", async () => {
  const files = {
    "composer.json": '{ "require": { "laravel/framework": "*" } }',
    "routes/web.php": `<?php use App\\Users; use Illuminate\\Support\\Facades\\Route;\nRoute::get("/users", [Users::class, "index"]);`,
    "app/Users.php": "<?php namespace App;\nclass Users { function index() {} }",
    "tests/UsersTest.php": '<?php class UsersTest { function test() { $this->get("/users"); } }',
  };
  const callers = await callersInSecondCopy(files, "index", "app/Users.php");
  expect(callers.filter((each) => each.includes("tests/"))).toEqual(["b/tests/UsersTest.php resolved"]);
});

it("sees an overload in another project's file of the same name", () =>
  checkCallers({
    "core/build.gradle": "",
    "core/Text.kt": "package shop\nfun <|>trim(a: Int) {}",
    "app/build.gradle": "",
    "app/Text.kt": "package shop\nfun trim(a: String, b: Int) {}",
    "app/Main.kt": "package shop\nfun f() = trim(1) // resolved",
  }));

it("sees another namespace's class in a header of the same name", () =>
  checkCallers({
    "lib/CMakeLists.txt": "",
    "lib/types.h": "namespace lib { class Box { public: int <|>weight() { return 1; } }; }",
    "app/CMakeLists.txt": "",
    "app/types.h": '#include "../lib/types.h"\nnamespace app { class Box { public: int weight() { return 2; } }; }',
    "app/main.cc": '#include "types.h"\nint f(lib::Box box) { return box.weight(); } // resolved',
  }));
