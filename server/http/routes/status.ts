import { z } from 'zod'
import project from '../../../package.json' with { type: 'json' }
import { ChainStatus } from '../../../shared/api/chain.ts'
import { Config, Health } from '../../../shared/api/config.ts'
import { Overview } from '../../../shared/api/vault.ts'
import { SECOND } from '../../../shared/time.ts'
import { lookAgain } from '../../actions/judge.ts'
import { overview } from '../../actions/overview.ts'
import { storedBlindness } from '../../chain/blindness.ts'
import { WATCHED } from '../../chain/run.ts'
import type { Context } from '../../context.ts'
import { probe } from '../../db/probe.ts'
import { defineRoutes } from '../api.ts'

async function checkHealth({ db, chain, model, checkClock }: Context): Promise<Health> {
  const answers = await Promise.allSettled([probe(db.sql), chain.client.getBlockNumber()])
  const [database = false, answering = false] = answers.map(({ status }) => status === 'fulfilled')
  const clock = !answering || (await checkClock()) !== 'ahead'
  const blind = (await storedBlindness.get(db.sql).catch(() => null)) ?? undefined
  const following = answering && !blind
  const parts = { store: db.store, database, chain: following, blind, clock, model: model?.name ?? null }
  return { ok: database && following && clock, ...parts, sender: chain.mode }
}

export const statusRoutes = defineRoutes((api, context) => {
  const { db, chain, settings } = context

  // Callers share one check a second, so that nobody can spend the RPC quota through this route.
  let health: Promise<Health> | undefined
  const { faucet } = settings

  return [
    api.get(
      '/health',
      {
        summary: '200 when the database takes writes, the server follows the chain and the clock is right',
        access: 'anyone',
        returns: Health,
      },
      async ({ c }) => {
        health ??= checkHealth(context).finally(() => setTimeout(() => (health = undefined), SECOND).unref())
        const result = await health
        return c.json(result, result.ok ? 200 : 503)
      },
    ),

    api.get('/v1/config', { summary: 'Version, chain and contracts', access: 'anyone', returns: Config }, () => {
      const { id: chainId, rpcUrl, token, factory, agent } = chain
      const factory2 = chain.factory2 ?? undefined
      const faucet = settings.faucet !== undefined
      return { version: project.version, chainId, rpcUrl, token, factory, factory2, agent, faucet }
    }),

    api.get(
      '/v1/chain',
      { summary: 'Whether the server follows the chain. For 30 s, it then does so closely', returns: ChainStatus },
      async () => {
        db.publish(WATCHED)
        return { blind: (await storedBlindness.get(db.sql)) ?? null }
      },
    ),

    api.get(
      '/v1/overview',
      {
        summary: 'The vault, what may still be spent, and what is waiting',
        query: z.strictObject({ refresh: z.stringbool().optional() }),
        returns: Overview,
      },
      async ({ at, query }) => {
        if (query.refresh) await lookAgain(context, at.owner)
        return overview(context, at)
      },
    ),

    ...(faucet
      ? [
          api.post(
            '/v1/demo/faucet',
            { summary: 'Test USDC and ETH for the wallet', returns: z.object({}) },
            async ({ at }) => {
              await faucet(at.owner)
              return {}
            },
          ),
        ]
      : []),
  ]
})
