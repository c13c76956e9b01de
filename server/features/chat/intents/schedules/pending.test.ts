import { afterAll, it } from 'vitest'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

it('tells the dates and the cost of a schedule that is a draft', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['I need to pay Alice 15 every Monday for 8 weeks', 'Draft:'],
    ['when is the last one', 'Alice would get 120 USDC in all: 8 payments', 'still a draft'],
    ['what’s waiting', 'still a draft', 'Schedule 15 USDC to Alice', /^(?!.*Nothing is waiting)/s],
  ])
})

it('says which of some drafted payments would need a signature', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('you can spend up to 20 without asking')
  await talk(owner, [
    ['need to pay Alice 5 and Bob 400', '405 USDC in all'],
    ['what’s waiting', '400 USDC to Bob needs your signature'],
  ])
})

it('tells them of one that is unsigned', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pay Alice 15 every Monday', 'Sign'],
    ['when does it end', 'Not scheduled until you sign', 'Pay 15 USDC to Alice', 'It has no last one'],
    ['what will that total by end of year', /Alice would get .* by the end of the year/],
  ])
})

it('drops nothing when asked to pause one that is unsigned', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pay Alice 15 every Monday', 'Sign'],
    ['when does it end', 'first payments would be on'],
    ['pause it during exams', 'I can’t pause a schedule'],
    ['yes', /^(?!.*dropped)/s],
  ])
})
