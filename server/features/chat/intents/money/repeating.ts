import * as Money from '../../../../../shared/money.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { figuresOf } from '../../../advice/figures.ts'
import type { Turn } from '../../definition.ts'
import { describeRate } from './conversions.ts'
import { describeFlow, type Flow, going, onceOf, regularly } from './flows.ts'
import { IN_A_YEAR, type Period } from './rates.ts'

// A cost that repeats is held against what is left over each month, and not just against the balance.

export function monthlyOf(flows: Flow[]): bigint {
  return Money.toCents(
    Money.sum(
      flows.map(({ amount, every, interval = 1 }) =>
        every ? (Money.from(amount) * IN_A_YEAR[every]) / BigInt(interval) : 0n,
      ),
    ) / 12n,
  )
}

/** What a regular income leaves once the regular costs beside it are paid, whatever the balance is. */
export function describeNet(flows: Flow[]): string | undefined {
  const [gains = 0n, costs = 0n] = (['in', 'out'] as const).map((way) => monthlyOf(going(way, flows.map(regularly))))
  if (!gains || !costs) return undefined
  const result = gains < costs ? `you ${Money.display(costs - gains)} short` : Money.display(gains - costs)
  return `Each month, ${Money.display(gains)} coming in and ${Money.display(costs)} going out leaves ${result}.`
}

/** An end of income. What the owner stops paying is a cost. */
const STOPS =
  /\b(?:(?<!\b(?:i|we)(?:['’]\w+)? (?:(?:\w+ly|just|also|then|now|do|can|could|will|would|\w+ to) )*)stops?(?: paying|\W*$)|lose (?:my job|them)|no income)/i

/** What the last 30 days left over, or would with another income or more costs. */
export async function leftOver(turn: Turn, flows: Flow[] = []): Promise<{ spare: bigint; words: string }> {
  const { income, spent } = await figuresOf(turn.context, turn.at)
  const regular = flows.filter(({ every }) => every)
  const [gains, costs] = [going('in', regular), going('out', regular)]
  // A raise comes on top of the usual income, and any other sum stands for it.
  const isUsual = gains.every(({ extra }) => extra) && !STOPS.test(turn.text)
  const spare = (isUsual ? income.total : 0n) + monthlyOf(gains) - spent.total - monthlyOf(costs)
  const said = `Say that ${list(gains.map(describeFlow)) || 'nothing'} comes in${isUsual ? ' as well' : ''}. `
  const came = `${gains[0] || !isUsual ? said : ''}In the last 30 days${isUsual ? ` ${Money.display(income.total)} came in and` : ''}`
  const also = costs[0] ? ` with ${list(costs.map(describeFlow))}` : ''
  const result = `which${also} leaves ${spare > 0n ? Money.display(spare) : 'nothing over'}`
  return { spare, words: `${came} ${Money.display(spent.total)} went out, ${result}.` }
}

type Repeating = { amount: bigint; every: Period; interval: number; months?: number | undefined; flows: Flow[] }

export async function describeRepeating(
  turn: Turn,
  { amount, every, interval, months, flows }: Repeating,
  held: bigint,
): Promise<string> {
  const { spare, words } = await leftOver(turn, flows.map(regularly))
  const yearly = (amount * IN_A_YEAR[every]) / BigInt(interval)
  const monthly = Money.toCents(yearly / 12n)
  const whole = months
    ? `${Money.display(Money.toCents((yearly * BigInt(months)) / 12n))} over ${counted(months, 'month')}`
    : (every !== 'year' || interval > 1) && `${Money.display(interval > 1 ? Money.toCents(yearly) : yearly)} a year`
  const cost = `${describeRate({ amount: Money.format(amount), period: every, interval })} is ${[(every !== 'month' || interval > 1) && `${Money.display(monthly)} a month`, whole].filter(Boolean).join(', or ')}.`
  const once = (way: Flow['way']): bigint => onceOf(going(way, flows.map(regularly)))
  const funds = Money.left(held + once('in'), once('out'))
  if (amount > funds)
    return `Not yet: you have ${Money.display(funds)}, which is ${Money.display(amount - funds)} short of the first payment. ${cost}`
  const first =
    once('out') > 0n
      ? ` The one-off ${Money.display(once('out'))} would leave ${Money.display(funds)} of your balance.`
      : ''
  if (monthly <= spare)
    return `Yes, going by the last 30 days. ${cost} ${words} You would still have ${Money.display(spare - monthly)} a month to spare.${first}`
  const lasts = counted(Number(funds / (monthly - spare || 1n)), 'month')
  return `Only out of your savings. ${cost} ${words} You would be ${Money.display(monthly - spare)} a month short, which your ${Money.display(funds)} covers for about ${lasts}.`
}

/** How long it takes to make up what is short. */
export async function describeWait(turn: Turn, short: bigint): Promise<string> {
  const { spare, words } = await leftOver(turn)
  if (spare <= 0n) return `${words} At that pace you would not get there.`
  return `${words} At that pace you would have it in ${counted(Number((short + spare - 1n) / spare), 'month')}.`
}
