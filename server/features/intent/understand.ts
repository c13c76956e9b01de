import * as Dialogue from './dialogue.ts'
import * as Line from './grammar/line.ts'
import { consult } from './model/consult.ts'
import { type Model, ModelError, noticeOf } from './model/model.ts'
import { holdsSecret } from './model/secrets.ts'
import { builtIn, opinionOf } from './opinion.ts'
import { read } from './read.ts'
import type { Reader } from './reader.ts'
import { type Reading, toReading } from './reading.ts'

/**
 * Reads a message. The model is asked only when the grammar and the classifier made nothing of it. It is not asked
 * about talk that comes near no intent at all, nor at a sign of alarm, when Freeze must be offered at once.
 */
export async function understand(
  text: string,
  given: Reader,
  model: Model | null,
  { memoryOff = false }: { memoryOff?: boolean } = {},
): Promise<Reading> {
  const reading = read(text, given)
  const stuck = reading.intents.every(({ intent, problem }) => intent === 'unknown' && !problem)
  if (!model || !stuck || reading.alarm || !text.trim() || holdsSecret(text)) return reading
  const line = Line.of(text, given)
  const opinion = opinionOf(
    given.classifier ?? builtIn,
    line,
    [{ start: 0, end: line.tokens.length }],
    given.dialogue?.subject,
  )
  if (opinion.sure && (opinion.sure !== 'unknown' || !opinion.near[0])) return reading

  const dialogue = Dialogue.reduce(given.dialogue ?? Dialogue.EMPTY, { type: 'resumed', now: given.now })
  const reader = { ...given, dialogue }
  try {
    const topic = memoryOff ? undefined : dialogue.last
    return toReading(reader, text, await consult(model, line, { reader, opinion, topic }))
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    return { ...reading, notice: noticeOf(error) }
  }
}
