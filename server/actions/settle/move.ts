import { type Address, type ContractEventName, encodeEventTopics, erc20Abi, getAddress, type Hex, slice } from 'viem'
import { factory2Abi, vault2Abi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import type { Found } from '../../chain/indexer/record.ts'
import { addressesOf, isVaultOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import type { ChainLog } from '../../db/tables/chain.ts'
import type { Tx } from '../../journal/journal.ts'
import { snapshotOf } from '../snapshot.ts'
import { type Handler, on } from './handler.ts'

function topicOf(eventName: ContractEventName<typeof vault2Abi>): Hex {
  return encodeEventTopics({ abi: vault2Abi, eventName })[0]
}

const [CREATED] = encodeEventTopics({ abi: factory2Abi, eventName: 'VaultCreated' })
export const INHERITED = topicOf('Inherited')
const GRANTED = topicOf('MandateSet')
export const REVOKED = topicOf('MandateRevoked')
export const WITHDRAWN = topicOf('Withdrawn')
const COPIED = [topicOf('Paused'), topicOf('AllowlistSet'), topicOf('MarketListed')]

export function partyOf({ topics }: ChainLog, position: number): Address {
  return getAddress(slice(topics[position] as Hex, 12))
}

/** Marks the logs by which a move copies one vault and empties the other, so that the journal tells of it once. */
export function markMoves(found: Found[]): void {
  for (const { owner, log: inherited } of found.filter(({ log }) => log.topics[0] === INHERITED)) {
    const logs = found.filter((one) => one.owner === owner && one.log.txHash === inherited.txHash).map(({ log }) => log)
    const after = logs.filter(({ logIndex }) => logIndex > inherited.logIndex)
    const inOld = after.filter(({ address }) => address === partyOf(inherited, 1))
    const revocations = inOld.filter(({ topics }) => topics[0] === REVOKED)
    // With no revocation, no mandate was carried over, and the new vault's first one is news.
    const copied = revocations[0] ? [...COPIED, GRANTED] : COPIED
    const copiedUntil = inOld[0]?.logIndex ?? Infinity
    const steps = [
      ...logs.filter(({ topics }) => topics[0] === CREATED),
      ...after.filter(({ topics, logIndex }) => logIndex < copiedUntil && copied.includes(topics[0])),
      ...revocations,
      ...inOld.filter((log) => log.topics[0] === WITHDRAWN && partyOf(log, 2) === inherited.address),
    ]
    for (const log of steps) log.ofMove = true
  }
}

/** Whether a log is of a version 1 vault, or of money that reached one, after its owner has gone on to version 2. */
export async function isOfOldVault({ chain }: Core, { sql, owner }: Tx, log: ChainLog): Promise<boolean> {
  const { version1, version2 } = addressesOf(chain, owner)
  if (!version1 || !version2) return false
  const isTransfer = log.address === chain.token && log.topics[0] === arrival.topic
  if ((isTransfer ? partyOf(log, 2) : log.address) !== version1) return false
  const row = await sql.selectFrom('owners').select('vault').where('address', '=', owner).executeTakeFirst()
  return row?.vault === version2
}

/** Whether an address is that of the version 2 vault to which the owner has not moved yet. */
export async function isFutureVault({ chain }: Core, { sql, owner }: Tx, address: Address): Promise<boolean> {
  const { version1, version2 } = addressesOf(chain, owner)
  if (!version1 || address !== version2) return false
  const row = await sql.selectFrom('owners').select('vault').where('address', '=', owner).executeTakeFirst()
  return row?.vault === version1
}

export const moved: Handler = on(vault2Abi, 'Inherited', {
  from: 'vault',
  entry: ({ log, args: { predecessor } }) => ({
    type: 'vault.moved',
    summary: `Your vault has moved to version 2, at ${log.address}. Its old address was ${predecessor}`,
    data: { vault: log.address, predecessor },
  }),
})

const arrival = on(erc20Abi, 'Transfer', {
  from: 'token',
  party: 2,
  async entry({ core, tx, args: { from, to, value } }) {
    if (isVaultOf(core.chain, tx.owner, from)) return undefined
    const received = `received ${Money.usdc(value)} from ${from}`
    const vault = await snapshotOf(tx)
    // A version 1 vault that was made after the version 2 one is not its predecessor, and is offered no sweep.
    const summary =
      vault?.version === 2 && !vault.predecessor
        ? `Your version 1 vault at ${to}, which Bursar does not use, ${received}. Your wallet can withdraw it`
        : `Your vault's old address ${received}. Sweep it into your vault to use it`
    return {
      type: 'vault.deposit',
      summary,
      data: { from, amount: Money.format(value), oldVault: to },
    }
  },
})

/** These say nothing about the vault that the owner has now. Above all, an `unpause` there must lift no freeze. */
const IGNORED = ['Unpaused', 'AllowlistSet', 'MarketListed', 'MarketUnlisted'] as const

/** What takes the place of the usual handlers for the logs of an old vault. Its payments are followed as before. */
export const oldVaultHandlers: Handler[] = [
  arrival,
  ...IGNORED.map((name) => on(vaultAbi, name, { from: 'vault' })),
  // It may have been meant to stop payments, and have come just after the move, or from a browser that knows of none.
  on(vaultAbi, 'Paused', {
    from: 'vault',
    entry({ core, tx, log, args: { by } }) {
      const { version2 } = addressesOf(core.chain, tx.owner)
      const summary = `Your old vault was paused. That does not pause your vault at ${version2}: to stop payments, freeze them in Bursar`
      return { type: 'vault.pauseMissed', summary, data: { by, oldVault: log.address } }
    },
  }),
  on(vaultAbi, 'Withdrawn', {
    from: 'vault',
    entry({ core: { chain }, tx, log, args: { token, to, amount } }) {
      const what = token === chain.token ? Money.usdc(amount) : `some of the token ${token}`
      const figure = token === chain.token ? { amount: Money.format(amount) } : { units: `${amount}` }
      const data = { token, to, ...figure, oldVault: log.address }
      return isVaultOf(chain, tx.owner, to)
        ? { type: 'vault.swept', summary: `You swept ${what} from the old address into your vault`, data }
        : { type: 'vault.withdrawal', summary: `You withdrew ${what} from your old vault to ${to}`, data }
    },
  }),
  on(vaultAbi, 'MandateSet', {
    from: 'vault',
    entry: ({ log, args: { agent, token } }) => ({
      type: 'vault.mandate',
      summary: `You gave ${agent} a mandate on your old vault. Bursar does not use it. Revoke it, since that vault cannot know what the new one has paid`,
      data: { agent, token, oldVault: log.address },
    }),
  }),
  on(vaultAbi, 'MandateRevoked', {
    from: 'vault',
    entry: ({ log, args: { agent, token } }) => ({
      type: 'vault.mandate',
      summary: `You revoked the mandate of ${agent} on your old vault`,
      data: { agent, token, revoked: true, oldVault: log.address },
    }),
  }),
]
