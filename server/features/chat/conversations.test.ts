import { afterAll, describe, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { connectAgent } from '../../testing/agent.ts'
import { schedulesOf } from '../../testing/calendar.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { randomAddress } from '../../testing/network.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

const contact = (name, address) => change('contact', name, { name, address })

describe('the dialogue', () => {
  it('is left the same by a tap and by its word', async () => {
    const { owner, alice, bob } = await ownerWithContacts(server)
    const tap = (verb) => (draft) => owner.post(`/v1/drafts/${draft.id}/${verb}`)
    for (const no of [tap('dismiss'), () => owner.say('no')]) {
      await no((await owner.say('Alice 60')).drafts[0])
      for (const text of ['50', 'yes']) expect(await owner.say(text)).toMatchObject({ drafts: [], payments: [] })
    }
    for (const [index, yes] of [tap('confirm'), () => owner.say('yes')].entries()) {
      const paid = await yes((await owner.say(`Alice ${index + 1}`)).drafts[0])
      expect(paid.payments).toMatchObject([{ to: alice, verdict: 'approve' }])
      expect((await owner.say('yes')).payments).toMatchObject([{ id: paid.payments[0].id }])
      expect(await owner.say('no, make it 9')).toMatchObject({
        drafts: [],
        reply: expect.stringMatching(/already ordered/),
      })
      const { drafts } = await owner.post('/v1/chat', { text: 'and Bob', pending: (await owner.say('thanks')).pending })
      expect(drafts).toMatchObject([{ to: bob, amount: `${index + 1}` }])
    }
    expect(await paymentsOf(owner)).toHaveLength(2)
  })

  it('edits no entry without a tap when "that" may be something else', async () => {
    const { owner } = await ownerWithContacts(server)
    await owner.say('I spent 11 on books')
    for (const text of ['change that to 130', 'delete that', 'undo that']) {
      await owner.say('show my alerts')
      expect((await owner.say(text)).drafts).toHaveLength(1)
      await owner.say('no')
    }
    expect((await owner.get('/v1/ledger?type=expense')).items).toMatchObject([{ amount: '11' }])
  })

  it('says what a "no" or a "stop" left as it was', async () => {
    const { owner } = await ownerWithContacts(server)
    await owner.say('pay Bob 400')
    await owner.say('why is it waiting')
    const { reply, suggestions } = await owner.say('no')
    expect(reply).toContain('400 USDC to Bob is still waiting')
    expect((await owner.say(suggestions[0])).reply).toContain('is cancelled')
    await owner.say('report fraud')
    expect((await owner.say('stop')).reply).toContain('To stop all payments, tap Freeze.')
    await owner.say('Alice 60')
    expect((await owner.say('did that go through')).reply).toContain('only a draft')
  })

  it('takes no chatter for a name', async () => {
    const { owner } = await ownerWithContacts(server)
    expect((await owner.say('my name is sam btw')).reply).toMatch(/Sam\.$/)
    expect((await owner.say('my name is sam honestly')).drafts).toHaveLength(1)
  })

  it('ends with a new chat, and so do its drafts', async () => {
    const { owner } = await ownerWithContacts(server)
    const [draft] = (await owner.say('Alice 60')).drafts
    await owner.post('/v1/chat/reset')
    expect(await owner.say('yes')).toMatchObject({ payments: [] })
    await expect(owner.post(`/v1/drafts/${draft.id}/confirm`)).rejects.toThrow('DRAFT_CLOSED')
  })

  it('lets only one of two answers to a question pay', async () => {
    const { owner } = await ownerWithContacts(server)
    await owner.say('pay Alice')
    await Promise.all([owner.say('5'), owner.say('6')])
    expect(await paymentsOf(owner)).toHaveLength(1)
  })

  it('corrects a payment that is held, and never one that was approved', async () => {
    const { owner, alice } = await ownerWithContacts(server)
    await owner.say('pay Alice 500')
    const [draft] = (await owner.say('no i mean 700')).drafts
    expect([draft, await paymentsOf(owner)]).toMatchObject([{ to: alice, amount: '700' }, [{ status: 'cancelled' }]])
    await owner.approve((await owner.post(`/v1/drafts/${draft.id}/confirm`)).payments[0])
    expect(await owner.say('sorry, 650')).toMatchObject({
      drafts: [],
      reply: expect.stringMatching(/already confirmed/),
    })
  })

  it('drops a draft that a question interrupted', async () => {
    const { owner } = await ownerWithContacts(server)
    const [draft] = (await owner.say('Alice 60')).drafts
    await owner.say('balance')
    await owner.say('forget it')
    await expect(owner.post(`/v1/drafts/${draft.id}/confirm`)).rejects.toThrow('DRAFT_CLOSED')
  })

  it('corrects an order that was denied', async () => {
    const { owner } = await ownerWithContacts(server)
    expect((await owner.say('pay Alice 50000')).payments).toMatchObject([{ status: 'denied' }])
    expect((await owner.say('oops, 50')).drafts).toMatchObject([{ amount: '50' }])
  })

  it('cancels the payment that is meant, and says when it is too late', async () => {
    const { owner } = await ownerWithContacts(server)
    await owner.until((await owner.say('pay Alice 5')).payments[0])
    expect((await owner.say('cancel that payment')).reply).toMatch(/^5 USDC to Alice was already paid/)
    await owner.say('pay Bob 150')
    await owner.say('pay Carol 160')
    expect((await owner.say('cancel the payment to Bob')).reply).toMatch(/^150 USDC to Bob is cancelled/)
    expect((await paymentsOf(owner)).map(({ status }) => status)).toEqual(['held', 'cancelled', 'confirmed'])
  })
})

describe('a newer contact whose name overlaps an older one’s', () => {
  it.each([
    ['Dana Smith', 'Dana'],
    ["O'Brien", 'Mr O’Brien'],
    ['Dana', 'Dana Smith'],
  ])('%s, then %s: the first payment is a draft that shows both', async (older, newer) => {
    const { owner } = await ownerWithContacts(server)
    const [first, second] = [randomAddress(), randomAddress()]
    await owner.set(contact(older, first))
    await owner.set(contact(newer, second))
    const { drafts, payments } = await owner.say(`pay ${newer} 5`)
    expect([drafts, payments]).toMatchObject([[{ to: second }], []])
    for (const shown of [older, newer, first, second]) expect(drafts[0].caution).toContain(shown)
    await owner.until((await owner.say('yes')).payments[0])
    expect((await owner.say(`pay ${newer} 6`)).payments).toMatchObject([{ to: second }])
    expect((await owner.say(`pay ${older} 7`)).payments).toMatchObject([{ to: first }])
  })
})

it('finds a contact among many by a whole name, a part, a misspelling or an address', async () => {
  const { owner } = await ownerWithContacts(server)
  const [lukasz, sam] = [randomAddress(), randomAddress()]
  const crowd = Array.from({ length: 40 }, (_, n) => contact(`Sam Number${n}`, randomAddress()))
  await owner.set(...crowd, contact('Łukasz', lukasz), contact('Sam Zhu', sam))
  expect((await owner.say('pay Sam Zhu 1')).payments).toMatchObject([{ to: sam }])
  expect((await owner.say('pay Zhu 2')).drafts).toMatchObject([{ to: sam }])
  expect((await owner.say('pay Lukasz 5')).drafts).toMatchObject([{ to: lukasz, name: 'Łukasz' }])
  expect((await owner.say('pay Sam 3')).reply).toMatch(/^Which “Sam”.*or another/)
  expect((await owner.say(`forget ${sam}`)).reply).toContain('Forget the contact "sam zhu"')
})

it('stops an agent that is blocked by name, and unblocks a contact who was blocked by address', async () => {
  const { owner, bob } = await ownerWithContacts(server)
  const agent = await connectAgent(server.url, owner, { name: 'Claude' })
  await owner.say('block claude')
  await expect(agent.post('/v1/payments', { to: bob, amount: '1' })).rejects.toThrow()
  await owner.say(`block ${bob}`)
  await owner.accept((await owner.say('unblock Bob')).proposals[0])
  expect(await owner.reasons(bob, '1')).toEqual([])
  expect((await owner.say('unblock Bob')).reply).toBe('Bob isn’t blocked.')
})

it('changes a schedule’s amount and day, each with a signature', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.accept((await owner.say('pay Alice 800 for rent on the 1st of every month')).proposals[0])
  const { proposals } = await owner.say('change rent to 1250')
  expect(await schedulesOf(owner)).toMatchObject([{ amount: '800' }])
  await owner.accept(proposals[0])
  await owner.accept((await owner.say('move the rent payment to the 5th')).proposals[0])
  expect(await schedulesOf(owner)).toMatchObject([{ amount: '1250', memo: 'rent', when: { every: 'month', day: 5 } }])
  expect((await owner.say('when is my rent due?')).reply).toMatch(
    /1,250 USDC to Alice for rent, every month on the 5th/,
  )
})

