import { concat } from 'viem'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { createChain } from '../chain/chain.ts'
import { deployFactory, deployFactory2 } from '../chain/deploy.ts'
import { implementationOf } from '../chain/vaults.ts'
import { open } from '../db/open.ts'
import { newDatabase, scratch } from '../testing/command.ts'
import { randomAddress, startNetwork } from '../testing/network.ts'
import { assertBelongs } from './deployment.ts'
import { identifyFactories } from './factories.ts'

const network = await startNetwork({ upgraded: true })
afterAll(() => network.stop())
const { client, id, token, url, factory: first, factory2: added } = network
const alone = await deployFactory2(client)
const identify = (factory, factory2 = null) => identifyFactories(client, { factory, factory2 })

test('each factory is put in the place of its version', async () => {
  expect(await identify(first)).toEqual({ factory: first, factory2: null })
  expect(await identify(alone)).toEqual({ factory: alone, factory2: alone })
  expect(await identify(first, added)).toEqual({ factory: first, factory2: added })
  expect(await identify(added)).toEqual({ factory: first, factory2: added })
})

test('any other contract or pair is refused by its cause', async () => {
  await expect(identify(randomAddress())).rejects.toThrow('There is no vault factory at')
  await expect(identify(token)).rejects.toThrow('neither version 1 nor version 2')
  await expect(identify(first, first)).rejects.toThrow('of version 1, not 2')
  await expect(identify(first, alone)).rejects.toThrow('follows no factory')
  await expect(identify(alone, added)).rejects.toThrow(`follows ${first}`)
  await expect(identify(await deployFactory2(client, alone))).rejects.toThrow('not a factory of version 1')
})

test.each([deployFactory, deployFactory2])('a factory whose vaults run other code is refused (%#)', async (deploy) => {
  const factory = await deploy(client)
  const address = implementationOf(factory)
  await client.setCode({ address, bytecode: concat([await client.getCode({ address }), '0x00']) })
  await expect(identify(factory)).rejects.toThrow('neither version 1 nor version 2')
})

test('a database takes one added factory, and from then on needs it', async () => {
  const db = await open({ folder: scratch(), url: (await newDatabase()).DATABASE_URL })
  onTestFinished(() => db.close())
  const start = (factory, factory2?) =>
    assertBelongs(db.sql, createChain({ id, token, factory, factory2, rpcUrls: [url], publicRpcUrl: url }))
  await start(first)
  await expect(start(alone, alone)).rejects.toThrow(`belongs to chain ${id}, factory ${first}`)
  await start(first, added)
  await start(first, added)
  for (const other of [undefined, await deployFactory2(client, first)])
    await expect(start(first, other)).rejects.toThrow(`Set BURSAR_FACTORY2=${added}`)
})
