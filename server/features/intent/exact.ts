import type { Change } from '../../../shared/api/changes.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Scene } from './context.ts'
import * as Frame from './frame.ts'
import type { Piece } from './grammar/cover.ts'
import * as Line from './grammar/line.ts'
import { Said } from './grammar/said.ts'
import { stops } from './grammar/terms.ts'
import type { Intent } from './intent.ts'
import { named, type Request, settle } from './request.ts'

/** Terms of the owner's free text, which may run on past an "and". */
const FREE_TEXT = ['phrase', 'words', 'sentence', 'name']

/** Whether the sentence that holds this clause asks something, as against asking for something. */
function isQuestion(line: Line.Line, piece: Piece): boolean {
  const { tokens } = line
  if (!line.text.includes('?')) return false
  let [start, end] = [piece.start, piece.end]
  while (start > 0 && !tokens[start]?.breaks && !stops(tokens[start - 1])) start--
  // A pasted address often brings a line break with it.
  while (!stops(tokens[end]) || tokens[end]?.type === 'payee') end++
  const polite = /\b(?:(?:can|could|would|will) you|please)\b/.test(Line.words(line, { start, end }))
  return !polite && /^(?:[.!] ){0,4}\?/.test(Line.words(line, { start: end, end: end + 5 }))
}

/** Whether a clause may be the end of the one before: "for lunch and pay Bob 5" may all be a memo. */
function runsOn(line: Line.Line, before: Piece | undefined, piece: Piece): boolean {
  if (!before || line.tokens.slice(before.end, piece.start + 1).some(stops)) return false
  if (before.end === piece.start) return true
  const quoted = line.tokens[before.end - 1]?.type === 'quote'
  if (!quoted && before.captures.some(({ term = '', end }) => FREE_TEXT.includes(term) && end === before.end))
    return true
  // After a question or a report, an order may be more of the same: "I paid Alice 60 and send Bob 30".
  const [first, second] = [before.rule?.intent, piece.rule?.intent]
  return (
    Boolean(second?.check) &&
    first !== second &&
    first?.help.group !== 'Talk' &&
    !/^(?:change|balance)$/.test(first?.kind ?? '')
  )
}

/** Lets the rest of the message speak of a contact or a goal that a request brings in. */
function absorb(intents: readonly Intent[], request: Request, scene: Scene): void {
  if (request.intent.kind !== 'change') return
  const changes = settle(intents, request).flatMap(({ args }) => (args.changes ?? []) as Change[])
  for (const { kind, subject, value } of changes) {
    if (!value || !(kind === 'goal' || (kind === 'contact' && /^0x\w+$/.test(String(value.address))))) continue
    const key = Name.key(subject)
    // A contact keeps its old address until the owner signs, so for now its name fits both.
    const kept = scene.memories.filter((memory) => kind === 'contact' || memory.kind !== kind || memory.subject !== key)
    scene.memories = [...kept, { kind, subject: key, value }]
  }
}

function requestOf(intents: readonly Intent[], intent: Intent, said: Said, piece: Piece): Request {
  const { line, scene } = said
  const several = Object.keys(intent.slots).find((name) => intent.slots[name]?.several && said.has(name))
  const each = several ? said.each(several) : [said]
  const frames = each.map((one) => Frame.fill(intent, one))
  const guess = each.some(({ unsure }) => unsure) || said.has('unsure')
  const request = { intent, frames, guess, scene: { ...scene }, ranges: [piece] }
  if (!(intent.acts || intent.kind === 'confirm') || !isQuestion(line, piece)) return request
  // A closing "ok?" asks only for a nod.
  const tagged = /^, (?:ok|alright) \?/.test(Line.words(line, { start: piece.end, end: piece.end + 3 }))
  const asked = intent.whenAsked && !tagged && !said.has('unsure') && named(intents, intent.whenAsked)
  return asked && said.has('amount')
    ? { ...request, intent: asked, frames: [Frame.fill(asked, said)] }
    : { ...request, guess: true }
}

/** Adds a clause to the request before it: as a correction, as the parts that it lacked, or as one more item. */
function extend(request: Request, clause: Request, how: 'corrects' | 'continues' | 'repeats'): Request {
  const [last, [added, ...more]] = [request.frames.at(-1), clause.frames]
  const joined = {
    ...request,
    guess: request.guess || clause.guess,
    ranges: [...(request.ranges ?? []), ...(clause.ranges ?? [])],
  }
  if (!last || !added) return joined
  const fills = !more[0] && !Frame.given(added).some((name) => Frame.given(last).includes(name))
  if (how !== 'corrects' && !fills) return { ...joined, frames: [...request.frames, ...clause.frames] }
  const guess = joined.guess || how === 'corrects' || (how === 'repeats' && Frame.given(last).length > 0)
  return { ...joined, guess, frames: [...request.frames.slice(0, -1), Frame.amend(last, added)] }
}

/** Gives a date or a memo that a list says once to all of it: in "Alice 20 and Bob 30 on Friday" nobody is paid now. */
function share(request: Request): Request {
  let { frames, guess } = request
  for (const [name, { shared }] of Object.entries(request.intent.slots)) {
    const having = frames.filter(({ slots }) => slots[name] !== undefined)
    const [first] = having
    if (!shared || !first) continue
    const differ = frames.some(({ slots }) => JSON.stringify(slots[name]) !== JSON.stringify(first.slots[name]))
    if (shared === 'trailing' && first !== frames.at(-1)) continue
    guess ||= shared === 'anywhere' && differ && having.some(({ slots }) => slots[name] !== 'now')
    const value = having.at(-1)?.slots[name]
    frames = frames.map((frame) =>
      Frame.given(frame).includes(name) ? frame : Frame.amend(frame, { slots: { [name]: value }, faults: {} }),
    )
  }
  return { ...request, frames, guess }
}

/** The requests of the clauses that the grammar read, each in the light of those before it. */
export function interpret(intents: readonly Intent[], line: Line.Line, pieces: Piece[], scene: Scene): Request[] {
  const requests: Request[] = []
  let doubtful = false
  for (const [index, piece] of pieces.entries()) {
    if (!piece.rule) continue
    const { intent, continues } = piece.rule
    const said = new Said(line, piece.captures, scene)
    const clause = requestOf(intents, intent, said, piece)
    doubtful =
      runsOn(line, pieces[index - 1], piece) ||
      (doubtful && !line.tokens.slice(pieces[index - 1]?.end, piece.start + 1).some(stops))
    clause.guess ||= doubtful && !(continues && !clause.intent.check)
    absorb(intents, clause, scene)

    const cancelled = requests.findLastIndex((one) => one.intent.kind === 'cancel')
    const earlier = requests.findLastIndex((one) => one.intent === clause.intent)
    const [before] = earlier > cancelled && (continues || clause.intent.combine) ? requests.splice(earlier, 1) : []
    const how = said.has('correction') ? 'corrects' : continues ? 'continues' : 'repeats'
    requests.push(before ? extend(before, clause, how) : { ...clause, guess: clause.guess || continues })
  }
  return requests.map(share)
}
