import type { SheetRow } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import * as Payee from '../../../shared/reading/payee.ts'
import { counted } from '../../../shared/words.ts'
import type { Request } from '../../actions/order.ts'
import type { Context } from '../../context.ts'
import { each } from '../../each.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { locate, toRequest } from '../names/request.ts'

/** The most bad rows that one refusal spells out. */
const MAX_NAMED = 10

export type Resolved = { row: SheetRow; line: number; request: Request; contact?: string }

function isPayee({ chain }: Context, text: string): boolean {
  return (
    new RegExp(Payee.PATTERN, 'iu').test(text) ||
    Payee.findAll(text, { chainId: chain.id, token: chain.token }).payees.length > 0
  )
}

/** Text that reads as an address or an ENS name is never looked up among the contacts. */
async function resolveRow(context: Context, at: Scope, row: SheetRow): Promise<Pick<Resolved, 'request' | 'contact'>> {
  if (isPayee(context, row.to)) return { request: await toRequest(context, row) }
  const contact = await Memories.get(at, 'contact', Name.key(row.to))
  if (!contact) {
    const message = `${JSON.stringify(row.to.slice(0, 80))} is not an address, an ENS name or one of your contacts.`
    throw new BursarError('INVALID_ADDRESS', message)
  }
  const party = { address: contact.address, name: contact.name }
  const located = await locate({ context, at }, party)
  return {
    request: { kind: 'payment', ...located, amount: Money.from(row.amount), memo: row.memo },
    contact: party.name,
  }
}

/** Finds each row's address. If any has none, it refuses the sheet, and names the lines. */
export async function resolveRows(context: Context, at: Scope, rows: SheetRow[]): Promise<Resolved[]> {
  const resolved: Resolved[] = []
  const faults: { line: number; error: BursarError }[] = []
  await each(rows.entries(), async ([index, row]) => {
    const line = row.line ?? index + 1
    try {
      resolved[index] = { row, line, ...(await resolveRow(context, at, row)) }
    } catch (error) {
      if (!(error instanceof BursarError)) throw error
      faults.push({ line, error })
    }
  })
  const [first] = faults.sort((a, b) => a.line - b.line)
  if (!first) return resolved
  const sentences = faults.slice(0, MAX_NAMED).map(({ line, error }) => `Line ${line}: ${error.message}`)
  if (faults.length > MAX_NAMED) sentences.push(`And ${counted(faults.length - MAX_NAMED, 'more bad row')}.`)
  throw new BursarError(first.error.code, sentences.join(' '), first.error.status)
}
