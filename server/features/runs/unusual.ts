import type { Address } from 'viem'
import { looksLike } from '../../../shared/address.ts'
import type { Run, Unusual } from '../../../shared/api/runs.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { StoredRow, StoredRun } from '../../db/tables/runs.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Facts } from '../../policy/input.ts'
import { groupBy } from './group.ts'
import { isGoing, twinsOf } from './repeats.ts'
import * as Runs from './runs.ts'

/** A row, with the facts that its verdict was given. */
export type Judged = { row: StoredRow; facts: Partial<Facts> }

/** How many of the latest runs are looked through for an earlier one of the same sheet. */
const LOOKED_BACK = 24

type Finder = (row: StoredRow) => StoredRow[]

/** Finds the rows that share a key with a row. */
function indexBy(rows: StoredRow[], keyOf: (row: StoredRow) => string | undefined): Finder {
  const groups = groupBy(rows, keyOf)
  return (row) => (keyOf(row) === undefined ? [] : (groups.get(keyOf(row)) ?? []))
}

function byPayee(rows: StoredRow[]): { address: Finder; name: Finder } {
  return { address: indexBy(rows, ({ to }) => to), name: indexBy(rows, ({ name }) => name && Name.key(name)) }
}

function notDenied({ rows }: StoredRun): StoredRow[] {
  return rows.filter(({ verdict }) => verdict !== 'deny')
}

/** The last run of this sheet: the last of that name, or else the last that shares at least half of its payees. */
export async function lastRunOf(at: Scope, rows: StoredRow[], sheet: string | null): Promise<StoredRun | undefined> {
  const [named] = sheet ? await Runs.started(at, { sheet, limit: 1 }) : []
  if (named) return named
  const here = byPayee(rows)
  return (await Runs.started(at, { source: 'sheet', limit: LOOKED_BACK })).find((run) => {
    const shared = run.rows.filter((row) => here.address(row)[0] ?? here.name(row)[0]).length
    return !(sheet && run.sheet) && 2 * shared >= Math.max(rows.length, run.rows.length)
  })
}

/** Notes on each row what has changed since the last run, and returns who is missing. */
export function compare(rows: StoredRow[], last: StoredRun): NonNullable<Run['previous']> {
  const earlier = notDenied(last)
  const [before, now] = [byPayee(earlier), byPayee(rows)]
  for (const row of rows) {
    const named = before.name(row)
    const moved = named.every(({ to }) => to !== row.to) ? named[0] : undefined
    const same = moved ? named : before.address(row)
    if (moved) {
      const message = `${row.name} had another address in the last run.`
      row.unusual.push({ code: 'ADDRESS_CHANGED', message, address: moved.to })
    }
    if (!same[0]) row.unusual.push({ code: 'ADDED', message: 'This payee was not in the last run.' })
    else if (same.every(({ amount }) => amount !== row.amount))
      row.unusual.push({ code: 'AMOUNT_CHANGED', message: `It was ${Money.usdc(same[0].amount)} in the last run.` })
  }
  const missing = earlier.filter((row) => !now.address(row)[0] && !now.name(row)[0])
  return {
    id: last.id,
    at: last.startedAt ?? last.createdAt,
    total: Money.format(Runs.totalOf(earlier)),
    missing: missing.map(({ to, amount, name }) => ({ to, amount, name })),
  }
}

function lookalike(address: Address, of: string): Unusual {
  return { code: 'LOOKALIKE', address, message: `This looks like ${of}, but it is a different one.` }
}

/** Notes on each row what stands out beside the other rows, the contacts and the last day's payments. */
export async function noteUnusual(at: Scope, judged: Judged[]): Promise<void> {
  const rows = judged.map(({ row }) => row)
  const twins = await twinsOf(at, rows)
  const samePayee = byPayee(rows).address
  // Lookalikes share at least four digits at one end.
  const sameHead = indexBy(rows, ({ to }) => to.slice(0, 6).toLowerCase())
  const sameTail = indexBy(rows, ({ to }) => to.slice(-4).toLowerCase())

  for (const { row, facts } of judged) {
    const { unusual, to, name } = row
    if (!facts.paidBefore) unusual.push({ code: 'NEW_PAYEE', message: 'You have never paid this address.' })

    const known = facts.paidBefore ? undefined : facts.lookalike
    const isAlike = (other: StoredRow): boolean => other.to !== known && looksLike(other.to, to)
    const alike = sameHead(row).find(isAlike) ?? sameTail(row).find(isAlike)
    if (known) unusual.push(lookalike(known, 'an address that you know'))
    if (alike) unusual.push(lookalike(alike.to, `the address on line ${alike.line}`))

    const contact = name ? await Memories.get(at, 'contact', Name.key(name)) : undefined
    if (contact && contact.address !== to) {
      const message = `Your contact ${contact.name} has another address.`
      unusual.push({ code: 'NOT_THE_CONTACT', message, address: contact.address })
    }

    const other = samePayee(row).find((one) => one !== row)
    if (other) {
      const what = other.amount === row.amount ? 'the same amount' : Money.usdc(other.amount)
      unusual.push({ code: 'REPEATED', message: `Line ${other.line} also pays this address ${what}.` })
    }
    if (twins(row).some(isGoing))
      unusual.push({ code: 'PAID_TODAY', message: 'The same amount was sent to this payee in the last 24 hours.' })
  }
}
