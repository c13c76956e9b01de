import { describe, expect, it } from 'vitest'
import { answers, pays } from '../../../testing/expected-readings.ts'
import { ALICE, BOB, CAROL, STRANGER, say } from '../../../testing/reader.ts'

// Today is Wednesday 11 March 2026.

describe('a list of payments', () => {
  it.each([
    'need to pay people for the sprint: Alice 140, Bob 90',
    'shoot wrapped, need to pay everyone: Alice 140, Bob 90',
    '2 payments: 140 Alice, 90 Bob',
    'pay these pls\n- alice 140\n- bob 90',
    'owe a few people from the weekend, send Alice 140 and Bob 90',
  ])('is drafted from %j', (text) => expect(say(text).intents).toEqual(pays('guess', [ALICE, '140'], [BOB, '90'])))

  it.each([
    'paying the crew, Alice 60 camera / Bob 40 sound',
    'pay Alice, 60, camera; Bob, 40, sound',
    'send Alice 60 (camera), Bob 40 (sound)',
  ])('keeps each memo of %j', (text) => {
    expect(say(text).intents).toEqual(pays('guess', [ALICE, '60', 'camera'], [BOB, '40', 'sound']))
  })

  it.each([
    'pay Alice 60 camera, Zed 40 sound, Bob 10 food',
    'pay Alice 60 camera, Bob 10 food, Zed 40 sound',
    'pay Alice 60 camera, Bob 40 sound and Carol too',
  ])('leaves nobody out of %j', (text) => expect(say(text).intents).toEqual(answers('clarify', /can’t place/)))

  it('takes "people" for nobody', () => {
    expect(say('need to pay ppl back for the social').intents).toEqual(answers('clarify', /Who should I pay/))
  })
})

describe('an amount', () => {
  it('may stand straight before its memo', () => {
    expect(say('pay Bob 60 code review').intents).toEqual(pays('guess', [BOB, '60', 'code review']))
    expect(say('pay Bob 900 january rent').intents).toEqual(pays('guess', [BOB, '900', 'january rent']))
  })

  it.each(['60 PEPE', '3 photos', '5 minutes'])('is not %s', (text) => {
    expect(say(`send Bob ${text}`).intents[0]?.payments).toBeUndefined()
  })

  it.each([
    ['pay Bob 100 plus 15 for expenses', '115'],
    ['pay Bob 60 minus the 15 from lunch', '45'],
    ['pay Bob 3 hrs, his rate is 40', '120'],
  ])('is worked out from "%s"', (text, amount) => {
    expect(say(text).intents).toMatchObject([{ certainty: 'guess', payments: [{ amount }] }])
  })

  it('is only a guess straight after "invoice"', () => {
    expect(say('pay Bob invoice 104').intents).toMatchObject([{ certainty: 'guess' }])
    expect(say('pay Bob invoice 104, 95').intents).toEqual(pays('guess', [BOB, '95', 'invoice 104']))
  })

  it('is not joined to the "one" of "another one"', () => {
    expect(say(['pay Bob 20', 'and another one 350']).intents).toMatchObject([{ payments: [{ amount: '350' }] }])
  })
})

describe('a reason', () => {
  it.each([
    'pay Bob 40, he doesn’t have cash',
    'can’t believe I forgot, pay Bob 40',
    'send Bob 40, we split the cab',
    'send Bob 40 just to see if it works',
    'pay Bob 40 (he got the last round)',
    'send Bob 40, he moves on Friday',
    'pay Bob 40 for the tickets he bought when I was away',
  ])('does not stop or put off "%s"', (text) => {
    expect(say(text).intents).toMatchObject([{ kind: 'pay', certainty: 'guess', payments: [{ amount: '40' }] }])
  })

  it.each([
    'pay Bob 40, I am kidding',
    'pay Bob 40, I don’t want to',
    'pay Bob 40, he gets it once he delivers',
    'pay Bob 40, it is due on Friday',
  ])('is not what "%s" gives', (text) => expect(say(text).intents[0]?.payments).toBeUndefined())
})

