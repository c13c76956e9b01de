import type { Change } from '../../../../shared/api/changes.ts'
import { seriesIn } from '../../../../shared/kinds/schedule.ts'
import * as Name from '../../../../shared/reading/name.ts'
import type { Scope } from '../../../journal/journal.ts'
import * as Memories from '../../../memory/memories.ts'
import * as Proposals from '../../../memory/proposals.ts'
import { nameOf, type Party } from '../../intent/party.ts'
import { olderNamesake } from '../contacts.ts'
import * as Drafts from '../drafts.ts'
import type { Order } from './order.ts'

// Why a payment or a schedule waits for a tap, however clearly it was said.

/** A warning for each of these addresses whose contact has a new one that is only drafted or unsigned. */
export async function oldAddresses(at: Scope, addresses: string[]): Promise<string[]> {
  if (!addresses[0]) return []
  const proposed = (await Proposals.open(at)).flatMap(({ changes }): Change[] => changes)
  const warnings = new Map<string, string>()
  for (const { kind, subject, value } of [...proposed, ...(await Drafts.remembering(at, ['contact']))]) {
    const saved = kind === 'contact' && value ? await Memories.get(at, 'contact', Name.key(subject)) : undefined
    if (saved && saved.address !== value?.address && addresses.includes(saved.address))
      warnings.set(
        saved.name,
        `This would go to ${saved.name}’s old address, ${saved.address}, since you have not signed for the new one. To pay the new one, sign for it first and then tell me the payment again.`,
      )
  }
  return [...warnings.values()]
}

/** A warning for each payee who has an older namesake and has not been paid yet. */
async function namesakes(at: Scope, payees: Party[]): Promise<string[]> {
  const warnings = []
  for (const to of new Map(payees.map((to) => [nameOf(to), to])).values()) {
    const older = await olderNamesake(at, to)
    if (older && 'address' in to)
      warnings.push(
        `This is your first payment to “${to.name}”, at ${to.address}. Your older contact “${older.name}” is at ${older.address}.`,
      )
  }
  return warnings
}

async function unconfirmedBlocks(at: Scope, payees: Party[]): Promise<string[]> {
  const blocking = async (about?: string): Promise<boolean> =>
    (await Drafts.stillDrafts(at, ['block'], about)).length > 0
  const warnings = []
  for (const to of (await blocking()) ? payees : [])
    for (const nameOrAddress of Object.values(to))
      if (await blocking(nameOrAddress))
        warnings.push(`You spoke of blocking ${nameOf(to)}, and have not confirmed that.`)
  return [...new Set(warnings)]
}

/** A warning for each payment that repeats a schedule which still waits for its signature. */
export async function unsignedSchedules(at: Scope, payments: Order[]): Promise<string> {
  const unsigned = (await Proposals.open(at)).flatMap(({ changes }) => seriesIn(changes) ?? [])
  const repeated = payments.filter(
    ({ to, amount }) => 'address' in to && unsigned.some((one) => one.to === to.address && one.amount === amount),
  )
  return repeated
    .map(
      ({ to }) =>
        `This would be paid now. A schedule of the same amount to ${nameOf(to)} still waits for your signature.`,
    )
    .join(' ')
}

/** All that the owner should know before paying these payees. Empty if there is nothing. */
export async function cautions(at: Scope, payees: Party[]): Promise<string> {
  const addresses = payees.flatMap((to) => ('address' in to ? to.address : []))
  return [
    ...(await oldAddresses(at, addresses)),
    ...(await namesakes(at, payees)),
    ...(await unconfirmedBlocks(at, payees)),
  ].join(' ')
}
