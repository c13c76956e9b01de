import { afterAll, beforeAll, expect, test } from 'vitest'
import * as Kinds from '../../../shared/kinds/index.ts'
import { randomAddress } from '../../testing/network.ts'
import { signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'

let server: TestServer
beforeAll(async () => {
  server = await startServer()
})
afterAll(() => server.stop())

const find = async (owner, search, more = '') =>
  (await owner.get(`/v1/memory?search=${encodeURIComponent(search)}${more}`)).items.map(({ subject }) => subject)

test('memory is found by the start of any words, without case or accents, and only by its owner', async () => {
  const [owner, other] = [await signIn(server), await signIn(server)]
  const address = randomAddress()
  await owner.set(
    Kinds.change('goal', 'macbook', { name: 'MacBook Pro', target: '2000', setAside: '0' }),
    Kinds.change('note', 'cafe', { text: 'The Café in Zürich takes USDC' }),
    Kinds.change('contact', 'jose', { name: 'José', address }),
  )
  expect(await find(owner, 'zurich CAF')).toEqual(['cafe'])
  expect(await find(owner, '2,000')).toEqual(['macbook'])
  expect(await find(owner, address.slice(0, 8).toUpperCase())).toEqual(['jose'])
  expect(await find(owner, 'usdc')).toEqual(['cafe', 'macbook'])
  expect(await find(owner, 'usdc', '&kind=goal')).toEqual(['macbook'])
  expect(await find(other, 'usdc')).toEqual([])
  expect(await find(owner, '"mac*" & (pro')).toEqual(['macbook'])
  for (const search of ['mac OR cafe', "'", '%', 'owner:0x', '\\']) expect(await find(owner, search)).toEqual([])
})

test('a thing said again changes in place, and its earlier values stay with their sources', async () => {
  const owner = await signIn(server)
  for (const text of ['Porto', 'Lisbon', 'Faro']) await owner.set(Kinds.change('identity', 'home', { text }))
  expect((await owner.get('/v1/memory')).items).toMatchObject([{ text: 'Your home: Faro' }])
  expect((await owner.get('/v1/memory/earlier?kind=identity&subject=Home')).items).toMatchObject([
    { value: { text: 'Lisbon' }, source: { via: 'form' } },
    { value: { text: 'Porto' } },
  ])
  expect([await find(owner, 'porto'), await find(owner, 'faro')]).toEqual([[], ['home']])
  await owner.set(Kinds.change('identity', 'home', null))
  expect(await find(owner, 'faro')).toEqual([])
})

test('a wipe leaves no word of the owner in any table, and blocks can still be found', async () => {
  const owner = await signIn(server)
  await owner.set(
    Kinds.change('habit', 'payday', { text: 'Xanadu', trigger: { on: 'income', days: 7 } }),
    Kinds.change('blockName', 'eve', {}),
  )
  await owner.post('/v1/ledger', { type: 'income', amount: '450', note: 'Xanadu' })
  await expect.poll(async () => (await owner.get('/v1/recall')).opener).toContain('You told me')
  const file = await owner.get('/v1/memory/export')
  await owner.post('/v1/memory/import', {
    ...file,
    journal: file.journal.map((event) => ({ ...event, hash: [...event.hash].reverse().join('') })),
  })
  await owner.accept((await owner.send('DELETE', '/v1/memory')).body)

  const { sql } = server.context.db
  for (const { name } of await sql.introspection.getTables()) {
    const rows = await sql.selectFrom(name).selectAll().execute()
    expect(
      rows.flatMap(Object.values).filter((value) => /xanadu/i.test(`${value}`)),
      name,
    ).toEqual([])
  }
  expect(await owner.get('/v1/money')).toMatchObject({ balance: '0', undo: null })
  expect((await owner.get('/v1/recall')).remembers).toBe(false)
  expect(await find(owner, 'eve')).toEqual(['eve'])
})
