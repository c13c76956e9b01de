import { ArrowUp, Mic, Snowflake, Square } from 'lucide-react'
import { type ReactElement, useEffect, useRef, useState } from 'react'
import { useAccount } from '../../api/account.ts'
import { Button, IconButton } from '../../ui/button.tsx'
import { Notice } from '../../ui/notice.tsx'
import { useDictation } from './dictation.ts'
import { FREEZE } from './suggestions.tsx'

const EXAMPLES = ['You can spend up to $100 without asking', "I'm saving $2,000 for a laptop", 'What can you do?']

/** Words that can only stop payments. Any other message waits its turn, or a payment could overtake a rule against it. */
const STOP =
  /^(please\W+)?(freeze|pause|stop|halt|panic|emergency stop)(\W+(it|all|everything|payments|now|please))*\W*$/i

/** The message being typed. It is kept in the browser, so that leaving Chat or closing the panel does not lose it. */
function useUnsent(): [string, (text: string) => void] {
  const { hot } = useAccount()
  const [text, setText] = useState<string>()
  useEffect(() => {
    void hot.unsent.get('chat').then((saved) => setText((typed) => typed ?? saved?.text))
  }, [hot])
  function change(next: string): void {
    setText(next)
    void hot.unsent.put({ box: 'chat', text: next })
  }
  return [text ?? '', change]
}

type ComposerProps = { busy: boolean; examples: boolean; onSend: (text: string) => void }

export function Composer({ busy, examples, onSend }: ComposerProps): ReactElement {
  const [text, setText] = useUnsent()
  const [isKeptBack, setKeptBack] = useState(false)
  if (isKeptBack && !busy) setKeptBack(false)
  const box = useRef<HTMLTextAreaElement>(null)
  const dictation = useDictation(text, setText)
  function fill(next: string): void {
    setText(next)
    box.current?.focus()
  }
  function send(): void {
    if (!text.trim()) return
    const mustWait = busy && !STOP.test(text.trim())
    setKeptBack(mustWait)
    if (mustWait) return
    dictation.stop()
    onSend(text.trim())
    fill('')
  }
  const freeze = (
    <Button size="sm" variant="danger" icon={Snowflake} onClick={() => onSend(FREEZE)}>
      {FREEZE}
    </Button>
  )
  return (
    <div className="mx-auto flex w-full max-w-3xl shrink-0 flex-col gap-2 px-3 pt-1 pb-3 md:px-8 md:pb-6">
      {examples && (
        <div className="flex flex-wrap gap-1.5">
          {EXAMPLES.map((example) => (
            <button
              key={example}
              type="button"
              onClick={() => fill(example)}
              className="rounded-full bg-accent-soft px-3 py-1.5 font-medium text-[13px] text-accent hover:brightness-95"
            >
              {example}
            </button>
          ))}
        </div>
      )}
      <div aria-live="polite" className="flex flex-col gap-2 empty:hidden">
        {isKeptBack && (
          <Notice tone="warn" title="Not sent yet" action={freeze}>
            An earlier message is still waiting for its answer. Only a freeze can go ahead of it.
          </Notice>
        )}
        {dictation.problem && <Notice>{dictation.problem}</Notice>}
      </div>
      <div className="flex items-end gap-0.5 rounded-3xl border border-edge bg-surface p-1 pl-4 shadow-card has-[textarea:focus]:border-accent has-[textarea:focus]:ring-2 has-[textarea:focus]:ring-accent/25">
        <textarea
          ref={box}
          rows={1}
          aria-label="Message"
          placeholder={dictation.listening ? 'Listening…' : 'Pay, ask or set a rule'}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
            event.preventDefault()
            send()
          }}
          className="field-sizing-content max-h-32 min-w-0 flex-1 resize-none py-2 outline-none placeholder:text-muted"
        />
        <IconButton
          icon={dictation.listening ? Square : Mic}
          variant={dictation.listening ? 'danger' : 'ghost'}
          label={dictation.listening ? 'Stop listening' : 'Speak'}
          onClick={dictation.toggle}
        />
        <IconButton icon={ArrowUp} variant="primary" label="Send" disabled={!text.trim()} onClick={send} />
      </div>
    </div>
  )
}
