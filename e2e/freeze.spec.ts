import { vaultAbi } from '../shared/generated/abi.ts'
import { button, expect, look, test } from './fixtures/index.ts'

test('a freeze that the server cannot finish is "stopping", until the wallet pauses the vault', async ({
  demo,
  extension,
  open,
  owner,
}) => {
  const { agent, token } = demo.config
  await owner.write({
    address: await owner.vault(),
    abi: vaultAbi,
    functionName: 'revokeMandate',
    args: [agent, token],
  })
  await owner.get('/v1/overview?refresh=true')
  const page = await open('/rules')

  const error = { code: 'DISK_FULL', message: "The server's disk is full." }
  await page.route('**/v1/changes', (route) => route.fulfill({ status: 507, json: { error } }), { times: 1 })
  await button(page, 'Freeze').click()
  await expect(page.getByText('The freeze did not go through')).toBeVisible()
  await expect(button(page, 'Pause from your wallet')).toBeVisible()

  await button(page, 'Freeze').click()
  await expect(page.getByRole('alert')).toHaveText([/Stopping payments.*not paused yet.*mandate/])
  await expect(page.getByText(/frozen/i)).toHaveCount(0)
  await page.getByRole('alert').scrollIntoViewIfNeeded()
  await look(page, 'stopping')
  const popup = await extension.open('popup.html')
  await expect(popup.locator('#state')).toHaveText('Stopping')
  await expect(button(popup, 'Pause from your wallet')).toBeVisible()
  await look(popup, 'stopping-popup')
  await popup.close()

  await button(page, 'Pause from your wallet').click()
  await expect(page.getByText('Payments are frozen', { exact: true })).toBeVisible()
  expect(await owner.get('/v1/overview')).toMatchObject({ frozen: true, stopping: null, vault: { paused: true } })
})
