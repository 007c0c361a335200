import { describe, expect, it } from "vitest";
import { checkCallers } from "./check.js";

describe("TypeScript", () => {
  it("respects scopes and shadowing", () =>
    checkCallers({
      "a.ts": `function <|>vat() {}
        function plain() { vat(); } // resolved
        function parameter(vat: () => void) { vat(); }
        function block() {
          { const vat = () => 1; vat(); }
          vat(); // resolved
        }
        function hoisted() { vat(); function vat() {} }
        function pattern({ vat }) { vat(); }
        const text = "vat()"; /* vat() */
        vat(); // resolved`,
      "b.ts": `function vat() {} vat();`,
    }));

  it("follows aliases, re-exports and barrels", () =>
    checkCallers({
      "lib/tax.ts": `export function <|>vat() {}`,
      "lib/index.ts": `export * from "./tax.js"; export { vat as levy } from "./tax"; export * as taxes from "./tax";`,
      "a.ts": `import { vat as duty, levy, taxes } from "./lib";
        import * as lib from "./lib/index.js";
        duty(); // resolved
        levy(); // resolved
        taxes.vat(); // resolved
        lib.vat(); // resolved`,
      "package.json": `{ "dependencies": { "some-package": "1" } }`,
      "b.ts": `import { vat } from "some-package"; vat();`,
      "c.ts": `async function lazy() { const { vat } = await import("./lib/tax");
        vat(); } // resolved`,
    }));

  it("follows an exported constant that renames a function", () =>
    checkCallers({
      "a.ts": `export function <|>trim() {}`,
      "b.ts": `import { trim } from "./a";\nexport const clip = trim; // resolved`,
      "c.ts": `import { clip } from "./b";\nclip(); // resolved`,
    }));

  it("knows what `declare global` adds to `window`", () =>
    checkCallers({
      "a.ts": `export class Shears { <|>sharpen() {} }\ndeclare global { interface Window { shears: Shears } }`,
      "b.ts": `window.shears.sharpen(); // resolved`,
    }));

  it("follows a default export under any name", () =>
    checkCallers({
      "tax.ts": `export default function <|>vat() {}`,
      "a.ts": `import anything from "./tax";
        anything(); // resolved`,
    }));

  it("ends a ring of barrels", () =>
    checkCallers({
      "a.ts": `export * from "./b"; export function <|>vat() {}`,
      "b.ts": `export * from "./a";`,
      "c.ts": `import { vat, missing } from "./b";
        missing(vat()); // resolved`,
    }));

  it("reads tsconfig paths and workspace packages", () =>
    checkCallers({
      "tsconfig.base.json": `{ "compilerOptions": { "baseUrl": ".", "paths": { "@tax/*": ["packages/tax/src/*"] } }, /* shared */ }`,
      "packages/tax/package.json": `{ "name": "@shop/tax", "exports": { ".": { "import": "./dist/index.js" } } }`,
      "packages/tax/src/index.ts": `export function <|>vat() {}`,
      "apps/web/tsconfig.json": `{ "extends": "../../tsconfig.base.json" }`,
      "apps/web/a.ts": `import { vat } from "@tax/index";
        vat(); // resolved`,
      "apps/web/b.ts": `import { vat } from "@shop/tax";
        vat(); // resolved`,
    }));

  it("finds a package whose manifest is ignored", () =>
    checkCallers({
      "tax/.gitignore": "package.json",
      "tax/package.json": `{ "name": "tax", "main": "src/main.ts" }`,
      "tax/tsconfig.json": "{}",
      "tax/src/main.ts": `export function <|>vat() {}`,
      "a.ts": `import { vat } from "tax";
        vat(); // resolved`,
    }));

  it("tells the receiver's type, and keeps namesakes apart", () =>
    checkCallers({
      "users.ts": `export class Users {
          <|>save() {}
          saveAll() { this.save(); } // resolved
        }
        export class Admins extends Users {}
        export class Files { save() {} }
        export async function open(): Promise<Users> { return new Users(); }`,
      "a.ts": `import { Users, Admins, Files, open } from "./users";
        class Service {
          private files = new Files();
          private spare = new Users();
          constructor(private readonly users: Users) {}
          async run(given: Users, all: Users[], byId: Map<string, Users>, unknown) {
            this.users.save(); // resolved
            this.spare.save(); // resolved
            this.files.save();
            given?.save(); // resolved
            new Admins().save(); // resolved
            (await open()).save(); // resolved
            for (const each of all) each.save(); // resolved
            all.forEach((each) => each.save()); // resolved
            byId.get("a")!.save(); // resolved
            (unknown as Files).save();
            unknown.save(); // ambiguous
          }
        }`,
    }));

  const stores = (onInterface, onClass) => `export interface Store { ${onInterface}save(): void }
    export class Disk implements Store { ${onClass}save() {} }
    export class Photo { save() {} }`;

  it("goes from an implementation to its interface's callers", () =>
    checkCallers({
      "store.ts": stores("", "<|>"),
      "a.ts": `import { Store, Photo } from "./store";
        function a(store: Store) { store.save(); } // probable
        function b(photo: Photo) { photo.save(); }`,
    }));

  it("goes from an interface to its implementations' callers", () =>
    checkCallers({
      "store.ts": stores("<|>", ""),
      "a.ts": `import { Store, Disk, Photo } from "./store";
        function a(store: Store) { store.save(); } // resolved
        function b(disk: Disk) { disk.save(); } // probable
        function c(photo: Photo) { photo.save(); }`,
    }));

  it("does not take super's method for an override", () =>
    checkCallers({
      "a.ts": `class Base { save() {}
          flush() { this.save(); } } // probable
        class Child extends Base {
          <|>save() { super.save(); }
        }
        class Sibling extends Base { other() { this.save(); } }`,
    }));

  it("counts values, JSX elements, decorators and top-level calls", async () => {
    const items = await checkCallers({
      "a.tsx": `export function <|>Badge() {}
        [1].map(Badge); // resolved
        const page = () => <Badge></Badge>; // resolved
        @Badge() class Card {} // resolved
        Badge(); // resolved`,
    });
    expect(items.map(({ caller, relation }) => `${caller} ${relation}`)).toEqual([
      "<module> references",
      "page renders",
      "Card decorates",
      "<module> calls",
    ]);
  });

  it("finds a constructor's calls", () =>
    checkCallers({
      "a.ts": `class Cart {
          <|>constructor() {}
        }
        class Big extends Cart { constructor() { super(); } } // resolved
        let typed: Cart;
        new Cart(); // resolved`,
    }));

  it("reads Vue's script blocks", () =>
    checkCallers({
      "tax.ts": `export const <|>vat = () => 1;`,
      "Cart.vue": `<template><p>vat()</p></template>
        <script setup lang="ts">
        import { vat } from "./tax";
        vat(); // resolved
        </script>`,
    }));
});

