import { setTimeout as sleep } from 'node:timers/promises'
import type { Address } from 'viem'
import { createClient, type Reply } from '../server/testing/client.ts'
import { randomAddress } from '../server/testing/network.ts'
import { type Owner, signIn } from '../server/testing/owner.ts'
import type { Accepted, Change, ChangeResult, Proposal } from '../shared/api/changes.ts'
import type { Payment } from '../shared/api/payments.ts'
import { MINUTE } from '../shared/time.ts'
import { now } from './clock.ts'
import type { Installation } from './installation.ts'
import * as Permissions from './permissions.ts'

/** The programs that spend for each owner. A program's agent is named after it: "bot", or once renamed, "bot v2". */
export const PROGRAMS = ['bot', 'scout'] as const
export type Program = (typeof PROGRAMS)[number]

/** A token that a program was given, and the id of the agent that the server gave it for. */
export type Connection = {
  program: Program
  agentId: string
  token: string
  /** When the server said that it had ended the token. */
  endedAt: number
  /** Whether the server has answered it with 401. */
  refused: boolean
}

/** One request that could have led to a payment: an order, a retry, or the owner's approval. */
export type Attempt = {
  sentAt: number
  answeredAt: number
  /** Absent for the owner's own orders. */
  connection: Connection | undefined
  isApproval: boolean
  /** Absent if the reply was lost. */
  payment?: Payment
}

/** No two orders of an owner have the same amount, so the token's logs alone show how often each was paid. */
export type Order = {
  key: string
  by: Program | 'owner'
  to: Address
  amount: bigint
  /** Whether the owner signs for it, should it be held. */
  approveIfHeld: boolean
  /** When it was first sent, even if that was refused. */
  firstSentAt?: number
  attempts: Attempt[]
}

/** What the owner signs for when nothing is tightened, in USDC. */
export type Terms = { deposit: number; limit: number; budget: number; agentLimit: number; agentBudget: number }

/** An owner, and all that the test knows they did and were told. */
export type Customer = {
  installation: Installation
  /** The server that they sign in to. A signed change is only good on the server that proposed it. */
  url: string
  owner: Owner
  /** Each vault that they have had. */
  vaults: Address[]
  terms: Terms
  payees: Address[]
  firstBlock: bigint
  permissions: Permissions.Permissions
  agentNames: Record<Program, string>
  connections: Connection[]
  orders: Order[]
  /** When they were doing something that may end a payment on its way. */
  stops: { name: string; from: number; to: number }[]
  /** Their latest export of memory. */
  exported?: unknown
}

/** The server understood the request and said no. */
export class Refusal extends Error {
  override name = 'Refusal'
}

/** Resolves to false if the server refused. */
export async function unlessRefused(work: Promise<unknown>): Promise<boolean> {
  try {
    return (await work) !== false
  } catch (error) {
    if (error instanceof Refusal) return false
    throw error
  }
}

/** A new owner with a funded vault and no rules. */
export async function createCustomer(
  installation: Installation,
  terms: Terms,
  { server = 0, version = 1 }: { server?: number; version?: 1 | 2 } = {},
): Promise<Customer> {
  const { network, servers } = installation
  const url = servers[server % servers.length]?.url ?? ''
  const firstBlock = await network.client.getBlockNumber()
  const owner = await signIn({ url, network })
  await owner.createVault({
    deposit: `${terms.deposit}`,
    perDay: `${terms.deposit}`,
    ...(version === 2 && { version }),
  })
  await owner.get('/v1/overview?refresh=true')
  return {
    installation,
    url,
    owner,
    vaults: [owner.vault],
    terms,
    payees: [randomAddress(), randomAddress()],
    firstBlock,
    permissions: new Map(),
    agentNames: { bot: 'bot', scout: 'scout' },
    connections: [],
    orders: [],
    stops: [],
  }
}

/** Repeats a request until a server gives a definite answer. During an outage, "no chain" is one. */
export async function untilAnswered<Body>(
  { outage }: Installation,
  send: () => Promise<Reply<Body> | undefined>,
): Promise<Reply<Body>> {
  const deadline = now() + 5 * MINUTE
  for (let pauseMs = 200; now() < deadline; pauseMs = Math.min(3000, 1.5 * pauseMs)) {
    const reply = await send().catch(() => undefined)
    if (reply && (reply.status < 500 || (reply.status === 503 && outage.kind))) return reply
    await sleep(pauseMs)
  }
  throw new Error('No server has answered for five minutes.')
}

/** A request of the owner's. It throws a Refusal if the answer is no. */
export async function request<Body>(customer: Customer, method: string, path: string, json?: unknown): Promise<Body> {
  const client = createClient(customer.url, customer.owner.token)
  const headers = { 'Idempotency-Key': crypto.randomUUID() }
  const { body } = await untilAnswered(customer.installation, () => client.send<Body>(method, path, json, headers))
  if (body.error) throw new Refusal(`${method} ${path}: ${body.error.code}: ${body.error.message}`)
  return body
}

export function endTokens({ connections }: Customer, agentId?: string): void {
  for (const connection of connections)
    if (agentId === undefined || connection.agentId === agentId)
      connection.endedAt = Math.min(connection.endedAt, now())
}

/** Whether, as far as the owner knows, the token is good and its agent has not ended. */
export function works({ permissions }: Customer, { agentId, endedAt, refused }: Connection): boolean {
  return !refused && endedAt === Infinity && Permissions.current(permissions, `agent:${agentId}`) > 0n
}

/** Notes what the server says it has changed. Without a signature, that can only lower a ceiling. */
export function noteApplied(customer: Customer, changes: Change[]): void {
  const { permissions } = customer
  Permissions.lower(permissions, changes.flatMap(Permissions.ceilingsOf))
  for (const { kind, subject, value } of changes) {
    if (kind !== 'agent' || value) continue
    endTokens(customer, subject)
    Permissions.raise(permissions, [[`agentPause:${subject}`, Permissions.UNLIMITED]])
  }
}

/** Signs a proposal, and hands any token that comes of it to the program that it names. */
export async function sign(customer: Customer, { id, changes, typedData }: Proposal): Promise<void> {
  const { permissions, owner } = customer
  const wipes = changes.some(({ kind }) => kind === 'wipe')
  const ceilings = wipes ? Permissions.afterWipe(permissions) : changes.flatMap(Permissions.ceilingsOf)
  Permissions.raise(permissions, ceilings)
  const signature = await owner.sign(typedData)
  const { token } = await request<Accepted>(customer, 'POST', `/v1/proposals/${id}/accept`, { signature })
  Permissions.lower(permissions, ceilings)
  if (wipes) endTokens(customer)

  const about = changes.find(({ kind, value }) => value && (kind === 'agent' || kind === 'agentToken'))
  if (!about) return
  const name = `${about.value?.name}`
  const program = name.toLowerCase().split(' ')[0] as Program
  customer.agentNames[program] = name
  if (changes.some(({ kind, value }) => kind === 'agentToken' && value?.replace)) endTokens(customer, about.subject)
  if (token) customer.connections.push({ program, agentId: about.subject, token, endedAt: Infinity, refused: false })
}

/** Asks for changes. What would loosen a rule is left unsigned, unless `signed` is set. */
export async function change(customer: Customer, changes: Change[], { signed = false } = {}): Promise<boolean> {
  const { applied, proposals } = await request<ChangeResult>(customer, 'POST', '/v1/changes', { changes })
  noteApplied(customer, applied)
  if (signed) for (const proposal of proposals) await sign(customer, proposal)
  return signed || applied.length > 0
}
