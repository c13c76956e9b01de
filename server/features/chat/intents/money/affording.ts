import { FORECAST_DAYS } from '../../../../../shared/api/forecast.ts'
import * as Calendar from '../../../../../shared/calendar.ts'
import * as Money from '../../../../../shared/money.ts'
import * as Name from '../../../../../shared/reading/name.ts'
import { counted, list } from '../../../../../shared/words.ts'
import { preview } from '../../../../actions/judge.ts'
import * as Memories from '../../../../memory/memories.ts'
import { total } from '../../../forecast/project.ts'
import { nameOf, type Party } from '../../../intent/party.ts'
import { locate } from '../../../names/request.ts'
import type { Outcome, Turn } from '../../definition.ts'
import { merge } from '../../reply.ts'
import { isNamed } from '../coming/ahead.ts'
import { todayOf } from '../past/answer.ts'
import { describeAgainstBudgets } from './budget-left.ts'
import { claimsBeside, describeFit, type Saving } from './claims.ts'
import { type Finances, financesOf } from './finances.ts'
import { costsOf, type Flow, going, overStay, regularly, within } from './flows.ts'
import { flowsOf, type Price, priceOf, rhythmOf, type Supposed } from './price.ts'
import { IN_A_YEAR, type Period } from './rates.ts'
import { describeRepeating, describeWait } from './repeating.ts'
import { describeSpendable } from './spendable.ts'
import { markUp } from './worked.ts'

// Holds a price against the owner's money, and against all else that has a claim on it.

export type Asked = Supposed & {
  amount?: string | undefined
  what?: string | undefined
  payee?: Party | undefined
  every?: Period | undefined
  interval?: number | undefined
  /** How many of the thing, and over how many months. */
  quantity?: number | undefined
  months?: number | undefined
  /** The days or nights that a daily cost runs for. */
  stay?: number | undefined
  /** Set where the months are parts of one price. */
  instalments?: true | undefined
  /** How many months are to pass with no income. */
  idle?: number | undefined
  /** A percentage on top of the price, which is negative for a discount. */
  markup?: number | undefined
  date?: string | undefined
  /** Set when the price is the figure that was just shown. */
  that?: true | undefined
  when?: true | undefined
  /** Money that may come in, where the question is whether that alone covers the price. */
  cover?: string | undefined
  /** The price of the question before, which this one does not count. */
  earlier?: string | undefined
  /** What the same thing costs in instalments, as a sentence. */
  plan?: string | undefined
  /** Set where the question is whether the rules would let it through. */
  held?: true | undefined
  /** The amount of the bill or the debt that `what` names, where that was just recorded. */
  tracked?: string | undefined
  /** The category whose budget was just spoken of. */
  budget?: string | undefined
}

/** "The laptop" is the goal "new laptop", but with a price of its own it may be something else. */
function goalFor({ what = '', amount }: Asked, savings: Saving[]): Memories.Typed<'goal'> | undefined {
  const goals = what ? savings.filter((memory) => memory.kind === 'goal') : []
  return (
    goals.find(({ subject }) => ` ${Name.key(what)} `.includes(` ${subject} `)) ??
    goals.find(({ value }) => !amount && ` ${Name.key(value.name)} `.includes(` ${Name.key(what)} `))
  )
}

function describeCover(income: bigint, price: bigint): string {
  return income >= price
    ? `Yes: ${Money.usdc(income)} would cover ${Money.display(price)}, with ${Money.display(income - price)} over.`
    : `Not by itself: ${Money.usdc(income)} is ${Money.display(price - income)} short of ${Money.display(price)}.`
}

async function verdictFor(turn: Turn, payee: Party, amount: bigint): Promise<string> {
  const request = { kind: 'payment', ...(await locate(turn, payee)), amount } as const
  const { verdict, reasons } = await preview(turn.context, turn.caller, request)
  const lead = { approve: 'I would pay it without asking.', hold: 'I would ask you first.', deny: 'I couldn’t pay it.' }
  return [lead[verdict], ...reasons.map(({ message }) => message)].join(' ')
}

/** Whether a payment would go by itself. With no payee, only the limit and the budgets can be told. */
async function describeHold(
  turn: Turn,
  payee: Party | undefined,
  amount: bigint,
  { maySpend, summary }: Finances,
): Promise<string> {
  if (payee) return `${Money.usdc(amount)} to ${nameOf(payee)}: ${await verdictFor(turn, payee, amount)}`
  const limit = await Memories.get(turn.at, 'limit')
  const fits = limit && amount <= Money.min(Money.from(limit.amount), Money.from(maySpend))
  const verdict = fits
    ? 'is within your general rules. Whether I ask first also depends on whom it is for'
    : 'is more than I may pay without asking, so it goes once you sign for it, by itself or as a schedule'
  return `${Money.usdc(amount)} ${verdict}. ${summary}`
}

