import { get } from '../../actions/list.ts'
import type { Scope } from '../../journal/journal.ts'
import * as Proposals from '../../memory/proposals.ts'
import type { Cards } from '../intent/dialogue.ts'
import type { Understood } from '../intent/intent.ts'
import { named } from '../intent/request.ts'
import type { Done, Turn } from './definition.ts'
import * as Drafts from './drafts.ts'
import { definitionOf } from './steps.ts'

export async function describeOpen(at: Scope, cards: Partial<Cards> = {}, said = ''): Promise<string | undefined> {
  const { drafts = [], payments = [], proposals = [] } = cards
  const rows = await Promise.all(drafts.map((id) => Drafts.get(at, id)))
  const open = rows.filter(({ status }) => status === 'open').map(({ content }) => `“${content.card.summary}”`)
  const unsaid = open.filter((summary) => !said.includes(summary))
  if (open[0]) return unsaid[0] && `${Drafts.STILL_A_DRAFT} ${unsaid.join(' ')}`
  const held = await Promise.all(payments.map((id) => get(at, id)))
  if (held.some(({ status }) => status === 'held'))
    return 'That payment is still waiting, and goes only once you sign it on its card.'
  const unsigned = proposals[0] && (await Proposals.open(at)).some(({ id }) => proposals.includes(id))
  return unsigned
    ? 'What you asked for before is still unsigned, and counts only once you sign it on its card.'
    : undefined
}

/** Says what the conversation left unconfirmed or unsigned, less the drafts that `said` quotes. People often take that for done. */
export function stillWaiting({ at, unfinished }: Turn, said = ''): Promise<string | undefined> {
  return describeOpen(at, unfinished?.cards, said)
}

/** A correction drops only the cards of its own topic, and the last reply may have left others. */
export async function describeDropped(at: Scope, lastCards: Cards): Promise<string> {
  const rest = await describeOpen(at, lastCards)
  return rest ? `I dropped only part of what was waiting. ${rest}` : 'I dropped what was waiting.'
}

/** Whether a message that changed nothing is on the subject of what waits, or asks about money that it would move. */
export function mayTakeForDone(turn: Turn, asked: Understood[], done: Done[]): boolean {
  const waiting = named(turn.intents, turn.unfinished?.intent)
  if (!waiting || waiting.name === 'reportFraud' || done.some((one) => definitionOf(turn, one).acts)) return false
  const groups = [waiting.help.group, ...(waiting.check ? ['Schedules'] : [])]
  const movesMoney = /^(?:pay|record)$/.test(waiting.kind) && Boolean(turn.before.drafts[0])
  return asked.some(
    (one) =>
      (one.intent !== waiting.name &&
        !/^(?:cancel|waiting)$/.test(one.kind) &&
        groups.includes(definitionOf(turn, one).help.group)) ||
      // After a question in between, a bare "no" leaves a proposal as it was.
      (one.kind === 'cancel' && Boolean(turn.unfinished?.cards?.proposals[0]) && !turn.before.proposals[0]) ||
      (one.intent === 'unknown' && Boolean(turn.before.drafts[0])) ||
      (movesMoney && /^(?:history|summary|balance|waiting)$/.test(one.kind)) ||
      (waiting.check !== undefined && one.kind === 'why' && !turn.unfinished?.cards?.payments[0]),
  )
}
