import { type Address, type Hex, hashTypedData } from 'viem'
import type { Accepted, Proposal } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import { isHonoured, seriesIn } from '../../../shared/kinds/schedule.ts'
import { WORDINGS } from '../../../shared/kinds/wordings.ts'
import { proposal } from '../../../shared/typed-data/proposal.ts'
import { seriesApproval } from '../../../shared/typed-data/series.ts'
import { lookAgain } from '../../actions/judge.ts'
import { snapshotOf } from '../../actions/snapshot.ts'
import * as Signature from '../../chain/signature.ts'
import type { Core } from '../../core.ts'
import { type Scope, scope, transact } from '../../journal/journal.ts'
import { apply, describe, tightens } from '../../memory/apply.ts'
import * as Memories from '../../memory/memories.ts'
import * as Proposals from '../../memory/proposals.ts'
import { aliases } from '../../origin.ts'
import { eraseBulk } from '../wipe/bulk.ts'

const OUTDATED = 'This proposal has expired, or what it would replace has changed since. Ask again.'

async function getOpen(at: Scope, id: Hex): Promise<Proposals.Row> {
  const row = await Proposals.get(at, id)
  if (row.status === 'accepted' || row.status === 'dismissed')
    throw new BursarError('PROPOSAL_CLOSED', `This proposal was already ${row.status}.`, 409)
  if (row.status === 'expired' || row.expiresAt <= at.now) throw new BursarError('PROPOSAL_EXPIRED', OUTDATED, 409)
  return row
}

async function assertApplies(at: Scope, changes: Proposal['changes'], signature: Hex | undefined): Promise<void> {
  for (const change of changes) {
    if (((await Memories.row(at, change.kind, change.subject))?.version ?? 0) !== change.replaces)
      throw new BursarError('PROPOSAL_EXPIRED', OUTDATED, 409)
    if (!signature && !(await tightens(at, change)))
      throw new BursarError('SIGNATURE_REQUIRED', "This change needs the owner's signature.")
  }
}

/** Applies a proposal, whole or not at all. Only one that tightens can do without the owner's signature. */
export async function accept(core: Core, owner: Address, id: Hex, signature?: Hex): Promise<Accepted> {
  const { changes, expiresAt } = Proposals.present(core, await getOpen(scope(core, owner), id))
  const series = seriesIn(changes)
  let approval: Hex | undefined
  if (signature && series) {
    const hashes = [hashTypedData(seriesApproval(series, { chainId: core.chain.id, token: core.chain.token }))]
    approval = (await Signature.verify(core.chain, { owner, hashes, signature })).signature
    if (!isHonoured(series, await snapshotOf(scope(core, owner)))) await lookAgain(core, owner)
  } else if (signature) {
    const fields = { id, chainId: core.chain.id, owner, changes, expiresAt }
    const hashes = aliases(core.origin).flatMap((server) =>
      WORDINGS.map((wording) => hashTypedData(proposal({ ...fields, server, wording }))),
    )
    await Signature.verify(core.chain, { owner, hashes: [...new Set(hashes)], signature })
  }
  if (changes.some(({ kind, value }) => kind === 'wipe' && value)) {
    await assertApplies(scope(core, owner), changes, signature)
    await eraseBulk(core, owner)
  }

  return transact(core, owner, async (tx) => {
    const row = await getOpen(tx, id)
    await assertApplies(tx, changes, signature)
    await Proposals.close(tx, row, 'accepted', { signature })
    const result = { applied: changes.map(describe) }
    const options = { source: row.source, signed: signature !== undefined, signature: approval }
    for (const change of changes) Object.assign(result, await apply(core, tx, change, options))
    await Proposals.outdate(tx, changes)
    return result
  })
}

export function dismiss(core: Core, owner: Address, id: Hex): Promise<Proposal> {
  return transact(core, owner, async (tx) => {
    const row = await Proposals.get(tx, id)
    if (row.status === 'accepted') throw new BursarError('PROPOSAL_CLOSED', 'This proposal was already accepted.', 409)
    return Proposals.present(core, row.status === 'open' ? await Proposals.close(tx, row, 'dismissed') : row)
  })
}
