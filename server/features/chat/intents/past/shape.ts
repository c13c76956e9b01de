import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { Grouping, Shape } from '../../../query/query.ts'
import { othersIn } from './relating.ts'

/** Longer lists belong on the Money screen. */
export const MAX_LINES = 25
const USUAL_LINES = 10

const LARGEST = '(biggest|largest|highest|priciest|top|most expensive)'
const PARTY =
  '(payee|payees|client|clients|customer|customers|person|people|recipient|recipients|contact|source|sources)'
const PLURAL =
  '(expenses|payments|purchases|(both: transactions|tx|txs|txn|txns|movements)|transfers|costs|ones|charges|debits|things|entries|few|deposits)'
const BY = '[broken down|grouped|split] (by|per|[for] each|every)'
const EXTREME = `(best|worst|slowest|busiest|quietest|which|${LARGEST}) [spending|earning]`

const SORTED = '[sort|sorted|order|ordered|rank] [them|it|that|those]'
export const IN_ORDER = `(largest: (bySize: ${SORTED} (by (amount|size|cost|price) [desc|descending]|${LARGEST} (first|to (smallest|lowest)))))
  |(latest: (byDate: ${SORTED} (newest|latest|most recent) first))`

/** The ways to ask for one figure for each day, week, month or year. */
function each(unit: string): string {
  return `[${unit}] (${BY}|[in] a|[in] [a|an] (average|typical|normal|usual)) ${unit}|${unit} (on|over|to) ${unit}|${unit}-by-${unit}|${EXTREME} (${unit}|${unit}s)`
}

export const BY_MONTH = each('month')

/** How many items were asked for: a number, several, or one. */
function limitOf(said: Said, several: number): number {
  if (said.has('limit')) return Math.max(1, Math.min(MAX_LINES, said.count('limit')))
  return said.has('plural') ? several : 1
}

function read(said: Said): Shape | undefined {
  const by = Grouping.options.find((name) => said.has(`by_${name}`))
  if (by) return { type: 'groups', by, limit: said.has('limit') ? limitOf(said, 1) : 12 }
  if (said.has('runnerUp')) return { type: 'largest', limit: 3 }
  if (said.has('bySize')) return { type: 'largest', limit: MAX_LINES }
  if (said.has('byDate') && !said.has('limit')) return { type: 'list', limit: MAX_LINES }
  if (said.has('largest')) return { type: 'largest', limit: limitOf(said, 5) }
  if (said.has('latest')) return { type: 'list', limit: limitOf(said, 5) }
  if (said.has('list')) return { type: 'list', limit: said.has('all') ? MAX_LINES : USUAL_LINES }
  // A yes to "anything else?" could rest on the very payment that was just spoken of.
  if (said.has('as_any') && said.has('payee') && othersIn(said)) return { type: 'list', limit: USUAL_LINES }
  const type = (['count', 'any', 'total'] as const).find((name) => said.has(`as_${name}`))
  return type && { type }
}

/** What a question wants of the money that fits. Of these patterns, the first that matches decides. */
export const shape = Slot.custom({
  schema: Shape,
  read,
  find: [
    `(by_party: ${BY} ${PARTY}|each one|(them|they) each|(${LARGEST}|best|main|which) [{limit:count}] [income] ${PARTY}|who|whom|(come|comes|came|coming) from {end})
      |(by_category: ${BY} category|(${LARGEST}|which|what) [expense|spending] (category|categories) [(is|was) [my|the] ${LARGEST}])
      |(by_agent: which (agent|agents))
      |(by_day: ${each('day')}|daily)|(by_week: ${each('week')}|weekly)|(by_month: ${BY_MONTH}|monthly|trend|over time)
      |(by_year: ${each('year')}|yearly|annual|annually)`,
    '(by_category: breakdown|break [it|that|those|them] down {end}|break down|categories)',
    `[${PLURAL} [,]] ${IN_ORDER}`,
    `(largest: (runnerUp: second|2nd|third|3rd|next) ${LARGEST})`,
    `(largest: [{limit:count}] ${LARGEST} [single] [{limit:count}]) [(plural: ${PLURAL})]|(largest: (big|large) (plural: ${PLURAL}|stuff))|(largest: (cost|costs) [me] [the] most|the most i [have] [ever] (paid|sent|spent) [someone|somebody|anyone])`,
    `(latest: i just (add|added|log|logged|enter|entered|record|recorded)|when [did|was] [i] [last]|how (long|many (days|weeks)) [is it|has it been] (ago|since) [the] [last [time]]|(what|which) (date|day) (was|did)|(last|latest|newest|recent|most recent|past) [time|{limit:count}]|{limit:count} (last|latest|newest|[most] recent)) [(plural: ${PLURAL})]`,
    '(by_category: where|most on|most of [my] money on|on what)|(by_month: average|avg|usually|typically|normally)',
    '(as_count: how (many [times]|often)|number of|twice|more than once|(only|just) once)',
    '(as_total: how much [cash]|a lot|much|overspent|[in] total|sum|add up)',
    `(list: list|with [the] (dates|timestamps|times)|itemised|itemized|what (have i|did i) (logged|log|added|add|entered)|what i (logged|added|entered)|(show|see) [me] [them|those]|what (did i|have i) (buy|bought)|(both: activity|transaction history|(show|see|view|list) [me] [my|the] [whole|full|entire] ledger)|history|${PLURAL}) [(all: all|every)]`,
    '(as_any: {start} [so|and] (did|have|has|was|were|is|any)|in yet)',
  ],
})
