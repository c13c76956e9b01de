import * as Memories from '../../../../memory/memories.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import { nameOf } from '../../../intent/party.ts'
import { stems } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { define, type Turn } from '../../definition.ts'
import { stillDrafts } from '../../drafts.ts'
import { who } from '../../words.ts'
import { describeLastPaid } from '../coming/last-paid.ts'
import { billsAbout, describeCost, describeOtherDues, describeTotal } from '../coming/listing.ts'
import { PART_DUE, STRETCH, stretch } from '../coming/stretch.ts'
import { describeLeftOut, isLeftOut, without } from '../coming/without.ts'
import { SHOW } from '../phrases.ts'
import { describeDates, pending, totalWithin } from './pending.ts'
import { COSTS, draftsOf, fits, label, line, NONE, picking, prompts, REPEATING, unsigned, WHICH } from './picking.ts'

/** What the owner has told Bursar about something that may be due, such as "my rent is due on the 3rd". */
async function noted({ at, memoryOff }: Turn, which: string | undefined): Promise<string[]> {
  const all = memoryOff || !which ? [] : await Memories.list(at, ['note', 'lead', 'goal'])
  const fitting = all.filter(({ text }) => stems(which ?? '').every((word) => stems(text).includes(word)))
  return fitting.slice(0, 5).map(({ text }) => `You told me: ${text}`)
}

const IT = '(it|that|this|he|she|they|{payee:known})'
const ONE = '[one|payment] [due|going [out]|go [out]|be]'
/** Questions about the dates and the cost of the schedule that was just spoken of. */
const ABOUT_IT = `(when|what (date|day)) (is|does|will|would) (the (first|next|(whole: last|final)) ${ONE}|${IT} [start|go [out]|(whole: end|finish|stop|be (done|paid off))])
  |(whole: when (will|would|am) i [be] (done|finished) [paying]|how many payments (is that|will that be|are there)
    |(what|how much) (is|does|will|would) (${IT}|i) [be|come to|add up to|cost [me]|have paid [him|her|them]] (in total|in all|all in|altogether|overall|by the end [of it]|by then)|what is the total [for the (term|semester|course|season|whole thing)]
    |(does|will) (it|that) (stop|end) [by itself|on its own|automatically] (after that|then|afterwards)
    |what (does|will|would) (it|that) [all] (come|add up) to|(list|show [me]|what are) [all] the dates
    |(is|does) (it|that) [fall|land] [on] (a|the) (weekend|weekday|saturday|sunday)|what day [of the week] is (it|that))
  |(what|how much) (is|does|will|would) (${IT}|i) [be|come to|cost [me]|pay [him|her|them]|get] [(from|on) (it|that)] [in total|in all|altogether] (in|for|during) (span: {named:future})
  |(what|how much) (is|does|will|would) (it|that) [be|total|come to|add up to|cost [me]] ${STRETCH}`

