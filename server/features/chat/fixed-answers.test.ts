import { afterAll, expect, it } from 'vitest'
import { inDays } from '../../testing/calendar.ts'
import { ownerWithContacts } from '../../testing/chat.ts'
import { startServer } from '../../testing/server.ts'
import { talk } from '../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())
const { owner } = await ownerWithContacts(server)

it.each([
  ['what is base', 'Base is the network'],
  ['is there a minimum deposit?', 'There is no minimum'],
  ['do held payments expire?', 'waits 24 hours'],
  ['can my agent pay for APIs?', 'x402'],
  ['is my laptop tax deductible?', 'I can’t tell you what is deductible'],
  ['can i set quiet hours?', 'I have no quiet hours'],
  ['can you cancel my gym membership for me', 'I can’t cancel or change a plan with a company'],
  ['ping me when my balance drops under 100', 'The nearest is a reserve'],
  ['can you send me a weekly summary', 'I can’t send a summary on a timer'],
  ['remind me to call the vet', 'I can’t set a reminder'],
  ['Ask about fees', 'Bursar takes no fee'],
  ['what if my client has no crypto?', 'only USDC on Bursar practice chain'],
  ['how are you', 'I’m well'],
  ['thank you', 'Any time.'],
  ['what can you do?', 'For all of one heading'],
])('answers "%s", and changes nothing', async (text, words) => {
  await owner.post('/v1/chat/reset')
  const { reply, drafts, proposals, payments } = await owner.say(text)
  expect(reply).toContain(words)
  expect([...drafts, ...proposals, ...payments]).toEqual([])
})

it('gives each kind of advice the figures that bear on it', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.post('/v1/ledger', { type: 'income', amount: '800', note: 'gig', date: inDays(server, -3) })
  await owner.post('/v1/ledger', { type: 'expense', amount: '80', note: 'groceries', date: inDays(server, -2) })
  await owner.post('/v1/ledger', { type: 'expense', amount: '120', note: 'train', date: inDays(server, -2) })
  await talk(owner, [
    ['should i raise my rates?', '10% more would have added 80 USDC'],
    ['how much did i spend on groceries', '80 USDC'],
    ['is that a lot?', 'groceries took 80 USDC: 40% of your spending, and 10% of the 800 USDC'],
    ['whats a good food budget', 'food took 80 USDC: 40% of your spending'],
    ['is 4 a day a lot for one person?', 'about 120 a month, which is 15% of the 800 USDC'],
    ['bob wants to borrow 90000, should i', 'Lend only what', '90,000 is more than you can spare'],
    ['can i afford a 50 lamp', '50 USDC'],
    ['what would you do?', 'still want it in a few days', 'so 50 would leave'],
  ])
})
