import { type Address, encodeFunctionData, type Hex } from 'viem'
import { agentId, CHAIN } from '../../../shared/actor.ts'
import { vaultAbi as abi } from '../../../shared/generated/abi.ts'
import { approval } from '../../../shared/typed-data/approval.ts'
import type { Chain } from '../../chain/chain.ts'
import { type ActionRow, SignedApproval } from '../../db/tables/core.ts'
import { PAYMENTS } from '../../policy/ceiling.ts'
import { paymentChecks } from '../../policy/lists.ts'
import { type Event, on } from '../settle/handler.ts'
import type { Descriptor, LoggedAction } from './descriptor.ts'

/** The vault's arguments for an approved action: the approval, which of its due times this is, and the signature. */
export function approvalArguments(
  { id: chainId, token }: Chain,
  vault: Address,
  { to: payee, amount, approval: stored }: ActionRow,
): [ReturnType<typeof approval>['message'], bigint, Hex] {
  const { index, signature, ...terms } = SignedApproval.parse(stored)
  return [approval({ ...terms, chainId, vault, token, payee, amount }).message, BigInt(index), signature]
}

function logged({ args }: Event<{ id: Hex; payee: Address; amount: bigint; approved: boolean }>): LoggedAction {
  return { id: args.id, kind: 'payment', to: args.payee, amount: args.amount, approved: args.approved }
}

/** A transfer from the vault to a payee. */
export const payment: Descriptor = {
  noun: 'Payment',
  preposition: 'to',
  isSpending: true,
  direction: 'out',

  checks: paymentChecks,
  needsFreshVault: false,
  scopes({ actor, approval }) {
    // What the owner signed is outside the budgets.
    if (approval) return []
    return agentId(actor) === undefined && actor !== CHAIN ? [PAYMENTS] : [PAYMENTS, actor]
  },
  approval,

  batched: true,
  encode(actions, chain, vault) {
    const [first] = actions
    if (first.approval) {
      // No bound on gas, since a smart wallet's own check of the signature may cost any amount.
      const args = approvalArguments(chain, vault, first)
      return { data: encodeFunctionData({ abi, functionName: 'payApproved', args }) }
    }
    const data =
      actions.length === 1
        ? encodeFunctionData({ abi, functionName: 'pay', args: [first.id, chain.token, first.to, first.amount] })
        : encodeFunctionData({ abi, functionName: 'payBatch', args: [chain.token, actions] })
    return { data, gas: 200_000 + 100_000 * actions.length }
  },
  confirmedLater: false,
  amountFromLog: false,
  handlers: ({ confirm, unconfirm, abandon, alarm }) => [
    on(abi, 'Paid', {
      from: 'vault',
      async seen(event, { again }) {
        const { id, token, payee } = event.args
        // A vault can hold any token, and Bursar counts only its own.
        if (token === event.core.chain.token) await confirm(event, logged(event))
        else if (!again) await alarm(event, `paid ${payee} in the token ${token}`, { id })
      },
      unseen: (event) => unconfirm(event, logged(event)),
      lost: (event) => abandon(event, logged(event)),
    }),
  ],
}
