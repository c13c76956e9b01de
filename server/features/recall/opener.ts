import type { Goal } from '../../../shared/api/ledger.ts'
import type { Recall } from '../../../shared/api/recall.ts'
import * as Calendar from '../../../shared/calendar.ts'
import type { Value } from '../../../shared/kinds/index.ts'
import * as Money from '../../../shared/money.ts'
import * as Goals from '../ledger/goals.ts'
import { overdueLead } from './missed.ts'

export const GREETING = 'Hello. Tell me whom to pay, a rule to keep, or what you are saving for.'
export const GREETING_WHILE_OFF = 'Hello. Memory is off, so every payment waits for you.'

/** A lead is mentioned from this many days before it is due. */
const LEAD_DAYS = 7

export type Known = {
  today: string
  name?: string | undefined
  goal?: Goal | undefined
  habit?: string | undefined
  /** A nudge quotes its habit, so if there are any they are shown instead of `habit`. */
  nudges: string[]
  leads: Value<'lead'>[]
  moved: NonNullable<Recall['moved']>
  /** A sentence about a scheduled payment that was denied. */
  denied?: string | undefined
  merges: number
  waiting: number
}

function whatMoved({ income, spent, since }: Known['moved']): string | undefined {
  const parts = [income !== '0' && `${Money.usdc(income)} came in`, spent !== '0' && `${Money.usdc(spent)} went out`]
  const said = parts.filter(Boolean).join(' and ')
  if (since === null) return said ? `So far, ${said}.` : undefined
  return said ? `Since your last visit, ${said}.` : 'No money has moved since your last visit.'
}

function nextLead({ leads, today }: Known): string | undefined {
  const [lead] = leads
    .map(({ name, deadline }) => ({ name, days: deadline ? Calendar.daysBetween(today, deadline) : -1 }))
    .filter(({ days }) => days >= 0 && days <= LEAD_DAYS)
    .sort((a, b) => a.days - b.days)
  return lead && `Due ${['today', 'tomorrow'][lead.days] ?? `in ${lead.days} days`}: ${lead.name}.`
}

/** The line that opens the chat for an owner of whom something is remembered. */
export function opener(known: Known): string {
  const { name, goal, habit, nudges, moved, waiting } = known
  return [
    name ? `Welcome back, ${name}.` : 'Welcome back.',
    known.denied,
    whatMoved(moved),
    goal && Goals.describe(goal),
    ...(nudges.length > 0 ? nudges : [habit && `I'm keeping in mind: “${habit}”.`]),
    nextLead(known),
    overdueLead(known.leads, known.today),
    known.merges > 0 && 'Some money may be in your ledger twice: the Money screen offers to merge it.',
    waiting > 0 && `${waiting === 1 ? 'One payment is' : `${waiting} payments are`} waiting for you.`,
  ]
    .filter(Boolean)
    .join(' ')
}
