import { describe, expect, it } from 'vitest'
import * as Kinds from '../../../../shared/kinds/index.ts'
import { ALICE, BOB, STRANGER, say } from '../../../testing/reader.ts'

const PAYDAY = { text: 'I overspend the week after getting paid', trigger: { on: 'income', days: 7 } }
const KNOWN = [
  { kind: 'habit', subject: 'overspend after income', value: PAYDAY },
  { kind: 'note', subject: 'rent', value: { text: 'my rent is due on the 3rd' } },
  { kind: 'lead', subject: 'logo gig', value: { name: 'logo gig', amount: '300' } },
  { kind: 'budget', subject: 'week', value: { amount: '400' } },
]
const macbook = (more) => ({ name: 'MacBook', target: '2000', setAside: '100', ...more })
const span = (first, last) => ({ first, last })
const alice = { address: ALICE, name: 'Alice' }

describe('changes', () => {
  it.each([
    [
      'limit',
      '',
      { amount: '150' },
      'you can spend up to $150 without asking|my limit is 150|ask me for anything over 150|don’t pay anyone more than 150|never spend more than $150 at once|lower my limit from 200 to 150',
    ],
    ['limit', '', null, 'ask me before every payment|remove my limit'],
    [
      'payeeLimit',
      ALICE,
      { amount: '500' },
      'you can pay Alice up to 500 without asking|Alice’s limit is 500|never pay Alice more than 500',
    ],
    ['payeeLimit', ALICE, null, 'remove Alice’s limit'],
    [
      'budget',
      'day',
      { amount: '300' },
      'spend at most $300 a day|daily budget 300|allow 300 a day|don’t spend more than 300 per day|limit me to 300/day',
    ],
    ['budget', 'week', null, 'remove my weekly budget|remove my budget'],
    ['frequency', 'day', { count: 5 }, 'no more than 5 payments a day|allow five payments per day'],
    ['frequency', 'hour', { count: 3 }, 'max 3 payments an hour'],
    ['frequency', 'hour', null, 'allow any number of payments per hour'],
    ['cooldown', '', { seconds: 600 }, 'wait 10 minutes between payments|set a ten minute cooldown'],
    ['cooldown', '', null, 'remove the cooldown'],
    [
      'reserve',
      '',
      { amount: '200' },
      'keep 200 in reserve|don’t let my balance go below $200|always leave at least 200 in the vault',
    ],
    ['reserve', '', null, 'no reserve'],
    ['newPayees', '', {}, 'ask me before paying anyone new|hold payments to new payees'],
    ['newPayees', '', null, 'stop asking about new payees'],
    [
      'contact',
      'dave',
      { name: 'Dave', address: STRANGER },
      `Dave is ${STRANGER}|Dave’s address is ${STRANGER.toLowerCase()}.|save ${STRANGER} as Dave|add contact Dave ${STRANGER}`,
    ],
    ['contact', 'alice', null, 'forget Alice’s address|remove the contact Alice'],
    ['trust', ALICE, {}, 'trust Alice|mark Alice as trusted'],
    ['trust', ALICE, null, 'stop trusting Alice|I don’t trust Alice anymore'],
    ['block', STRANGER, {}, `block ${STRANGER}|never pay ${STRANGER}`],
    ['block', STRANGER, null, `unblock ${STRANGER}`],
    ['blockName', 'bob', {}, 'block Bob|never pay Bob again|block payments to bob'],
    ['blockName', 'bob', null, 'unblock Bob'],
    ['freeze', '', {}, 'freeze|FREEZE!!!|stop all payments|please freeze my vault|I’ve been hacked! Freeze'],
    ['memoryOff', '', {}, 'memory off|turn off your memory'],
    ['memoryOff', '', null, 'memory on|turn memory back on'],
    ['wipe', '', {}, 'wipe memory|forget everything'],
    [
      'goal',
      'bike',
      { name: 'bike', target: '500', setAside: '0' },
      'I’m saving $500 for a bike|I want to save up for a bike, it costs 500|my goal is to buy a bike for 500',
    ],
    [
      'goal',
      'macbook',
      macbook({ target: '2500', date: '2026-06-30' }),
      'change my macbook goal to 2.5k by June|change my MacBook goal to 2500 by June',
    ],
    [
      'goal',
      'macbook',
      macbook({ setAside: '150' }),
      'set aside 50 for the MacBook|put 50 aside|put 50 in the MacBook',
    ],
    ['goal', 'macbook', macbook({ setAside: '60' }), 'release 40 from the MacBook goal'],
    ['goal', 'macbook', null, 'forget the MacBook|I’m no longer saving for a MacBook'],
    ['habit', 'overspend after income', PAYDAY, PAYDAY.text],
    ['habit', 'overspend after income', null, 'I no longer overspend|I don’t overspend after payday anymore'],
    ['identity', 'name', { text: 'Ada' }, 'my name is Ada|call me Ada|I prefer to be called Ada'],
    ['identity', 'work', { text: 'freelance designer' }, 'I’m a freelance designer'],
    ['preference', 'short answer', { text: 'I prefer short answers' }, 'I prefer short answers'],
    [
      'note',
      'rent',
      { text: 'my rent is due on the 5th' },
      'remember that my rent is due on the 5th|note: my rent is due on the 5th',
    ],
    ['note', 'rent', null, 'forget what I said about rent'],
    [
      'lead',
      'scholarship',
      { name: 'scholarship', amount: '500', deadline: '2026-04-03' },
      'there’s a $500 scholarship due April 3|I applied for a scholarship worth 500, deadline 3 April',
    ],
    [
      'lead',
      'logo gig',
      { name: 'logo gig', amount: '300', deadline: '2026-03-13' },
      'the gig is due Friday|I’ve got a logo gig lined up on Friday',
    ],
    ['lead', 'logo gig', null, 'the logo gig fell through'],
    ['timeZone', '', { name: 'Europe/Lisbon' }, 'my time zone is Lisbon|set my timezone to Europe/Lisbon'],
  ])('%s %s %j', (kind, subject, value, texts) => {
    for (const text of texts.split('|')) {
      const { intents } = say(text, KNOWN)
      expect(intents, text).toMatchObject([{ kind: 'change', certainty: 'exact' }])
      expect(intents[0].changes.map(Kinds.parse), text).toEqual([{ kind, subject, value }])
    }
  })

  it.each([
    ['when I get paid, I overspend', { on: 'income', days: 7 }],
    ['I splurge for three days after payday', { on: 'income', days: 3 }],
    ['I tend to overspend on weekends', { on: 'weekend' }],
    ['I impulse buy late at night', { on: 'night' }],
    ['I spend too much on coffee', { on: 'category', category: 'coffee' }],
    ['I overspend when I’m sad', { on: 'none' }],
  ])('keeps "%s" beside its trigger', (text, trigger) => {
    expect(say(text).intents[0].changes).toMatchObject([{ kind: 'habit', value: { text, trigger } }])
  })

  it.each([
    'don’t freeze',
    'should I freeze?',
    'freeze if I get hacked',
    'if I lose my phone, freeze',
    'don’t block Bob',
    'block Bob?',
    'blcok Bob',
    'I’m a bit worried',
  ])('changes nothing at once for "%s"', (text) =>
    expect(say(text).intents).not.toContainEqual(expect.objectContaining({ kind: 'change', certainty: 'exact' })),
  )

  it.each([
    ['by next August', '2026-08-31'],
    ['by the end of the year', '2026-12-31'],
    ['by the end of the month', '2026-03-31'],
    ['by the end of next week', '2026-03-22'],
    ['by 2028', '2028-12-31'],
    ['in 6 weeks', '2026-04-22'],
  ])('dates a goal %s', (when, date) => {
    expect(say(`I’m saving 900 for a bike ${when}`).intents).toMatchObject([
      { changes: [{ value: { name: 'bike', date } }] },
    ])
  })

  it.each([
    ['set aside 20 for the scooter', 'bike', { name: 'Scooter', target: '900', setAside: '25' }],
    ['I’m saving 950 for a scooter', 'bike', { name: 'Scooter', target: '950', setAside: '5' }],
    ['change my scooter goal to 950', 'bike', { name: 'Scooter', target: '950', setAside: '5' }],
    ['I’m no longer saving for a scooter', 'bike', null],
    ['there’s a $400 poster gig', 'logo gig', { name: 'poster gig', amount: '400' }],
  ])('finds what was renamed by its new name: %s', (text, subject, value) => {
    const renamed = [
      { kind: 'goal', subject: 'bike', value: { name: 'Scooter', target: '900', setAside: '5' } },
      { kind: 'lead', subject: 'logo gig', value: { name: 'poster gig', amount: '300' } },
    ]
    expect(say(text, renamed).intents).toMatchObject([{ changes: [{ subject, value }] }])
  })

  it('keeps a goal whose date is a season, and asks for the day', () => {
    expect(say('I’m saving 900 for a bike by next summer').intents).toMatchObject([
      { changes: [{ value: { name: 'bike' } }] },
      { kind: 'clarify', message: expect.stringContaining('next summer') },
    ])
  })

  it.each(['I got a bill of 80', 'I got a gig worth 300', 'I got 3 coffees'])(
    'records no income at once for "%s"',
    (text) =>
      expect(say(text).intents).not.toContainEqual(expect.objectContaining({ kind: 'record', certainty: 'exact' })),
  )

  it('reads several in one message, each in the light of those before', () => {
    const { intents } = say(
      `Dave is ${STRANGER}, trust Dave and pay Dave 5. I’m saving 90 for a hat; set aside 9 for the hat`,
    )
    expect(intents).toMatchObject([
      { changes: [{ kind: 'contact' }] },
      { changes: [{ kind: 'trust', subject: STRANGER }] },
      { kind: 'pay', certainty: 'exact', payments: [{ to: { address: STRANGER } }] },
      { changes: [{ kind: 'goal' }] },
      { changes: [{ value: { target: '90', setAside: '9' } }] },
    ])
  })

  it('asks which address is meant while a contact is being re-pointed', () => {
    expect(say(`Alice is ${BOB}. Pay Alice 5`).intents).toMatchObject([{ kind: 'change' }, { kind: 'clarify' }])
  })

  it('asks for a missing amount, and takes a corrected one', () => {
    for (const messages of [
      ['set my limit', 'eighty'],
      ['my limit is 100', 'no, make it 80'],
    ])
      expect(say(messages).intents).toEqual([
        { kind: 'change', certainty: 'exact', changes: [Kinds.change('limit', '', { amount: '80' })] },
      ])
    expect(say(['spent 12 on lunch', 'no, make it 15']).intents).toMatchObject([
      { kind: 'correct', amount: '15', was: '12' },
    ])
  })
})

