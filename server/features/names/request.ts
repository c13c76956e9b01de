import type { PaymentRequest } from '../../../shared/api/payments.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Money from '../../../shared/money.ts'
import * as Name from '../../../shared/reading/name.ts'
import * as Payee from '../../../shared/reading/payee.ts'
import type { Request } from '../../actions/order.ts'
import type { Context } from '../../context.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Party } from '../intent/party.ts'
import { type Resolving, resolve } from './resolve.ts'

/** A payment as the API takes it, with its payee read and resolved. */
export async function toRequest(context: Context, { to, amount, memo }: PaymentRequest): Promise<Request> {
  const payee = Payee.parse(to, { chainId: context.chain.id, token: context.chain.token })
  const units = Money.from(amount)
  if (payee.amount !== undefined && payee.amount !== units)
    throw new BursarError(
      'INVALID_AMOUNT',
      `The link asks for ${Money.usdc(payee.amount)}, not ${Money.display(units)}.`,
    )
  const located = payee.ens === undefined ? { to: payee.address } : await resolve({ context }, payee.ens)
  return { kind: 'payment', ...located, amount: units, memo }
}

/**
 * The address to pay for somebody. A contact that was saved by an ENS name is resolved again, but only while that name
 * is pinned to the contact's address. If the name has moved, the policy then holds the payment.
 */
export async function locate(from: Resolving & { at: Scope }, party: Party): Promise<Pick<Request, 'to' | 'name'>> {
  if ('ens' in party) return resolve(from, party.ens)
  const contact = party.name ? await Memories.get(from.at, 'contact', Name.key(party.name)) : undefined
  // A blocked contact's own address is blocked. Following its ENS name could lead to one that is not.
  if (contact && (await Memories.get(from.at, 'blockName', Name.key(contact.name)))) return { to: party.address }
  const pinned = contact?.ens && (await Memories.get(from.at, 'pin', contact.ens))
  return pinned && contact.ens && pinned.address === party.address ? resolve(from, contact.ens) : { to: party.address }
}
