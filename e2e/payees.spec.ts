import { readFile } from 'node:fs/promises'
import { doubleClick } from './fixtures/double-click.ts'
import { button, expect, look, randomAddress, signChange, test } from './fixtures/index.ts'

test('a payee is named, trusted, limited, allowlisted and blocked', async ({ open, owner }) => {
  await owner.remember('limit', '', { amount: '100' })
  const alice = randomAddress()
  const reasons = async (to: string, amount: string) =>
    (await owner.post('/v1/payments/preview', { to, amount })).reasons.map(({ code }) => code)
  const page = await open('/payees')
  const sheet = page.getByRole('dialog')
  await expect(page.getByText('No payees yet')).toBeVisible()

  await page.getByRole('button', { name: 'Add', exact: true }).click()
  await sheet.getByLabel('Name').fill('Alise')
  await sheet.getByLabel('Address').fill('alice.eth')
  await sheet.getByRole('button', { name: 'Add', exact: true }).click()
  await expect(sheet.getByRole('alert')).toContainText('not set up for ENS names')
  await sheet.getByLabel('Address').fill(` "${alice.toLowerCase()}".`)
  await sheet.getByRole('button', { name: 'Add', exact: true }).click()
  await sheet.getByRole('button', { name: 'Name Alise' }).click()
  await sheet.getByLabel('Name').fill('Alice')
  await sheet.getByRole('button', { name: 'Save' }).click()
  await signChange(page)
  await expect(sheet.getByRole('button', { name: /^Name/ })).toHaveText(['NameAlice'])
  await sheet.getByRole('switch', { name: 'Trusted' }).click()
  await signChange(page)
  await sheet.getByRole('button', { name: /Own limit/ }).click()
  await sheet.getByRole('textbox').fill('300')
  await sheet.getByRole('button', { name: 'Save' }).click()
  await signChange(page)
  await sheet.getByRole('switch', { name: /allowlist/ }).click()
  await expect(sheet.getByRole('switch', { checked: true })).toHaveCount(2)
  await look(page, 'payee')
  await sheet.getByRole('button', { name: 'Close' }).click()

  await page.getByRole('radio', { name: 'Allowlist' }).click()
  await page.getByRole('switch', { name: 'Pay only the allowlist' }).click()
  await expect(page.getByRole('switch')).toBeChecked()
  expect((await owner.get('/v1/overview?refresh=true')).vault).toMatchObject({
    allowlist: [alice],
    mandate: { perPayment: '500', perDay: '1000', allowlistOnly: true },
  })
  expect(await reasons(alice, '300')).toEqual([])
  expect(await reasons(randomAddress(), '1')).toEqual(['OVER_MANDATE'])

  await page.getByRole('radio', { name: 'Blocked' }).click()
  await page.getByRole('button', { name: 'Block an address or a name' }).click()
  const whom = sheet.getByRole('textbox')
  await whom.fill(alice.slice(0, -1))
  await whom.press('Enter')
  await expect(page.getByRole('alert')).toContainText('whole address')
  await whom.fill('ALICE')
  await whom.press('Enter')
  await expect(page.getByRole('list', { name: 'Payees' })).toContainText('Blocked')
  expect(await reasons(alice, '1')).toEqual(['PAYEE_BLOCKED'])
  await look(page, 'payees-blocked')
  await page.getByRole('button', { name: 'Unblock' }).click()
  await signChange(page)
  await expect(page.getByText('No address is blocked')).toBeVisible()
})

