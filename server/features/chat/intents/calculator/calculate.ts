import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Turn } from '../../definition.ts'
import { describePart, inOne, percentOf, tenthsToReach, type Unit } from '../money/conversions.ts'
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

function assertDivisor(amount: bigint): void {
  if (amount === 0n) throw new Question('One of those figures is 0, so I can’t divide by it.')
}

function showTenths(tenths: bigint): string {
  return `${(tenths / 10n).toLocaleString('en')}${tenths % 10n ? `.${tenths % 10n}` : ''}`
}

/** One amount over another, to one decimal place. */
function ratio(top: bigint, bottom: bigint): string {
  assertDivisor(bottom)
  return showTenths((top * 20n + bottom) / (2n * bottom))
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
  if (!per || !result.period || per === result.period) return usdc({ ...result, period: result.period ?? per })
  return `${usdc({ amount: cents(inPeriod(result, per)), period: per })}, from ${usdc(result)}`
}

/** The period that figures are put in before they are joined, so that nothing is rounded until the end. */
function commonPeriod({ figures, per, length }: Work): Unit | undefined {
  const [own, other] = new Set(figures.flatMap(({ period }) => period ?? []))
  return other ? (per ?? length?.unit ?? own) : own
}

/** Over a time, a sum that does not repeat would be counted as often as those that do. */
function assertAlike(
  { figures, per, length }: Work,
  period: Unit | undefined,
  isOnce: (figure: Figure) => boolean,
): void {
  if (period && (length || (per && per !== period)) && figures.some((one) => !one.period && isOnce(one)))
    throw new Question('Some of those repeat and some don’t, so I give no figure. Ask for one step at a time.')
}

function difference(work: Work): string {
  const period = commonPeriod(work)
  assertAlike(work, period, ({ name }) => / at /.test(name ?? ''))
  const [high, low] = work.figures.toSorted((a, b) => Number(inPeriod(b, period) - inPeriod(a, period))) as [
    Figure,
    Figure,
  ]
  const [more, less] = [inPeriod(high, period), inPeriod(low, period)]
  const gap = more - less
  const shares =
    less && gap
      ? ` The larger is ${ratio(gap * 100n, less)}% more, and the smaller ${ratio(gap * 100n, more)}% less.`
      : ''
  return `The difference is ${scaled({ amount: cents(gap), period }, work)}: ${usdc(high)} against ${show(low)}.${shares}`
}

function share({ figures: [part, whole = part] }: Work): string {
  return `${usdc(part)} is ${ratio(inPeriod(part, whole.period) * 100n, atomic(whole))}% of ${usdc(whole)}.`
}

function count({ figures: [rate, ...targets], operands, noun = '', per }: Work): string {
  const unit = unitIn(noun) ?? (noun ? undefined : rate.period)
  const isOff = (at: number): boolean => at > 0 && operands[at + 1]?.sign === '-'
  const total = Money.sum(targets.map((one, at) => inPeriod(one, per) * (isOff(at) ? -1n : 1n)))
  if (total <= 0n) throw new Question('That leaves nothing to reach.')
  const each = inPeriod(rate, unit)
  assertDivisor(each)
  const times = showTenths(tenthsToReach(total, each))
  const things = unit ? `${unit}s` : /^\w{2,}[^s]s$/.test(noun) ? noun : 'of them'
  const period = targets.find((one) => one.period)?.period
  const sum = targets.map((one, at) => `${at === 0 ? '' : isOff(at) ? ' less ' : ' plus '}${usdc(one)}`).join('')
  return `At ${usdc(rate)}, ${sum} takes ${times} ${things}${period ? ` a ${per ?? period}` : ''}.`
}

function average(work: Work): string {
  const [{ figures }, period] = [work, commonPeriod(work)]
  const mean = Money.sum(figures.map((one) => inPeriod(one, period))) / BigInt(figures.length)
  return `The average is ${usdc({ amount: cents(mean), period })}: of ${list(figures.map((one) => show(one)))}.`
}

function spread({ figures: [figure], length = { count: '1', unit: 'day' }, per = 'day' }: Work): string {
  if (figure.period && figure.period !== 'month')
    return `That is ${usdc({ amount: cents(inPeriod(figure, per)), period: per })}, from ${usdc(figure)}.`
  const each = { amount: Money.format(Money.downToCents(inPeriod(spreadOver(figure, length), per))), period: per }
  return `That is ${usdc(each)}: ${usdc(figure)} over ${describeLength(length)}, counting today.`
}

function total(given: Work): string {
  const { operands, often, per, length } = given
  const [first, ...others] = given.figures
  const [start, steps] = [{ ...first, period: first.period ?? often }, operands.slice(1)]
  const work: Work = { ...given, figures: [start, ...others] }
  const [step, another] = steps
  const showPercent = ({ percent = 0 }: Operand): string => `${Number(percent.toFixed(3))}%`
  if (step?.percent && !step.sign && !another && !per && !length)
    return describePart(step.percent === 100 / 3 ? 'third' : `${step.percent}%`, start.amount, start.name)
  if (!step) return `That is ${scaled(start, work)}.`
  const period = start.period && commonPeriod(work)
  // In "Figma is 15 a month and Adobe 60", the period is said once.
  assertAlike(work, period, (one) => Boolean(length) || steps.some(({ figure, sign }) => figure === one && sign))
  let [sum, working] = [inPeriod(start, period), show(start)]
  for (const one of steps) {
    const { figure, percent = 0, sign } = one
    const amount = figure ? inPeriod(figure, period) : percentOf(sum, percent)
    const shown = figure ? show(figure) : `${showPercent(one)} (${Money.display(amount)})`
    if (!figure && !sign) [sum, working] = [amount, `${showPercent(one)} of (${working})`]
    else
      [sum, working] = [
        sign === '-' ? sum - amount : sum + amount,
        `${working}, ${sign === '-' ? 'less' : 'plus'} ${shown}`,
      ]
  }
  const result = scaled({ amount: cents(sum < 0n ? -sum : sum), period }, work)
  return `That is ${sum < 0n ? result.replace(/^\S+ USDC(?: an? \w+)?/, '$& short') : result}: ${working}.`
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
