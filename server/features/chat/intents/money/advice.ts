import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import { DAYS } from '../../../advice/figures.ts'
import { nearest } from '../../../intent/answers/nearest.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { answerNamed } from '../../fixed-answers.ts'
import { merge } from '../../reply.ts'
import { tell, todayOf, topicFilter } from '../past/answer.ts'

const Period = z.enum(['day', 'week', 'month'])

/** What "that" can stand for in the slots of the last topic. */
const Spoken = z.object({
  amount: f.amount.optional().catch(undefined),
  period: Period.optional().catch(undefined),
  // A question about the past holds a list of topics.
  about: z
    .union([z.string(), z.tuple([z.string()]).transform(([only]) => only)])
    .optional()
    .catch(undefined),
})

/** The answer that a bare "what would you do?" asks for, by the topic that it follows. */
const ON_TOPIC: Record<string, string> = {
  afford: 'purchase',
  recordIncome: 'windfall',
  history: 'cutting',
  addLead: 'offer',
  addBill: 'keeping',
  setGoal: 'saveFor',
  listDebts: 'lateClient',
  opportunities: 'earnOrNot',
  allocate: 'earnOrNot',
  listRules: 'limits',
  listAgents: 'limits',
}

function compareWithBefore(turn: Turn, about: string): Promise<Outcome> {
  const last = todayOf(turn)
  const span = { first: Calendar.addDays(last, 1 - DAYS), last }
  const before = { first: Calendar.addDays(span.first, -DAYS), last: Calendar.addDays(span.first, -1) }
  return tell(turn, {
    filter: { direction: 'out', span, ...topicFilter(about) },
    shape: { type: 'compared', with: before },
  })
}

export const advice = define({
  kind: 'summary',
  name: 'advice',
  help: { group: 'Questions', label: 'Get advice', say: 'any advice?' },
  examples: examples.advice,
  aside: true,
  slots: {
    ofIncome: Slot.flag('(percent|percentage|share) of my (income|pay|earnings)'),
    /** A share that the owner names is theirs to choose, so only its sum is asked for. */
    part: Slot.text(['(how much|what) (should|do) i [{phrase}] {@:percent}']),
    about: Slot.text(['(spending|spend|much|back|less|down|save) on {@:topic}']),
    // A figure that is no amount, as in "the 50 30 20 rule", is no reason to withhold advice.
    amount: Slot.custom({ ...Slot.amount(), read: (said) => Slot.orNothing(() => said.amountIfAny()) }),
    period: Slot.custom({
      schema: Period,
      read: (said, name) => Period.safeParse(said.word(name)).data,
      find: ['(a|per|every|each) (@: day|week|month)'],
    }),
  },
  sequels: [{ after: ['history'], pattern: 'is (that|it|this) (a lot|too much|much|high|bad)', carry: () => ({}) }],
  patterns: [
    'what (ofIncome: percent|percentage|share) of my (income|pay|earnings) is (that|it|this|{amount})',
    '[any|give me [some]|do you have any] (advice|tips|suggestions)',
    'how much should i (put|set|keep|be putting) (aside|away|back) for (tax|taxes|emergencies) [at {part:percent} [(on|of) {amount}]]',
    'am i spending too much [on {about:topic}]',
  ],
  resolve({ part, ...said }, { last, shown }) {
    if (part) return new HandOver('convert', { part, amount: said.amount, income: shown ? undefined : true })
    const spoken = said.amount || said.about ? said : Spoken.parse(last?.frames.at(-1)?.slots ?? {})
    return { ...spoken, ofIncome: said.ofIncome, compare: said.about, after: last?.intent }
  },
  async answer(turn, { compare, ofIncome, after = '', about, amount, period }) {
    assertMemoryOn(turn)
    if (ofIncome && amount) return answerNamed(turn, 'lot', { amount, period })
    const [{ name = 'observations' } = {}] = nearest(turn.text, ['advice'], { own: 0.15 })
    const topic = about ? { name: about, filter: topicFilter(about) } : undefined
    const meant = name === 'opinion' ? (ON_TOPIC[after] ?? name) : name
    if (compare && name === 'observations') return compareWithBefore(turn, compare)
    const fitting = await answerNamed(turn, meant, { amount, period, topic })
    return compare ? merge([fitting, await compareWithBefore(turn, compare)]) : fitting
  },
})
