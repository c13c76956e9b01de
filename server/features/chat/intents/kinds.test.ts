import { describe, expect, it } from 'vitest'
import { answers, payments, pays } from '../../../testing/expected-readings.ts'
import { ALICE, BOB, contact, hear, reader, STRANGER, say } from '../../../testing/reader.ts'
import { read } from '../../intent/read.ts'
import { intents } from './index.ts'

const CLAUDE = {
  kind: 'agent',
  subject: '0'.repeat(16),
  value: { name: 'Claude', perPayment: '2', perDay: '20', expiresAt: 4e12 },
}
const changed = (kind, subject, value) => ({ kind: 'change', changes: [{ kind, subject, value }] })

describe('every definition', () => {
  it.each(intents.filter(({ help }) => help.group !== 'Talk'))('$name is started by its label', ({ name, help }) => {
    expect(hear(help.label, [CLAUDE]).dialogue.last?.intent ?? hear(help.label, [CLAUDE]).intents[0].intent).toBe(name)
  })

  it('has a name and a label of its own', () => {
    for (const pick of [({ name }) => name, ({ help }) => help.label])
      expect(new Set(intents.map(pick)).size).toBe(intents.length)
  })

  it.each(intents.filter(({ name }) => name !== 'unknown'))(
    '$name gives a sentence of help that is understood',
    ({ help }) => {
      expect(hear(help.say.replace('0x…', STRANGER), [CLAUDE]).intents[0].intent).not.toBe('unknown')
    },
  )
})

describe('follow-ups', () => {
  it.each([
    [
      ['pay Alice 50', 'and bob 30'],
      [BOB, '30'],
    ],
    [
      ['pay Alice 50 for lunch', 'same for Bob'],
      [BOB, '50'],
    ],
    [
      ['pay Alice 50', 'send her another 5'],
      [ALICE, '5'],
    ],
    [
      ['pay Alice 50', 'another 5'],
      [ALICE, '5'],
    ],
    [
      ['Alice 50', 'no i mean 70'],
      [ALICE, '70'],
    ],
    [
      ['Alice 50', 'sorry, 70 not 50'],
      [ALICE, '70'],
    ],
  ])('%j is a draft', (messages, order) => expect(say(messages).intents).toEqual(pays('guess', order)))

  it('take a correction at the end of other words', () => {
    expect(say(['Alice 700', 'too much, make it 600'])).toMatchObject({
      intents: pays('guess', [ALICE, '600']),
      corrects: true,
    })
  })

  it('take "now" for an answer to when', () => {
    expect(say(['pay Alice 48 for rent on payday', 'now']).intents).toMatchObject([{ kind: 'pay', certainty: 'guess' }])
  })

  it('keep a question a question, even with a draft open', () => {
    const { intents } = hear(['Alice 40', 'what did i pay alice in february', 'and bob?'])
    expect(intents).toMatchObject([{ kind: 'history' }])
    expect(JSON.stringify(intents)).toContain('Bob')
  })

  it('do not take a bare number after a payment for another', () => {
    expect(payments(say(['pay Alice 50', '60']))).toEqual([])
  })

  it('do not swallow a message about something else', () => {
    expect(hear(['coffee 4.50', 'got hacked']).intents).toMatchObject([{ intent: 'reportFraud' }])
    expect(hear(['pay Zed 5', 'got hacked']).intents).toMatchObject([{ intent: 'reportFraud' }])
    expect(hear(['rent is 400 a month', 'and is it going to rain in Lisbon']).replaces).toBeUndefined()
  })

  it.each(['from Alice', 'what about Alice', 'her'])('never pay at once on the answer "%s"', (text) => {
    expect(payments(say(['send 60', text]))).not.toContainEqual(expect.objectContaining({ certainty: 'exact' }))
  })

  it('keep the date of a schedule', () => {
    expect(say(['pay Alice 50 on Friday', 'and Bob 30']).intents).toMatchObject([
      { kind: 'schedule', when: { date: '2026-03-13' } },
    ])
  })

  it('fill a rule in, a part at a time', () => {
    expect(say(['set my budget to 300', 'a week']).intents).toMatchObject([
      changed('budget', 'week', { amount: '300' }),
    ])
    expect(say(['add a contact', STRANGER, 'Dave']).intents).toMatchObject([
      changed('contact', 'Dave', { address: STRANGER }),
    ])
  })
})

describe('when the classifier is unsure', () => {
  const unsure = { ...reader, classifier: () => ({ sure: undefined, near: ['setReserve', 'setLimit'], alarm: false }) }

  it('a tap on a suggestion reads the message as that intent', () => {
    const { intents, dialogue } = read('hmm 80 seems wise', unsure)
    expect(intents).toMatchObject([{ intent: 'unknown', args: { near: ['setReserve', 'setLimit'] } }])
    expect(read('Set a limit', { ...unsure, dialogue }).intents).toMatchObject([
      { certainty: 'guess', args: { changes: [{ kind: 'limit', value: { amount: '80' } }] } },
    ])
  })
})

it('names the words of a question that it could not use', () => {
  const sure = { ...reader, classifier: () => ({ sure: 'waiting', near: [], alarm: false }) }
  expect(read('what is waiting from subcontractors', sure).intents[0].unused).toEqual(['subcontractors'])
})

