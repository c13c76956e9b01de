import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Address } from 'viem'
import { connectAgent, type TestAgent } from '../../server/testing/agent.ts'
import { type Client, createClient } from '../../server/testing/client.ts'
import type { Network } from '../../server/testing/network.ts'
import { type Owner, signIn } from '../../server/testing/owner.ts'
import { approveRun, untilRun } from '../../server/testing/runs.ts'
import { startSeller } from '../../server/testing/seller.ts'
import type { Purchase } from '../../shared/api/agents.ts'
import type { ChangeResult, Proposal } from '../../shared/api/changes.ts'
import type { ChatReply } from '../../shared/api/chat.ts'
import type { Payment } from '../../shared/api/payments.ts'
import type { Run, SavedSheet } from '../../shared/api/runs.ts'
import type { Scheduling } from '../../shared/api/schedules.ts'
import { change } from '../../shared/kinds/index.ts'
import * as Money from '../../shared/money.ts'
import { DAY, toSeconds } from '../../shared/time.ts'
import * as Forms from '../../shared/typed-data/forms.ts'
import type { Relay } from '../../shared/typed-data/relay.ts'
import type { Manifest, PinnedAgent, PinnedOrder } from '../release.ts'
import { addressOf } from './samples.ts'

const [ALICE, BOB, MALLORY] = [addressOf('a1'), addressOf('b2'), addressOf('d4')]

export type Stage = { url: string; network: Network; owner: Owner; market: Address; webhookUrl: string }

/** Sends an order, notes it for the tests to retry, and returns the answer. */
type Order = <Answer extends Payment | ChatReply>(
  by: string,
  path: string,
  key: string,
  body: object,
) => Promise<Answer>

async function remember({ url, network, owner }: Stage): Promise<void> {
  await owner.set(
    change('limit', '', { amount: '150' }),
    change('budget', 'week', { amount: '900' }),
    change('contact', 'Alice', { name: 'Alice', address: ALICE }),
    change('contact', 'Bob O’Brien', { name: 'Bob O’Brien', address: BOB }),
    change('contact', 'Mallory', { name: 'Mallory', address: MALLORY }),
    change('trust', ALICE, {}),
    change('goal', 'MacBook', { name: 'MacBook', target: '2000', setAside: '50' }),
    change('habit', 'payday', { text: 'I overspend after payday', trigger: { on: 'income', days: 3 } }),
    change('timeZone', '', { name: 'Europe/Lisbon' }),
  )
  await owner.set(change('limit', '', { amount: '100' }), change('blockName', 'Mallory', {}))
  await owner.post('/v1/ledger', { type: 'income', amount: '500', note: 'salary' })
  await owner.post('/v1/ledger', { type: 'expense', amount: '4.5', note: 'café au lait' })

  const other = await signIn({ url, network })
  await other.set(change('note', 'rent', { text: 'Rent is due on the 1st' }))
  await owner.post('/v1/memory/import', await other.get('/v1/memory/export'))
}

async function connectAgents({ url, owner }: Stage): Promise<Record<string, PinnedAgent>> {
  const pinned = async (name: string): Promise<PinnedAgent> => {
    const { id, token }: TestAgent = await connectAgent(url, owner, { name })
    return { id, name, token }
  }
  const agents = { bot: await pinned('bot'), revoked: await pinned('Old helper') }

  // A program may make up an id, and sends a change.
  const id = randomBytes(8).toString('hex')
  const terms = { name: 'Shopper', perPayment: '20', perDay: '50', expiresAt: Date.now() + 90 * DAY }
  const { proposals } = await owner.post<ChangeResult>('/v1/changes', { changes: [change('agent', id, terms)] })
  const { token = '' } = await owner.accept(proposals[0] as Proposal)
  return { ...agents, screen: { id, name: terms.name, token } }
}

/** Another owner, whose wipe leaves the identity of an agent that had ordered something. */
async function wipeAnAgent({ url, network }: Stage): Promise<void> {
  const other = await signIn({ url, network })
  const agent = await connectAgent(url, other, { name: 'Wiped helper' })
  await agent.post('/v1/payments', { to: ALICE, amount: '1' }, 'before-the-wipe')
  await other.set(change('wipe', '', {}))
}

/** A purchase that is held, approved, and then taken over by a second key. */
async function purchase({ network, owner }: Stage, order: Order): Promise<void> {
  const seller = await startSeller(network)
  try {
    const goods = `${seller.url}/goods/25`
    const body = { paymentRequired: (await fetch(goods)).headers.get('PAYMENT-REQUIRED') }
    const held = await order<Purchase>('bot', '/v1/x402', 'purchase-first-try', body)
    await owner.approve(await owner.until(held, 'held'))
    const bought = await order<Purchase>('bot', '/v1/x402', 'purchase-second-try', body)
    assert.equal((await fetch(goods, { headers: bought.headers ?? {} })).status, 200)
    await owner.until(bought)
  } finally {
    seller.stop()
  }
}

