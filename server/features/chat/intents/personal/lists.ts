import { z } from 'zod'
import type { Memory } from '../../../../../shared/api/changes.ts'
import type { KindName } from '../../../../../shared/kinds/index.ts'
import * as Slot from '../../../intent/slot.ts'
import type { Outcome } from '../../definition.ts'

// Lists of what is remembered: how one is asked for, and how it is shown.

const MAX_LINES = 15

/** What is about the owner comes before rules and payees. */
const FIRST = ['identity', 'goal', 'habit', 'lead', 'preference', 'note', 'limit', 'budget', 'reserve']

/** A list that can be asked for: the pattern of its names, what it holds, and what to say if it is empty. */
export type List = { names: string; kinds: KindName[]; empty: string }

export function patternOf(lists: List[]): string {
  return lists.map(({ names }, index) => `(list${index}: ${names})`).join('|')
}

export function kindsOf(lists: List[]): Slot.Slot<KindName[]> {
  return Slot.custom({
    schema: z.array(z.string()) as z.ZodType<KindName[]>,
    read: (said) => lists.find((_, index) => said.has(`list${index}`))?.kinds,
    find: [patternOf(lists)],
  })
}

export function whenEmpty(lists: List[], kinds: KindName[]): string {
  return lists.find((list) => list.kinds.join() === kinds.join())?.empty ?? 'I remember nothing about that yet.'
}

export function listed(
  heading: string,
  found: Memory[],
  describe: (memory: Memory) => string,
  screen: string,
): Outcome {
  const rank = ({ kind }: Memory): number => (FIRST.includes(kind) ? FIRST.indexOf(kind) : FIRST.length)
  const shown = found.toSorted((a, b) => rank(a) - rank(b)).slice(0, MAX_LINES)
  const reply = [heading, ...shown.map((memory) => `• ${describe(memory)}`)].join('\n')
  const more = found.length - shown.length
  return more > 0 ? { reply: `${reply}\n…and ${more} more.`, prompts: [`open:${screen}`] } : { reply }
}
