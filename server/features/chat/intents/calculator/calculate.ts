import * as Money from '../../../../../shared/money.ts'
import { list } from '../../../../../shared/words.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Turn } from '../../definition.ts'
import { describePart, inOne, type Unit } from '../money/conversions.ts'
import type { Calculation } from './calculation.ts'
import { balanceOf, lookUp } from './look-up.ts'
import type { Figure, Length, Operand } from './operand.ts'
import { notFollowed } from './operands.ts'
import { unitIn } from './parts.ts'

// Works a sum out. Each answer gives its result first, and then every figure that it took, by name.

type Known = Operand & { figure: Figure }
type Work = Omit<Calculation, 'operands'> & { turn: Turn; all: Operand[]; known: Known[] }

const atomic = ({ amount }: Figure): bigint => Money.from(amount)
const cents = (amount: bigint): string => Money.format(Money.toCents(amount))

function show({ amount, period, name }: Figure, unit = ''): string {
  const rate = period ? ` ${period === 'hour' ? 'an' : 'a'} ${period}` : ''
  return `${Money.display(amount)}${unit}${rate}${name ? ` (${name})` : ''}`
}

function describeLength({ count, unit }: Length): string {
  return `${count} ${unit}${count === '1' ? '' : 's'}`
}

/** One amount over another, to one decimal place. */
function ratio(top: bigint, bottom: bigint): string {
  if (bottom === 0n) throw new Question('One of those figures is 0, so I can’t divide by it.')
  return Money.format((((top * 20n + bottom) / (2n * bottom)) * Money.UNIT) / 10n).replace(/\B(?=(\d{3})+(?!\d))/g, ',')
}

/** What a rate comes to over a time. A figure with no period is taken to repeat once in each of that time's units. */
function over(figure: Figure, { count, unit }: Length): bigint {
  const total = inOne({ amount: figure.amount, period: figure.period ?? unit }, unit, Money.from(count))
  if (total === undefined) throw new Question('That depends on the hours. Ask “what is 35 hours at 60?”, for instance.')
  return total / Money.UNIT
}

/** A rate in another period. Any other figure stays as it is. */
function inPeriod(figure: Figure, period: Unit | undefined): bigint {
  return period && figure.period ? over(figure, { count: '1', unit: period }) : atomic(figure)
}

/** Says what a result comes to over the time, or in the period, that was asked for. */
function scaled(result: Figure, { per, length }: Work): string {
  if (length && !result.period) {
    const each = cents((atomic(result) * Money.UNIT) / Money.from(length.count))
    return `${show({ amount: each, period: length.unit }, ' USDC')} over ${describeLength(length)}, from `
  }
  if (length) return `${Money.usdc(cents(over(result, length)))} over ${describeLength(length)}, from `
  if (per && !result.period && per !== 'month')
    throw new Question(
      `How often is the ${Money.display(result.amount)}? Ask “what is ${Money.display(result.amount)} a month over a year?”, for instance.`,
    )
  if (!per || !result.period || per === result.period) return ''
  return `${show({ amount: cents(inPeriod(result, per)), period: per }, ' USDC')}, from `
}

/** The two figures of a comparison. What was not said is the last result that differs from what was. */
function twoOf({ known, earlier }: Work): [Known, Known] {
  const said = known.map(({ figure }) => figure.amount)
  const others = known[0] ? earlier.results.filter(({ amount }) => !said.includes(amount)).slice(0, 1) : earlier.pair
  const [first, second] = [...known, ...others.map((figure) => ({ lead: '', figure }))]
  if (!first || !second || known[2]) throw notFollowed(known[2] ? {} : earlier)
  return [first, second]
}

