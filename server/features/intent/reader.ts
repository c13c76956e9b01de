import type { Context, Scene } from './context.ts'
import type * as Dialogue from './dialogue.ts'
import * as Dates from './grammar/dates.ts'
import type { Intent } from './intent.ts'
import type { Classifier } from './opinion.ts'
import { named } from './request.ts'

/** All that a reading depends on, besides the text. */
export type Reader = Context & {
  intents: readonly Intent[]
  dialogue?: Dialogue.Dialogue
  /** Set if what the dialogue left waiting has since been signed or approved on its card. */
  settled?: boolean | undefined
  /** Stands in for the built-in classifier. */
  classifier?: Classifier
}

/** The topics that a message can go on from, the latest first. One that has since been signed on its card is done. */
export function topicsOf({ dialogue, settled }: Reader): Dialogue.Topic[] {
  const { last, unfinished, earlier } = dialogue ?? {}
  return [last, unfinished, earlier].flatMap((topic) =>
    topic?.stage === 'waiting' && settled ? { ...topic, stage: 'done' } : (topic ?? []),
  )
}

export function sceneOf(reader: Reader): Scene {
  const { chainId, token, now, timeZone, memories, figures, dialogue } = reader
  return {
    chainId,
    token,
    now,
    timeZone,
    memories,
    figures,
    today: Dates.local(reader).toPlainDate(),
    lastParty: dialogue?.payee,
    last: topicsOf(reader)[0],
    change: topicsOf(reader).find(({ intent }) => named(reader.intents, intent)?.acts),
    subjects: dialogue?.subjects,
    figure: dialogue?.figure,
    exchanges: dialogue?.exchanges,
    shown: dialogue?.cards.shown,
    unread: dialogue?.offer?.intents.includes('unknown') ? dialogue.offer.text : undefined,
  }
}
