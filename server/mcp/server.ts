import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { WebStandardStreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js'
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js'
import { z } from 'zod'
import { PurchaseRequest } from '../../shared/api/agents.ts'
import * as f from '../../shared/api/fields.ts'
import { PaymentQuery, PaymentRequest } from '../../shared/api/payments.ts'
import { get } from '../actions/list.ts'
import { presentOne } from '../actions/present.ts'
import type { Context } from '../context.ts'
import { budgetOf } from '../features/agents/agents.ts'
import type { Caller } from '../features/auth/sessions.ts'
import { listPayments, pay, previewPayment } from '../features/payments/pay.ts'
import { purchase } from '../features/x402/purchase.ts'
import { scope } from '../journal/journal.ts'
import { toPublicError } from '../public-error.ts'
import { tidyMessage, tidyRequest } from './client-habits.ts'
import * as Wording from './wording.ts'

const order = {
  to: PaymentRequest.shape.to.describe("The payee's whole address, or an ENS name."),
  amount: PaymentRequest.shape.amount.describe('USDC as a decimal string, such as "12.5".'),
}
const idempotencyKey = f.idempotencyKey.describe('Make one up for each new payment. Send the same one on a retry.')

const reads = { readOnlyHint: true }
const spends = { destructiveHint: true, idempotentHint: true }

function createServer(context: Context, actor: Caller): McpServer {
  const server = new McpServer(
    { name: 'bursar', version: '1' },
    {
      instructions: "Pays USDC from the owner's vault, within the owner's rules. Anything beyond waits for the owner.",
    },
  )

  async function reply<T extends object>(work: Promise<T>, describe?: (result: T) => string): Promise<CallToolResult> {
    const toolResult = (result: Record<string, unknown>): CallToolResult => ({
      content: [{ type: 'text', text: JSON.stringify(result) }],
      structuredContent: result,
    })
    try {
      const result = await work
      return toolResult({ message: describe?.(result), ...result })
    } catch (error) {
      const { code, message, technical } = toPublicError(context, error)
      return { ...toolResult({ error: { code, message: technical ?? message } }), isError: true }
    }
  }

  server.registerTool(
    'pay',
    {
      description: 'Pay USDC to an address. It is paid, denied, or held for the owner. A retry never pays twice.',
      inputSchema: z.strictObject({ ...order, idempotencyKey, memo: PaymentRequest.shape.memo }),
      annotations: spends,
    },
    ({ idempotencyKey: key, ...request }) => reply(pay(context, actor, key, request), Wording.ofPayment),
  )
  server.registerTool(
    'preview_payment',
    {
      description: 'The verdict that a payment would get, with its reasons. Nothing happens.',
      inputSchema: z.strictObject(order),
      annotations: reads,
    },
    (request) => reply(previewPayment(context, actor, request), Wording.ofPreview),
  )
  server.registerTool(
    'get_budget',
    { description: 'Your limits, and what you may still spend without the owner, in USDC.', annotations: reads },
    () => reply(budgetOf(context, scope(context, actor.owner), actor)),
  )
  server.registerTool(
    'get_payment',
    {
      description: 'Where one of your payments stands.',
      inputSchema: z.strictObject({ id: f.hash }),
      annotations: reads,
    },
    ({ id }) => {
      const found = get(scope(context, actor.owner), id, actor.id).then((action) => presentOne(context, actor, action))
      return reply(found, Wording.ofPayment)
    },
  )
  server.registerTool(
    'list_payments',
    {
      description: 'Your own payments and purchases, newest first. Look here before you order something again.',
      inputSchema: z.strictObject({
        status: PaymentQuery.shape.status,
        limit: z.coerce.number().int().min(1).max(100).default(20),
        cursor: PaymentQuery.shape.cursor.describe('The `next` of the page before.'),
      }),
      annotations: reads,
    },
    (query) => reply(listPayments(context, actor, query)),
  )
  server.registerTool(
    'pay_x402',
    {
      description:
        "Pay an HTTP 402. Give its PAYMENT-REQUIRED header or its JSON, then repeat your request with the headers that come back. Bursar does not fetch the seller's URL.",
      inputSchema: z.strictObject({ ...PurchaseRequest.shape, idempotencyKey }),
      annotations: spends,
    },
    ({ idempotencyKey: key, ...request }) => reply(purchase(context, actor, key, request), Wording.ofPurchase),
  )
  return server
}

/** Answers one MCP message. No state is kept between messages, so any server can answer the next. */
export async function answer(
  context: Context,
  actor: Caller,
  request: Request,
  parsedBody: unknown,
): Promise<Response> {
  const server = createServer(context, actor)
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true })
  await server.connect(transport)
  return transport
    .handleRequest(tidyRequest(request), { parsedBody: tidyMessage(parsedBody) })
    .finally(() => server.close())
}
