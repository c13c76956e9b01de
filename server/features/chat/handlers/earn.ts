import { Band, type Opportunity, type RedemptionRequest } from '../../../../shared/api/earn.ts'
import type { Payment } from '../../../../shared/api/payments.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Money from '../../../../shared/money.ts'
import { counted, list } from '../../../../shared/words.ts'
import * as Allocations from '../../earn/allocate.ts'
import { match, which } from '../../earn/match.ts'
import * as Opportunities from '../../earn/opportunities.ts'
import { positions } from '../../earn/positions.ts'
import * as Redemptions from '../../earn/redeem.ts'
import type { Handler, Outcome, Turn } from '../definition.ts'
import { shown } from '../intents/sums.ts'

const OPEN = ['open:earn']

/** What the policy holds against a market, besides its not being listed yet. */
export function objections({ verdict, reasons }: Opportunity): string[] {
  const against = reasons.filter(({ code }) => code !== 'MARKET_NOT_LISTED' && code !== 'ASK_FIRST')
  return verdict === 'deny' ? against.map(({ message }) => message) : []
}

export function rateOf(market: Opportunity): number {
  return Number(market.yield?.percent ?? 0)
}

function standing(item: Opportunity): string {
  const { verdict, most } = item
  if (verdict !== 'deny') return `You can put in up to ${Money.usdc(most)}.`
  return objections(item).join(' ') || 'It fits your policy, once you list it.'
}

export type Time = { length: number; unit: 'day' | 'week' | 'month' | 'year' }

const A_YEAR: Time = { length: 1, unit: 'year' }
const IN_A_YEAR = { day: 365n, week: 52n, month: 12n, year: 1n }

/** Simple interest, as the rate itself is. */
function describeGain(amount: string, percent: string, { length, unit }: Time): string {
  const yearly = (Money.from(amount) * BigInt(Math.round(Number(percent) * 100))) / 10_000n
  const gain = (yearly * BigInt(length * 2)) / (IN_A_YEAR[unit] * 2n)
  const time = length > 1 ? counted(length, unit) : `${length === 0.5 ? 'half ' : ''}a ${unit}`
  return `At that rate, ${Money.display(amount)} would earn ${Money.display(Money.toCents(gain))} in ${time}.`
}

export const opportunities: Handler<{ amount?: string | undefined; time?: Time | undefined }> = {
  async answer({ context, caller }, { amount, time = A_YEAR }) {
    const items = await Opportunities.opportunities(context, caller)
    const held = (await positions(context, caller.owner)).map(({ name, value }) => `${Money.usdc(value)} in ${name}`)
    const lines = items.map((item) => {
      const rate = item.yield ? `${item.yield.percent}% a year lately` : 'yield not known yet'
      const gain = amount && item.yield ? [describeGain(amount, item.yield.percent, time)] : []
      return [`• ${item.name}: ${rate}.`, ...gain, standing(item), ...item.warnings].join(' ')
    })
    const offer = lines[0] ? ['Here is where your money could earn:', ...lines] : ['This server offers no markets.']
    return {
      reply: [
        ...(held[0] ? [`You have ${list(held)}.`] : lines[0] ? ['None of your money is earning now.'] : []),
        ...offer,
      ].join('\n'),
      prompts: OPEN,
    }
  },
}

function tell(actions: Payment[], notes: string[] = []): Outcome {
  const lines = actions.map(({ kind, amount, name, to, verdict, reasons, note }) => {
    const [verb, doing, way] = kind === 'allocation' ? ['put', 'Putting', 'into'] : ['take', 'Taking', 'out of']
    const what = `${amount === '0' ? 'anything' : Money.usdc(amount)} ${way} ${name ?? to}`
    const why = reasons.map(({ message }) => message).join(' ')
    if (verdict === 'deny') return `I can’t ${verb} ${what}. ${why}`
    if (verdict === 'hold') return `${doing} ${what} is waiting for you. ${why}`
    return note ? `${doing} ${what} is within your rules. ${note}` : `${doing} ${what}.`
  })
  const denied = actions.some(({ verdict }) => verdict === 'deny')
  return { reply: [...lines, ...notes].join('\n'), payments: actions.map(({ id }) => id), prompts: denied ? OPEN : [] }
}