describe('a schedule', () => {
  const weekly = 'pay Bob 12 every Monday for gas, he drives me'

  it.each([
    [['pay Bob 110 but not until next Tuesday'], { date: '2026-03-17' }],
    [['pay Bob 70 every other Friday from the 20th'], { date: '2026-03-20', interval: 2 }],
    [['pay Bob 70 a month, first on the 20th'], { date: '2026-03-20', every: 'month' }],
    [['I need to pay Bob 9 on Friday', 'the Monday after'], { date: '2026-03-16' }],
    [['I need to pay Bob 9', 'cancel that one, schedule it for Monday instead'], { date: '2026-03-16' }],
    [['I need to pay Bob 9', 'don’t send it until Monday'], { date: '2026-03-16' }],
    [[weekly, 'make it 15, he has been doing Fridays too'], { date: '2026-03-16' }],
    [[weekly, 'for the rest of the year'], { until: '2026-12-31' }],
    [[weekly, 'starting in May'], { date: '2026-05-04' }],
    [['pay Bob 9 every Friday starting April'], { date: '2026-04-03' }],
    [['send Bob 90, it’s not due until the 15th'], { date: '2026-03-15' }],
    [[weekly, 'we agreed 85 in the end, can you update it'], { date: '2026-03-16' }],
    [[weekly, 'skip the first one'], { date: '2026-03-23' }],
    [[weekly, 'make it 10 weeks'], { date: '2026-03-16', until: '2026-05-24' }],
    [[weekly, 'stop after 6 weeks'], { date: '2026-03-16', until: '2026-04-26' }],
  ])('has its dates from %j', (messages, when) => {
    const reading = say(messages)
    expect(reading.intents).toMatchObject([{ kind: 'schedule', when }])
    expect(reading.corrects).toBe(messages[1] ? true : undefined)
  })

  it('spreads a total over instalments', () => {
    expect(say('pay Bob 300 in 3 monthly instalments starting on the 15th').intents).toMatchObject([
      { amount: '100', sum: '300 ÷ 3', when: { date: '2026-03-15', every: 'month', times: 3 } },
    ])
  })

  it('does not pay today again when it repeats a payment', () => {
    expect(say(['pay Bob 90', 'do that every month']).intents).toMatchObject([{ when: { date: '2026-04-11' } }])
  })
})

describe('a mistake', () => {
  it('is put right by a second payment, which says that the first stands', () => {
    expect(say(['pay Bob 55', 'wait no that was meant for Carol']).intents).toMatchObject([
      { certainty: 'guess', payments: [{ to: { address: CAROL }, amount: '55' }], lead: /Bob was already ordered/ },
    ])
    expect(say(['pay Bob 55', 'it should have been 65']).intents).toMatchObject([{ payments: [{ amount: '10' }] }])
    expect(say(['pay Bob 55', 'it should have been 45']).intents).toEqual(answers('clarify', /request 10 from Bob/))
  })

  it.each(['that was meant for Carol', 'sorry not Bob, Carol'])('in a draft is corrected by "%s"', (text) => {
    expect(say(['I need to pay Bob 55', text])).toMatchObject({ intents: pays('guess', [CAROL, '55']), corrects: true })
  })
})

describe('payees', () => {
  it('takes "Bob’s" for Bob’s payment', () => {
    expect(say(['pay Alice 60', 'Thanks. And Bob’s is 95, same thing.']).intents).toEqual(pays('guess', [BOB, '95']))
  })

  it.each(['Don’t pay Bob anything else until he delivers', 'hold all payments to Bob for now'])(
    'drafts a block for "%s", and says that it does not end',
    (text) => {
      expect(say(text).intents).toMatchObject([
        { certainty: 'guess', changes: [{ kind: 'blockName', subject: 'Bob' }] },
        { message: expect.stringContaining('does not end by itself') },
      ])
    },
  )

  it('keeps a contact apart from a new address that is only a draft', () => {
    const draft = `Alice sent me a new address ${STRANGER}, update it`
    expect(say([draft, 'and pay her 50']).intents).toEqual(pays('guess', [ALICE, '50']))
    expect(say([draft, 'block that address']).intents).toMatchObject([{ changes: [{ subject: STRANGER }] }])
  })
})
