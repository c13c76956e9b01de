import { button, expect, look, randomAddress, say, test } from './fixtures/index.ts'

test("another account's wallet ends the session, and clearing the browser leaves no chat", async ({
  open,
  owner,
  wallet,
}) => {
  await owner.pay(randomAddress(), '5')
  const page = await open('/chat')
  await say(page, 'hello')
  await page.getByRole('link', { name: 'Approvals' }).click()
  wallet.switchAccount()
  await button(page, 'Approve').click()
  await expect(page.getByText('now on another account')).toBeVisible()
  const { server, token } = owner.login
  const asOldSession = () => fetch(`${server}/v1/overview`, { headers: { authorization: `Bearer ${token}` } })
  await expect.poll(async () => (await asOldSession()).status).toBe(401)

  await page.getByRole('button', { name: 'Test Wallet' }).click()
  await expect(page.getByText('Nothing is waiting')).toBeVisible()
  const databases = () => page.evaluate(async () => (await indexedDB.databases()).length)
  await page.evaluate(() => {
    indexedDB.open('bursar https://bursar.example 8453 0x1').onsuccess = ({ target }) => target.result.close()
    location.hash = '/settings'
  })
  await expect.poll(databases).toBe(3)
  await expect((await open('/chat')).getByRole('log')).toContainText('Bursar: ')
  await page.getByRole('button', { name: 'Clear this browser' }).click()
  await button(page, 'Clear and sign out').click()
  await expect(page.getByText('Welcome to Bursar')).toBeVisible()
  expect(await databases()).toBe(0)
})

test('a sign-out that does not reach the server says that the session may last', async ({ open, front }) => {
  const page = await open('/settings')
  front.faults.set('POST /v1/auth/logout', 'lose request')
  await button(page, 'Sign out').click()
  await expect(page.getByText('the session may last there until it expires')).toBeVisible()
  await look(page, 'signed-out-unconfirmed')
})
