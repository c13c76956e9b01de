import { type Inbox, startInbox } from '../server/testing/webhook.ts'
import { test as base, expect, look, randomAddress } from './fixtures/index.ts'

const test = base.extend<object, { inbox: Inbox }>({
  inbox: [
    async ({ headless: _ }, use) => {
      const inbox = await startInbox()
      await use(inbox)
      await inbox.close()
    },
    { scope: 'worker' },
  ],
  demoEnv: [({ inbox }, use) => use({ BURSAR_WEBHOOK_HOSTS: inbox.host }), { scope: 'worker' }],
})

test('a webhook is added, hears what was chosen, and is removed', async ({ open, owner, inbox }) => {
  const path = '/api/webhooks/1/token'
  const page = await open('/alerts')
  await expect(page.getByText('No alerts yet')).toBeVisible()
  await look(page, 'alerts-empty')

  await page.getByRole('button', { name: 'Add a webhook' }).click()
  const sheet = page.getByRole('dialog')
  await sheet.getByLabel('Webhook URL').fill('my channel')
  await sheet.getByRole('button', { name: 'Add' }).click()
  await expect(sheet.getByRole('alert')).toContainText('whole address')
  await look(page, 'alerts-form')
  await sheet.getByLabel('Webhook URL').fill(`http://${inbox.host}${path}`)
  await sheet.getByRole('button', { name: 'Add' }).click()

  const card = page.getByRole('article', { name: 'Discord webhook' })
  const chosen = card.getByRole('switch', { checked: true })
  for (const [index, name] of ['is made', 'fails', 'is due'].entries()) {
    await card.getByRole('switch', { name }).click()
    await expect(chosen).toHaveCount(3 - index)
  }
  await expect(chosen).toHaveAccessibleName('A payment waits for you')
  await expect.poll(() => owner.get('/v1/alerts')).toMatchObject({ items: [{ on: ['held'] }] })
  await owner.pay(randomAddress(), '150')
  await expect.poll(() => inbox.at(path)).toMatchObject([{ content: expect.stringContaining('Waiting for you') }])

  inbox.answers.set(path, [404, {}])
  await card.getByRole('button', { name: 'Send a test' }).click()
  await expect(card).toContainText('The last message may not have arrived')
  await look(page, 'alerts')
  await card.getByRole('button', { name: 'Remove' }).click()
  await sheet.getByRole('button', { name: 'Remove it' }).click()
  await expect(page.getByText('No alerts yet')).toBeVisible()
})

test('a webhook that does not answer delays no other', async ({ open, owner, inbox }) => {
  const [slow, quick] = ['/services/slow', '/api/webhooks/1/quick']
  inbox.silent.add(slow)
  for (const path of [slow, quick]) await owner.post('/v1/alerts', { url: `http://${inbox.host}${path}` })
  const page = await open('/alerts')
  for (const [index, amount] of ['150', '160'].entries()) {
    await owner.pay(randomAddress(), amount)
    await expect.poll(() => inbox.at(quick)).toHaveLength(index + 1)
  }
  // The slow one is still being waited for.
  await expect.poll(() => inbox.at(slow)).toHaveLength(1)
  expect((await owner.get('/v1/alerts')).items.flatMap(({ problem }) => problem ?? [])).toEqual([])

  inbox.hangUp()
  await expect(page.getByRole('article', { name: 'Slack webhook' })).toContainText('may not have arrived')
})

test('signing out everywhere keeps only the webhooks that the owner confirms', async ({ open, owner, inbox }) => {
  for (const path of ['/api/webhooks/1/mine', '/services/else'])
    await owner.post('/v1/alerts', { url: `http://${inbox.host}${path}` })
  const page = await open('/settings')
  await page.getByRole('button', { name: 'Sign out everywhere' }).click()
  const sheet = page.getByRole('dialog', { name: 'Sign out everywhere?' })
  await sheet.getByRole('switch', { name: /mine$/ }).click()
  await look(page, 'settings-sign-out')
  await sheet.getByRole('button', { name: 'Sign out everywhere' }).click()
  await page.getByRole('button', { name: 'Test Wallet' }).click()
  await expect(page.getByText('Signed in until')).toBeVisible()
  await expect(owner.get('/v1/alerts')).rejects.toThrow('UNAUTHORIZED')

  await page.evaluate(() => location.assign('#/alerts'))
  const question = page.getByText('Is this webhook yours?')
  const card = page.getByRole('article').filter({ has: question })
  await expect(card).toHaveAccessibleName('Slack webhook')
  await look(page, 'alerts-suspended')
  await card.getByRole('button', { name: 'Confirm' }).click()
  await expect(question).toBeHidden()
})
