import fc from 'fast-check'
import Database from 'libsql'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { z } from 'zod'
import { change } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import { scope, transact } from '../../journal/journal.ts'
import { connectAgent } from '../../testing/agent.ts'
import { caughtUp } from '../../testing/followers.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, type Owner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import * as Entries from '../ledger/entries.ts'
import { Query } from './query.ts'
import { run } from './run.ts'
import { describeAnswer, describeSpan } from './wording.ts'

const server = await startServer()
afterAll(() => server.stop())

const TODAY = '2025-02-20'
const JANUARY = { first: '2025-01-01', last: '2025-01-31' }
const DECEMBER = { first: '2024-12-01', last: '2024-12-31' }
const [raj, oldRaj, acme] = [randomAddress(), randomAddress(), randomAddress()]
const contact = (name, address) => change('contact', name, { name, address })
const query = (filter, shape = { type: 'total' }) => ({ filter: { direction: 'out', ...filter }, shape })
const ask = (owner, ...parts) => run(scope(server.context, owner.address), query(...parts))
const tell = async (owner, ...parts) => describeAnswer(query(...parts), await ask(owner, ...parts), TODAY)

function enter(owner, entries) {
  const rows = entries.map(([type, amount, date, note, party = null], index) => {
    const origin = party ? 'vault' : 'typed'
    return {
      id: `e${index}`,
      type,
      amount: Money.from(amount),
      date,
      note,
      party,
      origin,
      txHash: null,
      state: 'live',
      twin: null,
    }
  })
  return transact(server.context, owner.address, (tx) => Entries.insert(tx, rows))
}