async function difference(work: Work): Promise<string> {
  const { known, earlier, turn } = work
  const isShortfall = /\b(?:short|missing|shortfall)\b/i.test(turn.text) && !known[1]
  const needed = known[0]?.figure ?? earlier.results[0]
  const two = isShortfall && needed ? [needed, await balanceOf(turn)] : twoOf(work).map(({ figure }) => figure)
  const period = two.find((one) => one.period)?.period
  const [high, low] = two.toSorted((a, b) => Number(inPeriod(b, period) - inPeriod(a, period))) as [Figure, Figure]
  const [more, less] = [inPeriod(high, period), inPeriod(low, period)]
  const gap = { amount: cents(more - less), period }
  const shares =
    less > 0n && more > less
      ? ` The first is ${ratio((more - less) * 100n, less)}% more, and the second ${ratio((more - less) * 100n, more)}% less.`
      : ''
  return `The difference is ${scaled(gap, work)}${show(gap, ' USDC')}: ${show(high, ' USDC')} against ${show(low)}.${shares}`
}

async function share(work: Work): Promise<string> {
  const [first, second] = twoOf(work)
  const isFirstWhole = first.lead === 'of' || (second.lead !== 'of' && atomic(first.figure) > atomic(second.figure))
  const [part, whole] = isFirstWhole ? [second.figure, first.figure] : [first.figure, second.figure]
  return `${show(part, ' USDC')} is ${ratio(inPeriod(part, whole.period) * 100n, atomic(whole))}% of ${show(whole, ' USDC')}.`
}

async function count(work: Work): Promise<string> {
  const { known, earlier, noun, per } = work
  const unit = unitIn(noun)
  const isTarget = ({ lead }: Known): boolean => /^(?:cover|for|match|reach|earn)$/.test(lead)
  const own =
    known.find((one) => !isTarget(one) && (one.figure.each || one.lead === 'of')) ??
    known.find((one) => !isTarget(one) && one.figure.period && (!one.pointed || known.some(isTarget)))
  const rate = own?.figure ?? earlier.rate
  const said = known.filter((one) => one !== own && one.figure.amount !== rate?.amount).map(({ figure }) => figure)
  const targets = said[0] ? said : earlier.results.filter(({ amount }) => amount !== rate?.amount).slice(0, 1)
  if (!rate) throw new Question('At what rate? Ask “how many hours at 60 an hour make 3,000?”, for instance.')
  if (!targets[0]) throw notFollowed(earlier)
  const total = Money.sum(targets.map((one) => inPeriod(one, per)))
  if (total === 0n) throw notFollowed({})
  const times = ratio(total, inPeriod(rate, unit))
  const things = unit
    ? `${unit}s`
    : /^\w{2,}[^s]s$/.test(noun ?? '')
      ? noun
      : rate.period && !noun
        ? `${rate.period}s`
        : 'of them'
  const sum = list(targets.map((one) => show(one, ' USDC')))
  return `At ${show(rate, ' USDC')}, ${sum} takes ${times} ${things}${per && targets.some(({ period }) => period) ? ` a ${per}` : ''}.`
}

async function average(work: Work): Promise<string> {
  const [first, second] = twoOf(work).map(({ figure }) => figure) as [Figure, Figure]
  return `The average is ${Money.usdc(cents((atomic(first) + atomic(second)) / 2n))}: of ${show(first)} and ${show(second)}.`
}

async function spread({ known, earlier, length, per = 'day' }: Work): Promise<string> {
  const figure = known[0]?.figure ?? earlier.results[0]
  if (!figure || !length || known[1]) throw notFollowed(earlier)
  const daily = {
    amount: Money.format((atomic(figure) * Money.UNIT) / Money.from(length.count)),
    period: 'day',
  } as const
  const each = { amount: Money.format(Money.downToCents(inPeriod(daily, per))), period: per }
  return `That is ${show(each, ' USDC')}: ${show(figure, ' USDC')} over ${describeLength(length)}, counting today.`
}

