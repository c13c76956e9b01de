import * as f from '../../../../shared/api/fields.ts'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { describeFreeze, stoppingOf } from '../../../actions/freeze.ts'
import { snapshotOf } from '../../../actions/snapshot.ts'
import { changeIn } from '../../../memory/change.ts'
import * as Memories from '../../../memory/memories.ts'
import { examples } from '../../intent/examples/index.ts'
import { Question } from '../../intent/grammar/question.ts'
import type { Said } from '../../intent/grammar/said.ts'
import { HandOver } from '../../intent/intent.ts'
import * as Slot from '../../intent/slot.ts'
import { change, changing } from '../changes.ts'
import { type Acting, define, type Outcome, type Turn } from '../definition.ts'
import { merge } from '../reply.ts'
import { lastPaused, pausedInstead } from './agents/which.ts'

/** The words of the button that freezes. They are an exact pattern, so one tap does it. */
export const FREEZE = 'Freeze'

const ALL =
  '([all] [my|the] (payments|spending|transfers|money|funds)|(my|the) [bank] (vault|account|wallet)|vault|account|everything)'
const MEMORY = '[your|my|the] memory'

const FOR_A_WHILE = /\b(?:until|till?|for (?:the|a|an|\d+) \w+|tonight|overnight)\b/i

/** A freeze takes no slots, so that nothing can hold it up. An end that was asked for is answered all the same. */
function noTimer({ text }: Turn): string {
  return FOR_A_WHILE.test(text) ? ' A freeze has no timer: it lasts until you unfreeze.' : ''
}

function freezeNow(turn: Acting): Promise<Outcome> {
  return turn.once(async (tx) => {
    await changeIn(turn.context, tx, [Kinds.change('freeze', '', {})], { via: 'chat', words: turn.text })
    return { reply: (await describeFreeze(tx)) + noTimer(turn), prompts: ['unfreeze'] }
  })
}

export const freeze = define({
  name: 'freeze',
  kind: 'change',
  help: { group: 'Safety', label: FREEZE, say: 'freeze' },
  examples: examples.freeze,
  shownBy: 'isFrozen',
  slots: {},
  patterns: [
    `[yes|yeah|yep] (freeze|lock [down]) [${ALL}|it [all]] [down]|lock it down`,
    // "It" may be a schedule or an agent.
    `pause [${ALL}|it all|(unsure: it)]`,
    `(stop|halt|block|suspend|(unsure: hold)) ${ALL}`,
    '(unsure: stop (paying|sending [money]) [everyone|anyone])',
    'emergency stop|panic|kill switch',
    `put a (freeze|hold|block) on ${ALL}`,
  ],
  urgent: true,
  // After talk of the vault, or of money that has left it, there is nothing narrower to stop.
  pointsAt: ({ help, check }, { stage, frames }) =>
    /^(?:Safety|Vault)$/.test(help.group) ||
    ((help.group === 'Questions' || (check !== undefined && stage === 'done')) &&
      frames.every(({ slots: { agent, when = 'now' } }) => !agent && when === 'now')),
  resolve: () => change('freeze', '', {}),
  describe: (turn) => ({
    summary: 'Freeze all payments?',
    reply: `One tap stops all payments, yours and your agents’. Unfreezing takes your wallet.${noTimer(turn)}`,
  }),
  act: freezeNow,
})

const NEXT_STEPS =
  'look through Activity, revoke any agent that you doubt, and sign out everywhere in Settings. I can’t reverse a payment that is already on the chain.'

async function isFrozen(at: Turn['at']): Promise<boolean> {
  return Boolean((await Memories.get(at, 'freeze')) ?? (await snapshotOf(at))?.paused)
}

export const reportFraud = define({
  name: 'reportFraud',
  kind: 'change',
  help: { group: 'Safety', label: 'Report fraud', say: 'I think I’ve been hacked' },
  examples: examples.reportFraud,
  shownBy: 'isFrozen',
  slots: {},
  // It is a report and no order, so the freeze is always offered and never assumed.
  patterns: ['(unsure: report [a] (fraud|scam|theft))'],
  resolve: () => change('freeze', '', {}),
  async describe({ at }) {
    if (!(await isFrozen(at)))
      return { summary: 'Freeze all payments?', reply: `Freeze first: one tap stops all payments. Then ${NEXT_STEPS}` }
    // The card stays, since a second freeze takes back an unfreeze that is signed and not yet sent.
    const state = (await stoppingOf(at))
      ? `You already froze payments. ${await describeFreeze(at)}`
      : 'Payments are already stopped.'
    return { summary: 'Keep all payments frozen?', reply: `${state} Now ${NEXT_STEPS}` }
  },
  act: freezeNow,
})

