import { expect, it } from 'vitest'
import { say } from '../../../../testing/reader.ts'

const memories = [
  { kind: 'agent', subject: 'c', value: { name: 'Claude', perDay: '50', perPayment: '20' } },
  { kind: 'limit', subject: '', value: { amount: '150' } },
] as const

it.each([
  ['i only want it to buy papers for my thesis, 10 a month max', { perMonth: '10' }],
  ['and anything above 10 should come to me first', { perPayment: '10' }],
])('after an agent, "%s" limits the agent', (text, patch) => {
  expect(say(['is Claude connected', text], memories).intents).toMatchObject([
    { intent: 'limitAgent', certainty: 'guess', patch },
  ])
})

it('leaves the owner’s own limit to the owner', () => {
  expect(say(['is Claude connected', 'and set my limit to 80'], memories).intents).toMatchObject([
    { intent: 'setLimit' },
  ])
})

it.each([
  'spend at most 300 a month on everyone apart from Bob',
  'set the limit to 300 for everyone except Bob',
  'no limit for anyone except Bob',
  'pause all agents except Claude',
  'block everyone except Bob',
  'trust everyone except Bob',
  'remove all contacts except Bob',
  'reject all except Bob',
])('"%s" is not done to the exception', (text) => {
  expect(say(text, memories).intents).toMatchObject([
    { kind: 'refuse', message: expect.stringContaining('can’t leave') },
  ])
})

it('removes no rule that is to be kept', () => {
  expect(say('drop the night rule, keep the cap', memories).intents).toMatchObject([{ kind: 'clarify' }])
})

it.each([
  [['give Claude 35 a week for api credits'], { perDay: '5' }],
  [['is Claude connected', 'give it 25 a week for api credits', 'make it 14'], { perDay: '2' }],
  [['give Claude 10 bucks a day for my hackathon project'], { perDay: '10' }],
])('drafts an agent’s budget for the day from %j', (messages, patch) => {
  expect(say(messages, memories).intents[0]).toMatchObject({ intent: 'limitAgent', certainty: 'guess', patch })
})

it('never takes the figure that is complained of for the new limit', () => {
  expect(say('150 is too high for no signature', memories).intents).toMatchObject([{ kind: 'clarify' }])
  expect(say('150 feels high, make me sign for anything over 100', memories).intents).toMatchObject([
    { changes: [{ kind: 'limit', value: { amount: '100' } }] },
  ])
})

it('raises no limit where a hard cap is asked for', () => {
  expect(say('can you put a hard cap so nothing over 1000 ever goes out', memories).intents).toMatchObject([
    { kind: 'clarify', message: expect.stringContaining('changed nothing') },
  ])
})

it('drafts a budget for what was just asked about', () => {
  expect(say(['how much do i spend on coffee', 'cap me at 30 a month']).intents).toMatchObject([
    { certainty: 'guess', changes: [{ kind: 'categoryBudget', subject: 'coffee' }] },
  ])
})

it('makes no budget of a rate that is only the reason', () => {
  const { intents } = say(['what is my limit', 'i pay my crew 200 a day so thats annoying. raise it to 250'], memories)
  expect(intents).toMatchObject([{ changes: [{ kind: 'limit', value: { amount: '250' } }] }])
})

it.each(['I spend less than 50 a day', 'keep 50', 'send only 40', 'lower my limit 50', 'raise my limit to 50'])(
  'sets no rule without a tap for "%s"',
  (text) => {
    expect(say(text, memories).intents).toMatchObject([{ certainty: 'guess' }])
  },
)

it('asks whether a limit is raised by a figure or to it', () => {
  expect(say('raise my limit 50', memories).intents).toMatchObject([{ kind: 'clarify' }])
})

it.each([
  ['Claude should only be able to pay Alice', 'and no more than 10 at a time', { patch: { perPayment: '10' } }],
  ['pause Claude', 'turn it back on with 10 a day', { patch: { perDay: '10' }, resumes: true }],
  ['add an agent called scout', 'it gets 5 per payment and 40 a month', { name: 'Scout', perPayment: '5' }],
])('after "%s", "%s" is for that agent', (first, text, args) => {
  expect(say([first, text], memories).intents).toMatchObject([{ certainty: 'guess', ...args }])
})

it.each([[['cap my AI spend at 100 a month']], [['whats my fun budget', 'make one then, 100 a month']]])(
  'budgets for the category of %j',
  (messages) => {
    expect(say(messages, memories).intents).toMatchObject([{ intent: 'setCategoryBudget' }])
  },
)

it('gives an agent that must always ask the least limit that it can have', () => {
  const [draft, remark] = say(['is Claude connected', 'have it ask me before every payment'], memories).intents
  expect(draft).toMatchObject({ intent: 'limitAgent', certainty: 'guess', patch: { perPayment: '0.01' } })
  expect(remark?.message).toContain('0.01 or less can still go without asking')
})

it('gives "its budget" to the agent that was about to be revoked', () => {
  const [draft] = say(['revoke claude’s access entirely', 'no, just set its daily budget to 5'], memories).intents
  expect(draft).toMatchObject({ intent: 'limitAgent', certainty: 'guess', patch: { perDay: '5' } })
})
