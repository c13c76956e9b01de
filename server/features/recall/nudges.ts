import type { Hex } from 'viem'
import type { Proposal } from '../../../shared/api/changes.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import * as Calendar from '../../../shared/calendar.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { DAY, HOUR } from '../../../shared/time.ts'
import type { Core } from '../../core.ts'
import type { EntryRow } from '../../db/tables/memory.ts'
import * as Events from '../../journal/events.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import { localDate, timeZoneOf } from '../../memory/local-time.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import * as Entries from '../ledger/entries.ts'
import * as Goals from '../ledger/goals.ts'
import { flow } from '../query/flow.ts'
import { fires, restDays } from './triggers.ts'

/** The share of an income that a nudge offers to set aside, in whole USDC. */
const SHARE = 5n
/** How long a habit rests once its offer was turned down, and how long a nudge waits to be told. */
const DECLINED_DAYS = 30
const FRESH = 7 * DAY

type Nudge = { text: string; proposal?: Proposal }

async function afterIncome(core: Core, tx: Tx, entry: EntryRow, quote: string): Promise<Nudge> {
  const goal = (await Goals.list(tx, await localDate(tx))).find(({ left }) => left !== '0')
  if (!goal) return { text: `${quote} Tell me what you are saving for, and I'll offer to set some aside.` }
  const share = (entry.amount / SHARE / Money.UNIT) * Money.UNIT
  const amount = Money.min(share, Money.from(goal.left ?? Money.format(share)))
  const { subject, name, target, date } = goal
  const setAside = Money.format(Money.min(Money.from(goal.setAside) + amount, Money.MAX))
  const change = Kinds.parse(Kinds.change('goal', subject, { name, target, date, setAside }))
  const evidence = [`${Entries.describe(entry)}.`, quote, 'A payment that would dip into it will wait for you.']
  const learned = { evidence, topic: `nudge:${entry.id}` }
  const proposal = await Proposals.propose(core, tx, [change], { source: { via: 'learned' }, learned })
  return { text: `${quote} Shall I set ${Money.usdc(amount)} of this aside for ${name}?`, proposal }
}

async function afterSpending(tx: Tx, today: string, quote: string): Promise<Nudge> {
  const { spent } = await flow(tx, { span: { first: Calendar.addDays(today, -6), last: today } })
  return { text: `${quote} You have spent ${Money.usdc(spent)} in the last seven days.` }
}

async function isResting({ sql, owner, now }: Tx, { subject, value }: Memories.Typed<'habit'>): Promise<boolean> {
  const last = await sql
    .selectFrom('nudges')
    .leftJoin('proposals', 'proposals.id', 'nudges.proposal')
    .select(['at', 'status'])
    .where('nudges.owner', '=', owner)
    .where('habit', '=', subject)
    .executeTakeFirst()
  return (
    last !== undefined && now - last.at < (last.status === 'dismissed' ? DECLINED_DAYS : restDays(value.trigger)) * DAY
  )
}

/** Withdraws a nudge whose entry has been deleted or corrected, unless its offer was answered. */
async function takeBack(tx: Tx, { id, state, amount }: EntryRow): Promise<void> {
  const nudges = await tx.sql
    .selectFrom('nudges')
    .leftJoin('proposals', 'proposals.id', 'nudges.proposal')
    .select(['habit', 'amount', 'status'])
    .where('nudges.owner', '=', tx.owner)
    .where('entry', '=', id)
    .execute()
  for (const nudge of nudges)
    if ((state !== 'live' || amount !== nudge.amount) && (nudge.status ?? 'open') === 'open')
      await retire(tx, nudge.habit)
}

/** The journal events after which an entry is considered. */
export const OCCASIONS = ['ledger.added', 'ledger.corrected', 'ledger.deleted', 'ledger.undone', 'ledger.reverted']

