import type { Overview } from '../../../../../shared/api/vault.ts'
import * as Money from '../../../../../shared/money.ts'
import { lookAgain } from '../../../../actions/judge.ts'
import { overview } from '../../../../actions/overview.ts'
import * as Balance from '../../../ledger/balance.ts'
import type { Turn } from '../../definition.ts'

export type Finances = Overview & {
  /** The ledger's balance, if it means anything and memory is on. */
  ledger: bigint | undefined
  /** A sentence that says so, if the chain did not answer and these are the last figures that were seen. */
  stale: string[]
}

/** Where the owner's money stands now. */
export async function financesOf({ context, at, memoryOff }: Turn): Promise<Finances> {
  const stale = await lookAgain(context, at.owner).then(
    () => [],
    () => ['The chain isn’t answering, so this is the last that I saw.'],
  )
  const ledger = memoryOff ? undefined : await Balance.known(at)
  return { ...(await overview(context, at)), ledger, stale }
}

/** What the policy would still pay without asking, in the policy's own words. */
export function describeAllowance({ maySpend, summary }: Pick<Overview, 'maySpend' | 'summary'>): string {
  return maySpend === '0' ? summary : `I may still spend ${Money.usdc(maySpend)} without asking. ${summary}`
}
