import type { Scene } from './context.ts'
import type { Topic } from './dialogue.ts'
import { framed } from './follow-up.ts'
import * as Frame from './frame.ts'
import type * as Line from './grammar/line.ts'
import type { Intent } from './intent.ts'
import type { Request } from './request.ts'

/**
 * Reads a message that asks something else about what the last topic was about: "put 20 in" after a goal, or "pause
 * it" after an agent. What "it" means is inferred, so the request is always a guess.
 */
export function sequel(intents: readonly Intent[], line: Line.Line, topic: Topic, scene: Scene): Request | undefined {
  const [last, another] = topic.frames
  if (!last || Object.keys(last.faults)[0]) return undefined
  for (const intent of intents)
    for (const { after, pattern, carry, ofList } of intent.sequels ?? []) {
      if (!after.includes(topic.intent as Intent['name']) || (another && !ofList)) continue
      const match = framed(line, `(sequel: ${pattern})`, scene)
      const said = match && Frame.fill(intent, match.said)
      const carried = said && carry(last.slots, said.slots)
      if (!said || !carried) continue
      const slots = Object.fromEntries(Object.entries(carried).filter(([, value]) => value !== undefined))
      const frame = Frame.amend({ slots, faults: {} }, said)
      return { intent, frames: [frame], guess: true, scene }
    }
  return undefined
}
