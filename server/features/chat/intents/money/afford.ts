import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import * as f from '../../../../../shared/api/fields.ts'
import { type Coming, FORECAST_DAYS, MAX_FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import { preview } from '../../../../actions/judge.ts'
import * as Memories from '../../../../memory/memories.ts'
import { forecast } from '../../../forecast/forecast.ts'
import { isSaving, total } from '../../../forecast/project.ts'
import type { Scene } from '../../../intent/context.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import type { Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { locate } from '../../../names/request.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { CLAIMS, describeExpected, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { deadline } from '../personal/deadline.ts'
import { financesOf } from './finances.ts'
import { type Price, priceOf } from './price.ts'
import type { Period } from './rates.ts'
import { describeRepeating, describeWait } from './repeating.ts'
import { describeSpendable } from './spendable.ts'
import { type Flow, gain, waitingFlows, within } from './supposing.ts'

const MONEY = '[money|usdc|cash|funds]'
const CAN_I = '((can|could|should|may|shall) (i|we)|is it ok (to|if i)|would it be ok to)'

type Saving = Memories.Typed<'goal' | 'reserve'>
type Asked = {
  amount?: string | undefined
  what?: string | undefined
  payee?: Party | undefined
  every?: Period | undefined
  /** Other prices to be paid as well. */
  plus?: string[] | undefined
  /** How many of the thing, and over how many months. */
  quantity?: number | undefined
  months?: number | undefined
  date?: string | undefined
  gain?: Flow | undefined
  /** Set when the price is the figure that was just shown. */
  that?: true | undefined
  when?: true | undefined
}

/** The money that a price is held against: what there is, and what else has a claim on it. */
type Funds = {
  amount: bigint
  by?: string | undefined
  where: 'vault' | 'ledger'
  owed: Coming[]
  kept: bigint
  purposes: string[]
}

/** "The laptop" is the goal "new laptop", but with a price of its own it may be something else. */
function goalFor({ what = '', amount }: Asked, savings: Saving[]): Memories.Typed<'goal'> | undefined {
  const goals = what ? savings.filter((memory) => memory.kind === 'goal') : []
  return (
    goals.find(({ subject }) => ` ${Name.key(what)} `.includes(` ${subject} `)) ??
    goals.find(({ value }) => !amount && ` ${Name.key(value.name)} `.includes(` ${Name.key(what)} `))
  )
}

function describeFit({ amount: price, due }: Price, { amount, by, where, owed, kept, purposes }: Funds): string {
  const [scheduled, is] = [total(owed), `is ${dueOrScheduled(owed)}`]
  const others = `${Money.usdc(scheduled)} ${due ? `of other payments ${is} by then` : `${is} ${by ? `by ${Dates.format(by)}` : `in the next ${FORECAST_DAYS} days`}`}`
  if (price > amount)
    return `Not yet: your ${where} has ${Money.usdc(amount)}, which is ${Money.display(price - amount)} short.`
  if (price > amount - scheduled)
    return `Not as things stand: your ${where} has ${Money.usdc(amount)}, but ${others}, which leaves you ${Money.display(price + scheduled - amount)} short.`
  if (price > amount - scheduled - kept)
    return `Only by dipping into the ${Money.usdc(kept)} set aside${purposes[0] ? ` for ${list(purposes)}` : ''}. You have ${Money.usdc(Money.left(amount, kept + scheduled))} free.`
  const yes = `Yes: ${Money.usdc(price)} would leave ${Money.display(amount - price)} in your ${where}.`
  if (scheduled > 0n) return `${yes} Of that, ${others}.`
  return by ? `${yes} Nothing else is due by ${Dates.format(by)}.` : yes
}

type Claims = Omit<Funds, 'amount' | 'where'> & { expected: string | undefined }

/** What else the forecast needs the money for: up to the price's own date if it has one, or else for 30 days. */
async function claimsBeside(
  turn: Turn,
  { due }: Price,
  savings: Saving[],
  goal?: Memories.Typed<'goal'>,
  by?: string,
): Promise<Claims> {
  const today = todayOf(turn)
  const until = due ? (due.date ?? today) : by
  const ahead = await forecast(
    turn.at,
    until ? Math.min(Math.max(0, Calendar.daysBetween(today, until)), MAX_FORECAST_DAYS) : undefined,
  )
  // What is set aside for a goal is there to buy it.
  const weekly = ahead.due.items.filter((item) => isSaving(item) && item.id !== goal?.subject)
  const kept =
    Money.from(ahead.reserve) + Money.left(Money.from(ahead.setAside), Money.from(goal?.value.setAside ?? '0'))
  const purposes = savings.flatMap((memory) => {
    if (memory.kind === 'reserve') return memory.value.amount === '0' ? [] : 'your reserve'
    const holds = memory.value.setAside !== '0' || weekly.some(({ id }) => id === memory.subject)
    return memory !== goal && holds ? memory.value.name : []
  })
  return {
    owed: outgoing(ahead).filter((item) => !isDeepStrictEqual(item, due)),
    by,
    kept: kept + total(weekly),
    purposes,
    expected: describeExpected(turn, ahead),
  }
}

async function verdictFor(turn: Turn, payee: Party, amount: bigint): Promise<string> {
  const request = { kind: 'payment', ...(await locate(turn, payee)), amount } as const
  const { verdict, reasons } = await preview(turn.context, turn.caller, request)
  const lead = { approve: 'I would pay it without asking.', hold: 'I would ask you first.', deny: 'I couldn’t pay it.' }
  return [lead[verdict], ...reasons.map(({ message }) => message)].join(' ')
}

/** The whole price, with its sum in words where it has several parts. */
function priced(each: string, { quantity = 1, plus = [] }: Asked): Price {
  const amount = Money.from(each) * BigInt(quantity) + Money.sum(plus.map(Money.from))
  const parts = [...plus.map(Money.display), `${quantity > 1 ? `${quantity} × ` : ''}${Money.display(each)}`]
  return amount === Money.from(each)
    ? { amount }
    : { amount, source: `${parts.join(' + ')} makes ${Money.usdc(amount)}.` }
}

async function answer(turn: Turn, asked: Asked): Promise<Outcome> {
  const { what, payee } = asked
  const savings = turn.memoryOff ? [] : await Memories.list(turn.at, ['goal', 'reserve'])
  const finances = await financesOf(turn)
  const goal = goalFor(asked, savings)
  const thing = what ?? (payee && 'name' in payee ? payee.name : undefined)
  const known = asked.amount || !thing ? undefined : await priceOf(turn, thing)
  const shown = asked.that ? turn.before.shown?.amount : undefined
  const said = shown ?? asked.amount ?? (known?.due ? undefined : goal?.value.target)
  const more = known && asked.plus && priced(Money.format(known.amount), asked)
  const price = said
    ? priced(said, asked)
    : more
      ? { ...known, ...more, source: `${known.source} ${more.source}` }
      : known
  if (!price) {
    const question = { reply: `How much would ${thing ? `“${thing}”` : 'it'} cost?` }
    return finances.vault || finances.ledger !== undefined
      ? merge([await describeSpendable(turn, finances), question])
      : question
  }

  const { vault, available, ledger, budgets, stale } = finances
  const { every, months, gain } = asked
  const date = asked.date === todayOf(turn) ? undefined : asked.date
  const held = vault ? Money.from(available) : ledger
  if ((every || months) && held !== undefined && !turn.memoryOff) {
    const each = months && !every ? Money.toCents(price.amount / BigInt(months)) : price.amount
    const reply = await describeRepeating(turn, { amount: each, every: every ?? 'month', months, gain }, held)
    return { reply: [price.source, reply, ...stale].filter(Boolean).join(' ') }
  }
  const { expected, ...claims } = await claimsBeside(turn, price, savings, goal, date)
  const hoped = within(gain, date ? Calendar.daysBetween(todayOf(turn), date) : FORECAST_DAYS)
  const first = every && `That is due every ${every}, and I weigh only the first payment.`
  const lead = [price.source, first, gain && `Say that ${Money.display(hoped)} has come in.`]
  const hope = expected && !gain && `${expected}, which I haven’t counted.`
  const byLedger =
    ledger === undefined ? undefined : describeFit(price, { amount: ledger + hoped, where: 'ledger', ...claims })
  if (!vault) {
    const reply =
      byLedger ?? 'You have no vault yet, so I can’t tell. Tell me what you have, as in “I have 300 to start”.'
    return {
      reply: [...lead, reply, byLedger && hope].filter(Boolean).join(' '),
      prompts: byLedger ? [] : ['open:vault'],
    }
  }

  const funds = Money.from(available) + hoped
  const lines = [...lead, describeFit(price, { amount: funds, where: 'vault', ...claims })]
  if (asked.when && price.amount > funds && !turn.memoryOff) lines.push(await describeWait(turn, price.amount - funds))
  // A schedule is signed and a bill is paid elsewhere, so both are outside the budgets.
  const unbudgeted = price.due && price.due.kind !== 'debt'
  for (const budget of turn.memoryOff || unbudgeted || price.amount > funds ? [] : budgets) {
    const left = Money.left(Money.from(budget.amount), Money.from(budget.spent))
    if (price.amount > left)
      lines.push(`It is more than the ${Money.usdc(left)} left of your budget for the ${budget.period}.`)
  }
  if (payee && !price.due && price.amount <= funds && !stale[0])
    lines.push(await verdictFor(turn, payee, said && asked.plus ? Money.from(said) : price.amount))
  if (ledger !== undefined && !payee && !price.due)
    lines.push(`With the money that you’ve told me of, your ledger stands at ${Money.usdc(ledger)}.`)
  return { reply: [...lines, hope, ...stale].filter(Boolean).join(' ') }
}

function lastAsked({ last }: Scene): Asked | undefined {
  return last?.intent === 'afford' ? (last.frames[0]?.slots as Asked) : undefined
}

/** The other prices that were named or, after "also", those of the question before or of a draft. */
function otherPrices(said: Said): string[] | undefined {
  if (said.has('plus')) return said.each('plus').map((one) => one.amount('plus'))
  const { amount = waitingFlows(said.scene).cost?.amount, quantity = 1, plus = [] } = lastAsked(said.scene) ?? {}
  const isNew = said.has('what') || (said.has('amount') && Slot.orNothing(() => said.amount()) !== amount)
  return said.has('adds') && amount && isNew
    ? [...plus, Money.format(Money.from(amount) * BigInt(quantity))]
    : undefined
}

function resolve({ adds, ...said }: Asked & { adds?: true | undefined }, scene: Scene): Asked {
  const before = lastAsked(scene)
  const isSame = (!said.what || said.what === 'both') && !said.payee && !said.that
  // A question with no price of its own is still about the last one.
  if (before && isSame && (!said.amount || said.amount === before.amount)) return { ...before, ...said }
  const { cost } = waitingFlows(scene)
  if (cost && isSame && (said.amount ?? cost.amount) === cost.amount) return { ...cost, ...said }
  const { amount, period } = scene.figure ?? {}
  return isSame && period && amount === said.amount ? { every: period, ...said } : said
}

export const afford = define({
  kind: 'afford',
  name: 'afford',
  help: { group: 'Questions', label: 'See if I can afford something', say: 'can I afford 80?' },
  examples: examples.afford,
  method: `I hold the price against what is in your vault, less ${CLAIMS}. For something with a date of its own, I count only what is due by then. ${LEFT_OUT}`,
  slots: {
    gain,
    months: Slot.count(['[over|for|across] {@:count} (months|monthly (payments|instalments|installments))']),
    every: {
      ...Slot.choice({ day: 'day|daily', week: 'week|weekly|wk', month: 'month|monthly|mo', year: 'year|yearly|yr' }),
      find: ['(a|per|each|every|/) (@: day|week|wk|month|mo|year|yr)|(@: daily|weekly|monthly|yearly)'],
    },
    payee: Slot.payee(),
    date: {
      ...deadline,
      find: [
        '(by|in|on|before|until|till) {date}|{date:future}|(on|by) the {day:ordinal}|[at|by] [the] end of the (ending: month|year)|(next: next) (ending: week|month)',
      ],
    },
    quantity: Slot.count([
      '{@:count} ({noun}|days|hours|nights|weeks) (at|x) {amount:number} [each]|{@:count} {noun} [for|,] {amount:number} each',
    ]),
    amount: Slot.amount({ find: ['{@:price} [{what:noun}]'] }),
    plus: Slot.custom({
      schema: z.array(f.amount),
      scattered: true,
      read: otherPrices,
      find: [
        '(and|plus|after|on top of|as well as) [still|also|then] [pay|paying|cover|buy|get|make] [a|an|the|my|another] [{topic}] [is|of|for|at] {plus:number}',
      ],
    }),
    adds: Slot.flag('also|too|as well|on top|still|both|after that|plus'),
    that: Slot.flag('that (much|amount)'),
    when: Slot.flag('when|how long|how soon'),
    what: Slot.text([
      '[for|to|towards] [my|the] {@:goal}',
      '(a|an|my|the|afford|buy|get) [new|used] (@: [{topic}] {label} [{thing}])',
      '(for|on|afford|cover|buy|pay|make|[what|how] about) [a|an|my|the] [new] {@:topic}',
    ]),
  },
  sequels: [
    {
      after: ['pay', 'schedule', 'setGoal', 'addLead', 'addBill'],
      pattern: `(${CAN_I} [still|even] afford|(do|will) i have enough (for|to cover)) (it|that|this)`,
      carry: ({ amount, when }) => {
        const { every, interval = 1 } = (when ?? {}) as { every?: Period; interval?: number }
        return amount ? { amount, every: interval === 1 ? every : undefined } : undefined
      },
    },
    {
      after: ['afford'],
      pattern: `how (much|far) (am i|would i be) (short|off) [by]|how much more (do|would|will) i need|(how much|what) (would|will) (be|i have) left [over|after that|after]|(when: when|how soon) ${CAN_I} (afford|get|buy) it`,
      carry: (slots) => slots,
    },
  ],
  patterns: [
    '(do (i|we) have|have (i|we) got|can i (afford|cover)) (that: that much)',
    '(will (i|we) be|(am i|are we) [going to be|gonna be]) (ok|okay|fine|alright|good|covered) for [my|the|our] {what:topic} [this (week|month)|(next: next) (ending: week|month)]',
    `(${CAN_I} (afford [to (spend|buy|get)]|spend|buy)|(do|will) (i|we) have enough ${MONEY} (for|to (buy|spend|cover|pay))) ([a|an] {amount} [[on|for] [a|an|the] {what:topic}]|[a|an|my|the] [new] ({what:topic}|{what:goal}) [(for|at) {amount}])`,
    `(${CAN_I} [afford to]|do (i|we) have enough ${MONEY} to|what if i|what (happens|would happen) if i) (pay|send|transfer|give) ({payee:known} {amount}|{amount} [to {payee:known}]) [for {what:phrase}]`,
  ],
  // A new thing has a price of its own.
  follow: (before, said) => (said.what || said.plus ? said : { ...before, ...said }),
  resolve,
  answer,
})
