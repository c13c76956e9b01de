import { isEveryday } from '../../../intent/classifier/classify.ts'
import * as Contacts from '../../../intent/grammar/contacts.ts'
import * as Line from '../../../intent/grammar/line.ts'
import type { Said } from '../../../intent/grammar/said.ts'
import { everywhere } from '../../../intent/grammar/seek.ts'
import { stops, terms } from '../../../intent/grammar/terms.ts'
import type { Range } from '../../../intent/grammar/tokens.ts'
import { capitalised } from '../debts/slots.ts'

// What a lead is called: who the client is, and what the work is. Where the two met is neither.

/** The work, where a verb marks it as such. */
export const WANTED =
  '(want|wants|wanting|need|needs|to (do|redo|build|make|design|write)) [a|an|some|their|{count}] [new] {@:thing}'

/** Where else the work is named, the likeliest first. */
const WORK = [
  WANTED,
  '(for|about|on) [a|an|the|some|their] [new] {@:thing}',
  ', [a|an] {@:thing} (,|.|{end})',
  '(a|an|the|my|some) {@:noun}',
  '(my|:) {@:thing}',
].map((pattern) => pattern.replaceAll('@:', 'work:'))

/** What passes between the owner and a client before there is any work. */
const DEALINGS =
  /^(?:proposal|quote|estimate|pitch|offer|price|call|chat|meeting|email|message|budget|contact|[ei]nquir(?:y|ies)|leads?|client|prospect|pipeline|side)$/
const OCCASION = /\b(?:(?:at|over|during) (?:the|a|an)|over|during|through|via)$/
const OPENING_VERB = /^(?:add|track|log|put|met|saw|spoke|ran|got|had|sent|heard)$/
const SOURCE = /\b(?:at|from|over|during|through|with|met|had) (?:the|a|an|my)$/
/** The opening of a sentence about somebody who works for the client: "the manager is called Tom". */
const STAFF = "{start} [the|their|her|his|my] {role:thing} [[over] there] (is|'s) [called|named] {proper}"

function wordsBefore(line: Line.Line, start: number): string {
  return Line.words(line, { start: Math.max(0, start - 2), end: start })
}

function isCapitalised(line: Line.Line, at: number): boolean {
  return Boolean(terms.proper?.(line, at)[0]) && !terms.date?.(line, at)[0]
}

/** Whoever put the two in touch is no client. */
function isReferrer(line: Line.Line, at: number): boolean {
  const around = [wordsBefore(line, at), line.tokens[at + 1]?.word].join(' _ ')
  return /(?:ed by|referral from|via|through) _|_ (?:referred|recommended|introduced)$/.test(around)
}

/** Whether a capital at this place marks a name. Any sentence begins with one. */
function beginsName({ line, scene }: Said, at: number): boolean {
  const word = line.tokens[at]?.word ?? ''
  if (isReferrer(line, at)) return false
  if (Contacts.fit(word, scene.memories)) return true
  const opens = at === 0 || stops(line.tokens[at - 1])
  if (opens && OPENING_VERB.test(word)) return false
  const isPlain = opens && !isCapitalised(line, at + 1) && (isEveryday(word) || /(?:ed|ing)$/.test(word))
  return !isPlain && !(at === 0 && isEveryday(word)) && !OCCASION.test(wordsBefore(line, at))
}

/** A name ends where its capitals do, and may hold an ampersand or a figure: "Oak & Ivy", "Studio 54 Dance". */
function endOfName(line: Line.Line, start: number): number {
  const isJoined = /^(?:&|and|\d{1,2})$/.test(line.tokens[start + 1]?.word ?? '') && isCapitalised(line, start + 2)
  if (isJoined) return endOfName(line, start + 2)
  return isCapitalised(line, start + 1) ? endOfName(line, start + 1) : start + 1
}

function clientRange(said: Said): Range | undefined {
  const { line } = said
  const found = said.range('client')
  if (!found) return undefined
  // The words around it mark a name, unless it is captured as `bare`.
  const isMarked =
    !stops(line.tokens[found.start - 1]) && !said.has('bare') && !OCCASION.test(wordsBefore(line, found.start))
  const isName =
    ((isMarked && !isReferrer(line, found.start)) || beginsName(said, found.start)) &&
    line.tokens[found.start - 1]?.word !== '&'
  if (isName && !isCapitalised(line, found.start)) return found
  const start = isName ? found.start : line.tokens.findIndex((_, at) => isCapitalised(line, at) && beginsName(said, at))
  return start < 0 ? undefined : { start, end: endOfName(line, start) }
}

/** Whether a message with no sum only says who works for the client that was just spoken of. */
export function isOnStaff(said: Said): boolean {
  const [role] = said.scene.change?.intent === 'addLead' && !said.has('amount') ? everywhere(said, STAFF) : []
  return Boolean(role && !/^(?:client|company|name)$/.test(role.word('role')))
}

export function clientIn(said: Said): string | undefined {
  const range = isOnStaff(said) ? undefined : clientRange(said)
  // A client who is named before a list is that of all its items.
  const list = said.captures.find(({ name }) => name === 'title')
  return range && range.end <= (list?.start ?? range.end) ? capitalised(Line.written(said.line, range)) : undefined
}

/** The work that a lead is for. A capture called `loose` merely could be it, so a likelier phrase is looked for. */
export function workIn(said: Said, name: string): string | undefined {
  const { line, scene } = said
  if (isOnStaff(said)) return undefined
  // In "save it as a lead", the word is no name.
  const typed = /^(?:new )?(?:lead|maybe|prospect)$/.test(said.word(name)) ? undefined : said.thing(name)
  const isFirm = typed && !said.has('loose') && !(DEALINGS.test(said.word(name)) && said.has('client'))
  if (isFirm || scene.amended || !(said.has(name) || said.has('client'))) return typed
  const client = clientRange(said)
  const isWork = (one: Said): boolean => {
    const { start = 0, end = 0 } = one.range('work') ?? {}
    const isClient = client && start < client.end && end > client.start
    const isFramed = SOURCE.test(wordsBefore(line, start)) || line.tokens[end]?.word === "'s"
    const isDealing = DEALINGS.test(line.tokens[end - 1]?.word ?? '')
    return !isClient && !isDealing && !(client && isFramed) && !terms.date?.(line, start)[0]
  }
  return WORK.flatMap((pattern) => everywhere(said, pattern))
    .find(isWork)
    ?.thing('work')
}
