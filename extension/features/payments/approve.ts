import { APPROVAL_SECONDS, type Payment } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE, SECOND, toSeconds } from '../../../shared/time.ts'
import { allocation } from '../../../shared/typed-data/allocation.ts'
import { approval } from '../../../shared/typed-data/approval.ts'
import type { Account } from '../../app/account.ts'
import { sign } from '../../wallet/owner.ts'
import { requireVault } from '../../wallet/vault.ts'

/** Approves a held payment. The message is built from the card's fields, the pinned token and the chain's vault. */
export async function approve(account: Account, { id, kind, to, amount }: Payment): Promise<Payment> {
  const vault = await requireVault(account)
  // A minute early, for a browser whose clock runs ahead of the chain's.
  const due = Date.now() - MINUTE
  const fields = {
    chainId: account.config.chainId,
    token: account.config.token,
    vault: vault.address,
    epoch: vault.epoch,
    id,
    payee: to,
    amount: Money.from(amount),
    dueTimes: [due],
    validFor: APPROVAL_SECONDS * SECOND,
    series: false,
  }
  const signature = await (kind === 'allocation'
    ? sign(account, `Put ${Money.usdc(amount)} into the market ${to}. It costs no gas.`, allocation(fields))
    : sign(account, `Approve ${Money.usdc(amount)} to ${to}. It costs no gas.`, approval(fields)))
  return account.api.post('/v1/payments/:id/approve', { param: { id }, json: { signature, due: toSeconds(due) } })
}
