import { isDeepStrictEqual } from 'node:util'
import type { Sequel } from '../../../intent/intent.ts'
import type { Shape } from '../../../query/query.ts'
import { SAME_TIME, THOSE_SPANS } from './carried.ts'
import { type Prior, spansIn } from './comparisons.ts'
import { follow, LEAVING_OUT } from './filter.ts'
import { INCLUDED } from './included.ts'
import { BY_GROUP, itemised } from './sequels.ts'
import { ADDING, WITHOUT_DAYS } from './time.ts'

// The wordings that ask the last question again, with more counted or with less.

const REACTION =
  '[((that|it) (seems|is|looks|feels|sounds) [a bit|too|so|really] (low|high|a lot|wrong|off)|why so (high|low|much)|ouch|wow|yikes) [,|.|?|!]]'
const AGAIN = `${REACTION} [(how much|what) [(is|was|would) (it|that) [be]|(is|was) the total]] [if (you|i|we)]`
const WITH = `(${ADDING}|include|(add|adding) (in|on))`
const GAP = '[what is|what was] the (difference|gap) [between (them|(the|those) two [days|weeks|months|years])]'
const EVERYTHING = '((everything|all) included|(including|with|counting) everything|nothing (left out|excluded))'

function isTotal({ shape, measure, against }: Record<string, unknown>): boolean {
  return !(measure ?? against) && ((shape as Shape | undefined)?.type ?? 'total') === 'total'
}

export function rescoping(name: 'history' | 'income'): Sequel[] {
  const after = [name]
  return [
    {
      after,
      pattern: `${AGAIN} ((${WITH}|with|add) {added:span} [too|as well|included]|${WITHOUT_DAYS}|${LEAVING_OUT}|${WITH} ${INCLUDED} [too|as well|back in|included])
        |((does|did) (that|it|this) (include|count)|is (that|it|this) (including|counting|with)) ${INCLUDED} [(w|with) {known}] [[?|,] how much [is it] with (it|that)]`,
      // A further exception joins the others, which only a follow-up does.
      carry: (slots, said) => (said.except && slots.except ? undefined : follow(slots, said)),
    },
    {
      after,
      pattern: `${AGAIN} with ${INCLUDED} [too|as well|back in]`,
      // Where nothing was left out, "with Dana" asks for her part.
      carry: (slots, said) => (slots.except || slots.about || slots.payee ? follow(slots, said) : undefined),
    },
    {
      after,
      pattern: `[what is] the average [if (you|i|we)] (${WITHOUT_DAYS})`,
      carry: (slots, said) => (isTotal(slots) ? undefined : follow(slots, said)),
    },
    {
      after,
      pattern: `({added:span}|${INCLUDED}) (too|as well)`,
      carry: (slots, said) => (isTotal(slots) ? follow(slots, said) : undefined),
    },
    {
      after,
      pattern: 'in (total|all)',
      // After two answers, it is their sum.
      carry: (slots) =>
        isTotal(slots) &&
        spansIn(slots).length === 1 &&
        !(slots.prior ?? slots.otherPayee) &&
        !(slots.about as string[] | undefined)?.[1]
          ? { ...slots, spans: [], presumed: undefined }
          : undefined,
    },
    {
      after,
      pattern: `${AGAIN} (withThat: (${WITH}|with) (it|them|(that|this|those) [one|payment|invoice]))`,
      carry: ({ except, ...slots }, { expected }) => (except || expected ? slots : undefined),
    },
    {
      after,
      pattern: '[over|in|for] [just] [the] (last|past) {lastFew:count}',
      // After a list, it is a number of items.
      carry: (slots, said) =>
        said.spans && (slots.shape as Shape | undefined)?.type !== 'list' ? follow(slots, said) : undefined,
    },
    {
      after,
      pattern: `${REACTION} how much (within: of (that|it|this|those)) (was|is|were|came [in]|went [out]|did i (spend|earn)) [just|spent|from] {span}
        |how much of [the] {span} ['s] [figure|total|number] (was|is|went) [on|to|from] ({about:topic}|{payee:known})`,
      carry({ shape, measure, against, presumed, ...slots }, said) {
        const other = [...spansIn(slots), against].find(
          (span) => typeof span === 'object' && !isDeepStrictEqual(span, spansIn(said)[0]),
        )
        const isDaily = (shape as { by?: string } | undefined)?.by === 'day'
        return { ...slots, shape: isDaily ? shape : undefined, prior: other && { spans: [other] } }
      },
    },
    {
      after,
      pattern: `(${LEAVING_OUT}) [,] ${GAP}|${GAP} [,] (${LEAVING_OUT})`,
      carry({ against, prior, ...slots }, said) {
        const [one, two = against ?? (prior as Prior | undefined)?.spans?.[0]] = spansIn(slots)
        const kept = one && typeof two === 'object' && !slots.except && follow(slots, said)
        return kept ? { ...kept, measure: undefined, spans: [one, two] } : undefined
      },
    },
    {
      after,
      pattern: `[${THOSE_SPANS} [,]] ${EVERYTHING}`,
      carry: ({ except, over, under, ...slots }) => (except || over || under ? slots : undefined),
    },
    {
      after,
      pattern:
        '[what is] [the] [total|how much] [for|to|on|from|across] (everyone|everybody|everything) [together|combined|in total|again]',
      carry: ({ payee, otherPayee, morePayees, about, included, measure, except, ...slots }) =>
        payee || about || except ? slots : undefined,
    },
    {
      after,
      pattern: `[what is|what was] [the|my] [monthly] (by_month: average) [(a|per) month] ${THOSE_SPANS}`,
      carry: ({ measure, against, ...slots }, said) => (spansIn(said)[1] ? undefined : slots),
    },
    {
      after: name === 'history' ? [name, 'summary'] : after,
      pattern: `(${SAME_TIME}|same [thing]) [,] [but] ${BY_GROUP}`,
      carry: (slots) => itemised(name, slots).slots,
    },
  ]
}
