import { resolve } from 'node:path'
import { parseUnits } from 'viem'
import { z } from 'zod'
import * as f from '../../shared/api/fields.ts'
import { find } from '../../shared/chains.ts'
import { BursarError } from '../../shared/errors.ts'
import { DEFAULT_SETTINGS } from '../context.ts'
import { type Env, read } from './settings-file.ts'

function whole(min: number, max = 1e9): z.ZodType<number, string> {
  const fits = (text: string): boolean => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max
  return z.string().refine(fits, `must be a whole number from ${min} to ${max}`).transform(Number)
}

function decimal(decimals: number): z.ZodType<bigint, string> {
  return z
    .string()
    .regex(new RegExp(`^(?=.*[1-9])\\d+(\\.\\d{1,${decimals}})?$`), 'must be a plain number above 0, such as 0.5')
    .transform((text) => parseUnits(text, decimals))
}

function list<Item>(item: z.ZodType<Item, string>): z.ZodType<Item[], string> {
  return z
    .string()
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item).min(1, 'must list at least one'))
}

function json(text: string, context: z.RefinementCtx): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return context.addIssue('must be JSON')
  }
}

const url = z.url({ protocol: /^https?$/, error: 'must be a whole http:// or https:// address', abort: true })
const flag = z.stringbool({ error: 'must be true or false' }).default(false)

/** Every variable but the model's. docs/self-hosting.md describes each. */
export const Variables = z.object({
  BURSAR_DATA: z.string(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must begin with postgres://, or be unset for SQLite')
    .optional(),

  BURSAR_HOST: z.string().default('127.0.0.1'),
  BURSAR_PORT: whole(1, 65_535).default(8453),
  BURSAR_ORIGIN: url
    .refine((text) => new URL(text).href === `${new URL(text).origin}/`, 'must have no path, as in https://example.com')
    .transform((text) => new URL(text).origin)
    .optional(),
  BURSAR_BEHIND_PROXY: flag,
  BURSAR_OWNERS: list(f.address).optional(),
  BURSAR_OWNER_RATE: whole(1).default(DEFAULT_SETTINGS.ownerRate),
  BURSAR_ANONYMOUS_RATE: whole(1).default(DEFAULT_SETTINGS.anonymousRate),
  BURSAR_CATALOGUE: z.string().optional(),
  BURSAR_METRICS_TOKEN: z.string().min(16, 'must be at least 16 characters').optional(),
  BURSAR_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'], 'must be debug, info, warn, error or silent')
    .default('info'),

  BURSAR_CHAIN_ID: whole(1)
    .refine(find, 'must be 84532 (Base Sepolia), 8453 (Base) or 31337 (a local chain)')
    .optional(),
  BURSAR_RPC_URLS: list(url).optional(),
  BURSAR_PUBLIC_RPC_URL: url.optional(),
  BURSAR_TOKEN: f.address.optional(),
  BURSAR_FACTORY: f.address.optional(),
  BURSAR_FACTORY2: f.address.optional(),
  BURSAR_AGENT_KEY_FILE: z.string().optional(),
  BURSAR_AGENT_KEY: z.string().optional(),
  BURSAR_DEPTH: whole(0, 10_000).optional(),
  BURSAR_FEE_CEILING_GWEI: decimal(9).optional(),
  BURSAR_GAS_BUDGET_ETH: decimal(18).optional(),
  BURSAR_POLL_MS: whole(10, 600_000).optional(),
  BURSAR_PATIENCE_MS: whole(10).optional(),

  BURSAR_WEBHOOK_HOSTS: list(
    z
      .string()
      .toLowerCase()
      .regex(/^[\w.:[\]-]+$/, 'must list hosts, such as discord.com, or be none'),
  )
    .transform((hosts) => hosts.filter((host) => host !== 'none'))
    .default(DEFAULT_SETTINGS.webhookHosts),
  BURSAR_ENS_RPC_URLS: list(url).optional(),
  BURSAR_ENS_RESOLVER: f.address.optional(),
  BURSAR_BASENAMES_REGISTRY: f.address.optional(),

  BUNDLER_URL: url.optional(),
  PAYMASTER_URL: url.optional(),
  PAYMASTER_CONTEXT: z.string().transform(json).optional(),
  BURSAR_PAYMASTER: f.address.optional(),
  BURSAR_AGENT_ACCOUNT: f.address.optional(),
})
export type Variables = z.infer<typeof Variables>

/** A blank variable counts as unset. No message repeats a value, which may be a secret. */
export function parse(env: Env): Variables {
  const given = Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : []))
  const result = Variables.safeParse(Object.fromEntries(given))
  const unknown = given.find(([name = '']) => name.startsWith('BURSAR_') && !(name in Variables.shape))?.[0]
  // A misspelt BURSAR_OWNERS would leave the server open to everyone.
  if (unknown) throw new BursarError('INVALID_CONFIG', `${unknown} is not a setting. Check its spelling.`)
  if (result.success) return result.data
  const faults = result.error.issues.map(({ path, message }) => `${String(path[0])}: ${message.replace(/\.$/, '')}.`)
  throw new BursarError('INVALID_CONFIG', [...new Set(faults)].join(' '))
}

/** Adds the folder's settings file to the environment, whose own variables win, and reads the result. */
export function load({ data }: { data?: string | undefined }): Variables {
  const { env } = process
  env.BURSAR_DATA = resolve(data || env.BURSAR_DATA || '.bursar/server')
  for (const [name, value = ''] of Object.entries(read(env.BURSAR_DATA))) env[name] ||= value
  return parse(env)
}
