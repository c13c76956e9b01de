import * as Address from '../../../shared/address.ts'
import type { JournalEvent } from '../../../shared/api/journal.ts'
import type { Status } from '../../../shared/api/payments.ts'

const STEPS: Record<string, string> = {
  held: 'Held for you',
  queued: 'Cleared to send',
  submitted: 'Sent to the chain',
  confirmed: 'Confirmed',
  failed: 'Failed',
  denied: 'Denied',
  rejected: 'Rejected by you',
  expired: 'Expired',
  cancelled: 'Cancelled',
} satisfies Record<Status, string>

/** The summary of these events is just the proposal's text, so each gets a prefix that says what happened. */
const PROPOSALS: Record<string, string> = {
  'proposal.made': 'Proposed: ',
  'proposal.accepted': 'Accepted: ',
  'proposal.dismissed': 'Dismissed: ',
  'proposal.expired': 'Lapsed: ',
}

/** One step of a payment, in a few words. */
export function describeStep({ type, summary, data }: JournalEvent): string {
  if (type === 'action.queued' && data.approved) return 'Approved by your signature'
  if (type === 'action.updated') return typeof data.note === 'string' ? data.note : 'Updated'
  return STEPS[type.replace(/^action\./, '')] ?? summary
}

/** An event's text for a list, with each address replaced by its name or shortened. */
export function describeEvent(event: JournalEvent, names: ReadonlyMap<string, string>): string {
  const { type, subject, summary } = event
  const text = type.startsWith('action.')
    ? `${describeStep(event)}: ${summary.split(': ')[0]?.replace(/^Payment of /, '')}`
    : (PROPOSALS[type] ?? '') + summary
  // An event that may give an address its name must show the address, not the name.
  const naming = /^(contact|pin):/.test(subject) || type.startsWith('proposal.')
  return text.replace(/\b0x[\da-fA-F]{40}\b/g, (address) => (!naming && names.get(address)) || Address.shorten(address))
}
