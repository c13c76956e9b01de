import * as f from '../../../../../shared/api/fields.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import { ASKING } from '../../../intent/grammar/asking.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { set } from '../../../intent/grammar/tokens.ts'
import { HandOver, type Sequel } from '../../../intent/intent.ts'
import type { Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Shape, Span } from '../../../query/query.ts'
import { define } from '../../definition.ts'
import { ON_ENTRIES } from '../ledger/which.ts'
import { SHOW, TELL } from '../phrases.ts'
import { type Asked, answer } from './answer.ts'
import { beside, THOSE_SPANS } from './carried.ts'
import { direction } from './direction.ts'
import { bothWays, filterSlots, follow, spansOf } from './filter.ts'
import { measure } from './measure.ts'
import { MAX_LINES, shape } from './shape.ts'

const MONEY = '[money|usdc|cash|funds]'
const DID_I = '((did|have) (i|we|you)|i [have])'
const BY_GROUP =
  '(by|per) ((by_party: source|client|payee|person)|(by_category: category)|(by_month: month)|(by_week: week))'
const GROUPED = `[${BY_GROUP}] [,]`
const ON = '[[to] ({payee:known}|{payee:pronoun})|(on|for|at) [my|the] {about:topic}]'

const ORDINARY = new Set([
  ...ASKING,
  ...set('tx txs txn txns timestamps across whens wheres usually typically normally'),
])

const { payee, otherPayee, about, source, ...narrowing } = filterSlots

/** In this order, "the last 5 days" is a span before "the last 5" can be a list, and any figure left is an amount. */
export const slots = {
  direction,
  bothWays,
  /** Set where "that" stands for the money itself, as in "what does that come to?". */
  refers: Slot.flag(
    '(was|is|does|did|were|are|do|will|would) (that|those|these)|(to|was) it|did it cost|total (of|on|for) (that|those|these|them|it)|(add|total) (them|those|that|it) up|they [all] (come|add up) to',
  ),
  ...narrowing,
  beside,
  measure,
  shape,
  both: Slot.flag(),
  otherPayee,
  payee,
  about,
  source,
  amount: Slot.custom({
    schema: f.amount,
    read(said) {
      if (said.has('inexact'))
        throw new Question('I can look for amounts over, under or of exactly a figure. Say “over 50”, for instance.')
      return said.amountIfAny()
    },
    find: ['[of|(inexact: up to|at least|at most|from|between|about|around|roughly)] {amount:figure}'],
  }),
}

/** The span, the payee or the topics that a follow-up replaced. */
type Prior = { spans?: Span[]; payee?: Party; about?: string[] }

export function asked(
  usual: Asked['direction'],
): (values: Slot.Values<typeof slots>, scene: Scene) => Asked | HandOver {
  return (values, scene) => {
    const { spans, against, bothWays, beside: _, prior: __, ...others } = values as typeof values & { prior?: Prior }
    const { direction = usual, shape = { type: 'total' }, ...rest } = others
    if (bothWays && Object.keys(rest).length === 0) return new HandOver('summary', { spans, against })
    const { span, other } = spansOf(values, scene)
    // "What was the 80?" does not say which way it went.
    const eitherWay = bothWays || (rest.amount && !values.direction && !rest.payee && !rest.agent && !rest.about)
    return {
      ...rest,
      ...(eitherWay ? { direction: 'out', both: true } : { direction }),
      span,
      shape: other ? { type: 'compared', with: other } : shape,
      ever: spans?.length === 0,
    }
  }
}

function spansIn({ spans = [] }: Record<string, unknown>): Span[] {
  return spans as Span[]
}

