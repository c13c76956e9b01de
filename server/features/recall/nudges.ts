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
import { matches, quietDays } from './triggers.ts'

/** A nudge offers to set aside the income divided by this, rounded down to whole USDC. */
const SET_ASIDE_DIVISOR = 5n
/** For how many days a habit gives no nudge after the owner declined its offer. */
const DECLINED_DAYS = 30
/** A nudge that the owner has not seen within this time is dropped. */
const SHOWN_WITHIN = 7 * DAY

type Nudge = { text: string; proposal?: Proposal }

async function afterIncome(core: Core, tx: Tx, entry: EntryRow, quote: string): Promise<Nudge> {
  const goal = (await Goals.list(tx, await localDate(tx))).find(({ left }) => left !== '0')
  if (!goal) return { text: `${quote} Tell me what you are saving for, and I'll offer to set some aside.` }
  if (goal.uncovered) return { text: `${quote} ${Goals.describe(goal)}` }
  const share = (entry.amount / SET_ASIDE_DIVISOR / Money.UNIT) * Money.UNIT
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

async function nudgedRecently({ sql, owner, now }: Tx, { subject, value }: Memories.Typed<'habit'>): Promise<boolean> {
  const last = await sql
    .selectFrom('nudges')
    .leftJoin('proposals', 'proposals.id', 'nudges.proposal')
    .select(['at', 'status'])
    .where('nudges.owner', '=', owner)
    .where('habit', '=', subject)
    .executeTakeFirst()
  return (
    last !== undefined && now - last.at < (last.status === 'dismissed' ? DECLINED_DAYS : quietDays(value.trigger)) * DAY
  )
}

/** Withdraws the nudge about an entry that was deleted or given another amount, unless the owner has answered its offer. */
async function withdrawIfChanged(tx: Tx, { id, state, amount }: EntryRow): Promise<void> {
  const nudges = await tx.sql
    .selectFrom('nudges')
    .leftJoin('proposals', 'proposals.id', 'nudges.proposal')
    .select(['habit', 'amount', 'status'])
    .where('nudges.owner', '=', tx.owner)
    .where('entry', '=', id)
    .execute()
  for (const nudge of nudges)
    if ((state !== 'live' || amount !== nudge.amount) && (nudge.status ?? 'open') === 'open')
      await withdraw(tx, nudge.habit)
}

/** The journal events that may create or withdraw a nudge. */
export const EVENTS = ['ledger.added', 'ledger.corrected', 'ledger.deleted', 'ledger.undone', 'ledger.reverted']

/** Stores a nudge if the event's entry matches a habit's trigger. Calling it twice for one event is safe. */
export async function update(core: Core, tx: Tx, { subject: id, seq }: JournalEvent): Promise<void> {
  const entry = await Entries.find(tx, id)
  if (entry) await withdrawIfChanged(tx, entry)
  if (entry?.state !== 'live' || entry.excludedAmount > 0n || (await Memories.get(tx, 'memoryOff'))) return
  const clock = Calendar.localTime(tx.now, await timeZoneOf(tx))
  const now = { today: clock.toPlainDate().toString(), hour: clock.hour }
  // Only the first habit that matches gives a nudge, and only for entries made after the habit was remembered.
  const habits = (await Memories.list(tx, ['habit'])).filter(({ version }) => version < seq)
  const habit = habits.find(({ value }) => matches(value.trigger, entry, now))
  if (!habit || (await nudgedRecently(tx, habit))) return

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

export type TakeOptions = {
  via: 'chat' | 'opener'
  /** Also returns the nudges that an opening line showed after this time, so that reloading the chat loses none. */
  againAfter?: number
}

export type Unseen = { texts: string[]; proposals: Proposal[] }

/** Returns the nudges that the owner has not seen yet, and marks them as seen. */
export async function takeUnseen(core: Core, tx: Tx, { via, againAfter = Infinity }: TakeOptions): Promise<Unseen> {
  const { sql, owner, now } = tx
  const told: Unseen = { texts: [], proposals: [] }
  const fresh = sql
    .selectFrom('nudges')
    .selectAll()
    .where('owner', '=', owner)
    .where('at', '>', now - SHOWN_WITHIN)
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

/** The proposal of a nudge that was shown in the last hour, if that nudge is still the journal's last event. */
export async function lastOffer(at: Scope): Promise<Hex | undefined> {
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

/** Deletes a habit's nudge, and closes its proposal if that is still open. */
export async function withdraw(tx: Tx, habit: string): Promise<void> {
  const nudge = await tx.sql
    .deleteFrom('nudges')
    .where((eb) => eb.and({ owner: tx.owner, habit }))
    .returning('proposal')
    .executeTakeFirst()
  const offer = nudge?.proposal && (await Proposals.get(tx, nudge.proposal))
  if (offer && offer.status === 'open') await Proposals.close(tx, offer, 'expired')
}
