import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createDatabase } from '../testing/postgres.ts'
import type { Db } from './db.ts'
import { open } from './open.ts'
import { mentionsAll } from './search.ts'

function folder() {
  const path = mkdtempSync(join(tmpdir(), 'bursar-db-'))
  return { path, remove: () => rmSync(path, { recursive: true }) }
}

test('a SQLite folder takes one writer at a time, and readers beside it', async () => {
  const { path, remove } = folder()
  onTestFinished(remove)
  const first = await open({ folder: path })
  await expect(open({ folder: path })).rejects.toThrow(`Another Bursar process is using ${path}`)
  const reader = await open({ folder: path, readOnly: true })
  expect([await first.lead(), await reader.lead()]).toEqual([true, false])
  await Promise.all([reader.close(), first.close()])
  await (await open({ folder: path })).close()
})

test('SQLite files are private, and after a clean stop the main one holds everything', async () => {
  const [old, copy] = [folder(), folder()]
  onTestFinished(() => [old, copy].forEach(({ remove }) => void remove()))
  const db = await open({ folder: old.path })
  await db.sql.insertInto('meta').values({ key: 'k', value: 'v' }).execute()
  for (const file of ['bursar.db', 'bursar.db-wal']) expect(statSync(join(old.path, file)).mode & 0o777).toBe(0o600)
  await db.close()
  copyFileSync(join(old.path, 'bursar.db'), join(copy.path, 'bursar.db'))
  const copied = await open({ folder: copy.path })
  expect(await copied.sql.selectFrom('meta').select('value').execute()).toEqual([{ value: 'v' }])
  await copied.close()
})

describe('on either database', () => {
  const { path, remove } = folder()
  const texts = [
    'Café ÉLAN',
    'Привет',
    '100% sure',
    'a_b',
    'axb',
    'wow!',
    'Cre\u0300me',
    'ΟΔΌΣ',
    'Phở',
    '東京',
    '[x*y?]\\(^.$)',
  ]
  let db: Db
  beforeAll(async () => {
    const postgres = process.env.TEST_DATABASE_URL
    db = await open({ folder: path, url: postgres && (await createDatabase(postgres)) })
    const rows = texts.map((value) => ({ key: value, value }))
    await db.sql.insertInto('meta').values(rows).execute()
  })
  afterAll(() => db.close().finally(remove))

  test.each([
    ['CAFÉ élan', 'Café ÉLAN'],
    ['пРИВЕТ', 'Привет'],
    ['%', '100% sure'],
    ['A_B', 'a_b'],
    ['!', 'wow!'],
    ['elan cafe', 'Café ÉLAN'],
    ['cafe\u0301', 'Café ÉLAN'],
    ['súre', '100% sure'],
    ['creme', 'Cre\u0300me'],
    ['crème', 'Cre\u0300me'],
    ['οδος', 'ΟΔΌΣ'],
    ['pho', 'Phở'],
    ['京', '東京'],
    ...[...'[]*?\\()^.$'].map((sign) => [sign, '[x*y?]\\(^.$)']),
  ])('a search for %s finds %s', async (text, value) => {
    const found = await db.sql
      .selectFrom('meta')
      .select('value')
      .where(mentionsAll(db.store, 'value', text))
      .execute()
    expect(found).toEqual([{ value }])
  })

  test('an amount past 2^53 comes back whole, and a count comes back a number', async () => {
    const row = { owner: '0x', scope: 'payments', at: 1, amount: 2n ** 62n + 1n, count: 3 } as const
    await db.sql.insertInto('spending').values(row).execute()
    expect(await db.sql.selectFrom('spending').selectAll().execute()).toEqual([row])
  })

  test('a JSON column is stored as text, and checked against its schema both ways', async () => {
    const step = { owner: '0x', seq: 1, summary: '', before: [{ id: 'a', amount: 5n }] }
    const text = db.sql.withoutPlugins()
    await db.sql.insertInto('ledgerSteps').values(step).execute()
    expect(await text.selectFrom('ledgerSteps').select('before').execute()).toEqual([
      { before: '[{"id":"a","amount":"5"}]' },
    ])
    expect(await db.sql.selectFrom('ledgerSteps').selectAll().execute()).toEqual([step])

    await expect(
      db.sql
        .updateTable('ledgerSteps')
        .set({ before: [{ id: 7 }] })
        .execute(),
    ).rejects.toThrow('expected string')
    await text.updateTable('ledgerSteps').set({ before: '[{}]' }).execute()
    await expect(db.sql.selectFrom('ledgerSteps').selectAll().execute()).rejects.toThrow('expected string')
  })
})
