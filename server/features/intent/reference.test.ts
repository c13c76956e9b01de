import { expect, it } from 'vitest'
import { addressOf, BOB, contact, hear, reader, say } from '../../testing/reader.ts'
import { read } from './read.ts'

const last = (messages, more) => say(messages, more).intents.at(-1)

it('pays "it" to the contact who was named beside the sum, as a draft', () => {
  expect(last(['Bob wants 75 for the key, what do you think', 'pay it now'])).toMatchObject({
    certainty: 'guess',
    payments: [{ to: { address: BOB }, amount: '75' }],
  })
})

it('lets a refused sum be put right, as a draft', () => {
  for (const text of ['ok just make it 54 in dollars', '54'])
    expect(last(['send 50 euros to Bob', text])).toMatchObject({ certainty: 'guess', payments: [{ amount: '54' }] })
})

it('drafts a budget for what was just asked about, and caps nothing else', () => {
  const [budget] = hear(['how much do i spend on coffee', 'cap me at 30 a month']).intents
  expect(budget).toMatchObject({ certainty: 'guess', args: { changes: [{ kind: 'categoryBudget' }] } })
  expect(last('cap me at 30 a month')).toMatchObject({ certainty: 'exact', changes: [{ kind: 'budget' }] })
})

it('keeps no answer as a note without a tap', () => {
  expect(last(['Remember a note', 'she also wants the arm'])).toMatchObject({ certainty: 'guess' })
})

it.each(['Bob lent me 200, note that somewhere', 'my mom sent me 200, can you note that'])(
  'makes no note of the pointer in "%s"',
  (text) => {
    expect(say(text).intents).toMatchObject([{ amount: '200' }])
  },
)

it('takes "don’t let me forget" for no ban', () => {
  expect(last('Bob lent me 60 for the textbook, dont let me forget')).toMatchObject({ direction: 'out', amount: '60' })
})

it.each(['invoice Bob the remainder, apr 23', 'invoice Bob for phase 2', 'invoice Bob for the 3 of us'])(
  'finds no sum in "%s"',
  (text) => {
    expect(last(text).amount).toBeUndefined()
  },
)

it('takes the figure after a contact called May for a sum', () => {
  expect(last('send May 20, she got lunch', [contact('May', addressOf('77'))])).toMatchObject({
    payments: [{ amount: '20' }],
  })
})

it('makes no invoice of unrelated talk that holds a figure', () => {
  expect(last('celsius to farenheit 28')).toMatchObject({ kind: 'unknown' })
})

it('sends the result of a sum, as a draft', () => {
  expect(last(['what is 12 hours at 55', 'send that to Bob'])).toMatchObject({
    certainty: 'guess',
    payments: [{ amount: '660' }],
  })
})

it('takes no dates from a message that was not understood for a question that names its own subject', () => {
  expect(last(['did i miss anyone from last week', 'how much did i send to bob altogether']).span).toBeUndefined()
})

it('looks for the payment where "him" is no contact', () => {
  expect(last('did my son get the money I sent him')).toMatchObject({ kind: 'why' })
})

it('gives an entry to nobody whom it does not point at', () => {
  expect(last(['Bob owes me 150', 'also restocked setting spray, 47 on my card'])).toMatchObject({
    note: 'setting spray',
  })
})

it('offers a change that the classifier only faintly suspects, and drafts nothing', () => {
  const classifier = (faint) => () => ({
    sure: 'addLead',
    near: ['addLead', 'addBill'],
    alarm: false,
    doubtful: true,
    faint,
  })
  const heard = (faint) =>
    read('the wholesaler wants 340 sometime', { ...reader, classifier: classifier(faint) }).intents
  expect(heard(true)).toMatchObject([{ intent: 'unknown', args: { near: ['addLead', 'addBill'] } }])
  expect(heard(false)).toMatchObject([{ intent: 'addLead' }])
})

it('takes no month for a stranger', () => {
  expect(JSON.stringify(say("No, I'll keep it. Just push it back to September.").intents)).not.toContain('stranger')
})

it('gives a day to every entry of a drafted list', () => {
  expect(last(['coffee 4, sandwich 9.50', 'yesterday'])).toMatchObject({
    date: '2026-03-10',
    others: [{ date: '2026-03-10' }],
  })
})

it('drops no short clause beside a question about the past', () => {
  const [{ args, unused }] = hear('how much did i spend in february, zorblax aside').intents
  expect(JSON.stringify([args, unused])).toContain('zorblax')
})

it('takes a misspelt weekday for the day of a payment', () => {
  expect(last('shedule 60 to bob for frday, petrol for the drive back')).toMatchObject({ when: { date: '2026-03-13' } })
})

it('pays no earlier figure for "it" after a list of debts', () => {
  expect(
    JSON.stringify(say(['Bob paid 140 for four of us', 'what do I owe', 'Send it to him.']).intents),
  ).not.toContain('140')
})

it('files the entry that is named, and not the one before', () => {
  expect(last(['file the tickets under travel', 'and the logo should be a business expense'])).toMatchObject({
    which: 'logo',
    category: 'business',
  })
})

it('takes the price of the one thing that is named, out of several', () => {
  const asked = 'can i afford a 300 desk and a 120 chair'
  expect(last([asked, 'I bought the chair, record it'])).toMatchObject({ certainty: 'guess', amount: '120' })
})

it.each(['the same address', 'the same person', 'that person'])(
  'takes "%s" for the last payee, in a draft',
  (words) => {
    expect(last(['pay Bob 20', `send 5 to ${words}`])).toMatchObject({
      certainty: 'guess',
      payments: [{ to: { address: BOB }, amount: '5' }],
    })
  },
)

it('takes "him" for the payee of a payment that was to be undone', () => {
  expect(last(['undo the payment to Bob', 'send him 5'])).toMatchObject({
    certainty: 'guess',
    payments: [{ to: { address: BOB } }],
  })
})

it.each([
  "chip in 15 for Alice's birthday, send it to Bob",
  "send 15 for Alice's birthday to Bob",
  "it's Bob's birthday, send him 15",
])('finds no stranger in "%s"', (text) => {
  expect(last(text)).toMatchObject({ certainty: 'guess', payments: [{ to: { address: BOB }, amount: '15' }] })
})

it.each(["Bob's plumber came, send him 50", "Bob's brother drove, send him 50", "send 50 to Bob's gym"])(
  'drafts nothing for Bob in "%s"',
  (text) => {
    expect(last(text).payments).toBeUndefined()
  },
)

it('keeps a title with its name', () => {
  expect(JSON.stringify(last('invoice Dr. Okafor 168'))).toContain('Dr. Okafor')
})
