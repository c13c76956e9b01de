import { isDeepStrictEqual } from 'node:util'
import * as Calendar from '../../../../../shared/calendar.ts'
import { HandOver, type Sequel } from '../../../intent/intent.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import { type Shape, Span } from '../../../query/query.ts'
import { SAME_TIME, THE_ONE_BEFORE, THOSE_SPANS } from './carried.ts'
import { TOPICS } from './filter.ts'
import { MAX_LINES } from './shape.ts'

// The wordings that go on from a question about the past.

export const BY_GROUP =
  '[broken down|split|grouped] (by|per) ((by_party: source|client|payee|person)|(by_category: category)|(by_month: month)|(by_week: week))'

/** The span, the payee or the topics that a follow-up replaced. */
export type Prior = { spans?: Span[]; payee?: Party; about?: string[]; except?: string }

function spansIn({ spans = [] }: Record<string, unknown>): Span[] {
  return spans as Span[]
}

/** The same question, answered with every item that it counts. */
export function itemised(name: 'history' | 'income', slots: Record<string, unknown>): HandOver {
  const { measure, presumed, against, refers, every, breakdown, bothWays, net, grouped, ...filter } = slots
  // The items of a comparison are those of both spans.
  const [one, two = against] = spansIn(slots)
  const ends = [one, two].flatMap((span) => Object.values(Span.safeParse(span).data ?? {})).sort()
  if (ends[3]) filter.spans = [{ first: ends[0], last: ends[3] }]
  return new HandOver(name, { ...filter, shape: { type: 'list', limit: MAX_LINES } })
}

/** "What about income?" asks about the other direction, over the same time. */
export function otherWay(words: string): Sequel {
  const after = ['history', 'income', 'summary'] as const
  return {
    after,
    pattern: `[just|only|any] [my|the|for] [total] (${words}) [only] [[,] ${BY_GROUP}] [{span}|${SAME_TIME}]`,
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
        ? '[in] the {count} [days|weeks|months] before [that]'
        : `[in|on] [the] (${unit} before [that]|previous ${unit}|one before [that])`,
    carry({ spans, against, ...rest }) {
      const [span, second] = (spans ?? []) as Span[]
      const wanted = span && !second && before(span, Calendar.addDays(span.first, -1))
      return wanted ? { ...rest, spans: [wanted], prior: { spans } } : undefined
    },
  }))
}

const MORE = '(more|less|better|worse|higher|lower|bigger|cheaper)'
const OTHER_SPAN = `((previous: ${THE_ONE_BEFORE})|{against:span})`

/** "How does that compare to November?" asks the same of two spans. */
export function comparing(name: 'history' | 'income' | 'summary'): Sequel[] {
  return [
    {
      after: [name],
      pattern: `(how (does|do|did|is) (that|it|this|those|they) (compare|compared|stack up|look)|how 's that compare|compare [that|it|this|those]|compared)
        (to|with|against|vs) ${OTHER_SPAN}|(is|was) (that|it|this) ${MORE} [or ${MORE}] than ${OTHER_SPAN}`,
      carry: ({ spans, prior, measure, ...slots }) => ({ ...slots, spans: spansIn({ spans }).slice(0, 1) }),
    },
    {
      after: [name],
      pattern: `[what is|how much (is|was)] [that|it|the total] ${THOSE_SPANS}`,
      carry: ({ prior, against, ...slots }) => slots,
    },
  ]
}

export const TOTAL_OF_THAT = `(what|how much) (do|does|did|will|would) (they|those|these|that|it) [all] (add up|come) to [in total|altogether]
  |[what is|what was|just] the total [(of|on|for) [all] (that|those|these|them|it)] [so far]|(add|total) (them|those|that|it) [all] up|total|what is [all] that [all] come to`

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
export function goingOn(name: 'history' | 'income'): Sequel[] {
  return [
    {
      after: [name],
      pattern: '[the] [one|ones|time|payment|payments|few] (measure_earlier: before) [that|those|then] [one]',
      carry: ({ spans, shape, ...slots }) =>
        !spansIn({ spans })[0] || (shape as Shape | undefined)?.type === 'list' ? slots : undefined,
    },
    {
      after: [name],
      // After "when did I last pay her?", these are about that one payment.
      pattern: 'how much|what for|for what',
      carry: (slots) => (isDeepStrictEqual(slots.shape, { type: 'list', limit: 1 }) ? slots : undefined),
    },
    ...earlier(name),
    ...comparing(name),
    sideBySide(name),
    anyway(name),
    {
      after: [name],
      pattern: 'which [one] (was|is) (largest: bigger|larger)',
      carry: ({ measure, ...slots }) => slots,
    },
    {
      after: [name],
      pattern: '[to|from] (everyone|everybody) else [{span}]',
      carry: ({ payee, ...slots }) =>
        payee && !slots.except ? { ...slots, except: nameOf(payee as Party) } : undefined,
    },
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
      pattern: '(what made|why (is|was)) {span} so (high|low|much|big|expensive|bad|good)',
      carry: (slots) => ({ ...itemised(name, slots).slots, shape: { type: 'largest', limit: 5 } }),
    },
    {
      after: [name],
      pattern: "(nothing|none|anything) [at all] {span} [yet]|{span} [,] not {outside:span} ['s] [one]",
      carry: ({ against, presumed, ...slots }) => slots,
    },
    {
      after: [name],
      // This answers "which of these count?", after a word that no note holds.
      pattern: `[the] {about:topic} (and|,) ${TOPICS}`,
      carry: (slots) => (slots.about ? slots : undefined),
    },
    {
      after: ['statement'],
      pattern: '[what|how much] [is|does] [that|it] [on] (by_month: average) [out] [to|at] [(a|per|each) month]',
      carry: ({ span, side = 'in' }) =>
        (side === 'in') === (name === 'income') ? { spans: span && [span] } : undefined,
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
      pattern: `(when|[on] (what|which) (date|day)|how (long|many (days|weeks)) ago) [(was|is) (that|it|(the|their|his|her) (last|latest|most recent) [time|one|payment])] [exactly]
        |(who|whom) was (that|it) (to|from)`,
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
