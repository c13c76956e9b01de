import { FORMAT, type List, VERSION } from '../../../shared/api/export.ts'
import * as Money from '../../../shared/money.ts'
import type { Core } from '../../core.ts'
import type { MemoryRow } from '../../db/tables/core.ts'
import type { Tables } from '../../db/tables/index.ts'
import type { Scope } from '../../journal/journal.ts'
import { takeTurns } from './slices.ts'

const PAGE = 500

type Rows = AsyncGenerator<unknown[]>
type Paged<Row> = { limit(rows: number): { execute(): Promise<Row[]> } }

/** Reads a table a page at a time. `after` selects, in order, what follows a row. */
async function* pages<Row, Shown = unknown>(
  after: (last?: Row) => Paged<Row>,
  present: (row: Row) => Shown,
): AsyncGenerator<Shown[]> {
  for (let rows = await after().limit(PAGE).execute(); rows.length > 0; ) {
    yield rows.map(present)
    await takeTurns()
    rows = await after(rows.at(-1)).limit(PAGE).execute()
  }
}

function held({ value, text, source, updatedAt }: MemoryRow): object {
  return { value, text, source, updatedAt }
}

/** Each subject with its earlier values. One that has only earlier values has a null value. */
async function* memories({ sql, owner }: Scope): Rows {
  const subjects = new Map<string, { earlier: object[] }>()
  for (const table of ['earlierMemories', 'memories'] as const) {
    const all = sql
      .selectFrom(table)
      .selectAll()
      .where('owner', '=', owner)
      .orderBy('kind')
      .orderBy('subject')
      .orderBy('version')
    const after = (last?: MemoryRow): Paged<MemoryRow> =>
      last
        ? all.where((eb) =>
            eb(eb.refTuple('kind', 'subject', 'version'), '>', eb.tuple(last.kind, last.subject, last.version)),
          )
        : all
    for await (const rows of pages(after, (row) => row))
      for (const row of rows) {
        const { kind, subject } = row
        const one = subjects.get(`${kind}:${subject}`) ?? { kind, subject, value: null, earlier: [] as object[] }
        subjects.set(`${kind}:${subject}`, one)
        if (table === 'memories') Object.assign(one, held(row))
        else one.earlier.push(held(row))
      }
  }
  yield [...subjects.values()]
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
    ({ id, type, amount, note, date, origin, party, txHash, twin, state }) => ({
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
    }),
  )
}

async function* dismissed({ sql, owner }: Scope): Rows {
  const rows = await sql
    .selectFrom('proposals')
    .select('topic')
    .distinct()
    .where((eb) => eb.and({ owner, status: 'dismissed' }))
    .orderBy('topic')
    .execute()
  yield rows.flatMap(({ topic }) => topic ?? [])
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

/** The text of an owner's export, piece by piece, with a row to a line. */
export async function* write({ chain }: Core, at: Scope, { history }: { history: boolean }): AsyncGenerator<string> {
  const head = { format: FORMAT, version: VERSION, exportedAt: at.now, owner: at.owner, chainId: chain.id }
  const lists: Partial<Record<List, typeof ledger>> = {
    memories,
    ledger,
    dismissed,
    ...(history && { payments, journal }),
  }
  yield JSON.stringify(head).slice(0, -1)
  for (const [name, read] of Object.entries(lists)) {
    yield `,\n"${name}":[`
    let count = 0
    for await (const rows of read(at)) yield rows.map((row) => `${count++ ? ',' : ''}\n${JSON.stringify(row)}`).join('')
    yield '\n]'
  }
  yield '}\n'
}