/** The same question, answered with every item that it counts. */
export function itemised(name: 'history' | 'income', slots: Record<string, unknown>): HandOver {
  const { measure, against, refers, every, breakdown, bothWays, net, grouped, ...filter } = slots
  // The items of a comparison are those of both spans.
  const [one, two = against] = spansIn(slots)
  const ends = [one, two].flatMap((span) => Object.values(Span.safeParse(span).data ?? {})).sort()
  if (ends[3]) filter.spans = [{ first: ends[0], last: ends[3] }]
  return new HandOver(name, { ...filter, shape: { type: 'list', limit: MAX_LINES } })
}

/** "What about income?" asks about the other direction, over the same time. */
function otherWay(words: string): Sequel {
  const after = ['history', 'income', 'summary'] as const
  return {
    after,
    pattern: `[just|only] [my|the|for] (${words}) [only] [{span}]`,
    carry: ({ spans, against, shape }) => ({
      spans,
      against,
      shape: (shape as { by?: string })?.by === 'month' ? shape : undefined,
    }),
  }
}

/** The button that is offered in place of a figure, when some words of a question could not be used. */
export const LEAVE_OUT = 'Answer without that'

function anyway(name: 'history' | 'income'): Sequel {
  return {
    after: [name],
    pattern: `[yes] [,] (${LEAVE_OUT.toLowerCase()}|leave (it|that) out)`,
    carry: (slots) => slots,
  }
}

/** For each unit, the one before a span. Undefined unless the span is one such unit, or the start of one. `days` is any length. */
const BEFORE: Record<string, (span: Span, eve: string) => Span | undefined> = {
  day: ({ first, last }, eve) => (first === last ? { first: eve, last: eve } : undefined),
  week: ({ first, last }, eve) => (Calendar.weekUpTo(last).first === first ? Calendar.weekUpTo(eve) : undefined),
  month: ({ first, last }, eve) => (Calendar.monthUpTo(last).first === first ? Calendar.monthUpTo(eve) : undefined),
  days: ({ first, last }, eve) => ({ first: Calendar.addDays(eve, -Calendar.daysBetween(first, last)), last: eve }),
  year: ({ first, last }, eve) =>
    first === `${last.slice(0, 4)}-01-01` ? { first: Calendar.addMonths(first, -12), last: eve } : undefined,
}

/** "And the week before?" asks the same of the span before. */
export function earlier(name: 'history' | 'income' | 'summary'): Sequel[] {
  return Object.entries(BEFORE).map(([unit, before]) => ({
    after: [name],
    pattern:
      unit === 'days'
        ? '[in] the {count} (days|weeks|months) before [that]'
        : `[in|on] [the] (${unit} before [that]|previous ${unit}|one before [that])`,
    carry({ spans, against, ...rest }) {
      const [span, second] = (spans ?? []) as Span[]
      const wanted = span && !second && before(span, Calendar.addDays(span.first, -1))
      return wanted ? { ...rest, spans: [wanted], prior: { spans } } : undefined
    },
  }))
}

/** "How does that compare to November?" asks the same of two spans. */
export function comparing(name: 'history' | 'income' | 'summary'): Sequel[] {
  return [
    {
      after: [name],
      pattern: `(how (does|do|did|is) (that|it|this|those|they) (compare|compared|stack up|look)|how 's that compare|compare [that|it|this|those]|compared)
        (to|with|against|vs) ({against:span}|(previous: [the] (day|week|month|year|one) before [that]))`,
      carry: ({ spans, prior, measure, ...slots }) => ({ ...slots, spans: spansIn({ spans }).slice(0, 1) }),
    },
    {
      after: [name],
      pattern: `[what is|how much (is|was)] [that|it|the total] ${THOSE_SPANS}`,
      carry: ({ prior, against, ...slots }) => slots,
    },
  ]
}

const TOTAL_OF_THAT = `(what|how much) (do|does|did|will|would) (they|those|these|that|it) [all] (add up|come) to [in total|altogether]
  |[what is|what was|just] the total [(of|on|for) [all] (that|those|these|them|it)] [so far]|(add|total) (them|those|that|it) [all] up|total|what is [all] that [all] come to`

