import { Router, type Request, type Response } from "express";
import { RefundService, RefundTooLargeError } from "../refunds/refund-service.js";

const refunds = new RefundService(new Map());

function postRefund(request: Request, response: Response): void {
  const refund = { paymentId: request.params.paymentId, amount: request.body.amount };
  try {
    response.status(201).json(refunds.createRefund(request.header("Idempotency-Key"), refund));
  } catch (error) {
    if (!(error instanceof RefundTooLargeError)) throw error;
    response.status(422).json({ error: error.message });
  }
}

export const router = Router();
router.post("/payments/:paymentId/refunds", postRefund);
router.get("/health", (_request, response) => response.json({ up: true }));
