import { doubleClick } from './fixtures/double-click.ts'
import { button, expect, look, randomAddress, say, signChange, test } from './fixtures/index.ts'

const LONG = 'A second-hand cargo bicycle with a rain cover for the school run'

test('memory is seen, searched, edited, exported, wiped and imported again', async ({ open, owner, folder }) => {
  const page = await open('/memory')
  const sheet = page.getByRole('dialog')
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click()
  await owner.remember('limit', '', { amount: '100' })
  await owner.remember('contact', 'alice', { name: 'Alice', address: randomAddress() })
  await owner.remember('goal', 'bicycle', { name: LONG, target: '2000' })
  for (const text of ['I live in Porto', 'I overspend the week after getting paid'])
    await owner.post('/v1/chat', { text })
  await expect(page.getByRole('region', { name: 'Goals' })).toContainText('cargo bicycle')
  await look(page, 'memory')

  await page.getByLabel('Search memory').fill('port')
  await expect(page.getByRole('region', { name: 'Goals' })).toBeHidden()
  await press(/Your home: Porto/)
  await expect(sheet).toContainText('“I live in Porto”')
  await sheet.getByLabel('In your words').fill('Portimão')
  await press('Save')
  await press(/Your home: Portimão/)
  await expect(sheet.getByRole('region', { name: 'Earlier values' })).toContainText('Your home: Porto')
  await look(page, 'memory-item')
  await press('Forget')
  await expect(page.getByText('Nothing fits')).toBeVisible()
  await page.getByLabel('Search memory').clear()

  await press('Add')
  await sheet.getByLabel('Kind').selectOption('Lead')
  await sheet.getByLabel('Name').fill('Logo gig')
  await press('Save')
  await expect(page.getByRole('region', { name: 'Leads' })).toContainText('Logo gig')

  await press(/Wipe all memory/)
  const saved = page.waitForEvent('download')
  await press('Export a copy first')
  await (await saved).saveAs(`${folder}/memory.json`)
  await look(page, 'memory-wipe')
  await signChange(page)
  await expect(page.getByText('Nothing remembered yet')).toBeVisible()
  await look(page, 'memory-empty')

  await press('Import a file')
  await sheet.getByLabel('File').setInputFiles(`${folder}/memory.json`)
  await button(sheet, 'Import').click()
  await expect(sheet).toContainText('Not in force until you sign')
  await look(page, 'memory-import')
  expect((await owner.get('/v1/overview')).limit).toBeNull()
  await button(sheet, 'Sign').click()
  await press('Done')
  await expect(page.getByRole('region', { name: 'Rules and settings' })).toContainText('Pay up to 100 USDC')
  await expect(page.getByRole('region', { name: 'Leads' })).toContainText('Imported')
  await press('Imported history')
  await expect(sheet).toContainText('Your home: Porto')
  await press('Close')

  await page.getByRole('switch', { name: 'Memory' }).click()
  await expect(page.getByText('Every payment waits for you', { exact: true })).toBeVisible()
})

test('the ledger is kept and merged, and a goal is guarded', async ({ open, owner }) => {
  const page = await open('/money')
  const sheet = page.getByRole('dialog')
  const balance = page.getByRole('region', { name: 'Balance' })
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click()
  async function save(fields: Record<string, string>) {
    for (const [label, text] of Object.entries(fields)) await sheet.getByLabel(label, { exact: true }).fill(text)
    await press('Save')
  }
  await expect(page.getByText('Nothing yet')).toBeVisible()
  await look(page, 'money-empty')

  await press('Set a starting balance')
  await save({ Amount: '1.304,53' })
  await press('Expense')
  await look(page, 'money-entry')
  await save({ Amount: '$60', Note: `Dinner <b>and</b> ${LONG}` })
  await press('New goal')
  await save({ Name: LONG, Target: '2k', By: '2040-06-30', 'Set aside': '500' })
  await expect(page.getByRole('article', { name: LONG })).toContainText('25%')
  await expect(balance).toContainText('1,244.53 USDC')

  await owner.remember('limit', '', { amount: '100' })
  await owner.pay(randomAddress(), '60')
  await expect(balance).toContainText('1,184.53 USDC')
  await look(page, 'money')
  await press('Merge')
  await expect(balance).toContainText('1,244.53 USDC')
  await expect(page.getByRole('list', { name: 'Entries' }).getByRole('listitem')).toHaveText([
    /Dinner <b>and.*Vault/,
    /Starting balance/,
  ])

  await press(/Dinner/)
  await look(page, 'money-seen')
  await press('Delete')
  await expect(balance).toContainText('1,304.53 USDC')
  await press('Undo')
  await expect(balance).toContainText('1,244.53 USDC')

  await press(`Edit ${LONG}`)
  await save({ 'Set aside': '100' })
  await signChange(page)
  await expect(page.getByRole('article', { name: LONG })).toContainText('100 of 2,000 USDC')
})

