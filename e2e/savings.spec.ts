import { button, expect, look, randomAddress, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'
import { scheduleDueNow } from './fixtures/schedule.ts'

test.use({ deposit: '700.000006' })

test('what is set aside is warned of before it is spent, and not shown once it is gone', async ({ open, owner }) => {
  await owner.remember('goal', 'Trip', { name: 'Trip', target: '250', setAside: '250' })
  const page = await open('/schedules')
  const sheet = page.getByRole('dialog')
  await button(page, 'New schedule').click()
  await sheet.getByLabel('To', { exact: true }).fill(randomAddress())
  await sheet.getByLabel('Amount').fill('600')
  await button(sheet, 'Review').click()
  await expect(sheet).toContainText('This would dip into the 250 USDC set aside for Trip.')
  await expect(sheet).toContainText('Paid even from the 250 USDC that you set aside')
  await look(page, 'schedules-savings')
  await button(sheet, 'Close').click()

  await go(page, '/vault')
  await expect(page.getByRole('region', { name: 'Balance' })).toContainText('700 USDC')
  await button(page, 'Withdraw').click()
  await sheet.getByLabel('Amount').fill('600')
  await expect(sheet).toContainText('This dips into the 250 USDC that you set aside.')
  await button(sheet, 'Close').click()

  await go(page, '/home')
  const goals = page.getByRole('region', { name: 'Goals' })
  await expect(goals).toContainText('Reached')
  await expect(page.getByRole('main')).not.toContainText('000006')
  await scheduleDueNow(owner, '600')
  await expect(goals).toContainText(/40%.*100 of 250 USDC.*your vault is 150 USDC short/)

  await owner.remember('goal', 'Car', { name: 'Car', target: '5000', setAside: '5000' })
  await go(page, '/money')
  await expect(page.getByRole('article', { name: 'Car' })).toContainText('0 of 5,000 USDC set aside')
  await expect(page.getByText('Reached')).toHaveCount(0)
  await look(page, 'goals-uncovered')
})