const MORE = '(more|less|better|worse|higher|lower|bigger|cheaper)'

/** "Which was more?" puts the last two answers side by side. */
export function sideBySide(name: 'history' | 'income' | 'summary'): Sequel {
  return {
    after: [name],
    pattern: `(which|who) [one|month|week|year|of (them|those|the two)] (was|is|got|cost|did i (pay|spend)) ${MORE}|[what is the] difference|is that ${MORE} [or ${MORE}]
      |how (does that|do they) compare|compare (them|those|the two)|[how much is that|what is that] [both|the two] (together|combined)|[total (of|for)] both`,
    carry({ prior, ...slots }) {
      const { spans, payee, about } = (prior ?? {}) as Prior
      const [now] = spansIn(slots)
      if (spans?.[0] && now) return { ...slots, spans: [now, spans[0]] }
      if (about) return { ...slots, about: [...about, ...(slots.about as string[])] }
      if (payee) return { ...slots, otherPayee: payee }
      return slots.otherPayee || (slots.about as string[] | undefined)?.[1] ? slots : undefined
    },
  }
}

/** The wordings that go on from a question about spending, or about income. */
function goingOn(name: 'history' | 'income'): Sequel[] {
  return [
    ...earlier(name),
    ...comparing(name),
    sideBySide(name),
    anyway(name),
    {
      after: [name],
      pattern: `(break|split|group|sort|show [me]) (that|it|those|them|these) [down|up|out] ${BY_GROUP}
        |[ouch|wow|yikes] [.|,] (by_category: what (was|is) (it|that) (mostly|mainly) [on|for])`,
      carry: ({ measure, against, ...slots }) => slots,
    },
    {
      after: [name],
      pattern: '(by_party: (to|from) (who|whom)|who (to|from))',
      carry: ({ measure, ...slots }) => slots,
    },
    {
      after: [name],
      pattern: 'what for|for what|why [the (difference|gap|drop|jump)|is that|so (much|high|low)]',
      carry: (slots) =>
        slots.payee || spansIn(slots)[1] || slots.against || (slots.shape as Shape | undefined)?.type === 'groups'
          ? itemised(name, slots).slots
          : undefined,
    },
    {
      after: [name],
      pattern: 'by how much|[the|my] (best|worst|lowest|highest) [one|month]',
      carry: (slots) =>
        spansIn(slots)[1] || slots.against || (slots.shape as { by?: string } | undefined)?.by === 'month'
          ? slots
          : undefined,
    },
    {
      after: [name],
      pattern: 'when was (that|it|the (last|latest|most recent) [time|one])|(who|whom) was (that|it) (to|from)',
      carry: ({ shape, ...slots }) => ({
        ...slots,
        shape: (shape as Shape | undefined)?.type === 'largest' ? shape : { type: 'list', limit: 1 },
      }),
    },
    {
      after: [name],
      pattern:
        '[when|what] [was] the (measure_first: first|earliest) [time|one|payment]|[how much|what is that] (measure_average: on average)',
      carry: ({ shape, ...slots }, { measure }) => (measure === 'first' || slots.payee ? slots : undefined),
    },
    {
      after: [name],
      pattern: '(latest: when) did i last (pay|buy) (it|that|one|him|her|them)',
      carry: ({ spans, against, measure, ...slots }) => (slots.about || slots.payee ? slots : undefined),
    },
    {
      after: [name],
      pattern: '[on] (everything else|the rest|all the rest)',
      carry: ({ about, ...slots }) =>
        Array.isArray(about) && !about[1] && !slots.except ? { ...slots, except: about[0] } : undefined,
    },
    {
      after: [name],
      pattern: TOTAL_OF_THAT,
      carry: ({ shape, ...slots }) =>
        /^(?:list|largest)$/.test((shape as Shape | undefined)?.type ?? '')
          ? { refers: true }
          : { ...slots, measure: undefined },
    },
  ]
}

