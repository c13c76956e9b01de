import { isDeepStrictEqual } from 'node:util'
import * as Calendar from '../../../../../shared/calendar.ts'
import type { Sequel } from '../../../intent/intent.ts'
import type { Party } from '../../../intent/party.ts'
import type { Span } from '../../../query/query.ts'
import { THE_ONE_BEFORE, THOSE_SPANS } from './carried.ts'

// The wordings that set an answer about the past beside another.

/** The span, the payee or the topics that a follow-up replaced. */
export type Prior = { spans?: Span[]; payee?: Party; about?: string[] }

export function spansIn({ spans = [] }: Record<string, unknown>): Span[] {
  return spans as Span[]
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
        : `[in|on] [the] (${unit} before [that|it]|previous ${unit}|one before [that])`,
    carry({ spans, against, ...rest }) {
      const [span, second] = (spans ?? []) as Span[]
      const wanted = span && !second && before(span, Calendar.addDays(span.first, -1))
      return wanted ? { ...rest, spans: [wanted], prior: { spans } } : undefined
    },
  }))
}

const MORE = '(more|less|better|worse|higher|lower|bigger|cheaper)'
const OTHER_SPAN = `((previous: ${THE_ONE_BEFORE})|{against:span})`
export const HOW_MUCH_MORE = `how much ${MORE} [or ${MORE}] [off] ((is|was) (that|it|this)|(was|am) i) than ${OTHER_SPAN}`

/** "How does that compare to November?" asks the same of two spans. */
export function comparing(name: 'history' | 'income' | 'summary'): Sequel[] {
  return [
    {
      after: [name],
      pattern: `(how (does|do|did|is) (that|it|this|those|they) (compare|compared|stack up|look)|how 's that compare|compare [that|it|this|those]|compared)
        (to|with|against|vs) ${OTHER_SPAN}|(is|was) (that|it|this) ${MORE} [or ${MORE}] than ${OTHER_SPAN}|${HOW_MUCH_MORE}`,
      carry: ({ spans, prior, measure, ...slots }) => ({ ...slots, spans: spansIn({ spans }).slice(0, 1) }),
    },
    {
      after: [name],
      pattern: `[what is|how much (is|was)] [that|it|the total] ${THOSE_SPANS}`,
      carry: ({ prior, against, ...slots }) =>
        (prior as Prior | undefined)?.spans || against || spansIn(slots)[1] ? slots : undefined,
    },
  ]
}

export const SIDE_BY_SIDE =
  '(compare|diff) (them|those|the two|both)|how (does that|do they|do those) compare|[what is the] difference [between (them|the two)]'

export const WHY_SO = `(what made|why (is|was)|how come) {span} [was|is] [so] [much] (${MORE}|high|low|much|big|expensive|bad|good|different) [than {other:span}]`

/** "Why was November so high?" asks for its largest items. The span that it was set against stays, for "those two". */
export function largestOf(slots: Record<string, unknown>, said: Record<string, unknown>): Record<string, unknown> {
  const known = [...spansIn(slots), slots.against, slots.span, ...((slots.prior as Prior | undefined)?.spans ?? [])]
  const other = known.find((span) => typeof span === 'object' && !isDeepStrictEqual(span, spansIn(said)[0]))
  return { shape: { type: 'largest', limit: 5 }, prior: other && { spans: [other] } }
}

/** "Which of the two had more income?" sets the last two spans side by side, for one direction. */
export function whichHad(direction: 'in' | 'out', words: string): Sequel {
  return {
    after: ['history', 'income', 'summary', 'statement'],
    pattern: `[in] which [one|month|week|year] [of (them|those|the two)] [had|has|did i] ([the] (${MORE}|most) (${words})|(${words}) (${MORE}|[the] most) [in])`,
    carry({ span, spans = span && [span], against, prior }) {
      const [one, two = against ?? (prior as Prior | undefined)?.spans?.[0]] = spansIn({ spans })
      return one && typeof two === 'object' ? { direction, spans: [one, two] } : undefined
    },
  }
}

/** "Which was more?" puts the last two answers side by side. */
export function sideBySide(name: 'history' | 'income' | 'summary'): Sequel {
  return {
    after: [name],
    pattern: `(which|who) [one|month|week|year|of (them|those|the two)] (was|is|got|cost|did i (pay|spend)) ${MORE}|is that ${MORE} [or ${MORE}]
      |${SIDE_BY_SIDE}|[how much is that|what is that] [both|the two] (together|combined)|[[what is] [the] total (of|for|over|across)|how much [on|for|to]] both`,
    carry({ prior, ...slots }) {
      const { spans, payee, about } = (prior ?? {}) as Prior
      const [now] = spansIn(slots)
      if (spansIn(slots)[1] || slots.against) return slots
      if (spans?.[0] && now) return { ...slots, spans: [now, spans[0]] }
      if (about) return { ...slots, about: [...about, ...(slots.about as string[])] }
      if (payee) return { ...slots, otherPayee: payee }
      return slots.otherPayee || (slots.about as string[] | undefined)?.[1] ? slots : undefined
    },
  }
}
