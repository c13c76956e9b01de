import type { Change, Memory } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { unusedSubject } from '../../../shared/kinds/subject.ts'
import * as Name from '../../../shared/reading/name.ts'

/** The change to make. `replaces` is a memory that it would overwrite, and that the owner has not seen in the form. */
export type Placement = { change: Change; replaces?: Memory | undefined }

/** Whether a value says all that a memory does. It may have other fields too. */
function agrees({ value }: Memory, other: object): boolean {
  return Object.entries(value).every(
    ([field, held]) => JSON.stringify(held) === JSON.stringify(Reflect.get(other, field)),
  )
}

function isSame(memory: Memory, { value }: Change): boolean {
  return JSON.stringify(memory.value) === JSON.stringify(value)
}

/** Goals and leads are picked out by name, in chat and on screen, so no two may share one. */
function assertNameIsFree({ kind, value }: Change, others: Memory[]): void {
  if (typeof value?.name !== 'string') return
  const key = Name.key(value.name)
  const namesake = others.find((other) => Name.key(`${other.value.name}`) === key)
  if (namesake)
    throw new BursarError(
      'NAME_TAKEN',
      `You already have a ${kind} called “${namesake.value.name}”. Edit that one, or choose another name.`,
    )
}

/** Finds a place for a new item beside the `existing` ones of its kind. Only a fact about the owner can replace one. */
export function placeNew(wanted: Change, existing: Memory[]): Placement {
  const change = Kinds.parse(wanted)
  if (change.kind === 'identity')
    return { change, replaces: existing.find((one) => one.subject === change.subject && !isSame(one, change)) }
  // Saving again after a lost reply must not make a second item.
  const same = existing.find((one) => isSame(one, change))
  if (same) return { change: { ...change, subject: same.subject } }
  assertNameIsFree(change, existing)
  return { change: { ...change, subject: unusedSubject(change.subject, existing) } }
}

/** Checks an edit against the item as it is now, which another window may have changed since the form was `opened`. */
export function placeEdit(wanted: Change, opened: object, existing: Memory[]): Placement {
  const change = Kinds.parse(wanted)
  const current = existing.find(({ subject }) => subject === change.subject)
  if (current?.value.name !== change.value?.name)
    assertNameIsFree(
      change,
      existing.filter((one) => one !== current),
    )
  const isUnseen = current && !agrees(current, opened) && !isSame(current, change)
  return { change, replaces: isUnseen ? current : undefined }
}
