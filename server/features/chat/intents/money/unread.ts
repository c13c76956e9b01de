import * as Line from '../../../intent/grammar/line.ts'
import { Question } from '../../../intent/grammar/question.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { seek } from '../../../intent/grammar/seek.ts'
import { COST } from './spoken-sums.ts'

export const SHARE = /\d[\d.]* ?(?:%|percent)|\b(?:half(?! (?:marathon|term|day|an hour))|halve[ds]|doubl(?:es|ed))\b/
/** A condition that is read elsewhere, points back, or only leads up to the question. */
const UNDERSTOOD =
  /\d|\b(?:it|that|this|them|those|both|so|not|no|nothing|any\w*|can|could|should|enough|afford|buy|get|pa(?:ys?|id|ying)|spend\w*|los[et]|quit|stops?|keep|income|ok|okay|possible|you|i (?:do|did|am|have))\b/

/** Asks for the sum of what is supposed without one: "if I spend 20% more", "if my car breaks down". */
export function assertCountable({ line, scene }: Said, isHoped: boolean, counted?: RegExp): void {
  const [share] = SHARE.exec(Line.words(line).replace(counted ?? '', '')) ?? []
  const [event = ''] = /\b(?:if|assuming|suppose) [^,.?]+/.exec(Line.words(line)) ?? []
  const known = `${COST}|{goal}|{purpose}|{future}|{amount}`
  const isRead = !event || isHoped || UNDERSTOOD.test(event) || seek({ line: Line.of(event, scene), scene }, known)
  if (share || !isRead)
    throw new Question(`I can’t put a figure on “${share ?? event.trim()}” there. Ask again with the sum in USDC.`)
}
