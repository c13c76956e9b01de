import { describe, expect, it } from 'vitest'
import { addressOf, BOB, contact, say } from '../../../testing/reader.ts'

const MORE = [contact('Acme', addressOf('11')), contact('Landlord', addressOf('12'))]

function read(...messages: string[]): Record<string, unknown> | undefined {
  return say(messages, MORE).intents[0]
}

describe('figures that are no amounts', () => {
  it('takes no minus from a reference', () => {
    expect(read('invoice Acme 500, ref INV-17')).toMatchObject({ name: 'Acme', amount: '500' })
    expect(read('pay Alice -5')).toMatchObject({ kind: 'refuse' })
  })

  it('takes no amount from a name', () => {
    expect(JSON.stringify(read('1password renews feb 1, 36 yearly'))).not.toContain('not an amount')
    expect(read('pay Alice 60 for 20shares')).toMatchObject({ certainty: 'guess' })
  })

  it('pays no count of hours', () => {
    expect(read('pay Bob 20 hours at 35', 'add 2 more hours')).toMatchObject({ kind: 'clarify' })
  })
})

describe('hours on an invoice', () => {
  const INVOICE = 'did 14 hours for Acme this week at 65/hr, can you make an invoice'

  it.each([
    ['add 2 more hours, forgot the call on wed', '1040'],
    ['2 more hours', '1040'],
    ['take off 2 hours', '780'],
  ])('"%s" changes the hours', (text, amount) => {
    expect(read(INVOICE, text)).toMatchObject({ amount })
  })

  it('asks where there are none to add to', () => {
    expect(read('invoice Acme 500', 'add 2 more hours')).toMatchObject({ kind: 'clarify' })
  })
})

describe('which way money goes', () => {
  it.each([
    [['do I owe Bob anything?', 'send him a final 70 for the edits'], 'link'],
    [['we won 1500 at a hackathon, should land next week', 'it’s split equally between me, Alice and Bob'], 'total'],
    [['we got a 300 refund, split it with Alice and Bob'], 'total'],
    [['Acme overpaid on the support invoice, should’ve been 700'], 'direction'],
  ])('%j asks nobody for money', (messages, field) => {
    const found = say(messages, MORE).intents[0]
    expect(found).not.toHaveProperty(field)
    expect(found).not.toHaveProperty('who')
  })

  it.each([
    ['I overpaid Bob by 20', 'in'],
    ['Acme overpaid the invoice by 100', 'out'],
  ])('"%s" is owed back', (text, direction) => {
    expect(read(text)).toMatchObject({ direction })
  })

  it('answers a question about both ways with both', () => {
    expect(read('and overall who owes me and who do I owe')).not.toHaveProperty('direction')
  })

  it('takes what somebody else will send for no order', () => {
    expect(read('mum’s gonna send 150 on the first of every month too')?.message).not.toMatch(/^Who should/)
  })
})

describe('parts of a debt', () => {
  const LUNCH = 'paid 96 for lunch with Alice and Bob, split it three ways'

  it.each(['bob only had a salad so make his 20 and me and alice split the rest', 'bob only had 20 worth'])(
    '"%s" fixes one share',
    (text) => {
      expect(read(LUNCH, text)).toMatchObject({ total: '96', fixed: { Bob: '20' } })
    },
  )

  it('leaves a split alone when the figure is for something else', () => {
    expect(read(LUNCH, 'make the birthday money 30 actually')).not.toHaveProperty('total')
  })

  it('splits a bill that is told with a head count and names', () => {
    expect(read('i paid 180 for the airbnb, 3 of us, me alice and bob')).toMatchObject({
      total: '180',
      with: ['Alice', 'Bob'],
    })
  })

  it('closes no more of a debt than was paid', () => {
    expect(read('lent Alice 500', 'she sent the first 100 early')).toMatchObject({ amount: '100' })
    expect(read('lent Alice 500', 'she paid back some of it')).toMatchObject({ kind: 'clarify' })
  })

  it('does not pay at once what is due in parts', () => {
    expect(read('Alice’s doing the UI for my app, 450 total in three equal milestones')).not.toHaveProperty('payments')
  })
})

describe('a schedule that waits', () => {
  const WEEKLY = ['Alice is starting as my VA. Pay her 75 every Friday.', 'Only until the end of June.']
  const WHEN = { date: '2026-03-13', every: 'week', until: '2026-06-30' }

  it.each(['We agreed 85 in the end, please update it.', 'wait she put it up, its 85 now'])(
    '"%s" keeps its dates',
    (text) => {
      expect(read(...WEEKLY, text)).toMatchObject({ amount: '85', when: WHEN })
    },
  )

  it.each(['Skip the 20th, she’s away that week.', 'skip the last one', 'tomorrow I get paid'])(
    '"%s" does not move its start',
    (text) => {
      expect(read(...WEEKLY, text)).not.toHaveProperty('when')
    },
  )

  it('starts later if the date to skip is its first', () => {
    expect(read(...WEEKLY, 'skip the 13th')).toMatchObject({ when: { ...WHEN, date: '2026-03-20' } })
  })
})

describe('people and goals', () => {
  it.each(['remove Bob', 'forget Bob', 'cancel the first payment', 'stop the final payment'])(
    '"%s" waits for a tap',
    (text) => {
      expect(read(text)).toMatchObject({ certainty: 'guess' })
    },
  )

  it('keeps a contact after all', () => {
    expect(read('remove Bob', 'wait no keep him')).toMatchObject({ kind: 'cancel' })
    expect(read('remove the contact Bob', 'wait no keep him')).toMatchObject({
      certainty: 'guess',
      changes: [{ value: { name: 'Bob', address: BOB } }],
    })
  })

  it.each(['pay his landlord 20', 'his mum owes me 75'])('"%s" asks for a name', (text) => {
    expect(read(text)?.message).toContain('Give me their name')
  })

  it('goes on under a goal’s new name', () => {
    expect(read('rename MacBook to laptop', 'and make it 1000 by july')).toMatchObject({
      changes: [{ value: { name: 'laptop', target: '1000' } }],
    })
  })
})

describe('whom a message is about', () => {
  it('takes "Alice’s paid" for Alice, whoever was last spoken of', () => {
    expect(read('Alice owes me 20', 'Bob owes me 20', 'alice’s paid me back')).toMatchObject({ who: 'Alice' })
  })

  it.each([
    ['did my payment to Zed go through', { kind: 'why', about: 'Zed' }],
    ['why was my payment to Zed declined', { kind: 'why', about: 'Zed' }],
    ['cancel my payment to Zed', { kind: 'cancel', stranger: 'Zed' }],
  ])('asks for no address after "%s"', (text, expected) => {
    expect(read(text)).toMatchObject(expected)
  })
})

it.each([
  ['nice one', 'thanks'],
  ['how are things', 'greeting'],
])('takes "%s" for small talk', (text, kind) => {
  expect(read(text)).toMatchObject({ kind })
})
