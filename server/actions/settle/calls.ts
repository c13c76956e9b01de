import { type Hex, isAddressEqual, parseEventLogs } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import type { SenderHooks } from '../../chain/sender/outbox.ts'
import type { Outcome } from '../../chain/transport.ts'
import type { CallRow } from '../../db/tables/chain.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Tx } from '../../journal/journal.ts'
import { kindOf } from '../kinds/index.ts'
import { transition } from '../transition.ts'
import { refusal } from './refusals.ts'

/** The actions of a call that are still on their way. */
function carried({ sql }: Tx, { id }: CallRow): Promise<ActionRow[]> {
  return sql
    .selectFrom('actions')
    .selectAll()
    .where('callId', '=', id)
    .orderBy('position')
    .execute()
    .then((actions) => actions.filter(({ status }) => status === 'queued' || status === 'submitted'))
}

/** Why each payment of a batch failed. It is read only from a settled receipt, since a reorg could undo a failure. */
function failures(call: CallRow, { logs }: Outcome): Map<Hex, Hex> {
  const own = logs.filter(({ address }) => isAddressEqual(address, call.to))
  const events = parseEventLogs({ abi: vaultAbi, eventName: 'PayFailed', logs: own })
  return new Map(events.map(({ args }) => [args.id, args.reason]))
}

/** What the sender's news means for actions. `admit` acts on a receipt's logs, for those that the indexer missed. */
export function senderHooks(admit: (tx: Tx, outcome: Outcome) => Promise<void>): SenderHooks {
  return {
    async waiting(tx, call) {
      for (const action of await carried(tx, call))
        if (action.note !== call.note) await transition(tx, action, action.status, { note: call.note })
    },

    async signed(tx, call, txHash) {
      for (const action of await carried(tx, call))
        if (action.status === 'queued' || action.txHash !== txHash || action.note)
          await transition(tx, action, 'submitted', { txHash, note: null })
    },

    async ended(tx, call, { outcome, revert }) {
      if (outcome?.success) await admit(tx, outcome)
      const note = revert ? refusal(revert) : call.note
      const actions = await carried(tx, call)
      for (const action of actions) {
        const patch = { note, ...(outcome && { txHash: outcome.txHash }) }
        if (outcome?.success) {
          if (kindOf(action).confirmedLater) continue
          patch.note = refusal(failures(call, outcome).get(action.id))
        }
        await transition(
          tx,
          action,
          call.status === 'expired' && action.status === 'queued' ? 'expired' : 'failed',
          patch,
        )
      }
      if (call.status === 'succeeded' || actions.length > 0) return
      const summary = `A transaction that Bursar sent for you came to nothing. ${note}`
      const forAction = await tx.sql.selectFrom('actions').select('id').where('callId', '=', call.id).executeTakeFirst()
      if (!forAction) await tx.record({ type: 'call.failed', subject: call.id, summary, data: { to: call.to, note } })
    },
  }
}