test.describe(() => {
  test.use({ deposit: null })

  test('a new item never replaces one unasked, and neither does a form that is out of date', async ({
    open,
    owner,
    front,
  }) => {
    const start = 'Things to pack for the long walk across the mountains in the spring of next year, part '
    await owner.remember('goal', 'Trip', { name: 'Trip to Japan', target: '3000' })
    await owner.remember('identity', 'name', { text: 'Ada' })
    const values = async (kind) => (await owner.get(`/v1/memory?kind=${kind}`)).items.map(({ value }) => value)
    const page = await open('/memory')
    const sheet = page.getByRole('dialog')
    async function add(kind: string, fields: Record<string, string>) {
      await button(page, 'Add').press('Enter')
      await sheet.getByLabel('Kind').selectOption(kind)
      for (const [label, text] of Object.entries(fields)) await sheet.getByLabel(label).fill(text)
      await page.keyboard.press('Enter')
    }

    await add('Goal', { Name: 'trip to japan' })
    await expect(sheet.getByRole('alert')).toContainText('already have a goal called “Trip to Japan”')
    await sheet.getByLabel('Name').fill('Trip')
    await page.keyboard.press('Enter')
    await expect(sheet).toBeHidden()
    expect(await values('goal')).toMatchObject([{ name: 'Trip to Japan', target: '3000' }, { name: 'Trip' }])

    await add('Note', { 'In your words': `${start}one` })
    await expect(sheet).toBeHidden()
    front.faults.set('POST /v1/changes', 'lose reply')
    await add('Note', { 'In your words': `${start}two` })
    await expect(sheet.getByRole('alert')).toContainText('cannot tell')
    front.faults.clear()
    await page.keyboard.press('Enter')
    await expect(sheet).toBeHidden()
    expect(await values('note')).toEqual([{ text: `${start}one` }, { text: `${start}two` }])

    await add('Fact about you', { 'In your words': 'I work as a nurse' })
    await expect(sheet.getByLabel('What it is')).toHaveAccessibleDescription('Fill this in.')
    await sheet.getByLabel('What it is').fill('Name')
    await doubleClick(button(sheet, 'Save'), 200, () => expect(button(sheet, 'Replace it')).toBeEnabled())
    await expect(sheet.getByRole('alert')).toContainText('Your name: Ada')
    await look(page, 'memory-replace')
    await sheet.getByLabel('What it is').fill('work')
    await button(sheet, 'Save').click()
    await expect(sheet).toBeHidden()
    expect(await values('identity')).toEqual([{ text: 'Ada' }, { text: 'I work as a nurse' }])

    await page.getByRole('button', { name: /Your name: Ada/ }).click()
    await owner.remember('identity', 'name', { text: 'Adaeze' })
    await sheet.getByLabel('In your words').fill('Addie')
    await page.keyboard.press('Enter')
    await expect(sheet.getByRole('alert')).toContainText(/changed while you edited it.*Adaeze/)
    await button(sheet, 'Replace it').click()
    await expect(page.getByRole('region', { name: 'About you' })).toContainText('Your name: Addie')
  })

  test('a slow save does not close the form that was opened after it', async ({ open }) => {
    const page = await open('/memory')
    const sheet = page.getByRole('dialog')
    // The first change is sent only when the test lets it go.
    await page.evaluate(() => {
      const send = fetch
      const gate = new Promise((release) => Object.assign(window, { release }))
      window.fetch = async (url, init) => {
        if (init?.method === 'POST') await gate
        return send(url, init)
      }
    })
    await button(page, 'Add').press('Enter')
    await sheet.getByLabel('In your words').fill('The first')
    await page.keyboard.press('Enter')
    await page.keyboard.press('Escape')
    await expect(button(page, 'Add')).toBeFocused()
    await page.keyboard.press('Enter')
    await sheet.getByLabel('In your words').fill('The second')
    await page.evaluate(() => window.release())
    await expect(page.getByText('Remembered', { exact: true })).toBeVisible()
    await expect(sheet.getByLabel('In your words')).toHaveValue('The second')
  })

  test('a time zone that the owner named outlasts a reload on a device in another', async ({
    extension,
    open,
    owner,
  }) => {
    const zone = async () => (await owner.get('/v1/memory?kind=timeZone')).items[0]?.value.name
    const page = await open('/memory')
    await (await extension.context.newCDPSession(page)).send('Emulation.setTimezoneOverride', {
      timezoneId: 'Asia/Tokyo',
    })
    await page.goto(`${extension.origin}/sidepanel.html#/chat`)
    await expect.poll(zone).toBe('Asia/Tokyo')
    await say(page, 'my time zone is Lisbon')
    await page.reload()
    await expect(await say(page, 'what is my time zone?')).toContainText('Lisbon')
    await page.goto(`${extension.origin}/sidepanel.html#/memory`)
    await expect(page.getByText('Dates are in Europe/Lisbon')).toBeVisible()
    await button(page, 'Use this device’s time zone').click()
    await expect.poll(zone).toBe('Asia/Tokyo')
  })

  test('an entry made just after midnight is today’s, and its type can be corrected', async ({
    open,
    owner,
    front,
  }) => {
    await owner.liveAtNoon()
    // The screen was last read yesterday.
    front.lies.set('/v1/money', (body) => JSON.stringify({ ...JSON.parse(body), today: '2026-01-01' }))
    const page = await open('/money')
    const sheet = page.getByRole('dialog')
    const balance = page.getByRole('region', { name: 'Balance' })
    await expect(balance).toBeVisible()
    front.lies.clear()
    const { today } = await owner.get('/v1/money')
    await button(page, 'Expense').click()
    await expect(sheet.getByLabel('Date')).toHaveValue(today)
    await sheet.getByLabel('Amount').fill('12')
    await button(sheet, 'Save').click()
    await page.getByRole('list', { name: 'Entries' }).getByRole('button').click()
    const [{ id, date }] = (await owner.get('/v1/ledger')).items
    expect(date).toBe(today)

    await owner.post(`/v1/ledger/${id}/correct`, { note: 'from another window' })
    await sheet.getByRole('radio', { name: 'Income' }).click()
    await button(sheet, 'Save').click()
    await expect(balance).toContainText('12 in')
    expect((await owner.get('/v1/ledger')).items).toMatchObject([{ type: 'income', note: 'from another window' }])

    // The undo arrives but nothing comes back, so the owner presses again.
    for (const request of ['POST /v1/ledger/undo', 'GET /v1/money']) front.faults.set(request, 'lose reply')
    await button(page, 'Undo').press('Enter')
    await expect(page.getByText('cannot tell whether')).toBeVisible()
    front.faults.delete('POST /v1/ledger/undo')
    await page.keyboard.press('Enter')
    await expect(page.getByText('undone already')).toBeVisible()
    expect((await owner.get('/v1/ledger')).items).toMatchObject([{ type: 'expense', note: 'from another window' }])
  })
})
