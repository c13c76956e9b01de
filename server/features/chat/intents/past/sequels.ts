import { isDeepStrictEqual } from 'node:util'
import { HandOver, type Sequel } from '../../../intent/intent.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import { type Shape, Span } from '../../../query/query.ts'
import { DATED } from '../../../query/wording.ts'
import { SAME_TIME } from './carried.ts'
import { comparing, earlier, largestOf, sideBySide, spansIn, WHY_SO } from './comparisons.ts'
import { TOPICS } from './filter.ts'
import { IN_ORDER, MAX_LINES } from './shape.ts'

// The wordings that go on from a question about the past.

export const BY_GROUP =
  '[broken down|split|grouped] (by|per) ((by_party: source|client|payee|person)|(by_category: category)|(by_month: month)|(by_week: week))'

/** The same question, answered with every item that it counts. */
export function itemised(name: 'history' | 'income', slots: Record<string, unknown>): HandOver {
  const { measure, presumed, against, refers, every, breakdown, bothWays, net, grouped, sameTime, ...filter } = slots
  // The items of a comparison are those of both spans.
  const [one, two = against] = spansIn(slots)
  const ends = [one, two].flatMap((span) => Object.values(Span.safeParse(span).data ?? {})).sort()
  if (ends[3]) filter.spans = [{ first: ends[0], last: ends[3] }]
  return new HandOver(name, { ...filter, shape: { type: 'list', limit: MAX_LINES } })
}

/** "What about income?" asks about the other direction, over the same time. */
export function otherWay(direction: 'in' | 'out', words: string): Sequel {
  const after = ['history', 'income', 'summary'] as const
  return {
    after,
    pattern: `[[the] same [average|figure|thing] for|just|only|any] [my|the|for] [total] [{span} ['s]] (${words}) [ones|payments|side] [only|first] [[,] ${BY_GROUP}] [{span}|[for|over|in] [the] ${SAME_TIME}]`,
    carry: ({ spans, against, shape, both, over, under }) => ({
      spans,
      against,
      over,
      under,
      direction,
      // One side of an answer that gave both keeps its shape.
      shape: both || DATED.some((by) => by === (shape as { by?: string })?.by) ? shape : undefined,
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

export const TOTAL_OF_THAT = `(what|how much) (do|does|did|will|would) (they|those|these|that|it) [all] (add up|come) to [in total|altogether]
  |[what is|what was|just] the total [(of|on|for) [all] (that|those|these|them|it)] [so far]|(add|total|sum) (them|those|these|that|it) [all] [up]|[what is] [the] (total|sum) [(across|of|for) (both|the two|all of them)]|what is [all] that [all] come to`

const COMPARATIVE = `((largest: bigger|larger|more expensive)|(latest: more recent|newer|later)
  |(measure_first: older|earlier)|(measure_smallest: smaller|cheaper))`
const SUPERLATIVE =
  '((largest: big|biggest|largest)|(latest: newest)|(measure_first: old|oldest|first)|(measure_smallest: small|smallest))'

/** Picks one of the items that were just counted: "which was more recent?", "what was the bigger one for?". */
const ONE_OF_THEM = `which [one|of (them|those|the two)] (was|is) [the] ${COMPARATIVE} [one]
  |[what (is|was)] the (measure_smallest: least)|[(what|when|how much) (was|is)|show [me]] the (${COMPARATIVE}|${SUPERLATIVE}) (one|payment) [for|about|[,] (what|when) was (it|that) [for]]`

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
      pattern: `${ONE_OF_THEM}|${IN_ORDER}|(measure_fromOldest: (oldest|earliest) first)
        |(measure_apart: how (long|many days) [was (it|there)] between (them|those|(the|those|their) [two] [payments])|how far apart [were (they|those)])
        |[what is|what was] [the|my] (measure_average: (average|avg) (per|for each) (job|gig|payment|invoice|one))`,
      carry: ({ measure, shape, ...slots }) => (spansIn(slots)[1] || slots.against ? undefined : slots),
    },
    {
      after: [name],
      pattern: `what (measure_share: percent|percentage|%|share|part|fraction) [of (that|it|this|those|the total)] (is|was|came|went) [from|to|on|for] ({payee:known}|{about:topic})`,
      carry: ({ spans, payee, about }) => (payee || about ? undefined : { spans }),
    },
    {
      after: name === 'history' ? [name, 'summary'] : [name],
      pattern: `what (is|was|went|goes) (in|into|under) [the] ((uncategorised: other)|{about:topic}) [category]
        |(measure_share: how much) of (that|it|this|those) (was|is|were) {about:topic}`,
      carry: (slots, { measure }) =>
        slots.about || (!measure && !slots.breakdown && (slots.shape as Shape | undefined)?.type !== 'groups')
          ? undefined
          : itemised(name, slots).slots,
    },
    {
      after: [name],
      pattern: 'what (were|are|was|is) (they|those|these|each [one]) [all] (for|on) [and when]',
      carry: (slots) => itemised(name, slots).slots,
    },
    {
      after: [name],
      pattern: `(break|split|group|sort|show [me]) (that|it|those|them|these) [down|up|out] ${BY_GROUP}
        |[ouch|wow|yikes] [.|,] (by_category: what (was|is) (it|that) (mostly|mainly) [on|for])`,
      carry: ({ measure, against, ...slots }) => slots,
    },
    {
      after: [name],
      pattern: '(by_party: (to|from|by) (who|whom)|who (to|from))',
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
      pattern: WHY_SO,
      carry: (slots, said) => ({
        ...itemised(name, slots).slots,
        ...largestOf(slots, said),
        ...(name === 'history' && !(slots.direction ?? slots.payee ?? slots.about) && { both: true }),
      }),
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
        |when did (that|it) (land|arrive|happen|come [in]|go [out])|(who|whom) was (that|it) (to|from)`,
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
      pattern: '[on|to|from] ((everything|everyone|everybody) else|the rest|all the rest) [{span}]',
      carry({ about, payee, otherPayee, morePayees, measure, included, ...slots }) {
        const names = ([payee, morePayees, otherPayee].flat().filter(Boolean) as Party[]).map(nameOf)
        const except = ((about as string[] | undefined) ?? names).join(' and ')
        return except && !slots.except && !included ? { ...slots, except } : undefined
      },
    },
    {
      after: [name],
      pattern: TOTAL_OF_THAT,
      carry: ({ shape, ...slots }) =>
        /^(?:list|largest)$/.test((shape as Shape | undefined)?.type ?? '') &&
        !slots.both &&
        (shape as { limit: number }).limit > 1
          ? { refers: true, over: slots.over, under: slots.under, except: slots.except }
          : { ...slots, measure: undefined },
    },
  ]
}
