import { type Address, encodeFunctionData, type Hex, parseAbi } from 'viem'
import { agentId } from '../../../shared/actor.ts'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND, toSeconds } from '../../../shared/time.ts'
import { approval } from '../../../shared/typed-data/approval.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import * as Payees from '../../memory/payees.ts'
import { spendingChecks } from '../../policy/lists.ts'
import { type Event, type Handler, on } from '../settle/handler.ts'
import type { Descriptor, LoggedAction, Tracker } from './descriptor.ts'
import { approvalArguments, payment } from './payment.ts'

/** How long an authorisation is valid. The vault allows 15 minutes, and two of them are left for clocks to differ. */
const SHORTEST_SECONDS = 120
const LONGEST_SECONDS = 780

const tokenAbi = parseAbi(['event AuthorizationUsed(address indexed authorizer, bytes32 indexed nonce)'])

const WAITING = 'Authorised, and waiting for the seller to collect it.'

function byId({ tx }: Event<unknown>, id: Hex): Promise<ActionRow | undefined> {
  return tx.sql
    .selectFrom('actions')
    .selectAll()
    .where((eb) => eb.and({ id, owner: tx.owner, kind: 'x402' }))
    .executeTakeFirst()
}

function loggedActionOf({ args }: Event<{ id: Hex; payee: Hex; amount: bigint; approved: boolean }>): LoggedAction {
  return { id: args.id, kind: 'x402', to: args.payee, amount: args.amount, approved: args.approved }
}

/** A purchase stays in flight from the vault's record of it until the token spends it or the vault frees it. */
function handlers({ advance, abandon, confirm, reopen, transition }: Tracker): Handler[] {
  return [
    on(vaultAbi, 'Authorized', {
      from: 'vault',
      async seen(event) {
        const logged = loggedActionOf(event)
        const action = await byId(event, logged.id)
        if (event.args.token !== event.core.chain.token || action?.status === 'confirmed') return
        const validBefore = Number(event.args.validBefore)
        const detail = { ...action?.detail, validBefore, vault: event.log.address }
        const patch = { detail, note: WAITING, txHash: event.log.txHash, expiresAt: validBefore * SECOND }
        await advance(event, logged, {
          status: 'submitted',
          patch,
          what: `authorised ${Money.usdc(logged.amount)} for ${logged.to}`,
        })
      },
      async unseen(event) {
        const action = await byId(event, event.args.id)
        if (!action) return
        const detail = { ...action.detail, validBefore: undefined }
        await transition(event.tx, action, action.status, { detail })
        await reopen(event, action)
      },
      lost: (event) => abandon(event, loggedActionOf(event)),
    }),
    on(tokenAbi, 'AuthorizationUsed', {
      from: 'token',
      party: 1,
      async seen(event) {
        const action = event.args.authorizer === event.tx.owner ? undefined : await byId(event, event.args.nonce)
        if (action) await confirm(event, { ...action, approved: action.approval !== null })
      },
      async unseen(event) {
        const action = await byId(event, event.args.nonce)
        if (action?.status === 'confirmed' && action.txHash === event.log.txHash)
          await transition(event.tx, action, 'submitted', { note: WAITING })
      },
    }),
    on(vaultAbi, 'Released', {
      from: 'vault',
      async seen(event) {
        const action = await byId(event, event.args.id)
        if (action?.status === 'submitted')
          await transition(event.tx, action, 'expired', { note: 'The seller never collected it. Nothing was paid.' })
      },
      async unseen(event) {
        const action = await byId(event, event.args.id)
        if (action?.status === 'expired') await transition(event.tx, action, 'submitted', { note: WAITING })
      },
    }),
  ]
}

async function wasApproved({ sql, owner }: Scope, to: Address): Promise<boolean> {
  const approved = await sql
    .selectFrom('actions')
    .select('id')
    .where((eb) => eb.and({ owner, to, kind: 'x402' }))
    .where('status', 'in', ['submitted', 'expired'])
    .where('approval', 'is not', null)
    .limit(1)
    .executeTakeFirst()
  return approved !== undefined
}

/** A seller that the owner has approved is no longer new, even if the agent came back too late to use the approval. */
async function paidBefore(at: Scope, { to }: { to: Address }): Promise<boolean> {
  return (await Payees.lastPaid(at, [to])).has(to) || wasApproved(at, to)
}

/**
 * A seller that only an agent chose stays new. Otherwise an agent that may buy from any seller could pay one a cent,
 * and then its whole limit.
 */
async function makesPayeeKnown(at: Scope, { actor, approval, to }: ActionRow): Promise<boolean> {
  const id = agentId(actor)
  if (id === undefined || approval || (await Memories.get(at, 'trust', to))) return true
  return (await Memories.get(at, 'agent', id))?.payees?.includes(to) || paidBefore(at, { to })
}

/** An x402 purchase: the vault records a transfer, and the seller collects it. */
export const x402: Descriptor = {
  noun: 'Purchase',
  preposition: 'from',
  isSpending: true,
  direction: 'out',

  checks: spendingChecks,
  facts: { paidBefore },
  makesPayeeKnown,
  needsFreshVault: false,
  scopes: payment.scopes,
  approval,

  batched: false,
  encode([action], chain, vault) {
    const { id, to, amount, updatedAt } = action
    // One that the owner approved lasts as long as it can, since the agent has yet to come back for it.
    const wanted = action.approval ? LONGEST_SECONDS : Math.ceil(action.detail?.seconds ?? 0)
    const validBefore = toSeconds(updatedAt) + Math.min(Math.max(wanted, SHORTEST_SECONDS), LONGEST_SECONDS)
    const validity = [0n, BigInt(validBefore)] as const
    const expiresAt = (validBefore - SHORTEST_SECONDS / 2) * SECOND
    if (!action.approval) {
      const args = [id, chain.token, to, amount, ...validity] as const
      return { data: encodeFunctionData({ abi: vaultAbi, functionName: 'authorize', args }), gas: 400_000, expiresAt }
    }
    const args = [...approvalArguments(chain, vault, action), ...validity] as const
    return { data: encodeFunctionData({ abi: vaultAbi, functionName: 'authorizeApproved', args }), expiresAt }
  },
  confirmedLater: true,
  amountFromLog: false,
  handlers,
}
