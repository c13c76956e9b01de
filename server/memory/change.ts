import type { Address } from 'viem'
import type { Change, ChangeResult, Proposal, Source } from '../../shared/api/changes.ts'
import { BursarError } from '../../shared/errors.ts'
import * as Kinds from '../../shared/kinds/index.ts'
import type { Core } from '../core.ts'
import { type Tx, transact } from '../journal/journal.ts'
import { type Origin, resolveAgents } from './agent-identity.ts'
import { apply, describe, tightens } from './apply.ts'
import * as Proposals from './proposals.ts'

/** The most changes in one proposal, so that a wallet can still show them all. */
const PER_PROPOSAL = 100

/** A schedule is signed in a form of its own, and accepting an agent gives its one token. */
const ALONE: string[] = ['schedule', 'agent', 'agentToken'] satisfies Kinds.KindName[]

/** Splits changes that need a signature into proposals. */
export function groupForSigning(changes: Change[]): Change[][] {
  const together = changes.filter(({ kind }) => !ALONE.includes(kind))
  const groups: Change[][] = []
  for (let start = 0; start < together.length; start += PER_PROPOSAL)
    groups.push(together.slice(start, start + PER_PROPOSAL))
  return [...groups, ...changes.filter(({ kind }) => ALONE.includes(kind)).map((one) => [one])]
}

/** Checks changes, and keeps the last one for each subject. */
function parseAll(changes: Change[]): Change[] {
  return [...new Map(changes.map(Kinds.parse).map((one) => [Proposals.keyOf(one), one])).values()]
}

async function proposeAll(core: Core, tx: Tx, changes: Change[], origin: Origin): Promise<Proposal[]> {
  const proposals = []
  for (const group of await resolveAgents(tx, groupForSigning(changes), origin))
    proposals.push(await Proposals.propose(core, tx, group, { source: origin.source }))
  return proposals
}

/** `change`, inside a transaction that the caller holds. */
export async function changeIn(
  core: Core,
  tx: Tx,
  changes: Change[],
  source: Source,
  { agentsInFile }: Pick<Origin, 'agentsInFile'> = {},
): Promise<ChangeResult> {
  const tight: Change[] = []
  const loose: Change[] = []
  for (const one of parseAll(changes)) {
    if (await tightens(tx, one)) {
      await apply(core, tx, one, { source, signed: false })
      tight.push(one)
    } else loose.push(one)
  }
  await Proposals.outdate(tx, tight)
  return { applied: tight.map(describe), proposals: await proposeAll(core, tx, loose, { source, agentsInFile }) }
}

/** The one way to change what is remembered. What tightens takes effect now; the rest waits for a signature. */
export function change(core: Core, owner: Address, changes: Change[], source: Source): Promise<ChangeResult> {
  return transact(core, owner, (tx) => changeIn(core, tx, changes, source))
}

/** Like `changeIn`, but all or nothing: if any of the changes needs a signature, they all wait for it. */
export async function changeTogetherIn(core: Core, tx: Tx, changes: Change[], source: Source): Promise<ChangeResult> {
  const parsed = parseAll(changes)
  let loosens = false
  for (const one of parsed) loosens ||= !(await tightens(tx, one))
  const { applied, proposals } = loosens
    ? { applied: [], proposals: await proposeAll(core, tx, parsed, { source }) }
    : await changeIn(core, tx, parsed, source)
  if (proposals.length > (applied.length > 0 ? 0 : 1))
    throw new BursarError('INVALID_REQUEST', 'One signature cannot cover these changes. Make them one at a time.')
  return { applied, proposals }
}

export function changeTogether(core: Core, owner: Address, changes: Change[], source: Source): Promise<ChangeResult> {
  return transact(core, owner, (tx) => changeTogetherIn(core, tx, changes, source))
}
