import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Turn } from '../../definition.ts'
import { describePart, inOne, type Unit } from '../money/conversions.ts'
import { lookUp } from './look-up.ts'
import { unitIn } from './numbers.ts'
import type { Calculation, Figure, Length, Operand, Operation } from './operand.ts'

// Works a sum out. Each answer gives its result, and every figure that it took, by name.

/** A calculation once its figures are looked up. `figures` are those of its operands, which leaves out percentages. */
type Work = Calculation & { figures: [Figure, ...Figure[]] }

const atomic = ({ amount }: Figure): bigint => Money.from(amount)
const cents = (amount: bigint): string => Money.format(Money.toCents(amount))

function show({ amount, period, name }: Figure, unit = ''): string {
  const rate = period ? ` ${period === 'hour' ? 'an' : 'a'} ${period}` : ''
  return `${Money.display(amount)}${unit}${rate}${name ? ` (${name})` : ''}`
}

const usdc = (figure: Figure): string => show(figure, ' USDC')

function describeLength({ count, unit }: Length): string {
  return `${count} ${unit}${count === '1' ? '' : 's'}`
}

/** One amount over another, to one decimal place. */
function ratio(top: bigint, bottom: bigint): string {
  if (bottom === 0n) throw new Question('One of those figures is 0, so I can’t divide by it.')
  const tenths = (top * 20n + bottom) / (2n * bottom)
  return `${(tenths / 10n).toLocaleString('en')}${tenths % 10n ? `.${tenths % 10n}` : ''}`
}

/** What a rate comes to over a time. A figure with no period is taken to repeat once in each of that time's units. */
function over(figure: Figure, { count, unit }: Length): bigint {
  const total = inOne({ amount: figure.amount, period: figure.period ?? unit }, unit, Money.from(count))
  if (total === undefined) throw new Question('That depends on the hours. Ask “what is 35 hours at 60?”, for instance.')
  return total / Money.UNIT
}

/** One part of a sum that is spread evenly over a time. */
function spreadOver(figure: Figure, { count, unit }: Length): Figure {
  return { amount: Money.format((atomic(figure) * Money.UNIT) / Money.from(count)), period: unit }
}

/** A rate in another period. Any other figure stays as it is. */
function inPeriod(figure: Figure, period: Unit | undefined): bigint {
  return period && figure.period ? over(figure, { count: '1', unit: period }) : atomic(figure)
}

/** A result, after what it comes to over the time or in the period that was asked for. */
function scaled(result: Figure, { per, length }: Work): string {
  if (length && result.period)
    return `${Money.usdc(cents(over(result, length)))} over ${describeLength(length)}, from ${usdc(result)}`
  if (length && (per || length.unit === 'hour')) {
    const period = per ?? length.unit
    const each = { amount: cents(inPeriod(spreadOver(result, length), period)), period }
    return `${usdc(each)} over ${describeLength(length)}, from ${usdc(result)}`
  }
  const amount = Money.display(result.amount)
  if (!result.period && (length || (per && per !== 'month')))
    throw new Question(`How often is the ${amount}? Ask “what is ${amount} a month over a year?”, for instance.`)
  if (!per || !result.period || per === result.period) return usdc(result)
  return `${usdc({ amount: cents(inPeriod(result, per)), period: per })}, from ${usdc(result)}`
}

function difference(work: Work): string {
  const period = work.figures.find((one) => one.period)?.period
  const [high, low] = work.figures.toSorted((a, b) => Number(inPeriod(b, period) - inPeriod(a, period))) as [
    Figure,
    Figure,
  ]
  const [more, less] = [inPeriod(high, period), inPeriod(low, period)]
  const gap = more - less
  const shares =
    less && gap
      ? ` The first is ${ratio(gap * 100n, less)}% more, and the second ${ratio(gap * 100n, more)}% less.`
      : ''
  return `The difference is ${scaled({ amount: cents(gap), period }, work)}: ${usdc(high)} against ${show(low)}.${shares}`
}

function share({ figures: [part, whole = part] }: Work): string {
  return `${usdc(part)} is ${ratio(inPeriod(part, whole.period) * 100n, atomic(whole))}% of ${usdc(whole)}.`
}

