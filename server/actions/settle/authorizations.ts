import { type Hex, parseAbi } from 'viem'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import * as Calls from '../../chain/calls.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import { transition } from '../transition.ts'
import { abandon, advance, confirm, type LoggedAction } from './confirm.ts'
import { type Event, type Handler, on } from './handler.ts'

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

/** An x402 purchase stays in flight from the vault's record of it until the token spends it or the vault frees it. */
export const authorizationHandlers: Handler[] = [
  on(vaultAbi, 'Authorized', {
    from: 'vault',
    async seen(event) {
      const logged = loggedActionOf(event)
      const action = await byId(event, logged.id)
      if (event.args.token !== event.core.chain.token || action?.status === 'confirmed') return
      const validBefore = Number(event.args.validBefore)
      const detail = { ...action?.detail, validBefore }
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
      if (action.callId) await Calls.reopen(event.tx, action.callId)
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
