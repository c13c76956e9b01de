import { BursarError } from '../../../shared/errors.ts'
import type { Context } from '../../context.ts'
import { scope } from '../../journal/journal.ts'
import * as Memories from '../../memory/memories.ts'
import type { Caller } from '../auth/sessions.ts'
import type { Intent } from '../intent/intent.ts'
import type { Acting, Done, Handler, Outcome, Turn } from './handler.ts'
import { afterTurn, handlers } from './handlers/index.ts'
import { listSchedules } from './handlers/schedule.ts'
import { once } from './once.ts'

export async function begin(context: Context, caller: Caller, text: string): Promise<Turn> {
  const at = scope(context, caller.owner)
  const settings = await Memories.list(at, ['timeZone', 'memoryOff'])
  return {
    context,
    caller,
    at,
    text,
    modelUp: context.model !== null,
    names: new Map(),
    timeZone: settings.find((memory) => memory.kind === 'timeZone')?.value.name ?? 'UTC',
    memoryOff: settings.some(({ kind }) => kind === 'memoryOff'),
  }
}

export function acting(turn: Turn, key: string): Acting {
  return { ...turn, key, once: (work) => once(turn.context, turn.caller.owner, key, work) }
}

export function handlerOf(intent: Intent): Handler<Intent['kind']> {
  if (intent.kind === 'schedules' && intent.action === 'list') return listSchedules
  return (handlers[intent.kind] ?? handlers.unknown) as Handler<Intent['kind']>
}

/** Turns a refusal into a reply. What a retry could cure stays an error. */
export function refusal(error: unknown): Outcome {
  if (error instanceof BursarError && error.status < 500 && error.code !== 'IDEMPOTENCY_CONFLICT')
    return { reply: error.message }
  throw error
}

export async function perform(turn: Acting, intent: Intent): Promise<Done> {
  const handler = handlerOf(intent)
  return { intent, outcome: await ('act' in handler ? handler.act(turn, intent) : handler.answer(turn, intent)) }
}

/** What other features add to a reply. */
export async function afterwards(turn: Turn, key: string, done: Done[]): Promise<Outcome[]> {
  const added = []
  for (const [index, hook] of turn.memoryOff ? [] : afterTurn.entries()) {
    try {
      added.push(await hook(acting(turn, `after:${index}:${key}`), done))
    } catch (error) {
      turn.context.log.error({ err: error }, 'An addition to a reply failed')
    }
  }
  return added.filter((outcome) => outcome !== undefined)
}
