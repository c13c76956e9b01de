import { setImmediate } from 'node:timers/promises'
import { MAX_PAYMENTS, type Payment } from '../../../../shared/api/payments.ts'
import * as Money from '../../../../shared/money.ts'
import { list } from '../../../../shared/words.ts'
import type { Request } from '../../../actions/order.ts'
import { payeeCards, present } from '../../../actions/present.ts'
import { submit } from '../../../actions/submit.ts'
import { checkOrder } from '../../intent/checks.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import { HandOver } from '../../intent/intent.ts'
import { EACH_TIME } from '../../intent/order-repeats.ts'
import { nameOf } from '../../intent/party.ts'
import { pin } from '../../names/pin.ts'
import { locate } from '../../names/request.ts'
import { advise } from '../ask-model.ts'
import { define, type Turn } from '../definition.ts'
import { who } from '../words.ts'
import { cautions, unsignedSchedules } from './cautions.ts'
import { INSTALMENT, laterPart } from './instalments.ts'
import { CHAIN, MEMO } from './memo.ts'
import { MISTAKES, mistake, putRight } from './mistakes.ts'
import { FROM_GOAL, type Order, PEOPLE, toOrder } from './order.ts'
import { GO } from './phrases.ts'
import { describeSchedule, offerSchedule, type Scheduled } from './schedules/offer.ts'
import { REGULAR } from './sum-wordings.ts'
import { SUM, shown } from './sums.ts'
import { toldSlots } from './told-order.ts'
import { WHEN } from './when.ts'

const PAY = '(pay [back]|send [over]|transfer|wire|give|tip|repay|reimburse|refund|remit)'
const PAYMENT = '(make|do|send|initiate|start) [a|another] [money] (payment|transfer)'
const VERB = `(${PAY}|${PAYMENT} [of|for])`
const DUES = 'rent|salary|wages|allowance|pocket money|tuition|subscription'
export const BILL = `[my|the] (memo: ${DUES}|invoice|bill)`
/** To send somebody an invoice or a bill is to ask them for money, so only "pay" goes with those. */
const SENT = `[my|the] (memo: ${DUES})`
export const TO = "(to|->|→) [the] [address|wallet] [:] {payee} ['s (wallet|address|account)]"
const ACCOUNT = '[my|the] ((savings|checking|bank) [account]|account|vault|wallet)'
const AMOUNT =
  '[another|exactly|(unsure: like|about|around|roughly|the (other|remaining|extra|last))] {amount} [more] [of [the] [erc20|erc-20] token (usdc|{token:address})]'
export const TAIL = `([back] [from (my|the) vault|${FROM_GOAL}] [${CHAIN}] [${WHEN}] [${MEMO} [${FROM_GOAL}] [[,] ${WHEN}] [${CHAIN}]]
  |[for {memo:thing}] ${WHEN} [for {memo:thing}] [,|.|:|-] (unsure: {amount} ${EACH_TIME}))`

/** What stands before a list: "pay three people", "paying the crew for the shoot". */
const HEADING = `(pay|paying|reimburse) ([my|the|these] ({count}|a few|some) {word}|[my|the|these|some] ${PEOPLE}|these|the following) [back|please] [for {thing}|for (the|my|our) {thing}]`

