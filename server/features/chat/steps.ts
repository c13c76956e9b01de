import { BursarError } from '../../../shared/errors.ts'
import type { Understood } from '../intent/intent.ts'
import { named } from '../intent/request.ts'
import { nudge, progress } from './after-turn.ts'
import type { Acting, AfterTurn, Definition, Done, Turn } from './definition.ts'
import { budgetWarnings } from './intents/books/categories.ts'
import { askIfRepaid } from './intents/debts/ask-if-repaid.ts'
import { once } from './once.ts'
import type { Merged } from './reply.ts'

const AFTER_TURN: AfterTurn[] = [progress, budgetWarnings, askIfRepaid, nudge]

export function acting(turn: Turn, key: string): Acting {
  return { ...turn, key, once: (work) => once(turn.context, turn.caller.owner, key, work) }
}

export function definitionOf({ intents }: Turn, { intent }: Pick<Understood, 'intent'>): Definition {
  const definition = named(intents, intent)
  if (!definition) throw new Error(`The intent "${intent}" has no definition.`)
  return definition
}

/** Turns a refusal into a reply. What a retry could cure stays an error. */
export function refusal(error: unknown): Merged {
  if (error instanceof BursarError && error.status < 500 && error.code !== 'IDEMPOTENCY_CONFLICT')
    return { reply: error.message, refused: true }
  throw error
}

/** Runs an intent's handler. The caller has made sure that it may. */
export async function perform(turn: Acting, understood: Understood): Promise<Done> {
  const { intent, kind, args } = understood
  const definition = definitionOf(turn, understood)
  if ('respond' in definition) return { intent, kind, args, outcome: await definition.respond(turn, args, understood) }
  return {
    intent,
    kind,
    args,
    outcome: await ('act' in definition ? definition.act(turn, args) : definition.answer(turn, args)),
  }
}

/** What other features add to a reply. */
export async function afterwards(turn: Turn, key: string, done: Done[]): Promise<Merged[]> {
  const added = []
  for (const [index, hook] of turn.memoryOff ? [] : AFTER_TURN.entries()) {
    try {
      added.push(await hook(acting(turn, `after:${index}:${key}`), done))
    } catch (error) {
      turn.context.log.error({ err: error }, 'An addition to a reply failed')
    }
  }
  return added.flatMap((outcome) => (outcome ? { ...outcome, offered: outcome.proposals } : []))
}
