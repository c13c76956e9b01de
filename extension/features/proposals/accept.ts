import type { Hex } from 'viem'
import type { Accepted, Proposal } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { isHonoured, seriesIn } from '../../../shared/kinds/schedule.ts'
import { WORDINGS } from '../../../shared/kinds/wordings.ts'
import type { Account } from '../../api/account.ts'
import { OfflineError } from '../../api/client.ts'
import { clearHot } from '../../hot/hot.ts'
import { showToken } from '../agent-token/new-token.tsx'

/** Accepts a proposal. What the wallet signs is built here from the changes that were shown. */
export async function accept(account: Account, proposal: Proposal): Promise<Accepted> {
  const signature = proposal.needsSignature ? await signatureFor(account, proposal) : undefined
  const accepted = await account.api
    .post('/v1/proposals/:id/accept', { param: { id: proposal.id }, json: { signature } })
    .catch((error) => recover(account, proposal, error))
  if (proposal.changes.some(({ kind }) => kind === 'wipe')) await clearHot(account.hot)
  if (accepted.token) showToken(accepted.token)
  return accepted
}

/** A proposal whose reply was lost, now or at an earlier try, may have been accepted all the same. */
async function recover({ api }: Account, { id, changes }: Proposal, error: Error): Promise<Accepted> {
  const mayBeDone = error instanceof OfflineError || (error instanceof BursarError && error.code === 'PROPOSAL_CLOSED')
  const latest = mayBeDone ? await api.get('/v1/proposals/:id', { param: { id } }).catch(() => undefined) : undefined
  if (latest?.status !== 'accepted') throw error
  if (changes.some(({ kind, value }) => value && (kind === 'agent' || kind === 'agentToken'))) showToken(null)
  return { applied: changes.map(({ replaces: _, ...change }) => ({ ...change, text: Kinds.describe(change) })) }
}

async function signatureFor(account: Account, { id, changes, expiresAt, wordings }: Proposal): Promise<Hex> {
  const [{ sign }, { proposal }, { seriesApproval }] = await Promise.all([
    import('../../wallet/owner.ts'),
    import('../../../shared/typed-data/proposal.ts'),
    import('../../../shared/typed-data/series.ts'),
  ])
  const { owner, server, config } = account
  const series = seriesIn(changes)
  if (series) {
    const [{ withWalletNode }, { requireVault, requireOldVault }] = await Promise.all([
      import('../../wallet/wallet-node.ts'),
      import('../../wallet/vault.ts'),
    ])
    const vault = await withWalletNode(account, requireVault)
    // It may have been proposed before a move. One that carried a mandate over has raised the old vault's epoch.
    const old = series.vault === vault.predecessor ? await withWalletNode(account, requireOldVault) : undefined
    if (!isHonoured(series, { ...vault, takesOldApprovals: old && old.epoch > vault.epoch }))
      throw new BursarError('PROPOSAL_EXPIRED', 'Your vault would no longer honour this schedule. Ask again.')
    return sign(account, 'Sign the schedule. It costs no gas.', seriesApproval(series, config))
  }
  const wording = WORDINGS.find((known) => wordings?.includes(known))
  const message = proposal({ id, changes, expiresAt, owner, server, chainId: config.chainId, wording })
  return sign(account, 'Sign the change to your rules. It costs no gas.', message)
}

export async function dismiss({ api }: Account, { id }: Proposal): Promise<void> {
  await api.post('/v1/proposals/:id/dismiss', { param: { id } })
}
