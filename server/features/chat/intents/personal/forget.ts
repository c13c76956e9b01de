import { examples } from '../../../intent/examples/index.ts'
import { Question } from '../../../intent/grammar/question.ts'
import { HandOver } from '../../../intent/intent.ts'
import { stems, theOne } from '../../../intent/remembered.ts'
import * as Slot from '../../../intent/slot.ts'
import { type Changes, changing, PERSONAL } from '../../changes.ts'
import { define } from '../../definition.ts'
import { personIn } from '../debts/context.ts'
import { REMOVE } from '../phrases.ts'

const SAYING = '(what i (said|told you) about|[the|my] (note|lead|habit|preference|one) (about|on|for))'

export const forget = define({
  ...changing,
  name: 'forget',
  help: { group: 'About you', label: 'Forget something', say: 'forget what I said about rent' },
  examples: examples.forget,
  shownBy: 'recall',
  slots: {
    about: {
      ...Slot.text(['(about|on|for) [my|the] {@:topic}', '{@:noun}', '(my|the|that|a|i) {@:topic}']),
      // What follows a comma is a reason. It may also be part of a note, which goes as a whole.
      read(said, name) {
        const [about, reason] = said.thing(name)?.split(/, | (?:because|since|cos) /i) ?? []
        said.unsure ||= reason !== undefined
        return about
      },
    } satisfies Slot.Slot<string>,
    waives: Slot.custom({ ...Slot.flag(), read: ({ line }) => /\bforget about it\b/i.test(line.text) || undefined }),
    dismisses: Slot.custom({
      ...Slot.flag(),
      read: ({ line }) => /\bforget (?:it|that)[,.]/i.test(line.text) || undefined,
    }),
  },
  patterns: [`(forget [about|that|${SAYING}]|(unsure: ${REMOVE}) ${SAYING}) {about:words}`],
  sequels: [
    {
      after: ['note', 'preference', 'recall'],
      pattern: `${REMOVE} (that|this|the) [last] (note|preference)`,
      carry: ({ note, said, about }) => ({ about: note ?? said ?? about }),
    },
    { after: ['note'], pattern: 'forget (that|it)', carry: ({ note }) => (note ? { about: note } : undefined) },
  ],
  // "Forget about Lisbon" may only change the subject, even as a first message.
  needsTap: async ({ text }, { changes }) => /\bforget about\b/i.test(text) && changes[0]?.kind === 'goal',
  resolve({ about = '', dismisses, waives }, scene): Changes | HandOver {
    // "Forget it, leave it as it was" takes back what waits.
    if (dismisses && !stems(about)[0] && scene.change?.stage === 'waiting') return new HandOver('cancel', {})
    const wanted = about
      .replace(/^i['’]?m /i, '')
      .replace(/\b(?:lead|note|preference|habit|memory|what i said|bit|part|thing|stuff)$/i, '')
      .replace(/^(?:job|what i do|where i work)$/i, 'work')
      .replace(/^where i live$/i, 'home')
    // Straight after a debt is noted, "forget about it" lets it go.
    const debt =
      /^(?:owedToMe|iOwe)$/.test(scene.change?.intent ?? '') && scene.change?.stage === 'done' && scene.change
    const who = debt && waives && personIn(debt.frames.at(-1)?.slots ?? {})
    if (who && stems(wanted).every((word) => stems(String(who)).includes(word)))
      return new HandOver('forgiveDebt', { who, direction: debt.intent === 'iOwe' ? 'out' : 'in' })
    if (!stems(wanted)[0]) throw new Question('What should I forget? Name it, or say “forget everything”.')
    const { kind, subject } = theOne(scene, PERSONAL, wanted, `I remember nothing about “${about}”.`)
    return { changes: [{ kind, subject, value: null }] }
  },
})
