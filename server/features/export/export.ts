import { FORMAT, type List, VERSION } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import * as Movements from '../../actions/movements.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import type { Core } from '../../core.ts'
import type { MemoryRow } from '../../db/tables/core.ts'
import type { Tables } from '../../db/tables/index.ts'
import type { Scope } from '../../journal/journal.ts'
import { takeTurns } from '../../slices.ts'
import { repaymentsOf } from '../debts/debts.ts'
import { find as findRun } from '../runs/runs.ts'
import * as Sheets from '../runs/sheets.ts'
import * as Schedules from '../schedules/schedules.ts'
import { book } from '../statement/book.ts'
import { toRow } from './debts.ts'
import * as Runs from './runs.ts'

const PAGE = 500

/** The text between a list's brackets, piece by piece. */
type Text = AsyncGenerator<string>
/** The rows of one list, a page at a time, each as JSON. */
type Rows = AsyncGenerator<string[]>
type Paged<Row> = { limit(rows: number): { execute(): Promise<Row[]> } }

/** Reads a table a page at a time. `after` selects, in order, what follows a row. */
async function* readPages<Row>(after: (last?: Row) => Paged<Row>): AsyncGenerator<Row[]> {
  for (let rows = await after().limit(PAGE).execute(); rows.length > 0; ) {
    yield rows
    await takeTurns()
    rows = await after(rows.at(-1)).limit(PAGE).execute()
  }
}

async function* pages<Row>(after: (last?: Row) => Paged<Row>, present: (row: Row) => object): Rows {
  for await (const rows of readPages(after)) yield rows.map((row) => JSON.stringify(present(row)))
}

function memoryPages({ sql, owner }: Scope, table: 'memories' | 'earlierMemories'): AsyncGenerator<MemoryRow[]> {
  const all = sql
    .selectFrom(table)
    .selectAll()
    .where('owner', '=', owner)
    .orderBy('kind')
    .orderBy('subject')
    .orderBy('version')
  return readPages<MemoryRow>((last) =>
    last
      ? all.where((eb) =>
          eb(eb.refTuple('kind', 'subject', 'version'), '>', eb.tuple(last.kind, last.subject, last.version)),
        )
      : all,
  )
}

/** Each subject with its earlier values, oldest subject first. One that has only earlier values has a null value. */
async function* memories(at: Scope): Text {
  const subjects = new Map<string, { since: number; fields: object; earlier: string[] }>()
  for (const table of ['earlierMemories', 'memories'] as const)
    for await (const rows of memoryPages(at, table))
      for (const { kind, subject, version, value, text, source, updatedAt } of rows) {
        const key = `${kind}:${subject}`
        const one = subjects.get(key) ?? {
          since: version,
          fields: { kind, subject, value: null },
          earlier: [] as string[],
        }
        subjects.set(key, one)
        if (table === 'memories') Object.assign(one.fields, { value, text, source, updatedAt })
        else one.earlier.push(JSON.stringify({ value, text, source, updatedAt }))
      }
  for (const { id, doneUntil } of await Schedules.all(at))
    Object.assign(subjects.get(`schedule:${id}`)?.fields ?? {}, { doneUntil })
  const sorted = [...subjects.values()].sort((a, b) => a.since - b.since)
  for (const [index, { fields, earlier }] of sorted.entries()) {
    yield `${index ? ',' : ''}\n${JSON.stringify(fields).slice(0, -1)},"earlier":[`
    // One subject's earlier values may be most of the file, so they too are written a page at a time.
    for (let start = 0; start < earlier.length; start += PAGE)
      yield `${start ? ',' : ''}${earlier.slice(start, start + PAGE).join(',')}`
    yield ']}'
    await takeTurns()
  }
}

function ledger({ sql, owner }: Scope): Rows {
  const entries = sql
    .selectFrom('ledger')
    .selectAll()
    .where('owner', '=', owner)
    .where((eb) => eb.or([eb('state', '=', 'live'), eb('state', '=', 'deleted').and('origin', '!=', 'typed')]))
    .orderBy('seq')
  return pages<Tables['ledger']>(
    (last) => entries.where('seq', '>', last?.seq ?? 0),
    ({ id, type, amount, note, date, origin, party, txHash, twin, state, category, categorisedAt }) => ({
      id,
      type,
      amount: Money.format(amount),
      note,
      date,
      origin,
      party,
      txHash,
      twin,
      deleted: state === 'deleted',
      ...(category && { category, categorisedAt }),
    }),
  )
}

