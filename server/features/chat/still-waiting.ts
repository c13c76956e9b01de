import * as Proposals from '../../memory/proposals.ts'
import type { Turn } from './definition.ts'
import * as Drafts from './drafts.ts'

/** Says what the conversation left unconfirmed or unsigned, if anything. People often take that for done. */
export async function stillWaiting({ at, unfinished }: Turn): Promise<string | undefined> {
  const { drafts = [], proposals = [] } = unfinished?.cards ?? {}
  const rows = await Promise.all(drafts.map((id) => Drafts.get(at, id)))
  const open = rows.filter(({ status }) => status === 'open').map(({ content }) => `“${content.card.summary}”`)
  if (open[0]) return `This is still a draft, and counts only once you tap Confirm on its card: ${open.join(' ')}`
  const unsigned = proposals[0] && (await Proposals.open(at)).some(({ id }) => proposals.includes(id))
  return unsigned
    ? 'What you asked for before is still unsigned, and counts only once you sign it on its card.'
    : undefined
}
