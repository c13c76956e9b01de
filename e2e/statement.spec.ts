import { readFileSync } from 'node:fs'
import { button, expect, look, randomAddress, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'

test.use({ deposit: '700' })

test('spending is put in categories, a budget warns, and the month’s statement is saved and printed', async ({
  open,
  owner,
}) => {
  await owner.liveAtNoon()
  const dana = randomAddress()
  await owner.remember('limit', '', { amount: '300' })
  await owner.remember('contact', 'Dana', { name: 'Dana', address: dana })
  await owner.pay(dana, '224.99', '=logo <b>work</b>')
  await owner.post('/v1/ledger', { type: 'expense', amount: '45', note: 'Chipotle' })
  const page = await open('/money')
  const sheet = page.getByRole('dialog')
  const balance = page.getByRole('region', { name: 'Balance' })
  await expect(balance).toContainText('269.99 out')
  await expect(balance).not.toContainText('USDC')

  await button(page, 'New budget').click()
  await sheet.getByLabel('Category').fill('Food')
  await sheet.getByLabel('Amount').fill('50')
  await button(sheet, 'Save').click()
  await page.getByRole('button', { name: /Chipotle/ }).click()
  await sheet.getByLabel('Category').fill('food')
  await button(sheet, 'Save').click()
  await expect(page.getByRole('list', { name: 'Categories' })).toContainText('5 left of 50 this month')
  await look(page, 'money-categories')

  await button(page, 'Say what you have, to see a balance').click()
  await sheet.getByLabel('Amount').fill('500')
  await button(sheet, 'Save').click()
  await expect(balance).toContainText('500 USDC')

  await page.getByRole('radio', { name: 'Statement' }).click()
  await expect(page.getByRole('region', { name: 'Balances' })).toContainText(
    /Opening balance0 USDC.*Closing balance475.01 USDC/,
  )
  await look(page, 'statement')
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, 'CSV').click()])
  expect(readFileSync(await saved.path(), 'utf8')).toContain(`-224.99,475.01,USDC,Dana,${dana},"'=logo <b>work</b>"`)

  await page.emulateMedia({ media: 'print' })
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')))
  await expect(page.getByRole('article', { name: 'Printed statement' })).toContainText(dana)
  await expect(page.getByRole('main')).toBeHidden()
  await page.evaluate(() => dispatchEvent(new Event('afterprint')))
  await page.emulateMedia({ media: 'screen' })

  await page.getByLabel('Period').selectOption('Last year')
  await expect(page.getByText('Nothing is recorded for these days')).toBeVisible()
  await go(page, '/home')
  await expect(page.getByText('Only 5 is left of your food budget of 50 USDC this month.')).toBeVisible()
})