function count({ figures: [rate, ...targets], noun = '', per }: Work): string {
  const unit = unitIn(noun) ?? (noun ? undefined : rate.period)
  const times = ratio(Money.sum(targets.map((one) => inPeriod(one, per))), inPeriod(rate, unit))
  const things = unit ? `${unit}s` : /^\w{2,}[^s]s$/.test(noun) ? noun : 'of them'
  const period = targets.find((one) => one.period)?.period
  return `At ${usdc(rate)}, ${list(targets.map(usdc))} takes ${times} ${things}${period ? ` a ${per ?? period}` : ''}.`
}

function average({ figures }: Work): string {
  const mean = Money.sum(figures.map(atomic)) / BigInt(figures.length)
  return `The average is ${Money.usdc(cents(mean))}: of ${list(figures.map((one) => show(one)))}.`
}

function spread({ figures: [figure], length = { count: '1', unit: 'day' }, per = 'day' }: Work): string {
  const each = { amount: Money.format(Money.downToCents(inPeriod(spreadOver(figure, length), per))), period: per }
  return `That is ${usdc(each)}: ${usdc(figure)} over ${describeLength(length)}, counting today.`
}

function total(work: Work): string {
  const { figures, operands, often, per, length } = work
  const [start, steps] = [{ ...figures[0], period: figures[0].period ?? often }, operands.slice(1)]
  const [step, another] = steps
  const percentOf = ({ percent = 0 }: Operand): string => `${Number(percent.toFixed(2))}%`
  if (step?.percent && !step.sign && !another && !per && !length)
    return describePart(percentOf(step), start.amount, start.name)
  if (!step) return `That is ${scaled(start, work)}.`
  // Over a time, a sum that does not repeat would be counted as often as those that do.
  if (length && start.period && figures.slice(1).some((one) => !one.period))
    throw new Question('Some of those repeat and some don’t, so I give no figure. Ask for one step at a time.')
  let [sum, working] = [atomic(start), show(start)]
  for (const one of steps) {
    const { figure, percent = 0, sign } = one
    const amount = figure
      ? inPeriod(figure, start.period)
      : Money.toCents((sum * BigInt(Math.round(percent * 1e6))) / 100_000_000n)
    const shown = figure ? show(figure) : `${percentOf(one)} (${Money.display(amount)})`
    if (!figure && !sign) [sum, working] = [amount, `${percentOf(one)} of (${working})`]
    else
      [sum, working] = [
        sign === '-' ? sum - amount : sum + amount,
        `${working}, ${sign === '-' ? 'less' : 'plus'} ${shown}`,
      ]
  }
  if (sum < 0n) return `That is ${Money.usdc(cents(-sum))} short: ${working}.`
  return `That is ${scaled({ amount: cents(sum), period: start.period }, work)}: ${working}.`
}

const OPERATIONS: Record<Operation, (work: Work) => string> = {
  difference,
  share,
  count,
  average,
  spread,
  total,
  left: total,
}

/** An operand's figure, for as long as it was said to run. For some hours, it is what each of them earned. */
async function figureOf(turn: Turn, { lookup, length, figure: given }: Operand): Promise<Figure | undefined> {
  const figure = lookup ? await lookUp(turn, lookup) : given
  if (!figure || !length) return figure
  const of = `${show({ ...figure, name: undefined })}${figure.name ? `, ${figure.name}` : ''}`
  return length.unit === 'hour' && figure.period !== 'hour'
    ? { amount: cents(atomic(spreadOver(figure, length))), period: 'hour', name: `${describeLength(length)} for ${of}` }
    : { amount: cents(over(figure, length)), name: `${describeLength(length)} at ${of}` }
}

export async function calculate(turn: Turn, calculation: Calculation): Promise<string> {
  const operands: Operand[] = []
  for (const operand of calculation.operands) operands.push({ ...operand, figure: await figureOf(turn, operand) })
  const figures = operands.flatMap(({ figure }) => figure ?? []) as Work['figures']
  return OPERATIONS[calculation.operation]({ ...calculation, operands, figures })
}
