import { examples } from '../../intent/examples/index.ts'
import { openFrame } from '../../intent/follow-up.ts'
import * as Frame from '../../intent/frame.ts'
import type { Understood } from '../../intent/intent.ts'
import { named as intentNamed } from '../../intent/request.ts'
import * as Slot from '../../intent/slot.ts'
import { answerNudge } from '../after-turn.ts'
import { carryOut } from '../carry-out.ts'
import { define, type Outcome, type Turn } from '../definition.ts'
import * as Drafts from '../drafts.ts'
import { merge } from '../reply.ts'
import { refusal } from '../steps.ts'
import { stillWaiting } from '../still-waiting.ts'
import { GO } from './phrases.ts'

/** A yes or a no answers a nudge only if the last reply left nothing else that it could mean. */
export async function toNudge(turn: Turn, understood: Understood): Promise<Outcome | undefined> {
  const { drafts, payments, proposals } = turn.before
  return drafts.length + payments.length === 0 && proposals.length <= 1 ? answerNudge(turn, understood) : undefined
}

const TAP_ONE = 'To be sure, tap Confirm on the draft that you mean.'

/** After a question in between, a yes may answer something else. The draft is shown again, so that the next is about it. */
async function showAgain(turn: Turn): Promise<Outcome | undefined> {
  const { at, unfinished } = turn
  const waiting = (await Drafts.open(at)).filter(({ id }) => unfinished?.cards?.drafts.includes(id))
  if (!waiting[0]) return undefined
  return {
    reply: `${await stillWaiting(turn)}\nIf you mean that, you can also say “yes” again.`,
    drafts: waiting.map(Drafts.present),
  }
}

/** What people put after a yes. Only "send" and "pay" agree to a payment: "yes, log it" asks for no money to move. */
const DO_IT =
  '((paying: pay|send (him|her|them))|send|(unpaying: save|add|update|change|log|record|mark|note|track|create|set|schedule|block|lock)) [it|that|him|her|them] [up]'

/** "Yes" is as good as a tap, but only in so many words, and only when there is one thing that it can mean. */
export const confirm = define({
  name: 'confirm',
  kind: 'confirm',
  help: { group: 'Talk', label: 'Yes', say: 'yes' },
  examples: examples.confirm,
  slots: { urging: Slot.flag('go|do|send|pay'), paying: Slot.flag(), unpaying: Slot.flag() },
  patterns: [
    `(yes|yeah|yep|yup|y|yea|ya) [,] [[please] do [it|that]|confirm|go (ahead|for it)|[that is] (right|correct|it|fine|the one)|i am sure|${DO_IT}]|confirm [it|that]|confirmed|do it|go ahead|that is (right|correct)|correct`,
    `(unsure: ok|sure|fine|alright|sounds good|si|oui|ja|👍|(urging: ${GO}))`,
  ],
  resolve(slots, { last }, intents) {
    const intent = last && intentNamed(intents, last.intent)
    const frame = intent && openFrame(intent, last)
    return { ...slots, question: frame && Frame.obstacle(intent, frame)?.message }
  },
  async respond(turn, { urging, paying, unpaying, question }, understood) {
    const nudged = await toNudge(turn, understood)
    if (nudged) return nudged
    const { drafts, confirmed = [], payments, proposals } = turn.before
    const exact = understood.certainty === 'exact'
    const latest = confirmed.at(-1)
    if (!drafts[0] && latest && exact) {
      // The dialogue counts a yes even where it was turned down for fitting several drafts.
      if ((await Drafts.get(turn.at, latest)).status === 'open') return { reply: TAP_ONE }
      return merge([{ reply: 'You had already confirmed that.' }, await carryOut(turn, latest)])
    }
    if (!drafts[0] && (payments[0] ?? proposals[0]))
      return { reply: 'That takes your wallet’s signature, so use the button on its card.', payments, proposals }
    if (!drafts[0]) {
      if (question) return { reply: `I still need one thing. ${question}` }
      const again = exact && (await showAgain(turn))
      if (again) return again
      const none =
        exact || urging || /\bye(?:s|ah|p)\b/i.test(turn.text)
          ? 'There’s no draft waiting for a yes, so nothing more was done.'
          : 'Okay.'
      return { reply: (await stillWaiting(turn)) ?? none }
    }
    const contents = await Promise.all(drafts.map(async (id) => (await Drafts.get(turn.at, id)).content))
    // "Yes, but later" has changed nothing, and the next yes must not be given in the belief that it has.
    const asItStands = `That takes it as it stands: ${contents.map(({ card }) => `“${card.summary}”`).join(' ')}`
    if (!exact)
      return {
        reply: `To be sure, say “yes” or tap Confirm. ${asItStands} For anything else, tell me the change.`,
        suggestions: ['Yes', 'No'],
      }
    const kinds = new Set(contents.map(({ intent }) => intent.kind))
    if (unpaying && kinds.has('pay')) return { reply: 'That draft would pay now. If you mean that, tap Confirm on it.' }
    if (paying && !kinds.has('pay') && !kinds.has('schedule'))
      return { reply: 'That draft pays nobody. If you mean it all the same, tap Confirm on it.' }
    if (kinds.size > 1) return { reply: TAP_ONE }
    const outcomes = []
    // One that is turned down must not hide what the others did.
    for (const id of drafts) outcomes.push(await carryOut(turn, id).catch(refusal))
    return merge(outcomes)
  },
})
