import { readFileSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { MAX_IMPORT_BYTES } from '../../../shared/api/export.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DAY } from '../../../shared/time.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'

let [old, fresh]: TestServer[] = []
beforeAll(async () => {
  old = await startServer()
  fresh = await startServer({ network: old.network, chain: { agentKey: undefined } })
})
afterAll(() => fresh.stop().then(old.stop))

/** A file as version 1 wrote it. It is never edited: every later server must read it. */
const TEXT = readFileSync(new URL('version-1.json', import.meta.url), 'utf8')
const FILE = JSON.parse(TEXT)
const bring = (owner, file) => owner.post('/v1/memory/import', file)
const values = async (owner) =>
  (await owner.get('/v1/memory')).items.map(({ kind, subject, value }) => ({ kind, subject, value }))

test('everything moves to another server, and what loosens waits for a signature', async () => {
  const owner = await fundedOwner(old)
  const [alice, eve, pest] = [randomAddress(), randomAddress(), randomAddress()]
  await owner.set(
    Kinds.change('contact', 'alice', { name: 'Alice', address: alice }),
    Kinds.change('trust', alice, {}),
    Kinds.change('block', eve, {}),
    Kinds.change('goal', 'bike', { name: 'Bike', target: '400', setAside: '0' }),
  )
  await owner.set(Kinds.change('goal', 'bike', { name: 'Bike', target: '500', setAside: '50' }))
  await owner.accept(await owner.post('/v1/agents', { name: 'Scout', perPayment: '1', perDay: '5' }))
  await owner.post('/v1/ledger', { type: 'opening', amount: '300', date: '2026-01-01' })
  await owner.until(await owner.post('/v1/payments', { to: alice, amount: '60', memo: 'dinner' }))
  for (const amount of ['101', '102', '103'])
    await owner.post(`/v1/payments/${(await owner.pay(pest, amount)).id}/reject`)
  await caughtUp(old, owner)
  await owner.post(`/v1/proposals/${(await owner.get('/v1/proposals')).items[0].id}/dismiss`)
  const file = await owner.get('/v1/memory/export')
  expect(file).toMatchObject({
    format: 'bursar-memory',
    version: 1,
    payments: { length: 4 },
    dismissed: [`block:${pest}`],
  })
  expect(await bring(owner, file)).toEqual({ added: { memories: 0, ledger: 0, history: 0 }, proposals: [], notes: [] })

  const moved = await signIn(fresh, owner.account)
  const { added, proposals } = await bring(moved, file)
  expect(added.memories).toBe(3)
  expect(proposals.map(({ changes }) => changes.map(({ kind }) => kind))).toEqual([['limit', 'trust'], ['agent']])
  expect(await moved.reasons(alice, '5')).toContain('NO_RULES')
  expect(await moved.reasons(eve, '5')).toContain('PAYEE_BLOCKED')
  await moved.accept(proposals[0])
  expect(await moved.accept(proposals[1])).toHaveProperty('token')
  expect(await moved.reasons(alice, '5')).not.toContain('NO_RULES')

  expect(await values(moved)).toEqual(await values(owner))
  expect(await moved.get('/v1/ledger')).toEqual(await owner.get('/v1/ledger'))
  expect((await moved.get('/v1/memory/earlier?kind=goal&subject=bike')).items).toMatchObject([
    { value: { target: '400' } },
  ])
  expect((await moved.get('/v1/memory/archive?search=dinner')).items).toHaveLength(2)
  const again = await moved.get('/v1/memory/export')
  expect(again).toMatchObject({ dismissed: file.dismissed, journal: expect.arrayContaining(file.journal) })
  expect(await bring(moved, file)).toEqual({ added: { memories: 0, ledger: 0, history: 0 }, proposals: [], notes: [] })
  expect(await moved.get('/v1/memory/export?history=false')).not.toHaveProperty('journal')
})

test('a schedule is signed again for the same vault, and left out for another', async () => {
  const owner = await fundedOwner(old)
  await owner.accept((await owner.say(`pay ${randomAddress()} 20 every Friday`)).proposals[0])
  const file = await owner.get('/v1/memory/export')
  const moved = await signIn(fresh, owner.account)
  for (const proposal of (await bring(moved, file)).proposals) await moved.accept(proposal)
  expect(await values(moved)).toEqual(await values(owner))
  expect((await bring(await signIn(fresh), file)).notes).toEqual([expect.stringContaining('another vault')])
})

test('more earlier values than fit a page come out whole and in order', async () => {
  const owner = await signIn(fresh)
  const texts = Array.from({ length: 1201 }, (_, n) => `Version ${n}`)
  const earlier = texts.map((text) => ({ value: { text } }))
  const note = (subject) => ({ kind: 'note', subject, value: { text: 'Now' }, earlier })
  await bring(owner, { format: FILE.format, version: 1, memories: [note('one'), note('two')] })
  const { memories } = await owner.get('/v1/memory/export')
  expect(memories.map((memory) => memory.earlier.map(({ value }) => value.text))).toEqual([texts, texts])
})

test('a file of version 1 is read, also as an editor on Windows saves it', async () => {
  const owner = await signIn(fresh)
  await owner.get('/v1/recall')
  const body = `\ufeff${TEXT.replaceAll('\n', '\r\n')}`
  const response = await fetch(`${fresh.url}/v1/memory/import`, {
    method: 'POST',
    headers: { Authorization: `Bearer ${owner.token}` },
    body,
  })
  expect(await response.json()).toMatchObject({
    added: { memories: 4, ledger: 3, history: 2 },
    proposals: { length: 1 },
    notes: [],
  })
  expect((await owner.get('/v1/money')).balance).toBe('737.5')
  expect((await owner.get('/v1/memory?search=jose')).items).toMatchObject([
    { text: 'Your name: José', source: { via: 'import', words: 'call me José' }, updatedAt: 1767225600000 },
  ])
})

test('a file cannot wipe, forget or loosen by itself, and what cannot hold here is named', async () => {
  const owner = await fundedOwner(fresh)
  const memories = [
    { kind: 'wipe', value: {} },
    { kind: 'limit', value: { amount: '9000' }, signed: true },
    { kind: 'budget', subject: 'day', value: null },
    { kind: 'horoscope', value: {} },
    {
      kind: 'agent',
      subject: 'a'.repeat(16),
      value: { name: 'Old', perPayment: '1', perDay: '1', expiresAt: Date.now() - DAY },
    },
  ]
  await owner.set(Kinds.change('budget', 'day', { amount: '50' }))
  const before = await values(owner)
  const { proposals, notes } = await bring(owner, {
    format: 'bursar-memory',
    version: 1,
    chainId: 8453,
    memories,
    later: true,
  })
  expect(proposals).toMatchObject([{ needsSignature: true, changes: [{ kind: 'limit' }] }])
  expect(notes).toEqual(['has expired', 'horoscope', 'another network'].map((words) => expect.stringContaining(words)))
  expect(await values(owner)).toEqual(before)
})

const notes = (count) =>
  Array.from({ length: count }, (_, index) => ({ kind: 'note', subject: `${index}`, value: { text: 'x' } }))

test.each([
  [() => [], 'not an export'],
  [() => ({ name: 'something else' }), 'not an export'],
  [() => ({ ...FILE, exportedAt: 1767830400 }), 'not in seconds'],
  [() => ({ ...FILE, version: '1' }), 'expected number'],
  [() => ({ ...FILE, version: 2 }), 'reads version 1'],
  [() => ({ ...FILE, ledger: [FILE.ledger[0], { ...FILE.ledger[1], amount: 450 }] }), 'In "ledger", row 2: amount'],
  [() => ({ ...FILE, ledger: [FILE.ledger[1], FILE.ledger[1]] }), 'in the file twice'],
  [
    () => ({ ...FILE, memories: [{ kind: 'limit', value: { amount: '1,000' } }] }),
    'In "memories", row 1: value.amount',
  ],
  [() => ({ ...FILE, memories: notes(501) }), 'at most 500'],
])('a bad file is refused with its cause, and nothing of it is kept: %#', async (file, cause) => {
  const owner = await signIn(fresh)
  await expect(bring(owner, file())).rejects.toThrow(cause)
  expect(await owner.get('/v1/memory/export')).toMatchObject({ memories: [], ledger: [], payments: [] })
  expect((await owner.get('/v1/memory/archive')).items).toEqual([])
})

test('a file past the limit is refused by its length', async () => {
  const { token } = await signIn(fresh)
  const headers = { Authorization: `Bearer ${token}`, 'Content-Length': `${MAX_IMPORT_BYTES + 1}` }
  const response = await fresh.app.http.request(`${fresh.url}/v1/memory/import`, {
    method: 'POST',
    headers,
    body: TEXT,
  })
  expect(await response.json()).toMatchObject({ error: { code: 'TOO_LARGE' } })
})
