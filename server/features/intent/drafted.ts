import type { Change } from '../../../shared/api/changes.ts'
import type { Context, Drafted, Remembered } from './context.ts'
import type { Understood } from './intent.ts'
import type { Request } from './request.ts'

// People go on talking about a goal or a bill whose draft they have not confirmed, so it is read as though they had.

type Key = Pick<Change, 'kind' | 'subject'>

function same(one: Key): (other: Key) => boolean {
  return ({ kind, subject }) => kind === one.kind && subject === one.subject
}

/** The memories with what drafts would add to them and, with `over`, with what drafts would change in them too. */
export function withDrafts(memories: readonly Remembered[], drafted: readonly Drafted[], over: boolean): Remembered[] {
  return drafted.reduce<Remembered[]>(
    (all, { kind, subject, value }) => {
      const old = all.find(same({ kind, subject }))
      const draft = !old || old.draft === 'new' ? 'new' : 'changed'
      return draft === 'new' || over ? [...all.filter((one) => one !== old), { kind, subject, value, draft }] : all
    },
    memories.filter(({ draft }) => !draft),
  )
}

/** A request that builds on the open drafts, other than those that it replaces. An exact change goes by what is stored. */
export function onDrafts(request: Request, { drafted = [] }: Context, replaced: string[] = []): Request {
  if (!drafted[0]) return request
  const { scene, guess, intent } = request
  const open = drafted.filter(({ id }) => !replaced.includes(id))
  return { ...request, scene: { ...scene, memories: withDrafts(scene.memories, open, guess || !intent.acts) } }
}

/** A change to what is only a draft is a draft too. One that removes it has only drafts to drop, and names them. */
export function ofDraft(
  understood: Understood,
  { memories, drafted = [] }: Context,
): { understood: Understood; drops: string[] } {
  const changes = (understood.args.changes ?? []) as Change[]
  const isNew = (change: Change): boolean => memories.find(same(change))?.draft === 'new'
  if (!changes.some(isNew)) return { understood, drops: [] }
  if (changes.some((change) => change.value || !isNew(change)))
    return { understood: { ...understood, certainty: 'guess' }, drops: [] }
  const gone = drafted.filter((one) => changes.some(same(one)))
  const elsewhere = gone[0]?.kind === 'bill' ? ' Only you can cancel it with them.' : ''
  const message = `“${gone[0]?.value.name ?? gone[0]?.subject}” was only a draft, so nothing of it is kept.${elsewhere}`
  return {
    understood: { ...understood, args: {}, problem: { code: 'ONLY_A_DRAFT', message } },
    drops: gone.map(({ id }) => id),
  }
}
