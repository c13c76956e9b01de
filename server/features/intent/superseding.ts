import { list } from '../../../shared/words.ts'
import type { Context } from './context.ts'
import * as Dialogue from './dialogue.ts'
import * as Contacts from './grammar/contacts.ts'
import * as Line from './grammar/line.ts'
import { terms } from './grammar/terms.ts'
import type { Heard } from './heard.ts'
import type { Fault } from './intent.ts'
import { nameOf, Party } from './party.ts'
import { stems } from './remembered.ts'
import { obstacle, type Request } from './request.ts'

// Which of the things that wait a new request takes the place of.

/** Whether some names were given, and none is that of a payee of the topic. */
function areOthers(names: string[], { frames }: Dialogue.Topic): boolean {
  const payees = frames.flatMap(({ slots }) => payeeName(slots.payee))
  const words = payees.flatMap(stems)
  return Boolean(names[0] && payees[0]) && !names.flatMap(stems).some((word) => words.includes(word))
}

function payeeName(payee: unknown): string[] {
  const party = Party.safeParse(payee).data
  return party ? [nameOf(party)] : typeof payee === 'string' ? [payee] : []
}

/** Whether a request is "cancel that", which leaves no doubt that it means the last thing. */
function isOutright({ frames }: Request): boolean {
  return Boolean(frames[0]?.slots.outright)
}

/** Whether a refusal spares what waits: "don't cancel that", or "don't pay Bob" while only Alice's payment does. */
function spares(text: string, contacts: Party[], waiting: Dialogue.Topic): boolean {
  const whose = /\b(?:cancel|drop|reject|scrap) (\S+)['’]s\b/i.exec(text)?.slice(1) ?? []
  return (
    areOthers([...contacts.map(nameOf), ...whose], waiting) ||
    /(?:n['’]?t|\bnot) (?:cancel|drop|reject|scrap)\b/i.test(text)
  )
}

/**
 * The topic that a message disowns on its way to a new request. Its cards must not stay to be confirmed as well.
 * `heard` still holds the "no" or the "cancel that", which `kept` has lost.
 */
export function superseded(
  text: string,
  dialogue: Dialogue.Dialogue,
  { requests: heard, contacts = [] }: Heard,
  kept: Request[],
): Dialogue.Topic | undefined {
  const waiting = Dialogue.waitingTopic(dialogue)
  const cancelled = heard.flatMap(({ intent, frames }) =>
    intent.kind === 'cancel' ? payeeName(frames[0]?.slots.payee) : [],
  )
  if (!waiting || areOthers(cancelled, waiting)) return undefined
  const same = kept.filter(({ intent }) => intent.name === waiting.intent)
  const isCancelled = heard.some(isOutright) && kept.some(({ intent }) => intent.acts)
  if (isCancelled || (same.some(({ guess }) => guess) && /\binstead\b(?! of)/i.test(text))) return waiting
  // "No, pay Bob 5" and "don't pay her" are about it only if nothing came between.
  // "Yes, and pay Bob 5" takes nothing from Alice.
  const isOthers = areOthers(contacts.map(nameOf), waiting)
  const answers = isOthers ? /^cancel$/ : /^(?:confirm|cancel)$/
  // Nor do "no, pay Bob 5 as well" and "hold on, pay Bob 5 first".
  const isBeside = /\b(?:too|also|as well|first)\W*$/i.test(text)
  const onlyWaits = isOthers && Boolean(waiting.cards?.payments[0]) && /^\W*(?:wait|hold on)\b(?!\W+no\b)/i.test(text)
  const isAnswered = heard.some(({ intent }) => answers.test(intent.kind)) && !isBeside && !onlyWaits
  const isSpared = spares(text, contacts, waiting)
  const disowns = same.some((request) => (obstacle(request)?.code === 'NOT_AN_ORDER' ? !isSpared : isAnswered))
  return disowns && waiting === dialogue.last ? waiting : undefined
}

/** The contacts whose names a message holds, even as part of something else: "make Dana's 100". */
function namedIn(line: Line.Line): Party[] {
  return line.tokens.flatMap((_, start) =>
    (terms.known?.(line, start) ?? []).flatMap(
      ({ end }) => Contacts.find(Line.written(line, { start, end }), line.context.memories).fits,
    ),
  )
}

/** The question to ask where a correction names somebody else whose payment waits too, and so may be meant for that. */
export function whichToReplace(
  text: string,
  topic: Dialogue.Topic,
  { requests, contacts = [] }: Heard,
  context: Context,
): Fault | undefined {
  const { awaited = [] } = context
  const names = [...contacts, ...namedIn(Line.of(text, context))]
    .filter((one) => 'address' in one && awaited.includes(one.address))
    .map(nameOf)
  if (!/^(?:pay|schedule)$/.test(topic.intent) || !areOthers(names, topic) || requests.some(isOutright))
    return undefined
  const payees = list([...new Set([...topic.frames.flatMap(({ slots }) => payeeName(slots.payee)), ...names])])
  const message = `Payments to ${payees} are waiting, and I can’t tell which to replace, so I changed nothing. Drop that one on its card, and then tell me the new payment.`
  return { code: 'UNCLEAR', message }
}
