import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import type { Sequel } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Categories from '../../../ledger/categories.ts'
import { clauseOf } from './note.ts'

// Income and expenses are told of in much the same words. Who does the paying tells them apart.

const ADVERBS = '(?:(?:have|has|just|also|already|finally|only|actually|so|oh|ok|yesterday|today) )*'

const OWNER_PAYS = new RegExp(
  `^${ADVERBS}(?:(?:i|we) ${ADVERBS}(?:paid(?! in\\b| myself)|refunded|reimbursed|(?:sent|transferred)(?: \\S+){0,2}$)` +
    `|(?:(?:i|we) )?${ADVERBS}(?:spent|bought|had to (?:pay|refund)|(?:gave|issued) .*refund|paid .*(?:from|out of) my))`,
)
const OTHER_PAYS = new RegExp(
  `^${ADVERBS}(?:they|he|she|(?:(?:the|my|a) )?(?:client|customer)) ${ADVERBS}(?:paid|sent|transferred|refunded|reimbursed|credited)\\b`,
)

const GETS_BACK =
  /\b(?:got|received|(?:gave|sent|issued) me) (?:(?!no |for |on |with )\S+ ){0,4}(?:refund|rebate|cashback|reimbursement)\b/

/** The direction that the subject of the sum's clause gives. A sum that stands alone belongs to the clause before. */
export function directionOf(said: Said): 'income' | 'expense' | undefined {
  const { line } = said
  const sum = said.range('amount')
  if (!sum || said.scene.amended) return undefined
  const own = clauseOf(line, sum)
  const isAlone = own.start === sum.start && own.end === sum.end && sum.start > 1
  const { start } = isAlone ? clauseOf(line, { start: sum.start - 2, end: sum.start - 1 }) : own
  const [lead, clause] = [sum.start, own.end].map((end) => Line.words(line, { start, end })) as [string, string]
  // An invoice that is sent costs nothing, and what is paid on the owner's behalf never reaches them.
  if (/\b(?:sent .*(?:invoice|quote)|sold|back)\b/.test(clause)) return undefined
  if (OWNER_PAYS.test(lead) || OWNER_PAYS.test(clause)) return 'expense'
  if (GETS_BACK.test(clause) && !/\b(?:not|never)\b/.test(lead)) return 'income'
  const payer = seek(said, '({who:known} [has]|{who:noun} (just|finally)) [just|finally] (paid|sent|transferred)')
  const isOther = OTHER_PAYS.test(lead) || (payer?.range('who')?.start === start && !Categories.of(payer.text('who')))
  return isOther && !/\bfor (?:my|our|me|us)\b/.test(clause) ? 'income' : undefined
}

/** Set where an entry turns out to be of this other type: by its subject, or by one of these wordings. */
export function turnsOut(type: 'income' | 'expense', words: string): Slot.Slot<true> {
  function read(said: Said, name: string): true | undefined {
    const isOpposite = said.has(name) || directionOf(said) === type
    said.unsure ||= isOpposite
    return isOpposite || undefined
  }
  return { ...Slot.flag(words), read }
}

export const REFUND = /\b(?:refund|reimburs|money back|returned)/i

/** The expense that was just told of, if the message says that its money came back. */
export function refunded(said: Said): Record<string, unknown> | undefined {
  const { change } = said.scene
  const points = !said.has('amount') || /\b(?:it|that|them|they|one|some)\b/.test(Line.words(said.line))
  const isBack = said.has('back') || (points && REFUND.test(said.line.text))
  return isBack && change?.intent === 'recordExpense' ? change.frames.at(-1)?.slots : undefined
}

/** All that the expense cost, unless only a part of it came back. */
export function refundedSum(said: Said): string | undefined {
  const isPart = /\b(?:half|part|partial|partly|some|most|one)\b/.test(Line.words(said.line))
  return isPart ? undefined : (refunded(said)?.amount as string | undefined)
}

const PART = '([about|like] {amount} [of (it|that)]|[all of|half [of]|part of|some of] (it|that|them)|half|in full)'

/** A refund straight after its expense, which is no correction of that. A seller that is named must be the expense's. */
export const refund: Sequel = {
  after: ['recordExpense'],
  pattern: `(back: (they|work|the (shop|store|seller)|{who:thing}) [have|has] [just|finally|only]
      ((refunded|reimbursed|credited) [me] ${PART}|(gave|sent) [me] ${PART} back)
    |[i] [just] (got ${PART} (back|refunded)|returned (it|them))|${PART} (was|got) refunded)
    [{date:past}] [(after|because|since|when) {words}]`,
  carry: (before, { who }) =>
    !who || JSON.stringify(before).toLowerCase().includes(String(who).toLowerCase()) ? {} : undefined,
}