it.each([
  [{ kind: 'balance' }, 'balance|what’s my balance?|how much money do I have left?'],
  [{ kind: 'balance' }, 'I’m Broke|i’m so broke|how much of my budget is left?'],
  [{ kind: 'waiting' }, 'what’s waiting|anything pending?|what needs my approval?|show my held payments'],
  [{ kind: 'why' }, 'did it go through?|did Alice get it?'],
  [{ kind: 'history', about: ['coffee'] }, 'how much on coffee this month?'],
  [{ kind: 'summary' }, 'what do I spend the most on?|am I overspending?'],
  [{ kind: 'recall', kinds: ['goal'], about: 'MacBook' }, 'how long until I can buy the MacBook?'],
  [{ kind: 'record', type: 'income', amount: '800', note: 'client' }, 'client finally paid, 800'],
  [{ kind: 'correct', amount: '5.5', which: 'coffee' }, 'oops coffee was 5.50'],
  [{ kind: 'deposit' }, 'deposit 100|how do I add money?'],
  [
    { changes: [{ kind: 'habit', value: { trigger: { on: 'income', days: 7 } } }] },
    'I get paid in bursts and blow it all the week after',
  ],
  [
    { kind: 'history', direction: 'out', payee: alice, span: span('2026-02-01', '2026-02-28') },
    'how much did I pay Alice last month?|what did I send to Alice in February',
  ],
  [
    { kind: 'history', about: ['coffee'], span: span('2026-03-09', '2026-03-11') },
    'how much have I spent on coffee this week?',
  ],
  [{ kind: 'history', direction: 'in', span: span('2026-03-10', '2026-03-10') }, 'how much did I earn yesterday'],
  [{ kind: 'why', status: 'held' }, 'why was that held?|why didn’t it go through'],
  [{ kind: 'why', status: 'denied', payee: alice }, 'why was my payment to Alice refused?'],
  [{ kind: 'afford', amount: '80' }, 'can I afford 80?|can I afford an $80 dinner|do I have enough for shoes at $80?'],
  [{ kind: 'afford', what: 'MacBook' }, 'can I afford the MacBook?'],
  [{ kind: 'afford', amount: '60', payee: alice }, 'should I pay Alice 60?|pay Alice 60?'],
  [
    { kind: 'summary', span: span('2026-03-09', '2026-03-11') },
    'weekly summary|give me a summary of the week|how was my week?',
  ],
  [{ kind: 'summary', span: span('2026-02-01', '2026-02-28') }, 'summarise last month'],
  [{ kind: 'recall', kinds: [] }, 'what do you know about me?|who is Alice'],
  [{ kind: 'recall', kinds: ['goal'] }, 'what are my goals|what am I saving for?|how’s my MacBook goal going?'],
  [{ kind: 'record', type: 'opening', amount: '300' }, 'I have 300 to start|my opening balance is $300'],
  [
    { kind: 'record', type: 'income', amount: '450', note: 'gig' },
    'got paid 450 from a gig|I just earned $450 from a gig today',
  ],
  [
    { kind: 'record', type: 'income', amount: '900' },
    'a client just paid me 900|my salary came in, 900|received my stipend of 900',
  ],
  [
    { kind: 'schedule', when: { every: 'month', day: 31 } },
    'pay Bob 20 last day of each month|pay Bob 20 on the last day of each month',
  ],
  [{ kind: 'schedule', when: { every: 'month', day: 1 } }, 'pay Bob 20 first of every month'],
  [{ kind: 'record', type: 'expense', amount: '60', note: 'Alice' }, 'I paid Alice 60'],
  [{ kind: 'record', type: 'income', amount: '60', note: 'Alice' }, 'Alice paid me 60'],
  [
    { kind: 'record', type: 'expense', amount: '12', note: 'lunch', date: '2026-03-10' },
    'spent 12 on lunch yesterday|yesterday I bought lunch for $12|lunch cost me 12 on Tuesday',
  ],
  [
    { kind: 'correct', amount: '15', which: 'lunch', was: '12' },
    'lunch was 15, not 12|change the lunch entry from 12 to 15',
  ],
  [{ kind: 'correct', amount: '400' }, 'no, it was 400'],
  [{ kind: 'delete', which: 'lunch' }, 'delete the lunch expense'],
  [{ kind: 'undo' }, 'undo|undo that'],
  [{ kind: 'schedules', intent: 'listSchedules' }, 'list my schedules|what’s coming up?'],
  [{ kind: 'schedules', intent: 'skipSchedule', which: 'rent' }, 'skip rent this month|skip the next rent payment'],
  [
    { kind: 'schedules', intent: 'stopSchedule', payee: alice },
    'stop paying Alice|cancel the monthly payment to Alice',
  ],
  [{ kind: 'opportunities' }, 'where could my money earn?|what is earning?'],
  [
    { kind: 'allocate', amount: '200', market: 'Steady Vault' },
    'put 200 in Steady Vault|invest $200 into Steady Vault',
  ],
  [{ kind: 'redeem' }, 'take it back out|take everything out'],
  [{ kind: 'redeem', amount: '50', market: 'Steady' }, 'take 50 out of Steady|withdraw 50 from Steady'],
  [{ kind: 'unfreeze' }, 'unfreeze|resume payments'],
  [{ kind: 'help' }, 'help|what can you do?'],
  [{ kind: 'greeting' }, 'hi|good morning!'],
  [{ kind: 'confirm' }, 'yes|yes please|Yep, thanks'],
  [{ kind: 'cancel' }, 'no|never mind'],
])('reads %j', (intent, texts) => {
  for (const text of texts.split('|'))
    expect(say(text).intents, text).toMatchObject([{ ...intent, certainty: 'exact' }])
})

