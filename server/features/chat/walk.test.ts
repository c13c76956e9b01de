import { afterAll, expect, it } from 'vitest'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { codes, ownerWithContacts } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const { network } = server
const remembered = async (owner, kind) => (await owner.get(`/v1/memory?kind=${kind}`)).items

it('goes from a first goal to a wipe', async () => {
  const owner = await signIn(server)
  const [alice, mallory] = [randomAddress(), randomAddress()]
  const order = async (text) => (await owner.say(text)).payments[0]

  expect((await owner.say("I'm saving $2,000 for a MacBook")).reply).toContain('2,000 USDC for "MacBook"')
  await owner.say(`Alice is ${alice}`)
  expect(await owner.say('pay Alice 5')).toMatchObject({ payments: [{ status: 'denied' }], prompts: ['open:vault'] })
  await owner.createVault()

  const { proposals } = await owner.say('you can spend up to $150 without asking')
  expect(await remembered(owner, 'limit')).toEqual([])
  await owner.accept(proposals[0])
  expect((await owner.say('you can spend up to $100 without asking')).proposals).toEqual([])
  await owner.say('spend at most $300 a day')
  expect(await remembered(owner, 'budget,limit')).toMatchObject([
    { subject: 'day', value: { amount: '300' }, source: { via: 'chat', words: 'spend at most $300 a day' } },
    { value: { amount: '100' } },
  ])

  const paid = await owner.until(await order('pay Alice 60 USDC'))
  expect(paid.used.map(({ kind }) => kind)).toContain('limit')
  const held = await owner.say('pay Alice 150')
  expect(held.reply).toBe('150 USDC to Alice is waiting for you. 150 is over your 100 USDC limit.')
  await owner.until(await owner.approve(held.payments[0]))
  await owner.post(`/v1/payments/${(await order('pay Alice 160')).id}/reject`)
  expect(await network.balanceOf(alice)).toBe('210')

  await owner.say(`block ${mallory}`)
  expect(codes(await order(`pay ${mallory} 5`))).toEqual(['PAYEE_BLOCKED'])
  await owner.say('freeze')
  expect(codes(await order('pay Alice 5'))).toEqual(['FROZEN'])
  const paused = () => network.client.readContract({ address: owner.vault, abi: vaultAbi, functionName: 'paused' })
  await expect.poll(paused).toBe(true)
  expect(await owner.say('unfreeze')).toMatchObject({ prompts: ['unfreeze'], proposals: [] })
  await owner.onVault('unpause')
  await expect.poll(() => owner.reasons(alice, '5')).toEqual([])

  await server.restart()
  await owner.until(await order('pay Alice 5'))
  await owner.accept((await owner.say('wipe my memory')).proposals[0])
  expect(codes(await order(`pay ${alice} 6`))).toEqual(['NO_RULES'])
  expect(codes(await order(`pay ${mallory} 5`))).toContain('PAYEE_BLOCKED')
})

it.each([
  ['spend at most $50 a week', 'OVER_BUDGET', 'remove my weekly budget'],
  ['no more than 1 payment a day', 'TOO_FREQUENT', 'at most 5 payments a day'],
  ['wait 10 minutes between payments', 'TOO_FREQUENT', 'remove the cooldown'],
  ['always keep 950 in reserve', 'BELOW_RESERVE', 'keep 100 in reserve'],
  ['ask before paying anyone new', 'NEW_PAYEE', 'trust Alice'],
  ['pay Alice at most 20 without asking', 'OVER_LIMIT', 'you can pay Alice up to 80 without asking'],
  ['block Alice', 'PAYEE_BLOCKED', 'unblock Alice'],
  ['memory off', 'NO_RULES', 'memory on'],
])('keeps "%s" at once, and takes a signature to loosen it', async (rule, code, loosening) => {
  const { owner, alice, bob } = await ownerWithContacts(server)
  await owner.until(await owner.pay(bob, '1'))
  expect(await owner.say(rule)).toMatchObject({ proposals: [], drafts: [], payments: [] })
  expect(await owner.reasons(alice, '60')).toEqual([code])
  const { proposals, reply } = await owner.say(loosening)
  expect([proposals.length, await owner.reasons(alice, '60')], reply).toEqual([1, [code]])
  await owner.accept(proposals[0])
  expect(await owner.reasons(alice, '60')).toEqual([])
})

it('answers about the balance, the past and what is affordable, and pays nothing for it', async () => {
  const { owner } = await ownerWithContacts(server)
  const ask = async (text) => (await owner.say(text)).reply
  await owner.until((await owner.say('pay Alice 60 for lunch')).payments[0])
  await owner.until((await owner.say('pay Bob 15.50')).payments[0])
  expect(await ask('what’s waiting?')).toBe('Nothing is waiting for you.')
  await owner.say('pay Alice 150')

  expect(await owner.say('what’s waiting?')).toMatchObject({
    reply: 'Waiting for you: 1 payment.',
    payments: [{ amount: '150', status: 'held' }],
  })
  expect(await ask("what's my balance?")).toMatch(/holds 924\.50 USDC\..* Up to 100 at a time.* 1 payment waiting/)
  expect(await ask('how much did I pay Alice this month?')).toMatch(/^Paid to Alice (in \w+|today): 60 USDC/)
  expect(await ask('how much did I pay Alice last month?')).toMatch(/^Paid to Alice in [\w ]+: nothing/)
  expect(await ask('why was that held?')).toMatch(/^150 USDC to Alice was held\. 150 is over your 100 USDC limit/)
  expect(await ask('can I afford 80?')).toBe('Yes: 80 USDC would leave 844.50 in your vault.')
  expect(await ask('can I afford 2000?')).toContain('1,075.50 short')
  await ask('I’m saving 1200 for a new laptop')
  expect(await ask('can I afford the laptop?')).toContain('275.50 short')
  await ask('keep 900 in reserve')
  expect(await ask('can I afford 80?')).toContain('900 USDC set aside for your reserve')
  expect((await owner.get('/v1/payments')).items).toHaveLength(3)
})
