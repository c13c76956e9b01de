import type { ReactElement } from 'react'
import type { Change } from '../../../shared/api/changes.ts'
import * as Kinds from '../../../shared/kinds/index.ts'
import { seriesIn } from '../../../shared/kinds/schedule.ts'
import { Words } from '../../ui/words.tsx'
import { ExportButton } from '../export/button.tsx'
import { SeriesTerms } from '../schedule-terms/terms.tsx'
import { WipeList } from './wipe-list.tsx'

/** Shows changes in exactly the words that the wallet will show. A schedule shows its payee, amount and dates. */
export function Changes({ changes }: { changes: Change[] }): ReactElement {
  const terms = seriesIn(changes)
  if (terms) return <SeriesTerms terms={terms} />
  return (
    <ul
      aria-label="Changes"
      tabIndex={changes.length > 3 ? 0 : undefined}
      className={`divide-y rounded-xl bg-canvas px-3 ${changes.length > 3 ? 'max-h-64 overflow-y-auto' : ''}`}
    >
      {changes.map((change) => (
        <li key={`${change.kind}:${change.subject}`} className="py-2.5 font-medium">
          <Words text={Kinds.describe(change)} />
          {change.kind === 'wipe' && (
            <div className="mt-2.5 flex flex-col gap-2">
              <WipeList />
              <ExportButton label="Export a copy first" />
            </div>
          )}
        </li>
      ))}
    </ul>
  )
}

/** Tells the owner what to expect in the wallet. A schedule is signed as a vault approval, which has no text. */
export function walletHint(changes: Change[]): string {
  return `Your wallet shows ${seriesIn(changes) ? 'the payee, the amount and the dates' : 'the same words'}.`
}