const ORDERS = [
  `${PAY} [to] {payee} [back] [:] ${AMOUNT}`,
  `${VERB} ${AMOUNT} [over|back] ${TO}`,
  `${VERB} [it|that|[some] (money|funds|usdc)] ${TO} [[of|for] ${AMOUNT}]`,
  `${PAY} {payee} [for] ${SUM} [{memo:name}]`,
  `${VERB} ${SUM} [[{memo:name}] ${TO}]`,
  `${PAY} ({payee:known} (${REGULAR}|(the|my) (regular: (memo: (what: rent))))|${REGULAR} [${TO}])`,
  `[my|the|our] {memo:thing} (unsure: is|costs) {amount} [${WHEN}] [,|.] [and] [please|(can|could) you] ((pay|send) (it|that)|[it] goes) to {payee:known}`,
  `[${PAY}] [{payee:known}|{payee:pronoun}] (${AMOUNT}|${SUM}) [${TO}] ${INSTALMENT} ${WHEN}`,
  `${PAY} ({payee} {whole:amount}|{whole:amount} ${TO}) [for {memo:phrase}] [,|:] ((sum: [a] (share: half|third|quarter))|{amount}) ${INSTALMENT} ${WHEN}`,
  `send ${AMOUNT} {payee:known} 's way`,
  `${PAY} {payee:known} [back] [for {memo:phrase}] [,|.] (unsure: it (was|came to)) ${AMOUNT}`,
  `(unsure: take|withdraw|pull|draw) [out] ${AMOUNT} [(from|out of) ${ACCOUNT}] [,] and (${PAY}|put|deposit|move) (it|that) (to|in|into) {payee:known} ['s ${ACCOUNT}]`,
  `${PAY} {payee} (, {payee})* [,] and {payee} ${AMOUNT} each`,
  `${PAY} ${AMOUNT} (each to|to each of) {payee} (, {payee})* [,] and {payee}`,
  `(unsure: ${PAY}) (both {payee:known} and {payee:known} ${AMOUNT} [each]|{payee:known} ([,] {payee:known})* [,] [and] {payee:known} ${AMOUNT} each
    |${AMOUNT} (each to|to each of|to both) {payee:known} ([,] {payee:known})* [,] [and] {payee:known})`,
  `(unsure: ${PAY}) {payee:known} ['s] [for] (memo: invoice [#] {count}) (,|:|-|for) ${AMOUNT}`,
  ...[
    [PAY, SENT],
    ['pay', BILL],
  ].flatMap(([verb, bill]) => [
    `${verb} (${bill} [of] ${AMOUNT}|${AMOUNT} [in|of] ${bill}) to {payee:known}`,
    `${verb} {payee:known} (${bill} [of] ${AMOUNT}|${AMOUNT} ${bill})`,
  ]),
  `${PAY} {payee:known} [back|[some] (money|usdc)]`,
  `pay ${BILL} [[of] ${AMOUNT}]`,
  'pay {payee} [back]',
  `${VERB} ${AMOUNT}`,
  `(pay|send|transfer) [some] (money|funds|usdc|someone|somebody)|pay [:]|${PAYMENT}`,
  `(negated: do not) ${PAY} ({payee:known} [${AMOUNT}]|${AMOUNT} to {payee:known})`,
  `(unsure: ${HEADING}) [${WHEN}] [:|,|-|.] {payee:known} [:|gets] ${AMOUNT}`,
  `{payee:known} (unsure: will|should|is to) (receive|get) ${AMOUNT}`,
  `(unsure: {start}) ({payee:known} ([:|,] ${AMOUNT}|{end}|${WHEN}|${MEMO})|${AMOUNT} (to|for) {payee:known})`,
]

/** `lead` goes above the draft. `later` is the second part of "60 now and 40 on Friday". Both are on one draft, and so stand or fall together. */
type Orders = { payments: Order[]; later?: Scheduled | undefined; lead?: string | undefined }

async function requestsOf(turn: Turn, { payments }: Orders): Promise<Request[]> {
  const requests: Request[] = []
  for (const { to, amount, memo, goal } of payments)
    requests.push({
      kind: 'payment',
      ...(await locate(turn, to)),
      amount: Money.from(amount),
      memo,
      detail: goal && { goal },
    })
  return requests
}

async function cautionFor({ at }: Turn, { payments }: Orders): Promise<string> {
  const payees = payments.map(({ to }) => to)
  return `${await cautions(at, payees)} ${await unsignedSchedules(at, payments)}`.trim()
}

