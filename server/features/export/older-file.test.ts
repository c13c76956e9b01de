import { afterAll, describe, expect, test } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { inDays, schedule, schedulesOf } from '../../testing/calendar.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

const exported = (owner) => owner.get('/v1/memory/export')
const preview = (owner, file) => owner.post('/v1/memory/import/preview', file)
const wipe = async (owner) => owner.accept((await owner.send('DELETE', '/v1/memory')).body)
const texts = async (owner) => (await owner.get('/v1/memory?kind=note,limit')).items.map(({ text }) => text)
const entries = async (owner) => (await owner.get('/v1/ledger')).items.map(({ note, amount }) => `${note} ${amount}`)
async function bring(owner, file, overwrite?) {
  const imported = await owner.post('/v1/memory/import?keepNewer=true', { ...file, overwrite })
  for (const proposal of imported.proposals) await owner.accept(proposal)
  return imported
}

describe('edits made since the export', () => {
  async function edited() {
    const owner = await fundedOwner(server, { limit: '100' })
    await owner.set(change('note', 'a', { text: 'Old' }), change('note', 'b', { text: 'Gone' }))
    const record = async (note) => (await owner.post('/v1/ledger', { type: 'expense', amount: '5', note })).entry.id
    const [bus, tea] = [await record('bus'), await record('tea')]
    const file = await exported(owner)
    await owner.set(
      change('note', 'a', { text: 'New' }),
      change('note', 'b', null),
      change('limit', '', { amount: '50' }),
    )
    await owner.post(`/v1/ledger/${bus}/correct`, { amount: '6' })
    await owner.send('DELETE', `/v1/ledger/${tea}`)
    return { owner, file, bus }
  }

  test('are previewed, stay, and give way one by one when chosen', async () => {
    const { owner, file, bus } = await edited()
    const { counts, conflicts } = await preview(owner, file)
    expect(counts).toEqual({ memories: 0, ledger: 0, history: 0, conflicts: 5 })
    expect(conflicts).toMatchObject([
      { key: 'limit:', file: expect.stringContaining('100'), here: expect.stringContaining('50') },
      { key: 'note:a', file: 'Old', here: 'New' },
      { key: 'note:b', file: 'Gone', here: null },
      { file: expect.stringContaining('5 USDC spent (bus)'), here: expect.stringContaining('6 USDC') },
      { file: expect.stringContaining('tea'), here: null },
    ])
    await bring(owner, file)
    expect([await texts(owner), await entries(owner)]).toEqual([[conflicts[0].here, 'New'], ['bus 6']])

    await bring(owner, file, ['note:b', `ledger:${bus}`])
    expect([await texts(owner), await entries(owner)]).toEqual([[conflicts[0].here, 'New', 'Gone'], ['bus 5']])
    expect((await owner.get('/v1/money')).balance).toBe('-5')
  })

  test('give way as in release 1 to a program that does not ask to keep them', async () => {
    const { owner, file } = await edited()
    await owner.post('/v1/memory/import', file)
    expect([(await texts(owner)).slice(1), await entries(owner)]).toEqual([
      ['Old', 'Gone'],
      ['tea 5', 'bus 6'],
    ])
  })

  test('include a note that was cleared on an entry from the chain', async () => {
    const owner = await fundedOwner(server)
    const { id } = await owner.until(
      await owner.post('/v1/payments', { to: randomAddress(), amount: '5', memo: 'gift' }),
    )
    await caughtUp(server, owner)
    const file = await exported(owner)
    await owner.post(`/v1/ledger/${id}/correct`, { note: '' })
    await bring(owner, file)
    expect(await entries(owner)).toEqual([' 5'])
  })
})