it('offers Freeze in one tap at any sign of alarm, and freezes nothing until then', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  for (const text of ['i think i’ve been hacked', 'stop paying', 'someone took money out, that wasn’t me'])
    expect((await owner.say(text)).drafts, text).toMatchObject([{ summary: 'Freeze all payments?' }])
  const { suggestions } = await owner.say('stop')
  expect([suggestions[0], await owner.reasons(alice, '1')]).toEqual(['Freeze', []])
  expect((await owner.say(suggestions[0])).reply).not.toMatch(/^Frozen/)
  expect(await owner.reasons(alice, '1')).toEqual(['FROZEN'])
  expect((await owner.say('i think i’ve been hacked')).reply).toMatch(/already (stopped|froze)/)
})

it('finds a contact under a new name that is still unsigned, and says so', async () => {
  const { owner, alice } = await ownerWithContacts(server)
  await owner.say('rename Alice to Alice Patel')
  await owner.say('yes')
  expect((await owner.say('what do you know about Alice Patel')).reply).toContain(alice)
})

it('makes a request to somebody, and never a payment', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('make me a payment link for 400')
  const { reply, drafts, payments } = await owner.say('alice')
  expect([drafts, payments]).toEqual([[], []])
  expect(reply).toMatch(new RegExp(`asks Alice for 400 USDC.*address=${owner.vault}&uint256=400000000`, 's'))
})

it('leaves no dead end: every suggestion is understood', async () => {
  const { owner } = await ownerWithContacts(server)
  for (const text of ['who won the match', 'hello', 'help', 'swap my usdc for eth']) {
    const { suggestions } = await owner.say(text)
    expect(suggestions.length, text).toBeGreaterThan(0)
    for (const label of suggestions) expect((await owner.say(label)).reply, label).not.toMatch(/did nothing/)
  }
})
