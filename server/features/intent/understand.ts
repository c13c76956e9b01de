import * as Dialogue from './dialogue.ts'
import { consult } from './model/consult.ts'
import { type Model, ModelError } from './model/model.ts'
import { type Reader, read } from './read.ts'
import { type Reading, toReading } from './reading.ts'

/** Reads a message, and asks the model only when neither the grammar nor the classifier could make anything of it. */
export async function understand(text: string, reader: Reader, model: Model | null): Promise<Reading> {
  const reading = read(text, reader)
  const stuck = reading.intents.every(({ intent, problem }) => intent === 'unknown' && !problem)
  if (!model || !stuck || !text.trim()) return reading
  try {
    const dialogue = Dialogue.reduce(reader.dialogue ?? Dialogue.EMPTY, { type: 'resumed', now: reader.now })
    const requests = await consult(model, { ...reader, dialogue }, text)
    return requests[0] ? toReading({ ...reader, dialogue }, text, { requests, alarm: reading.alarm }) : reading
  } catch (error) {
    if (!(error instanceof ModelError)) throw error
    return { ...reading, notice: `${error.message} Until it is back, I understand only plain sentences.` }
  }
}
