import type { Topic } from '../../../intent/dialogue.ts'
import type { Intent } from '../../../intent/intent.ts'
import { isScheduling } from './schedule.ts'

/** Whether a topic is a schedule that is in force, or a question about all of those. */
export function isOnSchedule(other: Intent, { stage, frames, cards }: Topic): boolean {
  if (other.kind !== 'schedules') return stage === 'done' && frames.some(({ slots }) => isScheduling(other, slots))
  // A change that was answered with "Which one?" waits too, but has no card.
  if (other.acts) return stage === 'done' || (cards !== undefined && !cards.drafts[0] && !cards.proposals[0])
  return !frames.some(({ slots }) => slots.payee)
}
