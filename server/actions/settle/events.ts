import { type Address, erc20Abi } from 'viem'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { actionKinds } from '../kinds/index.ts'
import { transition } from '../transition.ts'
import { abandon, advance, alarm, byId, confirm, reopen, unconfirm } from './confirm.ts'
import { completeFreeze, liftFreeze, notePause, restorePause } from './freeze.ts'
import { type Event, type Handler, on } from './handler.ts'

/** A vault can hold any token, and Bursar counts only its own. */
function inUsdc({ core, args }: Event<{ token: Address }>): boolean {
  return args.token === core.chain.token
}

const tracker = { abandon, advance, alarm, byId, confirm, reopen, transition, unconfirm }

/** Every event that Bursar follows. Any of them also has the owner's vault read again. */
export const handlers: Handler[] = [
  ...Object.values(actionKinds).flatMap((kind) => kind.handlers(tracker)),
  on(factoryAbi, 'VaultCreated', {
    from: 'factory',
    entry: ({ args: { vault } }) => ({
      type: 'vault.created',
      summary: `Your vault was created at ${vault}`,
      data: { vault },
    }),
  }),
  on(erc20Abi, 'Transfer', {
    from: 'token',
    party: 2,
    entry({ tx, args: { from, to, value } }) {
      if (from === to) return undefined
      const [type, place] = to === tx.owner ? ['wallet.received', 'wallet'] : ['vault.deposit', 'vault']
      const summary = `Your ${place} received ${Money.usdc(value)} from ${from}`
      return { type, summary, data: { from, amount: Money.format(value) } }
    },
  }),
  on(vaultAbi, 'Withdrawn', {
    from: 'vault',
    entry(event) {
      const { token, to, amount } = event.args
      const what = inUsdc(event) ? Money.usdc(amount) : `some of the token ${token}`
      const figure = inUsdc(event) ? { amount: Money.format(amount) } : { units: `${amount}` }
      return { type: 'vault.withdrawal', summary: `You withdrew ${what} to ${to}`, data: { token, to, ...figure } }
    },
  }),
  on(vaultAbi, 'MandateSet', {
    from: 'vault',
    entry(event) {
      const { agent, token, perPayment, perDay, expiry, allowlistOnly } = event.args
      if (!inUsdc(event))
        return { type: 'vault.mandate', summary: `You let ${agent} spend the token ${token}`, data: { agent, token } }
      const caps = { perPayment: Money.format(perPayment), perDay: Money.format(perDay) }
      return {
        type: 'vault.mandate',
        summary: `You let ${agent} spend up to ${Money.usdc(perPayment)} a payment and ${Money.usdc(perDay)} in 24 hours`,
        data: { agent, token, ...caps, expiresAt: Number(expiry) * SECOND, allowlistOnly },
      }
    },
    seen: completeFreeze,
  }),
  on(vaultAbi, 'MandateRevoked', {
    from: 'vault',
    entry: ({ args: { agent, token } }) => ({
      type: 'vault.mandate',
      summary: `You revoked the mandate of ${agent}`,
      data: { agent, token, revoked: true },
    }),
  }),
  on(vaultAbi, 'AllowlistSet', {
    from: 'vault',
    entry: ({ args: { payee, allowed } }) => ({
      type: 'vault.allowlist',
      summary: `You ${allowed ? 'added' : 'removed'} ${payee} ${allowed ? 'to' : 'from'} the vault's allowlist`,
      data: { payee, allowed },
    }),
  }),
  on(vaultAbi, 'Paused', {
    from: 'vault',
    entry: ({ args: { by } }) => ({ type: 'vault.paused', summary: 'Your vault was paused', data: { by } }),
    seen: notePause,
    unseen: restorePause,
  }),
  on(vaultAbi, 'Unpaused', {
    from: 'vault',
    entry: () => ({ type: 'vault.unpaused', summary: 'You unpaused your vault' }),
    seen: async (event, { again }) => (again ? undefined : liftFreeze(event)),
  }),
]
