import type { Schedule } from '../../../../shared/api/schedules.ts'
import { When } from '../../../../shared/api/when.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { moment, rhythm, seriesIn } from '../../../../shared/kinds/schedule.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { counted } from '../../../../shared/words.ts'
import type { Request } from '../../../actions/order.ts'
import type { Scope } from '../../../journal/journal.ts'
import { changeIn } from '../../../memory/change.ts'
import * as Memories from '../../../memory/memories.ts'
import * as Proposals from '../../../memory/proposals.ts'
import { checkOrder } from '../../intent/checks.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Dates from '../../intent/grammar/dates.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver, type Intent, type Sequel } from '../../intent/intent.ts'
import { nameOf, Party } from '../../intent/party.ts'
import { stems } from '../../intent/remembered.ts'
import * as Slot from '../../intent/slot.ts'
import { locate } from '../../names/request.ts'
import { draw, propose, renew, warningsFor } from '../../schedules/propose.ts'
import { openRuns, skip } from '../../schedules/runs.ts'
import * as Schedules from '../../schedules/schedules.ts'
import { define, type Turn } from '../definition.ts'
import { stillDrafts } from '../drafts.ts'
import { day, who } from '../words.ts'
import { billsAbout, describeCost, describeOtherDues } from './coming/listing.ts'
import { type Order, orderSlots, toOrder } from './order.ts'
import { TAIL, TO } from './pay.ts'
import { SHOW } from './phrases.ts'
import { WHEN, when } from './when.ts'

const prompts = ['open:schedules']
const NONE = 'Nothing is scheduled. You can say “pay Alice 800 on the 1st of every month”.'
const REPEATING = '(scheduled|recurring|daily|weekly|monthly|upcoming|automatic)'
const WHICH = `({payee:known} ['s]|{which:name})`
const FOR = '[(to|for) ({payee:known}|{which:phrase})]'
const PERIOD = `(span: (this|next) (week|month)|today|tomorrow
  |[in|over|within] the (next|coming) [{length:count}] (unit: days|week|weeks|fortnight|month|months))`
const COSTS = '(subscriptions|subs|bills|(fixed|recurring) [monthly] (costs|expenses))'

/** Whether a request is for a payment on a later date. */
function isScheduling({ check }: Intent, { when = 'now' }: Record<string, unknown>): boolean {
  return check !== undefined && when !== 'now'
}

type Scheduled = Order & { when: When }

async function requestOf(turn: Turn, { to, amount, memo, goal }: Scheduled): Promise<Request> {
  if (goal) throw new Question('A schedule can’t be paid from a goal. Say it again without the goal, or pay it now.')
  return { kind: 'payment', ...(await locate(turn, to)), amount: Money.from(amount), memo }
}

export const schedule = define({
  name: 'schedule',
  kind: 'schedule',
  help: {
    group: 'Schedules',
    label: 'Schedule a payment',
    say: 'pay Alice 800 on the 1st of every month',
    first: true,
  },
  examples: examples.schedule,
  shownBy: 'listSchedules',
  slots: { ...orderSlots, when: Slot.required(orderSlots.when, 'When should I pay it?') },
  sequels: [
    {
      after: ['pay'],
      pattern: `(do|repeat) (it|that|this|the same) [again] ${WHEN} [from now on]`,
      carry: ({ payee, amount, memo }) => (payee && amount ? { payee, amount, memo } : undefined),
    },
  ],
  // Most schedules are said as a payment with a date, which `pay` reads and hands over.
  patterns: [
    `(schedule|(schedule|set up|create) [a|another] [recurring] (payment|transfer|standing order) [of|for]|make a recurring (payment|transfer) [of|for])
      [{amount} [${TO}]|${TO} [[of|for] {amount}]] ${TAIL}`,
  ],
  check: checkOrder,
  revises: isScheduling,
  correct: ({ payee }, { amount, when }) => new HandOver('changeSchedule', { payee, amount, when }),
  resolve: (slots): Scheduled | HandOver =>
    slots.when === 'now' || slots.instalment ? new HandOver('pay', slots) : { ...toOrder(slots), when: slots.when },

  async describe(turn, args) {
    const { to, amount, memo, when } = args
    const dues = seriesIn([await draw(turn.at, await requestOf(turn, args), when)])?.dueTimes ?? []
    const first = moment(dues[0] ?? 0, turn.timeZone)
    const total = `${counted(dues.length, 'payment')}, ${Money.usdc(Money.from(amount) * BigInt(dues.length))} in all`
    const signedFor = when.times && when.times > dues.length ? `, of ${when.times}` : ''
    const end = when.until || when.times ? `, to ${day(dues.at(-1) ?? 0, turn.timeZone)} (${total}${signedFor})` : ''
    const what = `${Money.usdc(amount)} to ${nameOf(to)}${memo ? ` for ${memo}` : ''}`
    return { summary: `Schedule ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}${end}?` }
  },

  async act(turn, args) {
    const { context, caller, text } = turn
    const { when, to } = args
    const request = await requestOf(turn, args)
    const warnings = await warningsFor(context, caller, request)
    const what = `${Money.usdc(request.amount)} to ${who({ ...request, name: 'ens' in to ? to.ens : to.name })}`
    return turn.once(async (tx) => {
      const { id, changes } = await propose(context, tx, request, when, { via: 'chat', words: text })
      const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, turn.timeZone)
      const lead = `Sign, and I’ll pay ${what} ${when.every ? `${rhythm(when)}, starting` : 'on'} ${first}.`
      return { reply: [lead, ...warnings].join('\n'), proposals: [id] }
    })
  },
})

