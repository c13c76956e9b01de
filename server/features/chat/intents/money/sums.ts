import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Amount from '../../../../../shared/reading/amount.ts'
import { Question } from '../../../intent/grammar/question.ts'
import * as Slot from '../../../intent/slot.ts'

// Sums that are written out, such as "2000 minus 900" and "that times 12".

const NUMBER = String.raw`\$?\d+(?:,\d{3})*(?:\.\d+)?k?(?![\d%])`
const SIGNS = {
  '+': 'plus|\\+',
  '-': 'minus|less|take away|[-−]',
  '×': 'times|multiplied by|[x*×]',
  '÷': 'divided by|[/÷]',
}
const STEP = String.raw`\s*(${Object.values(SIGNS).join('|')})\s*(${NUMBER})`
const SUM = new RegExp(`(${NUMBER})?((?:${STEP}){1,12})`, 'i')

const Sign = z.enum(['+', '-', '×', '÷'])
const Sum = z.object({
  /** Without one, the sum goes on from the figure that was last shown. */
  first: f.amountOrZero.optional(),
  steps: z.array(z.object({ sign: Sign, amount: f.amountOrZero })),
})
export type Sum = z.infer<typeof Sum>

function amountOf(text: string): string {
  return Money.format(Amount.parse(text, { zero: true }))
}

/** It reads the text itself, since the amount reader takes "20 + 30" for one doubtful amount. */
export const sum = Slot.custom({
  schema: Sum,
  read({ line }) {
    const [, first, rest] = SUM.exec(line.text) ?? []
    if (!rest) return undefined
    if (/[()]/.test(line.text)) throw new Question('I can’t do brackets. Ask for one part at a time.')
    const steps = [...rest.matchAll(new RegExp(STEP, 'gi'))].map(([, word = '', amount = '']) => ({
      sign: Sign.options.find((sign) => new RegExp(`^(?:${SIGNS[sign]})$`, 'i').test(word)) ?? '+',
      amount: amountOf(amount),
    }))
    return { first: first && amountOf(first), steps }
  },
})

/** Multiplies and divides before it adds and takes away. */
export function describeSum(first: string, steps: Sum['steps']): string {
  let [done, term] = [0n, Money.from(first)]
  for (const { sign, amount } of steps) {
    const value = Money.from(amount)
    if (sign === '÷' && value === 0n) return 'I can’t divide by zero.'
    if (sign === '×') term = (term * value) / Money.UNIT
    else if (sign === '÷') term = (term * Money.UNIT) / value
    else [done, term] = [done + term, sign === '-' ? -value : value]
  }
  const total = done + term
  const written = steps.map(({ sign, amount }) => ` ${sign} ${Money.display(amount)}`).join('')
  return `${Money.display(first)}${written} is ${total < 0n ? 'minus ' : ''}${Money.usdc(Money.toCents(total < 0n ? -total : total))}.`
}