test('a preview changes nothing, names what a newer file replaces, and counts as the import does', async () => {
  const [owner, other] = [await signIn(server), await fundedOwner(server)]
  await owner.set(change('note', 'a', { text: 'Older' }))
  await other.set(change('note', 'a', { text: 'Newer' }))
  await other.post('/v1/ledger', { type: 'income', amount: '5' })
  const file = await exported(other)
  const { counts, changes } = await preview(owner, file)
  expect(changes).toMatchObject([
    { file: 'Newer', here: 'Older', needsSignature: false },
    { key: 'limit:', here: null, needsSignature: true },
  ])
  expect(await texts(owner)).toEqual(['Older'])
  expect((await bring(owner, file)).added).toEqual({ memories: 1, ledger: counts.ledger, history: counts.history })
})

describe('through an export, a wipe and an import', () => {
  async function rent(when = {}) {
    const owner = await fundedOwner(server)
    const made = await schedule(owner, randomAddress(), '20', { date: inDays(server, 3), every: 'month', ...when })
    return { owner, ...made, skip: (due) => owner.post(`/v1/schedules/${made.id}/skip`, { due }) }
  }

  test('a skipped date stays skipped, also once the schedule is renewed', async () => {
    const { owner, upcoming, skip } = await rent()
    await skip(upcoming[0])
    const file = await exported(owner)
    expect(file.memories).toContainEqual(expect.objectContaining({ kind: 'schedule', doneUntil: upcoming[0] }))
    await wipe(owner)
    await bring(owner, file)
    const [revived] = await schedulesOf(owner)
    expect(revived.upcoming).toEqual(upcoming.slice(1))
    expect((await preview(owner, file)).counts).toMatchObject({ memories: 0, conflicts: 0 })
    await owner.accept(await owner.post(`/v1/schedules/${revived.id}/renew`))
    expect((await schedulesOf(owner))[0].upcoming[0]).toBe(upcoming[1])
  })

  test('so do dates that were skipped after the export, which only the vault knows', async () => {
    const { owner, upcoming, skip } = await rent()
    const file = await exported(owner)
    for (const due of upcoming.slice(0, 2)) await skip(due)
    await wipe(owner)
    await bring(owner, file)
    expect(await schedulesOf(owner)).toMatchObject([{ upcoming: upcoming.slice(2) }])
  })

  test('a schedule with every date skipped is left out, and named', async () => {
    const { owner, upcoming, skip } = await rent({ times: 1 })
    const file = await exported(owner)
    await skip(upcoming[0])
    await wipe(owner)
    expect((await bring(owner, file)).notes).toEqual([expect.stringMatching(/were skipped: Pay 20 USDC.*every month/)])
  })

  test('a stopped schedule stays stopped unless chosen', async () => {
    const { owner, id } = await rent()
    const file = await exported(owner)
    await owner.send('DELETE', `/v1/schedules/${id}`)
    await bring(owner, file)
    expect(await schedulesOf(owner)).toEqual([])
    await bring(owner, file, [(await preview(owner, file)).conflicts[0].key])
    expect(await schedulesOf(owner)).toHaveLength(1)
  })

  test('an agent stays paused, also under another id, and the time zone never goes', async () => {
    const owner = await fundedOwner(server)
    await owner.set(change('timeZone', '', { name: 'Europe/Lisbon' }))
    await owner.accept(await owner.post('/v1/agents', { name: 'Scout', perPayment: '1', perDay: '5' }))
    const [{ id }] = (await owner.get('/v1/agents')).items
    await owner.set(change('agentPause', id, {}))
    const file = await exported(owner)
    await wipe(owner)
    expect((await owner.get('/v1/memory')).items).toMatchObject([{ value: { name: 'Europe/Lisbon' } }])
    await bring(owner, file)
    expect((await owner.get('/v1/agents')).items).toMatchObject([{ id, paused: true }])

    const other = await signIn(server)
    await other.accept(await other.post('/v1/agents', { name: 'Scout', perPayment: '1', perDay: '2' }))
    await bring(other, JSON.parse(JSON.stringify(file).replaceAll(id, 'a'.repeat(16))))
    expect((await other.get('/v1/agents')).items).toMatchObject([{ id, perDay: '5', paused: true }])
  })
})