/** One line for the payments that met the same fate for the same reasons. */
function tell(payments: Payment[]): string[] {
  const groups = new Map<string, string[]>()
  for (const { verdict, reasons, note, ...payment } of payments) {
    const key = JSON.stringify([
      verdict,
      verdict === 'approve' ? note : reasons.map(({ message }) => message).join(' '),
    ])
    groups.set(key, [...(groups.get(key) ?? []), `${Money.usdc(payment.amount)} to ${who(payment)}`])
  }
  return [...groups].map(([key, each]) => {
    const [verdict, why] = JSON.parse(key)
    const [what, is] = [list(each), each.length > 1 ? 'are' : 'is']
    if (verdict === 'deny') return `I can’t pay ${what}. ${why}`
    if (verdict === 'hold') return `${what} ${is} waiting for you. ${why}`
    return why ? `${what} ${is} within your rules. ${why}` : `Sending ${what}.`
  })
}

function tellOfGoals(payments: Payment[]): string[] {
  const lines = payments.flatMap(({ goal, verdict }) => {
    if (!goal || verdict === 'deny') return []
    return verdict === 'hold'
      ? `Approving it also lowers ${goal}.`
      : `Once it is paid, I’ll ask you to sign for lowering ${goal}.`
  })
  return [...new Set(lines)]
}

