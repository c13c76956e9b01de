import { z } from 'zod'
import * as f from '../api/fields.ts'
import * as Money from '../money.ts'
import * as Name from '../reading/name.ts'
import { defineRule, named, single } from './kind.ts'

function raises(old = '0', next = '0'): boolean {
  return Money.from(next) >= Money.from(old)
}

export const reserve = defineRule({
  subject: single,
  value: z.strictObject({ amount: f.amountOrZero }),
  describe: (next) => (next ? `Keep ${Money.usdc(next.amount)} in reserve` : 'Keep no reserve'),
  tightens: (old, next) => raises(old?.amount, next?.amount),
  form: {
    section: 'How much',
    input: 'amount',
    title: () => 'Reserve',
    about: () => 'A payment that would leave less than this in the vault waits for your signature.',
    unset: 'None',
  },
})

/** What is set aside for a goal is guarded like the reserve; the rest of a goal changes no verdict. */
export const goal = defineRule({
  subject: named,
  value: z.strictObject({
    name: f.line(80),
    target: f.amount.optional(),
    date: z.iso.date().optional(),
    setAside: f.amountOrZero.default('0'),
  }),
  describe(next, subject, wording) {
    if (!next) return `Forget the goal "${subject}" and release what is set aside for it`
    const target = next.target ? ` ${Money.usdc(next.target)}` : ''
    const date = next.date ? ` by ${wording.date(next.date)}` : ''
    const was = Name.key(next.name) === Name.key(subject) ? '' : ` (first named "${subject}")`
    return `Save${target} for "${next.name}"${was}${date}, with ${Money.usdc(next.setAside)} set aside`
  },
  tightens: (old, next) => raises(old?.setAside, next?.setAside),
  restricts: ({ setAside }) => setAside !== '0',
  form: 'elsewhere',
})
