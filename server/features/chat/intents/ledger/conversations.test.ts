import { afterAll, expect, test } from 'vitest'
import { ownerWithContacts } from '../../../../testing/chat.ts'
import { signIn } from '../../../../testing/owner.ts'
import { startServer } from '../../../../testing/server.ts'
import { talk } from '../../../../testing/talk.ts'

const server = await startServer()
afterAll(() => server.stop())

const confirm = (owner, { drafts }) => owner.post(`/v1/drafts/${drafts[0].id}/confirm`)
const ledger = async (owner) => (await owner.get('/v1/ledger')).items.map(({ amount, note }) => `${amount} ${note}`)

test('an earlier draft is corrected, and the stored entry of that name is not', async () => {
  const owner = await signIn(server)
  await owner.say('spent 3 on coffee')
  const first = await owner.say('coffee 5')
  await owner.say('taxi 14')
  const second = await owner.say('the coffee was actually 6')
  await talk(owner, [
    ['what do those come to', 'That is 20 USDC spent'],
    ['how much did i spend on coffee', ': 3 USDC', 'not confirmed: 6 (coffee)', 'the total is 9 USDC'],
  ])
  await confirm(owner, second)
  await expect(confirm(owner, first)).rejects.toThrow('DRAFT_CLOSED')
  expect(await ledger(owner)).toEqual(['6 coffee', '3 coffee'])
})

test('a correction records nothing once the draft that it stands in for is confirmed', async () => {
  const owner = await signIn(server)
  const first = await owner.say('coffee 5')
  await owner.say('taxi 14')
  const second = await owner.say('the coffee was actually 6')
  await confirm(owner, first)
  await expect(confirm(owner, second)).rejects.toThrow('DRAFT_CLOSED')
  expect(await ledger(owner)).toEqual(['5 coffee'])
})

test('one item is taken out of an earlier list', async () => {
  const owner = await signIn(server)
  await owner.say('spent 3 on coffee')
  await owner.say('coffee 5, sandwich 9')
  await owner.say('taxi 14')
  await confirm(owner, await owner.say('delete the coffee entry'))
  expect(await ledger(owner)).toEqual(['9 sandwich', '3 coffee'])
})

test('payments that have only just gone are totalled and put under a category', async () => {
  const { owner } = await ownerWithContacts(server)
  await owner.say('pay Alice 30 and Bob 20')
  await talk(owner, [
    ['put those under crew', /Draft: Put 30 USDC .* and 20 USDC .* under crew\?/],
    ['yes', 'Put 30 USDC', 'Put 20 USDC'],
    ['how much did i spend on crew', '50 USDC'],
    ['did my payment to Bob go through'],
    ['only once right', 'It went only once.'],
  ])
})

test('all the entries that fit are put under a category, and the rest are found as having none', async () => {
  await talk(await signIn(server), [
    ['spent 10 on paint'],
    ['spent 20 on paint'],
    ['spent 7 on glue'],
    ['put all the paint under supplies', /Draft: Put 20 USDC .* and 10 USDC .* under supplies\?/],
    ['yes'],
    ['how much did i spend with no category', ': 7 USDC'],
  ])
})

test('a budget for eating out counts meals, and says what counts', async () => {
  await talk(await signIn(server), [
    ['set a budget of 100 a month for eating out'],
    ['yes'],
    ['spent 85 on dinner', 'Only 15 is left of your eating out budget'],
    ['do groceries count toward that', 'does not count toward eating out'],
  ])
})

test('a new amount for an entry of today corrects it', async () => {
  const owner = await signIn(server)
  await talk(owner, [
    ['spent 15 at the cinema'],
    ['and 9 on popcorn'],
    ['delete the popcorn one'],
    ['cinema was 13 with student discount', /Draft: Change 15 USDC .* to 13 USDC/],
    ['yes'],
    ['cinema 5'],
    ['no, 6', 'Draft: Record 6 USDC'],
  ])
  expect(await ledger(owner)).toEqual(['13 cinema'])
})

test('a sum that a question rests on is a draft, which shows what the ledger has', async () => {
  await talk(await signIn(server), [
    ['got 20 from Acme'],
    ['got 30 from Acme'],
    ['50 came in from Acme. why is my balance so low', 'may have that already', 'Draft: Record 50 USDC'],
  ])
})

test('an entry is found by part of what was said, on a draft', async () => {
  await talk(await signIn(server), [
    ['spent 62 on groceries'],
    ['the 62 should be 26, I transposed it', /Draft: Change 62 USDC .* to 26 USDC/],
    ['no'],
    ['aldi 31.47'],
    ['also 6 for laundry'],
    ['oh the aldi shop was actually yesterday not today', 'in place of the earlier draft of 31.47'],
  ])
})

