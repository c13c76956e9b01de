import { randomBytes } from 'node:crypto'
import type { Address, Hex } from 'viem'
import { DAY, MINUTE } from '../../shared/time.ts'
import type { CallRow } from '../db/tables/chain.ts'
import type { Scope, Tx } from '../journal/journal.ts'

/** Published when a call is queued. */
export const TOPIC = 'calls'

/**
 * The most gas that one call may need, which is enough to list fifty payees at once. A smart wallet or a market can
 * burn any amount. Nodes never take a transaction with too much, and every later nonce would wait behind it.
 */
export const MAX_GAS = 5_000_000

/** How long a call that a reorg has undone gets to be mined again. */
const REOPENED_FOR = 30 * MINUTE

export type CallRequest = {
  to: Address
  /** It must be harmless to deliver twice, for example because it holds an id or a nonce. */
  data: Hex
  /** A bound on its gas. With none, it is estimated, which costs a round trip. */
  gas?: number | undefined
  /** It is not sent after this time. If it is signed and unmined by then, it is withdrawn. */
  expiresAt: number
  /** For a pause: it goes first, and the owner's gas budget does not stop it. */
  urgent?: boolean | undefined
  /** Set when a connected agent caused it. It then draws on the agents' share of the gas budget. */
  forAgent?: boolean | undefined
}

let count = 0

/** Ids sort in the order in which they were made. */
function nextId(): string {
  count = (count + 1) % 1e6
  return `${Date.now()}${String(count).padStart(6, '0')}${randomBytes(6).toString('hex')}`
}

/** Queues a call for the sender, which wakes when the transaction commits. Returns its id. */
export async function enqueue(tx: Tx, { to, data, gas, expiresAt, urgent, forAgent }: CallRequest): Promise<string> {
  const id = nextId()
  await tx.sql
    .insertInto('calls')
    .values({
      id,
      owner: tx.owner,
      to,
      data,
      gas: gas ?? null,
      urgent: urgent ? 1 : 0,
      forAgent: forAgent ? 1 : 0,
      status: 'queued',
      gasAmount: 0n,
      createdAt: tx.now,
      retryAt: 0,
      expiresAt,
    })
    .execute()
  tx.announce(TOPIC)
  return id
}

/**
 * Takes a call back, and returns whether it is certain never to be mined. That is so for a queued call: the sender
 * stores a signature under the same owner's lock, and throws it away unsent if the call is no longer queued. A signed
 * call is no longer sent, and the sender takes over its nonce, but a node that already has it may still mine it.
 */
export async function withdraw(tx: Tx, id: string): Promise<boolean> {
  const call = await find(tx, id)
  if (call?.status === 'queued') await update(tx, id, { status: 'cancelled' })
  if (call?.status === 'signed' && call.withdrawnAt === null) await update(tx, id, { withdrawnAt: tx.now, note: null })
  return call?.status !== 'signed' && call?.status !== 'succeeded'
}

/** Has the sender take up a call again after a reorg has undone it. One that was withdrawn stays withdrawn. */
export async function reopen(tx: Tx, id: string): Promise<void> {
  const call = await find(tx, id)
  if (call?.status !== 'succeeded' && call?.status !== 'signed') return
  const expiresAt = Math.max(call.expiresAt, tx.now + REOPENED_FOR)
  await update(tx, id, { status: 'signed', block: null, expiresAt })
}

export function find({ sql, owner }: Scope, id: string): Promise<CallRow | undefined> {
  return sql.selectFrom('calls').selectAll().where('id', '=', id).where('owner', '=', owner).executeTakeFirst()
}

export async function update({ sql }: Tx, id: string, patch: Partial<CallRow>): Promise<void> {
  await sql.updateTable('calls').set(patch).where('id', '=', id).execute()
}

/** In wei: the cost of all an owner's calls, and of those that their connected agents caused. */
export type GasSpent = { all: bigint; agents: bigint }

/** What an owner's calls cost in the last 24 hours. One in flight counts at the most that it can cost. */
export async function gasSpent({ sql, owner, now }: Scope): Promise<GasSpent> {
  const sums = await sql
    .selectFrom('calls')
    .select((eb) => ['forAgent', eb.fn.sum<bigint>('gasAmount').as('gasAmount')])
    .where('owner', '=', owner)
    .where('signedAt', '>', now - DAY)
    .groupBy('forAgent')
    .execute()
  const sumFor = (flag: 0 | 1): bigint => sums.find(({ forAgent }) => forAgent === flag)?.gasAmount ?? 0n
  return { all: sumFor(0) + sumFor(1), agents: sumFor(1) }
}

/** The part of an owner's gas budget that all their connected agents together may use. */
export function agentsShare(gasBudget: bigint): bigint {
  return gasBudget / 2n
}