export const history = define({
  kind: 'history',
  name: 'history',
  help: { group: 'Questions', label: 'See what I spent', say: 'how much did I pay Alice last month?' },
  examples: examples.history,
  slots,
  sequels: [
    otherWay('spending|expenses|outgoings|[how much] [have i|did i] (spent|spend)|[[what] went|money] out'),
    ...goingOn('history'),
    {
      after: [...ON_ENTRIES, 'pay', 'paymentStatus'],
      pattern: `${TOTAL_OF_THAT}|(what|how much) (is|was) (that|all that|it) (in total|altogether|all together)`,
      carry: ({ when = 'now' }) => (when === 'now' ? { refers: true } : undefined),
    },
    {
      after: ['history'],
      pattern: '((list: what)|(as_total: how much)) (did|has) it (pay|paid|spend|spent|buy|bought) [for|on] [{span}]',
      carry: ({ agent, spans }) => (agent ? { agent, spans } : undefined),
    },
  ],
  patterns: [
    `[{span}] ${TELL} (how much ${MONEY}|what|(by_party: who|whom)) ${DID_I} (pay|paid|spend|spent|send|sent|been spending) ${ON} [{span}]`,
    `((latest: when) did|(as_any: did|have)) (i|we|you) [last|already|(ever: ever)] (pay|paid) {payee:known} [for [the|my] {about:topic}] [yet|already] [{span}]`,
    `(as_count: how (many times|often)) (did|have) (i|we) (pay|paid) {payee:known} [{span}]`,
    '(latest: who|whom) did (i|we|you) ((just|last) pay|pay last)',
    '(as_any: did|has) [my|the] {about:topic} (go|gone) out [yet|already] [{span}]',
    `how much on {about:topic} [{span}]`,
    `(list: what (have i [got|put|filed]|do i have|is) under) {about:topic} [{span}]`,
    '(list: what (is|was) (the|that|this)) {amount:number} [one|payment|charge|expense|thing] [for|about] [again]',
    `(how much|what|(by_party: who|whom)) (has|did) {agent} (spent|spend|paid|pay) [{span}]`,
    `[${SHOW}] [my|the|(all: all)] [recent|latest|past] (list: history|payments|expenses|payment history|(both: transactions|activity)) ${ON} [{span}]`,
    `(unsure: [${SHOW}] (list: (all: everything|all [the] payments)) [i [have] (sent|paid)] [to] {payee:known} [{span}] [with [the] (dates|timestamps|times)])`,
    `[${SHOW}] [my] spending ${ON} ${GROUPED} [{span}]`,
  ],
  ordinary: ORDINARY,
  method: (slots) => itemised('history', slots),
  resolve: asked('out'),
  follow,
  answer,
})

export const income = define({
  kind: 'history',
  name: 'income',
  help: { group: 'Questions', label: 'See what came in', say: 'how much came in this month?' },
  examples: examples.income,
  slots,
  sequels: [
    otherWay('income|earnings|[how much] [have i|did i] (earned|earn|made|received)|[money|what came|coming] in'),
    ...goingOn('income'),
  ],
  patterns: [
    `${TELL} (how much ${MONEY}|what) (${DID_I} (earn|earned|make|made|get|receive|received|get paid|been paid)|came in) [from ({payee:known}|{about:topic})] [{span}]`,
    `(how much (did|has)|(as_any: did|has)) {payee:known} (pay|paid|send|sent) me [yet] [{span}]`,
    `(by_party: who) [has] (paid|sent) me ${MONEY} [{span}]`,
    `[${SHOW}] [my] (income|earnings) ${GROUPED} [{span}]`,
  ],
  ordinary: new Set([
    ...ORDINARY,
    'salary',
    'wage',
    'wages',
    'paycheck',
    'paycheque',
    'compensation',
    'take',
    'home',
    'job',
  ]),
  method: (slots) => itemised('income', slots),
  resolve: asked('in'),
  follow,
  answer,
})
