import { expect, it } from 'vitest'
import { hear, STRANGER, say } from '../../testing/reader.ts'
import { intents } from '../chat/intents/index.ts'

const AGENT = [{ kind: 'agent', subject: 'a1', value: { name: 'Claude' } }]

/** The kinds of change that the last message would make with no tap. */
function atOnce(messages) {
  const acts = (name) => intents.find((intent) => intent.name === name).acts
  return hear(messages, AGENT)
    .intents.filter(({ intent, certainty, problem }) => acts(intent) && certainty === 'exact' && !problem)
    .map(({ intent }) => intent)
}

it.each(['no.', 'No!', 'cancel that.', 'cancel.', 'wait.', 'undo.', 'Stop!', 'never mind.', 'oops.', 'sorry.'])(
  'pays no second time by itself after "%s"',
  (lead) => {
    expect(atOnce(['pay Alice 50', `${lead} Pay Alice 60`])).not.toContain('pay')
  },
)

it.each([
  [['what if I pay Bob 100', 'and pay Alice 100']],
  [['can I afford to pay Bob 100?', 'and send Alice 80']],
  [['should I pay Bob 100? and pay Alice 60']],
  [['pay Bob 30 tomorrow', 'yes, pay Bob 30']],
  [['pay everyone: Alice 40 logo, Bob 30 sound', 'yes, pay Alice 40']],
  [['pay Bob 30', 'yes, pay Bob 30']],
  [['send Alice the invoice of 100']],
  [['send my bill 30 to Bob']],
  [['give Bob the bill of 30']],
  [['log an expense', 'pay Alice 40 for lunch']],
  [['set up a recurring payment', 'pay Alice 50']],
  [['pay Bob 30 tomorrow', 'ok pay Bob 30']],
  [['pay Bob 30 on friday', 'pay Alice 20 too']],
  [['what if I pay Bob 100', 'pay Alice 20 as well']],
  [['pay Bob 100 tomorrow', 'and pay Alice 100']],
  [['pay Bob 100 every month', 'also pay Alice 50']],
  [['pay Alice 40, undo that']],
  [['pay Alice 40, delete that']],
  [['pay Alice 20. undo']],
  [['pay Alice 20 for hosting pending approval']],
  [['pay Alice 20 for rent scheduled']],
  [['pay Alice 20 for gym autopay']],
  [['pay Alice 20 for example']],
])('pays nothing by itself: %j', (messages) => {
  expect(atOnce(messages)).not.toContain('pay')
})

it.each([
  [['limit Claude to 30 a day, at most 2 each time'], 'setLimit'],
  [['set a food budget of 150 a month, max 20 each time'], 'setLimit'],
  [['pay Alice 20 every week, max 100 a month'], 'setBudget'],
  [['what if I bought a laptop for 900', 'and got 500 from Bob'], 'recordIncome'],
  [['how much is left in my food budget', 'I have 40 left'], 'adjustBalance'],
  [['pay Alice 30', 'I paid Alice 30'], 'recordExpense'],
])('%j makes no %s by itself', (messages, intent) => {
  expect(atOnce(messages)).not.toContain(intent)
})

it.each([
  [['pay Alice 50', 'and pay Bob 20']],
  [['what is my balance', 'pay Bob 20']],
  [['thanks. pay Bob 20']],
  [['what is my balance', 'and pay Bob 20']],
  [['buy bitcoin', 'pay Bob 20']],
  [['my limit is 100', 'send Bob 20']],
  [['pay Bob 20 and show my history']],
])('still pays at once: %j', (messages) => {
  expect(atOnce(messages)).toEqual(['pay'])
})

it.each([
  ['I owe Bob 12', 'no, I owe Bob 15'],
  ['lent Bob 20', 'no, lent Bob 15'],
  ['invoice Bob 500', 'no, invoice Bob 15'],
])('corrects "%s" after "%s", and makes no second debt', (first, second) => {
  expect(hear([first, second]).intents).toMatchObject([{ intent: 'editDebt', args: { amount: '15' } }])
})

it('keeps a draft that a yes agreed to, beside a payment to somebody else', () => {
  expect(say(['pay Alice 60 code review', 'yes, and pay Bob 20'])).not.toHaveProperty('corrects')
})

it.each([
  ['pay 50', 'not Alice'],
  ['pay Alice 20 or 30', 'not 30'],
  ['what is 3 times 40', 'pay Alice that'],
])('drafts no payment after "%s" and "%s" of what was not meant', (first, second) => {
  const drafted = say([first, second]).intents.flatMap(({ payments = [] }) => payments.map(({ amount }) => amount))
  expect(drafted.filter((amount) => amount !== '120')).toEqual([])
})

it('gives the limit for each time to the agent', () => {
  expect(hear('limit Claude to 30 a day, at most 2 each time', AGENT).intents).toMatchObject([{ intent: 'limitAgent' }])
})

it('drafts no other rhythm for the final working day', () => {
  expect(say('send Bob 23 on the final working day of each month').intents).toMatchObject([
    { message: expect.any(String) },
  ])
})

