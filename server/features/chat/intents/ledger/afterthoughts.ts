import { compile, scan } from '../../../intent/grammar/pattern.ts'
import { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'

// A clause that points back at the entries before it: "ink 38, that was on Monday", "…, put both under equipment".

const ALL = '(all: (both|all) [of (them|those|it|these)]|(they|those|them|these) [both|all])'
export const IT = `(${ALL}|(that|it|this|which) [one])`

/** How it was paid, which the ledger does not keep. */
export const MEANS = `(with|on|by|via|using|in|through|from) [my|the|a] [own|personal|work|business]
  ([credit|debit] card|credit|debit|cash|paypal|venmo|zelle|revolut|amex|visa|apple pay|bank [transfer|account])`

export const ITS_DAY = `(${ALL}|${IT} (was|were)|[${IT}] (came [in|through]|arrived|landed)|[i] (got|bought|paid [for]|received) ${IT})
  [back] [from] ([on] {date:past}|on the {day:ordinal})`

/** The day at the end of "paints and canvas on Thursday". */
export const DAY_OF_LAST = 'and [a|an|some] {thing} [on] {date:past} {end}'

export const ITS_CATEGORY = `((put|file|count|tag|mark|log|record) ${IT} [down|in (the|my) ledger] (under|as)|${IT} (go|goes) under|${ALL} under|(all: ,) under)
  [a|an|my] (kind: (eating|going) out|{topic}) [too]`

/** What a list has in common, with no word to mark it as a category: "cards 34 and a battery 49, both equipment". */
export const THEIR_KIND = `, ${ALL} [are|were] ({kind:topic}|for (kind: work|business))`

/** The category that was last spoken of: "log 20 for Cursor against it". */
export const THAT_CATEGORY =
  '(all: (against|under|toward|towards) (it|that)|in there|put (it|that) there|[in|under] [the] same category|(in|to) that (budget|category))'

export const ITS_PURPOSE = `${ALL} [was|were] (on|for) [the|my] {about:thing}`

/** The same clauses as continuations. They fill no slot, since each entry looks for its own. */
export const AFTERTHOUGHTS =
  `(unsure: (${ITS_DAY}|${ITS_CATEGORY}|${ITS_PURPOSE}) [btw|though|actually]|[[i] paid [for it]|${ALL}] ${MEANS})`.replace(
    /\{\w+:/g,
    '{',
  )

/** The words of such a clause, if it is about every entry or this entry's sum is the last before it. */
export function afterthought(said: Said, pattern: string): Said | undefined {
  const { line, scene } = said
  const sum = said.range('amount')
  if (!sum) return undefined
  const [match] = scan(compile(pattern, terms), line, [{ start: sum.end, end: line.tokens.length }])
  if (!match) return undefined
  const later = new Said(line, match.captures, scene)
  const isOfAnother = scan(compile('{price}', terms), line, [{ start: sum.end, end: match.start }])[0]
  if (isOfAnother && !later.has('all')) return undefined
  said.unsure = true
  return later
}
