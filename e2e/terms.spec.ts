import * as Dates from '../shared/dates.ts'
import { DAY, HOUR } from '../shared/time.ts'
import { button, expect, look, randomAddress, signChange, submit, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'

test('a mandate is not renewed for less, and its caps must make sense', async ({ open, owner, wallet }) => {
  const endOf = async () => (await owner.get('/v1/overview')).vault.mandate.expiresAt
  const page = await open('/vault')
  const sheet = page.getByRole('dialog')
  await submit(page, 'Edit', { 'Ends after': '365' }, 'Save mandate')
  const end = await endOf()
  const { locale, timeZone } = await page.evaluate(() => Intl.DateTimeFormat().resolvedOptions())
  await expect(page.getByRole('article', { name: 'Mandate' })).toContainText(Dates.format(end, { locale, timeZone }))

  await button(page, 'Renew').click()
  await expect(sheet.getByLabel('Ends after')).toHaveValue('365')
  await sheet.getByLabel('Ends after').fill('90')
  await page.keyboard.press('Enter')
  await expect(sheet.getByRole('alert')).toContainText('It already runs until')
  await sheet.getByLabel('Ends after').fill('365')
  await sheet.getByLabel('Per payment').fill('2000')
  await page.keyboard.press('Enter')
  await expect(sheet.getByRole('alert')).toContainText('2,000 USDC per payment is more than 1,000 USDC per 24 hours')
  await sheet.getByLabel('Per payment').fill('200')

  wallet.next = 'reject'
  await page.keyboard.press('Enter')
  await expect(sheet.getByRole('alert')).toContainText('You declined')
  await page.mouse.click(180, 10)
  await expect(sheet.getByLabel('Per payment')).toHaveValue('200')
  await button(sheet, 'Renew mandate').dblclick()
  await expect(sheet).toBeHidden()
  expect(await endOf()).toBeGreaterThanOrEqual(end)
  expect(wallet.prompts).toHaveLength(3)
})

test("an agent's terms make sense, are signed in plain words, and are seen to end", async ({ open, wallet }) => {
  const page = await open('/home')
  await page.clock.install()
  await go(page, '/agents')
  const form = page.getByRole('dialog', { name: 'Connect an agent' })
  await button(page, 'Connect an agent').click()
  await form.getByLabel('Name').fill('Coder')
  await form.getByLabel('Per payment').fill('50')
  await form.getByRole('radio', { name: 'Only a list' }).click()
  await button(form, 'Connect').click()
  await expect(form.getByRole('alert')).toContainText('50 USDC per payment is more than 20 USDC per 24 hours')
  await form.getByLabel('Per payment').fill('5')
  await form.getByLabel('Connected for').selectOption('1')
  await page.keyboard.press('Enter')
  await expect(form.getByRole('alert')).toContainText('Its list is empty')
  await form.getByLabel('Payee', { exact: true }).fill(randomAddress())
  await page.keyboard.press('Enter')

  const plainTime = /until \w{3} \d+, \d{4}, \d\d:\d\d UTC/
  await expect(page.getByRole('list', { name: 'Changes' })).toContainText(plainTime)
  await signChange(page)
  expect(JSON.parse(wallet.prompts[0].params[1]).message.changes[0].change).toMatch(plainTime)

  const token = page.getByRole('figure', { name: 'Token' })
  await expect(token).toBeVisible()
  await page.mouse.click(180, 10)
  await page.keyboard.press('Escape')
  await page.getByLabel('Settings for').selectOption('Cursor')
  await expect(token).toBeVisible()
  await button(page, 'Done').click()

  const card = page.getByRole('article', { name: 'Coder' })
  await expect(card).toContainText('Active')
  await page.clock.fastForward(DAY + HOUR)
  await expect(card).toContainText('Expired')
  await expect(button(card, 'Renew')).toBeVisible()
  // The clock is the whole browser's and cannot be taken out again, so the next test gets a new one.
  await page.context().close()
})

test("a payee's limit that lapsed with the general one is shown so, and Tighten leaves it out", async ({
  open,
  owner,
}) => {
  const address = randomAddress()
  await owner.remember('contact', 'Alice', { name: 'Alice', address })
  await owner.remember('payeeLimit', address, { amount: '400' })
  for (const value of [{ amount: '50' }, null, { amount: '50' }]) await owner.remember('limit', '', value)
  const page = await open('/vault')
  await expect(page.getByText('Your rules need only 50 a payment')).toBeVisible()

  await go(page, '/memory')
  await expect(page.getByRole('button', { name: /400 USDC.*Lapsed/ })).toBeVisible()

  await go(page, '/payees')
  await page.getByRole('button', { name: /Alice.*Limit of 400 lapsed/ }).click()
  await page.getByRole('button', { name: /Own limit.*lapsed/ }).click()
  await expect(page.getByText('This limit has lapsed')).toBeVisible()
  await look(page, 'payee-limit-lapsed')
  await button(page, 'Save').click()
  await signChange(page)
  await expect(page.getByRole('button', { name: /Own limit.*400 USDC at a time/ })).toBeVisible()
})
