import { afterAll, expect, test } from 'vitest'
import * as Calendar from '../../../../../shared/calendar.ts'
import { change } from '../../../../../shared/kinds/index.ts'
import { caughtUp } from '../../../../testing/followers.ts'
import { randomAddress } from '../../../../testing/network.ts'
import { fundedOwner, signIn } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

async function freelancer() {
  const owner = await fundedOwner(server)
  await owner.set(change('contact', 'Dana', { name: 'Dana', address: randomAddress() }))
  return owner
}

async function paid(owner, text) {
  const { payments, reply } = await owner.say(text)
  await owner.until(payments[0])
  await caughtUp(server, owner)
  return reply
}

test('a category is totalled, corrected and given a budget that warns', async () => {
  const owner = await freelancer()
  await talk(owner, [
    ['spent 60 on groceries', 'Recorded'],
    ['spent 14 at Chipotle', 'Recorded'],
    ['put that under groceries', 'under groceries'],
    ['spent 16 at chipotle', 'Recorded'],
    ['how much did i spend on food', '90 USDC'],
    ['set a food budget of 150 a month', 'you have 60 left', 'stops no payment'],
    ['spent 35 on dinner', 'Only 25 is left of your food budget'],
  ])
  expect(await paid(owner, 'pay Dana 30 for lunch')).toContain('You are 5 over your food budget')
  expect(await paid(owner, 'pay Dana 80 for icons')).not.toContain('food budget')
  await talk(owner, [
    ['file the icons under subcontractors', 'under subcontractors'],
    ['how much did i spend on subcontractors', '80 USDC'],
    ['how much is left of my food budget', 'you are 5 over'],
    ['cap eating out at 80 a week', /Draft: .*"eating out".*80 USDC a week/],
    ['no'],
    ['i want to spend at most 30 a week on coffee', /Draft: .*"coffee".*30 USDC a week/],
    ['no'],
    ['remove my food budget', 'Remove the budget for "food"'],
  ])
  expect((await owner.get('/v1/memory?kind=budget')).items).toEqual([])
})

test('a statement is given for the days that were said', async () => {
  const owner = await freelancer()
  await paid(owner, 'pay Dana 60')
  const { today } = await owner.get('/v1/money')
  const january = `${today.slice(0, 4)}-01-01`
  for (const text of ['i need a statement for january for my accountant', 'export january as csv'])
    expect(await owner.say(text), text).toMatchObject({
      reply: expect.stringContaining('Statement for Jan 1'),
      prompts: [expect.stringContaining(`open:money/statement/${january}/`)],
    })
  await talk(owner, [
    ['give me a statement', 'opened at 0 USDC and closed at 940: 1,000 came in and 60 went out, in 2 movements'],
    ['export last year for koinly', `Dec 31, ${Calendar.addDays(january, -1).slice(0, 4)}`, 'press Koinly'],
    ['what was my balance yesterday', /^Your vault at the end of .*: 0 USDC\.$/],
  ])
})

test('no reply gives a ledger’s balance that has no starting point, or is below zero', async () => {
  const questions = [
    'whats my balance',
    'how did this month go',
    'any advice?',
    'whats safe to spend',
    'can i afford 20',
    'how long will my money last',
    'hi',
  ]
  for (const owner of [await freelancer(), await signIn(server)])
    for (const start of ['spent 224.99 on rent', 'i have 100 to start']) {
      for (const text of [start, ...questions])
        expect.soft((await owner.say(text)).reply, text).not.toMatch(/stands at|[-−][12]24|left in your ledger/)
      expect((await owner.get('/v1/recall')).opener).not.toMatch(/[-−][12]24/)
    }
  await talk(await signIn(server), [
    ['got paid 450 from a gig', 'This month 450 USDC came in and 0 went out'],
    ['i have 40 left', '410 as spending', 'Draft: Bring your ledger to 40 USDC'],
    ['yes', 'unrecorded spending', 'stands at 40 USDC'],
  ])
})

test('what went out this month counts the vault’s payments too', async () => {
  const owner = await fundedOwner(server)
  const { payments } = await owner.say(`pay ${randomAddress()} 20`)
  await owner.until(payments[0])
  await talk(owner, [['got paid 450 from a gig', 'This month 450 USDC came in and 20 went out']])
})

test('with memory off, an expense that was not looked for is not said to be missing', async () => {
  await talk(await fundedOwner(server), [
    ['spent 14 on lunch', 'Recorded'],
    ['memory off', 'Memory is off'],
    ['what category is the 14 in', 'Memory is off, so I keep and recall nothing'],
  ])
})
