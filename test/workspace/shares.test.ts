import { win32 } from "node:path";
import { expect, it } from "vitest";
import { isOnOtherShare } from "../../src/workspace/shares.js";

const ROOTS = ["C:\\shop", "\\\\files\\team\\shop"];

it.each([
  ["src/a.ts", false],
  ["D:\\a.ts", false],
  ["\\\\?\\C:\\shop\\a.ts", false],
  ["//FILES/Team/shop/a.ts", false],
  ["\\\\?\\UNC\\files\\team\\a.ts", false],
  ["\\\\files\\private\\a.ts", true],
  ["//other/team/a.ts", true],
  ["\\\\?\\unc\\other\\team\\a.ts", true],
])("tells from its text whether %s is on another share", (path, isOther) => {
  expect(isOnOtherShare(win32.resolve(ROOTS[0], path), ROOTS)).toBe(isOther);
});
