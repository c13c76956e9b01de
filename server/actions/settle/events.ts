import { type Address, erc20Abi } from 'viem'
import { factoryAbi, vaultAbi } from '../../../shared/generated/abi.ts'
import * as Money from '../../../shared/money.ts'
import { SECOND } from '../../../shared/time.ts'
import { addressesOf, isVaultOf } from '../../chain/vaults.ts'
import { actionKinds } from '../kinds/index.ts'
import { snapshotOf } from '../snapshot.ts'
import { transition } from '../transition.ts'
import { abandon, advance, alarm, byId, confirm, reopen, unconfirm } from './confirm.ts'
import { completeFreeze, liftFreeze, notePause, restorePause } from './freeze.ts'
import { type Event, type Handler, on } from './handler.ts'
import { isFutureVault, moved } from './move.ts'

/** A vault can hold any token, and Bursar counts only its own. */
function inUsdc({ core, args }: Event<{ token: Address }>): boolean {
  return args.token === core.chain.token
}

/** Whether this is a version 1 vault that was made after the owner's version 2 vault, as an old extension may do. */
async function isStray({ tx, args }: Event<{ vault: Address }>): Promise<boolean> {
  const vault = await snapshotOf(tx)
  return vault?.version === 2 && vault.predecessor === null && vault.address !== args.vault
}

async function setVault({ tx }: Event<unknown>, vault: Address): Promise<void> {
  await tx.sql.updateTable('owners').set({ vault }).where('address', '=', tx.owner).execute()
}

const tracker = { abandon, advance, alarm, byId, confirm, reopen, transition, unconfirm }

/** Every event that Bursar follows. Any of them also has the owner's vault read again. */
export const handlers: Handler[] = [
  ...Object.values(actionKinds).flatMap((kind) => kind.handlers(tracker)),
  on(factoryAbi, 'VaultCreated', {
    from: 'factory',
    async entry(event) {
      const { vault } = event.args
      const summary = (await isStray(event))
        ? `A version 1 vault was created for you at ${vault}. Bursar goes on using your version 2 vault`
        : `Your vault was created at ${vault}`
      return { type: 'vault.created', summary, data: { vault } }
    },
    // The indexer has to know the vault from here on, even if it could not be read just now.
    seen: async (event) => ((await isStray(event)) ? undefined : setVault(event, event.args.vault)),
    async unseen(event) {
      const { version1 } = addressesOf(event.core.chain, event.tx.owner)
      if (event.log.ofMove && version1) await setVault(event, version1)
    },
  }),
  moved,
  on(erc20Abi, 'Transfer', {
    from: 'token',
    party: 2,
    async entry({ core, tx, args: { from, to, value } }) {
      if (from === to || (to !== tx.owner && isVaultOf(core.chain, tx.owner, from))) return undefined
      const [type, place] = to === tx.owner ? ['wallet.received', 'wallet'] : ['vault.deposit', 'vault']
      const received = `received ${Money.usdc(value)} from ${from}`
      const summary = (await isFutureVault(core, tx, to))
        ? `Your address for version 2 ${received}. It waits there until you move`
        : `Your ${place} ${received}`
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
