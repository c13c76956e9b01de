import { numberToHex } from 'viem'
import { button, expect, look, submit, test } from './fixtures/index.ts'
import { go } from './fixtures/panel.ts'
import { scheduleDueNow } from './fixtures/schedule.ts'

test('rent that falls due in a freeze waits, and is paid once the freeze is lifted', async ({ open, owner }) => {
  await owner.remember('freeze', '', {})
  const to = await scheduleDueNow(owner, '300')
  const page = await open('/home')
  await expect(page.getByRole('link', { name: /1 payment .*waiting for you/ })).toBeVisible()

  await go(page, '/schedules')
  const run = page.getByRole('article', { name: 'Payment of 300 USDC' })
  await expect(run).toContainText('Waiting for you')
  await expect(page.getByText('Only your wallet can lift this.')).toBeVisible()
  await look(page, 'schedules-frozen')
  await button(page, 'Unfreeze').click()
  await expect(button(page, 'Unfreeze')).toHaveCount(0)
  await expect(run).not.toContainText('Unfreeze')
  await button(run, 'Pay now').click()
  await expect.poll(() => owner.balanceOf(to)).toBe('300')

  await owner.remember('block', to, {})
  await expect(page.getByText('You blocked this payee, so its dates are not paid.')).toBeVisible()
})

test('an agent key with no gas is named on Home and Schedules, and topped up there', async ({
  demo,
  open,
  owner,
  wallet,
}) => {
  const address = demo.config.agent
  const funds = await wallet.client.getBalance({ address })
  const setFunds = (wei) => wallet.client.request({ method: 'anvil_setBalance', params: [address, numberToHex(wei)] })
  await setFunds(0n)
  try {
    const to = await scheduleDueNow(owner, '300')
    const page = await open('/home')
    const notice = page.getByText("Bursar's agent is out of gas")
    await expect(notice).toBeVisible()
    await go(page, '/schedules')
    await expect(page.getByRole('region', { name: 'Due, and not paid yet' })).toContainText('out of gas')
    await look(page, 'schedules-no-gas')
    await submit(page, 'Top up', { Amount: '0.05' }, 'Send ETH')
    await expect(notice).toBeHidden()
    await expect.poll(() => owner.balanceOf(to)).toBe('300')
  } finally {
    await setFunds(funds)
  }
})

test('stopping the demo stops its chain too, and the panel says so', async ({ demo, front, open }) => {
  const page = await open('/home')
  await expect(page.getByRole('region', { name: 'Balance' })).toBeVisible()
  await front.stop()
  const comfort = page.getByText('You can still pause, revoke and withdraw.')
  await expect(comfort).toBeVisible()
  await demo.stop()
  try {
    await expect(page.getByText('The practice chain has stopped too')).toBeVisible()
    await expect(comfort).toBeHidden()
    await look(page, 'demo-stopped')
  } finally {
    await demo.start()
  }
})
