import * as Calendar from '../../../../../shared/calendar.ts'
import * as Dates from '../../../../../shared/dates.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import { DAYS, figuresOf } from '../../../advice/figures.ts'
import { examples } from '../../../intent/examples/index.ts'
import { HandOver } from '../../../intent/intent.ts'
import * as Slot from '../../../intent/slot.ts'
import { run } from '../../../query/run.ts'
import { assertMemoryOn } from '../../changes.ts'
import { define, type Outcome, type Turn } from '../../definition.ts'
import { todayOf, topicFilter } from '../past/answer.ts'
import { lasting } from './spendable.ts'
import { cost, describeFlow, type Flow, gain, waitingFlows } from './supposing.ts'

const DAYS_IN = { day: 1n, week: 7n, month: 30n, year: 365n }
const MAX_DAYS = 36_500

const slots = {
  ...lasting,
  gain,
  funds: Slot.amount({ find: ['(will|would|does|can|could) {@:number} last|(have|had) [only|just] {@:number}'] }),
  cost,
  /** Set where the cost comes on top of the usual spending, and does not stand for all of it. */
  extra: Slot.flag('add|adding|extra|more|another|also|plus|on top|hire'),
  /** One part of the usual spending, which the cost replaces or which is dropped. */
  about: Slot.text([
    '(if|my|the|with|on|for|buying|(dropped: without|cut|stop|drop|quit|cancel|no more) [out|buying]) {@:purpose}',
  ]),
  dropped: Slot.flag(),
  /** Nothing is counted as coming in, so the loss of a payer changes nothing. */
  payer: Slot.flag('(lose|lost|losing|if) {known}'),
  drafted: Slot.flag('(with|after|including) (that|it|this)|that in|now {end}|then {end}'),
  even: Slot.flag(
    'break even|breakeven|break-even|need to [be] (earn|make|bill|earning|making)|have to (earn|make|bill)|income do i need',
  ),
}

function monthly(flow: Flow | undefined): bigint {
  return flow?.every ? (Money.from(flow.amount) * DAYS_IN.month) / DAYS_IN[flow.every] : 0n
}

function once(flow: Flow | undefined): bigint {
  return flow && !flow.every ? Money.from(flow.amount) : 0n
}

async function answer(turn: Turn, said: Slot.Values<typeof slots>): Promise<Outcome> {
  assertMemoryOn(turn)
  const { gain, about, extra, dropped } = said
  const cost: Flow | undefined = said.cost && about === 'rent' ? { every: 'month', ...said.cost } : said.cost
  const today = todayOf(turn)
  const { overview, ledger, spent, days } = await figuresOf(turn.context, turn.at)
  const span = { first: Calendar.addDays(today, 1 - DAYS), last: today }
  const swaps = about && !extra && (cost?.every || dropped)
  const part = swaps
    ? (await run(turn.at, { filter: { direction: 'out', span, ...topicFilter(about) }, shape: { type: 'total' } }))
        .total
    : 0n
  const isWhole = cost?.every && !about && !extra
  const usual = isWhole ? 0n : ((spent.total - part) * DAYS_IN.month) / BigInt(days)
  if (usual + monthly(cost) === 0n)
    return { reply: 'I know of no recent spending, so I can’t tell how long your money lasts.' }
  const pace = isWhole
    ? `Say that you spend ${Money.usdc(cost.amount)} a ${cost.every}.`
    : `You spent ${Money.usdc(spent.total - part)} in the last ${counted(days, 'day')}${swaps ? `, apart from ${about}` : ''}.${cost?.every ? ` Say that you also pay ${describeFlow(cost)}.` : ''}`
  if (said.even)
    return {
      reply: `${pace} To break even, ${Money.usdc(Money.toCents(usual + monthly(cost)))} a month must come in. A bill that fell outside those days is on top of that.`,
    }
  if (!said.funds && !overview.vault && ledger === undefined)
    return { reply: `${pace} To tell how long your money lasts I need to know what you have, as in “I have 40 left”.` }

  const [held, where] = overview.vault ? [Money.from(overview.available), 'vault'] : [ledger ?? 0n, 'ledger']
  const funds = said.funds ? Money.from(said.funds) : held
  const burn = usual + monthly(cost) - monthly(gain)
  if (gain && burn <= 0n) return { reply: `${pace} With ${describeFlow(gain)} coming in, your money does not run out.` }
  if (funds + once(gain) <= 0n) return { reply: `${pace} Nothing is left in your ${where}.` }
  const lasts = Number((Money.left(funds + once(gain), once(cost)) * DAYS_IN.month) / burn)
  const coming = gain ? `${describeFlow(gain)} coming in` : 'nothing coming in'
  const what = said.funds ? Money.usdc(funds) : `the ${Money.usdc(funds)} in your ${where}`
  const end =
    lasts >= 60 && lasts < MAX_DAYS
      ? ` That is ${counted(Math.floor(lasts / 30), 'month')}, until ${Dates.format(Calendar.addDays(today, lasts))}.`
      : ''
  return {
    reply: `${pace} At that pace, with ${coming}, ${what}${once(cost) ? `, less ${Money.display(once(cost))},` : ''} lasts about ${counted(lasts, 'day')}.${end}`,
  }
}

export const runway = define({
  kind: 'balance',
  name: 'runway',
  help: { group: 'Questions', label: 'See how long my money lasts', say: 'how long will my money last?' },
  examples: examples.runway,
  method:
    'That is your vault’s balance, at the pace of all your spending in the last 30 days, with nothing coming in. A bill such as rent counts only if it was paid within those days.',
  slots,
  patterns: ['how long (will|would|does) my money last|what is my (runway|burn rate)'],
  resolve: ({ until, length, drafted, ...said }, scene) =>
    (until || length) && !said.cost?.every && !said.funds
      ? new HandOver('safeToSpend', { until, length, gain: said.gain, cost: said.cost })
      : { ...(drafted && !said.cost && { ...waitingFlows(scene), extra: true as const }), ...said },
  // A new cost replaces all that was said of the one before, and a bare figure only its amount.
  follow: ({ cost, gain, funds, ...rest }, said) =>
    said.cost && Object.keys(said).length === 1
      ? {
          ...rest,
          gain,
          funds,
          cost: { every: cost?.every, ...said.cost, ...(!said.cost.every && { every: cost?.every }) },
        }
      : { cost, gain, funds, ...(!said.cost && rest), ...said },
  answer,
})