export const listSchedules = define({
  name: 'listSchedules',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'See what is due', say: 'what is coming up?' },
  examples: examples.listSchedules,
  slots: {
    span: stretch,
    without,
    incoming: Slot.flag('(come|coming|comes) in|incoming|landing'),
    ...picking,
    whole: Slot.flag('last|final|end|ends|finish|done|total|altogether|how many'),
  },
  sequels: [
    {
      after: ['pay', 'schedule', 'listSchedules', 'changeSchedule', 'skipSchedule'],
      pattern: ABOUT_IT,
      carry: ({ payee, which, when, amount, whole }, said) => {
        const isOnSchedule = amount && payee ? when && when !== 'now' : payee || which || whole || !said.whole
        return isOnSchedule ? { payee, which } : undefined
      },
    },
    {
      after: ['listSchedules'],
      pattern: PART_DUE,
      carry: ({ payee, which, without }) => ({ payee, which, without }),
    },
    {
      after: ['listSchedules'],
      pattern: '(how much|what) [of (that|it)] is (incoming: coming in) [by then]',
      carry: ({ span }) => ({ span }),
    },
  ],
  patterns: [
    `[${SHOW}] [all] [my|the] (schedules|schedule|standing orders|${REPEATING} payments) [[for] ${STRETCH}]`,
    `what (is|payments are) (scheduled|coming up|due [next]) [${STRETCH}]|how much is (due|scheduled) ${STRETCH}|when is (my|the) next payment [due] [to {payee:known}]`,
    `(what|which) (subscriptions|bills) (do i (have|pay [for])|have i got|are (coming [up]|due [soon|next])) [${STRETCH}]|[${SHOW}] [all] [my|the] [upcoming] (subscriptions|bills)`,
    `what are my ${COSTS}|(what|how much) (do [all] my ${COSTS} (cost [me]|come to|add up to)|(am i paying|do i pay) (in|for) [my] ${COSTS}) [(a|per|each) (month|year)]`,
    `when is [my|the] [next] ${WHICH} [payment|bill] due|when (do|will) (i|you) [next] pay [my|the] ${WHICH} [next|again]`,
  ],
  changedBy: ({ payee, which }) => new HandOver('changeSchedule', { payee, which }),
  // Bills and schedules only go out.
  resolve: ({ incoming, ...asked }) =>
    incoming && !asked.which
      ? new HandOver('listDebts', { direction: 'in', span: asked.span, who: asked.payee && nameOf(asked.payee) })
      : asked,
  async answer(turn, { span, whole, without, ...picked }) {
    const all = (await Schedules.list(turn.at)).filter((one) => !isLeftOut(label(one), without))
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
    const asked = (await pending(turn.at, picked)).filter(
      ({ name, memo }) => !isLeftOut(`${name} ${memo ?? ''}`, without),
    )
    const waiting = [
      ...(await unsigned(turn.at)),
      ...(await draftsOf(turn.at, picked)),
      ...asked.flatMap((one) => describeDates(one, span) ?? []),
    ]
    const totals = fitting.flatMap((one) =>
      whole || (span && (picked.payee ?? picked.which)) ? (describeDates({ ...one, name: who(one) }, span) ?? []) : [],
    )
    const dues = picked.payee ? undefined : await describeOtherDues(turn, { span, without, which: picked.which })
    const others = dues?.lines ?? []
    const sums = span && {
      scheduled: all.filter((one) => fits(one, picked)).map((one) => totalWithin(one, span)),
      'still to be signed': asked.map((one) => totalWithin(one, span)),
      'in bills': dues?.bills ?? [],
      'in debts': dues?.debts ?? [],
    }
    // One schedule that was described above has its total already.
    const count = Object.values(sums ?? {})
      .flat()
      .filter(Boolean).length
    const total =
      span && sums && (count > 1 || (count === 1 && !totals[0] && !asked[0])) ? [describeTotal(sums, span)] : []
    const none = others[0]
      ? []
      : all[0]
        ? [`Nothing is scheduled ${narrowed}. You have:`, ...all.map(line)]
        : waiting[0]
          ? []
          : [span ? `Nothing is due ${narrowed}.` : NONE]
    const lines = fitting[0] ? [...(narrowed ? [`Scheduled ${narrowed}:`] : []), ...fitting.map(line)] : none
    const bills = picked.payee || turn.memoryOff ? [] : await billsAbout(turn.at, picked.which)
    // A run of payments that is asked about by itself has its total above, and no yearly cost.
    const isOneRun = !fitting[0] && !bills[0] && !asked[1] && Boolean(asked[0]?.when.until ?? asked[0]?.when.times)
    const cost =
      span || isOneRun
        ? []
        : describeCost([...fitting, ...asked, ...bills.filter(({ name, next }) => next && !isLeftOut(name, without))])
    if (cost[0] && asked.some(({ when }) => when.every)) cost.push('That counts what you have yet to sign.')
    const drafted = picked.payee ? [] : await stillDrafts(turn.at, ['addBill'], picked.which)
    const told = await noted(turn, picked.which)
    const isUnknown = !fitting[0] && !asked[0] && !bills[0]
    const paid = (picked.which && isUnknown && (await describeLastPaid(turn, picked.which))) || []
    const reply = [describeLeftOut(without), told, paid, lines, totals, others, waiting, total, cost, drafted]
    return { reply: reply.flat().join('\n'), prompts }
  },
})
