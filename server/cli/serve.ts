import { entryPoint08Address } from 'viem/account-abstraction'
import { BursarError } from '../../shared/errors.ts'
import { isLoopback } from '../origin.ts'
import { assemble, originOf } from './assemble.ts'
import { assertRecovered } from './backup/recover.ts'
import {
  assertAllowed,
  assertBundler,
  assertDeployed,
  assertNodes,
  assertPaymaster,
  assertSecret,
  withContracts,
} from './checks.ts'
import { chainOf, databaseOf, networkOf } from './connect.ts'
import { assertBelongs, isNew } from './deployment.ts'
import { untilStopped } from './lifetime.ts'
import { listen } from './listen.ts'
import { missingProvider, probeLogs } from './log-checks.ts'
import { load } from './settings.ts'

export type ServeOptions = { data?: string; port?: number; allowMainnet?: boolean }

export function serve(options: ServeOptions): Promise<void> {
  const variables = { ...load(options), ...(options.port && { BURSAR_PORT: options.port }) }
  const origin = originOf(variables)
  if (!origin.startsWith('https:') && !isLoopback(origin))
    throw new BursarError('INVALID_CONFIG', 'BURSAR_ORIGIN must be https://, unless it is localhost.')
  const named = chainOf(variables)
  assertAllowed(named.id, options)
  assertSecret(named.id, named.agent)

  return untilStopped(async (defer) => {
    const { rpcUrls } = networkOf(variables)
    const silent = await assertNodes(named.id, rpcUrls)
    // The contracts may be newer than a stale node's last block.
    await named.nodes.preferHighest()
    const chain = await withContracts(named)
    const logs = await probeLogs(chain, rpcUrls)
    const mayBeBlind = missingProvider(chain.id, variables.BURSAR_RPC_URLS) ?? logs.fault
    const { BURSAR_AGENT_ACCOUNT, BUNDLER_URL } = variables
    if (chain.transport?.mode === 'sponsored') {
      await assertDeployed(chain.client, { EntryPoint: entryPoint08Address, BURSAR_AGENT_ACCOUNT })
      if (chain.transport.payer) await assertPaymaster(chain.client, chain.transport.payer, chain.transport.agent)
    }
    const noBundler = BUNDLER_URL && !(await assertBundler(chain.id, BUNDLER_URL))

    const db = await databaseOf(variables)
    defer(() => db.close())
    // A server that has run before starts all the same: its owners need it to freeze, and to tell them that it is blind.
    if (mayBeBlind && (await isNew(db.sql))) throw mayBeBlind
    await assertBelongs(db.sql, chain)
    await assertRecovered(db.sql)

    const app = assemble(variables, { db, chain })
    const { log } = app.context
    const at = { host: variables.BURSAR_HOST, port: variables.BURSAR_PORT }
    const close = await listen(app.http.fetch, at)
    app.start()
    defer(async () => {
      await Promise.all([close(), app.stop()])
      log.info('Stopped')
    })

    const { id: chainId, factory, factory2, agent, mode: sender } = chain
    log.info({ ...at, origin, chainId, factory, factory2, agent, sender, store: db.store }, 'Listening')
    if (silent.length > 0) log.warn({ positions: silent }, 'Some RPC URLs did not answer, so their chain is unchecked')
    if (logs.failed.length > 0) log.warn({ positions: logs.failed }, 'Some RPC URLs did not serve logs')
    if (mayBeBlind) log.warn(mayBeBlind.message)
    if (noBundler) log.warn('The bundler did not answer: payments wait until it does')
    if (!factory2) log.warn('There is no version 2 factory, so no owner can move to it: run "bursar deploy"')
    if (!agent) log.warn('There is no agent key: verdicts work, and nothing is sent')
    if (!isLoopback(origin) && !variables.BURSAR_OWNERS)
      log.warn("BURSAR_OWNERS is not set: anyone can sign in and use the agent's gas")
  })
}
