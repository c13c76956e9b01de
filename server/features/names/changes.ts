import type { Address } from 'viem'
import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Scope } from '../../journal/journal.ts'
import { readNameIndex } from '../../memory/blocked-names.ts'
import * as Memories from '../../memory/memories.ts'
import { pinning } from './pin.ts'
import { type Resolving, resolve } from './resolve.ts'

const BY_ADDRESS: string[] = ['trust', 'payeeLimit'] satisfies Kinds.KindName[]

function isName(text: unknown): text is string {
  return typeof text === 'string' && /\.eth$/i.test(text.trim())
}

async function expand(from: Resolving & { at: Scope }, change: Change): Promise<Change[]> {
  const { kind, subject, value } = change
  if (kind === 'contact' && isName(value?.address)) {
    const { to, name } = await resolve(from, value.address)
    return [...(await pinning(from.at, name, to)), { kind, subject, value: { ...value, address: to, ens: name } }]
  }
  if (!isName(subject)) return [change]
  if (kind === 'block' || kind === 'blockName') {
    // A name is blocked wherever it points, so blocking one needs no resolver to answer.
    const now = value && (await resolve(from, subject).catch(() => undefined))
    const unblocked = now && !(await Memories.get(from.at, 'block', now.to))
    const address = unblocked ? [Kinds.change('block', now.to, { name: Name.key(subject) })] : []
    return [kind === 'block' ? Kinds.change('blockName', subject, value && {}) : change, ...address]
  }
  if (!BY_ADDRESS.includes(kind)) return [change]
  const pinned = value ? undefined : await Memories.get(from.at, 'pin', subject.trim().toLowerCase())
  if (pinned) return [{ kind, subject: pinned.address, value }]
  const { to, name } = await resolve(from, subject)
  return [...(await pinning(from.at, name, to)), { kind, subject: to, value }]
}

/** An address cannot be unblocked while one of its names is blocked, so the owner is asked to unblock those too. */
async function namesToUnblock(at: Scope, changes: Change[]): Promise<Change[]> {
  const unblocks = changes.filter(({ kind, value }) => kind === 'block' && !value).map(Kinds.parse)
  if (unblocks.length === 0) return []
  const index = await readNameIndex(at)
  const names = new Set(unblocks.flatMap(({ subject }) => index.blockedNamesOf(subject as Address)))
  return [...names].map((name) => Kinds.change('blockName', name, null))
}

/**
 * Makes changes agree about names and addresses. It replaces ENS names with their addresses and pins those names, since
 * trust belongs to an address alone. It also unblocks the names of an address that is being unblocked.
 */
export async function withAddresses(from: Resolving & { at: Scope }, changes: Change[]): Promise<Change[]> {
  const resolving = { names: new Map(), ...from }
  const expanded = []
  for (const change of changes) expanded.push(...(await expand(resolving, change)))
  return [...(await namesToUnblock(from.at, expanded)), ...expanded]
}
