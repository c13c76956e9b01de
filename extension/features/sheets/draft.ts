import { useLiveQuery } from 'dexie-react-hooks'
import { useState } from 'react'
import { useAccount } from '../../api/account.ts'
import type { Hot } from '../../hot/hot.ts'

/** The sheet that is being written. It is kept in this browser, so that closing the panel does not lose it. */
export type Draft = { text: string; name: string }

const BOX = 'sheet'
export const NO_DRAFT: Draft = { text: '', name: '' }

export async function readDraft(hot: Hot): Promise<Draft> {
  const stored = await hot.unsent.get(BOX)
  return stored ? JSON.parse(stored.text) : NO_DRAFT
}

export async function writeDraft(hot: Hot, draft: Draft): Promise<void> {
  await hot.unsent.put({ box: BOX, text: JSON.stringify(draft) })
}

/** The draft is undefined until it has been read. What is typed shows at once, ahead of its stored copy. */
export function useDraft(): [draft: Draft | undefined, set: (draft: Draft) => void] {
  const { hot } = useAccount()
  const stored = useLiveQuery(() => readDraft(hot), [hot])
  const [typed, setTyped] = useState<Draft>()
  if (typed && typed.text === stored?.text && typed.name === stored.name) setTyped(undefined)
  function set(draft: Draft): void {
    setTyped(draft)
    void writeDraft(hot, draft)
  }
  return [typed ?? stored, set]
}