async function relay({ network, owner }: Stage): Promise<void> {
  const deadline = toSeconds(Date.now() + DAY)
  const message = { payees: [ALICE], allowed: true, nonce: 0n, deadline: BigInt(deadline) }
  const form = { name: 'SetAllowed', chainId: network.id, to: owner.vault, message } as const
  const signature = await owner.account.signTypedData(Forms.typedData(form))
  const body = { name: form.name, message: { ...message, nonce: '0', deadline: `${deadline}` }, signature }
  for (let tries = 0; (await owner.post<Relay>('/v1/relay', body)).status !== 'confirmed'; await sleep(200))
    assert(tries++ < 300, 'The relayed message was not confirmed.')
}

/** A saved sheet, and a run of it that is paid. */
async function paySheet({ owner }: Stage): Promise<void> {
  const payments = [{ to: 'Bob O’Brien', amount: '3', memo: 'wages' }]
  const sheet = await owner.post<SavedSheet>('/v1/sheets', { name: 'Payroll', payments })
  const run = await owner.post<Run>(`/v1/sheets/${sheet.id}/run`)
  await (run.signEach ? owner.approve(run.payments[0] as Payment) : approveRun(owner, run))
  await untilRun(owner, run)
}

/** Uses every part of the server through its routes, as an owner and their agents would. */
export async function makeHistory(stage: Stage): Promise<Pick<Manifest, 'agents' | 'orders' | 'open'>> {
  const { url, owner } = stage
  await owner.createVault({ deposit: '2000' })
  await relay(stage)
  await remember(stage)
  await wipeAnAgent(stage)
  const agents = await connectAgents(stage)

  const orders: PinnedOrder[] = []
  const order: Order = async <Answer>(by: string, path: string, key: string, body: object) => {
    const client: Client = by === 'owner' ? owner : createClient(url, agents[by]?.token)
    const answer = await client.post<Payment | ChatReply>(path, body, key)
    orders.push({ by, path, key, body, ids: 'payments' in answer ? answer.payments.map(({ id }) => id) : [answer.id] })
    return answer as Answer
  }
  const pay = (by: string, key: string, to: Address, amount: string): Promise<Payment> =>
    order(by, '/v1/payments', key, { to, amount, memo: key })

  await owner.until(await pay('owner', 'invoice-17', ALICE, '60'))
  await owner.until(await owner.approve(await pay('owner', 'over-the-limit', BOB, '120')))
  await owner.until(await pay('owner', 'blocked', MALLORY, '5'), 'denied')
  await owner.post(`/v1/payments/${(await pay('owner', 'rejected', BOB, '130')).id}/reject`)
  for (const [index, by] of Object.keys(agents).entries())
    await owner.until(await pay(by, 'invoice-17', ALICE, `${11 + index}`))
  assert.equal((await owner.send('DELETE', `/v1/agents/${agents.revoked?.id}`)).status, 200)
  await purchase(stage, order)
  await paySheet(stage)

  await owner.onVault('listMarket', stage.market, 980_000n, 1_200_000n, Money.from('5000'))
  const allocation = { opportunityId: 'safe', amount: '100' }
  await owner.until(await owner.approve(await order('owner', '/v1/allocations', 'allocation', allocation)))

  const when = { date: new Date(Date.now() + 3 * DAY).toISOString().slice(0, 10), every: 'week', times: 4 }
  const scheduling = await owner.post<Scheduling>('/v1/schedules', { to: BOB, amount: '30', memo: 'rent', when })
  await owner.accept(scheduling.proposal)

  const say = (key: string, text: string): Promise<ChatReply> => order('owner', '/v1/chat', key, { text })
  await say('chat-balance', 'what is my balance?')
  const { payments } = await say('chat-pay', 'pay Alice 7 for lunch')
  await owner.until(payments[0] as Payment)
  const held = await pay('owner', 'held', ALICE, '140')
  // After a change of the limit, this would be read as a correction of that.
  const { drafts } = await say('chat-draft', 'Alice 9')
  const { proposals } = await say('chat-limit', 'set my limit to 200')
  assert(proposals[0] && drafts[0], 'The chat must leave a proposal and a draft open.')

  // It is told of nothing, so that no later test posts to it.
  await owner.post('/v1/alerts', { url: stage.webhookUrl, on: [] })
  await createClient(url).post('/v1/auth/nonce')
  const schedule = scheduling.proposal.changes[0]?.subject as Payment['id']
  return { agents, orders, open: { payment: held.id, proposal: proposals[0].id, draft: drafts[0].id, schedule } }
}
