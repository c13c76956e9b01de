import { useEffect, useState } from 'react'

/** What the chat fills a form with. `sheet` says which of a screen's sheets to open. */
export type FilledIn = Partial<Record<string, string>>

/**
 * The values that the link to this screen brought, if they are for one of these sheets. They travel in the history's
 * state, which no web page can set, and are used once: a reload or a second opening starts empty.
 */
export function useFilledIn(...sheets: string[]): FilledIn | undefined {
  const [values] = useState(() => {
    const sent: FilledIn | undefined = history.state?.filledIn
    return sheets.includes(sent?.sheet ?? '') ? sent : undefined
  })
  useEffect(() => {
    if (values) history.replaceState(null, '')
  }, [values])
  return values
}
