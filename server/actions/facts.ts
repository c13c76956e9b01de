import type { Address } from 'viem'
import { agentId } from '../../shared/actor.ts'
import { looksLike } from '../../shared/address.ts'
import type { Status } from '../../shared/api/payments.ts'
import type { KindName, Value } from '../../shared/kinds/index.ts'
import { RISK_KINDS } from '../../shared/kinds/risk.ts'
import * as Name from '../../shared/reading/name.ts'
import { DAY, MINUTE, PERIODS, type Period, SECOND } from '../../shared/time.ts'
import type { Core } from '../core.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import * as Payees from '../memory/payees.ts'
import type { Facts, Input, Remembered } from '../policy/input.ts'
import { type Funds, fundsOf } from './funds.ts'
import type { Actor, Request } from './order.ts'
import { PAYMENTS } from './spending.ts'
import { entryAt, isTrade, tradeFacts } from './trades.ts'

/** The kinds of memory that bear on every verdict. */
export const GENERAL_RULES = [
  'limit',
  'budget',
  'frequency',
  'cooldown',
  'reserve',
  'newPayees',
  'freeze',
  'memoryOff',
  'review',
] as const satisfies KindName[]

const PAYEE_RULES: string[] = ['payeeLimit', 'trust', 'block'] satisfies KindName[]
const GOING: Status[] = ['queued', 'submitted', 'confirmed']

async function rulesFor(at: Scope, actor: Actor, { kind, to, name }: Request): Promise<Remembered[]> {
  const general = await Memories.list(at, [...GENERAL_RULES, 'goal', ...(kind === 'allocation' ? RISK_KINDS : [])])
  const found: Remembered[] = [
    ...general.filter(({ kind, value }) => kind !== 'goal' || value.setAside !== '0'),
    ...(await Memories.about(at, [to])).filter(({ kind }) => PAYEE_RULES.includes(kind)),
  ]
  for (const [kind, subject] of Object.entries({
    agent: agentId(actor.id),
    pin: name,
    blockName: name && Name.key(name),
  })) {
    const row = subject === undefined ? undefined : await Memories.row(at, kind, subject)
    if (row?.value) found.push(Memories.present(row))
  }
  return found.map(({ kind, subject, value, signed }) => ({ kind, subject, value, signed }))
}

async function spentFor({ spent }: Funds, actor: Actor, rules: Remembered[]): Promise<Facts['spent']> {
  const tallies: Facts['spent'] = {}
  for (const { kind, subject, value } of rules) {
    if (kind === 'budget' || kind === 'frequency')
      tallies[subject] ??= await spent(PAYMENTS, PERIODS[subject as Period])
    if (kind === 'cooldown') tallies.cooldown = await spent(PAYMENTS, (value as Value<'cooldown'>).seconds * SECOND)
    if (kind === 'agent') tallies.agent = await spent(actor.id, DAY)
  }
  return tallies
}

async function deployedFor({ spent }: Funds, rules: Remembered[]): Promise<Facts['spent']> {
  const cooldown = rules.find(({ kind }) => kind === 'earnCooldown')?.value as Value<'earnCooldown'> | undefined
  const day = await spent('allocation', DAY)
  return cooldown ? { day, cooldown: await spent('allocation', cooldown.seconds * SECOND) } : { day }
}

/** An order that came to nothing is not repeated by ordering it again. */
async function isRepeat({ sql, owner, now }: Scope, actor: Actor, { to, amount }: Request): Promise<boolean> {
  const recent = await sql
    .selectFrom('actions')
    .select(['actor', 'kind', 'status'])
    .where((eb) => eb.and({ owner, to, amount }))
    .where('createdAt', '>', now - 10 * MINUTE)
    .execute()
  return recent.some(
    (row) => row.actor === actor.id && row.kind === 'payment' && ['held', ...GOING].includes(row.status),
  )
}

export async function wasRejected({ sql, owner }: Scope, to: Address): Promise<boolean> {
  const payments = sql
    .selectFrom('actions')
    .select('seq')
    .where((eb) => eb.and({ owner, to }))
  const [, , third] = await payments.where('status', '=', 'rejected').orderBy('seq', 'desc').limit(3).execute()
  if (!third) return false
  return !(await payments.where('status', 'in', GOING).where('seq', '>', third.seq).limit(1).executeTakeFirst())
}

/** A seller that the owner has approved is no longer new, even if the agent came back too late to use that approval. */
async function wasApproved({ sql, owner }: Scope, to: Address): Promise<boolean> {
  const approved = await sql
    .selectFrom('actions')
    .select('id')
    .where((eb) => eb.and({ owner, to, kind: 'x402' }))
    .where('status', 'in', ['submitted', 'expired'])
    .where('approval', 'is not', null)
    .limit(1)
    .executeTakeFirst()
  return approved !== undefined
}

/** Gathers what the policy needs to judge one request by itself. Nothing here grows with the owner's history. */
export async function inputFor(core: Core, at: Scope, actor: Actor, request: Request): Promise<Input> {
  const { chain } = core
  const { kind, to, amount, name, missed } = request
  const funds = await fundsOf(at)
  const { vault, inFlight } = funds
  const rules = await rulesFor(at, actor, request)
  const own = [at.owner, vault?.address].find((address) => address && looksLike(address, to))
  return {
    request: {
      kind,
      actor: actor.id,
      to,
      amount,
      name,
      missed,
      total: amount,
      count: 1,
      approved: Boolean(request.signed),
    },
    rules,
    facts: {
      token: chain.token,
      factory: chain.factory,
      hasAgent: chain.agent !== null,
      vault: vault && { ...vault, allowlist: vault.allowlist.filter((address) => address === to) },
      inFlight,
      spent: await (isTrade(request) ? deployedFor(funds, rules) : spentFor(funds, actor, rules)),
      paidBefore: (await Payees.lastPaid(at, [to])).has(to) || (kind === 'x402' && (await wasApproved(at, to))),
      lookalike: own ?? (await Payees.lookalike(at, to)) ?? null,
      repeated: kind === 'payment' && (await isRepeat(at, actor, request)),
      rejected: await wasRejected(at, to),
      market: entryAt(core, to),
      trade: isTrade(request) ? tradeFacts(funds.unseen, request) : undefined,
    },
    now: at.now,
  }
}