describe("JavaScript", () => {
  it("follows CommonJS", () =>
    checkCallers({
      "tax.js": `function <|>vat() {}
        module.exports = { levy: vat }; // resolved`,
      "a.js": `const tax = require("./tax"); const { levy: duty } = require("./tax.js");
        tax.levy(); // resolved
        duty(); // resolved
        require("./tax").levy(); // resolved
        require("other").levy();`,
      "package.json": `{ "dependencies": { "other": "1" } }`,
    }));

  it("follows exports.name and a whole module", () =>
    checkCallers({
      "lib/tax.js": `exports.<|>vat = function () {};
        exports.gross = function () { return exports.vat(); }; // resolved`,
      "lib/index.js": `module.exports = require("./tax");`,
      "a.js": `const lib = require("./lib");
        lib.vat(); // resolved`,
    }));

  it.each([
    "module.exports = function <|>vat() {};",
    "module.<|>exports = () => 1;",
    "export <|>default function () {}",
    "export <|>default () => 1;",
  ])("follows a module that is one function: %s", (source) =>
    checkCallers({
      "tax.js": source,
      "a.js": source.startsWith("export")
        ? `import levy from "./tax";\nlevy(); // resolved`
        : `const levy = require("./tax");\nlevy(); // resolved`,
    }),
  );

  it("knows this in prototype and object methods", () =>
    checkCallers({
      "a.js": `function Cart() {}
        Cart.prototype.<|>save = function () {};
        Cart.prototype.flush = function () { this.save(); }; // resolved
        Cart.prototype[name] = function () { this.save(); }; // resolved
        const file = { save() {}, flush() { this.save(); } };
        new Cart().save(); // resolved
        file.save();`,
    }));

  it("calls the only fitting name probable", () =>
    checkCallers({
      "a.js": `class Ledger { <|>reconcile() {} }
        function run(given) { given.reconcile(); } // probable`,
    }));
});

it("takes an object that a wrapper is given for an implementation of the variable's type", () =>
  checkCallers({
    "a.ts": `type Factory = Readonly<{ create(): void }>;
      export const Views: Factory = freeze<Factory>({
        <|>create() {},
      });
      Views.create(); // probable`,
  }));

it("binds the names in a rest parameter's pattern", () =>
  checkCallers({
    "a.ts": `function <|>vat() {}
      function f(...[vat, other]) { vat(); }
      function g() { vat(); } // resolved`,
  }));

it("takes no part of an imported file's name for a use", () =>
  checkCallers({
    "cart.ts": "export function <|>total() {}",
    "cart.total.ts": "export const rate = 1;",
    "use.ts": `import { rate } from "./cart.total";
      import { total } from "./cart";
      total(); // resolved`,
  }));

