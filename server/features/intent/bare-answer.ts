import { waitingTopic } from './dialogue.ts'
import * as Line from './grammar/line.ts'
import { compile, scan } from './grammar/pattern.ts'
import { terms } from './grammar/terms.ts'
import { without } from './grammar/tokens.ts'
import type { Reader } from './reader.ts'
import type { Request } from './request.ts'

// A yes or a no is as good as a tap, so it is exact only where the message is nothing else.

/** All that may stand beside it. A question mark is not among them. */
const COURTESY =
  /^(?:(?:please|(?:thanks|thank you)(?: (?:a lot|so much|very much))?|cheers|ok|alright|great|perfect|good|cool|actually|bursar|(?:right )?now|[,.!]|✅|👍|🙏|🙂|😊)(?: |$))*$/u
/** Made of a yes and courtesy, and still a doubt or a request. */
const NO_YES = /\byeah (?:, )?right\W*$|^(?!.*\by(?:es|eah|ep|up)\b).*\bplease (?:confirm|correct)\b|\. \./
/** These ask for time. What waits for a signature is going nowhere, and so has no need to be dropped. */
const FOR_TIME = /\b(?:wait|hold on|not now|leave it)\b/

export function isAnswer({ intent }: Request): boolean {
  return intent.kind === 'confirm' || intent.kind === 'cancel'
}

/** Whether a "no" is meant to end what waits. Of several, the last counts: "cancel that, no wait" ends nothing. */
function isFinal({ dialogue }: Reader, line: Line.Line, noes: Request[]): boolean {
  const isOutright = ({ frames: [frame] }: Request): boolean => Boolean(frame?.slots.outright ?? frame?.slots.payment)
  const last = noes.at(-1)
  if (!last || isOutright(last)) return true
  const { payments = [], proposals = [] } = waitingTopic(dialogue)?.cards ?? {}
  return !(payments[0] ?? proposals[0]) || !(noes.some(isOutright) || FOR_TIME.test(Line.words(line, last.ranges?.[0])))
}

/** Whether a message holds only this answer, said once or more, and courtesy. */
export function isBare(reader: Reader, line: Line.Line, { intent }: Request, all: Request[]): boolean {
  const whole = [{ start: 0, end: line.tokens.length }]
  const own = scan(compile(intent.patterns.join('|'), terms), line, whole)
  if (!without(whole, own).every((range) => COURTESY.test(Line.words(line, range)))) return false
  const noes = all.filter((one) => one.intent === intent)
  return intent.kind === 'confirm' ? !NO_YES.test(Line.words(line)) : isFinal(reader, line, noes)
}
