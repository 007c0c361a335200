import { hostname } from "node:os";
import { expect, it } from "vitest";
import { traceLines } from "../../src/cli/call-tree.js";
import { render } from "../../src/cli/render.js";
import { place, table, warning } from "../../src/cli/screen.js";

const rowsOf = (lines) => render(lines, { width: 30, colour: false }).trimEnd().split("\n");
const LONG = "src/main/java/org/example/shop/Cart.java";

it("puts what does not fit beside a place below it", () => {
  expect(rowsOf([["  ", place(LONG, 7), "  call in total", "  verified"]])).toEqual([
    `  ${LONG}:7`,
    "    call in total  verified",
  ]);
});

it("closes a table's gaps before it folds a row", () => {
  const rows = [
    [place("a.ts"), "declaration"],
    [place(LONG), ""],
  ];
  expect(rowsOf(table(rows, "  "))).toEqual(["  a.ts  declaration", `  ${LONG}`]);
});

it("keeps a path in a sentence whole", () => {
  expect(rowsOf([warning(`Read ${LONG} first.`)])).toEqual(["Read", LONG, "first."]);
});

it("folds a call tree's labels inside its lines", () => {
  const branch = (name) => ({ label: [`${name}  `, place("src/shop/cart.ts", 1)] });
  const tree = { label: ["vat"], children: [branch("Cart.subtotal"), branch("a")] };
  expect(rowsOf(traceLines({ data: {}, summary: "", errors: [] }, tree))).toEqual([
    "vat",
    "├─ Cart.subtotal",
    "│    src/shop/cart.ts:1",
    "└─ a  src/shop/cart.ts:1",
  ]);
});

it.each([
  ["/srv/my shop", "src/a#1.ts", `file://${hostname()}/srv/my%20shop/src/a%231.ts`],
  ["/srv/shop", "/srv/other/a.ts", `file://${hostname()}/srv/other/a.ts`],
  ["C:\\my shop", "src/a.ts", "file:///C:/my%20shop/src/a.ts"],
  ["C:\\shop", "D:/other/a.ts", "file:///D:/other/a.ts"],
  ["\\\\files\\team\\shop", "src/a.ts", "file://files/team/shop/src/a.ts"],
  ["\\\\wsl$\\Debian\\shop", "a.ts", "file://wsl$/Debian/shop/a.ts"],
])("links from %s to %s", (linkRoot, path, url) => {
  expect(render([[place(path)]], { width: 80, colour: false, linkRoot })).toContain(`]8;;${url}\x1b`);
});
