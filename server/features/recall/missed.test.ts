import { afterAll, expect, it } from 'vitest'
import { change } from '../../../shared/kinds/index.ts'
import { arrive, inDays, schedule } from '../../testing/calendar.ts'
import { ownerWithContacts } from '../../testing/chat.ts'
import { signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())
const opener = async (owner) => (await owner.get('/v1/recall')).opener

it('opens with a lead that is overdue, until it is closed', async () => {
  const owner = await signIn(server)
  await owner.set(change('lead', 'grant', { name: 'Grant', deadline: inDays(server, -3) }))
  expect(await opener(owner)).toContain('Overdue: Grant, due 3 days ago.')
  await owner.set(change('lead', 'grant', null))
  expect(await opener(owner)).not.toContain('Overdue')
})

it('opens with a scheduled payment that was denied, until it is paid', async () => {
  const { owner: first, alice } = await ownerWithContacts(server)
  const { upcoming } = await schedule(first, alice, '20', { date: inDays(server, 1) })
  await first.set(change('block', alice, {}))
  await arrive(server, upcoming[0])
  const owner = await signIn(server, first.account)
  expect(await opener(owner)).toMatch(/Your scheduled 20 USDC to Alice was denied on .*, and not paid\. .*blocked/)
  await owner.set(change('block', alice, null))
  await owner.pay(alice, '20')
  expect(await opener(owner)).not.toContain('denied')
})
