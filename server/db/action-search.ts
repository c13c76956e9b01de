import { type Expression, expressionBuilder, type SqlBool } from 'kysely'
import type { Address } from 'viem'
import { BursarError } from '../../shared/errors.ts'
import * as Amount from '../../shared/reading/amount.ts'
import * as Name from '../../shared/reading/name.ts'
import type { Store } from './migrations/columns.ts'
import { mentions, wordsOf } from './search.ts'
import type { CoreTables } from './tables/core.ts'

/** The amounts that a text could mean. A search pays nothing, so "45.678" is sought both as 45.678 and as 45,678. */
function amountsIn(text: string): bigint[] {
  const readings = /^\$?\d{1,3}\.\d{3}$/.test(text) ? [`${text}0`, text.replace('.', '')] : [text]
  try {
    return readings.map((reading) => Amount.parse(reading))
  } catch (error) {
    if (error instanceof BursarError) return []
    throw error
  }
}

/** Matches actions that have each word in their memo, payee's name, address, agent, transaction hash or amount. */
export function actionMatches({ owner, store }: { owner: Address; store: Store }, search: string): Expression<SqlBool> {
  const eb = expressionBuilder<CoreTables, 'actions'>()
  const hasAmount = (text: string): Expression<SqlBool>[] => amountsIn(text).map((amount) => eb('amount', '=', amount))
  function hasWord(word: string): Expression<SqlBool> {
    const named = eb
      .selectFrom('memories')
      .select('address')
      .where('memories.owner', '=', owner)
      .where('memories.kind', 'in', ['contact', 'pin'])
      .where(mentions(store, 'memories.subject', Name.key(word) || word))
    // Search addresses and hashes only for longer hex text, since two or three digits would match nearly all of them.
    const hex = /^0x|^[\da-f]{4,}$/i.test(word) ? ['to', 'txHash'] : []
    return eb.or([
      eb('to', 'in', named),
      ...hasAmount(word),
      ...['memo', 'actorName', ...hex].map((column) => mentions(store, column, word)),
    ])
  }
  // An amount may be several words, as "12 USDC" is.
  return eb.or([...hasAmount(search.trim()), eb.and(wordsOf(search).map(hasWord))])
}
