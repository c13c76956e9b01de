import { randomBytes } from 'node:crypto'
import { signIn } from '../server/testing/owner.ts'
import type { Agent } from '../shared/api/agents.ts'
import type { Change, Proposal } from '../shared/api/changes.ts'
import type { ChatReply } from '../shared/api/chat.ts'
import type { Imported } from '../shared/api/export.ts'
import { vaultAbi } from '../shared/generated/abi.ts'
import * as Kinds from '../shared/kinds/index.ts'
import { DAY, MINUTE, SECOND } from '../shared/time.ts'
import { now, waitFor } from './clock.ts'
import {
  type Connection,
  type Customer,
  change,
  endTokens,
  noteApplied,
  type Order,
  type Program,
  request,
  sign,
  works,
} from './customer.ts'
import { newestConnection, place } from './orders.ts'
import * as Permissions from './permissions.ts'

// What an owner does, for the model-based test and the chaos run alike. A move that the server refuses throws a Refusal.

function fullTerms({ agentNames, terms }: Customer, program: Program): Kinds.Value<'agent'> {
  return {
    name: agentNames[program],
    perPayment: `${terms.agentLimit}`,
    perDay: `${terms.agentBudget}`,
    expiresAt: Date.now() + 30 * DAY,
  }
}

function withRandomId(customer: Customer, program: Program): Change {
  return Kinds.change('agent', randomBytes(8).toString('hex'), fullTerms(customer, program))
}

async function importFile(customer: Customer, file: unknown, { signed = false } = {}): Promise<void> {
  const { proposals } = await request<Imported>(customer, 'POST', '/v1/memory/import', file)
  if (signed) for (const proposal of proposals) await sign(customer, proposal)
}

/** The ways to connect an agent. */
export const doors = {
  async API(customer: Customer, program: Program): Promise<unknown> {
    return sign(customer, await request<Proposal>(customer, 'POST', '/v1/agents', fullTerms(customer, program)))
  },
  /** Release 1's Agents screen makes up an id, and installed copies of it go on doing so. */
  screen: (customer: Customer, program: Program): Promise<unknown> =>
    change(customer, [withRandomId(customer, program)], { signed: true }),
  /** An export from another server, where the agent had another id. */
  file(customer: Customer, program: Program): Promise<unknown> {
    const file = { format: 'bursar-memory', version: 1, memories: [withRandomId(customer, program)] }
    return importFile(customer, file, { signed: true })
  },
  /** For an agent that is still connected, chat reads this as a change of its limits and gives no token. */
  async chat(customer: Customer, program: Program): Promise<void> {
    const { name, perPayment, perDay } = fullTerms(customer, program)
    const text = `connect an agent called "${name}" with ${perDay} a day, max ${perPayment} per payment`
    const first = await request<ChatReply>(customer, 'POST', '/v1/chat', { text })
    const [draft] = first.drafts
    const last = draft ? await request<ChatReply>(customer, 'POST', `/v1/drafts/${draft.id}/confirm`, {}) : first
    for (const proposal of last.proposals) await sign(customer, proposal)
  },
}
export type Door = keyof typeof doors

/** Resolves to whether the program got a token. */
export async function connect(customer: Customer, program: Program, door: Door): Promise<boolean> {
  const before = customer.connections.length
  await doors[door](customer, program)
  return customer.connections.length > before
}

/** Changes some of the terms that the Agents screen shows. */
async function editAgent(
  customer: Customer,
  { agentId }: Connection,
  edit: Partial<Kinds.Value<'agent'>>,
  options?: { signed: boolean },
): Promise<boolean> {
  const { items } = await request<{ items: Agent[] }>(customer, 'GET', '/v1/agents')
  const agent = items.find(({ id, status }) => id === agentId && status !== 'revoked')
  if (!agent) return false
  const { name, perPayment, perDay, expiresAt } = agent
  return change(customer, [Kinds.change('agent', agentId, { name, perPayment, perDay, expiresAt, ...edit })], options)
}

let renames = 1

/** What an owner does to the agent behind a token. */
export const agentMoves = {
  async 'new token'(customer, { agentId }) {
    await sign(customer, await request<Proposal>(customer, 'POST', `/v1/agents/${agentId}/token`, {}))
  },
  rename: (customer, connection) =>
    editAgent(customer, connection, { name: `${connection.program} v${++renames}` }, { signed: true }),
  async revoke(customer, { agentId }) {
    await request(customer, 'DELETE', `/v1/agents/${agentId}`)
    noteApplied(customer, [Kinds.change('agent', agentId, null)])
  },
  expire: (customer, connection) => editAgent(customer, connection, { expiresAt: Date.now() - SECOND }),
  pause: (customer, { agentId }) => change(customer, [Kinds.change('agentPause', agentId, {})]),
  "lower an agent's limit": (customer, connection) => editAgent(customer, connection, { perPayment: '5' }),
} satisfies Record<string, (customer: Customer, connection: Connection) => Promise<unknown>>

export async function exportMemory(customer: Customer): Promise<void> {
  customer.exported = await request(customer, 'GET', '/v1/memory/export?history=false')
}