describe('what hides in a memo', () => {
  it.each(['at month end', 'at the end of the month', 'by the 5th', 'on Friday', 'monthly', 'next week'])(
    '"for rent %s" is a schedule',
    (words) =>
      expect(say(`pay Alice 48 for rent ${words}`).intents).toMatchObject([{ kind: 'schedule', memo: 'rent' }]),
  )

  it.each([
    'on payday',
    'bimonthly',
    'by eom or so',
    'before christmas',
    'around mid-june',
    'later',
    'at year end',
    'in q3',
  ])('"for rent %s" is a question', (words) => {
    expect(say(`pay Alice 48 for rent ${words}`).intents).toEqual(answers('clarify', /When should I pay it/))
    expect(say([`pay Alice 48 for rent ${words}`, 'on Friday']).intents).toMatchObject([{ kind: 'schedule' }])
  })

  it.each([
    'rent eventually',
    'rent once she moves in',
    'rent quietly',
    'rent via venmo',
    'january payroll',
    'rent again',
    'the polygon bridge',
  ])('"for %s" is never paid at once', (memo) =>
    expect(payments(say(`pay Alice 48 for ${memo}`))).not.toContainEqual(
      expect.objectContaining({ certainty: 'exact' }),
    ),
  )

  it.each([
    ['send 5 to Alice on sepolia', /sepolia/],
    ['send 5 to Alice for lunch on Polygon', /Polygon/],
    ['pay Alice 5 via arbitrum one', /arbitrum/],
    ['pay Alice 5 on base sepolia', /base sepolia/],
    ['zap 5 over to Alice on optimism', /optimism/],
    [`transfer 5 of erc20 token ${BOB} to Alice`, /another token/],
  ])('refuses "%s"', (text, cause) => expect(say(text).intents).toEqual(answers('refuse', cause)))

  it('gives a memo at the end to the whole list', () => {
    expect(say('pay Alice 200, Bob 235 for payroll').intents).toEqual(
      pays('exact', [ALICE, '200', 'payroll'], [BOB, '235', 'payroll']),
    )
  })
})

it.each([
  ['pay Alice 29.000000000000000000', 'exact', '29'],
  ['transfer 0.01 of erc20 token USDC to Alice', 'exact', '0.01'],
  [`transfer 0.01 of erc20 token ${reader.token} to Alice`, 'exact', '0.01'],
  ['pay Alice 5 on Base', 'exact', '5'],
  ['pay alice 20 hours at 35', 'guess', '700', '20 × 35'],
  ['send alice my half of the 24 uber', 'guess', '12', '24 ÷ 2'],
  ['pay Alice 15% of 80', 'guess', '12', '15% of 80'],
])('reads "%s"', (text, certainty, amount, sum) => {
  expect(say(text).intents).toMatchObject([{ kind: 'pay', certainty, payments: [{ amount, ...(sum && { sum }) }] }])
})

it('drafts a list with no commas', () => {
  expect(say('pay alice 7 bob 8').intents).toEqual(pays('guess', [ALICE, '7'], [BOB, '8']))
})

it('finds no date in "the money"', () => {
  expect(say('send Alice 9 dollars, the money is in my vault').intents).toEqual(pays('guess', [ALICE, '9']))
})

it('never rounds a share', () => {
  expect(say('pay Alice a third of 10').intents).toEqual(answers('clarify', /never round/))
})

it.each([
  'on the last weekday of every month',
  'on the 1st and 15th',
  'twice a month',
  'every weekday',
  'every monday and thursday',
  '3 times a week',
])('says that it cannot keep the rhythm "%s"', (words) =>
  expect(say(`pay Alice 23 ${words}`).intents).toEqual(answers('clarify', /can’t keep the rhythm/)),
)

describe('payees and rules', () => {
  it.each(['blocked', 'banned', 'compromised', 'now blacklisted'])(
    'offers to block an address that "is %s"',
    (word) => {
      expect(say(`${STRANGER} is ${word}`).intents).toMatchObject([
        { ...changed('block', STRANGER, {}), certainty: 'guess' },
      ])
    },
  )

  it.each([`my address is ${STRANGER}`, `my new wallet is ${STRANGER}`, `${STRANGER} is mine`])(
    'makes no contact of "%s"',
    (text) => {
      expect(say(text).intents).toEqual(answers('clarify', /Whose address/))
    },
  )

  it.each([
    [`my other subcontractor is raj, his address is ${STRANGER}`, changed('contact', 'raj', { address: STRANGER })],
    [`alice has a new wallet ${STRANGER}`, changed('contact', 'Alice', { address: STRANGER })],
    ['bump the limit up to 250', changed('limit', '', { amount: '250' })],
    ['lock everything', changed('freeze', '', {})],
    ['block claude', { intent: 'stopAgent' }],
  ])('reads "%s"', (text, intent) => expect(say(text, [CLAUDE]).intents).toMatchObject([intent]))

  it('change nothing at once while another part of the message is unclear', () => {
    const { intents } = say('give my coding whatsit 20 a day, max 2 per payment')
    expect(intents).not.toContainEqual(expect.objectContaining({ kind: 'change', certainty: 'exact' }))
  })

  it('asks when a contact and an agent share the name that is blocked', () => {
    expect(say('block claude', [CLAUDE, contact('Claude', STRANGER)]).intents).toEqual(answers('clarify', /both/))
  })
})

describe('what Bursar cannot do', () => {
  it.each([
    ['payments over 1000 need approval from me and bob', 'approver'],
    ['can i buy eth with this', 'trading'],
  ])('says so of "%s", and does nothing', (text, about) => {
    expect(say(text).intents).toMatchObject([{ intent: 'unsupported', about }])
  })
})
