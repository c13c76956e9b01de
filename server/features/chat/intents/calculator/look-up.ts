import * as Money from '../../../../../shared/money.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Filter } from '../../../query/query.ts'
import { describeFilter, describeSpan } from '../../../query/wording.ts'
import { assertMemoryOn } from '../../changes.ts'
import type { Turn } from '../../definition.ts'
import { financesOf } from '../money/finances.ts'
import { priceOf, rhythmOf } from '../money/price.ts'
import { todayOf, topicFilter } from '../past/answer.ts'
import { totalOf } from '../past/left-out.ts'
import type { Figure, Lookup } from './operand.ts'

async function balanceOf(turn: Turn): Promise<Figure> {
  const { vault, ledger } = await financesOf(turn)
  if (vault) return { amount: vault.balance, name: 'in your vault' }
  if (ledger === undefined || ledger < 0n) throw new Question('I don’t know what you have. Give me the figure.')
  return { amount: Money.format(ledger), name: 'in your ledger' }
}

async function figureOf(turn: Turn, filter: Filter): Promise<Figure> {
  const name = `${describeFilter(filter)} ${describeSpan(filter.span, todayOf(turn))}`
  return { amount: Money.format(await totalOf(turn, filter)), name: name.replace(/^./, (first) => first.toLowerCase()) }
}

async function netOf(turn: Turn, { span }: Lookup): Promise<Figure> {
  const net = (await totalOf(turn, { direction: 'in', span })) - (await totalOf(turn, { direction: 'out', span }))
  const when = describeSpan(span, todayOf(turn))
  if (net < 0n) throw new Question(`There is no profit ${when}: you are down ${Money.usdc(-net)}.`)
  return { amount: Money.format(net), name: `profit ${when}` }
}

/** Something that repeats stands for its price, and not for all that was ever paid for it. */
async function regularPrice(turn: Turn, words: string): Promise<Figure | undefined> {
  const price = await priceOf(turn, words)
  const rhythm = price && (await rhythmOf(turn, words, price.due))
  if (!price || !(rhythm ?? price.due)) return undefined
  return { amount: Money.format(price.amount), name: words, period: rhythm?.interval === 1 ? rhythm.every : undefined }
}

export async function lookUp(turn: Turn, lookup: Lookup): Promise<Figure> {
  const { of, party, words, span } = lookup
  if (of === 'balance') return balanceOf(turn)
  assertMemoryOn(turn)
  if (of === 'net') return netOf(turn, lookup)
  if (!party && !words && of !== 'either') return figureOf(turn, { direction: of, span })
  const regular = words && !party && !span && (await regularPrice(turn, words))
  if (regular) return regular
  for (const direction of of === 'either' ? (['out', 'in'] as const) : [of]) {
    const figure = await figureOf(turn, { direction, party, span, ...topicFilter(words) })
    if (figure.amount !== '0') return figure
  }
  throw new Question(
    `I know no figure for “${[party, words].filter(Boolean).join(' ')}”. Give me the amount, and I work it out.`,
  )
}
