openapi: 3.1.0
info:
  title: Tidewater Payments
  version: 3.2.0
paths:
  /v1/payments/{paymentId}/refunds:
    post:
      operationId: createRefund
      summary: Refund a captured payment, in whole or in part
      parameters:
        - { name: paymentId, in: path, required: true, schema: { type: string } }
        - { name: Idempotency-Key, in: header, required: true, schema: { type: string, maxLength: 64 } }
      responses:
        "201": { description: The refund was accepted }
        "422": { description: The amount is more than what is left to refund }
  /v1/health:
    get:
      operationId: health
      responses:
        "200": { description: The service is up }
