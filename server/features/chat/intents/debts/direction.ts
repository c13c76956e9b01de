import { z } from 'zod'
import type { Direction } from '../../../../../shared/api/debts.ts'
import { BursarError } from '../../../../../shared/errors.ts'
import { NOT_AN_ORDER } from '../../../intent/checks.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import * as Slot from '../../../intent/slot.ts'
import { direction, nameIn } from './slots.ts'
import { clauseAt } from './story.ts'

// "I owe him" and "he owes me" have nearly the same words, so who does what to whom decides, and not the classifier.

const I = String.raw`\b(?:i|we)(?: (?:still|also|just|now|really|actually|do|have|had|will|am|already))*`
/** Somebody else owes a sum, and to nobody who is named: "the Hendersons owe 680". */
const THEY_OWE = String.raw`\b(?:owes|(?:they|(?:the|my|our) \w+s)(?: still| now| both)? owe) (?:\W )?\d\S*(?!\S| to\b)`
const SIGNS: Record<Direction, RegExp> = {
  in: new RegExp(
    String.raw`${THEY_OWE}|\b(?:owes?|owed|owing|reimburs\w+|repay\w*) (?:me|us)\b|\b(?:pay|paying|get|getting) (?:me|us) back|\b(?:need|want|get|getting) (?:\S+ ){1,2}back (?:from|off)\b|\bnot (?:yet )?invoiced|\bdid (?:\S+ )?work for|\bnot (?:paid|given|sent) (?:me|us|my)\b|\b(?:he|she|they) (?:still )?(?:has|have) not paid|\b(?:from|off) me\b|(?:${I}|^) ?(?:lent|loaned|spotted|fronted|sold|invoiced|billed|overpaid) (?!me\b|us\b)|\b(?:overcharged|underpaid) (?:me|us)\b`,
  ),
  out: new RegExp(
    String.raw`(?:${I} |^)(?:owe|borrowed) (?!me\b|us\b)|\b(?:lent|loaned|spotted|fronted|invoiced|billed|covered|sold|sells|selling|charging) (?:me|us)\b|\b(?:pay|paying|give|giving) (?:him|her|them) back|${I} not paid|\bs?he (?:also |just )?(?:got|covered|paid for) (?!(?:\S+ )?(?:invoice|bill|loan))|(?<!${I}|^) overpaid\b|${I} (?:overcharged|underpaid)\b`,
  ),
}

function directionOf(words: string): Direction | undefined {
  const [one, other] = (['in', 'out'] as const).filter((way) => SIGNS[way].test(words))
  return other ? undefined : one
}

/** Which way a debt goes, by the clause of its amount or else by the whole message. */
function directionIn(said: Said): Direction | undefined {
  const { line } = said
  const clause = clauseAt(line, said.range('amount')?.start ?? 0)
  return directionOf(Line.words(line, clause)) ?? directionOf(Line.words(line))
}

/** Set where the words of a guess say that the debt goes the other way. A pattern that is `worded` has settled that. */
export function against(direction: Direction): Slot.Slot<true> {
  return {
    ...Slot.flag(),
    read: (said) => (said.has('worded') || (directionIn(said) ?? direction) === direction ? undefined : true),
  }
}

const repaying = direction([
  '(out: (i|we) [have] [just|already|finally] (paid|repaid|gave|sent|returned|cleared)|i owed|{start} (paid|repaid))',
  '(in: (paid|repaid|gave|given|handed|sent|venmoed|transferred|owed) (me|us)|got)',
])
const AUXILIARY = "(?:has|have|'s|just|finally|already|only|now|then|also|and|so)"
/** A later clause in which somebody else pays: up to its amount, or to the words that end it. */
const THEY_PAY = new RegExp(
  String.raw`(?:[,.;!-]|\b(?:and|so|then|but)) (?:the |my )?(?!(?:i|we|${AUXILIARY}) )\w+ (?:${AUXILIARY} )*(?:(?:sent|gave|transferred|venmoed|(?:re)?paid)(?: me| us| back| over| the| \$)* #|(?:re)?paid(?: me| us| up| in full| straight| right|(?: it)?(?: [.!])?$))`,
)

/** Which way a repayment went. In "I sent the files and they paid 400", what the owner sent is no money. */
export const whoPaid: typeof repaying = {
  ...repaying,
  read(said, name) {
    const { line } = said
    const [start, figure] = [said.range('out')?.end ?? Infinity, said.range('amount')?.start]
    const after = Line.words(line, { start, end: figure ?? line.tokens.length })
    if (/\bback\b.*[,.;]|\bback and\b/.test(after) || !THEY_PAY.test(figure ? `${after} #` : after))
      return repaying.read(said, name)
    said.unsure = true
    return 'in'
  },
}

const ORDER =
  /^(?:(?:ok|so|and|then|now|also|just|please|actually|,|(?:can|could) you) )*(?:send|pay|give|transfer|wire) (?!me\b|us\b)/
const REQUEST =
  /\b(?:link|qr|request|invoice|bill|remind\w*|nudge|chase\w*|ask\w*|message|msg|note|owes?|due|net|one|another)\b/

/** Takes no value. "Send him a final 70" may be taken for a request, though none of its words asks for money. */
export const notAnOrder: Slot.Slot<never> = Slot.custom({
  schema: z.never(),
  read(said) {
    const words = Line.words(said.line)
    if (said.scene.amended || !said.has('amount') || !ORDER.test(words) || REQUEST.test(words)) return undefined
    const [who, amount] = [nameIn(said, 'who') ?? 'them', said.amount()]
    throw new BursarError(
      NOT_AN_ORDER.code,
      `I couldn’t tell who is to pay, so I did nothing. Say “pay ${who} ${amount}”, or “invoice ${who} ${amount}” to ask for it.`,
    )
  },
})
