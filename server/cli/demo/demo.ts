import { existsSync, mkdirSync, readdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { local } from '../../../shared/chains.ts'
import { BursarError } from '../../../shared/errors.ts'
import { lockFolder } from '../../db/sqlite.ts'
import { recordPrices } from '../../features/earn/figures.ts'
import { assemble } from '../assemble.ts'
import { withContracts } from '../checks.ts'
import { chainOf, databaseOf } from '../connect.ts'
import { assertBelongs } from '../deployment.ts'
import { type Defer, untilStopped } from '../lifetime.ts'
import { type Handler, listen } from '../listen.ts'
import { parse } from '../settings.ts'
import { type Env, SETTINGS_FILE } from '../settings-file.ts'
import { openBrowser } from './browser.ts'
import { copyExtension } from './extension.ts'
import { gateway } from './gateway.ts'
import { assertAgree } from './in-step.ts'
import { startNode } from './node.ts'
import { connect, faucet, mineLater, setUpChain, topUp } from './set-up.ts'

export type DemoOptions = { port: number; data: string; browser: boolean }

/** All that the demo takes from the environment. A real server's key or chain never gets in. */
const HONOURED = [
  'DATABASE_URL',
  'BURSAR_LOG_LEVEL',
  'BURSAR_OWNER_RATE',
  'BURSAR_ANONYMOUS_RATE',
  'BURSAR_METRICS_TOKEN',
  'BURSAR_WEBHOOK_HOSTS',
]

const starting: Handler = () =>
  Response.json({ error: { code: 'STARTING', message: 'The demo is starting or stopping.' } }, { status: 503 })

async function start(folder: string, { port, browser }: DemoOptions, defer: Defer): Promise<void> {
  const origin = new URL(`http://localhost:${port}`).origin
  const rpcUrl = `http://127.0.0.1:${port}/rpc`
  const env: Env = { BURSAR_DATA: folder, BURSAR_ORIGIN: origin, BURSAR_CHAIN_ID: `${local.id}` }
  for (const name of HONOURED) env[name] = process.env[name]
  env.BURSAR_LOG_LEVEL ||= 'warn'

  let [rpc, api] = [starting, starting]
  const route: Handler = (request, ...rest) =>
    (/^\/rpc\/?$/.test(new URL(request.url).pathname) ? rpc : api)(request, ...rest)
  defer(await listen(route, { host: '127.0.0.1', port }))

  const chainFolder = join(folder, 'chain')
  mkdirSync(chainFolder, { recursive: true, mode: 0o700 })
  defer(lockFolder(chainFolder))
  const db = await databaseOf(parse(env))
  defer(() => db.close())
  const node = await startNode(chainFolder)
  defer(node.stop)
  rpc = gateway({ origin, node: node.url }).fetch

  const client = connect(rpcUrl)
  const provided = await setUpChain(client, folder)
  const variables = parse({ ...env, ...provided, BURSAR_RPC_URLS: rpcUrl, BURSAR_PUBLIC_RPC_URL: rpcUrl })
  const chain = await withContracts(chainOf(variables))
  if (chain.agent) await topUp(client, chain.agent, '100')
  await assertBelongs(db.sql, chain)
  await assertAgree(db, chain)

  const extension = copyExtension(folder, origin)
  const app = assemble(variables, { db, chain, faucet: faucet(client, chain.token) })
  // A yield needs a market's price at two times, and this chain makes no blocks while nobody uses it.
  await recordPrices(app.context)
  await mineLater(client)
  app.start()
  api = app.http.fetch
  defer(() => {
    api = starting
    return app.stop()
  })

  console.log(`Bursar is running at ${origin}, on a practice chain. None of its money is real.

  Chain      ${rpcUrl} (id ${chain.id})
  Test USDC  ${chain.token}
  Database   ${db.store === 'sqlite' ? `SQLite, in ${folder}` : 'PostgreSQL'}
  Model      ${app.context.model?.name ?? 'none: the built-in grammar reads your messages'}
`)
  if (!extension) return console.log('The extension is not built. Run "npm run build", and start again.')
  console.log(`To use it in your own browser, beside your wallet:
  1. Open chrome://extensions and turn on Developer mode.
  2. Choose "Load unpacked", and pick ${extension}
  3. Click Bursar's icon in the toolbar, and open the side panel.

Ctrl-C stops everything. The next start has the same vault, balances and memory.`)
  if (!browser) return
  void openBrowser(extension, join(folder, 'browser'), defer).then((fault) =>
    console.log(
      fault ? `\nNo browser is ready: ${fault}. Follow the steps above.` : '\nA browser is open, with Bursar in it.',
    ),
  )
}

export function demo(options: DemoOptions): Promise<void> {
  const folder = resolve(options.data)
  // The demo replaces files here, and its advice after a fault is to delete the folder.
  const names = existsSync(folder) && !existsSync(join(folder, 'chain')) ? readdirSync(folder) : []
  const foreign = names.find((name) => [SETTINGS_FILE, 'agent.key', 'extension'].includes(name))
  if (foreign)
    throw new BursarError('NOT_A_DEMO', `${folder} holds ${foreign}, which no demo made. Choose another with --data.`)

  return untilStopped((defer) =>
    start(folder, options, defer).catch((error) => {
      const damaged = error?.code === 'CHAIN_NOT_STARTED' && /--load-state/.test(error.message)
      if (!damaged && !['OUT_OF_STEP', 'WRONG_DATABASE', 'WRONG_FACTORY'].includes(error?.code)) throw error
      const cause = damaged ? "The practice chain's saved state is damaged." : error.message
      const database = process.env.DATABASE_URL ? ' and empty the database at DATABASE_URL' : ''
      throw new BursarError('OUT_OF_STEP', `${cause} To reset the demo, delete ${folder}${database}.`)
    }),
  )
}
