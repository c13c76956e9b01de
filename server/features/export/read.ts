import type { z } from 'zod'
import type { Change, Source } from '../../../shared/api/changes.ts'
import { Held, type MemoryFile, type Row, rows } from '../../../shared/api/export.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import * as Schema from '../../../shared/schema.ts'
import { takeTurns } from '../../slices.ts'
import { OPENING } from '../ledger/balance.ts'

const MAX_DISMISSED = 10_000
/** Keeps every sum inside a 64-bit column. */
const MAX_TURNOVER = 1000n * Money.MAX

export type Past = { change: Change; source: Source; updatedAt: number | undefined }
export type Remembered = Past & {
  earlier: Past[]
  /** For a schedule: how far it had got, and the last id that it had here if it now needs a new one. */
  doneUntil?: number | undefined
  formerSubject?: string | undefined
}

/** A file, checked. `unknown` names the kinds of memory in it that this server lacks. */
export type Contents = { memories: Remembered[]; unknown: string[] } & {
  [Name in 'ledger' | 'debts' | 'sheets' | 'runs' | 'dismissed' | 'payments' | 'movements' | 'journal']: Row<Name>[]
}

/** Reads each row, and says where the first fault is. It empties the list as it goes, to free its memory. */
async function each<Read>(
  name: string,
  list: unknown[],
  read: (row: unknown) => Read | Promise<Read>,
): Promise<Read[]> {
  const result: Read[] = []
  try {
    for (const [index, row] of list.entries()) {
      result.push(await read(row))
      list[index] = null
      await takeTurns()
    }
    return result
  } catch (error) {
    if (!(error instanceof BursarError)) throw error
    const where = `In "${name}", row ${result.length + 1}: `
    throw new BursarError(error.code, where + error.message, 400, error.technical && where + error.technical)
  }
}

function past({ kind, subject }: Row<'memories'>, { value, source, updatedAt }: z.output<typeof Held>): Past {
  return { change: Kinds.parse({ kind, subject, value }), source: { via: 'import', words: source?.words }, updatedAt }
}

/** Checks a whole file before anything is stored. */
export async function read(file: MemoryFile): Promise<Contents> {
  if (file.dismissed.length > MAX_DISMISSED)
    throw new BursarError('TOO_LARGE', `A file can list at most ${MAX_DISMISSED} dismissed suggestions.`, 413)
  const unknown = new Set<string>()
  const seen = new Set<string>()
  function first(key: string): void {
    if (seen.has(key)) throw new BursarError('INVALID_REQUEST', `${key} is in the file twice. Keep one.`)
    seen.add(key)
  }

  const memories = await each('memories', file.memories, async (raw) => {
    const row = Schema.parse(rows.memories, raw)
    // Parsing copied the list. While the original stays, `each` frees none of its rows.
    Object.assign(raw as object, { earlier: [] })
    if (!Object.hasOwn(Kinds.kinds, row.kind)) return void unknown.add(row.kind)
    const current = past(row, row)
    first(`The ${row.kind} "${current.change.subject}"`)
    const earlier = await each('earlier', row.earlier, (one) => past(row, Schema.parse(Held, one)))
    return { ...current, earlier, doneUntil: row.doneUntil }
  })
  const ledger = await each('ledger', file.ledger, (raw) => {
    const row = Schema.parse(rows.ledger, raw)
    if ((row.type === 'opening') !== (row.id === OPENING))
      throw new BursarError('INVALID_REQUEST', `The starting balance, and nothing else, has the id "${OPENING}".`)
    first(`The entry ${row.id}`)
    return row
  })
  let turnover = 0n
  const movements = await each('movements', file.movements, (raw) => {
    const row = Schema.parse(rows.movements, raw)
    turnover += Money.from(row.amount.replace('-', ''))
    if (turnover > MAX_TURNOVER)
      throw new BursarError('TOO_LARGE', `The movements can add up to at most ${Money.usdc(MAX_TURNOVER)}.`)
    return row
  })
  const debts = await each('debts', file.debts, (raw) => {
    const row = Schema.parse(rows.debts, raw)
    first(`The debt ${row.id}`)
    for (const { id } of row.repayments) first(`The repayment ${id}`)
    return row
  })
  return {
    movements,
    memories: memories.filter((one) => one !== undefined),
    unknown: [...unknown],
    ledger,
    debts,
    sheets: await each('sheets', file.sheets, (raw) => {
      const row = Schema.parse(rows.sheets, raw)
      first(`The sheet "${Name.key(row.name)}"`)
      return row
    }),
    runs: await each('runs', file.runs, (raw) => {
      const row = Schema.parse(rows.runs, raw)
      first(`The run ${row.id}`)
      return row
    }),
    dismissed: await each('dismissed', file.dismissed, (row) => Schema.parse(rows.dismissed, row)),
    payments: await each('payments', file.payments, (row) => Schema.parse(rows.payments, row)),
    journal: await each('journal', file.journal, (row) => Schema.parse(rows.journal, row)),
  }
}
