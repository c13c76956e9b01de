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
import { billsAbout, describeCost, describeOtherDues } from '../coming/listing.ts'
import { SHOW } from '../phrases.ts'
import { describeDates, pending } from './pending.ts'
import {
  COSTS,
  draftsOf,
  fits,
  line,
  NONE,
  PERIOD,
  picking,
  prompts,
  REPEATING,
  span,
  unsigned,
  WHICH,
} from './picking.ts'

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
  |(what|how much) (is|does|will|would) (it|that) [be|total|come to|add up to|cost [me]] (span: by [the] end of [the|this] (closing: year|month))`

export const listSchedules = define({
  name: 'listSchedules',
  kind: 'schedules',
  help: { group: 'Schedules', label: 'See what is due', say: 'what is coming up?' },
  examples: examples.listSchedules,
  slots: { span, ...picking, whole: Slot.flag('last|final|end|ends|finish|done|total|altogether|how many') },
  sequels: [
    {
      after: ['pay', 'schedule', 'listSchedules', 'changeSchedule', 'skipSchedule'],
      pattern: ABOUT_IT,
      carry: ({ payee, which, when, amount, whole }, said) => {
        const isOnSchedule = amount && payee ? when && when !== 'now' : payee || which || whole || !said.whole
        return isOnSchedule ? { payee, which } : undefined
      },
    },
  ],
  patterns: [
    `[${SHOW}] [all] [my|the] (schedules|schedule|standing orders|${REPEATING} payments) [[for] ${PERIOD}]`,
    `what (is|payments are) (scheduled|coming up|due [next]) [${PERIOD}]|when is (my|the) next payment [due] [to {payee:known}]`,
    `(what|which) (subscriptions|bills) (do i (have|pay [for])|have i got|are (coming [up]|due [soon|next])) [${PERIOD}]|[${SHOW}] [all] [my|the] [upcoming] (subscriptions|bills)`,
    `what are my ${COSTS}|(what|how much) (do [all] my ${COSTS} (cost [me]|come to|add up to)|(am i paying|do i pay) (in|for) [my] ${COSTS}) [(a|per|each) (month|year)]`,
    `when is [my|the] [next] ${WHICH} [payment|bill] due|when (do|will) (i|you) [next] pay [my|the] ${WHICH} [next|again]`,
  ],
  changedBy: ({ payee, which }) => new HandOver('changeSchedule', { payee, which }),
  async answer(turn, { span, whole, ...picked }) {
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
    const asked = await pending(turn.at, picked)
    const waiting = [
      ...(await unsigned(turn.at)),
      ...(await draftsOf(turn.at, picked)),
      ...asked.flatMap((one) => describeDates(one, span) ?? []),
    ]
    const totals = fitting.flatMap((one) =>
      whole || (span && (picked.payee ?? picked.which)) ? (describeDates({ ...one, name: who(one) }, span) ?? []) : [],
    )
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
    return { reply: [...told, ...lines, ...totals, ...others, ...cost, ...waiting, ...drafted].join('\n'), prompts }
  },
})
