import { existsSync, readFileSync, rmSync } from 'node:fs'
import { type Outcome, run } from './tools.ts'

type Element = { type: string; name: string; type_specific_fields?: { parent?: Element } }
type Finding = { check: string; description: string; elements: Element[] }

const REPORT = '.cache/prove/slither.json'

/** Why each of Slither's findings is no fault. An answer with no `places` covers all that its detector finds. */
const answers: { detector: string; places?: string[]; answer: string }[] = [
  {
    detector: 'reentrancy-balance',
    places: ['Earn._redeem'],
    answer: 'The balance is read before and after on purpose, to measure the trade. Every caller holds the lock.',
  },
  {
    detector: 'incorrect-equality',
    places: ['Tallies._open'],
    answer: 'It compares hours and a count, each of which is reached in steps of one or only ends a loop early.',
  },
  {
    detector: 'uninitialized-local',
    places: ['Vault2._payRow.refusal', 'Windows._advance.live', 'Windows._advance.current'],
    answer: 'Empty or zero is the intended first value.',
  },
  {
    detector: 'unused-return',
    places: ['Earn._deposit', 'Earn._redeem', 'Assets.deposit', 'Assets.redeem'],
    answer: "A market's own figure is not trusted. The balances are measured instead.",
  },
  {
    detector: 'unused-return',
    places: ['Mandates._setAllowed', 'Earn._listMarket', 'Vault2._setAllowed', 'Vault2._list', 'Vault2._tryPay'],
    answer: 'Listing a market twice changes its terms. In the others, the result is used, as a condition.',
  },
  {
    detector: 'unused-return',
    places: ['Signatures.check', 'Messages.isSigned', 'VerdictPaymaster._rawSignatureValidation'],
    answer: 'The error is checked. Only its detail is dropped.',
  },
  {
    detector: 'shadowing-local',
    places: ['Vault2.mandates.paused'],
    answer: "The name is part of version 1's ABI, and the function does not use it.",
  },
  {
    detector: 'missing-zero-check',
    places: ['Vault.initialize.owner_', 'Vault2.initialize.owner_', 'Vault2.inherit.predecessor_'],
    answer: 'Only the factory calls these, with a caller, a signer or a vault that exists.',
  },
  {
    detector: 'missing-zero-check',
    places: ['VaultFactory2.constructor.previousFactory_', 'VerdictPaymaster.constructor.signer_'],
    answer: 'Zero means that there is no previous factory. The server refuses a paymaster whose signer is not its key.',
  },
  {
    detector: 'calls-loop',
    places: ['VaultFactory2.move', 'VaultFactory2._inherit', 'Vault2._isUsed', 'Status._describe'],
    answer: "They call the owner's version 1 vault, or a market whose revert is caught. A move is whole or not at all.",
  },
  {
    detector: 'assembly',
    places: ['Windows.spends', 'Tallies.spends', 'Assets.trySend'],
    answer: 'It shortens a list in memory, or makes a transfer with a gas limit without copying what it returns.',
  },
  { detector: 'timestamp', answer: "Expiries and caps are in minutes and hours. A sequencer's seconds cannot matter." },
  { detector: 'missing-inheritance', answer: 'The interfaces name only what a caller needs. Tests compare the ABIs.' },
  { detector: 'naming-convention', answer: "Immutables are in capitals, as forge's linter asks." },
  { detector: 'cache-array-length', answer: 'A vault has a mandate or two, and no payment runs these loops.' },
]

/** Runs Slither on contracts/src. It fails on a finding with no answer, and on an answer with no finding. */
export async function slither(): Promise<Outcome & { summary: string }> {
  rmSync(REPORT, { force: true })
  const options = ['--filter-paths', 'node_modules', '--foundry-out-directory', '.cache/slither/out', '--fail-none']
  const { ok, output } = await run('slither', ['.', ...options, '--json', REPORT], { FOUNDRY_PROFILE: 'slither' })
  if (!ok || !existsSync(REPORT)) return { ok: false, summary: 'did not run', output }

  const findings: Finding[] = JSON.parse(readFileSync(REPORT, 'utf8')).results.detectors ?? []
  const answerTo = ({ check, elements }: Finding) =>
    answers.find(({ detector, places }) => detector === check && (places?.includes(placeOf(elements[0])) ?? true))
  const open = findings.filter((finding) => !answerTo(finding))
  const stale = answers.filter((answer) => !findings.some((finding) => answerTo(finding) === answer))
  const problems = [
    ...open.map(({ check, elements, description }) => `${check} at ${placeOf(elements[0])}: ${description}`),
    ...stale.map(({ detector, answer }) => `${detector} no longer finds what this answers: ${answer}`),
  ]
  const summary = `${findings.length} findings, ${open.length} unanswered`
  return { ok: problems.length === 0, summary, output: problems.join('\n') }
}

/** `Contract.function`, or `Contract.function.variable`. */
function placeOf(element: Element | undefined): string {
  if (!element) return ''
  const parent = placeOf(element.type_specific_fields?.parent)
  return [parent, element.type === 'node' ? '' : element.name].filter(Boolean).join('.')
}
