import { expect } from 'vitest'
import type { Statement } from '../../shared/api/statement.ts'
import * as Money from '../../shared/money.ts'
import type { Network } from './network.ts'
import type { Owner } from './owner.ts'

/** An owner's statement for all time, once it is checked against the balance that the token itself reports. */
export async function reconciled(network: Network, owner: Owner): Promise<Statement> {
  const statement = await owner.get<Statement>('/v1/statement?from=2020-01-01&to=2100-01-01')
  const { opening, closing, items, complete } = statement
  const sum = Money.sum([opening ?? '0', ...items.map(({ amount }) => amount)].map(Money.from))
  const balance = await network.balanceOf(owner.vault)
  expect({ complete, closing, sum: Money.format(sum) }).toEqual({ complete: true, closing: balance, sum: balance })
  return statement
}
