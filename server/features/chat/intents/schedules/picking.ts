import type { Schedule } from '../../../../../shared/api/schedules.ts'
import * as Kinds from '../../../../../shared/kinds/index.ts'
import { moment, rhythm, seriesIn } from '../../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { payeeCards } from '../../../../actions/present.ts'
import type { Scope } from '../../../../journal/journal.ts'
import * as Proposals from '../../../../memory/proposals.ts'
import * as Dates from '../../../intent/grammar/dates.ts'
import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type { Sequel } from '../../../intent/intent.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { stillDrafts } from '../../drafts.ts'
import { who } from '../../words.ts'
import { billsAbout } from '../coming/listing.ts'
import { ahead } from '../when.ts'

export const prompts = ['open:schedules']
export const NONE = 'Nothing is scheduled. You can say “pay Alice 800 on the 1st of every month”.'
export const REPEATING = '(scheduled|recurring|daily|weekly|monthly|upcoming|automatic)'
export const WHICH = `({payee:known} ['s]|{which:name})`
export const FOR = '[(to|for) ({payee:known}|{which:phrase})]'
export const PERIOD = `(span: (this|next) (week|month)|today|tomorrow
  |[in|over|within] the (next|coming) [{length:count}] (unit: days|week|weeks|fortnight|month|months))`
/** A period, or a month or a day by its name. */
export const AHEAD = `(${PERIOD}|[in|for|during|on] (span: {named:future}))`
export const COSTS = '(subscriptions|subs|bills|(fixed|recurring) [monthly] (costs|expenses))'

/** All of "this week" or "next month", or one day. */
function periodOf(said: Said): Dates.Span | undefined {
  const [{ today }, words] = [said, said.word('span')]
  if (!words) return undefined
  if (said.has('nth')) {
    const day = words === 'first' ? 1 : Number(/^(\d+)\w\w$/.exec(words)?.[1])
    if (!(day >= 1 && day <= 31)) throw new Question('Which date do you mean? Give it as in “March 15”.')
    const first = today.add({ months: day < today.day ? 1 : 0 }).with({ day })
    return Dates.span(first, first.add({ days: 1 }), `on the ${said.text('nth')}`, said.scene)
  }
  if (said.has('named')) {
    const { date = today, wholeMonth } = ahead(said, 'named') ?? {}
    const first = wholeMonth ? date.with({ day: 1 }) : date
    const isWeek = Line.words(said.line, { start: 0, end: said.range('span')?.start ?? 0 }).endsWith('week of')
    const length = wholeMonth ? { months: 1 } : { days: isWeek ? 7 : 1 }
    const lead = wholeMonth ? 'in' : isWeek ? 'in the week of' : 'on'
    return Dates.span(first, first.add(length), `${lead} ${said.text('span')}`, said.scene)
  }
  if (said.has('unit')) {
    const [unit, length] = [said.word('unit').replace(/s?$/, 's'), Math.min(said.count('length'), 3660)]
    const last = today.add(unit === 'fortnights' ? { weeks: 2 * length } : { [unit]: length })
    return Dates.span(today, last.add({ days: 1 }), words, said.scene)
  }
  const [which, unit = 'day'] = words.split(' ')
  const start =
    unit === 'week' ? today.subtract({ days: today.dayOfWeek - 1 }) : unit === 'month' ? today.with({ day: 1 }) : today
  const first = start.add({ [`${unit}s`]: which === 'next' || which === 'tomorrow' ? 1 : 0 })
  return Dates.span(first, first.add({ [`${unit}s`]: 1 }), words, said.scene)
}

const purpose = Slot.text([
  '(@: rent|salary|allowance|tuition)',
  '(my|the|for|cancel|cancelled|stop|skip|pause|paying|change) {@:noun}',
])

