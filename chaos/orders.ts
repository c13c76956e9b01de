import type { Address } from 'viem'
import { createClient, type Reply } from '../server/testing/client.ts'
import type { Page } from '../shared/api/fields.ts'
import type { Payment } from '../shared/api/payments.ts'
import * as Money from '../shared/money.ts'
import { now } from './clock.ts'
import { type Attempt, type Connection, type Customer, type Order, request, untilAnswered } from './customer.ts'

export type OrderFields = Pick<Order, 'by' | 'approveIfHeld'> & { usdc: number; payee: number }

/** Adds an order without sending it. Its number goes into the amount's last decimals, to make that unique. */
export function createOrder({ orders, payees }: Customer, { by, usdc, payee, approveIfHeld }: OrderFields): Order {
  const number = orders.length + 1
  const to = payees[payee % payees.length] as Address
  const amount = BigInt(usdc) * Money.UNIT + BigInt(number)
  const order = { key: `invoice-${number}`, by, to, amount, approveIfHeld, attempts: [] }
  orders.push(order)
  return order
}

/** The last request of each queue. A thousand retries at once would starve the proxies, which run in this process. */
const queues: Promise<unknown>[] = []
const QUEUES = 32
let requests = 0

function enqueue<T>(send: (turn: number) => Promise<T>): Promise<T | undefined> {
  const turn = requests++
  const reply = (queues[turn % QUEUES] ?? Promise.resolve()).then(() => send(turn)).catch(() => undefined)
  queues[turn % QUEUES] = reply
  return reply
}

type Call = Pick<Attempt, 'connection' | 'isApproval'> & { path: string; body: unknown }

/** Posts to the servers in turn until one answers, and records each request that was not refused. */
async function post(customer: Customer, order: Order, call: Call): Promise<Payment | undefined> {
  const { connection, isApproval, path, body } = call
  const { servers } = customer.installation

  async function send(turn: number): Promise<Reply<Payment>> {
    const token = connection && !isApproval ? connection.token : customer.owner.token
    const client = createClient(servers[turn % servers.length]?.url ?? '', token)
    const attempt: Attempt = { sentAt: now(), answeredAt: Infinity, connection, isApproval }
    order.attempts.push(attempt)
    try {
      const reply = await client.send<Payment>('POST', path, body, { 'Idempotency-Key': order.key })
      if (!reply.body.error) attempt.payment = reply.body
      else if (reply.status < 500) order.attempts.splice(order.attempts.indexOf(attempt), 1)
      return reply
    } finally {
      attempt.answeredAt = now()
    }
  }

  const reply = await untilAnswered(customer.installation, () => enqueue(send))
  if (reply.status === 401 && connection && !isApproval) connection.refused = true
  return reply.body.error ? undefined : reply.body
}

export function newestConnection({ connections }: Customer, by: Order['by']): Connection | undefined {
  return connections.findLast(({ program }) => program === by)
}

/** Sends an order, by default with its program's newest token. Resolves to false if it was refused. */
export async function place(
  customer: Customer,
  order: Order,
  connection = newestConnection(customer, order.by),
): Promise<boolean> {
  if (order.by !== 'owner' && !connection) return false
  order.firstSentAt ??= now()
  const body = { to: order.to, amount: Money.format(order.amount) }
  const payment = await post(customer, order, { connection, isApproval: false, path: '/v1/payments', body })
  if (payment?.status === 'held' && order.approveIfHeld) await approve(customer, order, payment, connection)
  return payment !== undefined
}

/** The owner approves a held payment, unless Bursar warns them that it may have been paid already. */
async function approve(customer: Customer, order: Order, { id }: Payment, connection?: Connection): Promise<void> {
  const client = createClient(customer.url, customer.owner.token)
  const { body: held } = await untilAnswered(customer.installation, () =>
    client.send<Payment>('GET', `/v1/payments/${id}`),
  )
  if (!held.typedData || held.reasons.some(({ code }) => code === 'MAYBE_PAID')) return
  const body = { signature: await customer.owner.sign(held.typedData) }
  await post(customer, order, { connection, isApproval: true, path: `/v1/payments/${id}/approve`, body })
}

export async function hasPayment(customer: Customer, status: Payment['status']): Promise<boolean> {
  return (await request<Page<Payment>>(customer, 'GET', `/v1/payments?status=${status}&limit=1`)).items.length > 0
}

export async function nothingInFlight(customer: Customer): Promise<boolean> {
  return !(await hasPayment(customer, 'queued')) && !(await hasPayment(customer, 'submitted'))
}