/** All of "this week" or "next month", or one day. */
function periodOf(said: Said): Dates.Span | undefined {
  const [{ today }, words] = [said, said.word('span')]
  if (!words) return undefined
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

/** The words by which the owner picks a schedule out: its payee, or what it is for. */
const picking = {
  payee: Slot.payee(['[to|for] {@:known}', '[to] {@:pronoun}', '{@:person}']),
  which: Slot.text([
    '(@: rent|salary|allowance|tuition)',
    '(my|the|for|cancel|cancelled|stop|skip|pause|paying|change) {@:noun}',
  ]),
}
const span = Slot.custom({ schema: Dates.Span, read: periodOf, find: [PERIOD] })

/** A wording in which "it" is the schedule that was last spoken of, or else the only one. */
function ofThatSchedule(pattern: string, after: Sequel['after']): Sequel[] {
  return [{ after, pattern, carry: ({ payee, which }) => ({ payee, which }) }]
}

type Picked = { payee?: Party | undefined; which?: string | undefined }

function label(one: Schedule): string {
  return `${Money.usdc(one.amount)} to ${who(one)}${one.memo ? ` for ${one.memo}` : ''}, ${rhythm(one.when)}`
}

function line(one: Schedule): string {
  const [next] = one.upcoming
  const renewal = one.renewal ? ' It needs your signature to go on.' : ''
  return `• ${label(one)}.${next ? ` Next: ${moment(next, one.timeZone)}.` : ''}${renewal}`
}

function fits(one: Schedule, { payee, which = '' }: Picked): boolean {
  const words = stems(`${one.name ?? ''} ${label(one)}`)
  const isTheirs =
    !payee || ('ens' in payee ? Name.key(one.name ?? '') === Name.key(payee.ens) : one.to === payee.address)
  return isTheirs && stems(which).every((word) => words.includes(word))
}

/** The schedules that were asked for, and wait for a signature. People often take those for made. */
async function unsigned(at: Scope): Promise<string[]> {
  const changes = (await Proposals.open(at)).flatMap(({ changes }) => changes)
  const lines = changes
    .filter(({ kind, value }) => kind === 'schedule' && value)
    .map((one) => `• ${Kinds.describe(one)}`)
  return lines[0] ? ['Not scheduled until you sign it:', ...lines] : []
}

function draftsOf(at: Scope, { payee }: Picked): Promise<string[]> {
  return stillDrafts(at, ['schedule'], payee && nameOf(payee))
}

/** The one schedule that the owner's words fit. */
async function meant(at: Scope, picked: Picked): Promise<Schedule> {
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

/** What the owner has told Bursar about something that may be due, such as "my rent is due on the 3rd". */
async function noted({ at, memoryOff }: Turn, which: string | undefined): Promise<string[]> {
  const all = memoryOff || !which ? [] : await Memories.list(at, ['note', 'lead', 'goal'])
  const fitting = all.filter(({ text }) => stems(which ?? '').every((word) => stems(text).includes(word)))
  return fitting.slice(0, 5).map(({ text }) => `You told me: ${text}`)
}

export const listSchedules = define({
  name: 'listSchedules',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'See what is due', say: 'what is coming up?' },
  examples: examples.listSchedules,
  slots: { span, ...picking },
  patterns: [
    `[${SHOW}] [all] [my|the] (schedules|schedule|standing orders|${REPEATING} payments) [[for] ${PERIOD}]`,
    `what (is|payments are) (scheduled|coming up|due [next]) [${PERIOD}]|when is (my|the) next payment [due] [to {payee:known}]`,
    `(what|which) (subscriptions|bills) (do i (have|pay [for])|have i got|are (coming [up]|due [soon|next])) [${PERIOD}]|[${SHOW}] [all] [my|the] [upcoming] (subscriptions|bills)`,
    `what are my ${COSTS}|(what|how much) (do [all] my ${COSTS} (cost [me]|come to|add up to)|(am i paying|do i pay) (in|for) [my] ${COSTS}) [(a|per|each) (month|year)]`,
    `when is [my|the] [next] ${WHICH} [payment|bill] due|when (do|will) (i|you) [next] pay [my|the] ${WHICH} [next|again]`,
  ],
  changedBy: ({ payee, which }) => new HandOver('changeSchedule', { payee, which }),
  async answer(turn, { span, ...picked }) {
    const all = await Schedules.list(turn.at)
    const within = (due: number): boolean => !span || (due >= span.since && due < span.until)
    const fitting = all
      .filter((one) => fits(one, picked) && (!span || one.upcoming.some(within)))
      .map((one) => ({ ...one, upcoming: one.upcoming.filter(within) }))
      .sort((a, b) => (a.upcoming[0] ?? Infinity) - (b.upcoming[0] ?? Infinity))
    const narrowed = [
      picked.payee && `for ${nameOf(picked.payee)}`,
      picked.which && `about “${picked.which}”`,
      span?.label,
    ]
      .filter(Boolean)
      .join(' ')
    const waiting = [...(await unsigned(turn.at)), ...(await draftsOf(turn.at, picked))]
    const others = picked.payee ? [] : await describeOtherDues(turn, { span, which: picked.which })
    const none = others[0]
      ? []
      : all[0]
        ? [`Nothing is scheduled ${narrowed}. You have:`, ...all.map(line)]
        : waiting[0]
          ? []
          : [span ? `Nothing is due ${narrowed}.` : NONE]
    const lines = fitting[0] ? [...(narrowed ? [`Scheduled ${narrowed}:`] : []), ...fitting.map(line)] : none
    const bills = picked.payee || turn.memoryOff ? [] : await billsAbout(turn.at, picked.which)
    const cost = span ? [] : describeCost([...fitting, ...bills.filter(({ next }) => next)])
    const drafted = picked.payee ? [] : await stillDrafts(turn.at, ['addBill'], picked.which)
    const told = await noted(turn, picked.which)
    return { reply: [...told, ...lines, ...others, ...cost, ...waiting, ...drafted].join('\n'), prompts }
  },
})

export const skipSchedule = define({
  name: 'skipSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Skip a scheduled payment', say: 'skip the next rent payment' },
  examples: examples.skipSchedule,
  shownBy: 'listSchedules',
  slots: { span, ...picking },
  sequels: ofThatSchedule('skip (it|that [one])', ['listSchedules']),
  patterns: [
    `skip [the|my] [next|${PERIOD} 's] [${REPEATING}] ([${WHICH}] (payment|one|run) ${FOR}|${WHICH}) [${PERIOD}|(this|next) time|once]`,
  ],
  describe: async ({ at }, args) => ({ summary: `Skip the next ${label(await meant(at, args))}?` }),
  act: (turn, args) =>
    turn.once(async (tx) => {
      const one = await meant(tx, args)
      const waiting = (await openRuns(tx, one.id)).filter(({ status }) => status === 'held').map(({ id }) => id)
      const which = 'One of its payments is waiting for you. Skip that one here, or a later one in Schedules.'
      if (waiting[0]) return { reply: which, payments: waiting, prompts }
      const [next, after] = one.upcoming
      if (!next) return { reply: 'It has no signed date left to skip.', prompts }
      // A skip is for good, so it must be the date that the owner had in mind.
      const { span } = args
      if (span && (next < span.since || next >= span.until)) {
        const due = `Its next payment is on ${moment(next, one.timeZone)}, not ${span.label}, so I skipped nothing.`
        return {
          reply: `${due} Only the next can be skipped: say “skip the next payment to ${one.name ?? one.to}”.`,
          prompts,
        }
      }
      await skip(turn.context, tx, await Schedules.get(tx, one.id), next)
      const then = after ? ` The next is on ${moment(after, one.timeZone)}.` : ''
      return { reply: `Skipped ${Money.usdc(one.amount)} to ${who(one)} on ${moment(next, one.timeZone)}.${then}` }
    }),
})

