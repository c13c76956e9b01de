import type { Address } from 'viem'
import { agentId } from '../../shared/actor.ts'
import type { ActionKind } from '../../shared/api/payments.ts'
import type { Overview } from '../../shared/api/vault.ts'
import * as Money from '../../shared/money.ts'
import { counted } from '../../shared/words.ts'
import type { Core } from '../core.ts'
import type { Scope } from '../journal/journal.ts'
import * as Memories from '../memory/memories.ts'
import type { Input } from '../policy/input.ts'
import { type Room, roomUnder } from '../policy/room.ts'
import { NO_AGENT } from './deliver.ts'
import { inputFor } from './facts.ts'
import { type Funds, fundsOf } from './funds.ts'
import { kindOf } from './kinds/index.ts'
import type { Actor } from './order.ts'
import * as Spending from './spending.ts'

/** Stands for a payee who has been paid before and has no rules of their own. */
const ORDINARY_PAYEE: Address = '0x0000000000000000000000000000000000000001'
/** How many of the payees with the highest limits are tried, to find one who would be paid. */
const PAYEES_TRIED = 10

type Question = { core: Core; at: Scope; actor: Actor; funds: Funds; kind?: ActionKind }

/** The room that the policy leaves for payments to one payee. */
type PayeeRoom = Room & { to: Address; input: Input }

async function roomFor({ core, at, actor, funds, kind = 'payment' }: Question, to: Address): Promise<PayeeRoom> {
  const request = { kind, to, amount: 0n } as const
  const { vault } = funds
  const ordinary = {
    paidBefore: true,
    blockedName: null,
    lookalike: null,
    rejected: false,
    vault: vault && { ...vault, allowlist: vault.allowlist.length > 0 ? [to] : [] },
  }
  const known = { repeated: false, ...(to === ORDINARY_PAYEE && ordinary) }
  const input = await inputFor(core, at, actor, request, { funds, known })
  return { ...roomUnder(kindOf(request).checks, input), to, input }
}

/** The payees whose signed limit is above an amount, the highest limit first. */
async function payeesAllowedOver({ sql, owner }: Scope, amount: bigint): Promise<Address[]> {
  const rows = await sql
    .selectFrom('memories')
    .select(['subject', 'value'])
    .where((eb) => eb.and({ owner, kind: 'payeeLimit', signed: 1 }))
    .execute()
  return rows
    .map(({ subject, value }) => ({ to: subject as Address, limit: Money.from(String(value?.amount ?? 0)) }))
    .filter(({ limit }) => limit > amount)
    .sort((a, b) => Number(b.limit - a.limit))
    .map(({ to }) => to)
}

/** The largest room that the policy leaves for any of these payees: that of `first`, or a candidate. */
async function mostRoom(question: Question, first: PayeeRoom, candidates: Address[]): Promise<PayeeRoom> {
  let best = first
  for (const to of candidates) {
    const room = await roomFor(question, to)
    if (room.each > best.each) best = room
  }
  return best
}

/** The next time at which the lowest ceilings rise, and how much more the policy would allow then. */
async function nextReturn(question: Question, room: PayeeRoom): Promise<Overview['returns']> {
  let time = 0
  for (const bound of room.binding) time = Math.max(time, (await Spending.nextRise(question.at, bound)) ?? Infinity)
  if (time === 0 || time === Infinity) return null
  const at = { ...question.at, now: time }
  const later = await roomFor({ ...question, at, funds: await fundsOf(at) }, room.to)
  return later.total > room.total ? { amount: Money.format(later.total - room.total), at: time } : null
}

function describeAllowance(ordinary: Room, best: Room, { vault }: Funds): string {
  const allowlistOnly = vault?.mandate?.allowlistOnly
  if (best.total === 0n) {
    // The policy's own words would be about the stand-in payee.
    if (best.objection?.code === 'OVER_MANDATE' && best.bounds.some(({ code }) => code === 'OVER_MANDATE'))
      return "The vault's allowlist is empty, so every payment waits for you."
    return best.objection?.message ?? `${best.binding[0]?.label} leaves no room for now.`
  }
  const [usual, most] = [ordinary, best].map(({ each }) => Money.display(Money.downToCents(each)))
  const sentences = []
  if (ordinary.each === 0n)
    sentences.push(
      `Up to ${most} at a time, only to a payee with a limit of their own. Any other payment waits for you.`,
    )
  else if (best.each > ordinary.each)
    sentences.push(`Up to ${usual} at a time, or ${most} to a payee with a limit of their own.`)
  else sentences.push(`Up to ${usual} at a time.`)
  const count = best.binding.find(({ on }) => on === 'count')
  if (count) sentences.push(`${count.label} allows ${counted(Number(count.left), 'payment')} now.`)
  if (allowlistOnly) sentences.push("Only payees on the vault's allowlist are paid without asking.")
  return sentences.join(' ')
}

function isFrozen({ rules, facts }: Input): boolean {
  return rules.some(({ kind }) => kind === 'freeze') || facts.vault?.paused === true
}

type Allowance = Pick<Overview, 'maySpend' | 'perPayment' | 'limitedBy' | 'summary' | 'returns' | 'frozen'>

/** What may be paid for the owner now with no signature. Every figure comes from the checks that judge payments. */
export async function ownerAllowance(core: Core, at: Scope, funds: Funds): Promise<Allowance> {
  const question = { core, at, actor: { owner: at.owner, id: 'owner' }, funds }
  const ordinary = await roomFor(question, ORDINARY_PAYEE)
  const frozen = isFrozen(ordinary.input)
  if (!core.chain.agent)
    return { maySpend: '0', perPayment: '0', limitedBy: null, summary: NO_AGENT, returns: null, frozen }
  const favoured = await payeesAllowedOver(at, ordinary.each)
  const best = await mostRoom(question, ordinary, favoured.slice(0, PAYEES_TRIED))
  const [bound] = best.binding
  return {
    maySpend: Money.format(best.total),
    perPayment: Money.format(best.each),
    limitedBy: bound ? { code: bound.code, label: bound.label } : null,
    summary: describeAllowance(ordinary, best, funds),
    returns: await nextReturn(question, best),
    frozen,
  }
}

/**
 * What a connected agent may spend now with no signature. If one of the owner's ceilings binds, the figure is rounded
 * down to a whole number of the agent's largest payments, so that it does not give away the balance or a budget.
 */
export async function agentAllowance(
  core: Core,
  at: Scope,
  actor: Actor,
): Promise<Pick<Overview, 'maySpend' | 'frozen'>> {
  const terms = await Memories.get(at, 'agent', agentId(actor.id))
  // An agent that may buy from any seller has room for purchases even if it may pay nobody.
  const question: Question = { core, at, actor, funds: await fundsOf(at), kind: terms?.anySeller ? 'x402' : 'payment' }
  const ordinary = await roomFor(question, ORDINARY_PAYEE)
  const candidates = terms?.payees ?? (await payeesAllowedOver(at, ordinary.each)).slice(0, PAYEES_TRIED)
  const { total, binding } = await mostRoom(question, ordinary, candidates)
  const step = Money.from(terms?.perPayment ?? '0')
  const exact = total <= step || binding.some(({ window }) => window?.scope === actor.id)
  const maySpend = exact ? total : total - (total % step)
  return { maySpend: core.chain.agent ? Money.format(maySpend) : '0', frozen: isFrozen(ordinary.input) }
}
