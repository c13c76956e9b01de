import type { DebtRequest } from '../../../../../shared/api/debts.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { get } from '../../../../actions/list.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Handler } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { once } from '../../once.ts'
import type { Order } from '../order.ts'
import { pay } from '../pay.ts'
import { DUE, due } from './dates.ts'
import { memo } from './memo.ts'
import { draftOf, ONE_DUE_DATE } from './record.ts'
import { amount, FOR, WHO, who } from './slots.ts'
import { sumSlots } from './sum-slots.ts'

export type Lending = { payments: Order[]; loan: DebtRequest }

const paying = pay as Extract<Handler<unknown>, { act: unknown }>

export const lend = define({
  kind: 'pay',
  name: 'lend',
  help: { group: 'Debts', label: 'Lend money', say: 'lend Alice 40 until Friday' },
  examples: examples.lend,
  shownBy: 'listDebts',
  slots: {
    due,
    instalment: sumSlots.instalment,
    repays: Slot.flag(
      'i [still] (owe|borrowed)|(lent|loaned|spotted) me|(pay|paying) ({known}|{pronoun}) back|repay ({known}|{pronoun})',
    ),
    done: Slot.flag('sent|gave|paid|lent|loaned|transferred|wired|spotted|fronted'),
    amount: Slot.required(amount, 'How much do you want to lend?'),
    who: Slot.required(who('(lend|loan|spot|front|send|to) [my] {@:noun}'), 'Whom do you want to lend it to?'),
    memo,
  },
  patterns: [
    `(unsure: lend|loan|spot|front) ({who:known}|{who:pronoun}) {amount} ${FOR} ${DUE}`,
    `(unsure: lend|loan) {amount} to {who:known} ${FOR} ${DUE}`,
    `(unsure: send|pay|give) ${WHO} {amount} ${FOR} [,|and] (as a loan|it is a loan|[remember|note] [that] (he|she|they) (owes|owe) me [it|that|back]) ${DUE}`,
  ],
  resolve(
    { who, amount, memo, due, repays, done, instalment },
    { memories },
  ): (Lending & { remark?: string }) | HandOver {
    // Money that has gone already is not sent again.
    if (done && !repays) return new HandOver('owedToMe', { who, amount, memo, due, instalment, loan: true })
    const { fits, sure } = Contacts.find(who, memories)
    const [to, another] = fits
    if (!to || another || !sure)
      throw new Question(
        `I have no contact “${who}” to pay. Say “${who} is 0x…” first or, if they have the money already, “lent ${who} ${amount}”.`,
      )
    if (repays) return new HandOver('pay', { payee: to, amount, memo })
    return {
      payments: [{ to, amount, memo }],
      loan: { direction: 'in', kind: 'loan', name: to.name, amount, memo, due },
      ...(instalment && { remark: ONE_DUE_DATE }),
    }
  },
  needsTap: async () => true,

  async describe(turn, { payments, loan }) {
    assertMemoryOn(turn)
    const until = loan.due ? `, until ${Dates.format(loan.due)}` : ''
    return {
      ...(await paying.describe(turn, { payments })),
      summary: `Pay ${loan.name} ${Money.usdc(loan.amount)} as a loan${until}? I’ll then offer to record what they owe you.`,
    }
  },

  // The payment may yet be held or fail, so the debt gets a card of its own.
  async act(turn, { payments, loan }) {
    const { context, at, key, text } = turn
    const paid = await paying.act(turn, { payments })
    const [id] = paid.payments ?? []
    if (!id || (await get(at, id)).status === 'denied') return paid
    const intent = { intent: 'owedToMe', kind: 'record', certainty: 'guess', args: loan }
    const content = { intent, card: await draftOf(turn, loan), text, names: [] }
    const draft = await once(context, at.owner, `loan:${key}`, (tx) => Drafts.make(tx, `loan:${key}`, content))
    return { ...paid, reply: `${paid.reply}\nOnce it has gone, confirm the loan.`, drafts: [draft] }
  },
})
