import type { Goal } from './api/ledger.ts'
import * as Money from './money.ts'

type Savings = Pick<Goal, 'setAside' | 'uncovered'>

/** What is set aside for a goal and is still there. */
export function savedFor({ setAside, uncovered = '0' }: Savings): bigint {
  return Money.from(setAside) - Money.from(uncovered)
}

/** Says that a goal's money is not all in the vault, if that is so. */
export function describeUncovered({ setAside, uncovered }: Savings): string | undefined {
  return uncovered && `You set aside ${Money.usdc(setAside)}, but your vault is ${Money.usdc(uncovered)} short of that.`
}
