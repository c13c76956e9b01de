import type { Address } from '../../../shared/address.ts'
import type { KnownPayee } from '../../../shared/api/payees.ts'
import * as Name from '../../../shared/reading/name.ts'

/** `allowed` means that the vault's own allowlist holds it. */
export type ListedPayee = KnownPayee & { allowed: boolean }

export type Tab = 'all' | 'trusted' | 'blocked' | 'allowed'

export function unknownPayee(address: Address): ListedPayee {
  return { address, names: [], ens: [], trusted: false, blocked: false, allowed: false }
}

/** The server's payees, followed by any addresses that are only on the vault's allowlist. */
export function withAllowlist(payees: readonly KnownPayee[], allowlist: readonly Address[]): ListedPayee[] {
  const unknown = new Set(allowlist)
  const known = payees.map((payee) => ({ ...payee, allowed: unknown.delete(payee.address) }))
  return [...known, ...[...unknown].map((address) => ({ ...unknownPayee(address), allowed: true }))]
}

export function select(payees: readonly ListedPayee[], tab: Tab, search: string): ListedPayee[] {
  const wanted = Name.key(search)
  // A short search skips addresses, because nearly every address contains any two or three digits.
  const hex = /^0x|^[\da-f]{4,}$/.test(wanted)
  const matches = ({ names, ens, address }: ListedPayee): boolean =>
    [...names, ...ens].some((name) => Name.key(name).includes(wanted)) ||
    (hex && address.toLowerCase().includes(wanted))
  return payees.filter((payee) => (tab === 'all' || payee[tab]) && (!wanted || matches(payee)))
}
