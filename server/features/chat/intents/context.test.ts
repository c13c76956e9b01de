import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts } from '../../../testing/chat.ts'
import { startServer } from '../../../testing/server.ts'
import { talk } from '../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

it('says whether a change has taken effect, from what is stored', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['weekly 300', 'Draft: Spend at most 300'],
    ['has that taken effect?', /^This is still a draft/],
    ['keep 50 in reserve', 'Done'],
    ['has that taken effect?', 'Keep 50 USDC in reserve'],
    ['pay Alice 20 every friday', 'Sign, and'],
    ['has that taken effect?', /is still unsigned/],
    ['list my schedules', /Not scheduled until you sign it:\n• Pay 20 USDC/],
  ])
})

it('shows what a figure counts', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('spent 12 on lunch')
  await owner.say('spent 30 on books')
  await talk(owner, [
    ['what is safe to spend', 'Safe to spend'],
    ['what does that include?', 'less your reserve'],
    ['how much did i spend on lunch', '12 USDC'],
    ['what does that include?', /^(?!.*books).*• 12 USDC, lunch/s],
    ['what is 55 a week over a year?', '238.33 a month, and 2,860 a year'],
  ])
})

it('cancels a held payment past a question, and says that "everything" drops nothing yet', async () => {
  const { owner } = await ownerWithContacts(server)
  const [{ id }] = (await owner.say('pay Bob 400')).payments
  await owner.say('why is it waiting')
  await talk(owner, [['never mind, cancel everything please', 'Nothing is dropped yet']])
  expect(await owner.get(`/v1/payments/${id}`)).toMatchObject({ status: 'held' })
  await talk(owner, [['cancel that', 'I dropped that']])
  expect(await owner.get(`/v1/payments/${id}`)).toMatchObject({ status: 'cancelled' })
})

it('renames a contact all at once, with one signature', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('rename Bob to Robert')
  expect((await owner.say('yes')).proposals).toMatchObject([{ changes: [{ subject: 'robert' }, { subject: 'bob' }] }])
  await talk(owner, [
    ['list my contacts', /^(?!.*Robert).*Bob/s],
    ['rename Carol to Alice', 'already called'],
  ])
})

it('confirms no newer draft with a "yes" that was said of an older one', async () => {
  const { owner } = await ownerWithContacts(server)
  const { pending } = await owner.say('Alice 5')
  await owner.say('Bob 7')
  expect((await owner.post('/v1/chat', { text: 'yes', pending })).payments).toEqual([])
})

it('rejects no other payment for a name without its apostrophe', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Alice 400')
  await talk(owner, [['reject bobs, he has not finished', 'No payment to Bob']])
})

it('saves no note from a question about notes', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('can you remember things between chats?')
  expect((await owner.get('/v1/memory?kind=note')).items).toEqual([])
})

it('finds a payment by whose it was and what it was for', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.until((await owner.say('pay Alice 20 for the logo')).payments[0])
  await talk(owner, [["did alice's logo money go out", /^(?:Yes\. |20 USDC to Alice was paid)/]])
})

it('gives one answer to a no that is said twice', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Bob 400')
  await talk(owner, [['i have changed my mind about all this, cancel it', /^Nothing is dropped yet\.[^\n]*$/]])
})
