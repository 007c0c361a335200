import { expect, it } from "vitest";
import { checkCallers } from "./check.js";

const SHOP = {
  "shop.js": `export class Cart { <|>save() {} }
    export class Photo { save() {} }`,
};

it("reads the types of parameters, results, variables and fields from JSDoc", () =>
  checkCallers({
    ...SHOP,
    "a.js": `import { Cart, Photo } from "./shop.js";
      /**
       * @param {Photo} photo
       * @param {?Cart} [cart] - The one to keep.
       * @param {Array<Cart>} carts
       * @returns {Promise<Cart | undefined>}
       */

      async function load(photo, cart, carts) {
        photo.save();
        cart.save(); // resolved
        for (const each of carts) each.save(); // resolved
      }
      (await load()).save(); // resolved
      /** @type {Cart} */ let current;
      function cast(item) { /** @type {Cart} */ (item).open(); const next = item; next.save(); } // ambiguous
      class Till {
        /** @type {Map<string, Cart>} */
        byName;
        constructor() {
          /** @type {Cart[]} */
          this.open = [];
        }
        run(item) {
          current.save(); // resolved
          this.byName.get("a").save(); // resolved
          this.open[0].save(); // resolved
          item.save(); // ambiguous
        }
      }`,
  }));

it("follows the imports that JSDoc makes, and takes a name that leads nowhere for unknown", () =>
  checkCallers({
    ...SHOP,
    "a.js": `/** @typedef { import("./shop.js").Cart } Basket */
      /** @import { Cart as Trolley, Photo } from "./shop.js" */

      /** @param {Basket} a @param {Trolley} b @param {import("./shop.js").Cart} c @param {Photo} d @param {Thing} e */
      function run(a, b, c, d, e) {
        a.save(); // resolved
        b.save(); // resolved
        c.save(); // resolved
        d.save();
        e.save(); // ambiguous
      }
      function undocumented(a) { a.save(); } // ambiguous`,
  }));

it("gives the values and arrow functions in an object the this from outside it", () =>
  checkCallers({
    "a.js": `class Socket {
      <|>close() {}
      handlers = {
        close() { this.close(); },
        onEnd: () => this.close(), // resolved
        onError: function () { this.close(); },
        onIdle: () => this.close(), // resolved
        state: this.close(), // resolved
        ...this.close(), // resolved
      };
    }`,
  }));

it("finds a method that is called default", () =>
  checkCallers({
    "option.js": `export class Option { <|>default(value) {} }`,
    "index.js": `export { Option } from "./option.js";`,
    "a.js": `import { Option } from "./index.js";\nnew Option().default(1); // resolved`,
  }));

it("follows a required function through an index, module.exports and a late destructuring", async () => {
  await checkCallers({
    "text/trim.js": `module.exports = function <|>trim() {};`,
    "text/index.js": `const trim = require("./trim");\nmodule.exports = { trim }; // resolved`,
    "a.js": `const { trim } = require("./text");\ntrim(); // resolved`,
  });
  await checkCallers({
    "cart.js": `class Photo { save() {} }
      module.exports = { Cart: class { <|>save() {} }, run() { new module.exports.Cart().save(); } }; // resolved`,
    "a.js": `let Cart;
      before(() => { ({ Cart } = require("./cart")); });
      it(() => new Cart().save()); // resolved`,
  });
});

it("follows util.inherits", () =>
  checkCallers({
    "a.js": `function Task() {}
      Task.prototype.<|>run = function () {};
      function Other() {}
      Other.prototype.run = function () {};
      function Hook() {}
      require("util").inherits(Hook, Task);
      new Hook().run(); // resolved`,
  }));

it("ends where a module's default export holds the module itself", () =>
  checkCallers({
    "a.js": `const self = require("./a");\nconst held = self;\nmodule.exports = held;`,
    "b.js": `function <|>held() {}\nheld(); // resolved`,
    "c.js": `const held = require("./a");\nheld();`,
  }));

it("follows what is exported through another name for module.exports", () =>
  checkCallers({
    "tax.js": `const tax = module.exports;
      tax.<|>vat = function () {};
      tax.gross = () => tax.vat(); // resolved`,
    "a.js": `const { vat } = require("./tax");
      vat(); // resolved
      require("./tax").vat(); // resolved`,
  }));

it("does not let an export hide the function of its name that it wraps", () =>
  checkCallers({
    "a.js": "const <|>doImport = () => {};\nexports.doImport = () => {\n  doImport(); // resolved\n};",
    "b.js": 'require("./a").doImport();',
  }));

it("lists the calls of a module's function that is put on the global object", () =>
  checkCallers({
    "a.js": "export function <|>track() {}",
    "app.js": 'import { track } from "./a";\nwindow.track = track; // resolved',
    "b.js": "window.track(1); // ambiguous",
  }));

it.each([
  ["export const Card = () => null;\nCard.Heading = Heading; // resolved", "resolved"],
  ["export const Card = Object.assign(() => null, { Heading }); // resolved", "resolved"],
  ["export const Card = memo(() => null);\nCard.Heading = Heading; // resolved", "ambiguous"],
])("follows a part of a compound component: %s", (made, confidence) =>
  checkCallers({
    "a.jsx": `const <|>Heading = () => null;\n${made}`,
    "b.jsx": `import { Card } from "./a";\nexport const page = <Card.Heading />; // ${confidence}`,
  }),
);

it.each([
  "var <|>walk = (exports.walk = function () {});",
  "exports.<|>walk = exports.visit = function () {};",
  "exports.walk = function <|>traverse() {};",
  "exports.walk = class <|>Walker {};",
  "const <|>walk = memo(function walk() {\n  walk(); // resolved\n});\nexport { walk };",
])("follows a function by any of the names that it gets where it is written: %s", (source) =>
  checkCallers({ "a.js": source, "b.js": 'require("./a").walk(); // resolved' }),
);

it("takes a default export that wraps a nameless function for that function", async () => {
  await checkCallers({
    "handler.js": "export <|>default defineHandler(cached(async (event) => load(event)));",
    "a.js": 'import handle from "./handler.js";\nhandle(); // resolved',
  });
  const [call] = await checkCallers({
    "handler.js": "function <|>load() {}\nexport default defineHandler(() => load()); // resolved",
  });
  expect(call.caller).toBe("default");
});