test('an address book is previewed, imported and exported', async ({ open, owner, demo, wallet }) => {
  const { chainId } = demo.config
  const [bob, other] = [randomAddress(), randomAddress()]
  await owner.remember('contact', 'Bob', { name: 'Bob', address: bob })
  await owner.remember('trust', bob, {})
  const names = ['=José', 'Association of the Friends of the Very Long Name, Northern Chapter']
  const good = Array.from({ length: 250 }, (_, index) => [names[index] ?? `Supplier ${index}`, randomAddress()])
  const rows = [
    ...good.map((row) => [...row, chainId]),
    ['bob', other, chainId],
    ['Eve', other, 1],
    ['Typo', '0x12ab', chainId],
  ]
  const text = `My payees;;\r\n\r\nNAME;Address;Chain ID\r\n${rows.map((row) => row.join(';')).join('\r\n')}`
  const page = await open('/payees')
  const sheet = page.getByRole('dialog')
  const choose = (content: string) =>
    sheet
      .getByLabel('Address book file')
      .setInputFiles({ name: 'book.csv', mimeType: 'text/csv', buffer: Buffer.from(content) })

  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await choose('name,email\nAlice,alice@example.com')
  await expect(sheet.getByRole('alert')).toContainText('no addresses')
  await choose(text)
  await expect(sheet.getByRole('region', { name: 'Left out: 3' }).getByRole('listitem')).toHaveText([
    /Row 254: You have this name for another address/,
    /Row 255: .*Ethereum/,
    /Row 256: .*whole address/,
  ])
  await expect(sheet.getByRole('button', { name: 'Add 250 payees' })).toBeInViewport()
  await look(page, 'payees-import')
  expect((await owner.get('/v1/payees')).items).toHaveLength(1)
  await sheet.getByRole('button', { name: 'Add 250 payees' }).click()
  await expect(sheet).toBeHidden()
  await look(page, 'payees')
  await page.getByRole('searchbox').fill('supplier 249')
  await expect(page.getByRole('list', { name: 'Payees' }).getByRole('button')).toHaveText([/Supplier 249/])
  expect(wallet.prompts).toEqual([])

  await page.getByRole('searchbox').clear()
  await expect(page.getByRole('button', { name: /Association of the Friends/ })).toBeVisible()
  const download = page.waitForEvent('download')
  await page.getByRole('button', { name: 'Export' }).click()
  await sheet.getByRole('button', { name: /For Safe/ }).click()
  const exported = await readFile(await (await download).path(), 'utf8')
  expect(exported).toContain(`${bob},Bob,${chainId}`)
  expect(exported).toContain(`${good[0][1]},"'=José",${chainId}`)
  await page.getByRole('button', { name: 'Import', exact: true }).click()
  await choose(exported)
  await expect(sheet.getByRole('region', { name: 'Left out: 251' })).toContainText('You already have this payee')
  await expect(sheet.getByRole('button', { name: 'Nothing to add' })).toBeDisabled()
})

test('a rename is all or nothing, and a removed payee is gone and untrusted', async ({
  open,
  owner,
  wallet,
  front,
}) => {
  const bob = randomAddress()
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'Bob', { name: 'Bob', address: bob })
  await owner.remember('trust', bob, {})
  await owner.pay(bob, '1')
  const payees = async () => (await owner.get('/v1/payees')).items
  const page = await open('/payees')
  const sheet = page.getByRole('dialog')
  await page.getByRole('button', { name: /Bob/ }).click()
  await expect(sheet).toContainText('Last paid')

  const blocked = sheet.getByRole('switch', { name: 'Blocked' })
  await doubleClick(blocked, 200, () => expect(blocked).toBeChecked())
  await expect(blocked).toBeChecked()
  expect((await owner.get('/v1/proposals')).items).toEqual([])
  await owner.remember('block', bob, null)

  await button(sheet, 'Name Bob').click()
  await sheet.getByLabel('Name').fill('Robert')
  await button(sheet, 'Save').click()
  await button(page.getByRole('dialog', { name: 'Sign this change' }), 'Cancel').click()
  expect(await payees()).toMatchObject([{ names: ['Bob'] }])
  front.faults.set('POST /v1/proposals/.*/accept', 'lose reply')
  await button(sheet, 'Save').click()
  await button(page, 'Sign').click()
  await expect(sheet.getByRole('button', { name: /^Name/ })).toHaveText(['NameRobert'])
  front.faults.clear()

  await sheet.getByRole('switch', { name: /allowlist/ }).click()
  await expect(sheet.getByRole('switch', { name: /allowlist/ })).toBeChecked()
  await expect(sheet.getByRole('switch', { name: /allowlist/ })).toBeEnabled()
  await button(sheet, 'Remove payee').click()
  await button(sheet, 'Remove').click()
  wallet.next = 'ignore'
  await button(page, 'Sign').click()
  await expect.poll(() => wallet.open).toHaveLength(1)
  wallet.next = 'reject'
  wallet.open[0].accept()
  await expect(sheet.getByRole('alert')).toBeVisible()
  await expect(sheet).toContainText('They stay on the vault’s allowlist')
  expect(await payees()).toEqual([])
  await look(page, 'payee-remove')
  await button(sheet, 'Finish').click()
  await expect(page.getByText('No payees yet')).toBeVisible()
  expect((await owner.get('/v1/memory?kind=trust,contact')).items).toEqual([])
})