const PAUSE = '((pause|suspend) (it|that [one])|put (it|that) on hold) [(for|until|till|while) {phrase}]'

export const stopSchedule = define({
  name: 'stopSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Stop a schedule', say: 'stop paying Alice' },
  examples: examples.stopSchedule,
  shownBy: 'listSchedules',
  slots: picking,
  sequels: [
    ...ofThatSchedule(`(end|delete|remove|cancel) (it|that [one])|${PAUSE}`, ['listSchedules', 'skipSchedule']),
    ...ofThatSchedule(PAUSE, ['schedule', 'changeSchedule']),
    { after: ['pay'], pattern: PAUSE, carry: ({ payee, when = 'now' }) => (when === 'now' ? undefined : { payee }) },
  ],
  patterns: [
    `(stop|cancel|end|delete) [the|my] ([${WHICH}] (schedule|standing order|${REPEATING} payment)|${REPEATING} ${WHICH} [payment]|${WHICH} payments|{which:name} payment) ${FOR}`,
    `(stop|cancel|end) [all] [my|the] (schedules|standing orders|${REPEATING} payments)`,
    `stop paying [the|my] ${WHICH}`,
    '(stop|cancel) [the|my] (which: rent|salary|allowance|subscription)',
  ],
  removes: isScheduling,
  describe: async ({ at }, args) => ({ summary: `Stop paying ${label(await meant(at, args))}?` }),
  act: (turn, args) =>
    turn.once(async (tx) => {
      const one = await meant(tx, args)
      await changeIn(turn.context, tx, [Kinds.change('schedule', one.id, null)], { via: 'chat', words: turn.text })
      return { reply: `Stopped: ${label(one)}.` }
    }),
})

