import assert from "node:assert/strict";
import { test } from "node:test";
import { RefundService, RefundTooLargeError } from "../src/refunds/refund-service.js";

test("a repeated key refunds once, and a new key cannot overdraw", () => {
  const service = new RefundService(new Map([["pay_1", { minor: 500, currency: "EUR" }]]));
  const refund = { paymentId: "pay_1", amount: { minor: 400, currency: "EUR" } } as const;
  assert.equal(service.createRefund("first", refund), service.createRefund("first", refund));
  assert.throws(() => service.createRefund("second", refund), RefundTooLargeError);
});
