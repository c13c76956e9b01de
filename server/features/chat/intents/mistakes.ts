import { z } from 'zod'
import * as f from '../../../../shared/api/fields.ts'
import * as Money from '../../../../shared/money.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Sequel } from '../../intent/intent.ts'
import { nameOf, Party } from '../../intent/party.ts'
import * as Slot from '../../intent/slot.ts'
import type { Order } from './order.ts'

// A payment that went to the wrong person, or was too small. It cannot be undone, so the most is to draft what is missing.

const Mistake = z.object({ payee: Party, amount: f.amount })

/** The payment as it was ordered. Only `MISTAKES` fills this. */
export const mistake = Slot.custom({ schema: Mistake, read: () => undefined })

const OOPS = '(no|wait|ugh|argh|damn|shit|crap|whoops|oh no|hang on|hold on|wrong (person|one|name|amount)|,|.|!)*'
const MEANT = `[that|it|this] [one|payment] ((was|is) (meant|supposed) (for|to (go to|be [for]))|should have (gone to|been [for|to]))
  |i meant to (send|pay) [it|that] [to]`

export const MISTAKES: Sequel = {
  after: ['pay'],
  pattern: `${OOPS} (${MEANT}) ({payee:known}|{amount}) [[,] not {wrong:known}]`,
  carry: ({ payee, amount, memo, when = 'now', instalment }) =>
    payee && amount && when === 'now' && !instalment ? { payee, amount, memo, mistake: { payee, amount } } : undefined,
}

/** The payment that would make up for a mistake, with the words to go above its draft. */
export function putRight(sent: z.infer<typeof Mistake>, wanted: Order): { payments: Order[]; lead: string } {
  const name = nameOf(sent.payee)
  const gone = `${Money.usdc(sent.amount)} to ${name} was already ordered, and I can’t take it back.`
  if (name !== nameOf(wanted.to))
    return {
      payments: [wanted],
      lead: `${gone} Only ${name} can return it: say “request ${sent.amount} from ${name}” for a link. This would be a second payment.`,
    }
  const short = Money.from(wanted.amount) - Money.from(sent.amount)
  if (short === 0n) throw new Question(`That is what you ordered: ${Money.usdc(sent.amount)} to ${name}.`)
  if (short < 0n)
    throw new Question(`${gone} To ask for the difference, say “request ${Money.format(-short)} from ${name}”.`)
  const sum = `${Money.display(Money.from(wanted.amount))} less ${Money.display(Money.from(sent.amount))}`
  return { payments: [{ ...wanted, amount: Money.format(short), sum }], lead: `${gone} This pays the difference.` }
}