describe('over the ledger', () => {
  let owner: Owner
  beforeAll(async () => {
    owner = await signIn(server)
    await owner.set(contact('Raj', oldRaj), contact('Acme', acme))
    await owner.set(contact('Raj', raj))
    await enter(owner, [
      ['opening', '999', '2024-12-01', ''],
      ['expense', '200', '2024-12-01', 'logo', oldRaj],
      ['expense', '100', '2024-12-31', 'Raj: icons'],
      ['expense', '30', '2024-12-24', 'present for Raj'],
      ['expense', '235', '2025-01-01', 'payroll', raj],
      ['expense', '12', '2025-01-05', 'Lunch'],
      ['expense', '40', '2025-01-06', 'groceries'],
      ['expense', '4.5', '2025-01-31', 'two sandwiches'],
      ['expense', '2.4', '2025-01-31', 'bus'],
      ['expense', '60', '2025-02-01', 'business cards'],
      ['income', '450', '2025-01-10', '', acme],
      ['income', '50', '2025-01-11', 'acme'],
      ['income', '80', '2025-01-12', 'tutoring'],
    ])
  })

  it.each([
    [{ party: 'Raj', span: DECEMBER }, 'Paid to Raj in December 2024: 300 USDC, in 2 payments.'],
    [{ party: 'raj' }, 'Paid to raj so far: 535 USDC, in 3 payments.'],
    [{ party: 'Raj', words: 'icon' }, 'Paid to Raj for icon so far: 100 USDC.'],
    [{ party: 'Zed' }, 'Paid to Zed so far: nothing.'],
    [{ except: 'food', span: JANUARY }, 'Spent apart from food in January: 237.40 USDC, in 2 expenses.'],
    [{ amount: '40' }, 'Spent in amounts of 40 so far: 40 USDC.'],
    [{ words: 'bus' }, 'Spent on bus so far: 2.40 USDC.'],
    [{ over: '40', under: '200' }, 'Spent in amounts over 40 and under 200 so far: 160 USDC, in 2 expenses.'],
    [{ direction: 'in', party: 'Acme' }, 'Received from Acme so far: 500 USDC, in 2 payments.'],
    [
      { category: 'food', span: JANUARY },
      'Spent on food in January: 56.50 USDC, in 3 expenses.\nAs food I counted groceries, lunch, and sandwiches.',
    ],
    [
      { words: "subcontractors%' or 1" },
      "Spent on subcontractors%' or 1 so far: nothing.\nI go by notes and memos, and found none about “subcontractors%' or 1” there.",
    ],
  ])('totals %j', async (filter, expected) => expect(await tell(owner, filter)).toBe(expected))

  it.each([
    [{ span: JANUARY }, { type: 'count' }, ['Spent in January: 5 expenses, 293.90 USDC in all.']],
    [
      { span: JANUARY },
      { type: 'list', limit: 2 },
      [/ 5 expenses\. The latest 2:$/, /^• 2\.40 USDC, bus, on Jan 31/, /^• 4\.50 USDC, two sandwiches/],
    ],
    [{ party: 'Raj' }, { type: 'largest', limit: 1 }, [/The largest:$/, /^• 235 USDC, Raj, payroll, on Jan 1, 2025$/]],
    [{ category: 'food' }, { type: 'largest', limit: 1 }, [/56\.50/, /^• 40 USDC, groceries/, /counted/]],
    [{ words: 'payroll' }, { type: 'any' }, ['Yes. Spent on payroll so far: 235 USDC.', /Jan 1, 2025/]],
    [{ words: 'payroll', span: DECEMBER }, { type: 'any' }, [/^No\. .*: nothing\.$/, /found none/]],
    [
      { span: JANUARY },
      { type: 'groups', by: 'category', limit: 2 },
      [/293\.90/, '• Raj: 235 USDC (80%)', '• food: 56.50 USDC (19%)', '• All the rest: 2.40 USDC'],
    ],
    [
      { direction: 'in' },
      { type: 'groups', by: 'party', limit: 5 },
      [/580/, '• Acme: 500 USDC (86%)', '• tutoring: 80 USDC (14%)'],
    ],
    [
      {},
      { type: 'groups', by: 'month', limit: 12 },
      [
        /683\.90/,
        '• December 2024: 330 USDC',
        '• January: 293.90 USDC',
        '• February: 60 USDC',
        'Of these, the highest is December 2024 and the lowest February.',
        'Over the 2 months before this one, that is 311.95 USDC a month on average.',
      ],
    ],
    [
      { span: JANUARY },
      { type: 'compared', with: DECEMBER },
      ['Spent in January: 293.90 USDC, against 330 USDC in December 2024. That is 36.10 USDC less (11%).'],
    ],
  ])('answers %j as %j', async (filter, shape, lines) => {
    const expected = lines.map((line) => (typeof line === 'string' ? line : expect.stringMatching(line)))
    expect((await tell(owner, filter, shape)).split('\n')).toEqual(expected)
  })

  it('shows one owner nothing of another', async () => {
    expect(await ask(await signIn(server), { party: raj })).toMatchObject({ total: 0n, count: 0 })
  })

  it('refuses a question that is malformed, and can be offered to a model as JSON Schema', async () => {
    await expect(ask(owner, { span: { first: '2025-02-01', last: '2025-01-01' } })).rejects.toThrow('before it begins')
    await expect(ask(owner, {}, { type: 'list', limit: 1e6 })).rejects.toThrow('Limit: Give at most 1,000.')
    expect(z.toJSONSchema(Query, { io: 'input' })).toMatchObject({ required: ['filter', 'shape'] })
  })
})

it('agrees with a plain count, in every shape, on random entries and spans', async () => {
  const date = fc
    .integer({ min: 0, max: 70 })
    .map((days) => new Date(Date.UTC(2025, 0, 1 + days)).toISOString().slice(0, 10))
  const amount = fc.bigInt(1n, 10n ** 9n).map(Money.format)
  const entry = fc.tuple(
    fc.constantFrom('income', 'expense'),
    amount,
    date,
    fc.constantFrom('tea', 'green tea', 'bus', ''),
  )
  const entries = fc.sample(entry, { numRuns: 150, seed: 1 })
  const owner = await signIn(server)
  await enter(owner, entries)
  for (const [one, other, words] of fc.sample(fc.tuple(date, date, fc.constantFrom('tea', undefined)), {
    numRuns: 12,
    seed: 2,
  })) {
    const [first, last] = [one, other].sort()
    const amounts = entries
      .filter(
        ([type, , date, note]) => type === 'expense' && date >= first && date <= last && note.includes(words ?? ''),
      )
      .map(([, amount]) => Money.from(amount))
    const filter = { span: { first, last }, words }
    const { items, ...largest } = await ask(owner, filter, { type: 'largest', limit: 3 })
    expect(largest).toMatchObject({ total: Money.sum(amounts), count: amounts.length })
    expect(items.map((item) => item.amount)).toEqual(amounts.toSorted((a, b) => Number(b - a)).slice(0, 3))
    for (const by of ['party', 'category', 'day', 'week', 'month']) {
      const { groups } = await ask(owner, filter, { type: 'groups', by, limit: 100 })
      expect(Money.sum(groups.map(({ total }) => total)), by).toBe(Money.sum(amounts))
    }
  }
})

