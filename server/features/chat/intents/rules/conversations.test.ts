import { afterAll, expect, it } from 'vitest'
import { connectAgent } from '../../../../testing/agent.ts'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import type { Owner } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

async function newOwner(): Promise<Owner> {
  const { owner } = await ownerWithContacts(server)
  await connectAgent(server.url, owner, { name: 'Claude' })
  return owner
}

it('gathers an agent’s limits on one draft, over several messages', async () => {
  await talk(await newOwner(), [
    ['how much can claude spend right now', '50 USDC a day'],
    ['cap it at 10/day', 'Draft: Claude may spend up to 10 USDC a day'],
    ['and no single payment over 4, it got stuck in a loop last week', '10 USDC a day, and 4 USDC at a time?'],
    ['what about a monthly cap, 100', '100 USDC a month, 10 USDC a day, and 4 USDC at a time?'],
    ['and 5 max for any single purchase, journals are pricey', '10 USDC a day, and 5 USDC at a time?'],
    ['actually 3 per call', '100 USDC a month, 10 USDC a day, and 3 USDC at a time?'],
    ['and never above 90 in a month', '90 USDC a month, 10 USDC a day, and 3 USDC at a time?'],
    ['list my agents', 'up to 50 USDC a day', 'still a draft'],
  ])
})

it('shows an agent that is connected, and does not offer to connect it', async () => {
  await talk(await newOwner(), [['i want to connect claude', 'already connected', '50 USDC a day']])
})

it('says that a pause and a rule have no end, and answers about the pause', async () => {
  await talk(await newOwner(), [
    ['pause claude until monday', 'won’t lift by itself', 'Draft: Pause Claude?'],
    ['yes', 'I paused Claude'],
    ['can I still pay people myself?', 'you can still pay'],
    ['is it paused', 'Claude (paused)'],
    ['am i frozen?', 'Claude is paused'],
    ['resume', 'Claude'],
    ['lower my limit to 50 until I am back', 'can’t be set for a while only'],
    ['could it revert to 100 next month?', 'A rule has no end date', /^(?!.*Draft:)/s],
    ['going out tonight, dont let me spend more than 50 total', 'for a while only', 'Spend at most 50 USDC a day?'],
  ])
})

it('takes no word for a period that is not one', async () => {
  await talk(await newOwner(), [
    ['new year new me, im not spending more than 60 a month on takeout', /Draft: .*takeout.* 60 USDC a month/],
    ['i want to connect a new agent', 'Give the agent a name'],
    ['call it crawlbot, 10 a week max', '“Crawlbot”', 'for a day or for a month'],
  ])
})

it('offers a limit in place of a budget for one payee, and names the payee', async () => {
  await talk(await newOwner(), [
    ['cap what I pay Bob at 200 a month', 'Bob’s limit is 200'],
    ['max 60 per payment for him', '(Bob) up to 60 USDC'],
    ['30 per payment for him then', '(Bob) up to 30 USDC'],
    ['remove that', 'I dropped the draft'],
  ])
})

it('drops the draft of a rule that is removed, and leaves the others', async () => {
  const owner = await newOwner()
  const [budget] = (await owner.say('money is tight, so spend at most 300 a week')).drafts
  await talk(owner, [
    ['rent is coming, so keep 200 in reserve', 'Draft: Keep 200'],
    ['remove the budget', 'I dropped the draft “Spend at most 300 USDC a week?”'],
    ['remove the budget', 'no such rule'],
  ])
  await expect(owner.post(`/v1/drafts/${budget?.id}/confirm`)).rejects.toThrow(/dropped/)
})

it('shows a draft again for a yes that follows a question, and takes the next yes', async () => {
  await talk(await newOwner(), [
    ['rent is coming, so keep 200 in reserve', 'Draft: Keep 200'],
    ['what is base', 'Base is the network'],
    ['yes', 'still a draft', 'Draft: Keep 200'],
    ['yes', 'Done: Keep 200'],
  ])
})

it('says that a deposit or a withdrawal cannot be set for later', async () => {
  await talk(await newOwner(), [
    ['withdraw 200 on friday', 'later date', 'withdraw 200'],
    ['deposit 500 next week', 'later date', 'Deposit 500'],
  ])
})

it('answers a question by what the conversation is on', async () => {
  await talk(await newOwner(), [
    ['lent bob 60', 'owes you'],
    ['does that count as spending?', 'A loan is neither'],
    ['set a food budget of 150 a month', 'food'],
    ['tell me when I get near it', 'From 80% on', /^(?!.*webhook)/s],
    ['pay alice 900', 'waiting for you'],
    ['what do I need to do for it to go out', 'Sign to pay it'],
    ['cancel that payment', 'cancelled'],
    ['pay bob 20 every friday', 'Sign'],
    ['what do I need to do for it to go out', 'Use the button on its card'],
  ])
})