async function* debts(at: Scope): Rows {
  const all = at.sql.selectFrom('debts').selectAll().where('owner', '=', at.owner).orderBy('seq')
  for await (const rows of readPages<Tables['debts']>((last) => all.where('seq', '>', last?.seq ?? 0))) {
    const repayments = await repaymentsOf(at, rows)
    yield rows.map((debt) => JSON.stringify(toRow(debt, repayments)))
  }
}

async function* sheets(at: Scope): Rows {
  yield (await Sheets.all(at)).map(({ name, payments, updatedAt }) => JSON.stringify({ name, payments, updatedAt }))
}

/** One at a time, since each may have 200 rows. */
async function* runs(at: Scope): Rows {
  const signed = at.sql.selectFrom('runs').select('id').where('owner', '=', at.owner).where('startedAt', 'is not', null)
  for (const { id } of await signed.orderBy('startedAt').execute()) {
    const run = await findRun(at, id)
    if (run) yield [JSON.stringify(await Runs.toRow(at, run))]
    await takeTurns()
  }
}

async function* dismissed({ sql, owner }: Scope): Rows {
  const rows = await sql
    .selectFrom('proposals')
    .select('topic')
    .distinct()
    .where((eb) => eb.and({ owner, status: 'dismissed' }))
    .orderBy('topic')
    .execute()
  yield rows.flatMap(({ topic }) => (topic === null ? [] : JSON.stringify(topic)))
}

function payments({ sql, owner }: Scope): Rows {
  const actions = sql.selectFrom('actions').selectAll().where('owner', '=', owner).orderBy('seq')
  return pages<Tables['actions']>(
    (last) => actions.where('seq', '>', last?.seq ?? 0),
    ({ id, kind, actor, actorName, to, amount, memo, verdict, reasons, status, txHash, createdAt }) => ({
      id,
      kind,
      actor,
      actorName,
      to,
      amount: Money.format(amount),
      memo,
      verdict,
      reasons,
      status,
      txHash,
      createdAt,
    }),
  )
}

async function* movements(core: Core, at: Scope): Rows {
  await book(core, at.owner).catch((error) => core.log.warn({ err: error }, 'An export may lack the latest movements'))
  const all = Movements.select(at).orderBy('key')
  yield* pages<Tables['movements']>(
    (last) => all.where('key', '>', last?.key ?? ''),
    ({ owner: _, amount, ...movement }) => ({ ...movement, amount: Money.format(amount) }),
  )
}

function event({ seq, at, type, subject, summary, data, hash }: Tables['journal']): object {
  return { seq, at, type, subject, summary, data, hash }
}

/** What earlier servers journalled, then this one. */
async function* journal({ sql, owner }: Scope): Rows {
  const archive = sql.selectFrom('archive').selectAll().where('owner', '=', owner).orderBy('position')
  yield* pages<Tables['archive']>((last) => archive.where('position', '>', last?.position ?? 0), event)
  const own = sql.selectFrom('journal').selectAll().where('owner', '=', owner).orderBy('seq')
  yield* pages<Tables['journal']>((last) => own.where('seq', '>', last?.seq ?? 0), event)
}

async function* lines(list: Rows): Text {
  let count = 0
  for await (const rows of list) yield rows.map((row) => `${count++ ? ',' : ''}\n${row}`).join('')
}

/** The text of an owner's export, piece by piece, with a row to a line. */
export async function* write(core: Core, at: Scope, { history }: { history: boolean }): AsyncGenerator<string> {
  const vault = (await snapshotOf(at))?.address
  const head = { format: FORMAT, version: VERSION, exportedAt: at.now, owner: at.owner, chainId: core.chain.id, vault }
  const lists: Partial<Record<List, Text>> = {
    memories: memories(at),
    ledger: lines(ledger(at)),
    debts: lines(debts(at)),
    sheets: lines(sheets(at)),
    dismissed: lines(dismissed(at)),
    ...(history && {
      payments: lines(payments(at)),
      runs: lines(runs(at)),
      movements: lines(movements(core, at)),
      journal: lines(journal(at)),
    }),
  }
  yield JSON.stringify(head).slice(0, -1)
  for (const [name, text] of Object.entries(lists)) {
    yield `,\n"${name}":[`
    yield* text
    yield '\n]'
  }
  yield '}\n'
}
