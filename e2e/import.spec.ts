import { readFile } from 'node:fs/promises'
import { DAY } from '../shared/time.ts'
import { button, expect, look, randomAddress, signChange, test } from './fixtures/index.ts'

const asFile = (name: string, content: string | Buffer) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(content),
})

test('a wipe says what goes, and an import brings back a skip and offers what is unsigned', async ({
  open,
  owner,
  wallet,
  front,
}) => {
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('timeZone', '', { name: 'Europe/Lisbon' })
  const when = { date: new Date(Date.now() + 5 * DAY).toISOString().slice(0, 10), every: 'month' }
  const { proposal } = await owner.post('/v1/schedules', { to: randomAddress(), amount: '80', memo: 'rent', when })
  await owner.post(`/v1/proposals/${proposal.id}/accept`, {
    signature: await wallet.account.signTypedData(proposal.typedData),
  })
  const schedules = async () => (await owner.get('/v1/schedules')).items
  const [{ id, upcoming }] = await schedules()
  await owner.post(`/v1/schedules/${id}/skip`, { due: upcoming[0] })
  const page = await open('/memory')
  const sheet = page.getByRole('dialog')

  await page.getByRole('button', { name: /Wipe all memory/ }).click()
  await expect(sheet.getByRole('region', { name: 'What goes' })).toContainText('Alert webhooks')
  await expect(sheet.getByRole('region', { name: 'What stays' })).toContainText('time zone')
  front.lies.set('/v1/memory/export', (body) => body.slice(0, -50))
  await button(sheet, 'Export a copy first').click()
  await expect(sheet.getByRole('alert')).toContainText('broke off')
  front.lies.clear()
  const saved = page.waitForEvent('download')
  await button(sheet, 'Export a copy first').click()
  const file = await readFile(await (await saved).path())
  await signChange(page)
  await expect(page.getByRole('region', { name: 'Rules and settings' }).getByRole('listitem')).toHaveText([/Lisbon/])

  await button(page, 'Import a file').click()
  await sheet.getByLabel('File').setInputFiles(asFile('memory.json', file))
  await button(sheet, 'Import').click()
  const rules = sheet.getByRole('article', { name: 'Rule change' })
  wallet.next = 'reject'
  await button(rules, 'Sign').click()
  await expect(rules.getByRole('alert')).toBeVisible()
  await button(rules, 'Dismiss').click()
  await button(sheet.getByRole('article', { name: 'Schedule' }), 'Sign').click()
  await expect(sheet).toContainText('Not in force until you sign: 1 change')
  await expect(sheet).toHaveAccessibleName('Partly imported')
  expect(await schedules()).toMatchObject([{ upcoming: upcoming.slice(1) }])

  await button(sheet, 'Offer the rest again').click()
  await button(rules, 'Sign').click()
  await expect(sheet).toHaveAccessibleName('Imported')
  expect((await owner.get('/v1/overview')).limit).toBe('100')
  await button(sheet, 'Done').click()

  await page.getByRole('button', { name: /Pay 80 USDC/ }).click()
  await button(sheet, 'Forget').click()
  await button(page.getByRole('dialog', { name: 'Stop this schedule?' }), 'Keep it').click()
  expect(await schedules()).toHaveLength(1)
  await button(sheet, 'Forget').click()
  await button(page, 'Stop it').click()
  await expect.poll(schedules).toEqual([])
})

