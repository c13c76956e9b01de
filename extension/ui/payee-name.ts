import type { KnownPayee } from '../../shared/api/payees.ts'

/** The name to show for a payee: a contact's name, or else an ENS name. */
export function payeeName({ names, ens }: KnownPayee): string | undefined {
  return names[0] ?? ens[0]
}
