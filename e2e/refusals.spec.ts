import { button, expect, randomAddress, say, test } from './fixtures/index.ts'

test("a refusal reaches people as a sentence, and programs with the field's path", async ({ open, owner }) => {
  const to = randomAddress()
  const page = await open('/chat')
  await expect(await say(page, `call ${to} ${'Z'.repeat(81)}`)).toContainText('Bursar: Name: At most 80 characters.')

  // No form lets such a date through, so it is put into the request.
  const when = { date: '2030-01-01' }
  const value = { to, amount: '5', when, timeZone: 'UTC', dueTimes: [1000, 1e15], vault: to, epoch: 0 }
  const changes = [{ kind: 'schedule', subject: `0x${'1'.repeat(64)}`, value }]
  await expect(owner.post('/v1/changes', { changes })).rejects.toThrow(/INVALID_REQUEST.*value.dueTimes.1: Too big/)
  await owner.pay(to, '5')
  await page.route('**/v1/changes', (route) => route.continue({ postData: { changes } }))
  await page.getByRole('link', { name: 'Approvals' }).click()
  await button(page, 'Approve and allow this payee up to…').click()
  await button(page, 'Allow and approve').click()
  await expect(page.getByRole('dialog').getByRole('alert')).toHaveText('Dates: That is beyond what Bursar can use.')
})