type Revision = Picked & { amount?: string | undefined; when?: When | 'now' | undefined }

/** A date alone keeps the rhythm: "move rent to the 5th". */
function movedTo({ every, interval, time, until, times }: When, when: When): When {
  const day = every === 'month' ? Number(when.date.slice(8)) : undefined
  const kept = when.every ? {} : { every, interval, day: when.day ?? day }
  return { time, until, times, ...when, ...kept }
}

/** A schedule with what the owner wants changed. */
function revised(one: Schedule, { amount = one.amount, when }: Revision): Schedule {
  if (!when || when === 'now') {
    if (amount === one.amount)
      throw new Question(`What should change in ${label(one)}? Give a new amount or a new day.`)
    return { ...one, amount }
  }
  if (one.when.times)
    throw new Question(
      'That schedule ends after a number of payments, so I can’t move it. Stop it, and make a new one.',
    )
  return { ...one, amount, when: movedTo(one.when, when) }
}

export const changeSchedule = define({
  name: 'changeSchedule',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'Change a schedule', say: 'change rent to 1250' },
  examples: examples.changeSchedule,
  shownBy: 'listSchedules',
  slots: {
    payee: picking.payee,
    when,
    amount: Slot.amount({ find: ['to {@:figure}', '{@:figure}'] }),
    which: picking.which,
  },
  sequels: ofThatSchedule(`(change|make|move|raise|lower|bump) (it|that) [to] (${WHEN}|{amount} [${WHEN}])`, [
    'listSchedules',
    'skipSchedule',
  ]),
  patterns: [
    `(change|update|raise|increase|lower|reduce|move|make) [the|my] ((which: rent|salary|allowance) [payment|schedule]|${WHICH} [${REPEATING}] (payment|payments|schedule|standing order)|${REPEATING} payment ${FOR})
      [from {old:amount}] [to] (${WHEN}|{amount} [${WHEN}])`,
    '[the|my] (which: rent) (unsure: (went|has gone|is going) (up|down) to|is now) {amount}',
  ],
  revises: isScheduling,
  redrafts({ payee, which, amount, when }, other, slots) {
    const old = Party.safeParse(slots.payee).data
    const isElse = payee
      ? old && nameOf(old) !== nameOf(payee)
      : which && slots.memo && !stems(String(slots.memo)).includes(stems(which)[0] ?? '')
    const before = When.safeParse(slots.when).data
    const moved = before && when && when !== 'now' ? movedTo(before, when) : undefined
    return isScheduling(other, slots) && !isElse && (amount || moved) ? { amount, when: moved } : undefined
  },
  async describe({ at }, args) {
    const one = await meant(at, args)
    return { summary: `Change ${label(one)} to ${label(revised(one, args))}?` }
  },
  act: (turn, args) =>
    turn.once(async (tx) => {
      const one = await meant(tx, args)
      const next = revised(one, args)
      const { amount, when } = next
      const { id, changes } = await renew(turn.context, tx, { ...(await Schedules.get(tx, one.id)), amount, when })
      const first = moment(seriesIn(changes)?.dueTimes[0] ?? 0, one.timeZone)
      return {
        reply: `Sign, and from ${first} I’ll pay ${label(next)}. Until you do, it stays ${label(one)}.`,
        proposals: [id],
      }
    }),
})
