import type { ReactElement } from 'react'
import type { PayoutSheet } from '../../../shared/payout-sheet/payout-sheet.ts'
import { counted, list } from '../../../shared/words.ts'
import { Notice } from '../../ui/notice.tsx'

type LeftOutProps = Omit<PayoutSheet, 'rows'> & { onFind?: (line: number) => void }

/** Every line and column of a sheet that is not paid, and why. */
export function LeftOut({ bad, skipped, unusedColumns, onFind }: LeftOutProps): ReactElement {
  const passed = skipped.filter(({ warning }) => !warning)
  return (
    <>
      {bad.length > 0 && (
        <Notice
          tone="bad"
          title={`${counted(bad.length, 'line')} cannot be read, and ${bad.length > 1 ? 'are' : 'is'} left out`}
        >
          <ul aria-label="Bad lines" className="mt-1 flex flex-col gap-2">
            {bad.map(({ line, text, reason }) => (
              <li key={line}>
                {onFind ? (
                  <button type="button" className="font-semibold underline" onClick={() => onFind(line)}>
                    Line {line}
                  </button>
                ) : (
                  `Line ${line}`
                )}
                : {reason}
                <bdi className="block break-all font-mono text-ink text-xs">{text}</bdi>
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {skipped.map(
        ({ line, text, warning }) =>
          warning && (
            <Notice key={line} tone="warn" title={`The total on line ${line} does not match`}>
              It says "<bdi>{text}</bdi>". {warning}
            </Notice>
          ),
      )}
      {passed.length + unusedColumns.length > 0 && (
        <ul aria-label="Not payments" className="px-1 text-[13px] text-muted">
          {passed.map(({ line, text, as }) => (
            <li key={line} className="truncate">
              Line {line} is taken as a {as}: <bdi>{text}</bdi>
            </li>
          ))}
          {unusedColumns.length > 0 && (
            <li>
              Columns that are not used: <bdi>{list(unusedColumns)}</bdi>
            </li>
          )}
        </ul>
      )}
    </>
  )
}