type Allocation = { amount: string; market?: string | undefined; working?: string | undefined }

/** Of the markets that the policy allows, the safest if that was asked for, and otherwise the one that has paid most. */
async function choose({ context, caller, text }: Turn): Promise<{ entry: Opportunity; why: string }> {
  const items = await Opportunities.opportunities(context, caller)
  if (!items[0]) throw new BursarError('NO_MARKETS', 'This server offers no markets.')
  const safest = /\b(?:safe|safest|risk)\b/i.test(text)
  const risk = (one: Opportunity): number => (safest ? Band.options.indexOf(one.risk) : 0)
  const [entry, another] = items
    .filter((one) => !objections(one)[0] && !one.warnings[0])
    .sort((a, b) => risk(a) - risk(b) || rateOf(b) - rateOf(a))
  if (!entry)
    throw new BursarError('UNKNOWN_MARKET', 'No market can take it now. Ask “where could my money earn?” to see why.')
  const standing = another ? (safest ? 'lowest-risk market' : 'best-paying market') : 'only market'
  const unlisted = entry.listed ? '' : ' You must first list it, on the Earn screen.'
  return { entry, why: `${entry.name} is the ${standing} that fits your policy.${unlisted}` }
}

export const allocate: Handler<Allocation> = {
  needsTap: async (_, { market }) => !market,
  async describe(turn, { amount, market, working }) {
    const { entry, why } = market ? { entry: match(market, turn.context.catalogue), why: '' } : await choose(turn)
    return {
      summary: `Put ${shown(amount, working)} into ${entry.name}?`,
      caution: Opportunities.currencyRisk(entry)[0],
      ...(why && { reply: `${why} Nothing moves until you confirm.`, args: { amount, market: entry.id } }),
    }
  },
  async act({ context, caller, key }, { amount, market = '' }) {
    const entry = match(market, context.catalogue)
    const action = await Allocations.allocate(context, caller, key, { opportunityId: entry.id, amount })
    return tell([action], Opportunities.currencyRisk(entry))
  },
}

/** "Take it back out" means the one position. Of several, it takes all only in so many words. */
async function toRedemption(
  turn: Turn,
  { amount, market }: { amount?: string | undefined; market?: string | undefined },
): Promise<RedemptionRequest & { from: string }> {
  const { catalogue } = turn.context
  const held = (await positions(turn.context, turn.caller.owner)).map((one) => ({ ...one, id: one.opportunityId }))
  if (market) {
    const { id, name } = match(market, [...catalogue, ...held.filter((one) => one.id === one.market)])
    return { opportunityId: id, amount, from: name }
  }
  if (!held[0])
    throw new BursarError(
      'NOTHING_TO_REDEEM',
      `You have nothing in a market. To take money out of your vault, say “withdraw ${amount ?? 'everything'}”.`,
    )
  if (held.length > 1 && !amount && !/\b(?:all|everything)\b/i.test(turn.text))
    throw new BursarError('UNKNOWN_MARKET', `Out of ${which(held)}? Say “take it out of …”, or “take everything out”.`)
  return { amount, from: (held.length === 1 && held[0]?.name) || 'your markets' }
}

export const redeem: Handler<{ amount?: string | undefined; market?: string | undefined }> = {
  async describe(turn, intent) {
    const { amount, from } = await toRedemption(turn, intent)
    return { summary: `Take ${amount ? Money.usdc(amount) : 'everything'} out of ${from}?` }
  },
  async act(turn, intent) {
    return tell(await Redemptions.redeem(turn.context, turn.caller, turn.key, await toRedemption(turn, intent)))
  },
}
