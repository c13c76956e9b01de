import { getAddress, zeroAddress } from 'viem'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import project from '../package.json' with { type: 'json' }
import { artifact } from '../server/chain/artifacts.ts'
import { identifyFactories } from '../server/cli/factories.ts'
import { connectAgent } from '../server/testing/agent.ts'
import { createClient } from '../server/testing/client.ts'
import { randomAddress } from '../server/testing/network.ts'
import { fundedOwner, signIn } from '../server/testing/owner.ts'
import { startServer, type TestServer } from '../server/testing/server.ts'
import { apiBreaks, toolBreaks } from './compatibility.ts'
import { agentIds, toolsOf } from './interface.ts'
import { releases } from './release.ts'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})
afterAll(() => server.stop())

test('/v1/config gives the version', async () => {
  expect((await createClient(server.url).get('/v1/config')).version).toBe(project.version)
})

describe.each(releases())('release $number', (release) => {
  test('nothing in its OpenAPI document is removed or narrowed', async () => {
    const today = await createClient(server.url).get('/openapi.json')
    expect(apiBreaks(release.json('openapi.json.gz'), today)).toEqual([])
  })

  test('nothing in its MCP tools is removed or narrowed', async () => {
    const { token } = await connectAgent(server.url, await signIn(server))
    expect(toolBreaks(release.json('mcp-tools.json'), await toolsOf(server.url, token))).toEqual([])
  })

  test('a name gives an agent the id that it gave', async () => {
    const pinned = release.json('agent-ids.json')
    expect(await agentIds(await signIn(server), Object.keys(pinned))).toEqual(pinned)
  })

  test('its memory export imports whole', async () => {
    const { '/v1/memory': memories, '/v1/ledger': ledger } = release.json('reads.json.gz')
    const owner = await fundedOwner(server, { limit: '1' })
    const { proposals } = await owner.post('/v1/memory/import', release.json('memory-export.json.gz'))
    for (const proposal of proposals) await owner.accept(proposal)
    // Agents and schedules are tied to a token and to a vault, so they do not move to another owner.
    const portable = memories.items.filter(({ kind }) => kind !== 'agent' && kind !== 'schedule')
    const imported = (await owner.get('/v1/memory')).items
    for (const { kind, subject, value } of portable)
      expect(imported.find((one) => one.kind === kind && one.subject === subject)?.value, kind).toMatchObject(value)
    const ids = ({ items }) => items.map(({ id }) => id)
    expect(ids(await owner.get('/v1/ledger'))).toEqual(expect.arrayContaining(ids(ledger)))
  })

  const contracts = release.json('contracts.json.gz')
  test.each(Object.keys(contracts))('%s keeps every function, event and error', (name) => {
    expect(artifact(name).abi).toEqual(expect.arrayContaining(contracts[name].abi))
  })

  const factories = Object.keys(contracts).filter((name) => name.startsWith('VaultFactory'))
  test.each(factories)(
    'the server pays from a new vault that its %s makes, within the mandate and by approval',
    async (name) => {
      const { client } = server.network
      const args = name === 'VaultFactory' ? [] : [zeroAddress]
      const { contractAddress } = await client.waitForTransactionReceipt({
        hash: await client.deployContract({ ...contracts[name], args }),
      })
      const known = await identifyFactories(client, { factory: getAddress(contractAddress), factory2: null })
      const old = await startServer({ network: { ...server.network, ...known } })
      try {
        const [owner, payee] = [await fundedOwner(old), randomAddress()]
        await owner.until(await owner.pay(payee, '60'))
        await owner.until(await owner.approve(await owner.pay(payee, '600')))
        expect(await old.network.balanceOf(payee)).toBe('660')
      } finally {
        await old.stop()
      }
    },
  )
})
