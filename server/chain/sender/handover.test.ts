import { expect, onTestFinished, test } from 'vitest'
import { startProxy } from '../../../chaos/proxy.ts'
import { change } from '../../../shared/kinds/index.ts'
import { createClient } from '../../testing/client.ts'
import { randomAddress, startNetwork } from '../../testing/network.ts'
import { fundedOwner } from '../../testing/owner.ts'
import { createDatabase, startPostgres } from '../../testing/postgres.ts'
import { startServer } from '../../testing/server.ts'

test('a freeze through one server stops what another signed, also when the first takes over the sending', async () => {
  const url = process.env.TEST_DATABASE_URL
  const postgres = url ? { url } : await startPostgres()
  const network = await startNetwork()
  const proxy = await startProxy(network.url)
  const options = { network, databaseUrl: await createDatabase(postgres.url) }
  const leader = await startServer({ ...options, chain: { rpcUrls: [proxy.url], patienceMs: 600 } })
  await expect.poll(() => leader.context.db.lead()).toBe(true)
  const other = await startServer(options)
  onTestFinished(async () => {
    for (const part of [leader, other, proxy, network, postgres]) await part.stop?.()
  })

  proxy.strikes = (fault) => fault === 'broadcast dropped'
  const owner = await fundedOwner(leader)
  const payment = await owner.until(await owner.pay(randomAddress(), '5'), 'submitted')
  const elsewhere = createClient(other.url, owner.token)
  await elsewhere.post('/v1/changes', { changes: [change('freeze', '', {})] })
  await leader.restart({ start: false })

  await owner.until(payment, 'cancelled')
  await expect.poll(() => elsewhere.get('/v1/overview')).toMatchObject({ stopping: null, vault: { paused: true } })
  expect(await network.balanceOf(owner.vault)).toBe('1000')
})
