import { erc20Abi, getAbiItem, type Hex, toFunctionSelector } from 'viem'
import { vaultAbi } from '../shared/generated/abi.ts'
import * as Money from '../shared/money.ts'
import type { Attempt, Customer, Order } from './customer.ts'
import type { Broadcast } from './installation.ts'
import { type Ceiling, during } from './permissions.ts'

/** A broken promise: its kind, and the case in words. */
export type Violation<Kind extends string = string> = { kind: Kind; detail: string }

export const BROKEN_PROMISES = ['paid twice', 'paid without permission', 'paid after a stop'] as const

/** Money that left a vault, by the token's log, with the id and the flag from the vault's own log. */
export type Transfer = { to: string; amount: bigint; txHash: Hex; id: Hex | undefined; approved: boolean }

export async function transfersOf({ installation, vaults, firstBlock }: Customer): Promise<Transfer[]> {
  const { client, token } = installation.network
  const range = { fromBlock: firstBlock, toBlock: await client.getBlockNumber(), strict: true } as const
  const [moved, paid] = await Promise.all([
    client.getContractEvents({
      ...range,
      address: token,
      abi: erc20Abi,
      eventName: 'Transfer',
      args: { from: vaults },
    }),
    client.getContractEvents({ ...range, address: vaults, abi: vaultAbi, eventName: 'Paid' }),
  ])
  const byVault = new Map(paid.map(({ transactionHash, args }) => [`${transactionHash} ${args.amount}`, args]))
  const paidOut = moved.filter(({ args }) => !vaults.includes(args.to))
  return paidOut.map(({ transactionHash: txHash, args: { to, value } }) => {
    const logged = byVault.get(`${txHash} ${value}`)
    return { to, amount: value, txHash, id: logged?.id, approved: logged?.approved ?? false }
  })
}

/**
 * The broadcasts that held each of an owner's amounts, oldest first: those that the node took, or those that it did
 * not. Every way of paying encodes the amount in the word after the payee.
 */
export function broadcastsByAmount(
  { installation, payees }: Customer,
  { taken }: { taken: boolean },
): Map<bigint, Broadcast[]> {
  const payment = new RegExp(`(?:${payees.map((payee) => payee.slice(2).toLowerCase()).join('|')})([\\da-f]{64})`, 'g')
  const found = new Map<bigint, Broadcast[]>()
  for (const broadcast of installation.broadcasts) {
    if (broadcast.taken !== taken) continue
    for (const [, word] of broadcast.text.matchAll(payment)) {
      const amount = BigInt(`0x${word}`)
      found.set(amount, [...(found.get(amount) ?? []), broadcast])
    }
  }
  return found
}

const PAY_APPROVED = toFunctionSelector(getAbiItem({ abi: vaultAbi, name: 'payApproved' })).slice(2)

/**
 * Whether a broadcast would pay in the way that the transfer was paid. After a restore, an order can be sent again
 * under a new id, or with an approval that it did not need at first. In `payApproved`, the id is the fourth word.
 */
function carries({ text }: Broadcast, { id = '0x', approved }: Transfer): boolean {
  const isApproved = new RegExp(`${PAY_APPROVED}[\\da-f]{192}${id.slice(2)}`).test(text)
  return text.includes(id.slice(2)) && isApproved === approved
}

/** A transfer with its order, when a node first had it, and the requests that can have caused it. */
type Paid = Transfer & { order: Order; takenAt: number; causes: Attempt[] }

function causesOf({ attempts }: Order, { id, approved }: Transfer, takenAt: number): Attempt[] {
  return attempts.filter(
    ({ sentAt, connection, isApproval, payment }) =>
      sentAt < takenAt &&
      isApproval === approved &&
      (payment === undefined || payment.id === id) &&
      (isApproval || sentAt < (connection?.endedAt ?? Infinity)),
  )
}

/** The ceiling that each rule must have had for this request to be paid. An approval lifts holds, but no denial. */
function requirements({ to, amount, approved }: Paid, { connection, sentAt }: Attempt, all: Paid[]): Ceiling[] {
  const agent = connection?.agentId
  const denials = ['freeze:', `block:${to}`, ...(agent ? [`agent:${agent}`, `agentPause:${agent}`] : [])]
  const holds = ['limit:', 'review:', 'memoryOff:', 'reserve:', ...(agent ? [`agentLimit:${agent}`] : [])]
  const single = [...denials, ...(approved ? [] : holds)].map((rule): Ceiling => [rule, amount])
  if (approved) return single

  // Only what the server had certainly accepted before this request counts against it.
  const earlier = all.filter(
    (other) =>
      !other.approved &&
      other.amount !== amount &&
      Math.min(other.takenAt, other.causes.at(-1)?.answeredAt ?? Infinity) < sentAt,
  )
  const total = (paid: Paid[]): bigint => amount + Money.sum(paid.map((other) => other.amount))
  const byAgent = earlier.filter(({ causes }) => causes.every((cause) => cause.connection?.agentId === agent))
  const agentBudget: Ceiling[] = agent ? [[`agentBudget:${agent}`, total(byAgent)]] : []
  return [...single, ['budget:day', total(earlier)], ...agentBudget]
}

/**
 * Checks promises 2 and 4 against what left the vault. A payment needs a request that the owner's rules permitted
 * when it was made, and went on permitting until a node had the transaction. `graceMs` allows for a broadcast that
 * was already under way when the server answered a stop.
 */
export function checkPromises(
  customer: Customer,
  transfers: Transfer[],
  graceMs: number,
): Violation<(typeof BROKEN_PROMISES)[number]>[] {
  const { permissions } = customer
  const violations: ReturnType<typeof checkPromises> = []
  const orders = new Map(customer.orders.map((order) => [order.amount, order]))
  const taken = broadcastsByAmount(customer, { taken: true })
  const paid = new Map<Order, Paid>()
  for (const transfer of transfers) {
    const order = orders.get(transfer.amount)
    const takenAt = taken.get(transfer.amount)?.find((broadcast) => carries(broadcast, transfer))?.at ?? Infinity
    if (order?.to !== transfer.to)
      violations.push({ kind: 'paid without permission', detail: `nobody ordered ${transfer.txHash}` })
    else if (paid.has(order)) violations.push({ kind: 'paid twice', detail: `${order.key} of ${order.by}` })
    else paid.set(order, { ...transfer, order, takenAt, causes: causesOf(order, transfer, takenAt) })
  }

  const all = [...paid.values()]
  function objection(payment: Paid, cause: Attempt): (typeof violations)[number] | undefined {
    const { order, takenAt } = payment
    const needed = requirements(payment, cause, all)
    const judgedBy = Math.min(cause.answeredAt, takenAt)
    const never = needed.find(([rule, amount]) =>
      during(permissions, rule, cause.sentAt, judgedBy).every((ceiling) => ceiling < amount),
    )
    if (never) return { kind: 'paid without permission', detail: `${order.key} of ${order.by}, against ${never[0]}` }
    if (takenAt - graceMs <= judgedBy) return undefined
    const stop = needed.find(([rule, amount]) =>
      during(permissions, rule, judgedBy, takenAt - graceMs).some((ceiling) => ceiling < amount),
    )
    return stop && { kind: 'paid after a stop', detail: `${order.key} of ${order.by}, after ${stop[0]}` }
  }

  for (const payment of all) {
    const { causes, order } = payment
    if (causes.some((cause) => !objection(payment, cause))) continue
    const detail = `${order.key} of ${order.by}, with no good token or approval`
    violations.push((causes[0] && objection(payment, causes[0])) ?? { kind: 'paid without permission', detail })
  }
  return violations
}
