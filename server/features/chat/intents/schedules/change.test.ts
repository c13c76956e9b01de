import { afterAll, expect, it } from 'vitest'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import type { Owner } from '../../../../testing/owner.ts'
import { say } from '../../../../testing/reader.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

async function withRent(): Promise<Owner> {
  const { owner } = await ownerWithContacts(server)
  await owner.accept((await owner.say('pay Alice 60 for rent on the 1st of every month')).proposals[0])
  return owner
}

it.each([
  '80 for the first month, then 60',
  'only this month make it 80',
  'only this month, after that the 3rd',
  'make it 80 just this once',
  'next month only, make it the 20th',
  'make it 80 until December',
  'change rent to 80 next month',
  'rent is 80 this month because of repairs',
])('"%s" changes none of a signed schedule’s payments', async (text) => {
  const { reply, drafts, proposals } = await (await withRent()).say(text)
  expect(reply).toMatch('can’t change only some')
  expect([...drafts, ...proposals]).toEqual([])
})

it('changes them all once that is asked for', async () => {
  await talk(await withRent(), [
    ['only this month make it 80', 'can’t change only some'],
    ['make it 80', /Draft: Change 60 USDC .* to 80 USDC/],
  ])
})

it('says which payments a later start leaves out', async () => {
  const month = new Date(Date.now() + 125 * 86_400_000).toLocaleString('en', { month: 'long' })
  await talk(await withRent(), [
    [`from ${month} make it the 3rd`, `Nothing would be paid before ${month.slice(0, 3)} 3`, 'leaves out', 'Draft:'],
    ['yes', 'Sign', 'leaves out'],
  ])
})

it.each(['from May make it the 3rd', 'pause it until May'])('"%s" starts an unsigned schedule then', (text) => {
  const [{ when }] = say(['I need to pay Alice 60 on the 3rd of every month', text]).intents
  expect(when).toMatchObject({ date: '2026-05-03', every: 'month' })
})
