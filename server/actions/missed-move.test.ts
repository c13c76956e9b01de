import { expect, onTestFinished, test } from 'vitest'
import { refusingLogs } from '../../chaos/providers.ts'
import { vaultAbi } from '../../shared/generated/abi.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, toSeconds } from '../../shared/time.ts'
import * as Calls from '../chain/calls.ts'
import { deployFactory2 } from '../chain/deploy.ts'
import { missedMoves } from '../chain/missed-moves.ts'
import { recover } from '../cli/backup/recover.ts'
import { insert, pagesOf, tablesOf } from '../cli/backup/tables.ts'
import { assertBelongs } from '../cli/deployment.ts'
import { scope, transact } from '../journal/journal.ts'
import { startFaulty } from '../testing/faulty.ts'
import { move } from '../testing/move.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { reconciled } from '../testing/statement.ts'
import { findMissedMoves } from './settle/missed-move.ts'

test.each([
  ['no factory', 'move'],
  ['another factory', 'move'],
  ['another factory', 'createVault'],
])('a restore that names %s pays nothing twice after a %s, and the right one follows it', async (named, way) => {
  const world = await startFaulty({}, {}, { upgraded: true })
  onTestFinished(() => world.stop())
  const { server, network, agent, transfersTo } = world
  const { client, token, factory2 } = network
  let { owner } = world
  let bystander = await fundedOwner(server)
  const old = owner.vault
  const onOld = (functionName, ...args) =>
    network.write(owner.account, { address: old, abi: vaultAbi, functionName, args })
  const events = async (type) => (await owner.get(`/v1/journal?type=${type}`)).items

  await server.restart({ start: false })
  const { sql, store } = server.context.db
  const tables = await tablesOf(sql, store)
  const pages = []
  for (const table of tables) for await (const rows of pagesOf(sql, store, table)) pages.push([table.name, rows])
  server.app.start()

  if (way === 'move') await owner.move()
  else {
    await onOld('revokeMandate', agent, token)
    await owner.createVault({ version: 2 })
  }
  await expect.poll(() => events('vault.moved')).toHaveLength(1)
  const order = [randomAddress(), '60', 'once']
  const paid = await owner.until(await owner.pay(...order))
  for (const to of [bystander.address, network.factory, owner.vault])
    await bystander.onVault('withdraw', token, to, Money.from('1'))

  const wrong = named === 'no factory' ? undefined : await deployFactory2(client, network.factory)
  await server.restart({ start: false, chain: { rpcUrls: [network.url], factory2: wrong } })
  await server.context.db.sql.transaction().execute(async (transaction) => {
    for (const { name } of tables) await transaction.deleteFrom(name).execute()
    for (const [name, rows] of pages) await insert(transaction, name, rows)
  })
  await assertBelongs(server.context.db.sql, server.context.chain)
  await recover(server.context)
  server.app.start()
  owner = await signIn(server, owner.account)
  bystander = await signIn(server, bystander.account)
  for (const one of [owner, bystander]) await one.set(Kinds.change('review', '', null))
  await onOld('setMandate', agent, token, Money.from('500'), Money.from('1000'), toSeconds(Date.now() + DAY), false)
  await network.mint(old, '500')
  if (wrong) await move({ ...network, factory2: wrong }, owner.account)

  const remedy = `BURSAR_FACTORY2=${factory2}`
  expect(await events('vault.moveMissed')).toMatchObject([{ summary: expect.stringContaining(remedy) }])
  await expect(owner.pay(...order)).rejects.toThrow(remedy)
  await expect(owner.post('/v1/runs', { payments: [{ to: order[0], amount: '60' }] })).rejects.toThrow(remedy)
  const call = { to: old, data: '0x', expiresAt: Date.now() + DAY }
  const id = await transact(server.context, owner.address, (tx) => Calls.enqueue(tx, call))
  await expect
    .poll(() => Calls.find(scope(server.context, owner.address), id))
    .toMatchObject({ status: 'queued', note: expect.stringContaining(remedy) })
  await bystander.until(await bystander.pay(randomAddress(), '5'))

  await server.restart({ start: false })
  await assertBelongs(server.context.db.sql, server.context.chain)
  server.app.start()
  await expect.poll(async () => (await missedMoves(server.context.db.sql)).size).toBe(0)
  owner = await signIn(server, owner.account)
  expect(await owner.pay(...order)).toMatchObject({ id: paid.id, status: 'confirmed' })
  await owner.until(await owner.pay(randomAddress(), '5'))
  expect(await transfersTo(order[0])).toEqual([paid.txHash])
  expect(await events('vault.moveMissed')).toHaveLength(1)
  await onOld('withdraw', token, owner.vault, Money.from(await network.balanceOf(old)))
  await expect.poll(() => events('vault.swept')).toHaveLength(1)
  await reconciled(network, owner)
})

test('a restore needs no search by topic alone until a mandate has been revoked', async () => {
  const world = await startFaulty({}, {}, { upgraded: true })
  onTestFinished(() => world.stop())
  const { server, network, proxy, owner, agent } = world
  await server.restart({ start: false })
  const working = proxy.serves
  proxy.serves = (request, upstream) =>
    (request.method === 'eth_getLogs' && !request.params[0].address ? refusingLogs : working)(request, upstream)
  const search = async () => findMissedMoves(server.context, Number(await network.client.getBlockNumber()))

  await expect(search()).resolves.toBeUndefined()
  await owner.onVault('revokeMandate', agent, network.token)
  await expect(search()).rejects.toThrow('Restore with another node')
})
