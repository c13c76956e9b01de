import { startPostgres } from './postgres.ts'

/** Vitest's global set-up. With `--mode postgres`, every server that a test starts gets a PostgreSQL database. */
export async function setup({ config }: { config: { mode: string } }): Promise<(() => Promise<void>) | undefined> {
  if (config.mode !== 'postgres') return undefined
  const { url, stop } = await startPostgres({ durable: false })
  process.env.TEST_DATABASE_URL = url
  return stop
}
