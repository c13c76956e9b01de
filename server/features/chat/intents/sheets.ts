import type { RunSummary, SavedSheet } from '../../../../shared/api/runs.ts'
import * as Money from '../../../../shared/money.ts'
import * as Name from '../../../../shared/reading/name.ts'
import { counted, list } from '../../../../shared/words.ts'
import { examples } from '../../intent/examples/index.ts'
import * as Slot from '../../intent/slot.ts'
import { latestRun } from '../../runs/present.ts'
import { listSheets } from '../../runs/sheets.ts'
import { define, type Turn } from '../definition.ts'
import { day } from '../words.ts'
import { opening } from './screens.ts'

// A sheet is paid only by a signature on the Sheets screen, so chat says how things stand and opens that screen.

const LAST_TIME = 'same as last (month|week|time)'
const SHEET = '(sheet|payout sheet|pay run|payout run)'
const UNSENT = 'Nothing more is paid until you have checked its rows and signed.'
const MAX_NAMED = 8

/** The saved sheet whose name the message holds. Of "Team" and "Design team", the longer name is the one meant. */
function namedIn(text: string, saved: SavedSheet[]): SavedSheet | undefined {
  const words = (some: string): string =>
    ` ${Name.key(some)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `
  const [longest] = saved
    .filter(({ name }) => words(text).includes(words(name)))
    .sort((a, b) => b.name.length - a.name.length)
  return longest
}

function describeRun({ timeZone }: Turn, { name, count, total, progress, startedAt, createdAt }: RunSummary): string {
  const { paid, sending } = progress
  const what = `${name ? `“${name}” was last run` : 'Your last sheet was run'} on ${day(startedAt ?? createdAt, timeZone)}`
  const onItsWay = sending.count > 0 ? `, with ${sending.count} still on the way` : ''
  const fate = paid.count === count ? 'All of it is paid' : `So far ${Money.usdc(paid.amount)} is paid${onItsWay}`
  return `${what}: ${Money.usdc(total)} in ${counted(count, 'payment')}. ${fate}.`
}

export const paySheet = define({
  kind: 'help',
  name: 'paySheet',
  help: { group: 'Paying', label: 'Pay a whole sheet', say: 'pay a sheet' },
  examples: examples.paySheet,
  slots: {
    asking: Slot.flag('{start} (did|has|is|was|how is|where|which|show)'),
    again: Slot.flag('again|same|rerun|repeat|usual'),
  },
  patterns: [
    `(run|pay|upload|paste|import|open) [a|the|my] [new|saved] [{name}] ${SHEET} [(again: again|[,] ${LAST_TIME})]`,
    `(run|do) [the|my] payroll [(again: again|[,] ${LAST_TIME})]`,
    `(unsure: [run|pay] [the]) (again: ${LAST_TIME})`,
  ],
  async answer(turn, { asking, again }) {
    const saved = await listSheets(turn.at)
    const sheet = namedIn(turn.text, saved)
    const last = await latestRun(turn.at, sheet?.name)
    const past = last && describeRun(turn, last)
    const reply = (...sentences: (string | false | undefined)[]): string => sentences.filter(Boolean).join(' ')
    if (again && last && !sheet && !asking) return opening(reply(past, UNSENT), 'sheets', { sheet: 'again' })
    if (sheet && !asking) {
      const rows = `“${sheet.name}” has ${counted(sheet.payments.length, 'row')}, for ${Money.usdc(sheet.total)}.`
      return opening(reply(rows, past, UNSENT), 'sheets', { sheet: 'saved', name: sheet.name })
    }
    const names = saved.slice(0, MAX_NAMED).map(({ name }) => `“${name}”`)
    const more = saved.length > MAX_NAMED ? [`${saved.length - MAX_NAMED} more`] : []
    return opening(
      reply(
        past ?? ((again ?? asking) && (sheet ? `“${sheet.name}” has not been run.` : 'You have run no sheet yet.')),
        names[0] && `You have saved ${list([...names, ...more])}.`,
        'To pay many people at once, paste or upload their addresses and amounts under Sheets. You see every row before you sign.',
      ),
      'sheets',
    )
  },
})
