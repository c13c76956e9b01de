import type { Run, Unusual } from '../../../shared/api/runs.ts'
import { type Entry, entriesOf, isSignable } from './entries.ts'

/** What rows can be picked out by, the gravest first. */
export const GROUPS = ['Denied', 'Not paid', 'Check the address', 'Repeated', 'Changed', 'New'] as const
export type Group = (typeof GROUPS)[number]

const groupOf: Record<Unusual['code'], Group> = {
  LOOKALIKE: 'Check the address',
  NOT_THE_CONTACT: 'Check the address',
  ADDRESS_CHANGED: 'Check the address',
  REPEATED: 'Repeated',
  PAID_TODAY: 'Repeated',
  PAID_EARLIER: 'Repeated',
  AMOUNT_CHANGED: 'Changed',
  ADDED: 'Changed',
  NEW_PAYEE: 'New',
}

/** `address` is the one that the row's own may be mistaken for. A remark with no group is routine. */
export type Remark = { message: string; address?: string | undefined; group?: Group }

/** What there is to say of a row: before it is signed, its reasons and what is unusual, and then why it is not paid. */
function remarksOn({ payment, unusual }: Entry, { waiting }: { waiting: boolean }): Remark[] {
  const { status, standing, note } = payment
  if (status === 'confirmed') return []
  const notes = note ? [{ message: note }] : []
  if (status === 'queued' || status === 'submitted') return notes
  if (status === 'denied' || (status === 'held' && payment.verdict === 'deny'))
    return [...payment.reasons, ...notes].map((reason) => ({ ...reason, group: 'Denied' }))
  if (status !== 'held' || !waiting) return [{ message: note ?? 'It was not sent.', group: 'Not paid' }]
  const reasons = (standing ? [...standing.obstacles, ...standing.reasons] : payment.reasons)
    .filter(({ code, message }) => !unusual.some((one) => one.code === code || one.message === message))
    .map(({ message, address }): Remark => ({ message, address, group: address && 'Check the address' }))
  return [...unusual.map((one) => ({ ...one, group: groupOf[one.code] })), ...reasons, ...notes]
}

export type Remarked = { entry: Entry; remarks: Remark[] }

function gravity(remark: Remark | undefined): number {
  return remark?.group ? GROUPS.indexOf(remark.group) : GROUPS.length
}

/** A run's rows, the gravest first. A routine remark that every row to be signed has is given once, as `common`. */
export function remarked(run: Run): { rows: Remarked[]; common: string[] } {
  const waiting = run.status === 'waiting'
  const all = entriesOf(run).map((entry) => ({
    entry,
    remarks: remarksOn(entry, { waiting }).sort((a, b) => gravity(a) - gravity(b)),
  }))
  const routine = all
    .filter(({ entry }) => isSignable(entry))
    .map(({ remarks }) => remarks.flatMap(({ group, message }) => (group ? [] : message)))
  const common = routine[1]?.filter((message) => routine.every((messages) => messages.includes(message))) ?? []
  const rows = all.map(({ entry, remarks }) => ({
    entry,
    remarks: remarks.filter(({ group, message }) => group || !common.includes(message)),
  }))
  return { rows: rows.sort((a, b) => gravity(a.remarks[0]) - gravity(b.remarks[0])), common }
}

export function within(rows: Remarked[], group: Group | undefined): Remarked[] {
  return rows.filter(({ remarks }) => !group || remarks.some((remark) => remark.group === group))
}