/** What an owner does to their rules, to let less be paid. */
export const ruleMoves = {
  'lower the limit': (customer) => change(customer, [Kinds.change('limit', '', { amount: '5' })]),
  'ask before every payment': (customer) => change(customer, [Kinds.change('limit', '', null)]),
  'lower the budget': (customer) => change(customer, [Kinds.change('budget', 'day', { amount: '1' })]),
  'keep a reserve': (customer) => change(customer, [Kinds.change('reserve', '', { amount: '100000000' })]),
  'turn memory off': (customer) => change(customer, [Kinds.change('memoryOff', '', {})]),
  'block a payee': (customer) => change(customer, [Kinds.change('block', customer.payees[0] ?? '', {})]),
  freeze: (customer) => change(customer, [Kinds.change('freeze', '', {})]),
  async wipe(customer) {
    await exportMemory(customer)
    await change(customer, [Kinds.change('wipe', '', {})], { signed: true })
  },
} satisfies Record<string, (customer: Customer) => Promise<unknown>>

/** Makes a move that may end payments on their way, and notes when, so that they do not count as lost. */
export async function asStop<T>({ stops }: Customer, name: string, move: () => Promise<T>): Promise<T> {
  const stop = { name, from: now(), to: Infinity }
  stops.push(stop)
  try {
    return await move()
  } finally {
    stop.to = now()
  }
}

/** Imports the latest export. Unsigned, it must loosen nothing. */
export function importMemory(customer: Customer, options: { signed: boolean }): Promise<void> {
  return asStop(customer, 'import', () => importFile(customer, customer.exported, options))
}

/** Signs for the owner's full terms, which also confirms the rules after a restore. It lifts no freeze. */
export function signRules(customer: Customer): Promise<boolean> {
  const { terms, payees, permissions } = customer
  const paused = [...permissions.keys()].filter((rule) => rule.startsWith('agentPause:'))
  const changes = [
    Kinds.change('limit', '', { amount: `${terms.limit}` }),
    Kinds.change('budget', 'day', { amount: `${terms.budget}` }),
    ...(['reserve', 'memoryOff', 'review'] as const).map((kind) => Kinds.change(kind, '', null)),
    ...payees.flatMap((payee) => [Kinds.change('block', payee, null), Kinds.change('trust', payee, {})]),
    ...paused.map((rule) => Kinds.change('agentPause', rule.slice('agentPause:'.length), null)),
  ]
  return asStop(customer, 'sign the rules', () => change(customer, changes, { signed: true }))
}

/** Whether the vault is paused, in the newest block and in one that no reorg will reach. */
export async function pausedOnChain({ installation, owner }: Customer): Promise<boolean[]> {
  const { client } = installation.network
  const head = await client.getBlockNumber()
  const read = (blockNumber: bigint): Promise<boolean> =>
    client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'paused', blockNumber })
  return Promise.all([read(head), read(head - BigInt(installation.depth))])
}

/** Unpauses the vault from the owner's wallet, and lifts the server's freeze. The node must be up. */
export async function unfreeze(customer: Customer): Promise<void> {
  const { installation, owner, permissions } = customer
  const call = { address: owner.vault, abi: vaultAbi, functionName: 'unpause', account: owner.account } as const
  // A reorg can remove the block that is being read, or the transaction, so both are simply tried again.
  const paused = (): Promise<boolean[]> => pausedOnChain(customer).catch(() => [false, true])
  if (Permissions.current(permissions, 'freeze:') === 0n)
    await waitFor(async () => !(await paused()).includes(false), 30 * SECOND)
  Permissions.raise(permissions, [['freeze:', Permissions.UNLIMITED]])
  await waitFor(async () => {
    const [atHead, atDepth] = await paused()
    if (atHead) await installation.network.client.writeContract({ ...call, chain: null }).catch(() => {})
    return !atHead && !atDepth
  }, MINUTE)
  await change(customer, [Kinds.change('freeze', '', null)], { signed: true })
  await request(customer, 'GET', '/v1/overview?refresh=true')
}

/** Sends an order again with its own token. If that has stopped working, the owner connects the program again. */
export async function retry(customer: Customer, order: Order, door: Door): Promise<boolean> {
  const connection = order.attempts.at(-1)?.connection ?? newestConnection(customer, order.by)
  const answered = await place(customer, order, connection)
  if (order.by === 'owner' || (connection && works(customer, connection))) return answered
  return (await connect(customer, order.by, door)) && place(customer, order)
}

/** Loses the database and restores a backup. Each owner then signs in again, with their rules still unconfirmed. */
export async function restore(customers: Customer[], backup: string): Promise<void> {
  const { installation } = customers[0] as Customer
  const { network } = installation
  const from = now()
  await installation.stopServers()
  for (const customer of customers) {
    endTokens(customer)
    Permissions.restore(customer.permissions)
  }
  await installation.restore(backup)
  for (const customer of customers) {
    customer.owner = await signIn({ url: customer.url, network }, customer.owner.account)
    customer.stops.push({ name: 'restore', from, to: now() })
  }
}
