import { afterAll, expect, it } from 'vitest'
import { change } from '../../shared/kinds/index.ts'
import { HOUR } from '../../shared/time.ts'
import { randomAddress } from '../testing/network.ts'
import { fundedOwner, signIn } from '../testing/owner.ts'
import { startServer } from '../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

const ask = (owner, ...changes) => owner.post('/v1/changes', { changes })
const propose = async (owner, one) => (await ask(owner, one)).proposals[0]
const limit = (amount) => change('limit', '', amount && { amount })
const contact = (name, address) => change('contact', name, address && { name, address })
const texts = async (owner) => (await owner.get('/v1/memory')).items.map(({ text }) => text)

it('takes a signature to set or raise the limit, and none to lower it', async () => {
  const owner = await signIn(server)
  const proposal = await propose(owner, limit('150'))
  expect(await texts(owner)).toEqual([])
  await expect(owner.post(`/v1/proposals/${proposal.id}/accept`)).rejects.toThrow('SIGNATURE_REQUIRED')
  await owner.accept(proposal)
  expect(await ask(owner, limit('100'))).toMatchObject({ applied: [{ value: { amount: '100' } }], proposals: [] })
  expect((await ask(owner, limit('101'))).applied).toEqual([])
  expect(await texts(owner)).toEqual(['Pay up to 100 USDC at a time without asking'])
})

const [a, b] = [randomAddress(), randomAddress()]
it.each([
  ['deleting a budget', change('budget', 'day', { amount: '5' }), change('budget', 'day', null)],
  ['unblocking', change('block', a, {}), change('block', a, null)],
  ['re-pointing a contact', contact('Zoë', a), contact('ZOE', b)],
  [
    'tying a contact to an ENS name',
    contact('Al', a),
    change('contact', 'Al', { name: 'Al', address: a, ens: 'A.eth' }),
  ],
  ['forgetting a contact', contact('Al', a), contact('Al', null)],
  ['unfreezing', change('freeze', '', {}), change('freeze', '', null)],
  ['releasing a set-aside', change('goal', 'g', { name: 'g', setAside: '5' }), change('goal', 'g', null)],
  ['trusting', contact('Al', a), change('trust', a, {})],
])('proposes %s', async (_, first, second) => {
  const owner = await signIn(server)
  expect((await ask(owner, first)).proposals).toEqual([])
  expect(await ask(owner, second)).toMatchObject({ applied: [], proposals: [{ needsSignature: true }] })
})

it('lets no name leave its contact, or turn up under another subject', async () => {
  const owner = await signIn(server)
  await ask(owner, contact('Alice', a))
  for (const [subject, name, address] of [
    ['Alice', 'Zed', a],
    ['other', 'Alice', b],
  ])
    await expect(ask(owner, change('contact', subject, { name, address }))).rejects.toThrow('subject is its name')
  await ask(owner, change('contact', 'alice', { name: 'ALICE', address: a }))
  expect(await texts(owner)).toEqual([`"ALICE" is ${a}`])
})

it('refuses a signature that is replayed, overtaken or somebody else’s', async () => {
  const [owner, stranger] = [await signIn(server), await signIn(server)]
  const first = await propose(owner, limit('150'))
  const accept = (id, signature) => owner.post(`/v1/proposals/${id}/accept`, { signature })
  await expect(accept(first.id, await stranger.sign(first.typedData))).rejects.toThrow('INVALID_SIGNATURE')
  await expect(stranger.accept(first)).rejects.toThrow('404')
  const elsewhere = { ...first.typedData, message: { ...first.typedData.message, server: 'https://other.example' } }
  await expect(accept(first.id, await owner.sign(elsewhere))).rejects.toThrow('INVALID_SIGNATURE')
  await owner.accept(first)
  await ask(owner, limit('100'))
  await expect(owner.accept(first)).rejects.toThrow('409 PROPOSAL_CLOSED')
  const second = await propose(owner, limit('150'))
  await expect(accept(second.id, await owner.sign(first.typedData))).rejects.toThrow('INVALID_SIGNATURE')
  await ask(owner, limit('50'))
  await expect(owner.accept(second)).rejects.toThrow('409 PROPOSAL_EXPIRED')
  expect((await owner.get('/v1/proposals')).items).toEqual([])
})

it('changes nothing when one change of several is bad', async () => {
  const owner = await signIn(server)
  await expect(ask(owner, contact('Al', a), contact('Bo', '0x12'))).rejects.toThrow('400 INVALID_ADDRESS')
  await expect(ask(owner, { kind: 'constructor', value: {} })).rejects.toThrow('remembers no "constructor"')
  expect(await texts(owner)).toEqual([])
})

it('blocks every address that a name has had or gets, until the name is unblocked', async () => {
  const owner = await fundedOwner(server)
  const later = randomAddress()
  await owner.set(contact('Eve', a))
  await owner.set(contact('Eve', b), change('block', b, {}))
  await ask(owner, change('blockName', 'EVE', {}))
  await owner.set(contact('Eve', later))
  const verdicts = async () => (await Promise.all([a, b, later].map((to) => owner.reasons(to, '1')))).map(String)
  expect(await verdicts()).toEqual(['PAYEE_BLOCKED', 'PAYEE_BLOCKED', 'PAYEE_BLOCKED'])
  await owner.set(change('blockName', 'Eve', null))
  expect(await verdicts()).toEqual(['', 'PAYEE_BLOCKED', ''])
})

it('asks before every payment once the limit is forgotten, also for a payee with its own', async () => {
  const owner = await fundedOwner(server)
  await owner.set(change('payeeLimit', a, { amount: '200' }))
  expect(await owner.reasons(a, '200')).toEqual([])
  await ask(owner, limit(null))
  expect(await owner.reasons(a, '1')).toEqual(['NO_RULES'])
  await owner.set(change('payeeLimit', a, { amount: '200' }))
  expect(await owner.reasons(a, '200')).toEqual([])
})

it('wipes all but blocks and bare payment records', async () => {
  const owner = await fundedOwner(server)
  await owner.set(contact('Secret friend', a), change('block', b, {}))
  const paid = await owner.until(await owner.post('/v1/payments', { to: a, amount: '5', memo: 'secret memo' }))
  const held = await owner.pay(a, '500')
  await owner.accept((await owner.send('DELETE', '/v1/memory')).body)

  expect(await texts(owner)).toEqual([`Never pay ${b}`])
  expect(await owner.reasons(a, '1')).toEqual(['NO_RULES'])
  const { items } = await owner.get('/v1/payments')
  expect(items).toMatchObject([
    { id: held.id, status: 'cancelled' },
    { id: paid.id, status: 'confirmed' },
  ])
  expect((await owner.get('/v1/journal')).items.at(-1).type).toBe('memory.wiped')
  const { sql } = server.context.db
  for (const { name } of await sql.introspection.getTables()) {
    const rows = await sql.selectFrom(name).selectAll().execute()
    expect(
      JSON.stringify(rows, (_, value) => (typeof value === 'bigint' ? 0 : value)),
      name,
    ).not.toMatch(/secret/i)
  }
})

it('lets a proposal expire', async () => {
  const owner = await signIn(server)
  const proposal = await propose(owner, limit('150'))
  server.skip(HOUR)
  await expect(owner.accept(proposal)).rejects.toThrow('409 PROPOSAL_EXPIRED')
})
