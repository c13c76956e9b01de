import { APPROVAL_SECONDS, type Payment } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import { MINUTE, SECOND, toSeconds } from '../../../shared/time.ts'
import type { Account } from '../../api/account.ts'
import { requireVault, type VaultStatus } from '../../wallet/vault.ts'
import { withWalletNode } from '../../wallet/wallet-node.ts'
import { cardOf } from '../actions/cards.ts'

/** The vault as the chain has it now, if it would take an approval. */
export async function vaultForApproval(account: Account): Promise<VaultStatus> {
  const vault = await withWalletNode(account, requireVault)
  // What is on screen may be older than the chain.
  if (vault.paused) throw new BursarError('FROZEN', 'Your vault is paused, so nothing was signed.')
  if (account.config.agent && vault.mandate.expiry === 0)
    throw new BursarError('NO_MANDATE', 'Your vault gives this agent no mandate, so nothing was signed.')
  return vault
}

/** Approves a held payment. The message is built from the card's fields, the pinned token and the chain's vault. */
export async function approve(account: Account, { id, kind, to, amount }: Payment): Promise<Payment> {
  const card = cardOf({ kind })
  if (!card.approve)
    throw new BursarError(
      'CANNOT_APPROVE',
      'This version of Bursar cannot approve this kind of action, so nothing was signed.',
    )
  const vault = await vaultForApproval(account)
  // Due a minute ago, in case the browser's clock is ahead of the chain's.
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
  const signature = await card.approve(account, fields)
  return account.api.post('/v1/payments/:id/approve', { param: { id }, json: { signature, due: toSeconds(due) } })
}
