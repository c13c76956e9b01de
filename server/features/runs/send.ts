import { type Address, type Hex, hashTypedData } from 'viem'
import type { ApproveRequest } from '../../../shared/api/payments.ts'
import { type ApproveRunRequest, RUN_STARTED } from '../../../shared/api/runs.ts'
import { BursarError } from '../../../shared/errors.ts'
import { counted } from '../../../shared/words.ts'
import { assertHeld, verifyApproval } from '../../actions/answer.ts'
import { deliver, queued } from '../../actions/deliver.ts'
import { judgeQueued } from '../../actions/judge.ts'
import { sheetOf } from '../../actions/sheet.ts'
import { prepare, submitIn } from '../../actions/submit.ts'
import { transition } from '../../actions/transition.ts'
import * as Signature from '../../chain/signature.ts'
import type { Core } from '../../core.ts'
import type { ActionRow, SheetApproval } from '../../db/tables/core.ts'
import type { StoredRun } from '../../db/tables/runs.ts'
import { scope, type Tx, transact } from '../../journal/journal.ts'
import { pin } from '../names/pin.ts'
import { refuse, sendingObstacle, vaultObstacle } from './obstacles.ts'
import { asAction, whySignEach } from './present.ts'
import { type Progress, progressOf } from './progress.ts'
import { isGoing, repeatOf, twinsOf } from './repeats.ts'
import { adoptPaid } from './restored.ts'
import { type Approved, resumableOf } from './resumable.ts'
import * as Runs from './runs.ts'

/** Judges stored actions with their approvals, and sends those that pass. The others stay as they are. */
async function release(core: Core, tx: Tx, stored: ActionRow[], approved: Approved[]): Promise<ActionRow[]> {
  const judged = await judgeQueued(
    core,
    tx,
    approved.map((action) => ({ ...action, status: 'queued' })),
  )
  const reasons = judged.flatMap(({ decision }) => decision.reasons)
  refuse(vaultObstacle(reasons))
  const going = []
  for (const [index, { decision, journalled }] of judged.entries()) {
    if (decision.verdict !== 'approve') continue
    const patch = {
      ...queued(core, tx.now, approved[index]?.approval),
      txHash: null,
      withdrawal: null,
      seenBlock: null,
    }
    going.push(await transition(tx, stored[index] as ActionRow, 'queued', patch, { decision: journalled }))
  }
  if (going.length === 0) refuse(reasons[0])
  await deliver(core, tx, going)
  return going
}

/** Orders the rows that wait, under the sheet's signature. A row that is denied by now is left out. */
async function order(
  core: Core,
  tx: Tx,
  { run, waiting, actions }: Progress,
  approval: SheetApproval,
): Promise<ActionRow[]> {
  if (run.source === 'held') {
    const held = waiting.flatMap(({ id }) => actions.get(id) ?? [])
    return release(
      core,
      tx,
      held,
      held.map((action) => ({ ...action, approval })),
    )
  }
  const requests = waiting.map((row) => ({ ...Runs.requestOf(run, row), signed: { id: row.id, approval } }))
  const made = await submitIn(core, tx, Runs.ownerAsActor(tx.owner), { key: `run:${run.id}`, requests })
  refuse(vaultObstacle(made.flatMap(({ reasons }) => reasons)))
  return made
}

function assertWaiting({ status }: Progress): void {
  if (status !== 'waiting') throw new BursarError('NOT_HELD', `This run is not waiting for you: it is ${status}.`, 409)
}

