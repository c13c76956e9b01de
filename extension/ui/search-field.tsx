import { Search } from 'lucide-react'
import { type ReactElement, useEffect, useState } from 'react'

const PAUSE = 250

type SearchFieldProps = { label: string; onSearch: (text: string) => void }

/** Searches once the typing pauses. `onSearch` must be the same function on each render, as a state setter is. */
export function SearchField({ label, onSearch }: SearchFieldProps): ReactElement {
  const [text, setText] = useState('')
  useEffect(() => {
    const timer = setTimeout(() => onSearch(text.trim()), PAUSE)
    return () => clearTimeout(timer)
  }, [text, onSearch])
  return (
    <div className="relative flex min-w-0 flex-1 items-center">
      <Search className="pointer-events-none absolute left-3 text-muted" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={100}
        value={text}
        onChange={(event) => setText(event.target.value)}
        className="control pl-9"
      />
    </div>
  )
}
