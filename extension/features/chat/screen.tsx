import { useMutation, useMutationState } from '@tanstack/react-query'
import { useLiveQuery } from 'dexie-react-hooks'
import { SquarePen } from 'lucide-react'
import { type ReactElement, useEffect, useRef, useState } from 'react'
import { useAccount } from '../../api/account.ts'
import { withRequest } from '../../api/lost-reply.ts'
import { useOverview } from '../../api/queries.ts'
import { tellTimeZone } from '../../api/time-zone.ts'
import type { Turn } from '../../hot/hot.ts'
import { Amount } from '../../ui/amount.tsx'
import { Button, IconButton } from '../../ui/button.tsx'
import { Composer } from './composer.tsx'
import { Exchange } from './exchange.tsx'
import { deliver, greet, PAGE, visibleTurns, write } from './transcript.ts'

/** Opening the panel is a return; coming back from another screen is not. */
let greeted = false

export default function Chat(): ReactElement {
  const account = useAccount()
  const { api, hot } = account
  const overview = useOverview().data
  const scroller = useRef<HTMLDivElement>(null)
  const [earlier, setEarlier] = useState(0)
  const visible = useLiveQuery(() => visibleTurns(hot, earlier), [hot, earlier])
  const turns = visible?.turns ?? []

  const send = useMutation({
    mutationKey: ['chat'],
    mutationFn: (turn: Turn) => withRequest(turn.id, () => deliver(account, turn)),
  })
  const sending = useMutationState({
    filters: { mutationKey: ['chat'], status: 'pending' },
    select: ({ state }) => (state.variables as Turn).id,
  })

  useEffect(() => {
    if (greeted) return
    greeted = true
    void tellTimeZone(api)
    void greet({ api, hot })
  }, [api, hot])

  async function say(text: string): Promise<void> {
    scroller.current?.scrollTo({ top: 0 })
    send.mutate(await write(hot, text))
  }

  function newChat(): void {
    setEarlier(0)
    void greet(account, { fresh: true })
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <title>Chat · Bursar</title>
      <header className="mx-auto flex w-full max-w-3xl shrink-0 items-center gap-3 pr-2 pb-1 pl-4 md:px-8 md:pt-8">
        <h1 className="flex-1 font-semibold text-xl tracking-tight md:text-2xl">Chat</h1>
        {overview?.vault && (
          <p className="text-[13px] text-muted">
            Vault <Amount value={overview.vault.balance} className="text-ink" />
          </p>
        )}
        <IconButton icon={SquarePen} label="New chat" onClick={newChat} />
      </header>
      {/* A reversed column stays at its end as cards grow, with no scrolling code. */}
      <div ref={scroller} className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto">
        <div
          role="log"
          aria-label="Chat"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
          className="mx-auto flex w-full max-w-3xl flex-1 flex-col gap-4 px-4 py-3 -outline-offset-2 md:px-8"
        >
          {visible?.hasEarlier && (
            <Button size="sm" variant="ghost" className="self-center" onClick={() => setEarlier(earlier + PAGE)}>
              Show earlier
            </Button>
          )}
          {turns.map((turn) => (
            <Exchange
              key={turn.id}
              turn={turn}
              sending={sending.includes(turn.id)}
              onSend={() => send.mutate(turn)}
              onSay={turn === turns.at(-1) ? say : undefined}
            />
          ))}
        </div>
      </div>
      <Composer busy={sending.length > 0} examples={!!visible && turns.every(({ text }) => !text)} onSend={say} />
    </div>
  )
}