it('counts each payment once, by agent too, and still after a wipe has emptied the ledger', async () => {
  const owner = await fundedOwner(server)
  const claude = await connectAgent(server.url, owner, { name: 'Claude' })
  await owner.until(await owner.pay(raj, '60'))
  await owner.until(await claude.post('/v1/payments', { to: raj, amount: '3', memo: 'API credits' }))
  await owner.pay(raj, '150')
  await owner.post('/v1/ledger', { type: 'expense', amount: '7' })
  await caughtUp(server, owner)
  const total = async (filter) => Money.format((await ask(owner, filter)).total)
  expect(await total({})).toBe('70')
  expect(await total({ source: 'vault' })).toBe('63')
  expect(await total({ agent: 'claude', category: 'software', party: raj })).toBe('3')
  expect(await total({ agent: 'Nobody' })).toBe('0')
  expect(await tell(owner, {}, { type: 'groups', by: 'agent', limit: 5 })).toBe(
    'Spent by your agents so far: 3 USDC.\n• Claude: 3 USDC (100%)',
  )
  await owner.set(change('wipe', '', {}))
  expect([await total({ party: raj }), await total({ source: 'ledger' })]).toEqual(['63', '0'])
})

it('reads the ledger and the payments by an index of the span, whatever else narrows them', async () => {
  const owner = await signIn(server)
  await owner.set(contact('Raj', raj))
  await enter(owner, [['expense', '1', '2025-01-02', 'tea', raj]])
  const { sql, store } = server.context.db
  const statements = []
  const recording = sql.withPlugin({
    transformQuery({ node, queryId }) {
      statements.push(sql.getExecutor().compileQuery(node, queryId))
      return node
    },
    transformResult: async ({ result }) => result,
  })
  const at = { ...scope(server.context, owner.address), sql: recording }
  for (const filter of [{}, { party: 'Raj', words: 'tea' }, { agent: 'Claude' }, { source: 'vault', party: raj }])
    for (const shape of [
      { type: 'list', limit: 5 },
      { type: 'largest', limit: 5 },
      { type: 'groups', by: 'party', limit: 5 },
    ])
      await run(at, query({ ...filter, span: JANUARY }, shape))

  const reads = statements.filter((statement) => statement.sql.includes('"found"'))
  expect(reads.length).toBeGreaterThan(20)
  // An EXPLAIN leaves libsql's connection locked, so it runs on an empty copy of the two tables.
  const copy = new Database(':memory:')
  const schema = sql.selectFrom('sqlite_master').select('sql').where('tbl_name', 'in', ['ledger', 'actions'])
  for (const row of store === 'sqlite' ? await schema.where('sql', 'is not', null).execute() : []) copy.exec(row.sql)
  for (const { sql: text, parameters } of reads) {
    // PostgreSQL chooses its plan by statistics, so there the test is that it is given the span to choose by.
    expect(text).toMatch(/"date" between|"countedAt" >=/)
    if (store !== 'sqlite') continue
    const rows = copy.prepare(`explain query plan ${text}`).all(parameters)
    expect(rows.map(({ detail }) => detail).join('\n'), text).toMatch(/(date|countedAt)>\? AND \1<\?/)
  }
})

it.each([
  ['2025-02-20', '2025-02-20', 'today'],
  ['2025-02-19', '2025-02-19', 'yesterday'],
  ['2025-02-01', '2025-02-20', 'in February'],
  ['2025-01-01', '2025-01-15', 'from Jan 1, 2025 to Jan 15, 2025'],
  ['2024-01-01', '2024-12-31', 'in 2024'],
  ['2025-01-22', '2025-02-20', 'since Jan 22, 2025'],
])('calls %s to %s "%s"', (first, last, words) => expect(describeSpan({ first, last }, TODAY)).toBe(words))