const FITS = /\b(?:fits?|budget|limit|within)\b/i
const UP_FRONT = /\b(?:wants?|asks?|asking|insists?|only takes?) (?:\S+ ){0,4}(?:usdc|crypto|up ?front|in advance)\b/i

/** A "yes" says only that the money is there, and must not pass for a view on a stranger's offer. */
function describeRisk({ text }: Turn, payee: Party | undefined): string | undefined {
  const isStranger = payee ? !('name' in payee && payee.name) : UP_FRONT.test(text.replace(/\b(?:i|we) want\b/gi, ''))
  return isStranger
    ? 'Take care: a payment can’t be reversed, and a stranger who wants USDC first is a common scam. I can tell only whether you have the money.'
    : undefined
}

/** The whole price, with its sum in words where it has several parts. */
function priced(each: string, quantity: number, plus: bigint[]): Price {
  const amount = Money.from(each) * BigInt(quantity) + Money.sum(plus)
  const parts = [
    `${quantity > 1 ? `${quantity} × ` : ''}${Money.display(each)}`,
    ...plus.map((one) => Money.display(one)),
  ]
  return amount === Money.from(each)
    ? { amount }
    : { amount, source: `${parts.join(' + ')} makes ${Money.usdc(amount)}.` }
}

/** With the length of a stay, what costs a sum a day is bought that many times, and does not go on for good. */
function forStay(asked: Asked, today: string): Asked {
  const { every, interval, supposed, date } = asked
  // "30 a day until the 20th" has a length too.
  const stay = asked.stay ?? (every === 'day' && date ? Math.max(0, Calendar.daysBetween(today, date)) : 0)
  if (!stay) return asked
  return {
    ...asked,
    ...(every === 'day' && { every: undefined, quantity: stay }),
    ...(every === 'week' && !interval && stay % 7 === 0 && { every: undefined, quantity: stay / 7 }),
    supposed: supposed?.map((flow) => overStay(flow, stay)),
  }
}

