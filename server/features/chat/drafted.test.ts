import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts } from '../../testing/chat.ts'
import { startServer } from '../../testing/server.ts'
import { talk } from '../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

it('adds up bills that are drafts, and drops one of them alone', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['i pay 30 every month on the 1st for zumba', 'Draft:'],
    ['i pay 12 every month on the 3rd for pilates', 'Draft:'],
    ['what are my bills', 'Still a draft', '42 USDC a month', 'Most expensive: zumba'],
    ['i cancelled zumba', 'only a draft'],
    ['what are my bills', '12 USDC a month', /^(?!.*zumba)/s],
  ])
  expect((await owner.get('/v1/bills')).items).toEqual([])
})

it('builds on a goal that is a draft, and stores nothing without a tap', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['i need 900 for a bike', 'Draft:'],
    ['save 20 a week for the bike', 'Draft: Save 900 USDC for "bike"', 'until it holds 900'],
    ['set aside 100 for the bike', 'Draft: Save 900 USDC for "bike", with 100 USDC set aside'],
    ['no, 60', 'with 60 USDC set aside'],
    ['how is my bike goal going', 'Once you confirm its draft', '840 USDC to go', '42 weeks'],
  ])
  expect((await owner.get('/v1/money')).goals).toEqual([])
})

it('goes by what is stored once a later draft is confirmed', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['i need 900 for a bike', 'Draft:'],
    ['save 20 a week for the bike', 'Draft:'],
    ['yes', 'Set aside 20 USDC each week'],
    ['set aside 100 for the bike', 'I’ll remember', 'with 100 USDC set aside'],
    ['how is my bike goal going', '100 of 900', /^(?!.*Once you confirm)/s],
  ])
})

it('measures a category’s budget that is a draft', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['spent 12 on lunch', 'Recorded'],
    ['set a lunch budget of 100 a month', 'Draft:'],
    ['how much is left of my lunch budget', 'Once you confirm its draft', '88 left'],
  ])
})

it('takes "undo" for the draft that waits, and leaves the ledger alone', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['I spent 4 on coffee', 'Recorded'],
    ['pya alice 20', 'Draft: Pay Alice 20'],
    ['undo that', /dropped/i],
    ['yes', 'no draft waiting'],
  ])
  expect((await owner.get('/v1/ledger')).items).toMatchObject([{ amount: '4' }])
  expect((await owner.get('/v1/payments')).items).toEqual([])
})

it('drops, on a no, the drafts that a yes was turned down for', async () => {
  const { owner } = await ownerWithContacts(server)
  const { drafts } = await owner.say('pya alice 20 and blok bob')
  expect(drafts).toHaveLength(2)
  await talk(owner, [['yes', 'tap Confirm on the draft']])
  const { reply, closedDrafts } = await owner.say('no')
  expect(reply).toContain('dropped')
  expect(closedDrafts).toHaveLength(2)
})
