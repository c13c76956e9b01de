import { type Address, encodeEventTopics, encodeFunctionData, type Hex, maxUint256, slice, zeroHash } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { allocation as allocationMessage } from '../../../shared/typed-data/allocation.ts'
import { approval } from '../../../shared/typed-data/approval.ts'
import type { Found } from '../../chain/indexer/record.ts'
import { DEPOSITS } from '../../policy/ceiling.ts'
import { depositChecks, withdrawalChecks } from '../../policy/lists.ts'
import { entryAt } from '../markets.ts'
import { type Event, type Handler, on } from '../settle/handler.ts'
import { snapshotOf } from '../snapshot.ts'
import type { Descriptor, LoggedAction, Tracker } from './descriptor.ts'

type Traded = Event<{ id: Hex; market: Address; amount: bigint }>

function marketName({ core, args: { market } }: Event<{ market: Address }>): string {
  return entryAt(core, market)?.name ?? market
}

/** A vault can list a market in any token, and Bursar counts only its own. */
async function inUsdc({ core, tx, args }: Event<{ market: Address }>): Promise<boolean> {
  const holding = (await snapshotOf(tx))?.markets.find(({ address }) => address === args.market)
  return (holding?.listing?.asset ?? core.chain.token) === core.chain.token
}

type TradeReactions = {
  seen(event: Traded, options: { again: boolean }): Promise<void>
  unseen(event: Traded): Promise<void>
  lost(event: Traded): Promise<void>
}

/** What the log of a trade by the agent does to its action. `describe` ends the sentence "Your vault…". */
function followTrade(
  { byId, alarm, confirm, unconfirm, abandon }: Tracker,
  kind: LoggedAction['kind'],
  describe: (amount: string, market: string) => string,
): TradeReactions {
  const logged = ({ args: { id, market, amount } }: Traded): LoggedAction => ({ id, kind, to: market, amount })
  return {
    async seen(event, { again }) {
      const { id, market: to, amount } = event.args
      // A market that is not in the catalogue may report any figure, in any token.
      const known = entryAt(event.core, to) || (await byId(event.tx, id))?.to === to
      if (!known || !(await inUsdc(event))) return again ? undefined : alarm(event, `traded at ${to}`, { id })
      await confirm(event, logged(event), describe(Money.usdc(amount), marketName(event)))
    },
    unseen: (event) => unconfirm(event, logged(event)),
    lost: (event) => abandon(event, logged(event)),
  }
}

const listingHandlers: Handler[] = [
  on(vaultAbi, 'MarketListed', {
    from: 'vault',
    entry(event) {
      const { market, asset, minPrice, maxPrice, perDay } = event.args
      const cap = asset === event.core.chain.token ? `, for up to ${Money.usdc(perDay)} in 24 hours` : ''
      const data = { market, minPrice: `${minPrice}`, maxPrice: `${maxPrice}` }
      return { type: 'vault.market', summary: `You listed ${marketName(event)}${cap}`, data }
    },
  }),
  on(vaultAbi, 'MarketUnlisted', {
    from: 'vault',
    entry: (event) => ({
      type: 'vault.market',
      summary: `You unlisted ${marketName(event)}`,
      data: { market: event.args.market, unlisted: true },
    }),
  }),
]

// A trade is always the agent's own call: the owner's approval of a held one never goes to the chain. It has no bound
// on gas, since markets differ. So the sender simulates it first, and a market's refusal costs nothing.

/** A deposit from the vault into a market. */
export const allocation: Descriptor = {
  noun: 'Deposit',
  preposition: 'into',
  isSpending: false,
  direction: 'out',

  checks: depositChecks,
  needsFreshVault: true,
  // The risk policy's limits apply to what the owner signed too.
  scopes: () => [DEPOSITS],
  approval: allocationMessage,

  batched: false,
  encode: ([{ id, to, amount }]) => ({
    data: encodeFunctionData({ abi: vaultAbi, functionName: 'allocate', args: [id, to, amount] }),
  }),
  confirmedLater: false,
  amountFromLog: false,
  handlers: (tracker) => [
    on(vaultAbi, 'Allocated', {
      from: 'vault',
      ...followTrade(tracker, 'allocation', (amount, market) => `put ${amount} into ${market}`),
    }),
    ...listingHandlers,
  ],
}

/** A withdrawal from a market back into the vault. */
export const redemption: Descriptor = {
  noun: 'Withdrawal',
  preposition: 'from',
  isSpending: false,
  direction: 'in',

  checks: withdrawalChecks,
  needsFreshVault: true,
  scopes: () => [],
  approval,

  batched: false,
  encode([{ id, to, amount, detail }]) {
    const asked = detail?.everything ? maxUint256 : amount
    return { data: encodeFunctionData({ abi: vaultAbi, functionName: 'redeem', args: [id, to, asked] }) }
  },
  confirmedLater: false,
  amountFromLog: true,
  handlers(tracker) {
    const byAgent = followTrade(tracker, 'redemption', (amount, market) => `took ${amount} out of ${market}`)
    // The owner's own redemption has no id and no action. It gets only a journal entry.
    const handler = on(vaultAbi, 'Redeemed', {
      from: 'vault',
      ...byAgent,
      seen: async (event, options) => (event.args.id === zeroHash ? undefined : byAgent.seen(event, options)),
      async entry(event) {
        const { id, market, amount } = event.args
        if (id !== zeroHash) return undefined
        const what = (await inUsdc(event)) ? Money.usdc(amount) : 'Another token'
        const summary = `${what} came back to your vault from ${marketName(event)}`
        return { type: 'vault.redemption', summary, data: { market } }
      },
    })
    return [handler]
  },
}

const [REDEEMED] = encodeEventTopics({ abi: vaultAbi, eventName: 'Redeemed' })

/** Leaves out the token transfer by which a redemption arrives, since it is neither a deposit nor income. */
export function withoutProceeds(found: Found[], token: Address): Found[] {
  const mark = ({ owner, log }: Found): string => `${owner}${log.txHash}${slice(log.data, 0, 32)}`
  const proceeds = new Set(found.filter(({ log }) => log.topics[0] === REDEEMED).map(mark))
  return found.filter((one) => one.log.address !== token || one.log.data === '0x' || !proceeds.delete(mark(one)))
}