/** A paused vault takes the owner's `unpause`. A freeze that never reached the vault takes a signature. */
export const unfreeze = define({
  name: 'unfreeze',
  kind: 'unfreeze',
  help: { group: 'Safety', label: 'Unfreeze', say: 'unfreeze' },
  examples: examples.unfreeze,
  shownBy: 'isFrozen',
  slots: { bare: Slot.flag() },
  sequels: [
    {
      after: ['freeze', 'reportFraud', 'isFrozen'],
      pattern: '(turn|switch|put) (it|them) back on|undo (it|that)|lift it',
      carry: () => ({}),
    },
  ],
  patterns: [
    `(unfreeze|unlock|thaw) [${ALL}|it]|unpause ${ALL}`,
    `(resume|unblock) ${ALL}`,
    '(bare: resume|unpause [it])',
    '(lift|end|remove|undo) the freeze',
  ],
  resolve: ({ bare }, scene) =>
    bare && lastPaused(scene) ? new HandOver('resumeAgent', { agent: lastPaused(scene) }) : {},
  async describe({ at }) {
    if (await isFrozen(at)) return { summary: 'Unfreeze payments?' }
    throw new Question('Payments aren’t frozen, so there is nothing to turn back on.')
  },
  act: (turn) =>
    turn.once(async (tx) => {
      const vault = await snapshotOf(tx)
      const flagged = await Memories.get(tx, 'freeze')
      if (!vault?.paused && !flagged)
        return merge([{ reply: 'Payments aren’t frozen.' }, await pausedInstead({ ...turn, at: tx })])
      const pausing = await tx.sql
        .selectFrom('calls')
        .select('id')
        .where('status', 'in', ['queued', 'signed'])
        .where((eb) => eb.and({ owner: tx.owner, urgent: 1 }))
        .executeTakeFirst()
      if (vault?.paused || (pausing && turn.context.chain.agent))
        return { reply: 'Only your wallet can unfreeze the vault. Confirm it there.', prompts: ['unfreeze'] }
      const { proposals } = await changeIn(turn.context, tx, [Kinds.change('freeze', '', null)], { via: 'chat' })
      return { reply: 'Unfreezing needs your signature.', proposals: proposals.map(({ id }) => id) }
    }),
})

export const switchMemory = define({
  ...changing,
  name: 'switchMemory',
  help: { group: 'Settings', label: 'Turn memory on or off', say: 'memory off' },
  examples: examples.switchMemory,
  slots: {
    to: Slot.required(
      Slot.choice({ off: 'off|disable|pause|stop|do not|quit', on: 'on|enable|resume|start|again' }),
      'Should memory be on or off?',
    ),
  },
  sequels: [{ after: ['switchMemory'], pattern: '(turn|switch) it [back] (to: on|off)', carry: () => ({}) }],
  patterns: [
    `[turn|switch] ${MEMORY} [back] (to: on|off)`,
    `((turn|switch) [back] (to: on|off)|(to: disable|pause|enable|resume)) ${MEMORY}`,
    '(to: stop|start) remembering [things|again]',
  ],
  resolve: ({ to }) => change('memoryOff', '', to === 'off' ? {} : null),
})

export const wipe = define({
  ...changing,
  name: 'wipe',
  help: { group: 'Settings', label: 'Wipe my memory', say: 'forget everything' },
  examples: examples.wipe,
  slots: {},
  patterns: [
    `(wipe|erase|clear|reset|delete) [all] (${MEMORY}|[my|your] (memories|data))`,
    '(forget|wipe|erase) everything [about me|you know [about me]]',
    'wipe|forget me',
  ],
  resolve: () => change('wipe', '', {}),
})

function zoneOf(said: Said): string | undefined {
  const wanted = said.text('zone').toLowerCase().replaceAll(' ', '_')
  if (!wanted) return undefined
  const zone = ['UTC', ...Intl.supportedValuesOf('timeZone')].find((name) =>
    `/${name.toLowerCase()}`.endsWith(`/${wanted}`),
  )
  if (zone ?? wanted.includes('/')) return zone ?? said.text('zone')
  throw new Question('I don’t know that time zone. Give its city or its name, such as “Europe/Lisbon”.')
}

export const setTimeZone = define({
  ...changing,
  name: 'setTimeZone',
  help: { group: 'Settings', label: 'Set my time zone', say: 'my time zone is Lisbon' },
  examples: examples.setTimeZone,
  shownBy: 'recall',
  slots: {
    zone: Slot.required(
      Slot.custom({
        schema: f.text(100),
        read: zoneOf,
        find: ['(@: {name} / {name})', '(to|in|on|is|use) (@: [new] {noun})'],
        answer: '{@:phrase}',
      }),
      'Which time zone? Give its city, such as “Lisbon”.',
    ),
  },
  patterns: ['[set|change] [my|the] (time zone|timezone) (is|to|:) {zone:phrase}'],
  resolve: ({ zone }) => change('timeZone', '', { name: zone }),
})
