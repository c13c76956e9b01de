import { signMove } from '../server/testing/move.ts'
import * as Money from '../shared/money.ts'
import { MINUTE } from '../shared/time.ts'
import { waitFor } from './clock.ts'
import type { Customer } from './customer.ts'

/** A move reverts if the balance has fallen below what was signed for, so this much is left for payments under way. */
const MARGIN = Money.from('2000')

/** Moves an owner to version 2 from their wallet, and sends that again until no reorg can reach it. It is no stop. */
export async function moveToVersion2(customer: Customer): Promise<void> {
  const { installation, owner } = customer
  const { network, depth } = installation
  const { client } = network
  const { vault, to, data } = await signMove(network, owner.account, { leaving: MARGIN })
  let since: bigint | undefined
  await waitFor(async () => {
    const head = await client.getBlockNumber()
    since = (await client.getCode({ address: vault })) ? (since ?? head) : undefined
    if (since !== undefined) return head > since + BigInt(2 * depth)
    const nonce = await client.getTransactionCount({ address: owner.address })
    await client
      .sendTransaction({ account: owner.account, to, data, nonce, gas: 2_000_000n, chain: null })
      .catch(() => {})
    return false
  }, 2 * MINUTE)
  if (since === undefined) throw new Error(`The vault of ${owner.address} did not move.`)
  owner.vault = vault
  customer.vaults.push(vault)
}
