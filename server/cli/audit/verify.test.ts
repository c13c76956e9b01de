import { afterAll, beforeAll, expect, test } from 'vitest'
import type { Payment } from '../../../shared/api/payments.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { GENESIS, hash, transact } from '../../journal/journal.ts'
import { bursar, settingsFor } from '../../testing/command.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, type Owner } from '../../testing/owner.ts'
import { startServer, type TestServer } from '../../testing/server.ts'
import { databaseOf } from '../connect.ts'
import { verify } from './verify.ts'

let server: TestServer
let owner: Owner
let held: Payment
beforeAll(async () => {
  server = await startServer()
  owner = await fundedOwner(server)
  await owner.until(await owner.pay(randomAddress(), '60'))
  await owner.pay(owner.vault, '1')
  held = await owner.pay(randomAddress(), '150')
  await owner.until(await owner.approve(await owner.pay(randomAddress(), '160')))
  await server.restart({ start: false })
})
afterAll(() => server.stop())

/** The findings after an edit, which is then undone. */
async function after(edit) {
  const sql = await server.context.db.sql.startTransaction().execute()
  try {
    await edit(sql)
    return await verify(sql)
  } finally {
    await sql.rollback().execute()
  }
}

/** Changes the held payment's decision, and makes every hash fit again. */
const forge = (from, to) => async (sql) => {
  let head = GENESIS
  for (const row of await sql.selectFrom('journal').selectAll().orderBy('seq').execute()) {
    const json = JSON.stringify(row.data)
    const forged = row.subject === held.id ? json.replace(from, to) : json
    head = hash(head, row, forged)
    await sql
      .updateTable('journal')
      .set({ data: JSON.parse(forged), hash: head })
      .where('seq', '=', row.seq)
      .execute()
  }
  await sql.updateTable('owners').set({ head }).execute()
}

test('an honest journal passes, with every verdict replayed', async () => {
  expect(await after(() => {})).toMatchObject({ owners: 1, replayed: 5, faults: [] })
})

test.each([
  [
    'an edited row',
    (sql) => sql.updateTable('journal').set({ at: 1 }).where('seq', '=', 2).execute(),
    'row 2: its hash',
  ],
  ['a removed row', (sql) => sql.deleteFrom('journal').where('seq', '=', 2).execute(), 'row 3: its hash'],
  ['a removed start', (sql) => sql.deleteFrom('journal').where('seq', '=', 1).execute(), 'row 2: its hash'],
  ['a removed end', (sql) => sql.deleteFrom('journal').where('seq', '>', 4).execute(), 'does not end where'],
  ['a removed journal', (sql) => sql.deleteFrom('journal').execute(), 'does not end where'],
  ['a removed owner', (sql) => sql.deleteFrom('owners').execute(), 'does not end where'],
  [
    'an edited payment',
    (sql) => sql.updateTable('actions').set({ amount: 1n }).where('id', '=', held.id).execute(),
    'is not the one that was decided',
  ],
  ['a verdict that its inputs do not give', forge('"amount":"100"', '"amount":"200"'), 'its inputs give "approve"'],
  ['a decision with no facts', forge('"facts"', '"other"'), 'cannot be read'],
  ['an unknown version of the policy', forge(/"policy":\d+/, '"policy":0'), 'version 0 of the policy'],
])('%s is found', async (_, edit, fault) => {
  expect((await after(edit)).faults).toEqual([expect.stringContaining(fault)])
})

test('a wiped journal passes', async () => {
  await owner.set(Kinds.change('wipe', '', {}))
  await owner.pay(randomAddress(), '1')
  expect(await after(() => {})).toMatchObject({ replayed: 1, faults: [] })
})

test('the command reads a long journal to its end, and fails on an edited row', async () => {
  const { env } = await settingsFor(server.network)
  const db = await databaseOf(env)
  await transact({ db, clock: Date }, owner.address, async (tx) => {
    for (let count = 0; count < 1100; count++) await tx.record({ type: 'test.row', summary: `${count}` })
  })
  expect(await bursar(['audit'], env).ended).toEqual({ code: 0, output: expect.stringContaining('rows: 1100.') })
  await db.sql.updateTable('journal').set({ summary: 'Edited' }).where('seq', '=', 1050).execute()
  await db.close()
  expect(await bursar(['audit'], env).ended).toEqual({ code: 1, output: expect.stringContaining('row 1050: its hash') })
})
