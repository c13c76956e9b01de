import { resolve } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { type Logger, pino } from 'pino'
import { type App, createApp } from '../app.ts'
import type { Context, Settings } from '../context.ts'
import * as Catalogue from '../features/earn/catalogue.ts'
import { fromEnv } from '../features/intent/model/settings.ts'
import { redactor } from './redact.ts'
import type { Variables } from './settings.ts'

export type Parts = Pick<Context, 'db' | 'chain'> & Pick<Settings, 'faucet'>

/** JSON lines on standard output, with no secret in them. */
function createLog({ BURSAR_LOG_LEVEL: level }: Variables): Logger {
  return pino({
    level,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    hooks: { streamWrite: redactor(process.env) },
  })
}

export function originOf({ BURSAR_ORIGIN, BURSAR_PORT }: Variables): string {
  return BURSAR_ORIGIN ?? new URL(`http://localhost:${BURSAR_PORT}`).origin
}

/** The app that the settings describe, for `serve`, `demo` and `restore` alike. */
export function assemble(variables: Variables, { db, chain, faucet }: Parts): App {
  // By default V8 lets the heap grow to four times what is in use, which a large import would take past 400 MB.
  setFlagsFromString('--heap-growing-percent=25')
  const { BURSAR_DATA: folder, BURSAR_CATALOGUE: file } = variables
  return createApp({
    db,
    chain,
    origin: originOf(variables),
    log: createLog(variables),
    model: fromEnv(process.env),
    catalogue: file ? Catalogue.load(resolve(folder, file)) : [],
    settings: {
      owners: variables.BURSAR_OWNERS,
      ownerRate: variables.BURSAR_OWNER_RATE,
      anonymousRate: variables.BURSAR_ANONYMOUS_RATE,
      behindProxy: variables.BURSAR_BEHIND_PROXY,
      webhookHosts: variables.BURSAR_WEBHOOK_HOSTS,
      ensRpcUrls: variables.BURSAR_ENS_RPC_URLS,
      ensResolver: variables.BURSAR_ENS_RESOLVER,
      basenamesRegistry: variables.BURSAR_BASENAMES_REGISTRY,
      metricsToken: variables.BURSAR_METRICS_TOKEN,
      faucet,
    },
  })
}
