import { type Address, type Hex, slice, zeroHash } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import type { Found } from '../../chain/indexer/record.ts'
import { snapshotOf } from '../snapshot.ts'
import { entryAt } from '../trades.ts'
import { abandon, alarm, byId, confirm, type LoggedAction, unconfirm } from './confirm.ts'
import { type Event, type Handler, on } from './handler.ts'

type Traded = Event<{ id: Hex; market: Address; amount: bigint }>

function nameOf({ core, args: { market } }: Event<{ market: Address }>): string {
  return entryAt(core, market)?.name ?? market
}

/** A vault can list a market in any token, and Bursar counts only its own. */
async function inUsdc({ core, tx, args }: Event<{ market: Address }>): Promise<boolean> {
  const holding = (await snapshotOf(tx))?.markets.find(({ address }) => address === args.market)
  return (holding?.listing?.asset ?? core.chain.token) === core.chain.token
}

/** What a log of the agent's trade does to its action. The owner's own redemption has no id, and no action. */
function follow(kind: LoggedAction['kind']): Record<'unseen' | 'lost', (event: Traded) => Promise<void>> & {
  seen(event: Traded, options: { again: boolean }): Promise<void>
} {
  const logged = ({ args: { id, market, amount } }: Traded): LoggedAction => ({ id, kind, to: market, amount })
  return {
    async seen(event, { again }) {
      const { id, market: to, amount } = event.args
      // A market that only its owner vouches for may report any figure, in any token.
      const known = entryAt(event.core, to) || (await byId(event.tx, id))?.to === to
      if (!known || !(await inUsdc(event))) return again ? undefined : alarm(event, `traded at ${to}`, { id })
      const verb = kind === 'allocation' ? 'put % into' : 'took % out of'
      await confirm(event, logged(event), `${verb.replace('%', Money.usdc(amount))} ${nameOf(event)}`)
    },
    unseen: (event) => unconfirm(event, logged(event)),
    lost: (event) => abandon(event, logged(event)),
  }
}

const redemption = follow('redemption')

const redeemed = on(vaultAbi, 'Redeemed', {
  from: 'vault',
  ...redemption,
  seen: async (event, options) => (event.args.id === zeroHash ? undefined : redemption.seen(event, options)),
  async entry(event) {
    const { id, market, amount } = event.args
    if (id !== zeroHash) return undefined
    const what = (await inUsdc(event)) ? Money.usdc(amount) : 'Another token'
    const summary = `${what} came back to your vault from ${nameOf(event)}`
    return { type: 'vault.redemption', summary, data: { market } }
  },
})

export const tradeHandlers: Handler[] = [
  on(vaultAbi, 'Allocated', { from: 'vault', ...follow('allocation') }),
  redeemed,
  on(vaultAbi, 'MarketListed', {
    from: 'vault',
    entry(event) {
      const { market, asset, minPrice, maxPrice, perDay } = event.args
      const cap = asset === event.core.chain.token ? `, for up to ${Money.usdc(perDay)} in 24 hours` : ''
      const data = { market, minPrice: `${minPrice}`, maxPrice: `${maxPrice}` }
      return { type: 'vault.market', summary: `You listed ${nameOf(event)}${cap}`, data }
    },
  }),
  on(vaultAbi, 'MarketUnlisted', {
    from: 'vault',
    entry: (event) => ({
      type: 'vault.market',
      summary: `You unlisted ${nameOf(event)}`,
      data: { market: event.args.market, unlisted: true },
    }),
  }),
]

/** Leaves out the token transfer by which a redemption arrives, since it is neither a deposit nor income. */
export function withoutProceeds(found: Found[], token: Address): Found[] {
  const mark = ({ owner, log }: Found): string => `${owner}${log.txHash}${slice(log.data, 0, 32)}`
  const proceeds = new Set(found.filter(({ log }) => log.topics[0] === redeemed.topic).map(mark))
  return found.filter((one) => one.log.address !== token || one.log.data === '0x' || !proceeds.delete(mark(one)))
}
