import { isDeepStrictEqual } from 'node:util'
import { type Coming, FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { list } from '../../../../../shared/words.ts'
import { preview } from '../../../../actions/judge.ts'
import * as Memories from '../../../../memory/memories.ts'
import { forecast } from '../../../forecast/forecast.ts'
import { isSaving, total } from '../../../forecast/project.ts'
import { examples } from '../../../intent/examples/index.ts'
import type { Party } from '../../../intent/party.ts'
import * as Slot from '../../../intent/slot.ts'
import { locate } from '../../../names/request.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { CLAIMS, describeExpected, dueOrScheduled, LEFT_OUT, outgoing } from '../coming/words.ts'
import { todayOf } from '../past/answer.ts'
import { financesOf } from './finances.ts'
import { type Price, priceOf } from './price.ts'
import { describeSpendable } from './spendable.ts'

const MONEY = '[money|usdc|cash|funds]'
const CAN_I = '((can|could|should|may|shall) (i|we)|is it ok (to|if i)|would it be ok to)'

type Saving = Memories.Typed<'goal' | 'reserve'>
type Asked = {
  amount?: string | undefined
  what?: string | undefined
  payee?: Party | undefined
  every?: string | undefined
}

/** The money that a price is held against: what there is, and what else has a claim on it. */
type Funds = { amount: bigint; where: 'vault' | 'ledger'; owed: Coming[]; kept: bigint; purposes: string[] }

/** "The laptop" is the goal "new laptop", but with a price of its own it may be something else. */
function goalFor({ what = '', amount }: Asked, savings: Saving[]): Memories.Typed<'goal'> | undefined {
  const goals = what ? savings.filter((memory) => memory.kind === 'goal') : []
  return (
    goals.find(({ subject }) => ` ${Name.key(what)} `.includes(` ${subject} `)) ??
    goals.find(({ value }) => !amount && ` ${Name.key(value.name)} `.includes(` ${Name.key(what)} `))
  )
}

function describeFit({ amount: price, due }: Price, { amount, where, owed, kept, purposes }: Funds): string {
  const [scheduled, is] = [total(owed), `is ${dueOrScheduled(owed)}`]
  const others = `${Money.usdc(scheduled)} ${due ? `of other payments ${is} by then` : `${is} in the next ${FORECAST_DAYS} days`}`
  if (price > amount)
    return `Not yet: your ${where} has ${Money.usdc(amount)}, which is ${Money.display(price - amount)} short.`
  if (price > amount - scheduled)
    return `Not as things stand: your ${where} has ${Money.usdc(amount)}, but ${others}, which leaves you ${Money.display(price + scheduled - amount)} short.`
  if (price > amount - scheduled - kept)
    return `Only by dipping into the ${Money.usdc(kept)} set aside${purposes[0] ? ` for ${list(purposes)}` : ''}. You have ${Money.usdc(Money.left(amount, kept + scheduled))} free.`
  const yes = `Yes: ${Money.usdc(price)} would leave ${Money.display(amount - price)} in your ${where}.`
  return scheduled > 0n ? `${yes} Of that, ${others}.` : yes
}

type Claims = Omit<Funds, 'amount' | 'where'> & { expected: string | undefined }

/** What else the forecast needs the money for: up to the price's own date if it has one, or else for 30 days. */
async function claimsBeside(
  turn: Turn,
  { due }: Price,
  savings: Saving[],
  goal?: Memories.Typed<'goal'>,
): Promise<Claims> {
  const today = todayOf(turn)
  const ahead = await forecast(turn.at, due && Math.max(0, Calendar.daysBetween(today, due.date ?? today)))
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

async function answer(turn: Turn, asked: Asked): Promise<Outcome> {
  const { what, payee } = asked
  const savings = turn.memoryOff ? [] : await Memories.list(turn.at, ['goal', 'reserve'])
  const finances = await financesOf(turn)
  const goal = goalFor(asked, savings)
  const thing = what ?? (payee && 'name' in payee ? payee.name : undefined)
  const known = asked.amount || !thing ? undefined : await priceOf(turn, thing)
  const said = asked.amount ?? (known?.due ? undefined : goal?.value.target)
  const source = asked.every && `That is due every ${asked.every}, and I weigh only the first payment.`
  const price = said ? { amount: Money.from(said), ...(source && { source }) } : known
  if (!price) {
    const question = { reply: `How much would ${thing ? `“${thing}”` : 'it'} cost?` }
    return finances.vault || finances.ledger !== undefined
      ? merge([await describeSpendable(turn, finances), question])
      : question
  }

  const { vault, available, ledger, budgets, stale } = finances
  const { expected, ...claims } = await claimsBeside(turn, price, savings, goal)
  const hope = expected && `${expected}, which I haven’t counted.`
  const byLedger = ledger === undefined ? undefined : describeFit(price, { amount: ledger, where: 'ledger', ...claims })
  if (!vault) {
    const reply =
      byLedger ?? 'You have no vault yet, so I can’t tell. Tell me what you have, as in “I have 300 to start”.'
    return {
      reply: [price.source, reply, byLedger && hope].filter(Boolean).join(' '),
      prompts: byLedger ? [] : ['open:vault'],
    }
  }

  const funds = Money.from(available)
  const lines = [price.source, describeFit(price, { amount: funds, where: 'vault', ...claims })]
  // A schedule is signed and a bill is paid elsewhere, so both are outside the budgets.
  const unbudgeted = price.due && price.due.kind !== 'debt'
  for (const budget of turn.memoryOff || unbudgeted || price.amount > funds ? [] : budgets) {
    const left = Money.left(Money.from(budget.amount), Money.from(budget.spent))
    if (price.amount > left)
      lines.push(`It is more than the ${Money.usdc(left)} left of your budget for the ${budget.period}.`)
  }
  if (payee && !price.due && price.amount <= funds && !stale[0]) lines.push(await verdictFor(turn, payee, price.amount))
  if (ledger !== undefined && !payee && !price.due)
    lines.push(`With the money that you’ve told me of, your ledger stands at ${Money.usdc(ledger)}.`)
  return { reply: [...lines, hope, ...stale].filter(Boolean).join(' ') }
}

export const afford = define({
  kind: 'afford',
  name: 'afford',
  help: { group: 'Questions', label: 'See if I can afford something', say: 'can I afford 80?' },
  examples: examples.afford,
  method: `I hold the price against what is in your vault, less ${CLAIMS}. For something with a date of its own, I count only what is due by then. ${LEFT_OUT}`,
  slots: {
    every: {
      ...Slot.choice({ day: 'day', week: 'week', month: 'month', year: 'year' }),
      find: ['(a|per|each|every|/) (@: day|week|month|year)'],
    },
    payee: Slot.payee(),
    amount: Slot.amount({ find: ['{@:number} [{what:noun}]'] }),
    what: Slot.text([
      '[for|to|towards] [my|the] {@:goal}',
      '(for|on|afford|cover|buy|pay|make|[what|how] about) [a|an|my|the] [new] {@:topic}',
    ]),
  },
  sequels: [
    {
      after: ['pay', 'schedule', 'setGoal', 'addLead'],
      pattern: `(${CAN_I} [still|even] afford|(do|will) i have enough (for|to cover)) (it|that|this)`,
      carry: ({ amount }) => (amount ? { amount } : undefined),
    },
  ],
  patterns: [
    `(${CAN_I} (afford [to (spend|buy|get)]|spend|buy)|(do|will) (i|we) have enough ${MONEY} (for|to (buy|spend|cover|pay))) ([a|an] {amount} [[on|for] [a|an|the] {what:topic}]|[a|an|my|the] [new] ({what:topic}|{what:goal}) [(for|at) {amount}])`,
    `(${CAN_I} [afford to]|do (i|we) have enough ${MONEY} to|what if i|what (happens|would happen) if i) (pay|send|transfer|give) ({payee:known} {amount}|{amount} [to {payee:known}]) [for {what:phrase}]`,
  ],
  // A new thing has a price of its own.
  follow: (before, said) => (said.what ? said : { ...before, ...said }),
  answer,
})
