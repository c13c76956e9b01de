import { describe, expect, test } from 'vitest'
import { frozenPolicies, outline, replay } from '../server/cli/audit/replay.ts'
import { releases } from './release.ts'
import { compute } from './vectors.ts'

describe.each(releases())('release $number', (release) => {
  const vectors = release.json('vectors.json')
  test.each([...new Set(vectors.map(({ of }) => of))])('each %s is as it was', (name) => {
    const pinned = vectors.filter(({ of }) => of === name)
    expect(pinned.map(({ of, given }) => ({ of, given, result: compute(of, given) }))).toEqual(pinned)
  })

  const decisions = release.json('verdicts.json.gz')
  test('every verdict replays. If not, the policy has changed: raise its version, and freeze the released one', () => {
    const replayed = decisions.map(({ policy, input }) => replay(policy, input))
    expect(replayed.map((outcome) => outcome && outline(outcome))).toEqual(decisions.map(outline))
  })
})

test.each(Object.entries(frozenPolicies))(
  'the frozen policy %s gives the verdicts of the real one',
  (version, decide) => {
    const pinned = releases().flatMap((release) => release.json('verdicts.json.gz'))
    const decisions = pinned.filter(({ policy }) => policy === Number(version))
    expect(decisions.length).toBeGreaterThan(0)
    expect(decisions.map(({ input }) => outline(decide(input)))).toEqual(decisions.map(outline))
  },
)