export async function answer(turn: Turn, given: Asked): Promise<Outcome> {
  const asked = forStay(given, todayOf(turn))
  const { what, payee } = asked
  const savings = turn.memoryOff ? [] : await Memories.list(turn.at, ['goal', 'reserve'])
  const finances = await financesOf(turn)
  const goal = goalFor(asked, savings)
  const thing = what ?? (payee && 'name' in payee ? payee.name : undefined)
  const known = asked.amount || !thing ? undefined : await priceOf(turn, thing, asked.tracked)
  const shown = asked.that ? turn.before.shown?.amount : undefined
  const listed = shown ?? asked.amount ?? (known?.due ? undefined : goal?.value.target)
  const [said, marked] = listed && asked.markup ? markUp(listed, asked.markup) : [listed]
  const { every, interval = 1 } = asked
  // "Three months of rent" is three rents, but a laptop over three months is one in three parts.
  const rhythm = every || asked.instalments ? undefined : await rhythmOf(turn, what, known?.due)
  const times = rhythm ? ((asked.months ?? 1) * Number(IN_A_YEAR[rhythm.every])) / (12 * rhythm.interval) : 0
  const isMonthly = asked.months ? times >= 1 : times === 1
  const [months, quantity = 1] =
    isMonthly && asked.months ? [undefined, Math.ceil(times)] : [asked.months, asked.quantity]
  const unpriced = asked.unpriced?.filter((name) => !isNamed({ name }, what))
  const isRegular = Boolean(every || months) && !turn.memoryOff
  const { flows, dropped, unknown, due, ...read } = await flowsOf(turn, { ...asked, unpriced }, { usual: isRegular })
  const isDaily = given.supposed?.some(({ every }) => every === 'day') || (given.every === 'day' && given.stay === 1)
  const stay = isDaily && given.stay && `I count each daily cost ${given.stay > 1 ? `${given.stay} times` : 'once'}.`
  const source = [marked, read.source, stay].filter(Boolean).join(' ')
  if (unknown[0])
    return {
      reply: `I know no price for ${list(unknown)}, so I can’t tell yet. Say “${unknown[0]} is 500”, with your own figure.`,
    }
  const today = todayOf(turn)
  const date = asked.date === today ? undefined : asked.date
  // Beside three months of rent, every other cost that repeats counts for three months too.
  const days = date ? Calendar.daysBetween(today, date) : FORECAST_DAYS * ((isMonthly && asked.months) || 1)
  // A cost or an income that was named counts, even if its day is further off.
  const worth = (flow: Flow): bigint => within([{ ...flow, date: undefined }], { today, days })
  const plus = isRegular ? [] : costsOf(days > FORECAST_DAYS ? flows.map(regularly) : flows).map(worth)
  const more = known && (plus[0] || quantity > 1) ? priced(Money.format(known.amount), quantity, plus) : undefined
  const price = said
    ? priced(said, quantity, plus)
    : known && more
      ? { ...known, ...more, source: `${known.source} ${more.source}` }
      : known
  if (!price) {
    const question = { reply: `How much would ${thing ? `“${thing}”` : 'it'} cost?` }
    return finances.vault || finances.ledger !== undefined
      ? merge([await describeSpendable(turn, finances), question])
      : question
  }

  if (asked.cover)
    return {
      reply: [source, price.source, describeCover(Money.from(asked.cover), price.amount)].filter(Boolean).join(' '),
    }

  const { vault, available, ledger, budgets, stale } = finances
  if (asked.held && vault && !stale[0] && price.amount <= Money.from(available)) {
    const verdict = await describeHold(turn, payee, said ? Money.from(said) : price.amount, finances)
    return { reply: [describeRisk(turn, payee), known?.source, verdict].filter(Boolean).join(' ') }
  }
  const held = vault ? Money.from(available) : ledger
  if (isRegular && held !== undefined) {
    const each = months && !every ? Money.toCents(price.amount / BigInt(months)) : price.amount
    const reply = await describeRepeating(
      turn,
      { amount: each, every: every ?? 'month', interval, months, flows },
      held,
    )
    const yearly = (each * IN_A_YEAR[every ?? 'month']) / BigInt(interval)
    const against = await describeAgainstBudgets(turn, asked, (period) => Money.toCents(yearly / IN_A_YEAR[period]))
    return { reply: [source, price.source, reply, ...against, ...stale].filter(Boolean).join(' ') }
  }
  const restated: Flow[] = [...flows, ...dropped, ...(said ? [{ way: 'out', amount: said, what } as const] : [])]
  // A bill by itself is weighed up to its own day, but beside other costs over the usual time.
  const by = price.due ? ((plus[0] ?? due[0]) ? (date ?? Calendar.addDays(today, FORECAST_DAYS)) : undefined) : date
  const { expected, drafted, ...claims } = await claimsBeside(turn, price, restated, savings, goal, by, due)
  const hoped = Money.sum(going('in', flows).map(worth))
  const first = every
    ? `That is due every ${interval > 1 ? counted(interval, every) : every}, and I weigh only the first payment.`
    : isMonthly && plus[0] && !date && `That is for ${counted(asked.months ?? quantity, 'month')}.`
  const lead = [
    describeRisk(turn, payee),
    asked.plan && `${asked.plan} Could you pay it at once?`,
    source,
    price.source,
    first,
    hoped > 0n && `Say that ${Money.display(hoped)} has come in.`,
  ]
  const hope = [drafted, expected && !hoped && `${expected}, which I haven’t counted.`].filter(Boolean).join(' ')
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
  if (!price.due)
    lines.push(
      ...(await describeAgainstBudgets(turn, asked, () => (said ? Money.from(said) * BigInt(quantity) : price.amount))),
    )
  // A schedule is signed and a bill is paid elsewhere, so both are outside the budgets.
  const unbudgeted = price.due && price.due.kind !== 'debt'
  for (const budget of turn.memoryOff || unbudgeted || price.amount > funds ? [] : budgets) {
    const left = Money.left(Money.from(budget.amount), Money.from(budget.spent))
    if (price.amount > left)
      lines.push(`It is more than the ${Money.usdc(left)} left of your budget for the ${budget.period}.`)
  }
  const monthly = price.due && FITS.test(turn.text) && budgets.find(({ period }) => period === 'month')
  if (monthly && !turn.memoryOff) {
    const all = price.amount + total(claims.owed)
    lines.push(
      `In all that is ${Money.display(all)}, which is ${all > Money.from(monthly.amount) ? 'over' : 'within'} your budget of ${Money.display(monthly.amount)} a month, before any other spending.`,
    )
  }
  if (payee && !price.due && price.amount <= funds && !stale[0])
    lines.push(await verdictFor(turn, payee, said && plus[0] ? Money.from(said) : price.amount))
  if (ledger !== undefined && !payee && !price.due)
    lines.push(`With the money that you’ve told me of, your ledger stands at ${Money.usdc(ledger)}.`)
  if (asked.earlier && Money.from(asked.earlier) !== price.amount)
    lines.push(`That leaves out the ${Money.display(asked.earlier)} that you asked about before.`)
  return { reply: [...lines, hope, ...stale].filter(Boolean).join(' ') }
}