/** The words by which the owner picks a schedule out: its payee, or what it is for. */
export const picking = {
  payee: Slot.payee(['[to|for] {@:known}', '[to] {@:pronoun}', '{@:person}']),
  which: Slot.custom<string>({
    ...purpose,
    // "The first one" says which payment, and not which schedule.
    read(said, name) {
      const isPayment = /^(?:first|last|final)\b/.test(said.word(name))
      said.unsure ||= isPayment || said.word(name) === 'next'
      return isPayment ? undefined : purpose.read(said, name)
    },
  }),
}
export const span = Slot.custom({
  schema: Dates.Span,
  read: periodOf,
  find: [PERIOD, '(in|during) (span: {named:future})'],
})

/** A wording in which "it" is the schedule that was last spoken of, or else the only one. */
export function ofThatSchedule(pattern: string, after: Sequel['after']): Sequel[] {
  return [{ after, pattern, carry: ({ payee, which }) => ({ payee, which }) }]
}

export type Picked = { payee?: Party | undefined; which?: string | undefined }

export function label(one: Schedule): string {
  return `${Money.usdc(one.amount)} to ${who(one)}${one.memo ? ` for ${one.memo}` : ''}, ${rhythm(one.when)}`
}

export function line(one: Schedule): string {
  const [next] = one.upcoming
  const renewal = one.renewal ? ' It needs your signature to go on.' : ''
  return `• ${label(one)}.${next ? ` Next: ${moment(next, one.timeZone)}.` : ''}${renewal}`
}

export function fits(one: Schedule, { payee, which = '' }: Picked): boolean {
  const words = stems(`${one.name ?? ''} ${label(one)}`)
  const isTheirs =
    !payee || ('ens' in payee ? Name.key(one.name ?? '') === Name.key(payee.ens) : one.to === payee.address)
  return isTheirs && stems(which).every((word) => words.includes(word))
}

/** The schedules that were asked for, and wait for a signature. People often take those for made. */
export async function unsigned(at: Scope): Promise<string[]> {
  const changes = (await Proposals.open(at)).flatMap(({ changes }) => changes)
  const lines = []
  for (const change of changes) {
    const to = seriesIn([change])?.to
    if (!to) continue
    const { name } = (await payeeCards(at, [to]))(to)
    lines.push(`• ${Kinds.describe(change).replace(to, () => name ?? to)}`)
  }
  return lines[0] ? ['Not scheduled until you sign it:', ...lines] : []
}

export function draftsOf(at: Scope, { payee }: Picked): Promise<string[]> {
  return stillDrafts(at, ['schedule'], payee && nameOf(payee))
}

/** The one schedule that the owner's words fit. */
export async function meant(at: Scope, picked: Picked): Promise<Schedule> {
  const [all, { payee }] = [await Schedules.list(at), picked]
  const waiting = all.some((one) => fits(one, picked)) ? [] : await unsigned(at)
  if (waiting[0])
    throw new Question([...waiting, 'Sign it first, or dismiss its card and tell me the schedule anew.'].join('\n'))
  const drafted = all.some((one) => fits(one, picked)) ? [] : await draftsOf(at, picked)
  if (drafted[0]) throw new Question(['That is not scheduled yet, so I changed nothing.', ...drafted].join('\n'))
  if (payee && !all.some((one) => fits(one, { payee })))
    throw new Question(`Nothing is scheduled for them. To refuse all payments, say “block ${nameOf(payee)}”.`)
  const fitting = all.filter((one) => fits(one, picked))
  if (fitting[0] && !fitting[1]) return fitting[0]
  const [bill] = fitting[0] || !picked.which ? [] : await billsAbout(at, picked.which)
  if (bill)
    throw new Question(
      `${bill.name} is a bill that you pay elsewhere, so I changed nothing. You can say “I cancelled ${bill.name}”, “${bill.name} is paid” or “${bill.name} is now 12”.`,
    )
  const lead = fitting[0]
    ? 'Which one? Name its payee or its purpose, or pick it in Schedules.'
    : 'No schedule fits that. You have:'
  throw new Question(
    all[0]
      ? [lead, ...(fitting[0] ? fitting : all).map(line)].join('\n')
      : `${picked.which ? `I know of no bill “${picked.which}”, so I changed nothing. ` : ''}${NONE}`,
  )
}
