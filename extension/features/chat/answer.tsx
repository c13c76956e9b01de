import { lazy, type ReactElement, Suspense } from 'react'
import type { ChatReply } from '../../../shared/api/chat.ts'
import { useAccount } from '../../api/account.ts'
import type { Turn } from '../../hot/hot.ts'
import { LinkButton } from '../../ui/button.tsx'
import { Words } from '../../ui/words.tsx'
import { LivePayment } from '../payments/live.tsx'
import { screenEntries } from '../screens.ts'
import { DraftCard } from './draft-card.tsx'
import { Suggestions } from './suggestions.tsx'
import { updatePayment, updateProposal } from './transcript.ts'

const LiveProposal = lazy(async () => ({ default: (await import('./live-proposal.tsx')).LiveProposal }))

/** A button that opens a screen. The prompt `unfreeze` needs none, since the banner above the chat has that button. */
function Prompt({ prompt, form }: { prompt: string; form: ChatReply['form'] }): ReactElement | null {
  const screen = screenEntries.find(({ name }) => prompt.split('/')[0] === `open:${name}`)
  if (!screen) return null
  const filledIn = form?.screen === screen.name ? form.values : undefined
  return (
    <LinkButton
      to={prompt.replace('open:', '/')}
      state={{ filledIn }}
      size="sm"
      variant="soft"
      icon={screen.icon}
      className="self-start"
    >
      {filledIn ? 'Continue in' : 'Open'} {screen.title}
    </LinkButton>
  )
}

type AnswerProps = {
  turn: string
  answer: ChatReply
  draftStates: Turn['draftStates']
  onSay: ((text: string) => void) | undefined
}

/** What Bursar said, and the cards that came with it. Without `onSay` its suggestions are out of date, and hidden. */
export function Answer({ turn, answer, draftStates, onSay }: AnswerProps): ReactElement {
  const { hot } = useAccount()
  return (
    <div className="flex flex-col gap-2">
      {answer.reply && (
        <p className="max-w-[92%] self-start whitespace-pre-line rounded-2xl rounded-bl-md border bg-surface px-3.5 py-2.5 leading-relaxed">
          <span className="sr-only">Bursar: </span>
          <Words text={answer.reply} />
        </p>
      )}
      {onSay && answer.suggestions?.[0] && <Suggestions suggestions={answer.suggestions} onSay={onSay} />}
      <div className="flex max-w-md flex-col gap-2 empty:hidden">
        <Suspense>
          {answer.payments.map((payment) => (
            <LivePayment key={payment.id} payment={payment} onChange={(next) => updatePayment(hot, turn, next)} />
          ))}
          {answer.proposals.map((proposal) => (
            <LiveProposal key={proposal.id} proposal={proposal} onChange={(next) => updateProposal(hot, turn, next)} />
          ))}
          {answer.drafts.map((draft) => (
            <DraftCard key={draft.id} turn={turn} draft={draft} state={draftStates?.[draft.id]} />
          ))}
          {answer.prompts.map((prompt) => (
            <Prompt key={prompt} prompt={prompt} form={answer.form} />
          ))}
        </Suspense>
      </div>
    </div>
  )
}
