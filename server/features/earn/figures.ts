import { type Address, erc20Abi, erc4626Abi, formatUnits } from 'viem'
import type { Figures } from '../../../shared/api/earn.ts'
import { local } from '../../../shared/chains.ts'
import { DAY, HOUR, SECOND } from '../../../shared/time.ts'
import { unanswered } from '../../actions/holdings.ts'
import type { Core } from '../../core.ts'

/** A yield is measured over the longest span that is known, up to this. */
const LONGEST = 7 * DAY
/** Prices are read for this many shares, which is enough for one second's interest to show. */
const SHARES = 10n ** 30n

/** The newest block, and its own time. */
type Moment = { blockNumber: bigint; at: number }

async function now({ chain }: Core): Promise<Moment> {
  const { number, timestamp } = await chain.client.getBlock()
  return { blockNumber: number, at: Number(timestamp) * SECOND }
}

function priceOf({ chain }: Core, address: Address, { blockNumber }: Moment): Promise<bigint | null> {
  return chain.client
    .readContract({ address, abi: erc4626Abi, functionName: 'convertToAssets', args: [SHARES], blockNumber })
    .catch(unanswered)
}

/** Stores each market's share price. Yields are worked out from the stored prices, so no archive node is needed. */
export async function recordPrices(core: Core): Promise<void> {
  if (core.catalogue.length === 0) return
  const { sql } = core.db
  const moment = await now(core)
  for (const { market } of core.catalogue) {
    const price = await priceOf(core, market, moment)
    if (!price) continue
    await sql
      .insertInto('prices')
      .values({ market, at: moment.at, price: `${price}` })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
  await sql
    .deleteFrom('prices')
    .where('at', '<', moment.at - LONGEST)
    .execute()
}

async function yieldOf(core: Core, market: Address, moment: Moment): Promise<Figures['yield']> {
  // A real market's price moves in steps, which a short span would exaggerate. An example market's rises evenly.
  const shortest = core.chain.id === local.id ? SECOND : 6 * HOUR
  const first = await core.db.sql
    .selectFrom('prices')
    .selectAll()
    .where('market', '=', market)
    .where('at', '<=', moment.at - shortest)
    .orderBy('at')
    .limit(1)
    .executeTakeFirst()
  const price = first ? await priceOf(core, market, moment) : null
  if (!first || price === null) return null
  const [span, earlier] = [moment.at - first.at, BigInt(first.price)]
  const millionths = ((price - earlier) * 1_000_000n * BigInt(365 * DAY)) / (earlier * BigInt(span))
  return { percent: (Math.round(Number(millionths) / 100) / 100).toFixed(2), span }
}

async function holdingsOf({ chain: { client } }: Core, market: Address): Promise<Omit<Figures, 'yield'>> {
  const address = await client.readContract({ address: market, abi: erc4626Abi, functionName: 'asset' })
  const [total, symbol, decimals] = await Promise.all([
    client.readContract({ address: market, abi: erc4626Abi, functionName: 'totalAssets' }),
    client.readContract({ address, abi: erc20Abi, functionName: 'symbol' }),
    client.readContract({ address, abi: erc20Abi, functionName: 'decimals' }),
  ])
  return {
    asset: { address, symbol: symbol.replace(/[^\w.+-]/g, '').slice(0, 12) },
    size: formatUnits(total, decimals),
  }
}

async function readAll(core: Core): Promise<Figures[]> {
  const moment = await now(core)
  return Promise.all(
    core.catalogue.map(async ({ market }) => ({
      ...((await holdingsOf(core, market).catch(unanswered)) ?? { asset: null, size: null }),
      yield: await yieldOf(core, market, moment),
    })),
  )
}

const recent = new WeakMap<Core, Promise<Figures[]>>()

/** What the chain says of each market, in the catalogue's order. All owners share one reading for ten polls. */
export function figures(core: Core): Promise<Figures[]> {
  const reading =
    recent.get(core) ??
    readAll(core).finally(() => setTimeout(() => recent.delete(core), 10 * core.chain.pollMs).unref())
  recent.set(core, reading)
  return reading
}
