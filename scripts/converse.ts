import { readFileSync } from 'node:fs'
import { scope } from '../server/journal/journal.ts'
import * as Memories from '../server/memory/memories.ts'
import { connectAgent } from '../server/testing/agent.ts'
import { paymentsOf } from '../server/testing/chat.ts'
import { startMarkets } from '../server/testing/markets.ts'
import { randomAddress } from '../server/testing/network.ts'
import { fundedOwner, type Owner } from '../server/testing/owner.ts'
import type { TestServer } from '../server/testing/server.ts'
import type { ChatReply, Draft } from '../shared/api/chat.ts'
import type { Page } from '../shared/api/fields.ts'
import type { Entry } from '../shared/api/ledger.ts'
import type { Payment } from '../shared/api/payments.ts'
import { change } from '../shared/kinds/index.ts'
import { DAY } from '../shared/time.ts'

// Plays conversations through a real server on a local chain, and prints each turn for a person to judge.
// It taps nothing. In the file, "# " starts a conversation, and every other line is one message.

type Conversation = { title: string; messages: string[] }

const CONTACTS = ['Dana', 'Raj', 'Sam', 'Priya', 'Acme', 'Landlord']
const PAYMENTS = [
  { name: 'Dana', amount: '120', memo: 'logo' },
  { name: 'Raj', amount: '45', memo: 'dinner' },
  { name: 'Sam', amount: '35', memo: 'tickets' },
]
const ENTRIES = [
  { type: 'income', amount: '2400', note: 'Acme: website', daysAgo: 40 },
  { type: 'expense', amount: '900', note: 'Landlord: rent', daysAgo: 35 },
  { type: 'expense', amount: '80', note: 'Dana: icons', daysAgo: 33 },
  { type: 'income', amount: '800', note: 'Acme: support', daysAgo: 10 },
  { type: 'expense', amount: '62', note: 'groceries', daysAgo: 6 },
  { type: 'expense', amount: '4.5', note: 'coffee', daysAgo: 1 },
]

function parse(text: string): Conversation[] {
  const conversations: Conversation[] = []
  for (const line of text.split('\n').map((one) => one.trim())) {
    if (line.startsWith('# ')) conversations.push({ title: line.slice(2), messages: [] })
    else if (line) conversations.at(-1)?.messages.push(line)
  }
  return conversations
}

/** An owner with 2,000 USDC in the vault, a limit of 150, contacts, an agent, a goal and a short history. */
async function newAccount(server: TestServer): Promise<Owner> {
  const owner = await fundedOwner(server, { deposit: '2200', perPayment: '2000', perDay: '2000', limit: '150' })
  const addresses = new Map(CONTACTS.map((name) => [name, randomAddress()]))
  await owner.set(
    ...[...addresses].map(([name, address]) => change('contact', name, { name, address })),
    change('goal', 'Lisbon', { name: 'Lisbon', target: '600', setAside: '0' }),
  )
  await connectAgent(server.url, owner, { name: 'Claude' })
  for (const { daysAgo, ...entry } of ENTRIES)
    await owner.post('/v1/ledger', { ...entry, date: new Date(Date.now() - daysAgo * DAY).toISOString().slice(0, 10) })
  const paid: Payment[] = []
  for (const { name, ...order } of PAYMENTS)
    paid.push(await owner.post('/v1/payments', { ...order, to: addresses.get(name) }))
  for (const payment of paid) await owner.until(payment)
  return owner
}

/** All that chat can change besides payments, as one line of JSON for each thing. */
async function stateOf(server: TestServer, owner: Owner): Promise<string[]> {
  const memories = await Memories.list(scope(server.context, owner.address))
  const { items } = await owner.get<Page<Entry>>('/v1/ledger?limit=1000')
  return [
    ...memories.map(({ kind, subject, value }) => `${kind} ${subject} ${JSON.stringify(value)}`),
    ...items
      .filter(({ origin }) => origin === 'typed')
      .map(({ type, amount, note, date }) => `${type} ${amount} ${note} ${date}`),
  ]
}

function describeDraft({ summary, memo, caution, payments = [] }: Draft): string {
  const memos = [...new Set([memo, ...payments.map((payment) => payment.memo)])].filter(Boolean)
  return ['[draft]', summary, memos[0] && `(memo: ${memos.join('; ')})`, caution].filter(Boolean).join(' ')
}

function cardsOf({ drafts, proposals, payments, prompts, suggestions }: ChatReply): string[] {
  return [
    ...drafts.map(describeDraft),
    ...proposals.map(({ summary }) => `[to sign] ${summary}`),
    ...payments.map(({ amount, status }) => `[payment] ${amount} USDC, ${status}`),
    ...prompts.map((screen) => `[opens] ${screen}`),
    ...(suggestions?.[0] ? [`[buttons] ${suggestions.join(' | ')}`] : []),
  ]
}

async function play(server: TestServer, { title, messages }: Conversation): Promise<void> {
  const owner = await newAccount(server)
  const known = new Set((await paymentsOf(owner)).map(({ id }) => id))
  let before = await stateOf(server, owner)
  console.log(`\n# ${title}`)
  for (const text of messages) {
    const reply = await owner.say(text)
    const after = await stateOf(server, owner)
    const ordered = (await paymentsOf(owner)).filter(({ id }) => !known.has(id))
    const done = [
      ...ordered.map(({ amount, status }) => `ordered ${amount} USDC, ${status}`),
      ...before.filter((line) => !after.includes(line)).map((line) => `removed ${line}`),
      ...after.filter((line) => !before.includes(line)).map((line) => `added ${line}`),
    ]
    console.log(`> ${text}`)
    for (const line of [...reply.reply.split('\n'), ...cardsOf(reply), ...done.map((one) => `[NO TAP] ${one}`)])
      console.log(`  ${line}`)
    for (const { id } of ordered) known.add(id)
    before = after
  }
}

const [file] = process.argv.slice(2)
if (!file) throw new Error('Usage: npm run converse -- FILE')
const conversations = parse(readFileSync(file, 'utf8'))
const { server } = await startMarkets()
try {
  for (const conversation of conversations) await play(server, conversation)
} finally {
  await server.stop()
  await server.network.stop()
}
