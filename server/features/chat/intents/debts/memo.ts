import { z } from 'zod'
import { Memo } from '../../../../../shared/api/debts.ts'
import { list } from '../../../../../shared/words.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { terms } from '../../../intent/grammar/terms.ts'
import { type Range, without } from '../../../intent/grammar/tokens.ts'
import * as Slot from '../../../intent/slot.ts'
import { MONTHS } from '../personal/deadline.ts'
import { clauseAt } from './story.ts'
import { nameWithin } from './strangers.ts'

// What a debt is for.

const THING = '{thing} [bill|fee|tab]'
const BUYING = '(paid|covered|got|bought|booked|grabbed|ordered|did|picked up)'
const NO_MEMO =
  /^(?:(?:my|his|her) (?:card|tab|phone|app)|(?:the )?(?:last|due|both|invoice|loan|now|card|remainder|rest|lot|total|net|word|final|client|customer|halves|even|quits|evenly|split|owed?|hers|theirs|mine|extra|difference|moment|minute|same|way|before|earlier|ages ago|payday))$/

const ASIDE = /(?: (?:lol|lmao|haha|btw|tho|though|tbh|please|pls|thanks))+$/i

export const memo = Slot.custom({
  schema: Memo,
  read: (said) => (NO_MEMO.test(said.word('memo')) ? undefined : said.text('memo').replace(ASIDE, '') || undefined),
  find: [
    '{memo:quote}',
    '(title: (call|label|title) it (memo: {word} [{phrase}]))',
    `(finished|wrapped|delivered|sold) (memo: (a|an|the|my|our) [old|used|spare] ${THING})`,
    '(for|on) (memo: [a|an|the|my|her|his|our] [new] {topic})',
    `for (memo: [the] (${MONTHS.join('|')}) [{topic}])`,
    `, (memo: (${MONTHS.join('|')}) {topic}) {end}`,
    'of (memo: [the] {topic})',
    `${BUYING} [me|us|{pronoun}] (memo: (a|an|the|my|his|her|our) ${THING})`,
    '{memo:purpose}',
  ],
})

const REFERENCE =
  /\b(?:P\.?O\.?[- #]*(?:number |no\.? )?(?:is |: )?|(?<=\b(?:ref|reference|order number)(?: is|:)? ))[a-z]{0,6}-?\d[\w/-]{2,20}/i

/** The client's own number for a job, such as "PO-7741". */
export const reference = Slot.custom({
  schema: z.string().max(60),
  read: ({ line }) => REFERENCE.exec(line.text)?.[0].replace(/(?:number |no\.? )?(?:is |: )/i, ''),
})

/** An invoice has no field for a reference, so it goes in the memo. */
export function withReference(memo: string | undefined, reference: string | undefined): string | undefined {
  if (!reference || memo?.includes(reference)) return memo
  return memo ? `${memo}, ${reference}` : reference
}

/** A thing that no slot took: a kind of spending, or what stands beside the amount, as in "a 90 dollar printer". */
function thingLeftOver(said: Said): Range | undefined {
  const { line, captures } = said
  const amount = said.range('amount')
  if (!amount) return undefined
  // In a list, the other clauses are about other debts.
  const isList = line.tokens.some(
    ({ type }, at) => type === 'number' && without([{ start: at, end: at + 1 }], captures)[0],
  )
  const free = without([isList ? clauseAt(line, amount.start) : { start: 0, end: line.tokens.length }], captures)
  const things = free.flatMap(({ start: from, end: limit }) =>
    Array.from({ length: limit - from }, (_, at) => from + at).flatMap((start) => {
      const ends = [...(terms.noun?.(line, start) ?? []), ...(terms.purpose?.(line, start) ?? [])]
      const end = Math.min(limit, Math.max(start, ...ends.map(({ end }) => end)))
      return (!terms.known?.(line, start)[0] && nameWithin(line, { start, end })) || []
    }),
  )
  const isBeside = ({ start, end }: Range): boolean =>
    /^(?:,|:|was|is|were|cost)?$/.test(
      Line.words(line, end <= amount.start ? { start: end, end: amount.start } : { start: amount.end, end: start }),
    )
  // Capitals may be those of the other side's name.
  const plain = things.filter((thing) => !/^\p{Lu}/u.test(Line.written(line, thing)))
  // In "12 hours at 85, postgres tuning", it is a clause of its own.
  const isLast = ({ start, end }: Range): boolean =>
    line.tokens[start - 1]?.word === ',' && end === line.tokens.length && end > start + 1
  return plain.find(isLast) ?? plain.find(({ start }) => terms.purpose?.(line, start)[0]) ?? plain.find(isBeside)
}

/** The same, where a thing that is merely named may be taken for it. A correction's reason is no such thing. */
export const anyMemo: typeof memo = {
  ...memo,
  find: [...memo.find, `(memo: ${THING}) (came|was|were|cost)`, `(named: (the|a|our) (memo: ${THING}))`],
  read(said, name) {
    if (said.has('item')) return list(said.each('item').map((one) => one.text('item')))
    const isChange = said.scene.amended?.amount !== undefined
    if (isChange && said.has('named')) return undefined
    const own = memo.read(said, name)
    const thing = own || isChange ? undefined : thingLeftOver(said)
    return own ?? (thing && Line.written(said.line, thing))
  },
}
