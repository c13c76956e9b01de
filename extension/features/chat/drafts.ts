import type { ChatReply, Draft } from '../../../shared/api/chat.ts'
import { BursarError } from '../../../shared/errors.ts'
import type { DraftState, Hot } from '../../hot/hot.ts'
import { amend, type Talker } from './transcript.ts'

async function mark(hot: Hot, turnId: string, { id }: Draft, state: DraftState): Promise<void> {
  await hot.turns.update(turnId, (turn) => {
    turn.draftStates = { ...turn.draftStates, [id]: state }
  })
}

function hasCode(error: unknown, code: string): boolean {
  return error instanceof BursarError && error.code === code
}

/** Takes a draft off its turn. What came of it stands in its place. */
function closeDraft(hot: Hot, id: string, draft: Draft, outcome: ChatReply): Promise<void> {
  return amend(hot, id, (answer) => {
    if (!answer.drafts.some((open) => open.id === draft.id)) return answer
    const { reply, payments, proposals, drafts, prompts, suggestions, form = answer.form, pending } = outcome
    return {
      reply: `${answer.reply}\n${reply}`.trim(),
      payments: [...answer.payments, ...payments],
      proposals: [...answer.proposals, ...proposals],
      drafts: [...answer.drafts.filter((open) => open.id !== draft.id), ...drafts],
      prompts: [...new Set([...answer.prompts, ...prompts])],
      suggestions,
      form,
      pending,
    }
  })
}

export async function confirmDraft({ api, hot }: Talker, turnId: string, draft: Draft): Promise<void> {
  await mark(hot, turnId, draft, 'tapped')
  await closeDraft(hot, turnId, draft, await api.post('/v1/drafts/:id/confirm', { param: { id: draft.id } }))
}

/** The card keeps its buttons until the server has dropped the draft: until then, a "yes" would still confirm it. */
export async function declineDraft(talker: Talker, turnId: string, draft: Draft): Promise<void> {
  const { api, hot } = talker
  try {
    await api.post('/v1/drafts/:id/dismiss', { param: { id: draft.id } })
  } catch (error) {
    if (hasCode(error, 'NOT_FOUND')) return mark(hot, turnId, draft, 'closed')
    if (!hasCode(error, 'DRAFT_CLOSED')) throw error
    await followDraft(talker, turnId, draft)
    return
  }
  await mark(hot, turnId, draft, 'withdrawn')
  await amend(hot, turnId, (answer) => ({ ...answer, suggestions: undefined }))
}

/** Asks the server how a draft stands, and saves that in its turn. True if it is still open. */
export async function followDraft(talker: Talker, turnId: string, draft: Draft): Promise<boolean> {
  const { api, hot } = talker
  const status = await api.get('/v1/drafts/:id', { param: { id: draft.id } }).then(
    (answer) => answer.status,
    (error) => (hasCode(error, 'NOT_FOUND') ? undefined : Promise.reject(error)),
  )
  if (status === 'open' || !status) return status === 'open'
  const wasTapped = (await hot.turns.get(turnId))?.draftStates?.[draft.id] === 'tapped'
  // The tap's reply was lost. Confirming again only repeats it.
  if (status === 'confirmed' && wasTapped && Date.now() < draft.expiresAt) await confirmDraft(talker, turnId, draft)
  else await mark(hot, turnId, draft, status)
  return false
}
