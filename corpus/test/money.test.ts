import assert from "node:assert/strict";
import { test } from "node:test";
import { allocate } from "../src/money/money.js";

test("leftover cents go to the earliest shares", () => {
  const shares = allocate({ minor: 100, currency: "EUR" }, 3).map((share) => share.minor);
  assert.deepEqual(shares, [34, 33, 33]);
});
