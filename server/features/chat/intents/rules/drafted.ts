import { z } from 'zod'
import type { Change } from '../../../../../shared/api/changes.ts'
import type { Scene } from '../../../intent/context.ts'
import { Party, subjectOf } from '../../../intent/party.ts'
import type { Acting, Outcome } from '../../definition.ts'
import * as Drafts from '../../drafts.ts'

// Removing a rule that is only a draft drops that draft.

/** A rule by its kind. Without a subject, it is every rule of that kind. */
export const Rule = z.object({ kind: z.string(), subject: z.string().optional() })
export type Rule = z.infer<typeof Rule>

/** The kinds of which the reader knows all that are in force. */
const KNOWN = ['limit', 'reserve', 'budget', 'frequency']

function isOne({ kind, subject }: Rule): (other: Rule) => boolean {
  return (other) => other.kind === kind && (subject === undefined || subject === other.subject)
}

/** The rule that the conversation last asked for. */
export function lastAskedFor({ change }: Scene): Rule | undefined {
  const slots = change?.frames.at(-1)?.slots ?? {}
  const { period, count } = slots as { period?: string; count?: number }
  const payee = Party.safeParse(slots.payee).data
  const rules: Record<string, Rule> = {
    setLimit: payee ? { kind: 'payeeLimit', subject: subjectOf(payee) } : { kind: 'limit' },
    setBudget: { kind: 'budget', subject: period },
    setReserve: { kind: 'reserve' },
    setPace: count === undefined ? { kind: 'cooldown' } : { kind: 'frequency', subject: period },
  }
  return rules[change?.intent ?? '']
}

/** Whether there is no more than a draft to remove. "Remove that" means the draft, even of a rule that is in force. */
export function isOnlyDrafted(scene: Scene, rule: Rule, pointed: boolean): boolean {
  const asked = lastAskedFor(scene)
  if (!asked) return false
  const isLast = scene.change?.stage === 'waiting' && scene.change.guess && isOne(rule)(asked)
  if (isLast && pointed) return true
  return KNOWN.includes(rule.kind) ? !scene.memories.some((one) => one.draft !== 'new' && isOne(rule)(one)) : isLast
}

export function dropDraftsOf(turn: Acting, rule: Rule): Promise<Outcome> {
  return turn.once(async (tx) => {
    const lines: string[] = []
    for (const { id, content } of await Drafts.open(tx)) {
      const { changes = [] } = (content.intent.args ?? {}) as { changes?: Change[] }
      if (changes.some((one) => one.value && isOne(rule)(one)) && (await Drafts.withdraw(tx, id)))
        lines.push(`I dropped the draft “${content.card.summary}” Your rules are as they were.`)
    }
    return { reply: lines.join('\n') || 'You have no such rule.' }
  })
}