it.each([
  [{ kind: 'balance' }, 'balnce|I’m nervous, how much is sitting in that vault of mine'],
  [
    { kind: 'history', about: ['coffee'], span: span('2026-03-02', '2026-03-08') },
    'remind me roughly what I spent last week on coffee',
  ],
  [{ kind: 'afford', amount: '90' }, 'do you reckon I can afford $90 boots'],
  [
    { kind: 'record', type: 'expense', amount: '4.5', note: 'coffee' },
    'coffee 4.50|$4.50 coffee|coffee: 4.50 yesterday',
  ],
  [{ kind: 'record', type: 'income', amount: '450' }, 'logo gig 450|salary 450'],
  [{ changes: [{ kind: 'identity', subject: 'name' }] }, 'I’m Ada|I’m Hungry'],
  [{ changes: [{ kind: 'bill', value: { name: 'rent', amount: '400' } }] }, 'rent is 400 a month'],
  [{ kind: 'confirm' }, 'ok|yes?'],
  [{ kind: 'unknown' }, '|tomorrow|what’s the weather|give me a 10 minute timer'],
])('guesses %j', (intent, texts) => {
  for (const text of texts.split('|'))
    expect(say(text).intents, text).toMatchObject([{ ...intent, certainty: 'guess' }])
})

