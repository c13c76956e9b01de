import { z } from 'zod'
import * as f from '../../../shared/api/fields.ts'

/** Whom an intent is about: an address, with the contact's name if it came from one, or an ENS name to resolve. */
export const Party = z.union([
  z.strictObject({ address: f.address, name: f.text(80).optional() }),
  z.strictObject({ ens: f.text(400) }),
])
export type Party = z.infer<typeof Party>

/** A party in a sentence. */
export function nameOf(party: Party): string {
  return 'ens' in party ? party.ens : (party.name ?? party.address)
}

/** A party as the subject of a change: an address, or an ENS name that is resolved later. */
export function subjectOf(party: Party): string {
  return 'ens' in party ? party.ens : party.address
}
