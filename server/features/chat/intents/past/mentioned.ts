import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import * as Entries from '../../../ledger/entries.ts'
import type { Span } from '../../../query/query.ts'
import { upOrDown } from '../../../query/wording.ts'
import type { Outcome, Turn } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { stillWaiting } from '../../still-waiting.ts'
import * as Drafted from '../ledger/drafted.ts'
import { recentPayments } from './payments.ts'

/** What the entries come to that are still drafts, if the conversation is on them. */
export async function sumOfEntryDrafts({ at, unfinished, memoryOff }: Turn): Promise<string | undefined> {
  const drafts = memoryOff ? [] : await Drafted.open(at)
  if (unfinished && !drafts.some(({ id }) => unfinished.cards?.drafts.includes(id))) return undefined
  const all = drafts.flatMap(({ entries }) => entries)
  const [spent = [], received = []] = ['expense', 'income'].map((type) => all.filter((entry) => entry.type === type))
  const net = Drafted.total(received) - Drafted.total(spent)
  const sums = [
    spent[0] && `That is ${Money.usdc(Drafted.total(spent))} spent: ${Drafted.brief(spent)}.`,
    received[0] && `That is ${Money.usdc(Drafted.total(received))} received: ${Drafted.brief(received)}.`,
    spent[0] && received[0] && `Net, you are ${upOrDown(net)}.`,
  ].filter(Boolean)
  return sums[0] && `${sums.join(' ')} None of it is recorded until you confirm.`
}

/** What the drafts come to that the conversation is on: those of payments, or else those of entries. */
async function sumOfDrafts(turn: Turn): Promise<string | undefined> {
  const { at, unfinished } = turn
  if (unfinished?.intent === 'pay') {
    const payments = (await Drafts.open(at))
      .filter(({ id }) => unfinished.cards?.drafts.includes(id))
      .flatMap(({ content }) => (content.intent.args as { payments?: { amount: string }[] }).payments ?? [])
    return payments[0] && `That comes to ${Money.usdc(Drafted.total(payments))}, and none of it is paid yet.`
  }
  return sumOfEntryDrafts(turn)
}

/** "That day", week or month is that of what the last reply showed, if that was all on one day. */
export async function spanAround({ at, before }: Turn, unit: string): Promise<Span | undefined> {
  const [date, another] = new Set(
    [...(await Entries.findAll(at, before.mentioned ?? [])).values()].map(({ date }) => date),
  )
  if (!date || another) return undefined
  const { first } = unit === 'month' ? Calendar.monthUpTo(date) : Calendar.weekUpTo(date)
  const after = unit === 'month' ? Calendar.addMonths(first, 1) : Calendar.addDays(first, 7)
  return /week|month/.test(unit) ? { first, last: Calendar.addDays(after, -1) } : { first: date, last: date }
}

/** "How much was that?" is about what the last reply spoke of or left waiting, and never about all that was ever spent. */
export async function sumOfMentioned(turn: Turn): Promise<Outcome> {
  const { mentioned = [] } = turn.before
  const waiting = mentioned[0] ? undefined : ((await sumOfDrafts(turn)) ?? (await stillWaiting(turn)))
  if (waiting) return { reply: waiting }
  const entries = [...(await Entries.findAll(turn.at, mentioned)).values()].filter(({ state }) => state === 'live')
  const ordered = (await recentPayments(turn, {})).filter(({ id }) => mentioned.includes(id))
  const payments = [...ordered, ...entries.filter(({ id }) => !ordered.some((one) => one.id === id))]
  // After one of several entries is corrected, "those" are more than that one.
  const isPart = !payments[1] && /\b(?:those|these|them|they)\b/i.test(turn.text)
  if (!payments[0] || payments.length < mentioned.length || isPart)
    return {
      reply: 'Which money do you mean? Name a payee, a purpose or a time.',
      suggestions: ['What did I spend today?'],
    }
  const total = Money.usdc(Money.sum(payments.map(({ amount }) => amount)))
  const each = list(payments.map(({ amount }) => Money.display(amount)))
  const dates = new Set(entries.map(({ date }) => Dates.format(date)))
  const when = /\b(?:when|date|day)\b/i.test(turn.text) && entries[0] ? ` Your ledger gives ${list([...dates])}.` : ''
  return {
    reply: (payments[1] ? `Those payments, of ${each}, come to ${total}.` : `That payment is for ${total}.`) + when,
    mentioned,
  }
}
