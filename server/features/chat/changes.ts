import type { Applied, Change } from '../../../shared/api/changes.ts'
import { BursarError } from '../../../shared/errors.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import type { Scope } from '../../journal/journal.ts'
import { changeIn, changeTogetherIn } from '../../memory/change.ts'
import * as Memories from '../../memory/memories.ts'
import { withAddresses } from '../names/changes.ts'
import type { Acting, Card, Outcome, Turn } from './definition.ts'
import { sentence } from './words.ts'

/** What is about the owner, as against rules and payees. */
export const PERSONAL: Kinds.KindName[] = ['goal', 'habit', 'lead', 'note', 'preference', 'identity', 'bill']

/** The arguments of an intent that changes what is remembered. A `remark` is said after it. `together` is all or nothing. */
export type Changes = { changes: Change[]; remark?: string | undefined; together?: true }

/** The arguments for "remember this" or, with a null value, "forget it". */
export function change<Name extends Kinds.KindName>(
  kind: Name,
  subject: string,
  value: Kinds.Value<Name> | null,
): Changes {
  return { changes: [Kinds.change(kind, subject, value)] }
}

/** Refuses to keep or recall anything of the ledger or the owner while memory is off. */
export function assertMemoryOn({ memoryOff }: Turn): void {
  if (memoryOff)
    throw new BursarError(
      'MEMORY_OFF',
      'Memory is off, so I keep and recall nothing. Say “memory on” to turn it back on.',
    )
}

function isPersonal({ kind, value }: Change): boolean {
  return value !== null && PERSONAL.includes(kind as Kinds.KindName)
}

/** With memory off nothing personal is kept. Rules still change, and anything can still be forgotten. */
async function changesOf(turn: Turn, { changes }: Changes): Promise<Change[]> {
  const kept = changes.filter((one) => !(turn.memoryOff && isPersonal(one)))
  if (kept.length === 0)
    throw new BursarError('MEMORY_OFF', 'Memory is off, so I didn’t keep that. Say “memory on” to turn it back on.')
  return (await withAddresses(turn, kept)).map(Kinds.parse)
}

function tell(applied: Applied): string {
  if (applied.kind === 'memoryOff' && applied.value)
    return 'Memory is off. I’ll recall and learn nothing, and ask before every payment.'
  return sentence(`${isPersonal(applied) ? 'I’ll remember' : 'Done'}: ${applied.text}`)
}

/** Quotes the owner's own words that these changes would replace, so that none go unnoticed. */
async function replacedWords(at: Scope, changes: Change[]): Promise<string[]> {
  const lines = []
  for (const { kind, subject, value } of changes.filter(isPersonal)) {
    const old = (await Memories.row(at, kind, subject))?.value?.text
    if (old && old !== value?.text) lines.push(`That replaces “${old}”.`)
  }
  return lines
}

/** A `describe` for changes whose own words, such as a lead's name, would not tell what confirming them does. */
export function describedAs(action: string): (turn: Turn, args: Changes) => Promise<Card> {
  return async (turn, args) => {
    const { summary } = await changing.describe(turn, args)
    return { summary: args.changes.some(({ value }) => value) ? `${action}: ${summary}` : summary }
  }
}

/** The kind and the handler of every intent that resolves to `Changes`. Spread it into the definition. */
export const changing = {
  kind: 'change',

  async describe(turn: Turn, args: Changes): Promise<Card> {
    return { summary: `${(await changesOf(turn, args)).map(Kinds.describe).join('; ')}?` }
  },

  async act(turn: Acting, args: Changes): Promise<Outcome> {
    const changes = await changesOf(turn, args)
    return turn.once(async (tx) => {
      const replaced = await replacedWords(tx, changes)
      const apply = args.together ? changeTogetherIn : changeIn
      const { applied, proposals } = await apply(turn.context, tx, changes, { via: 'chat', words: turn.text })
      const asks = proposals.map(({ summary }) => sentence(`This needs your signature: ${summary}`))
      if (changes.some(({ kind }) => kind === 'wipe')) asks.push('It can’t be undone, so export a copy first.')
      return {
        reply: [...applied.map(tell), ...replaced, ...asks].join('\n'),
        proposals: proposals.map(({ id }) => id),
      }
    })
  },
} as const
