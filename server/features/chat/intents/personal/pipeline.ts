import * as Dates from '../../../../../shared/dates.ts'
import type { Value } from '../../../../../shared/kinds/index.ts'
import * as Money from '../../../../../shared/money.ts'
import { counted } from '../../../../../shared/words.ts'
import * as Memories from '../../../../memory/memories.ts'
import type { Turn } from '../../definition.ts'
import { latestDrafts } from '../coming/ahead.ts'
import { describeLeftOut, isLeftOut } from '../coming/without.ts'
import { MAX_LISTED } from './goal-words.ts'

/**
 * The leads with their total, as the open drafts would leave them, and those that are due `by` a date. Undefined if
 * there is no draft, no date and nothing to leave out.
 */
export async function describeLeads(
  turn: Turn,
  by: string | undefined,
  without: string | undefined,
): Promise<string | undefined> {
  const drafts = await latestDrafts(turn, ['lead'])
  if (!drafts[0] && !by && !without) return undefined
  const stored = (await Memories.list(turn.at, ['lead'])).filter(
    (one) => !drafts.some(({ subject }) => subject === one.subject),
  )
  const leads = [
    ...stored.map(({ value }) => ({ ...value, isDraft: false })),
    ...drafts.map(({ value }) => ({ ...(value as Value<'lead'>), isDraft: true })),
  ].filter(({ name }) => !isLeftOut(name, without))
  if (!leads[0]) return without && `You have no open lead apart from “${without}”.`
  const summed = (some: typeof leads): string => {
    const worth = Money.sum(some.map(({ amount = '0' }) => Money.from(amount)))
    return `${counted(some.length, 'open lead')}${worth > 0n ? `, worth ${Money.usdc(worth)} in all` : ''}`
  }
  const kept = leads.filter(({ isDraft }) => !isDraft)
  const lines = leads
    .slice(0, MAX_LISTED)
    .map(
      ({ name, amount, deadline, isDraft }) =>
        `• ${name}${amount ? `: ${Money.usdc(amount)}` : ''}${deadline ? `, due ${Dates.format(deadline)}` : ''}.${isDraft ? ' Still a draft.' : ''}`,
    )
  const due = leads.filter(({ deadline }) => by && deadline && deadline <= by)
  return [
    ...describeLeftOut(without),
    by && `Due by ${Dates.format(by)}: ${due[0] ? summed(due) : 'no lead that has a date'}.`,
    drafts[0]
      ? `${kept[0] ? `You have ${summed(kept)}. ` : ''}Counting drafts, you would have ${summed(leads)}:`
      : `${by ? 'Whatever their dates, you' : 'You'} have ${summed(leads)}:`,
    ...lines,
    drafts[0] && 'A draft is kept only once you tap Confirm, and no lead counts as money until it is paid.',
  ]
    .filter(Boolean)
    .join('\n')
}
