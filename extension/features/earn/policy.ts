import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { DEFAULT_RISK, type RiskKind } from '../../../shared/kinds/risk.ts'
import type { Remembered } from '../../api/queries.ts'

type Single = Exclude<RiskKind, 'blockedProtocol'>

/** The risk policy as one value, with its defaults filled in. */
export type Policy = { [Kind in Single]?: Kinds.Value<Kind> | undefined } & { blocked: string[] }

export function toPolicy(memories: Remembered<RiskKind>[]): Policy {
  const blocked = memories.filter(({ kind }) => kind === 'blockedProtocol')
  return {
    earnShare: { percent: DEFAULT_RISK.percent },
    earnRisk: { band: DEFAULT_RISK.risk },
    earnLiquidity: { band: DEFAULT_RISK.liquidity },
    ...Object.fromEntries(memories.filter((one) => !blocked.includes(one)).map(({ kind, value }) => [kind, value])),
    blocked: blocked.map(({ subject }) => subject),
  }
}

/**
 * The changes from one policy to another. Only what differs is included, so that the owner signs only what they
 * changed.
 */
export function changesBetween(old: Policy, { blocked, ...next }: Policy): Change[] {
  const block = (names: string[], except: string[], value: Record<string, never> | null): Change[] =>
    names.filter((name) => !except.includes(name)).map((name) => Kinds.change('blockedProtocol', name, value))
  return [
    ...(Object.keys(next) as Single[])
      .filter((kind) => JSON.stringify(old[kind]) !== JSON.stringify(next[kind]))
      .map((kind) => Kinds.change(kind, '', next[kind] ?? null)),
    ...block(blocked, old.blocked, {}),
    ...block(old.blocked, blocked, null),
  ]
}
