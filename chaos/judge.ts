import { erc20Abi } from 'viem'
import type { Page } from '../shared/api/fields.ts'
import type { JournalEvent } from '../shared/api/journal.ts'
import type { Payment } from '../shared/api/payments.ts'
import * as Money from '../shared/money.ts'
import { type Customer, type Order, request } from './customer.ts'
import {
  BROKEN_PROMISES,
  broadcastsByAmount,
  checkPromises,
  type Transfer,
  transfersOf,
  type Violation,
} from './promises.ts'

export const VIOLATIONS = [
  ...BROKEN_PROMISES,
  'over a budget',
  'lost',
  'stuck',
  'payments differ from chain',
  'journal differs from chain',
] as const

export type Verdict = {
  violations: Violation<(typeof VIOLATIONS)[number]>[]
  paid: number
  paidByAgents: number
  /** Signed and broadcast, taken by no node, and never paid. */
  withdrawn: number
  /** Confirmed, undone by a reorg, and confirmed again. */
  undone: number
}

/** Every page of a list, oldest first. */
async function readAll<Item>(customer: Customer, path: string): Promise<Item[]> {
  const items: Item[] = []
  for (let cursor: string | null = ''; cursor !== null; ) {
    const page: Page<Item> = await request(customer, 'GET', `${path}?limit=100${cursor && `&cursor=${cursor}`}`)
    items.push(...page.items)
    cursor = page.next
  }
  return items.reverse()
}

/** What a journal says has moved, once all its corrections are read. */
function movementsIn(journal: JournalEvent[]): string[] {
  const facts = new Map<string, string>()
  for (const { type, subject, data } of journal) {
    if (type === 'vault.deposit') facts.set(subject, `in ${data.amount} ${data.txHash}`)
    else if (type === 'vault.alarm') continue
    else if (data.status === 'confirmed') facts.set(subject, `out ${subject} ${data.to} ${data.amount} ${data.txHash}`)
    else if (type === 'chain.reverted' || type.startsWith('action.')) facts.delete(subject)
  }
  return [...facts.values()]
}

async function depositsOf({ installation, vaults, firstBlock }: Customer): Promise<string[]> {
  const { client, token } = installation.network
  const filter = { address: token, abi: erc20Abi, eventName: 'Transfer', fromBlock: firstBlock, strict: true } as const
  const logs = await client.getContractEvents({ ...filter, args: { to: vaults } })
  const deposits = logs.filter(({ args }) => !vaults.includes(args.from))
  return deposits.map(({ args, transactionHash }) => `in ${Money.format(args.value)} ${transactionHash}`)
}

function missingFrom(list: string[], wanted: string[]): string[] {
  const present = new Set(list)
  return wanted.filter((item) => !present.has(item))
}

/** Whether the server accepted an unpaid order, and then dropped it while the owner was stopping nothing. */
function isLost({ stops }: Customer, { attempts }: Order, payments: Map<string, Payment>): boolean {
  return attempts.some(({ sentAt, payment }) => {
    if (!payment || payment.stopping || !['queued', 'submitted', 'confirmed'].includes(payment.status)) return false
    const last = payments.get(payment.id)
    if (!last) return !stops.some(({ name, to }) => name === 'restore' && to > sentAt)
    // The pause that follows a freeze makes payments revert, also ones that were ordered after the freeze was lifted.
    const pausing = (name: string): boolean => name === 'freeze' && last.status === 'failed'
    return !stops.some(({ name, from, to }) => from < last.updatedAt + 1 && (to > sentAt || pausing(name)))
  })
}

/** An alarm is right only for a payment that a restore made the server forget. */
function falseAlarms({ stops, orders }: Customer, journal: JournalEvent[], transfers: Transfer[]): string[] {
  const restoredAt = stops.findLast(({ name }) => name === 'restore')?.to ?? 0
  const before = new Set(
    orders.flatMap(({ amount, attempts: [first] }) => (first && first.sentAt < restoredAt ? amount : [])),
  )
  const forgotten = transfers.flatMap(({ id, amount }) => (before.has(amount) ? `alarm ${id}` : []))
  return missingFrom(
    forgotten,
    journal.flatMap(({ type, subject }) => (type === 'vault.alarm' ? `alarm ${subject}` : [])),
  )
}

/** Judges one owner's orders by the chain's own logs, once nothing should be in flight any more. */
export async function judge(customer: Customer, graceMs: number): Promise<Verdict> {
  const { orders, stops, terms } = customer
  const transfers = await transfersOf(customer)
  const payments = await readAll<Payment>(customer, '/v1/payments')
  const journal = await readAll<JournalEvent>(customer, '/v1/journal')

  const violations: Verdict['violations'] = checkPromises(customer, transfers, graceMs)
  function report(kind: (typeof VIOLATIONS)[number], details: string[]): void {
    for (const detail of details) violations.push({ kind, detail })
  }

  const byRules = Money.sum(transfers.flatMap(({ approved, amount }) => (approved ? [] : amount)))
  if (byRules > BigInt(terms.budget) * Money.UNIT) report('over a budget', [`${Money.format(byRules)} was paid`])

  const paidAmounts = new Set(transfers.map(({ amount }) => amount))
  const unpaid = orders.filter(({ amount }) => !paidAmounts.has(amount))
  const byId = new Map(payments.map((payment) => [payment.id, payment]))
  for (const order of unpaid.filter((one) => isLost(customer, one, byId))) {
    const last = payments.findLast(({ amount }) => Money.from(amount) === order.amount)
    report('lost', [`${order.key} of ${order.by} is ${last?.status ?? 'unknown'}. ${last?.note ?? ''}`])
  }
  for (const { id, status, note = '' } of payments)
    if (status === 'queued' || status === 'submitted') report('stuck', [`${id} is ${status}. ${note}`])

  const paidOut = transfers.map(({ id, to, amount, txHash }) => `out ${id} ${to} ${Money.format(amount)} ${txHash}`)
  const confirmed = payments.flatMap(({ status, id, to, amount, txHash }) =>
    status === 'confirmed' ? `out ${id} ${to} ${amount} ${txHash}` : [],
  )
  report('payments differ from chain', [...missingFrom(confirmed, paidOut), ...missingFrom(paidOut, confirmed)])

  // A wipe starts a new journal.
  const isWhole = !stops.some(({ name }) => name === 'wipe')
  const happened = [...paidOut, ...(await depositsOf(customer))]
  const journalled = movementsIn(journal)
  report('journal differs from chain', [
    ...missingFrom(happened, journalled),
    ...(isWhole ? missingFrom(journalled, happened) : []),
    ...falseAlarms(customer, journal, transfers),
  ])

  const confirmations = journal.flatMap(({ type, subject }) => (type === 'action.confirmed' ? subject : []))
  const taken = broadcastsByAmount(customer, { taken: true })
  const notTaken = broadcastsByAmount(customer, { taken: false })
  return {
    violations,
    paid: transfers.length,
    paidByAgents: orders.filter(({ by, amount }) => by !== 'owner' && paidAmounts.has(amount)).length,
    withdrawn: unpaid.filter(({ amount }) => notTaken.has(amount) && !taken.has(amount)).length,
    undone: confirmations.length - new Set(confirmations).size,
  }
}
