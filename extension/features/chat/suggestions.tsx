import { Snowflake } from 'lucide-react'
import type { ReactElement } from 'react'
import { Button } from '../../ui/button.tsx'

/** The suggestion that stops all payments, which must stand out. */
export const FREEZE = 'Freeze'

type SuggestionsProps = { suggestions: string[]; onSay: (text: string) => void }

/** What the owner may want to say next. A tap sends the button's words, just as if they were typed. */
export function Suggestions({ suggestions, onSay }: SuggestionsProps): ReactElement {
  return (
    <fieldset aria-label="Suggestions" className="flex min-w-0 flex-wrap gap-1.5">
      {suggestions.map((text) => (
        <Button
          key={text}
          size="sm"
          variant={text === FREEZE ? 'danger' : 'soft'}
          icon={text === FREEZE ? Snowflake : undefined}
          onClick={() => onSay(text)}
        >
          {text}
        </Button>
      ))}
    </fieldset>
  )
}