export const pay = define({
  name: 'pay',
  kind: 'pay',
  help: { group: 'Paying', label: 'Pay someone', say: 'pay Alice 60 for lunch', first: true },
  examples: examples.pay,
  shownBy: 'paymentStatus',
  slots: { ...toldSlots, mistake },
  sequels: [
    MISTAKES,
    {
      after: ['pay'],
      pattern: '(do|send|pay) (it|that|him|her|them) again|again',
      carry: (slots) => (slots.payee && slots.amount && !slots.when ? slots : undefined),
    },
    {
      after: ['pay', 'history'],
      pattern: '[send|pay] (sum: (past: [the] same as last (time|month|week)))',
      carry: ({ payee, memo }) => (payee ? { payee, memo } : undefined),
    },
    {
      after: ['history', 'paymentStatus', 'why'],
      pattern: `(send|pay|give) ({payee:known}|{payee:pronoun}) (the same|that) [amount|much] [again] [[,] ${MEMO}]`,
      carry: () => ({}),
    },
    { after: ['afford'], pattern: GO, carry: ({ payee, amount }) => (payee && amount ? { payee, amount } : undefined) },
  ],
  patterns: [`[${WHEN} [,]] (${ORDERS.join('|')}) ${TAIL}`],
  continuations: [
    `(correction: (no|actually|sorry|wait|oops|,)* (make (it|that)|change (it|that|the amount) to|i (mean|meant)|it should be)|(no|actually|sorry) [,] [to])
      ({amount} [${TO}]|{payee:known} [{amount}]|${WHEN}) [instead]`,
    `[${PAY} [it]] [to] ({amount} [${TO}]|{payee:known} [{amount}]) (correction: instead)`,
    '(unsure: {payee:known} [gets] (alike: the same)|(alike: [the] same) (to|for) {payee:known})',
    // A date comes first, or "4 March" would be 4 USDC in March.
    `[(unsure: it is (due|not due (until|till)))] ${WHEN}|[(unsure: both|all) [of them]] ${MEMO}|${CHAIN}`,
    `({payee} [:] ${AMOUNT}|{payee:known} (unsure: gets) ${AMOUNT}|${AMOUNT} ${TO}|[it is|the amount is] ${AMOUNT}|[to|it is|the address is] {payee:known}) ${TAIL}`,
  ],
  check: checkOrder,
  whenAsked: 'afford',
  // Once a payment has left, only its note in the ledger can change.
  correct({ payee, amount, instalment, when = 'now' }, wanted) {
    if (instalment) return new HandOver('pay', { ...wanted, instalment: { closed: true } })
    if (when !== 'now') return new HandOver('changeSchedule', { payee, amount: wanted.amount, when: wanted.when })
    const same = wanted.amount === amount && nameOf(wanted.payee) === nameOf(payee)
    if (same && wanted.when && wanted.when !== 'now') return new HandOver('schedule', wanted)
    return same && wanted.memo ? new HandOver('correctEntry', { was: amount, about: wanted.memo }) : undefined
  },

  follow: (before, said) => ({ ...before, ...said, ...((said.amount ?? said.payee) && { mistake: said.mistake }) }),
  redrafts: ({ mistake, payee, amount }, other) => (mistake && other.check ? { payee, amount } : undefined),

  resolve({ instalment, mistake, ...slots }, scene): Orders | HandOver {
    if (mistake && !slots.when) return putRight(mistake, toOrder(slots))
    const when = slots.when === 'now' ? undefined : slots.when
    if (!instalment) return when ? new HandOver('schedule', slots) : { payments: [toOrder(slots)] }
    const later = laterPart(instalment, slots.amount, scene)
    const lead = `The other ${Money.usdc(later.amount)} has no date, so I leave it out: tell me when to pay it.`
    if (!slots.when) return { payments: [toOrder(slots)], lead }
    if (!when || (when.every && !instalment.amount))
      throw new Question('I can’t tell when the rest is due, so I paid nothing. Say it again with one date.')
    return { payments: [toOrder(slots)], later: { ...toOrder({ ...slots, ...later }), when } }
  },

  combine(all) {
    if (all.length > MAX_PAYMENTS)
      throw new Question(`One order can hold at most ${MAX_PAYMENTS} payments. To pay more at once, say “pay a sheet”.`)
    if (all[1] && all.some(({ later }) => later))
      throw new Question('I paid none of those. Give a payment in two parts a message of its own.')
    return { payments: all.flatMap(({ payments }) => payments), later: all[0]?.later, lead: all[0]?.lead }
  },

  needsTap: async (turn, args) => Boolean(await cautionFor(turn, args)),

  async describe(turn, args) {
    const requests = await requestsOf(turn, args)
    const cardOf = await payeeCards(
      turn.at,
      requests.map(({ to }) => to),
    )
    const payments = requests.map(({ to, amount, memo, name }, index) => {
      const [card, said] = [cardOf(to), args.payments[index]?.to]
      return {
        to,
        amount: Money.format(amount),
        memo,
        ...card,
        name: name ?? (said && 'name' in said ? said.name : undefined) ?? card.name,
      }
    })
    const each = payments.map(({ name, to, amount }, index) => {
      const { sum, goal } = args.payments[index] ?? {}
      return `${name ?? to} ${shown(amount, sum)}${goal ? ` from ${goal.name}` : ''}`
    })
    const later = args.later ? ` now, and schedule ${await describeSchedule(turn, args.later)}` : ''
    // The card of one payment shows its amount in place of the summary, so the working goes in the reply.
    const [only] = payments.length === 1 && !later ? args.payments : []
    const total = Money.usdc(Money.sum(requests.map(({ amount }) => amount)))
    const working = only?.sum && `I make that ${shown(only.amount, only.sum)}.`
    const lead = args.lead ?? (payments[1] ? `That is ${total} in all.` : working)
    return {
      ...(lead && { reply: `${lead} Nothing happens until you confirm.` }),
      summary: `Pay ${list(each)}${later}?`,
      caution: (await cautionFor(turn, args)) || (await advise(turn, payments)),
      ...(only ? payments[0] : { payments }),
    }
  },

  async act(turn, args) {
    const { context, caller, key } = turn
    // The schedule comes first, so that nothing is paid if it is refused.
    const later = args.later && (await offerSchedule(turn, args.later))
    const actions = await submit(context, caller, { key, requests: await requestsOf(turn, args) })
    // SQLite never yields, and the broadcast should leave before the reply is put together.
    await setImmediate()
    const pinned = await pin(context, caller, actions)
    const payments = await present(context, caller, actions)
    return {
      reply: [...tell(payments), ...tellOfGoals(payments), ...pinned.notes, ...(later ? [later.reply] : [])].join('\n'),
      payments: payments.map(({ id }) => id),
      proposals: [...pinned.proposals, ...(later?.proposals ?? [])],
      prompts: payments.some(({ reasons }) => reasons.some(({ code }) => code === 'NO_VAULT')) ? ['open:vault'] : [],
    }
  },
})
