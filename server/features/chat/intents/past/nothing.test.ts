import { afterAll, beforeAll, it } from 'vitest'
import { change } from '../../../../../shared/kinds/index.ts'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import type { Owner } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

let owner: Owner

beforeAll(async () => {
  owner = (await ownerWithContacts(server)).owner
  await owner.post('/v1/ledger', { type: 'expense', amount: '80', note: 'Alice: icons', date: '2025-11-30' })
  await owner.post('/v1/ledger', { type: 'income', amount: '800', note: 'Bob: support', date: '2025-12-01' })
  await owner.until((await owner.say('pay Alice 30 for the logo')).payments[0])
})

it('shows a payment that fits all but some words of the question', async () => {
  await talk(owner, [
    ['my browser crashed mid payment, did the 30 to Alice go out once or twice?', 'only once', 'was paid on'],
    ['did the 31 to Alice go through', '31 USDC', '30 USDC to Alice'],
    ['did I pay Alice for the brand artwork', /^(?!No)/, 'brand artwork', '30 USDC'],
    ['why was the payment to Alice held', 'no recent payment to Alice that was held', 'was paid on'],
  ])
})

it('finds in the ledger what the vault did not pay', async () => {
  await talk(owner, [['what was the 80 to Alice for', 'icons', 'Nov 30, 2025']])
})

it('shows what a word may have left out', async () => {
  await talk(owner, [
    ['how much went on freelancers', /^(?!.*(?:nothing|110))/s, 'can’t tell what counts', '80 USDC', '30 USDC'],
    ['how much did i spend on entertainment today', 'no category', '30 USDC'],
    ['show the last two Bob payments', 'Received from Bob so far: 800 USDC'],
  ])
})

it('keeps what it could not leave out beside the nets by month', async () => {
  await talk(owner, [
    ['what was my net profit by month in 2025 excluding rent', 'nothing about “rent”', 'December 2025: up 800'],
  ])
})

it('does not look for an exception among typed entries with memory off', async () => {
  const forgetful = (await ownerWithContacts(server)).owner
  await forgetful.post('/v1/ledger', { type: 'expense', amount: '600', note: 'rent', date: '2025-11-30' })
  await forgetful.set(change('memoryOff', '', {}))
  await talk(forgetful, [['how much did i spend in 2025 excluding rent', 'nothing about “rent”']])
})
