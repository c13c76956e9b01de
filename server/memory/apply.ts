import type { Accepted, Applied, Change, Source } from '../../shared/api/changes.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import type { Changed, Core } from '../core.ts'
import type { Scope, Tx } from '../journal/journal.ts'
import * as Memories from './memories.ts'

/** Whether no verdict can become milder by this change, as things stand. */
export async function tightens(scope: Scope, { kind, subject, value }: Change): Promise<boolean> {
  const old = await Memories.row(scope, kind, subject)
  if (!old?.value && !value) return true
  const limit = await Memories.get(scope, 'limit')
  const surroundings = { limit: limit && Money.from(limit.amount), signed: old?.signed === 1 }
  return Kinds.get(kind).tightens(old?.value ?? undefined, value ?? undefined, surroundings)
}

export function describe(change: Change): Applied {
  return { kind: change.kind, subject: change.subject, value: change.value, text: Kinds.describe(change) }
}

export type ApplyOptions = Pick<Changed, 'signature'> & {
  source: Source
  /** Whether the owner signed this very change. */
  signed: boolean
}

/** Makes a change and all its effects. The caller has established that it tightens or that the owner signed it. */
export async function apply(
  core: Core,
  tx: Tx,
  { kind, subject, value }: Change,
  { source, signed, signature }: ApplyOptions,
): Promise<Omit<Accepted, 'applied'>> {
  const change = { kind, subject, value }
  const before = await Memories.row(tx, kind, subject)
  const old = before?.value ?? null
  await Memories.write(tx, change, { source, signed: signed || (old !== null && before?.signed === 1) })
  const result = {}
  const changed = { ...change, old, signed, signature }
  for (const effects of core.effects) {
    await effects.anyChange?.(core, tx, changed)
    Object.assign(result, await effects[kind as Kinds.KindName]?.(core, tx, changed))
  }
  return result
}
