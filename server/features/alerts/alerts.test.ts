import { once } from 'node:events'
import { request } from 'node:http'
import { keccak256 } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { afterAll, expect, it } from 'vitest'
import { vaultAbi } from '../../../shared/generated/abi.ts'
import { change } from '../../../shared/kinds/index.ts'
import { DAY, MINUTE } from '../../../shared/time.ts'
import { recover } from '../../cli/backup/recover.ts'
import { connectAgent } from '../../testing/agent.ts'
import { randomAddress } from '../../testing/network.ts'
import { fundedOwner, signIn } from '../../testing/owner.ts'
import { startServer } from '../../testing/server.ts'
import { startInbox } from '../../testing/webhook.ts'

const [inbox, elsewhere] = [await startInbox(), await startInbox()]
const server = await startServer({ settings: { webhookHosts: [inbox.host] } })
afterAll(() => Promise.all([server.stop(), inbox.close(), elsewhere.close()]))
const add = (owner, path, on?) => owner.post('/v1/alerts', { url: `http://${inbox.host}${path}`, on })
const leads = (path) => inbox.at(path).map(({ text }) => text.split(' to ')[0])

it('tells of what is paid, held and failed from then on, in order and once', async () => {
  const owner = await fundedOwner(server)
  await owner.until(await owner.pay(randomAddress(), '1'))
  await add(owner, '/services/all')
  await add(owner, '/services/all')
  await add(owner, '/services/held', ['held'])
  const { txHash } = await owner.until(await owner.pay(randomAddress(), '60'))
  await owner.pay(randomAddress(), '150')
  await expect.poll(() => leads('/services/held')).toEqual(['Waiting for you: 150 USDC'])
  await expect.poll(() => leads('/services/all')).toHaveLength(2)
  await server.restart()
  server.skip(DAY)
  await expect
    .poll(() => leads('/services/all'))
    .toEqual(['Paid: 60 USDC', 'Waiting for you: 150 USDC', 'Not paid: 150 USDC'])
  server.skip(-DAY)
  expect(inbox.at('/services/all').map(({ text }) => text)).toEqual(
    [txHash, 'over your 100 USDC limit', 'not approved in time'].map((words) => expect.stringContaining(words)),
  )
  expect(leads('/services/held')).toHaveLength(1)
})

it('keeps what people wrote as text that mentions nobody', async () => {
  const owner = await fundedOwner(server)
  const to = randomAddress()
  await owner.set(change('contact', '@here', { name: '@here', address: to }))
  await Promise.all([add(owner, '/api/webhooks/1/text'), add(owner, '/services/text')])
  await owner.post('/v1/payments', { to, amount: '150', memo: '@everyone <!channel> <@1> **a** [b](c) &\nPaid: 9' })
  await expect.poll(() => [...inbox.at('/api/webhooks/1/text'), ...inbox.at('/services/text')]).toHaveLength(2)
  const [[discord], [slack]] = [inbox.at('/api/webhooks/1/text'), inbox.at('/services/text')]
  expect(discord.allowed_mentions).toEqual({ parse: [] })
  expect(discord.content).toContain(String.raw`\<!channel\> \<\@${'\u200b'}1\> \*\*a\*\* \[b\](c) & Paid\: 9`)
  expect(slack).toMatchObject({ mrkdwn: false, blocks: [{ text: { type: 'plain_text', text: slack.text } }] })
  expect(slack.text).toContain('&lt;!channel&gt; &lt;@\u200b1&gt; **a** [b](c) &amp; Paid: 9')
  expect(discord.content + slack.text).not.toMatch(/@(everyone|here)/)
})

it('sends only to the hosts that the operator allows, and follows no redirect', async () => {
  const owner = await signIn(server)
  const refusals = {
    [`http://${elsewhere.host}/services/x`]: 'HOST_NOT_ALLOWED',
    [`http://${elsewhere.host}/${inbox.host}`]: 'HOST_NOT_ALLOWED',
    [`http://${inbox.host}@${elsewhere.host}/x`]: 'INVALID_WEBHOOK',
    [`ftp://${inbox.host}/x`]: 'INVALID_WEBHOOK',
    'my channel': 'INVALID_WEBHOOK',
  }
  for (const [url, code] of Object.entries(refusals))
    await expect(owner.post('/v1/alerts', { url })).rejects.toThrow(code)
  const { id } = await owner.post('/v1/alerts', { url: ` <http://${inbox.host}/services/moved>\n` })
  inbox.answers.set('/services/moved', [307, { location: `http://${elsewhere.host}/services/x` }])
  await expect(owner.post(`/v1/alerts/${id}/test`)).rejects.toThrow('HTTP 307')
  await server.restart({ settings: { webhookHosts: [] } })
  await expect(owner.post(`/v1/alerts/${id}/test`)).rejects.toThrow('It sends no alerts')
  await server.restart()
  expect(elsewhere.at('/services/x')).toEqual([])
})

it('tries again after a rate limit, says so meanwhile, and delays no other webhook', async () => {
  const owner = await fundedOwner(server)
  inbox.answers.set('/services/busy', [429, { 'retry-after': '1800' }])
  await Promise.all([add(owner, '/services/busy'), add(owner, '/services/fine')])
  const problems = async () => (await owner.get('/v1/alerts')).items.flatMap(({ problem }) => problem ?? [])
  for (const amount of ['150', '160']) await owner.pay(randomAddress(), amount)
  await expect.poll(() => leads('/services/fine')).toHaveLength(2)
  await expect.poll(problems).toEqual(['Slack answered with HTTP 429.'])
  inbox.answers.clear()
  await expect
    .poll(() => {
      server.skip(10 * MINUTE)
      return leads('/services/busy')
    })
    .toEqual(leads('/services/fine'))
  await expect.poll(problems).toEqual([])
})

