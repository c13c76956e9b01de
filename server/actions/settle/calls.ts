import { encodeFunctionData, erc20Abi, isAddressEqual, parseEventLogs, toFunctionSelector } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { revertOf } from '../../chain/direct.ts'
import { NOTES } from '../../chain/sender/notes.ts'
import type { CallEnd, Failures, SenderHooks } from '../../chain/sender/outbox.ts'
import type { Outcome } from '../../chain/transport.ts'
import { factoriesOf } from '../../chain/vaults.ts'
import type { Core } from '../../core.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { each } from '../../each.ts'
import type { Tx } from '../../journal/journal.ts'
import { overdueReason } from '../deadline.ts'
import { recordStopping } from '../freeze.ts'
import { kindOf } from '../kinds/index.ts'
import { isVoid, repeatStop } from '../redirect.ts'
import { refresh } from '../refresh.ts'
import { holdWithdrawn, rejudgeBeforeCommit } from '../rejudge.ts'
import { snapshotOf } from '../snapshot.ts'
import { carriedBy, earlierSigning, sendAgain, stopEach, stoppingNote } from '../stop.ts'
import { transition } from '../transition.ts'
import { describeRevert } from './refusals.ts'

const TRANSFER_FAILED = toFunctionSelector('TransferFailed(address,uint256)')

/** Whether a mined call reverted or met no code, as at a new vault's address when a reorg has undone the move. */
function hadNoEffect({ to }: CallRow, { success, logs }: Outcome): boolean {
  return !success || !logs.some(({ address }) => isAddressEqual(address, to))
}

/** A call may fail because its vault has moved, and the indexer may not have come to that yet. */
async function lookForMove(core: Core, { owner }: CallRow): Promise<void> {
  if (factoriesOf(core.chain).length > 1)
    await refresh(core, owner).catch((error) => core.log.warn({ err: error }, 'A vault could not be read'))
}

/** Why each payment of a batch failed. It is read only from a settled receipt, since a reorg could undo a failure. */
async function failuresIn({ chain }: Core, call: CallRow, { logs, block }: Outcome): Promise<Failures> {
  const own = logs.filter(({ address }) => isAddressEqual(address, call.to))
  const failures: Failures = new Map()
  await each(parseEventLogs({ abi: vaultAbi, eventName: 'PayFailed', logs: own }), async ({ args }) => {
    const { id, token, payee, amount, reason } = args
    // The vault does not pass on the token's own reason, so the token is asked.
    const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [payee, amount] })
    const transfer = { from: call.to, to: token, data }
    failures.set(id, (reason.startsWith(TRANSFER_FAILED) && (await revertOf(chain.client, transfer, block))) || reason)
  })
  return failures
}

/** Adds to the reason why an action ended whether it is certain to stay unpaid. */
async function unpaidNote(core: Core, tx: Tx, action: ActionRow, reason: string): Promise<string> {
  return `${reason} ${(await earlierSigning(core, tx, action)) ?? 'Nothing was paid.'}`
}

/** Once a call can no longer pay, ends its stopped actions and sends the others in a new call. */
async function endWithdrawn(core: Core, tx: Tx, actions: ActionRow[]): Promise<void> {
  const rest = []
  const toHold = []
  for (const action of actions) {
    const { withdrawal } = action
    if (!withdrawal) rest.push(action)
    else if (withdrawal.as === 'held') toHold.push(action)
    else {
      const note = await unpaidNote(core, tx, action, withdrawal.note)
      await transition(tx, action, withdrawal.as, { note, txHash: null })
    }
  }
  await holdWithdrawn(core, tx, toHold)
  await sendAgain(core, tx, rest)
  if (rest.length > 0) rejudgeBeforeCommit(core, tx)
}

/** Ends an action that its call did not pay, by its own receipt or because it was never sent. */
async function endUnpaid(
  core: Core,
  tx: Tx,
  call: CallRow,
  action: ActionRow,
  { outcome, revert, failures }: CallEnd,
): Promise<unknown> {
  if (call.status === 'expired') {
    const note = await unpaidNote(core, tx, action, await overdueReason(tx, action))
    return transition(tx, action, 'expired', { note })
  }
  if (outcome && !hadNoEffect(call, outcome) && kindOf(action).confirmedLater) return undefined
  const cause = outcome?.success ? failures?.get(action.id) : revert
  const reason = cause || outcome?.success ? describeRevert(cause) : call.note
  // The note of a stranded call already gives this warning.
  const warning = reason === NOTES.stranded ? undefined : await earlierSigning(core, tx, action)
  const note = warning ? `${reason} ${warning}` : reason
  return transition(tx, action, 'failed', { note, ...(outcome && { txHash: outcome.txHash }) })
}

/** Tells the owner about a call that failed and carried no action, such as a relayed message. */
async function recordFailure(tx: Tx, call: CallRow, { revert }: CallEnd): Promise<void> {
  if (await tx.sql.selectFrom('actions').select('id').where('callId', '=', call.id).executeTakeFirst()) return
  const note = revert ? describeRevert(revert) : call.note
  const summary = `A transaction that Bursar sent for you came to nothing. ${note}`
  await tx.record({ type: 'call.failed', subject: call.id, summary, data: { to: call.to, note } })
}

/** Updates actions as the sender reports on their calls. `admit` acts on a receipt's logs, in case the indexer missed them. */
export function senderHooks(
  core: Core,
  admit: (tx: Tx, call: CallRow, outcome: Outcome) => Promise<void>,
): SenderHooks {
  return {
    async failures(call, outcome) {
      if (hadNoEffect(call, outcome)) await lookForMove(core, call)
      return failuresIn(core, call, outcome)
    },

    refused: (call) => lookForMove(core, call),

    async waiting(tx, call) {
      if (call.urgent) await recordStopping(tx)
      for (const action of await carriedBy(tx, call.id)) {
        const note = action.withdrawal ? `${stoppingNote(action.withdrawal)} ${call.note}` : call.note
        if (action.note !== note) await transition(tx, action, action.status, { note })
      }
    },

    async signed(tx, call, txHash) {
      for (const action of await carriedBy(tx, call.id))
        if (action.status === 'queued' || action.txHash !== txHash || action.note)
          await transition(tx, action, 'submitted', { txHash, note: null })
    },

    async overdue(tx, call) {
      const stops = []
      for (const action of await carriedBy(tx, call.id))
        if (!action.detail?.validBefore)
          stops.push({ action, as: 'expired', note: await overdueReason(tx, action) } as const)
      await stopEach(core, tx, stops)
    },

    async ended(tx, call, end) {
      if (end.outcome?.success) await admit(tx, call, end.outcome)
      const actions = await carriedBy(tx, call.id)
      const vault = (await snapshotOf(tx))?.address
      const missedVault =
        vault && end.outcome && hadNoEffect(call, end.outcome) && (end.outcome.success || call.to !== vault)
      if (missedVault && call.withdrawnAt === null) await repeatStop(tx, call, vault)
      if (call.status === 'cancelled' || missedVault) await endWithdrawn(core, tx, actions)
      else for (const action of actions) await endUnpaid(core, tx, call, action, end)
      if (call.urgent) await recordStopping(tx)
      const unwanted = (call.urgent || isVoid(call)) && call.withdrawnAt !== null
      if (call.status !== 'succeeded' && actions.length === 0 && !unwanted) await recordFailure(tx, call, end)
    },
  }
}
