import { readdirSync, readFileSync } from 'node:fs'
import { context } from '../examples/context.ts'
import { examples, type IntentName } from '../examples/index.ts'

/** A sentence to learn from. `after` is the intent that its conversation was on. */
export type Sample = { intent: IntentName; text: string; after?: IntentName | undefined }

const FOLDER = new URL('../examples/conversations/', import.meta.url)

/** These leave a conversation on the subject that it was on. */
const ASIDES = [...Object.keys(context), 'confirm', 'cancel', 'remark', 'thanks', 'greeting', 'unknown']

function samplesOf(conversation: string): Sample[] {
  let subject: IntentName | undefined
  return conversation.split('\n').map((line) => {
    const [, label = '', text = ''] = /^(\w+): (.+)$/.exec(line) ?? []
    if (!(label in examples)) throw new Error(`“${line}” does not begin with the name of an intent.`)
    const sample = { intent: label as IntentName, text, after: subject }
    if (!ASIDES.includes(label)) subject = sample.intent
    return sample
  })
}

/** The model-written conversations: a message on each line, after its intent, and an empty line between two. */
export function conversations(): Sample[][] {
  const files = readdirSync(FOLDER).sort()
  return files.flatMap((name) => readFileSync(new URL(name, FOLDER), 'utf8').trim().split('\n\n').map(samplesOf))
}

/** The definitions' own examples, each of which stands alone. */
export function sentences(): Sample[] {
  return Object.entries(examples).flatMap(([intent, all]) =>
    all.map((text) => ({ intent: intent as IntentName, text })),
  )
}
