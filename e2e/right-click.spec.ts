import { button, expect, look, randomAddress, test } from './fixtures/index.ts'

// walk.spec.ts uses the browser's real menu. Here its event is raised by a script, and the panels are tabs.
test('"Pay this address" pays what was selected, in the window that was clicked', async ({
  open,
  owner,
  extension,
}) => {
  const { context, worker, origin } = extension
  const [bob, other] = [randomAddress(), randomAddress()]
  await owner.remember('limit', '', { amount: '100' })
  const panel = await open('/chat')
  // A browser that has just started opens a welcome tab of its own.
  const opening = context.waitForEvent('page', (page) => !page.url().endsWith('/installed.html'))
  await worker.evaluate((url) => chrome.windows.create({ url }), `${origin}/sidepanel.html#/chat`)
  const second = await opening
  async function rightClick(page, selectionText, linkUrl) {
    const { id: windowId } = await page.evaluate(() => chrome.windows.getCurrent())
    const click = { menuItemId: 'pay', selectionText, linkUrl, pageUrl: 'https://shop.example/' }
    await worker.evaluate(
      ([click, tab]) => {
        // Only a real click may open the side panel.
        const { open } = chrome.sidePanel
        chrome.sidePanel.open = async () => {}
        chrome.contextMenus.onClicked.dispatch(click, tab)
        chrome.sidePanel.open = open
      },
      [click, { windowId }],
    )
    return page.getByRole('dialog', { name: 'Pay this address' })
  }

  const sheet = await rightClick(panel, bob, `https://explorer.example/address/${other}`)
  await expect(sheet).toContainText(new RegExp(`The link names another address.*${other}.*${bob}`))
  await look(panel, 'right-click-other-address')
  // The full stop after an address is on the address's last line.
  const [stop, digits] = await Promise.all(
    ['.', other.slice(-4)].map((text) => sheet.getByText(text, { exact: true }).first().boundingBox()),
  )
  expect(Math.abs(stop.y - digits.y)).toBeLessThan(5)

  const elsewhere = await rightClick(second, other, 'https://shop.example/800x600.png')
  await expect(button(elsewhere, 'Pay')).toBeVisible()
  await expect(elsewhere).toContainText(other)
  await expect(elsewhere).not.toContainText('link')

  const mistyped = await rightClick(second, `0x${'aB'.repeat(20)}`, `https://explorer.example/address/${other}`)
  await expect(mistyped).toContainText(/typo|checksum|mistyped/i)
  await expect(mistyped).not.toContainText(other)

  await sheet.getByLabel('Amount').fill('3')
  await button(sheet, 'Pay 3 USDC').click()
  await expect(sheet).toContainText('Paid')
  expect((await owner.get('/v1/payments')).items).toMatchObject([{ to: bob, amount: '3' }])
})