/** Prepares a nudge, if an entry is what a habit is about. It is safe to ask twice. */
export async function consider(core: Core, tx: Tx, { subject: id, seq }: JournalEvent): Promise<void> {
  const entry = await Entries.find(tx, id)
  if (entry) await takeBack(tx, entry)
  if (entry?.state !== 'live' || (await Memories.get(tx, 'memoryOff'))) return
  const clock = Calendar.localTime(tx.now, await timeZoneOf(tx))
  const now = { today: clock.toPlainDate().toString(), hour: clock.hour }
  // Of several habits only the first speaks, and only of what came after it was told.
  const habits = (await Memories.list(tx, ['habit'])).filter(({ version }) => version < seq)
  const habit = habits.find(({ value }) => fires(value.trigger, entry, now))
  if (!habit || (await isResting(tx, habit))) return

  const quote = `${habit.source.via === 'learned' ? 'You agreed' : 'You told me'}: “${habit.value.text}”.`
  const { text, proposal } = await (entry.type === 'income'
    ? afterIncome(core, tx, entry, quote)
    : afterSpending(tx, now.today, quote))
  const row = {
    entry: id,
    amount: entry.amount,
    at: tx.now,
    text,
    proposal: proposal?.id ?? null,
    told: null,
    toldAt: null,
  }
  await tx.sql
    .insertInto('nudges')
    .values({ owner: tx.owner, habit: habit.subject, ...row })
    .onConflict((conflict) => conflict.columns(['owner', 'habit']).doUpdateSet(row))
    .execute()
  await tx.record({ type: 'habit.nudged', subject: `habit:${habit.subject}`, summary: text, data: { entry: id } })
}

export type TellOptions = {
  via: 'chat' | 'opener'
  /** Repeats what an opener has said after this time, so that asking twice loses nothing. */
  againAfter?: number
}

export type Told = { texts: string[]; proposals: Proposal[] }

/** The nudges that the owner has yet to hear, which from now on count as told. */
export async function tell(core: Core, tx: Tx, { via, againAfter = Infinity }: TellOptions): Promise<Told> {
  const { sql, owner, now } = tx
  const told: Told = { texts: [], proposals: [] }
  const fresh = sql
    .selectFrom('nudges')
    .selectAll()
    .where('owner', '=', owner)
    .where('at', '>', now - FRESH)
  for (const nudge of await fresh.execute()) {
    if (nudge.told && !(nudge.told === 'opener' && (nudge.toldAt ?? 0) > againAfter)) continue
    const proposal = nudge.proposal && Proposals.present(core, await Proposals.get(tx, nudge.proposal))
    if (proposal && proposal.status !== 'open') continue
    told.texts.push(nudge.text)
    if (proposal) told.proposals.push(proposal)
    await sql
      .updateTable('nudges')
      .set({ told: via, toldAt: nudge.toldAt ?? now })
      .where((eb) => eb.and({ owner, habit: nudge.habit }))
      .execute()
  }
  return told
}

/** The offer of a nudge that has been told, if nothing has happened since. */
export async function justOffered(at: Scope): Promise<Hex | undefined> {
  const [last] = (await Events.list(at, { limit: 1 })).items
  if (last?.type !== 'habit.nudged') return undefined
  const nudge = await at.sql
    .selectFrom('nudges')
    .select('proposal')
    .where((eb) => eb.and({ owner: at.owner, at: last.at }))
    .where('toldAt', '>', at.now - HOUR)
    .executeTakeFirst()
  return nudge?.proposal ?? undefined
}

/** Ends a habit's nudge, and withdraws what it offered. */
export async function retire(tx: Tx, habit: string): Promise<void> {
  const nudge = await tx.sql
    .deleteFrom('nudges')
    .where((eb) => eb.and({ owner: tx.owner, habit }))
    .returning('proposal')
    .executeTakeFirst()
  const offer = nudge?.proposal && (await Proposals.get(tx, nudge.proposal))
  if (offer && offer.status === 'open') await Proposals.close(tx, offer, 'expired')
}
