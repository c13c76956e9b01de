import '../../testing/browser.ts'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { DAY } from '../../../shared/time.ts'
import type { Account } from '../../api/account.ts'
import { createApi } from '../../api/client.ts'
import { openHot } from '../../hot/hot.ts'
import { confirmDraft, declineDraft, followDraft } from './drafts.ts'
import { deliver, greet, PAGE, updatePayment, visibleTurns, write } from './transcript.ts'

const server = 'http://localhost:8787'
const reply = (fields = {}) => ({
  reply: 'OK.',
  payments: [],
  proposals: [],
  drafts: [],
  pending: null,
  prompts: [],
  ...fields,
})
const draft = { id: 'draft', summary: 'Pay Alice 60', expiresAt: 0 }

let account: Pick<Account, 'api' | 'hot'>
/** The server's next replies. With none left, it is offline. */
let replies: object[]
let requests: object[]

beforeEach(() => {
  replies = []
  requests = []
  vi.stubGlobal('fetch', async (_, { headers, body }) => {
    requests.push({ key: headers['idempotency-key'], body: body && JSON.parse(body) })
    if (!replies.length) throw new TypeError('Failed to fetch')
    return Response.json(replies.shift())
  })
  const login = { server, token: 't', config: { chainId: 1 }, owner: crypto.randomUUID() }
  account = { api: createApi(server, login), hot: openHot(login) }
})

afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

const turns = () => account.hot.turns.orderBy('at').toArray()

async function say(text, answer) {
  if (answer) replies.push(answer)
  const turn = await write(account.hot, text)
  await deliver(account, turn)
  return turn
}

test('a message typed offline is kept, sent only when asked, and then as the very same request', async () => {
  await say('pay Alice', reply({ pending: { to: 'Alice' } }))
  await say('60')
  const [, unsent] = await turns()
  expect(unsent.problem).toBe('This got no answer.')

  await say('pay Bob', reply({ pending: { to: 'Bob' } }))
  expect(requests).toHaveLength(3)
  replies.push(reply({ reply: 'Paid.' }))
  await deliver(account, unsent)
  expect(requests[3]).toEqual(requests[1])
  expect(requests[3]).toEqual({ key: unsent.id, body: { text: '60', pending: { to: 'Alice' } } })
  const [, sent] = await turns()
  expect([sent.answer.reply, sent.problem]).toEqual(['Paid.', undefined])
})

test('the same words twice are two requests with two keys', async () => {
  await say('pay Alice 5', reply())
  await say('pay Alice 5', reply())
  expect(new Set(requests.map(({ key }) => key)).size).toBe(2)
})

test('a half-finished order survives reopening the panel, but not a new chat', async () => {
  await say('pay Alice', reply({ pending: { to: 'Alice' } }))
  replies.push({ opener: 'Welcome back.' })
  await greet(account)
  expect((await write(account.hot, '60')).pending).toEqual({ to: 'Alice' })
  await greet(account, { fresh: true })
  expect((await write(account.hot, '60')).pending).toBeNull()
})

test('an unanswered greeting is replaced, and stays as it is while offline', async () => {
  replies.push({ opener: 'Hello.' }, { opener: 'Hello again.' })
  for (let visit = 0; visit < 3; visit++) await greet(account)
  expect((await turns()).map(({ answer }) => answer.reply)).toEqual(['Hello again.'])
})

test('turns keep their order when the clock goes back', async () => {
  await write(account.hot, 'first')
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() - DAY)
  await write(account.hot, 'second')
  await write(account.hot, 'third')
  expect((await turns()).map(({ text }) => text)).toEqual(['first', 'second', 'third'])
})

test('a correction closes the draft that it replaces, and another order or a question does not', async () => {
  const pending = { draft: 'draft' }
  await say('Alice 60', reply({ drafts: [draft], pending }))
  await say('no, make it 50', reply({ drafts: [{ ...draft, id: 'corrected' }], closedDrafts: ['draft'], pending }))
  await say('and Bob 5', reply({ drafts: [{ ...draft, id: 'more' }], pending }))
  await say("what's my balance?", reply())
  expect((await turns()).map(({ draftStates }) => draftStates)).toEqual([
    { draft: 'closed' },
    undefined,
    undefined,
    undefined,
  ])
})

test('no message of a new chat is sent before the server has dropped the drafts of the last one', async () => {
  await greet(account, { fresh: true })
  requests = []
  const turn = await say('yes')
  expect(requests).toEqual([{ key: undefined, body: {} }])
  replies.push({}, reply(), reply())
  await deliver(account, turn)
  await say('hello')
  expect(requests.slice(1).map(({ body }) => body.text)).toEqual([undefined, 'yes', 'hello'])
})

test('asking about a draft confirms it again only if that was tapped here, and is done', async () => {
  const open = { ...draft, expiresAt: Date.now() + DAY }
  const [typed, tapped] = [await say('a', reply({ drafts: [open] })), await say('b', reply({ drafts: [open] }))]
  await expect(confirmDraft(account, tapped.id, open)).rejects.toThrow('cannot tell')
  replies.push({ status: 'open' }, { status: 'confirmed' }, { status: 'confirmed' }, reply({ reply: 'Paying.' }))
  for (const { id } of [tapped, typed, tapped]) await followDraft(account, id, open)
  expect(await turns()).toMatchObject([
    { draftStates: { draft: 'confirmed' } },
    { answer: { reply: 'OK.\nPaying.', drafts: [] } },
  ])
})

test('a draft confirmed from two windows shows its payment once, and the card follows it', async () => {
  const { id } = await say('Alice 60', reply({ reply: 'Is this right?', drafts: [draft], pending: {} }))
  const outcome = reply({ reply: 'Paying.', payments: [{ id: '0x1', status: 'queued' }] })
  replies.push(outcome, outcome)
  await Promise.all([1, 2].map(() => confirmDraft(account, id, draft)))
  await updatePayment(account.hot, id, { id: '0x1', status: 'confirmed' })
  expect((await turns())[0].answer).toMatchObject({
    reply: 'Is this right?\nPaying.',
    payments: [{ id: '0x1', status: 'confirmed' }],
    drafts: [],
    pending: null,
  })
})

test('a declined draft stays open until the server has dropped it', async () => {
  const { id } = await say('Alice 60', reply({ drafts: [draft] }))
  await expect(declineDraft(account, id, draft)).rejects.toThrow('does not answer')
  expect((await turns())[0].draftStates).toBeUndefined()
  replies.push({})
  await declineDraft(account, id, draft)
  expect((await turns())[0].draftStates).toEqual({ draft: 'withdrawn' })
})

test('one page of the current chat shows, and the rest on request', async () => {
  const shown = async (earlier) => {
    const { turns, hasEarlier } = await visibleTurns(account.hot, earlier)
    return [turns.length, turns.at(-1)?.text, hasEarlier]
  }
  expect(await shown(0)).toEqual([0, undefined, false])
  for (let turn = 0; turn <= PAGE; turn++) await write(account.hot, `${turn}`)
  expect(await shown(0)).toEqual([PAGE, `${PAGE}`, true])
  expect(await shown(PAGE)).toEqual([PAGE + 1, `${PAGE}`, false])

  await greet(account, { fresh: true })
  await write(account.hot, 'new')
  expect(await shown(0)).toEqual([2, 'new', true])
  expect(await shown(PAGE)).toEqual([PAGE + 2, 'new', true])
})
