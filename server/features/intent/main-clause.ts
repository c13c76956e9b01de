import { find } from './finders.ts'
import * as Frame from './frame.ts'
import * as Line from './grammar/line.ts'
import type { Range } from './grammar/tokens.ts'
import { type Classifier, opinionOf } from './opinion.ts'
import { clausesOf } from './reasons.ts'
import type { Request } from './request.ts'

const SHORTEST_STORY = 4
/** A clause with one of these corrects a figure, or is a part of its working. */
const BEARS_ON_IT = /^(?:and|or|no)\b|\b(?:not|actually|sorry|meant?|plus|minus|less|each|too|also|times|per)\b/

/**
 * A guess, where one clause asks for it and the others tell a story: "my aunt lent me 400, I said I'd pay 50 a month".
 * That clause says which figure is meant, and which thing. A story whose figure is passed over is named as unused.
 */
export function byMainClause(classifier: Classifier, line: Line.Line, request: Request): Request {
  const { intent, frames, ranges, scene } = request
  const [frame, another] = frames
  if (!intent.acts || intent.check || ranges || !frame || another) return request
  const isContested = frame.faults.amount?.message.startsWith('Which do you mean')
  const clauses = isContested || frame.slots.which ? clausesOf(line) : []
  const [main, rival] = clauses.filter(
    (clause) => clauses[1] && opinionOf(classifier, line, [clause]).sure === intent.name,
  )
  if (!main || rival) return request
  const name = isContested ? 'amount' : 'which'
  const hasFigure = (clause: Range): boolean => /\d/.test(Line.words(line, clause))
  const stories = clauses.filter((clause) => clause !== main && (!isContested || hasFigure(clause)))
  const isStory = (clause: Range): boolean =>
    clause.end - clause.start >= SHORTEST_STORY && !BEARS_ON_IT.test(Line.words(line, clause))
  const value = find(intent, line, [main], scene).frames[0]?.slots[name]
  if (!value || !(isContested ? stories.every(isStory) : stories.some(isStory))) return request
  return {
    ...request,
    frames: [Frame.amend(frame, { slots: { [name]: value }, faults: {} })],
    unused: isContested ? stories.map((story) => Line.written(line, story)) : undefined,
  }
}
