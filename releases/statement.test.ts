import { erc20Abi } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, test } from 'vitest'
import { signIn } from '../server/testing/owner.ts'
import { reconciled } from '../server/testing/statement.ts'
import * as Money from '../shared/money.ts'
import { copyDatabase, serveRelease, startChain } from './open.ts'
import { releases } from './release.ts'

test.each(releases())(
  'release $number’s vault has a statement of every transfer that the token logged',
  async (release) => {
    const network = await startChain(release)
    const server = await serveRelease(release, network, await copyDatabase(release))
    try {
      const owner = await signIn(server, privateKeyToAccount(release.json('release.json').owner.key))
      const { opening, items } = await reconciled(network, owner)
      const logs = await network.client.getContractEvents({
        address: network.token,
        abi: erc20Abi,
        eventName: 'Transfer',
        fromBlock: 0n,
      })
      const own = [owner.vault, (await owner.get('/v1/overview')).vault.predecessor]
      const transfers = logs
        .filter(({ args }) => own.includes(args.from) !== own.includes(args.to))
        .map(({ args, transactionHash }) => [
          transactionHash,
          Money.format(own.includes(args.to) ? args.value : -args.value),
        ])
      expect(opening).toBe('0')
      expect(items.map(({ txHash, amount }) => [txHash, amount])).toEqual(transfers)
      expect(items.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['deposit', 'payment', 'allocation']))
      expect(items.some(({ memo }) => memo)).toBe(true)
    } finally {
      await server.stop().then(network.stop)
    }
  },
)