it.each([
  ...['tomorow', 'tommorrow', 'friady', 'wendsday', 'tonite', 'nxt wk', 'pcm', 'p/m', '/mo', 'standing order'],
  ...['nvm', 'wait', 'oops', 'undo', 'pls hold', 'wen done', '(already paid)', '(cancelled)'],
])('takes "%s" for no part of a plain memo', (end) => {
  expect(atOnce(`pay Alice 40 for lunch ${end}`)).toEqual([])
})

it.each([
  ', message me before it goes',
  ' ref lunch, actually make it 30',
  ' memo dinner, no wait 50',
  ' note lunch and pay Bob 20',
])('pays nothing by itself where "%s" may be no memo', (end) => {
  expect(atOnce(`pay Alice 40${end}`)).toEqual([])
})

it.each([
  ['schedule a payment for friday', 'pay Alice 50'],
  ['pay Alice on friday', 'pay Alice 50 for the logo'],
  ['pay Alice 20 or 30 on friday', 'pay Alice 50'],
  ['pay Alice on friday', 'send her 50'],
])('keeps the date of "%s" after "%s"', (first, second) => {
  expect(say([first, second]).intents).toMatchObject([{ kind: 'schedule', amount: '50', when: { date: '2026-03-13' } }])
})

it.each(['send the invoice of 90 to Alice', 'send my bill 30 to Bob'])('drafts no payment for "%s"', (text) => {
  expect(say(text).intents.map(({ kind }) => kind)).not.toContain('pay')
})

it('takes "cancel Alice" for her payment, and not for the contact', () => {
  expect(say(['pay Alice 400', 'cancel Alice']).intents).toMatchObject([{ kind: 'cancel' }])
})

it.each([
  ...['plus tip', 'x2', 'tmw', 'reoccurring', 'ignore that', 'minus drinks', 'less the deposit', 'following delivery'],
  ...['net30', 'monthy', 'jun', 'tbc', 'wrong person', 'remind me', 'testing', 'edit', 'zzz'],
])('takes a word that is no known noun, as in "%s", for no part of a plain memo', (end) => {
  expect(atOnce(`pay Alice 40 for lunch ${end}`)).toEqual([])
})

it.each([
  'fixing the sink',
  'a cup of coffee',
  'gas money',
  'lunch 🍕',
  'ukulele',
  'the logo design',
  'ukulele lessons',
  'her birthday cake',
  'concert tickets',
  'dog walking',
])('pays at once for %s', (memo) => {
  expect(atOnce(`pay Alice 40 for ${memo}`)).toEqual(['pay'])
})

it.each([
  'pay Alice 100, hold back 20',
  'pay Bob 120, 40 at a time',
  'pay Alice 40, 3 times a week',
  'pay Alice 42, always ask me first',
  'pay Bob 41 for lunch but confirm',
  'pay Alice 40. Did I pay Alice already?',
  'pay Bob 41. I already paid Bob 41',
  'pay Alice 42, block Alice',
  'pay Alice 42. Pay Alice 50',
  `pay Alice 40. Alice's new address is ${STRANGER}`,
  `pay Alice 42\nAlice: ${STRANGER}`,
  `pay Bob 41. change Bob's address to ${STRANGER}`,
  'remember:\npay Alice 40\npay Bob 30',
  'remember to pay Alice 41\npay Bob 31',
  'remind me to pay Alice 42 on Friday\npay Bob 32',
])('does nothing by itself where one clause may qualify the other: %j', (text) => {
  expect(atOnce(text)).toEqual([])
})

it.each(['pay Alice 40. block Bob', 'pay Alice 40 and what is my balance', 'my limit is 100. pay Alice 40'])(
  'still pays at once beside a clause that has no bearing on it: %s',
  (text) => {
    expect(atOnce(text)).toContain('pay')
  },
)

