import * as Money from '../../../../shared/money.ts'
import * as Line from '../../intent/grammar/line.ts'
import { Question } from '../../intent/grammar/question.ts'
import { Said } from '../../intent/grammar/said.ts'
import { nameOf, Party } from '../../intent/party.ts'
import { stems } from '../../intent/remembered.ts'
import { day } from '../words.ts'

// An amount that is given by an earlier payment: "the same as last month", "the usual".

/** Whether a payment was made when the owner says: "last month", "last week". */
function isInPeriod(said: Said, date: string): boolean {
  const [words, { today }] = [said.word('past'), said]
  if (words.endsWith('today')) return date === today.toString()
  if (words.endsWith('month')) return date.startsWith(today.subtract({ months: 1 }).toPlainYearMonth().toString())
  if (!words.endsWith('week')) return true
  const monday = today.subtract({ days: today.dayOfWeek - 1 })
  return date >= monday.subtract({ weeks: 1 }).toString() && date < monday.toString()
}

const THAT_SUM =
  /\b(?:pay|send|give|set|schedule|automate|have)(?: \S+)? (?:it|that|the same)(?: amount| much)?(?= (?:up|to|go|again|every|each|monthly|weekly|on|now|for)\b| [,.!?]|$)/

/** The figure that the last answer gave, if an order points at it: "set that up monthly", "send her the same again". */
export function lastShown({ line, scene: { last, shown, amended } }: Said): string | undefined {
  const gaveOne = /^(?:history|paymentStatus|why|convert)$/.test(last?.intent ?? '') && !amended
  return gaveOne && Number(shown?.amount) > 0 && THAT_SUM.test(Line.words(line)) ? shown?.amount : undefined
}

/** The latest payment to the payee, or for the thing that was named. */
export function lastPaid(said: Said): { amount: string; words: string } {
  const { amended, lastParty, figures } = said.scene
  // "What I sent Bob" goes by Bob's payment, and leaves "her" to mean the payee.
  const like = new Said(said.line, said.captures, { ...said.scene }).partyIfAny('like')
  const named = like ?? said.partyIfAny() ?? Party.safeParse(amended?.payee).data
  // With nobody named, "pay rent" goes by what it is for.
  const what = said.word('what') || (named ? '' : said.word('memo') || String(amended?.memo ?? ''))
  const payee = named ?? (what ? undefined : lastParty)
  const holds = (note: string, words: string): boolean => stems(words).every((word) => stems(note).includes(word))
  const theirs = (figures?.paid ?? []).filter(({ party, note }) =>
    payee && party && 'address' in payee ? party === payee.address : !payee || holds(note, nameOf(payee)),
  )
  const fitting = theirs.filter(({ note, date }) => (payee || what) && holds(note, what) && isInPeriod(said, date))
  const forSame = fitting.filter(({ note }) => holds(note, said.word('memo')))
  const [found, previous] = forSame[0] ? forSame : fitting
  const which = `${payee ? ` to ${nameOf(payee)}` : ''}${what ? ` for ${what}` : ''}`
  const period = /last (?:month|week)$/.exec(said.word('past'))?.[0]
  // With no payments at hand, it may be that none were looked up.
  if (
    !figures?.paid[0] &&
    !period &&
    !/time|usual|always|before|earlier|month|week/.test(said.word('past') + said.word('regular'))
  )
    throw new Question('How much is it, in USDC?')
  if (!found)
    throw new Question(
      `I find no ${period ? `payment${which} ${period}` : `earlier payment${which}`} to go by. How much, in USDC?`,
    )
  if (previous && previous.amount !== found.amount && (period || /usual|always/.test(said.word('past'))))
    throw new Question(
      `You paid ${Money.usdc(found.amount)}${which}, and ${Money.usdc(previous.amount)} before that. How much this time?`,
    )
  // It names the payee, and so stays true if a correction gives the amount to someone else.
  return { amount: found.amount, words: `as paid${which} on ${day(Date.parse(found.date), 'UTC')}` }
}
