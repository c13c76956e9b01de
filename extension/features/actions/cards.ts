import type { Hex } from 'viem'
import type { ActionKind } from '../../../shared/api/payments.ts'
import * as Money from '../../../shared/money.ts'
import type { ApprovalFields } from '../../../shared/typed-data/approval.ts'
import type { Login } from '../../hot/stored.ts'

/** All that the extension shows, and signs, differently from one kind of action to another. */
export type ActionCard = {
  /** Its name in the Activity screen's filter. */
  name: string
  /** What marks it in a list's row, and on its card. An ordinary payment has no mark. */
  mark?: { row: string; card: string }
  /** What a screen reader says before the amount. */
  heading: string
  /** Its status once it is confirmed. */
  done: string
  /** Whether the card says when the address was last paid, which means nothing for a market. */
  showsLastPaid: boolean
  /** Has the owner sign for a held one. It is null for a kind that is never held, so that none is ever signed for. */
  approve: ((login: Login, fields: ApprovalFields) => Promise<Hex>) | null
}

// The wallet's code is large, so it is loaded only when there is something to sign.
const loadWallet = (): Promise<typeof import('../../wallet/owner.ts')> => import('../../wallet/owner.ts')

const payment: ActionCard = {
  name: 'Payment',
  heading: 'Payment of',
  done: 'Paid',
  showsLastPaid: true,
  async approve(login, fields) {
    const [{ sign }, { approval }] = await Promise.all([loadWallet(), import('../../../shared/typed-data/approval.ts')])
    return sign(login, `Approve ${Money.usdc(fields.amount)} to ${fields.payee}. It costs no gas.`, approval(fields))
  },
}

const x402: ActionCard = { ...payment, name: 'x402', mark: { row: 'x402', card: 'x402 payment' } }

const allocation: ActionCard = {
  name: 'Into a market',
  mark: { row: 'Into a market', card: 'Into a market' },
  heading: 'Into a market:',
  done: 'Put in',
  showsLastPaid: false,
  async approve(login, fields) {
    const [{ sign }, typed] = await Promise.all([loadWallet(), import('../../../shared/typed-data/allocation.ts')])
    const purpose = `Put ${Money.usdc(fields.amount)} into the market ${fields.payee}. It costs no gas.`
    return sign(login, purpose, typed.allocation(fields))
  },
}

const redemption: ActionCard = {
  name: 'Back to the vault',
  mark: { row: 'Back to the vault', card: 'Back to the vault' },
  heading: 'Back to the vault:',
  done: 'Taken out',
  showsLastPaid: false,
  approve: null,
}

/** A new kind in `ActionKind` fails the build until it has a card here. */
export const actionCards: Record<ActionKind, ActionCard> = { payment, x402, allocation, redemption }

const unknown: ActionCard = {
  name: 'Action',
  heading: 'Action of',
  done: 'Done',
  showsLastPaid: false,
  approve: null,
}

/** An action's card. A newer server may send a kind that this extension does not know: it is shown, but not signed. */
export function cardOf({ kind }: { kind: ActionKind }): ActionCard {
  return Object.hasOwn(actionCards, kind) ? actionCards[kind] : unknown
}
