import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts } from '../../testing/chat.ts'
import { startServer } from '../../testing/server.ts'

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
  ['how are you', 'I’m well'],
  ['thank you', 'Any time.'],
  ['what can you do?', 'For all of one heading'],
])('answers "%s", and changes nothing', async (text, words) => {
  await owner.post('/v1/chat/reset')
  const { reply, drafts, proposals, payments } = await owner.say(text)
  expect(reply).toContain(words)
  expect([...drafts, ...proposals, ...payments]).toEqual([])
})
