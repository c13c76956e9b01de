import assert from 'node:assert/strict'
import { once } from 'node:events'
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { gunzipSync, gzipSync } from 'node:zlib'
import { type Hex, hexToBytes, toHex } from 'viem'
import { mnemonicToAccount, privateKeyToAccount } from 'viem/accounts'
import { parse } from 'yaml'
import project from '../../package.json' with { type: 'json' }
import { artifact } from '../../server/chain/artifacts.ts'
import { pagesOf, schemaOf, tablesOf } from '../../server/cli/backup/tables.ts'
import { open } from '../../server/db/open.ts'
import { FILE } from '../../server/db/sqlite.ts'
import { deployExamples } from '../../server/features/earn/examples.ts'
import { type Network, startNetwork } from '../../server/testing/network.ts'
import { signIn } from '../../server/testing/owner.ts'
import { bursar, createProcess, settingsFor } from '../../server/testing/process.ts'
import { startInbox } from '../../server/testing/webhook.ts'
import { SECOND } from '../../shared/time.ts'
import { agentIds, toolsOf } from '../interface.ts'
import { type Manifest, RELEASES, releases } from '../release.ts'
import { moveAndGoOn } from './after-move.ts'
import { runExtension } from './extension.ts'
import { makeHistory } from './history.ts'
import { vectors } from './samples.ts'
import { verdicts } from './verdicts.ts'

/** The owner's reads whose answers a later release must give too. */
const READS = [
  'payments?limit=100',
  'memory',
  'agents',
  'proposals',
  'schedules',
  'ledger',
  'payees',
  'alerts',
  'positions',
]
const CONTRACTS = ['VaultFactory', 'Vault', 'VaultFactory2', 'Vault2']
const AGENT_NAMES = ['bot', 'Bot', 'Research  Assistant', 'Zoë’s helper', '買い物']

const scratch = mkdtempSync(join(tmpdir(), 'bursar-pin-'))
const [data, output, log] = [join(scratch, 'data'), join(scratch, 'fixtures'), join(scratch, 'server.log')]

/** One of the keys that anvil prints when it starts. */
function wellKnownKey(addressIndex: number): Hex {
  return toHex(mnemonicToAccount(`${'test '.repeat(11)}junk`, { addressIndex }).getHdKey().privateKey as Uint8Array)
}

function save(file: string, content: string | Uint8Array): void {
  writeFileSync(join(output, file), file.endsWith('.gz') ? gzipSync(content, { level: 9 }) : content)
}

/** A list gets a line for each item, and anything else is indented. */
function saveJson(file: string, content: object): void {
  const lines = Array.isArray(content) && content.map((item) => JSON.stringify(item))
  save(file, lines ? `[\n${lines.join(',\n')}\n]\n` : `${JSON.stringify(content, null, 1)}\n`)
}

/** Runs the built server through a history, and saves all that it says and backs up. */
async function record(network: Network): Promise<Omit<Manifest, 'schema'>> {
  const catalogue = await deployExamples(network.client, network.token)
  save('markets.yaml', catalogue)
  const inbox = await startInbox()
  const settings = {
    ...settingsFor(network),
    BURSAR_DATA: data,
    BURSAR_CATALOGUE: join(output, 'markets.yaml'),
    BURSAR_DEPTH: '0',
    BURSAR_POLL_MS: '100',
    BURSAR_WEBHOOK_HOSTS: inbox.host,
  }
  const server = await createProcess(settings, log)
  try {
    await server.start()
    const { url } = server
    const key = wellKnownKey(0)
    const owner = await signIn({ url, network }, privateKeyToAccount(key))
    const webhookUrl = `http://${inbox.host}/api/webhooks/1/pinned`
    const history = await makeHistory({ url, network, owner, market: parse(catalogue)[0].market, webhookUrl })
    history.orders.push(...(await moveAndGoOn(owner)))
    const wallet = { key, address: owner.address, vault: owner.vault, token: owner.token }
    saveJson('extension.json', await runExtension(url, { owner: wallet, open: history.open }))
    saveJson('agent-ids.json', await agentIds(await signIn({ url, network }), AGENT_NAMES))
    saveJson('openapi.json.gz', await owner.get('/openapi.json'))
    saveJson('mcp-tools.json', await toolsOf(url, history.agents.bot?.token ?? ''))

    // The journal's followers have no route that says when they are done.
    await sleep(3 * SECOND)
    const reads = await Promise.all(READS.map(async (read) => [`/v1/${read}`, await owner.get(`/v1/${read}`)]))
    saveJson('reads.json.gz', Object.fromEntries(reads))
    saveJson('memory-export.json.gz', await owner.get('/v1/memory/export'))
    await server.kill()
    const [code] = await once(bursar('backup', settings, log), 'exit')
    assert.equal(code, 0, `The backup failed. See ${log}.`)
    const { id, token, factory, factory2, agentKey } = network
    const chain = { id, token, factory, factory2, agentKey }
    return { version: project.version, savedAt: Date.now(), chain, owner: wallet, ...history }
  } finally {
    await server.kill()
    await inbox.close()
  }
}

/** Saves the database's file and its backup, and returns its last migration. */
async function saveDatabase(): Promise<string> {
  const db = await open({ folder: data })
  const empty = []
  for (const table of await tablesOf(db.sql, db.store))
    if ((await pagesOf(db.sql, db.store, table).next()).done) empty.push(table.name)
  const schema = await schemaOf(db.sql)
  await db.close()
  assert.deepEqual(empty, [], 'Every table needs a row. Use what fills these in releases/pin/history.ts.')
  save('bursar.db.gz', readFileSync(join(data, FILE)))
  const [backup = ''] = readdirSync(join(data, 'backups'))
  cpSync(join(data, 'backups', backup), join(output, 'backup.jsonl.gz'))
  return schema
}

const pinned = releases()
const same = pinned.find((release) => release.json<Manifest>('release.json').version === project.version)
assert(
  !same,
  `Version ${project.version} is already pinned, as release ${same?.number}. Raise it in package.json first.`,
)

mkdirSync(output)
saveJson('vectors.json', vectors())
saveJson('verdicts.json.gz', verdicts())
saveJson('contracts.json.gz', Object.fromEntries(CONTRACTS.map((name) => [name, artifact(name)])))
const network = { ...(await startNetwork({ upgraded: true })), agentKey: wellKnownKey(1) }
try {
  const manifest = await record(network)
  save('chain.json.gz', gunzipSync(hexToBytes(await network.client.dumpState())))
  saveJson('release.json', { schema: await saveDatabase(), ...manifest })
} finally {
  await network.stop()
}

const folder = join(RELEASES, `${(pinned.at(-1)?.number ?? 0) + 1}`)
cpSync(output, folder, { recursive: true })
rmSync(scratch, { recursive: true })
console.log(`Pinned version ${project.version} in ${folder}`)
// The extension's query cache keeps timers running.
process.exit(0)
