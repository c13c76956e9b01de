import type { Address } from 'viem'
import type { Series } from '../kinds/schedule.ts'
import * as Money from '../money.ts'
import { DAY } from '../time.ts'
import { approval } from './approval.ts'

/** How long after its due date a scheduled payment can be made without a new signature. */
export const VALID_FOR = 30 * DAY

/** What the owner signs for a schedule: one approval, which the vault pays once for each of its dates. */
export function seriesApproval(
  { id, vault, epoch, to, amount, dueTimes }: Series,
  { chainId, token }: { chainId: number; token: Address },
): ReturnType<typeof approval> {
  const terms = { id, epoch, dueTimes, validFor: VALID_FOR, series: true }
  return approval({ chainId, vault, token, payee: to, amount: Money.from(amount), ...terms })
}