it.each([
  ['the tutoring gig paid', { type: 'income', note: 'tutoring gig' }],
  ['I bought a lamp', { type: 'expense', note: 'lamp' }],
])('asks for the amount after "%s"', (text, entry) => {
  expect(say([text, '30']).intents).toMatchObject([{ kind: 'record', amount: '30', ...entry }])
})

it('corrects a jotted expense while it is a draft', () => {
  expect(say(['coffee 3', 'no, make it 3.50'])).toMatchObject({
    corrects: true,
    intents: [{ kind: 'record', amount: '3.5', note: 'coffee', certainty: 'guess' }],
  })
})

it('takes no payee for an expense', () => {
  for (const messages of [['Alice 20'], ['pay Alice 20 and Dave 15'], ['pay', 'Dave 15']])
    expect(say(messages).intents.map(({ kind }) => kind)).not.toContain('record')
})

describe('schedules', () => {
  it.each([
    ['tomorrow', { date: '2026-03-12' }],
    ['on Friday', { date: '2026-03-13' }],
    ['on Wednesday', { date: '2026-03-18' }],
    ['on January 5', { date: '2027-01-05' }],
    ['on the 10th', { date: '2026-04-10' }],
    ['at 9am', { date: '2026-03-12', time: '09:00' }],
    ['in 2 hours', { date: '2026-03-11', time: '13:00' }],
    ['on the 1st of every month', { date: '2026-04-01', every: 'month', day: 1 }],
    ['on the last day of each month', { date: '2026-03-31', every: 'month', day: 31 }],
    ['monthly on the last day', { date: '2026-03-31', every: 'month', day: 31 }],
    ['every Friday at 9am until June', { date: '2026-03-13', time: '09:00', every: 'week', until: '2026-06-30' }],
    ['every other week for 3 months', { date: '2026-03-11', every: 'week', interval: 2, until: '2026-06-10' }],
    ['biweekly', { date: '2026-03-11', every: 'week', interval: 2 }],
    ['monthly starting Friday', { date: '2026-03-13', every: 'month' }],
    ['on Friday the 13th', { date: '2026-03-13' }],
    ['monthly starting April 2, 6 times', { date: '2026-04-02', every: 'month', times: 6 }],
  ])('%s', (text, when) => {
    expect(say(`pay Alice 60 ${text}`).intents).toEqual([
      { kind: 'schedule', certainty: 'exact', to: alice, amount: '60', when },
    ])
  })

  it.each([
    ['on 3/4', /either of two dates/],
    ['yesterday', /already passed/],
    ['on the 45th', /No month/],
    ['in June', /which day/],
    ['on the first Monday of every month', /not both/],
    ['on the second Friday', /not both/],
    ['monthly on Friday', /not both/],
    ['every Monday on the 1st', /not both/],
  ])('asks about "%s"', (text, cause) => {
    expect(say(`pay Alice 60 ${text}`).intents).toMatchObject([
      { kind: 'clarify', message: expect.stringMatching(cause) },
    ])
  })

  it('asks who gets the rent, and keeps the word as the memo', () => {
    expect(say(['pay rent 800 on the 1st of every month', 'Alice']).intents).toMatchObject([
      { kind: 'schedule', to: alice, memo: 'rent' },
    ])
  })

  it('lets a date at the end hold for a whole batch', () => {
    const due = { kind: 'schedule', certainty: 'guess', when: { date: '2026-03-13' } }
    expect(say('pay Alice 20 and Bob 30 on Friday').intents).toMatchObject([due, due])
    expect(say('pay Alice 20 now and Bob 30 on Friday').intents).toMatchObject([
      { kind: 'pay', certainty: 'guess' },
      due,
    ])
  })
})