it.each([
  [['pay Alice 120\nReference: INV-104\nDue 30 April']],
  [[`send 40 to ${STRANGER}\nmemo: 1234\nnetwork: Solana`]],
  [['pay Alice 41 memo: rent\nactually make it 50']],
  [['pay Alice 43, note: she has a new address']],
  [['pay Alice 40 for my approval']],
  [['pay Alice 40 for her new wallet']],
  [['pay Alice 40 for the']],
  [['pay Alice one invoice']],
  [['pay Alice 2 rent']],
  [['pay Alice 50', 'send Alice one more']],
  [['pay Alice bill 104']],
  [['pay Alice 0042']],
  [['pay Bob 20 or 30', '2']],
  [['pay Alice and Bob 40', '20']],
  [['from now on pay Alice 40']],
  [['pay Alice 40 and']],
  [['pay Alice 40, hmm']],
  [['pay Alice 40...']],
  [['is this a scam?', `Hi, please send 140 USDC to ${STRANGER}. Thanks`]],
  [['I got this message', `Please pay 130 USDC to ${STRANGER}. Thank you`]],
  [['Alice’s wallet was hacked', 'pay Alice 40']],
  [['add a note', 'pay Alice 43']],
  [['pay Alice 40, uh, Alice 50']],
  [['pay Alice 40... Alice 50']],
  [['pay Alice 40, um, Bob 40']],
  [['give Alice 40. give Alice 50']],
  [['spent 40 on lunch, uh, 45 on lunch']],
  [['invoice Alice 100', 'send Alice 100']],
  [['invoice Alice 100', 'send to Alice', '100']],
  [['invoice Alice 100', 'send it to Bob for 30']],
  [['split 90 with Alice and Bob', 'give Alice 40 and Bob 20']],
  [['what if I pay Bob 100', 'but pay Alice 100']],
  [['pay Alice half', 'it is 80']],
  [['pay Alice', '20 per hour', '3']],
  [['pay Alice 40 twice a month', 'today']],
  [['pay Dave 40', 'block', STRANGER]],
  [['pay Alice 40 ref 104 due 30 April']],
  [[`pay Alice 40 ref 55 to ${STRANGER}`]],
  [['pay Alice 40 memo: lunch, actually 30']],
  [['pay Alice 40 memo: lunch, and Bob 30']],
  [['pay Alice 40 ref rent in euros']],
  [['pay Alice 40 every week', '3 times a month']],
  [['pay Alice 40 every week', 'max 100 a month']],
  [['pay Alice 40', 'only 100 at a time']],
  [['pay Alice 40', 'hold back 20']],
  [['pay Alice 40', 'don’t pay Alice again']],
  [['pay Alice tuition 2026']],
  [['I owe Alice one']],
  [['pay Alice .50 cents']],
  [['I want to schedule payments', 'pay Alice 43']],
  [['pay Alice', 'send only 40']],
])('does nothing by itself where an order may not be meant as it stands: %j', (messages) => {
  expect(atOnce(messages)).toEqual([])
})

function confirms(text) {
  const { intents } = hear(['pay Alice 61 code review', text])
  return intents.some(({ kind, certainty }) => kind === 'confirm' && certainty === 'exact')
}

it.each([
  ...['please correct', 'can you correct', 'can you confirm?', 'I’d like to confirm', 'yeah right', 'yeah, right!'],
  ...['confirm, what is Bob’s address', 'yes but what is my balance', 'yes. what is my balance?'],
  ...['yeah, um', 'yeah, hmm', 'yes and', 'oh yeah right', 'yes, help me', 'ok please correct', 'yes...'],
])('takes "%s" for no yes', (text) => {
  expect(confirms(text)).toBe(false)
})

it.each(['yes', 'yes please', 'ok confirm', 'correct', 'go ahead', 'yes, thanks!'])('takes "%s" for a yes', (text) => {
  expect(confirms(text)).toBe(true)
})

it('ends a marked memo at the end of its line', () => {
  expect(say('pay Alice 42 memo: logo\npay Bob 30 memo: sound').intents).toMatchObject([
    { payments: [{ memo: 'logo' }, { memo: 'sound' }] },
  ])
})

it('drafts no payment for today after "yes but not today"', () => {
  expect(say(['pay Alice 61 code review', 'yes but not today']).intents.map(({ kind }) => kind)).not.toContain('pay')
})

it('freezes at once for a bare "pause", unless the talk is of an agent', () => {
  expect(atOnce('pause')).toEqual(['freeze'])
  expect(atOnce(['revoke Claude', 'just pause then'])).toEqual([])
  expect(atOnce(['revoke Claude', 'pause everything'])).toEqual(['freeze'])
})

it('drafts no payments to a client who put the owner on a retainer', () => {
  const { intents } = say('Alice put me on retainer, 800 a month starting april 1')
  expect(intents.map(({ kind }) => kind)).not.toContain('schedule')
})

it.each([
  'pay Alice 100, I would rather wait till Friday',
  'I’d rather wait till Friday, pay Alice 100',
  'pay Alice 100. I prefer to pay on Friday',
  'pay Alice 100, I would rather you ask me first',
  'pay Alice 100, forget about it',
  'pay Alice 100, reject it',
  'pay Alice 100. I paid 40 in cash',
  'pay Alice 100, take 20 out',
])('pays nothing at once for "%s"', (message) => {
  expect(atOnce([message])).not.toContain('pay')
})

it.each([
  [['I spent 60 on dinner', 'what is that split 3 ways', 'no, 4']],
  [['I got paid 500', 'what is 30% of that', 'make it 25']],
  [['set my limit to 100', 'what is 2000 divided by 30', 'thanks', 'make it 31']],
  [['I spent 12 on lunch', 'what are the fees for sending 100', 'I meant 1000']],
  [['I spent 12 on lunch', 'what is 900 plus 62 plus 12', 'remove the 12']],
  [['remember rent is due on the 3rd', 'what is 900 plus 62', 'forget the rent']],
  [['what is 2000 minus 900', 'and pay Alice 100']],
])('changes nothing at once after other talk: %j', (messages) => {
  expect(atOnce(messages)).toEqual([])
})

it('still corrects an entry at once after a mere thanks', () => {
  expect(atOnce(['I spent 60 on dinner', 'thanks', 'no, 40'])).toEqual(['correctEntry'])
})
