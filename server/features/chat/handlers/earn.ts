import type { Opportunity, RedemptionRequest } from '../../../../shared/api/earn.ts'
import type { Payment } from '../../../../shared/api/payments.ts'
import { BursarError } from '../../../../shared/errors.ts'
import * as Money from '../../../../shared/money.ts'
import { list } from '../../../../shared/words.ts'
import * as Allocations from '../../earn/allocate.ts'
import { match, which } from '../../earn/match.ts'
import * as Opportunities from '../../earn/opportunities.ts'
import { positions } from '../../earn/positions.ts'
import * as Redemptions from '../../earn/redeem.ts'
import type { Handler, Outcome, Turn } from '../definition.ts'

const OPEN = ['open:earn']

function standing({ verdict, reasons, most }: Opportunity): string {
  if (verdict !== 'deny') return `You can put in up to ${Money.usdc(most)}.`
  const against = reasons.filter(({ code }) => code !== 'MARKET_NOT_LISTED' && code !== 'ASK_FIRST')
  return against[0] ? against.map(({ message }) => message).join(' ') : 'It fits your policy, once you list it.'
}

function describeGain(amount: string, percent: string): string {
  const gain = (Money.from(amount) * BigInt(Math.round(Number(percent) * 100))) / 10_000n
  return `At that rate, ${Money.display(amount)} would earn ${Money.display(Money.toCents(gain))} in a year.`
}

export const opportunities: Handler<{ amount?: string | undefined }> = {
  async answer({ context, caller }, { amount }) {
    const items = await Opportunities.opportunities(context, caller)
    const held = (await positions(context, caller.owner)).map(({ name, value }) => `${Money.usdc(value)} in ${name}`)
    const lines = items.map((item) => {
      const rate = item.yield ? `${item.yield.percent}% a year lately` : 'yield not known yet'
      const gain = amount && item.yield ? [describeGain(amount, item.yield.percent)] : []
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

export const allocate: Handler<{ amount: string; market: string }> = {
  describe({ context }, { amount, market }) {
    const entry = match(market, context.catalogue)
    return { summary: `Put ${Money.usdc(amount)} into ${entry.name}?`, caution: Opportunities.currencyRisk(entry)[0] }
  },
  async act({ context, caller, key }, { amount, market }) {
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