test.describe(() => {
  test.use({ deposit: null })

  test('an older export is previewed, and what is newer stays unless it is ticked', async ({ open, owner }) => {
    for (const text of ['Rent is 800', 'Gym is 30']) await owner.remember('note', text.slice(0, 4), { text })
    const { entry } = await owner.post('/v1/ledger', { type: 'expense', amount: '4', note: 'bus' })
    const file = await owner.get('/v1/memory/export')
    file.memories.push({ kind: 'limit', subject: '', value: { amount: '25' } })
    await owner.remember('note', 'rent', { text: 'Rent is 850' })
    await owner.remember('note', 'gym', null)
    await owner.api('DELETE', `/v1/ledger/${entry.id}`)
    const page = await open('/memory')
    const sheet = page.getByRole('dialog')

    await button(page, 'Import a file').click()
    await sheet.getByLabel('File').setInputFiles(asFile('book.csv', 'address,name'))
    await expect(sheet.getByRole('alert')).toContainText('not a whole export')
    await sheet.getByLabel('File').setInputFiles(asFile('memory.json', JSON.stringify(file)))
    await expect(sheet.getByRole('region', { name: 'Newer here: 3' }).getByRole('listitem')).toHaveText([
      /Rent is 800.*Here: Rent is 850/,
      /Gym is 30.*Deleted here/,
      /bus.*Deleted here/,
    ])
    await expect(sheet.getByRole('region', { name: 'To remember: 1' })).toContainText(/25 USDC.*Takes your signature/)
    await sheet.getByRole('checkbox', { name: /Gym/ }).check()
    await look(page, 'memory-preview')
    await button(sheet, 'Import').click()
    await expect(sheet).toHaveAccessibleName('Partly imported')
    expect((await owner.get('/v1/memory?kind=note')).items).toMatchObject([
      { text: 'Gym is 30' },
      { text: 'Rent is 850' },
    ])
    expect((await owner.get('/v1/ledger')).items).toEqual([])
  })

  test('exported payees come back trusted, blocked and unnamed, and Excel’s files are read', async ({
    open,
    owner,
  }) => {
    const [alice, eve, unnamed] = [randomAddress(), randomAddress(), randomAddress()]
    await owner.remember('contact', 'Alice', { name: 'Alice', address: alice })
    await owner.remember('contact', 'Eve', { name: 'Eve', address: eve })
    for (const address of [alice, unnamed]) await owner.remember('trust', address, {})
    await owner.remember('block', eve, {})
    const payees = async () => (await owner.get('/v1/payees')).items
    const before = await payees()
    const page = await open('/payees')
    const sheet = page.getByRole('dialog')
    const choose = (content) => sheet.getByLabel('Address book file').setInputFiles(asFile('book.csv', content))
    async function exported(form: RegExp) {
      const download = page.waitForEvent('download')
      await button(page, 'Export').click()
      await sheet.getByRole('button', { name: form }).click()
      return readFile(await (await download).path(), 'utf8')
    }
    const whole = await exported(/For Bursar/)
    expect((await exported(/For Safe.*Leaves out 2/)).match(/0x\w+/g)).toEqual([alice])
    await page.getByRole('radio', { name: 'Blocked' }).click()
    expect((await exported(/For Bursar/)).match(/0x\w+/g)).toEqual([eve])

    for (const { kind, subject } of (await owner.get('/v1/memory')).items) await owner.remember(kind, subject, null)
    await expect(page.getByText('No address is blocked')).toBeVisible()
    await page.reload()
    await expect(page.getByText('No payees yet')).toBeVisible()
    await button(page, 'Import').click()
    await choose(`token_type,token_address,receiver,amount,id\nnative,,${alice},1,`)
    await expect(sheet.getByRole('alert')).toContainText('payout sheet')
    await expect(sheet.getByRole('link', { name: 'Pay it in Sheets' })).toHaveAttribute('href', '#/sheets')
    await choose(Buffer.from(`address;name;network\r\n${alice};José O\x92Neil;All Network`, 'latin1'))
    await expect(sheet.getByRole('region', { name: 'To add: 1' })).toContainText('José O’Neil')

    await choose(whole)
    await button(sheet, 'Add 3 payees').click()
    await button(page.getByRole('dialog', { name: 'Sign this change' }), 'Cancel').click()
    await expect(sheet).toContainText('Trust for 2 payees is not, until you sign it.')
    expect(await payees()).toMatchObject([{ trusted: false }, { blocked: true }])
    await look(page, 'payees-import-rest')
    await button(sheet, 'Sign the trust').click()
    await signChange(page)
    expect(await payees()).toEqual(before)
  })
})
