import * as Dates from '../../../../shared/dates.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Money from '../../../../shared/money.ts'
import type { EntryRow } from '../../../db/tables/memory.ts'
import type { Scope, Tx } from '../../../journal/journal.ts'
import { localDate } from '../../../memory/local-time.ts'
import * as Duplicates from '../../ledger/duplicates.ts'
import * as Edits from '../../ledger/edits.ts'
import * as Entries from '../../ledger/entries.ts'
import { select } from '../../ledger/list.ts'
import * as Steps from '../../ledger/steps.ts'
import * as Totals from '../../ledger/totals.ts'
import type { Acting, Handler, Outcome, Turn } from '../definition.ts'

const OTHER_DEEDS = ['action.queued', 'action.held', 'action.denied', 'memory.set', 'memory.forgotten']

export function assertOn({ memoryOff }: Turn): void {
  if (memoryOff)
    throw new BursarError(
      'MEMORY_OFF',
      'Memory is off, so I keep and recall nothing. Say “memory on” to turn it back on.',
    )
}

function edit(turn: Acting, work: (tx: Tx) => Promise<Steps.Edited>): Promise<Outcome> {
  assertOn(turn)
  return turn.once(async (tx) => {
    const { summary, entry } = await work(tx)
    const reply = `${summary}. Your ledger stands at ${Money.usdc(await Totals.balance(tx))}.`
    const pair = entry.state === 'live' ? await Duplicates.pairOf(tx, entry) : undefined
    if (!pair) return { reply }
    const twin = `That may be the same money that I saw in your ${pair.seen.origin} on ${Dates.format(pair.seen.date)}.`
    return { reply: `${reply} ${twin} If so, merge the two, and it counts once.`, prompts: ['open:money'] }
  })
}

/** Whether the owner's last deed was in the ledger, so that "that" can mean nothing else. */
async function isLatest(at: Scope): Promise<boolean> {
  const since = await at.sql
    .selectFrom('journal')
    .select('seq')
    .where('owner', '=', at.owner)
    .where('type', 'in', OTHER_DEEDS)
    .where('seq', '>', (await Steps.last(at))?.seq ?? 0)
    .limit(1)
    .executeTakeFirst()
  return since === undefined
}

/** The latest typed entry that fits what the owner said. */
async function meant(
  turn: Turn,
  at: Scope,
  { which, was }: { which?: string | undefined; was?: string | undefined },
): Promise<EntryRow> {
  assertOn(turn)
  if (!which && !was && !(await isLatest(at)))
    throw new BursarError(
      'AMBIGUOUS',
      'Which entry of your ledger do you mean? Say it again with its amount or what it was for.',
    )
  const typed = select(at, turn.context.db.store, { search: which }).selectAll().where('origin', '=', 'typed')
  const fitting = was ? typed.where('amount', '=', Money.from(was)) : typed
  const entry = await fitting.orderBy('seq', 'desc').limit(1).executeTakeFirst()
  if (entry) return entry
  const what = `${was ? ` of ${Money.usdc(was)}` : ''}${which ? ` about “${which}”` : ''}`
  throw new BursarError('NOT_FOUND', `You’ve told me of no entry${what}, so I changed nothing.`, 404)
}

export const record: Handler<{
  type: 'opening' | 'income' | 'expense'
  amount: string
  note?: string | undefined
  date?: string | undefined
}> = {
  async describe(turn, { type, amount, note = '', date }) {
    assertOn(turn)
    const entry = { type, amount: Money.from(amount), note, date: date ?? (await localDate(turn.at)) }
    return { summary: `Record ${Entries.describe(entry)} in your ledger? Nothing is paid.` }
  },
  act: (turn, intent) => edit(turn, (tx) => Edits.record(tx, `chat:${turn.key}`, intent)),
}

export const correct: Handler<{ amount: string; which?: string | undefined; was?: string | undefined }> = {
  describe: async (turn, intent) => ({
    summary: `Change ${Entries.describe(await meant(turn, turn.at, intent))} to ${Money.usdc(intent.amount)}?`,
  }),
  act: (turn, intent) =>
    edit(turn, async (tx) => Edits.correct(tx, (await meant(turn, tx, intent)).id, { amount: intent.amount })),
}

export const remove: Handler<{ which?: string | undefined; was?: string | undefined }> = {
  describe: async (turn, intent) => ({ summary: `Delete ${Entries.describe(await meant(turn, turn.at, intent))}?` }),
  act: (turn, intent) => edit(turn, async (tx) => Edits.remove(tx, (await meant(turn, tx, intent)).id)),
}

async function undoable(at: Scope): Promise<string> {
  const step = await Steps.last(at)
  if (step && (await isLatest(at))) return step.summary
  const only =
    'I can undo only entries in your ledger. A payment that was sent stands, and a rule changes when you say it anew.'
  const where = step ? ` The Money screen can still undo this: ${step.summary}.` : ''
  throw new BursarError('NOTHING_TO_UNDO', only + where, 409)
}

export const undo: Handler<unknown> = {
  async describe(turn) {
    assertOn(turn)
    return { summary: `Undo this? ${await undoable(turn.at)}.` }
  },
  act: (turn) => edit(turn, (tx) => undoable(tx).then(() => Steps.undo(tx))),
}
