import fc from 'fast-check'
import { afterAll, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import * as Name from '../../shared/reading/name.ts'
import { transact } from '../journal/journal.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'
import { changeIn } from './change.ts'
import * as Memories from './memories.ts'

const server = await startServer()
afterAll(() => server.stop())

const source = { via: 'form' }
const ask = (owner, ...changes) => owner.post('/v1/changes', { changes })
const contact = (name, address) => change('contact', name, address && { name, address })
const isDenied = async (owner, to) => (await owner.reasons(to, '1')).includes('PAYEE_BLOCKED')
const subjects = async (owner, kind) => (await owner.get(`/v1/memory?kind=${kind}`)).items.map((one) => one.subject)
const blockedPayees = async (owner) => (await owner.get('/v1/payees')).items.filter(({ blocked }) => blocked)

it('unblocks the name along with its address, in the words that are signed', async () => {
  const owner = await fundedOwner(server)
  const robert = randomAddress()
  await owner.set(contact('Robert', robert), change('blockName', 'Robert', {}))
  const { proposals } = await ask(owner, change('block', robert.toLowerCase(), null))
  expect(proposals.map(({ summary }) => summary)).toEqual([`Unblock the name "robert"; Unblock ${robert}`])
  expect(await isDenied(owner, robert)).toBe(true)
  await owner.accept(proposals[0])
  expect([await subjects(owner, 'blockName'), await blockedPayees(owner)]).toEqual([[], []])
  expect(await owner.reasons(robert, '1')).toEqual([])
})

it('refuses to unblock an address whose name was blocked after the owner asked', async () => {
  const owner = await signIn(server)
  const robert = randomAddress()
  await owner.set(contact('Robert', robert), change('block', robert, {}))
  const { proposals } = await ask(owner, change('block', robert, null))
  await owner.set(change('blockName', 'Robert', {}))
  await expect(owner.accept(proposals[0])).rejects.toThrow('the name "robert" is blocked')
  expect(await subjects(owner, 'block')).toEqual([robert])
})

it('denies and lists a blocked name whose address release 1 unblocked', async () => {
  const owner = await fundedOwner(server)
  const robert = randomAddress()
  await owner.set(contact('Robert', robert), change('blockName', 'Robert', {}))
  await transact(server.context, owner.address, (tx) =>
    Memories.write(tx, change('block', robert, null), { source, signed: true }),
  )
  expect(await isDenied(owner, robert)).toBe(true)
  expect(await blockedPayees(owner)).toMatchObject([{ address: robert }])
  await owner.set(change('block', robert, null))
  expect(await isDenied(owner, robert)).toBe(false)
})

it('denies what it lists and lists what it denies, after any changes to names and blocks', async () => {
  const owner = await fundedOwner(server)
  const addresses = [randomAddress(), randomAddress(), randomAddress()]
  const [address, flag] = [fc.constantFrom(...addresses), fc.constantFrom({}, null)]
  const person = fc.constantFrom('Eve', 'José')
  const changes = fc.oneof(
    fc.tuple(person, fc.option(address)).map(([name, to]) => contact(name, to)),
    address.map((to) => change('pin', 'josé.eth', { address: to })),
    fc.tuple(fc.constantFrom('Eve', 'JOSE', 'jose.eth'), flag).map((pair) => change('blockName', ...pair)),
    fc.tuple(address, flag).map((pair) => change('block', ...pair)),
  )
  const everNamed = []
  const outcomes = new Set()
  for (const one of fc.sample(changes, { seed: 7, numRuns: 60 })) {
    await owner.set(one)
    if (one.value?.address) everNamed.push([Name.key(one.subject), one.value.address])
    const names = await subjects(owner, 'blockName')
    const listed = (await blockedPayees(owner)).map((payee) => payee.address)
    for (const [name, to] of everNamed) if (names.includes(name)) expect(listed).toContain(to)
    for (const to of addresses) expect(await isDenied(owner, to)).toBe(listed.includes(to))
    outcomes.add(listed.length)
  }
  expect(outcomes.size).toBeGreaterThan(2)
})

it('reads the pins once, however many names one request blocks', async () => {
  const owner = await signIn(server)
  const names = Array.from({ length: 100 }, (_, n) => `näme${n}.eth`)
  await owner.set(...names.map((name) => change('pin', name, { address: randomAddress() })))
  let rows = 0
  const counter = {
    transformQuery: ({ node }) => node,
    async transformResult({ result }) {
      rows += result.rows.length
      return result
    },
  }
  const blocks = names.slice(0, 50).map((name) => change('blockName', name, {}))
  await transact(server.context, owner.address, (tx) =>
    changeIn(server.context, { ...tx, sql: tx.sql.withPlugin(counter) }, blocks, source),
  )
  expect(await subjects(owner, 'block')).toHaveLength(50)
  expect(rows).toBeLessThan(3 * (100 + 50))
})
