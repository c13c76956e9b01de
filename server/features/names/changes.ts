import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import { pinning } from './pin.ts'
import { type Resolving, resolve } from './resolve.ts'

const BY_ADDRESS: string[] = ['trust', 'payeeLimit', 'block'] satisfies Kinds.KindName[]

function isName(text: unknown): text is string {
  return typeof text === 'string' && /\.eth$/i.test(text.trim())
}

async function expand(from: Resolving & { at: Scope }, change: Change): Promise<Change[]> {
  const { kind, subject, value } = change
  if (kind === 'contact' && isName(value?.address)) {
    const { to, name } = await resolve(from, value.address)
    return [...(await pinning(from.at, name, to)), { kind, subject, value: { ...value, address: to, ens: name } }]
  }
  if (!BY_ADDRESS.includes(kind) || !isName(subject)) return [change]
  if (kind === 'block') {
    // A name is blocked wherever it points, so blocking one needs no resolver to answer.
    const now = value && (await resolve(from, subject).catch(() => undefined))
    const unblocked = now && !(await Memories.get(from.at, 'block', now.to))
    const address = unblocked ? [Kinds.change('block', now.to, { name: Name.key(subject) })] : []
    return [Kinds.change('blockName', subject, value && {}), ...address]
  }
  const pinned = value ? undefined : await Memories.get(from.at, 'pin', subject.trim().toLowerCase())
  if (pinned) return [{ kind, subject: pinned.address, value }]
  const { to, name } = await resolve(from, subject)
  return [...(await pinning(from.at, name, to)), { kind, subject: to, value }]
}

/** Puts addresses where changes give ENS names, and pins those names. Trust attaches to the address alone. */
export async function withAddresses(from: Resolving & { at: Scope }, changes: Change[]): Promise<Change[]> {
  const resolving = { names: new Map(), ...from }
  const expanded = []
  for (const change of changes) expanded.push(...(await expand(resolving, change)))
  return expanded
}
