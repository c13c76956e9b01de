import type { Draft } from '../../../shared/api/chat.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE } from '../../../shared/time.ts'
import { list } from '../../../shared/words.ts'
import { get } from '../../actions/list.ts'
import { payeeCards } from '../../actions/present.ts'
import type { ChatTables } from '../../db/tables/chat.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import type { Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { oldAddresses } from './intents/cautions.ts'
import { GOING } from './intents/past/status.ts'
import type { Merged } from './reply.ts'
import { who } from './words.ts'

// A new order is often meant in place of another, in words that take nothing back. The reply names what still stands.

const MAX_NAMED = 3
const MAX_RECENT = 50
const JUST_NOW = 30 * MINUTE
const RETRACTING =
  /^\W*(?:oh )?(?:whoops|correction|no|nope|nah|never ?mind|stop|actually|wait|oops|sorry)\b|\b(?:make (?:it|that)|change|push|cancel|scrap|scratch|forget|undo|instead|move|reschedule|meant?|should)\b/i

function payeesOf({ to, payments = [] }: Pick<Draft, 'to' | 'payments'>): ActionRow['to'][] {
  return to ? [to] : payments.map((one) => one.to)
}

async function named(at: Scope, actions: ActionRow[]): Promise<string> {
  const cardOf = await payeeCards(
    at,
    actions.map(({ to }) => to),
  )
  return list(actions.map(({ to, amount }) => `${Money.usdc(amount)} to ${who({ to, ...cardOf(to) })}`))
}

/**
 * The payments that have just left, if a message speaks as though it could take them back or move them: those of the last
 * reply, and the latest to any of the payees.
 */
async function alreadyGone({ at, before, text }: Turn, reply: string, payees: ActionRow['to'][]): Promise<string[]> {
  if (!RETRACTING.test(text) || reply.includes('already ordered')) return []
  const latest = await at.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, kind: 'payment' }))
    .orderBy('seq', 'desc')
    .limit(MAX_RECENT)
    .execute()
  const [own] = latest.filter(({ to, createdAt }) => payees.includes(to) && at.now - createdAt < JUST_NOW)
  const meant = latest.filter((action) => action === own || before.mentioned?.includes(action.id))
  const gone = meant
    .filter(({ status }) => GOING.includes(status))
    .slice(0, MAX_NAMED)
    .reverse()
  return gone[0]
    ? [`What was already ordered stands: ${await named(at, gone)}. This draft would be paid on top of that.`]
    : []
}

async function heldFor(at: Scope, payees: ActionRow['to'][]): Promise<ActionRow[]> {
  if (!payees[0]) return []
  return at.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ owner: at.owner, kind: 'payment', status: 'held' }))
    .where('to', 'in', payees)
    .orderBy('seq', 'desc')
    .execute()
}

async function openOrders(at: Scope): Promise<ChatTables['drafts'][]> {
  return (await Drafts.open(at)).filter(({ content }) => /^(?:pay|schedule)$/.test(String(content.intent.intent)))
}

/** Those of some payees to whom a payment is held or drafted. */
export async function awaitedAmong(at: Scope, payees: ActionRow['to'][]): Promise<ActionRow['to'][]> {
  const drafted = (await openOrders(at)).flatMap(({ content }) => payeesOf(content.card))
  const held = (await heldFor(at, payees)).map(({ to }) => to)
  return payees.filter((to) => drafted.includes(to) || held.includes(to))
}

async function stillHeld(at: Scope, payees: ActionRow['to'][], ordered: ActionRow['id'][]): Promise<string[]> {
  const held = (await heldFor(at, payees)).filter(({ id }) => !ordered.includes(id)).slice(0, MAX_NAMED)
  return held[0] ? [`Still waiting as well: ${await named(at, held)}. If this replaces it, reject it on its card.`] : []
}

/** What else would be paid beside the payments that a reply drafts or orders, and any that would go to an old address. */
export async function besides(turn: Turn, { reply, drafts = [], ordered = [] }: Merged): Promise<string> {
  if (!drafts[0] && !ordered[0]) return ''
  const { at } = turn
  const open = await openOrders(at)
  const own = open.filter((row) => drafts.some(({ id }) => id === row.id))
  const drafted = own.flatMap(({ content }) => payeesOf(content.card))
  const payees = [...drafted, ...(await Promise.all(ordered.map((id) => get(at, id)))).map(({ to }) => to)]
  const older = open
    .filter((row) => !own.includes(row) && payeesOf(row.content.card).some((to) => payees.includes(to)))
    .slice(-MAX_NAMED)
    .map(({ content }) => `An earlier draft is still open, and would pay as well: “${content.card.summary}”`)
  return [
    ...(await oldAddresses(at, drafts.flatMap(payeesOf))),
    ...(own[0] ? await alreadyGone(turn, reply, drafted) : []),
    ...(await stillHeld(at, payees, ordered)),
    ...older,
  ].join('\n')
}