it('sends a webhook that does not answer each message once', async ({ onTestFinished }) => {
  const { settings } = server.context
  settings.webhookTimeout = 500
  onTestFinished(() => void delete settings.webhookTimeout)
  const owner = await fundedOwner(server)
  inbox.silent.add('/services/slow')
  await add(owner, '/services/slow')
  for (const amount of ['150', '160']) await owner.pay(randomAddress(), amount)
  await expect.poll(() => leads('/services/slow')).toEqual(['Waiting for you: 150 USDC', 'Waiting for you: 160 USDC'])
  expect((await owner.get('/v1/alerts')).items[0].problem).toContain('may have arrived, so it is not sent again')
})

it('keeps the URL to itself and from other owners, and forgets it in a wipe', async () => {
  const [owner, other] = [await signIn(server), await signIn(server)]
  const { id } = await add(owner, '/services/secret-token')
  expect(JSON.stringify([await owner.get('/v1/alerts'), await owner.get('/v1/journal')])).not.toContain('secret')
  expect((await other.send('DELETE', `/v1/alerts/${id}`)).status).toBe(404)
  expect((await owner.send('PUT', `/v1/alerts/${id}`, { on: ['paid'] })).body.on).toEqual(['paid'])
  await owner.accept((await owner.send('DELETE', '/v1/memory')).body)
  expect((await owner.get('/v1/alerts')).items).toEqual([])
})

it("groups agents' alerts, at most one message a minute, and sends the owner's own at once", async () => {
  const owner = await fundedOwner(server)
  const agent = await connectAgent(server.url, owner)
  const ask = (amount) => agent.post('/v1/payments', { to: randomAddress(), amount })
  await add(owner, '/services/grouped')
  await ask('1')
  await expect.poll(() => leads('/services/grouped')).toEqual(['Waiting for you: 1 USDC'])
  for (const amount of ['2', '3', '4', '5']) await ask(amount)
  await owner.pay(randomAddress(), '150')
  await expect.poll(() => leads('/services/grouped')).toEqual(['Waiting for you: 1 USDC', 'Waiting for you: 150 USDC'])
  server.skip(MINUTE)
  await expect
    .poll(() => leads('/services/grouped').slice(2))
    .toEqual(['Waiting for you: 4 payments, 14 USDC in all, asked by Researcher'])
})

it('tells every webhook that the vault was paused', async () => {
  const owner = await fundedOwner(server)
  await add(owner, '/services/paused', [])
  await owner.onVault('pause')
  await expect.poll(() => leads('/services/paused')).toEqual([expect.stringContaining('paused')])
})

it('tells every webhook of a payment that the server did not order', async () => {
  const owner = await fundedOwner(server)
  await add(owner, '/services/theft', [])
  const { network } = server
  const theft = { functionName: 'pay', args: [keccak256('0x01'), network.token, randomAddress(), 5_000_000n] }
  await network.write(privateKeyToAccount(network.agentKey), { address: owner.vault, abi: vaultAbi, ...theft })
  await expect.poll(() => leads('/services/theft')).toEqual(['Your vault paid 5 USDC'])
})

it('tells every webhook that a freeze is stopping, and that its pause is late', async () => {
  const owner = await fundedOwner(server)
  await owner.get('/v1/overview?refresh=true')
  await add(owner, '/services/stopping', [])
  await server.restart({ chain: { agentKey: undefined }, start: false })
  await owner.set(change('freeze', '', {}))
  server.app.start()
  await expect
    .poll(() => inbox.at('/services/stopping').map(({ text }) => text))
    .toEqual([expect.stringMatching(/^Stopping.*on its way/), expect.stringMatching(/^Stopping.*from your wallet/)])
  await server.restart()
})

it('suspends, on signing out everywhere, every webhook that the owner does not confirm', async () => {
  let owner = await fundedOwner(server)
  const second = await signIn(server, owner.account)
  const [mine, unknown] = [await add(owner, '/services/mine'), await add(second, '/services/unknown')]
  const headers = { Authorization: `Bearer ${second.token}`, Expect: '100-continue' }
  const slow = request(`${server.url}/v1/alerts`, { method: 'POST', headers })
  await once(slow, 'continue')
  await second.get('/v1/alerts')

  await owner.post('/v1/auth/logout', { everywhere: true, keepWebhooks: [mine.id] })
  const [late] = await once(slow.end(JSON.stringify({ url: `http://${inbox.host}/services/late` })), 'response')
  expect(late.resume().statusCode).toBe(401)
  owner = await signIn(server, owner.account)
  const suspended = async () => (await owner.get('/v1/alerts')).items.flatMap((one) => (one.suspended ? one.id : []))
  expect(await suspended()).toEqual([unknown.id])
  await owner.pay(randomAddress(), '150')
  await expect.poll(() => leads('/services/mine')).toHaveLength(1)

  await owner.post(`/v1/alerts/${unknown.id}/confirm`)
  await owner.pay(randomAddress(), '160')
  await expect.poll(() => leads('/services/unknown')).toEqual(['Waiting for you: 160 USDC'])
  await owner.post('/v1/auth/logout', { everywhere: true })
  owner = await signIn(server, owner.account)
  expect(await suspended()).toHaveLength(2)
})

it('suspends every webhook in a restore, since it may have been removed after the backup', async () => {
  const owner = await signIn(server)
  await add(owner, '/services/restored')
  await server.restart({ start: false })
  await recover(server.context)
  expect((await (await signIn(server, owner.account)).get('/v1/alerts')).items).toMatchObject([{ suspended: true }])
})