/** The figure that a sum starts from, and what is then added to it or taken off. */
function stepsOf({ operation, all, known, earlier }: Work): [Figure, Operand[]] {
  const [one, other] = all[0]
    ? known.filter(({ pointed, sign }) => pointed && sign !== '-')
    : earlier.pair.map((figure) => ({ figure }))
  const percents = all.filter(({ percent }) => percent)
  // A percentage of "both" is of their sum.
  if (one && other)
    return [
      one.figure,
      [{ lead: '', sign: '+', figure: other.figure }, ...all.filter((step) => step !== one && step !== other)],
    ]
  const [first] = known
  const stands = first && !first.sign && (operation !== 'left' || first.lookup || known[1] || percents[0])
  const start =
    known.find(({ lead, sign }) => /^(?:of|from)$/.test(lead) && sign !== '+') ??
    known.find(({ pointed, sign }) => pointed && !sign) ??
    (stands ? first : undefined)
  const isTaken = (figure?: Figure): boolean => known.some((step) => step.figure.amount === figure?.amount)
  const figure = start?.figure ?? earlier.results[Number(known.some(({ pointed }) => pointed))]
  // A shortfall is below zero, though it is shown without a sign.
  if (!figure || (!start && isTaken(figure)) || figure.words?.endsWith(' short')) throw notFollowed(earlier)
  return [figure, all.filter((step) => step !== start)]
}

async function total(work: Work): Promise<string> {
  const [first, steps] = stepsOf(work)
  const start = { ...first, period: first.period ?? work.often }
  const [{ percent, sign: stated } = { percent: 0, sign: '' }, more] = steps
  if (percent && !stated && !more && work.operation === 'total' && !work.per && !work.length)
    return describePart(`${Number(percent.toFixed(2))}%`, start.amount, start.name)
  const figures = [start, ...steps.flatMap(({ figure }) => figure ?? [])]
  // Costs that all repeat add up to a rate. Beside a sum that does not, each is counted once.
  const period =
    figures.every((one) => one.period) ||
    (work.per && work.per !== start.period) ||
    (steps[0] && start.period && !work.length)
      ? start.period
      : undefined
  let [sum, working] = [atomic(start), show(start)]
  for (const { figure, percent = 0, sign: own } of steps) {
    const sign = own ?? (work.operation === 'left' ? '-' : undefined)
    const step = figure
      ? inPeriod(figure, period)
      : Money.toCents((sum * BigInt(Math.round(percent * 1e6))) / 100_000_000n)
    const shown = figure ? show(figure) : `${Number(percent.toFixed(2))}%`
    if (!figure && !sign) [sum, working] = [step, `${shown} of ${working}`]
    else
      [sum, working] = [
        sign === '-' ? sum - step : sum + step,
        `${working} ${sign === '-' ? 'less' : 'plus'} ${shown}${figure ? '' : `, which is ${Money.display(step)}`}${steps[1] ? ',' : ''}`,
      ]
  }
  const from = working.replace(/,$/, '')
  if (sum < 0n) return `That is ${Money.usdc(cents(-sum))} short: ${from}.`
  const result = { amount: cents(sum), period }
  if (!steps[0] && !scaled(result, work) && !/ (?:at|for) /.test(start.name ?? '')) throw notFollowed({})
  return `That is ${scaled(result, work)}${steps[0] ? `${show(result, ' USDC')}: ${from}` : show(start, ' USDC')}.`
}

const OPERATIONS: Record<Calculation['operation'], (work: Work) => Promise<string>> = {
  difference,
  share,
  count,
  average,
  spread,
  total,
  left: total,
}

async function resolved(turn: Turn, operand: Operand): Promise<Operand[]> {
  const { lookup, length } = operand
  const figure = lookup ? await lookUp(turn, lookup) : operand.figure
  if (!figure) return [operand]
  if (!length) return [{ ...operand, figure }]
  const isHourly = length.unit === 'hour' && figure.period !== 'hour'
  const amount = cents(isHourly ? (atomic(figure) * Money.UNIT) / Money.from(length.count) : over(figure, length))
  const name = `${describeLength(length)} ${isHourly ? 'for' : 'at'} ${show({ ...figure, name: undefined })}${figure.name ? `, ${figure.name}` : ''}`
  return [{ ...operand, figure: { amount, name, period: isHourly ? 'hour' : undefined } }]
}

export async function calculate(turn: Turn, { operands, ...calculation }: Calculation): Promise<string> {
  const all: Operand[] = []
  for (const operand of operands) all.push(...(await resolved(turn, operand)))
  const known = all.filter((one): one is Known => one.figure !== undefined)
  return OPERATIONS[calculation.operation]({ ...calculation, turn, all, known })
}
