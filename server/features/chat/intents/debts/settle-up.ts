import { z } from 'zod'
import * as Money from '../../../../../shared/money.ts'
import { payeeCards } from '../../../../actions/present.ts'
import { prepare } from '../../../../actions/submit.ts'
import { findParty } from '../../../debts/parties.ts'
import * as SettleUp from '../../../debts/settle-up.ts'
import { checkOrder } from '../../../intent/checks.ts'
import { examples } from '../../../intent/examples/index.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { without } from '../../../intent/grammar/tokens.ts'
import { HandOver } from '../../../intent/intent.ts'
import { Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import * as Schedules from '../../../schedules/schedules.ts'
import { assertMemoryOn } from '../../changes.ts'
import { olderNamesake } from '../../contacts.ts'
import { define } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'
import { ABOUT_DEBTS, ofThatDebt, personIn } from './context.ts'
import { assertNoRepaymentWaits, cardWith, recordShown } from './drafted.ts'
import { memo } from './memo.ts'
import { several, WHO, who } from './slots.ts'
import { partOfDebt } from './sum-slots.ts'
import { amountOrPart, partPattern, type Sum, totalOf } from './sums.ts'

/** `part` is a fraction of what is owed, or an amount. `of` is what was owed when its card was made. */
type Settling = { who: string; part?: string | undefined; of?: string }

const creditor = who('(with|pay|owe) [my|the] {@:noun}')

const RANK = '(small|smaller|smallest|little|big|bigger|biggest|large|larger|largest|old|older|oldest|overdue|other)'
const NOT_YET =
  '[,|.|-|and|but] ({known}|[the] (rest|others|other [one|ones|two])|everyone else) (can wait [a bit|for now|(till|until) ({future}|payday)]|later)'

/** "The smallest one" is not the debt with whoever was named last. */
function creditorIn(said: Said, name: string): string | undefined {
  if (!said.has(name) && said.has('picked'))
    throw new Question('Whom do you want to settle up with? Give me their name, or say “settle up with Priya and Raj”.')
  return creditor.read(said, name)
}

export const settleUp = define({
  kind: 'pay',
  name: 'settleUp',
  help: { group: 'Debts', label: 'Settle up', say: 'settle up with Priya' },
  examples: examples.settleUp,
  slots: {
    /** It comes first, since "the 2 small ones" holds neither a name nor an amount. */
    picked: Slot.flag(
      `[the|my|those] ([{count}] ${RANK} [{count}] (one|ones|debt|debts)|{count} (debts|of (them|those)))|the ([{count}] (smaller|smallest|bigger|biggest|larger|largest|older|oldest)|(smallest|biggest|largest|oldest) (two|three))`,
    ),
    who: Slot.required(several({ ...creditor, read: creditorIn }), 'Whom do you want to settle up with?'),
    payee: Slot.custom({ schema: Party, read: (said) => Slot.orNothing(() => said.partyIfAny('who')) }),
    part: partOfDebt,
    amount: Slot.amount(),
    /** Set where the amount goes towards the debt that the conversation is on. */
    towards: {
      ...Slot.flag(),
      read: (said) => said.has('sequel') || said.has('towards') || undefined,
      find: ['(@: (of|towards|toward|off) (it|that|what i owe|(the|my) (debt|loan)))'],
    } as Slot.Slot<true>,
    memo,
    /** The due date of the debt that was last spoken of, where it is to be paid then. */
    on: Slot.custom({ schema: z.iso.date(), read: () => undefined }),
  },
  patterns: [
    `(unsure: settle [up]|square up|get even|call it even) [with (${WHO}|both [of them]|everyone|them (both|all))]`,
    `(unsure: pay|send) (${WHO} [back] (what|whatever|everything|all) i owe [her|him|them]|[off|back] (what|everything) i owe ${WHO})`,
  ],
  sequels: [
    {
      after: ['iOwe'],
      pattern:
        '(pay|send|schedule) (it|that|{pronoun}) ((on|for|by) (the|its) due (date|day)|when (it is|its) due|on the day [it is due]) [[,] [and] not (before|now|yet)]',
      carry: (slots) =>
        slots.due && slots.amount
          ? { who: slots.who, amount: totalOf(slots as Sum), memo: slots.memo, on: slots.due }
          : undefined,
    },
    { after: ['iOwe'], pattern: 'pay {who:known} [back] [now]', carry: () => ({}) },
    {
      after: ['iOwe', 'splitBill', 'listDebts'],
      pattern: 'pay ({who:known}|{who:pronoun}) [back] [for (it|that|both|everything|all of it)] [now]',
      carry: (slots, { who }) => (who && (slots.payer ?? slots.who) === who ? {} : undefined),
    },
    {
      after: ['iOwe', 'splitBill', 'listDebts'],
      pattern: '[just] (pay (it|that|{pronoun}) [back|off]|send (it|that|{pronoun} my (share|half|part))) [now]',
      carry: (slots) =>
        slots.payer || (slots.who && (slots.amount || slots.direction !== 'in')) ? { who: personIn(slots) } : undefined,
    },
    {
      after: ABOUT_DEBTS,
      pattern:
        '[just] (pay|send|give) ({who:known}|{who:pronoun}) [back] (the (rest|remainder|difference|balance|lot)|what is left|my (share|half|part|bit)) [back] [now]',
      carry: ({ payer, direction, others }) => (direction === 'in' || (others && !payer) ? undefined : {}),
    },
    ofThatDebt('[just] (pay|send) the (difference|rest|remainder) [now]', [
      'iOwe',
      'owedToMe',
      'listDebts',
      'debtRepaid',
    ]),
    {
      after: ['iOwe'],
      pattern:
        '[just] (pay|send) ({who:known}|{who:pronoun}) (all of (it|that)|it all|both|the (total|whole lot)) [back] [now]',
      carry: (slots, { who }) => (who && slots.who === who ? {} : undefined),
    },
    {
      after: ['iOwe', 'splitBill', 'listDebts'],
      pattern:
        '[just] (pay|send|give) ({who:known}|{who:pronoun}) [back] {amount} (of|towards|toward|off) (it|that) [back] [now|today]',
      carry: (slots, { who }) => (who && (slots.payer ?? slots.who) === who ? {} : undefined),
    },
    {
      after: ['iOwe'],
      pattern: '[just] (pay|send|give) ({who:known}|{who:pronoun}) (back {amount}|{amount} back) [now|today]',
      carry: (slots, { who }) => (who && slots.who === who ? {} : undefined),
    },
    ofThatDebt('i can (do|manage|pay|send|give) [{pronoun}] {amount} [back] (now|today|right now)', ['iOwe']),
    // After a question that named nobody, a pronoun is still the person who was last spoken of.
    {
      after: ['listDebts', 'settleUp'],
      pattern: `[just] (pay ({who:known} (back|off)|(back|off) {who:known})|(settle|clear) {who:known}) [first] [now|today] [${NOT_YET}]`,
      carry: () => ({}),
    },
    {
      after: ['listDebts'],
      pattern: `[just] pay ({who:pronoun} [back|off] [now]|{who:known} (first [${NOT_YET}]|[now|today] ${NOT_YET}))`,
      carry: () => ({}),
    },
    ofThatDebt(
      `[i (would like to|want to|can|will)] (pay|send|give|do|manage) [{pronoun}] [back] ([the first] ${partPattern('part')}|the first {amount}|{amount} of (it|that)) [of (it|that)] [back] [now|today|up front|upfront] [[,|and] [the] rest {phrase}|so {phrase}]`,
      ['iOwe', 'splitBill', 'editDebt', 'listDebts'],
    ),
  ],
  check: (line, ranges, found) => checkOrder(line, without(ranges, found.picked ?? []), found),
  // "Settle up with Bob, it's 27" names its own amount, and so is an ordinary payment.
  resolve({ who, payee, amount, part, memo, towards, on }, { memories }): Settling | HandOver {
    if (!amount) return { who, part }
    if (towards && !part && !on) return { who, part: amount }
    const { fits, sure } = Contacts.find(who, memories)
    const to = payee ?? (sure && !fits[1] ? fits[0] : undefined)
    if (!to) throw new Question(`${who} is not a saved contact yet, so I have no address to pay.`)
    const order = { payee: to, amount: totalOf({ amount, part }), memo }
    return on ? new HandOver('schedule', { ...order, when: { date: on } }) : new HandOver('pay', order)
  },
  needsTap: async () => true,

  describe: (turn, { who, part }) =>
    cardWith(turn, who, async (turn) => {
      assertMemoryOn(turn)
      const { at } = turn
      await assertNoRepaymentWaits(at, who)
      const standing = await SettleUp.standingWith(at, await findParty(at, who))
      SettleUp.assertSettles(standing)
      const { name, address: to, youOwe, owedToYou } = standing
      const amount = part ? amountOrPart(standing.amount, part) : standing.amount
      if (amount > standing.amount)
        throw new Question(
          `That is more than the ${Money.usdc(standing.amount)} that you owe ${name}, so I paid nothing. To send it anyway, say “pay ${name} ${Money.format(amount)}”.`,
        )
      const reply = `You owe ${name} ${Money.usdc(youOwe)}${owedToYou > 0n ? `, and they owe you ${Money.usdc(owedToYou)}` : ''}.`
      if (amount === 0n || !to) return { reply, summary: `Set off ${Money.usdc(youOwe)} each way? Nothing is paid.` }
      const older = await olderNamesake(at, { name, address: to })
      const scheduled = (await Schedules.all(at)).find((one) => one.to === to && one.nextAt !== null)
      const cautions = [
        scheduled && `A schedule pays ${name} ${Money.usdc(scheduled.amount)} too. If it is for this, stop it first.`,
        older && `Your older contact “${older.name}” is at ${older.address}.`,
        await SettleUp.cautionFor(at, standing),
      ]
      return {
        reply: `${reply} Nothing is paid until you confirm.`,
        summary: `Pay ${name} ${Money.usdc(amount)} ${amount < standing.amount ? `of the ${Money.display(standing.amount)} that you owe` : 'to settle up'}?`,
        ...(await payeeCards(at, [to]))(to),
        name,
        to,
        amount: Money.format(amount),
        memo: SettleUp.memoFor(standing),
        caution: cautions.filter(Boolean).join(' ') || undefined,
        ...(part && { args: { who, part, of: Money.format(standing.amount) } }),
      }
    }),

  async act(turn, { who, of }) {
    const { context, caller, at, key } = turn
    // It is always a draft, and only what that showed is paid.
    const { to, amount = '0' } = (await Drafts.get(at, key)).content.card
    if (to) await prepare(context, at.owner)
    return turn.once(async (tx) => {
      await recordShown(tx, key, who)
      const party = await findParty(tx, who)
      const { summary, payment } = await SettleUp.settleUp(context, tx, caller, {
        party,
        shown: { to, amount },
        of,
      })
      return { reply: summary, payments: payment ? [payment.id] : [] }
    })
  },
})