/** Sends a run by the owner's signature. A refusal leaves it waiting, and a retry sends nothing again. */
export async function approveRun(core: Core, owner: Address, id: Hex, request: ApproveRunRequest): Promise<StoredRun> {
  const at = scope(core, owner)
  const before = await progressOf(at, await Runs.get(at, id))
  if (before.run.signature) return before.run
  if (before.status === 'paid')
    return transact(core, owner, async (tx) => adoptPaid(tx, await progressOf(tx, await Runs.get(tx, id))))
  assertWaiting(before)
  const { terms } = before.run
  if (!terms) throw new BursarError('SIGN_EACH', await whySignEach(at), 409)

  await prepare(core, owner)
  const hashes = [hashTypedData(sheetOf(core.chain, before.run))]
  const { signature } = await Signature.verify(core.chain, { owner, hashes, signature: request.signature })
  const obstacle = await sendingObstacle(core, at, before.run, before.waiting.length)

  const { run, made } = await transact(core, owner, async (tx) => {
    const progress = await progressOf(tx, await Runs.get(tx, id))
    if (progress.run.signature) return { run: progress.run, made: [] }
    assertWaiting(progress)
    refuse(obstacle)
    // The preview may have been dropped, and made anew under the same key, while the signature was being checked.
    if (hashTypedData(sheetOf(core.chain, progress.run)) !== hashes[0])
      throw new BursarError('INVALID_SIGNATURE', 'The preview has changed since it was signed.', 409)
    const repeats = await repeatOf(tx, progress.run, progress.waiting)
    if (repeats && repeats.id !== request.repeat) {
      const advice = "If that is meant, send the id in the run's `repeats` as `repeat`."
      throw new BursarError('REPEATED_RUN', repeats.message, 409, `${repeats.message} ${advice}`)
    }
    const run = await Runs.update(tx, await Runs.start(tx, await adoptPaid(tx, progress)), { signature })
    return { run, made: await order(core, tx, progress, { run: id, epoch: terms.epoch, expiresAt: terms.expiresAt }) }
  })
  if (run.source === 'sheet') await pin(core, Runs.ownerAsActor(owner), made)
  return run
}

/** Sends one row of a run on a version 1 vault, by its own approval. Returns nothing for any other payment. */
export async function approveRow(
  core: Core,
  owner: Address,
  id: Hex,
  request: ApproveRequest,
): Promise<ActionRow | undefined> {
  const at = scope(core, owner)
  const found = await Runs.withUnsentRow(at, id)
  const row = found?.rows.find((one) => one.id === id)
  if (!found || !row) return undefined
  const unsent = asAction(found, row, at.now)
  assertHeld(unsent, at.now)
  if (!found.signEach) throw new BursarError('IN_A_RUN', `This is a row of the run ${found.id}. Approve that.`, 409)
  const approval = await verifyApproval(core, at, unsent, request)
  refuse(await sendingObstacle(core, at, found, 1))

  const actor = Runs.ownerAsActor(owner)
  const made = await transact(core, owner, async (tx) => {
    const { run, actions } = await progressOf(tx, await Runs.get(tx, found.id))
    const earlier = actions.get(id)
    if (earlier) return [earlier]
    assertHeld(asAction(run, row, tx.now), tx.now)
    const wasShown = row.unusual.some(({ code }) => code === 'PAID_TODAY')
    if (!wasShown && (await twinsOf(tx, run.rows))(row).some(isGoing))
      throw new BursarError('REPEATED_RUN', 'The same payment was sent since this preview. Make a new one.', 409)
    await Runs.start(tx, run)
    const requests = [{ ...Runs.requestOf(run, row), signed: { id, approval } }]
    const ordered = await submitIn(core, tx, actor, { key: `run:${id}`, requests })
    refuse(ordered[0]?.reasons[0])
    return ordered
  })
  await pin(core, actor, made)
  return made[0]
}

/** Sends again what is left of a run, under the ids that it has, so that no row can be paid twice. */
export async function resumeRun(core: Core, owner: Address, id: Hex): Promise<StoredRun> {
  const at = scope(core, owner)
  await Runs.get(at, id)
  await prepare(core, owner)
  const before = await progressOf(at, await Runs.get(at, id))
  const obstacle = await sendingObstacle(core, at, before.run, (await resumableOf(at, before)).length)
  return transact(core, owner, async (tx) => {
    const progress = await progressOf(tx, await Runs.get(tx, id))
    const { run, status } = progress
    const left = await resumableOf(tx, progress)
    if (left.length === 0 && (status === 'sending' || status === 'paid')) return run
    refuse(obstacle)
    if (left.length === 0)
      throw new BursarError('NOTHING_LEFT', 'No signature of this run can send anything more. Make a new run.', 409)
    const { length } = await release(core, tx, left, left)
    const summary = `You resumed ${Runs.titleOf(run)}, with ${counted(length, 'payment')}`
    await tx.record({ type: RUN_STARTED, subject: id, summary, data: { count: length, resumed: true } })
    return Runs.update(tx, run, { endedAt: null })
  })
}
