import type { Address, Hex, TypedDataDefinition } from 'viem'
import type { ActionKind, Status } from '../../../shared/api/payments.ts'
import type { approval } from '../../../shared/typed-data/approval.ts'
import type { Chain } from '../../chain/chain.ts'
import type { ActionRow } from '../../db/tables/core.ts'
import type { Scope, Tx } from '../../journal/journal.ts'
import type { Check } from '../../policy/check.ts'
import type { FactName, Facts } from '../../policy/input.ts'
import type { Patch, Request } from '../order.ts'
import type { Event, Handler } from '../settle/handler.ts'

/** What a log says was done under an id. It is `approved` if the owner's signature did it. */
export type LoggedAction = { id: Hex; kind: ActionKind; to: Address; amount: bigint; approved?: boolean }

/** The status that a log gives an action. `what` ends the sentence "Your vault…", for the alarm if nobody ordered it. */
export type Step = { status: Status; patch: Patch; what: string }

/** What a log handler can do to actions. These functions read the descriptors, so they are passed in, not imported. */
export type Tracker = {
  byId(tx: Tx, id: Hex): Promise<ActionRow | undefined>
  transition(tx: Tx, action: ActionRow, status: Status, patch?: Patch): Promise<ActionRow>
  advance(event: Event<unknown>, logged: LoggedAction, step: Step): Promise<void>
  confirm(event: Event<unknown>, logged: LoggedAction, what?: string): Promise<void>
  unconfirm(event: Event<unknown>, logged: LoggedAction): Promise<void>
  reopen(event: Event<unknown>, action: ActionRow): Promise<void>
  abandon(event: Event<unknown>, logged: LoggedAction): Promise<void>
  alarm(event: Event<unknown>, what: string, about: { id: Hex }): Promise<void>
}

/** A call to the vault. With a bound on `gas`, it is sent with no estimate. Without one, it is simulated first. */
type VaultCall = { data: Hex; gas?: number; expiresAt?: number }

/** Everything that the server needs to know about one kind of action. */
export type Descriptor = {
  /** The words in "Payment of 5 USDC to Alice". */
  noun: string
  preposition: string
  /** Whether the money is spent, rather than moved between the vault and a market. */
  isSpending: boolean
  /** Whether the money leaves the vault or comes into it. */
  direction: 'out' | 'in'

  /** The checks that judge it. The rules and facts that they declare are loaded for it. */
  checks: readonly Check[]
  /** Its own loaders, for facts that the general ones in `facts.ts` do not find correctly for it. */
  facts?: { [Name in FactName]?: (at: Scope, request: Request) => Promise<Facts[Name]> }
  /** Whether its verdict depends on something that changes with no log, so that the vault is read first each time. */
  needsFreshVault: boolean
  /** For spending: whether its payee counts as paid before, once it is confirmed. Without this, every payee does. */
  makesPayeeKnown?(at: Scope, action: ActionRow): Promise<boolean>
  /** The running totals that it counts in. */
  scopes(action: Pick<ActionRow, 'actor' | 'approval'>): string[]
  /** What the owner signs to let a held one through. */
  approval(terms: Parameters<typeof approval>[0]): Pick<TypedDataDefinition, 'primaryType'>

  /** Whether the actions of one order go in one call. If not, `encode` is given one at a time. */
  batched: boolean
  /** Builds the call to the vault that carries out these actions. */
  encode(actions: [ActionRow, ...ActionRow[]], chain: Chain, vault: Address): VaultCall
  /** Whether its call only uses up its id, and a later transaction by somebody else moves the money. */
  confirmedLater: boolean
  /** Whether only its log tells the final amount. */
  amountFromLog: boolean
  /** Its handlers for the chain's logs. An event has one handler, so leave out any that another kind handles. */
  handlers(tracker: Tracker): Handler[]
}