it("follows a component through the wrappers of its default export", () =>
  checkCallers({
    "Cart.tsx": `import { memo } from "react";
import { connect } from "react-redux";
function <|>Cart() { return null; }
export default connect(null)(memo(Cart)); // resolved`,
    "Page.tsx": 'import Basket from "./Cart";\nexport const Page = () => <Basket />; // resolved',
  }));

it("follows a default export through an index that hands it on, under any name", () =>
  checkCallers({
    "cart/total.ts": "export default function <|>total() {}",
    "cart/index.ts": 'export { default } from "./total";',
    "shop/index.js": 'module.exports = require("../cart");',
    "a.ts": 'import sum from "./cart";\nsum(); // resolved',
    "b.js": 'const add = require("./shop").default; // resolved\nadd(); // resolved',
  }));

it("reads a computed key", () =>
  checkCallers({
    "a.ts": `function <|>key() { return "a"; }
      use({ [key()]: 1 }); // resolved
      class Cart { [key()]() {} } // resolved
      const { [key()]: taken } = {}; // resolved`,
  }));

it("finds the calls of a function that is declared for a library", () =>
  checkCallers({
    "package.json": '{ "dependencies": { "distance": "1", "other": "1" } }',
    "typings.d.ts": 'declare module "distance" { export function <|>measure(a: string): number; }',
    "a.ts": 'import { measure } from "distance";\nmeasure("a"); // ambiguous',
    "b.ts": 'import { measure } from "other";\nmeasure("a");',
  }));

it("follows a type that is imported where it is written", () =>
  checkCallers({
    "a.ts":
      "export class Cart<T> { <|>total() {} }\nexport class Other { total() {} }\nexport const cart = new Cart();",
    "b.ts": `export function f(a: import("./a").Cart, b: import("./a").Cart<string>, other: import("./a").Other) {
  a.total(); // resolved
  b.total(); // resolved
  other.total();
}
let loaded: typeof import("./a");
loaded.cart.total(); // resolved`,
  }));

it("follows the result type of a function that is given type arguments", () =>
  checkCallers({
    "a.ts": `type Events = ReturnType<typeof create<string>>;
function create<T>() { return { <|>emit() {} }; }
const other = { emit() {} };
export const f = (events: Events) => events.emit(); // resolved`,
  }));

it("tells a static method from an object's of the same name", async () => {
  const files = (onClass, onObject) => ({
    "a.ts": `class Event {
  static ${onClass && "<|>"}name() {}
  ${onObject && "<|>"}name() {}
  static a() { this.name(); } ${onClass}
  b() { this.name(); } ${onObject}
}
Event.name(); ${onClass}
new Event().name(); ${onObject}`,
  });
  await checkCallers(files("// resolved", ""));
  await checkCallers(files("", "// resolved"));
});

it("follows a function that is returned, and then held under its own name", () =>
  checkCallers({
    "a.ts": "export function make() {\n  return async function <|>handlePush() {};\n}",
    "b.ts": 'import { make } from "./a";\nconst handlePush = make();\nhandlePush(); // resolved',
    "c.ts": "const handlePush = () => 1;\nhandlePush();",
  }));

it("judges a call of a field as it does the member that the field was copied from", () =>
  checkCallers({
    "a.ts": "export const driver = { <|>getStorage() {} };",
    "b.ts": `export const services = (given) => ({ getStorage: given.getStorage }); // ambiguous
services(unknown).getStorage(); // ambiguous`,
  }));

it("reads Flow's annotations in a file that does not declare them", () =>
  checkCallers({
    "a.js": `import type { Row } from "./rows";
export class Queue {
  rows: Array<Row>;
  owner: ?string;
  <|>push(row: Row): void {}
  flush = () => this.push(1); // resolved
}`,
  }));

it("follows the types of another function's parameters", () =>
  checkCallers({
    "a.ts": `class Users { <|>find() {} }
class Roles { find() {} }
function both(users: Users, roles: Roles) {}
function one(...[first, second]: Parameters<typeof both>) {
  first.find(); // resolved
  second.find();
}
const other = (first: Parameters<typeof both>[0]) => first.find(); // resolved`,
  }));

it("takes a mock's type for the class that it stands for, and keeps a static field to the class", async () => {
  await checkCallers({
    "a.ts": "class Users { <|>find() {} }\nlet users: jest.Mocked<Users>;\nusers.find(); // resolved",
  });
  await checkCallers({ "a.ts": 'class A {\n  static <|>id = "a";\n  id = A.id; // resolved\n}\nnew A().id;' });
});

it("follows a module that a test loads past its mock", () =>
  checkCallers({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/upload.ts": "export function <|>send() {}",
    "a.test.ts": `const actual = await vi.importActual<typeof import("@/upload")>("@/upload");
actual.send(); // resolved
jest.requireActual("./src/upload").send(); // resolved`,
  }));
