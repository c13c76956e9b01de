import { type Expression, expressionBuilder, type SqlBool } from 'kysely'
import type { Address } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import * as Amount from '../../shared/reading/amount.ts'
import * as Name from '../../shared/reading/name.ts'
import { contains } from './search.ts'
import type { CoreTables } from './tables/core.ts'

function amountIn(text: string): bigint[] {
  try {
    return [Amount.parse(text)]
  } catch (error) {
    if (error instanceof BursarError) return []
    throw error
  }
}

/** Matches actions by their memo, payee's name, address, agent, transaction hash or amount. */
export function actionMatches(owner: Address, search: string): Expression<SqlBool> {
  const eb = expressionBuilder<CoreTables, 'actions'>()
  const text = search.trim()
  const named = eb
    .selectFrom('memories')
    .select('address')
    .where('memories.owner', '=', owner)
    .where('memories.kind', 'in', ['contact', 'pin'])
    .where(contains('memories.subject', Name.key(text) || text))
  // Search addresses and hashes only for longer hex text, since two or three digits would match nearly all of them.
  const hex = /^0x|^[\da-f]{4,}$/i.test(text) ? ['to', 'txHash'] : []
  return eb.or([
    eb('to', 'in', named),
    ...amountIn(text).map((amount) => eb('amount', '=', amount)),
    ...['memo', 'actorName', ...hex].map((column) => contains(column, text)),
  ])
}
