import { button, expect, look, randomAddress, signChange, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10)

test('bills and set-asides make the forecast, which reminds and warns, and a payment lowers its goal', async ({
  open,
  owner,
}) => {
  await owner.remember('goal', 'Trip', { name: 'Trip', target: '800', setAside: '300' })
  await owner.remember('lead', 'Grant', { name: 'Grant', amount: '450', deadline: inDays(12) })
  const page = await open('/money/coming')
  const sheet = page.getByRole('dialog')
  const safe = page.getByRole('region', { name: 'Safe to spend' })
  await button(page, 'New bill').click()
  await sheet.getByLabel('Name').fill('Phone')
  await sheet.getByLabel('Amount').fill('120')
  await sheet.getByLabel('Next due').fill(inDays(2))
  await sheet.getByLabel('Repeat').selectOption('Every year')
  await button(sheet, 'Save').click()
  await expect(safe).toContainText(/580 USDC.*is safe to spend.*450 USDC is expected/)

  await button(page, 'New set-aside').click()
  await sheet.getByLabel('For the goal').fill('Tax')
  await sheet.getByLabel('Of each income').fill('25')
  await button(sheet, 'Save').click()
  await expect(sheet).toBeHidden()
  await look(page, 'coming')
  await page.getByRole('button', { name: /25% of each income/ }).click()
  await button(sheet, 'End it').click()
  await signChange(page)
  await expect(page.getByText('Nothing is set aside by itself')).toBeVisible()

  const notifications = () => page.evaluate(async () => Object.keys(await chrome.notifications.getAll()))
  await expect.poll(notifications).toEqual([expect.stringMatching(/^reminder:/)])
  await page.getByRole('button', { name: /Phone/ }).click()
  await sheet.getByRole('switch').click()
  await look(page, 'bill')
  await button(sheet, 'Save').click()
  await expect(safe).toContainText('700 USDC')

  await owner.remember('bill', 'Tuition', { name: 'Tuition', amount: '1200', when: { date: inDays(20) } })
  await go(page, '/home')
  await expect(page.getByRole('link', { name: /will be 200 USDC short/ })).toBeVisible()
  await look(page, 'home-shortfall')

  await go(page, '/money')
  await button(page, 'Pay from Trip').click()
  await sheet.getByLabel('To', { exact: true }).fill(randomAddress())
  await sheet.getByLabel('Amount').fill('120')
  await button(sheet, 'Pay 120 USDC').click()
  await expect(sheet).toContainText('Approving also lowers it')
  await button(sheet, 'Approve').click()
  await expect(sheet).toContainText('Paid')
  await button(sheet, 'Done').click()
  await expect(page.getByRole('article', { name: 'Trip' })).toContainText('180 of 800 USDC')
})
