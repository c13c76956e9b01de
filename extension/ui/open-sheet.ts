import { useState } from 'react'

type OpenSheet<About> = [
  about: About | undefined,
  open: (about: About) => void,
  close: () => void,
  replace: (next: About) => void,
]

/**
 * Which sheet a screen shows. `close` and `replace` act only on the opening that they came with, so a slow save from a
 * sheet that was closed cannot take the next one away.
 */
export function useOpenSheet<About>(): OpenSheet<About> {
  const [opening, setOpening] = useState<{ about: About }>()
  const end = (next?: { about: About }): void => setOpening((current) => (current === opening ? next : current))
  return [opening?.about, (about) => setOpening({ about }), () => end(), (about) => end({ about })]
}
