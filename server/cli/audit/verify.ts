import { sql as raw } from 'kysely'
import type { Address } from 'viem'
import { z } from 'zod'
import * as Money from '../../../shared/money.ts'
import type { Sql } from '../../db/db.ts'
import type { ActionRow, CoreTables } from '../../db/tables/core.ts'
import { GENESIS, hash } from '../../journal/journal.ts'
import { outline, replay } from './replay.ts'

const PAGE = 1000

/** A journal row with its data as the text that was hashed, which may have been edited into anything. */
type Row = Omit<CoreTables['journal'], 'data'> & { json: string }
type Action = Pick<ActionRow, 'seq' | 'id' | 'to' | 'amount' | 'verdict'>

export type Findings = {
  owners: number
  rows: number
  replayed: number
  faults: string[]
}

const Decision = z.object({
  policy: z.number(),
  input: z.unknown(),
  verdict: z.string(),
  reasons: z.array(z.object({ code: z.string() })),
})
const Data = z.object({ decision: Decision.optional(), to: z.unknown().optional(), amount: z.unknown().optional() })

/** What is wrong with the content of a row whose hash holds, given the action that was made at its position. */
function faultIn(row: Row, action: Action | undefined, findings: Findings): string | undefined {
  const { decision, to, amount } = Data.parse(row.type.startsWith('action.') ? JSON.parse(row.json) : {})
  if (action) {
    const same = action.id === row.subject && action.to === to && Money.format(action.amount) === amount
    if (!same || (decision && decision.verdict !== action.verdict))
      return `the stored payment ${action.id} is not the one that was decided here`
  }
  if (!decision) return undefined
  const replayed = replay(decision.policy, decision.input)
  if (!replayed) return `it names version ${decision.policy} of the policy, which this release of Bursar does not know`
  findings.replayed++
  const [then, now] = [outline(decision), outline(replayed)]
  return then === now ? undefined : `it records "${then}", but its inputs give "${now}"`
}

async function verifyOwner(sql: Sql, owner: Address, findings: Findings): Promise<void> {
  let last = { seq: Number.MIN_SAFE_INTEGER, hash: GENESIS }
  for (;;) {
    const journal = sql
      .selectFrom('journal')
      .select(['owner', 'seq', 'at', 'type', 'subject', 'summary', 'hash', raw<string>`data`.as('json')])
      .where('owner', '=', owner)
    const rows = await journal.where('seq', '>', last.seq).orderBy('seq').limit(PAGE).execute()
    if (!rows[0]) break
    const actions = await sql
      .selectFrom('actions')
      .select(['seq', 'id', 'to', 'amount', 'verdict'])
      .where('owner', '=', owner)
      .where((eb) => eb.between('seq', rows[0]?.seq ?? 0, rows.at(-1)?.seq ?? 0))
      .execute()
    const madeAt = new Map(actions.map((action) => [action.seq, action]))

    for (const row of rows) {
      let fault: string | undefined = 'its hash does not fit: it was edited, or the row before it was removed'
      try {
        if (hash(last.hash, row, row.json) === row.hash) fault = faultIn(row, madeAt.get(row.seq), findings)
      } catch {
        fault = 'its decision cannot be read'
      }
      if (fault) findings.faults.push(`${owner}, row ${row.seq}: ${fault}.`)
      findings.rows++
      last = row
    }
  }
  const end = await sql.selectFrom('owners').select('head').where('address', '=', owner).executeTakeFirst()
  if (end?.head !== last.hash) findings.faults.push(`${owner}: the journal does not end where it should.`)
}

/** Checks each owner's chain of hashes, replays each verdict, and compares each payment with its decision. */
export async function verify(sql: Sql): Promise<Findings> {
  const owners = await sql
    .selectFrom('owners')
    .select('address')
    .union(sql.selectFrom('journal').select('owner as address'))
    .execute()
  const findings: Findings = { owners: owners.length, rows: 0, replayed: 0, faults: [] }
  for (const { address } of owners) await verifyOwner(sql, address, findings)
  return findings
}
