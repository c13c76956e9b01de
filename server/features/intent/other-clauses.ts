import * as Line from './grammar/line.ts'
import type { Help } from './intent.ts'
import type { Request } from './request.ts'

// One clause of a message can qualify another: "pay Dana 100, hold back 20". Each alone would be exact.

/** Beside a change, each of these may disown it, or only suppose it. */
const DOUBTS = /^(?:cancel|undo|delete|afford)$/

/** Changes under any other heading, such as a preference or a withdrawal, may be said of the order itself. */
const OWN_BUSINESS: Help['group'][] = [
  'Paying',
  'Schedules',
  'Rules',
  'Payees',
  'Safety',
  'Ledger and goals',
  'Debts',
  'Agents',
]
const SHOWS = /^(?:history|income|listRules)$/

function isRule({ intent }: Request): boolean {
  return intent.help.group === 'Rules'
}

/** Whether a rule beside this request may be meant for it alone: "pay Dana 20 a week, max 100 a month". */
function takesLimits({ intent, frames }: Request): boolean {
  return (
    intent.help.group === 'Agents' ||
    /^(?:schedule|setCategoryBudget)$/.test(intent.name) ||
    frames.some(({ slots }) => slots.when)
  )
}

/** The amounts, names and addresses that a request holds, wherever in its slots they are. */
function valuesOf(value: unknown): string[] {
  if (typeof value === 'string') return [value.toLowerCase()]
  return typeof value === 'object' && value ? Object.values(value).flatMap(valuesOf) : []
}

/** Whether a rule is called one, as it is in "set my limit to 200" and is not in "40 at a time". */
function isNamedRule(line: Line.Line, { ranges = [] }: Request): boolean {
  return ranges.some((range) => /\b(?:limit|budget|reserve)\b/.test(Line.words(line, range)))
}

/** Whether a request is known to have no bearing on an order in the same message. */
function isApart(line: Line.Line, other: Request, order: Request, comesFirst: boolean): boolean {
  const { intent, frames } = other
  if (/^(?:greeting|thanks|balance)$/.test(intent.kind)) return true
  if (intent.kind === 'confirm') return comesFirst
  // Words that were only guessed at may say anything: "I'd rather wait till Friday".
  if (other.guess) return false
  const isPlainQuestion = !comesFirst && SHOWS.test(intent.name)
  if (!isPlainQuestion && !(intent.acts && OWN_BUSINESS.includes(intent.help.group))) return false
  // What comes first is done first, so the order is judged by it.
  if (comesFirst && intent.kind !== 'record') return true
  // "I paid 40 in cash" may be part of the same sum.
  if (intent.kind === 'record' && !frames.every(({ slots }) => slots.note && !/\bcash\b/i.test(String(slots.note))))
    return false
  if (/^(?:reject|approve|forget)/.test(intent.name)) return false
  if (isRule(other) && intent.acts) return isNamedRule(line, other)
  const own = valuesOf(order.frames.map(({ slots }) => [slots.payee, slots.amount]))
  const shares = valuesOf(frames.map(({ slots }) => slots)).some((value) => own.includes(value))
  return !shares && intent.help.group !== 'Safety'
}

/** Whether a list may correct itself: "pay Priya 42. Pay Priya 50", "pay Dana 40, uh, Raj 40". "And" makes it a list. */
function startsOver(line: Line.Line, { frames, ranges = [] }: Request): boolean {
  const payees = frames.flatMap(({ slots }) => JSON.stringify(slots.payee) ?? [])
  const within = Line.words(line, { start: ranges[0]?.start ?? 0, end: ranges.at(-1)?.end ?? 0 })
  const repeats = new Set(payees).size < payees.length && !/\band\b/.test(within)
  return frames.length > 1 && (repeats || /. (?:uh|um|hmm|well|oh|…|\. \.) /.test(within))
}

/** Whether the rest of its message may give a change another meaning than it has alone. */
export function restsOnOthers(line: Line.Line, request: Request, all: Request[]): boolean {
  const bearsOn = (other: Request, order: Request): boolean =>
    order.intent.kind === 'pay' && !isApart(line, other, order, all.indexOf(other) < all.indexOf(order))
  if (startsOver(line, request)) return true
  return all.some(
    (other) =>
      other.intent !== request.intent &&
      (DOUBTS.test(other.intent.kind) ||
        (isRule(request) && takesLimits(other)) ||
        bearsOn(other, request) ||
        bearsOn(request, other)),
  )
}