test('a payment that should have been more stands, and the difference is named', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [['pay Alice 35 for tickets'], ['the tickets were 42, not 35', 'You paid Alice 7 too little']])
})

test('"both" means two entries', async () => {
  await talk(await signIn(server), [
    ['spent 45 on dinner'],
    ['tag both of those as bounties', 'Which entry'],
    ['paint 7'],
    ['glue 3'],
    ['put both under supplies', /7 USDC .* under supplies and 3 USDC .* under supplies/],
  ])
})

test('"yes, log it" confirms no payment', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pya Alice 5', 'Draft: Pay'],
    ['yes, log it', 'That draft would pay now'],
  ])
  expect((await owner.get('/v1/payments')).items).toEqual([])
})

test('a second "delete that" takes a tap, since it reaches another entry', async () => {
  const owner = await signIn(server)
  for (const text of ['spent 3 on coffee', 'spent 12 on lunch', 'delete that', 'delete that']) await owner.say(text)
  expect(await ledger(owner)).toEqual(['3 coffee'])
})

test('a payment that the ledger has is not recorded again without a tap', async () => {
  const { owner } = await ownerWithContacts(server)
  await talk(owner, [
    ['pay Alice 30 for logo'],
    ['what is my balance'],
    ['I paid Alice 30 for logo', 'may have that already', 'Draft: Record 30 USDC'],
  ])
})

test('an entry that the conversation is not about is corrected only with a tap', async () => {
  await talk(await signIn(server), [
    ['got paid 800 yesterday'],
    ['that 800 came from Acme', 'Corrected 800 USDC'],
    ['that 800 came from Initech', 'to 800 USDC received (Initech)'],
    ['what are my rules'],
    ['change the 800 to 1000', 'Draft: Change 800 USDC'],
    ['that 75 came from Globex', 'Draft: Record 75 USDC received (Globex)'],
  ])
})

test('a reason does not hide the entry, and a correction that changes nothing says so', async () => {
  await talk(await signIn(server), [
    ['spent 329 on a monitor'],
    ['and it was yesterday, matters for tax', 'Draft: Change 329 USDC spent (monitor)'],
    ['no'],
    ['spent 62 on groceries'],
    ['file the grocery run under business', 'Draft: Put 62 USDC'],
    ['the groceries were 62 actually', 'already'],
  ])
})

test('an entry that is there once is not deleted as a duplicate', async () => {
  const owner = await signIn(server)
  await owner.say('spent 62 on groceries')
  await talk(owner, [['delete the groceries, i logged it twice', 'only once']])
})

test('a budget names the entries that have no category', async () => {
  const owner = await signIn(server)
  await owner.say('spent 119 on a keychron')
  await talk(owner, [
    ['what category did that go in', 'as other'],
    ['set a food budget of 100 a month', 'no category, such as 119 (keychron)'],
  ])
})

test('"both" takes in the entry before the one that was just made', async () => {
  const owner = await signIn(server)
  await owner.say('spent 12 on stamps')
  await owner.say('spent 30 on ink')
  const { drafts } = await owner.say('file both under office')
  expect(JSON.stringify(drafts)).toMatch(/\(ink\).*\(stamps\)/)
})

test('an entry that was undone is put back, and the one before it stays', async () => {
  const owner = await signIn(server)
  await owner.say('spent 3 on coffee')
  await owner.say('spent 18 on a haircut')
  await owner.say('undo')
  await confirm(owner, await owner.say('no wait put it back, i did pay it'))
  expect(await ledger(owner)).toEqual(['18 haircut', '3 coffee'])
})

test('an income target is compared with the time that is named', async () => {
  const owner = await signIn(server)
  await owner.say('got paid 500 today')
  await talk(owner, [
    ['I want to earn 4000 a month', '3,500 short'],
    ['how far off was I last month', '4,000 short'],
    ['how did I do last year', '48,000 short'],
  ])
})

test('a total leaves out the drafts of each thing that it excepts', async () => {
  const owner = await signIn(server)
  await owner.say('spent 3 on coffee')
  await owner.say('spent 20 on books')
  await owner.say('spent 7 on a taxi')
  await owner.say('coffee 5')
  await owner.say('taxi 14')
  const { reply } = await owner.say('how much did i spend apart from coffee and taxi')
  expect(reply).toContain('20 USDC')
  expect(reply).not.toContain('not confirmed')
})
