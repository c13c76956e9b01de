import { afterAll, expect, it } from 'vitest'
import type { ChatReply } from '../../../shared/api/chat.ts'
import { ownerWithContacts, paymentsOf } from '../../testing/chat.ts'
import { startServer } from '../../testing/server.ts'

const server = await startServer()
afterAll(() => server.stop())

async function play(first: string, ...rest: string[]): Promise<ChatReply & { held: string[] }> {
  const { owner } = await ownerWithContacts(server)
  let last = await owner.say(first)
  for (const text of rest) last = await owner.say(text)
  const held = (await paymentsOf(owner)).filter(({ status }) => status === 'held')
  return { ...last, held: held.map(({ amount }) => amount).sort() }
}

it.each([
  'cancel that and pay Alice 10',
  'pay Alice 10 instead',
  'no, pay Bob 20',
  'move it to Friday',
  'were leaving a day early so make it thursday',
])('says that a sent payment stands after "%s"', async (text) => {
  expect((await play('pay Alice 20 for lunch', text)).reply).toContain('stands: 20 USDC to Alice.')
})

it('says nothing of a sent payment beside a further one', async () => {
  expect((await play('pay Alice 20 for lunch', 'and Bob 30')).reply).not.toContain('Alice')
})

it('names a held payment beside a draft for the same payee', async () => {
  const { reply } = await play('pay Alice 400 for logo', 'pay Bob 300 for sound', 'cancel that and pay Alice 100')
  expect(reply).toContain('Still waiting as well: 400 USDC to Alice.')
})

it.each(['send Alice 100 instead', 'no, pay Alice 100', "no, make Alice's 100", 'no, Alice'])(
  'asks which of two held payments "%s" replaces',
  async (text) => {
    const after = await play('pay Alice 400 for logo', 'pay Bob 300 for sound', text)
    expect(after).toMatchObject({ held: ['300', '400'], drafts: [] })
    expect(after.reply).toContain('Payments to Bob and Alice are waiting')
  },
)

it('asks which of two drafts is replaced, and takes no yes for either', async () => {
  const drafts = ['pay Alice 60 code review', 'pay Bob 30 sound check', 'send Alice 50 instead']
  expect(await play(...drafts)).toMatchObject({ drafts: [], closedDrafts: [] })
  expect(await play(...drafts, 'yes')).toMatchObject({ payments: [] })
})

it('gives a held payment to another payee for whom nothing waits', async () => {
  const after = await play('pay Bob 300 for sound', 'send Alice 100 instead')
  expect(after).toMatchObject({ held: [], drafts: [{ amount: '100' }] })
})

it.each(['Alice 70', 'pay Alice 70 for code review'])('names the earlier draft after "%s"', async (text) => {
  expect((await play('pay Alice 60 code review', text)).reply).toContain('would pay as well: “Pay Alice 60 USDC?”')
})

it('replaces a single payment that is corrected by name', async () => {
  const after = await play('pay Alice 400 for logo', "Alice's should be 380")
  expect(after).toMatchObject({ held: [], drafts: [{ amount: '380', memo: 'logo' }] })
})

it('drafts only the difference when a sent payment is corrected by name', async () => {
  expect((await play('pay Alice 20 for logo', "Alice's should be 30")).drafts).toMatchObject([{ amount: '10' }])
})

it.each(["Bob's should be 380", "Alice's should be 30", 'no, Bob 100'])(
  'drafts nothing for "%s" when part of the list has left',
  async (text) => {
    const after = await play('pay Alice 20 and Bob 400', text)
    expect(after).toMatchObject({ held: ['400'], drafts: [], reply: expect.stringContaining('The rest still waits') })
  },
)

it.each([
  "cancel Alice's and send her 100",
  "don't pay Alice",
  'cancel the payment to Alice and send her 100',
  "don't cancel that, and send him 20 as well",
])('leaves Bob’s payment waiting after "%s"', async (text) => {
  const { held, reply } = await play('pay Alice 400 for logo', 'pay Bob 300 for sound', text)
  expect(held).toEqual(['300', '400'])
  expect(reply).not.toContain('dropped')
})

it('keeps the draft of a block when someone else is not to be blocked', async () => {
  expect((await play("don't pay Bob until he delivers", "don't block Alice")).closedDrafts).toEqual([])
})

it.each([[['nope, pay Alice 60']], [['no. pay Alice 60']], [['thanks', 'actually pay Alice 60']]])(
  'drafts %j after a sent payment, and says that it stands',
  async (texts) => {
    const { reply, drafts } = await play('pay Alice 50', ...texts)
    expect([drafts.length, reply]).toEqual([1, expect.stringContaining('stands: 50 USDC to Alice.')])
  },
)

it('names a held payment beside a smaller one that is sent', async () => {
  expect((await play('pay Alice 400', 'just pay Alice 40')).reply).toContain(
    'Still waiting as well: 400 USDC to Alice.',
  )
})

it('takes "yeah right" for no yes', async () => {
  expect((await play('pay Alice 60 code review', 'yeah right')).payments).toEqual([])
})
