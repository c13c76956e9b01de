import type { ReactElement } from 'react'
import type { Statement } from '../../../shared/api/statement.ts'
import * as Money from '../../../shared/money.ts'
import { KIND_NAMES } from '../../../shared/statement.ts'
import { formatDate } from '../../ui/time.ts'
import { type Line, sectionsOf, signed, summaryOf } from './words.ts'

function LineRow({ date, kind, name, party, memo, category, orderedBy, txHash, amount, balance }: Line): ReactElement {
  return (
    <tr className="break-inside-avoid border-t align-top *:py-1 *:pr-2">
      <td>{formatDate(date)}</td>
      <td>
        <p className="font-semibold">
          {KIND_NAMES[kind]}
          {name && (
            <>
              : <bdi>{name}</bdi>
            </>
          )}
        </p>
        <p dir="auto">{memo}</p>
        {party && <p className="font-mono text-[7.5px]">{party}</p>}
        {txHash && <p className="break-all font-mono text-[7.5px]">tx {txHash}</p>}
      </td>
      <td>{category}</td>
      <td>{orderedBy}</td>
      <td className="text-right">{signed(amount)}</td>
      <td className="text-right">{balance && Money.display(balance)}</td>
    </tr>
  )
}

/** A statement as it is printed: every line, with whole addresses and transactions. */
export function Paper({ statement }: { statement: Statement }): ReactElement {
  const { from, to, timeZone, vault, notes } = statement
  return (
    <article aria-label="Printed statement" className="flex flex-col gap-4 text-[10px]">
      <header>
        <h1 className="font-semibold text-xl">Statement</h1>
        <p>
          {formatDate(from)} to {formatDate(to)}, in the time zone {timeZone}. Amounts are in USDC.
        </p>
        {vault && <p>Vault {vault}</p>}
      </header>
      <dl className="grid grid-cols-4 gap-4">
        {summaryOf(statement).map(([label, figure]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd className="font-semibold text-sm">{figure}</dd>
          </div>
        ))}
      </dl>
      {notes.map((note) => (
        <p key={note}>{note}</p>
      ))}
      {sectionsOf(statement).map(({ title, lines }) => (
        <table key={title} className="w-full table-fixed text-left">
          <caption className="pb-1 text-left font-semibold text-sm">{title}</caption>
          <thead>
            <tr className="*:pr-2">
              <th className="w-[11%]">Date</th>
              <th>Details</th>
              <th className="w-[11%]">Category</th>
              <th className="w-[10%]">Ordered by</th>
              <th className="w-[11%] text-right">Amount</th>
              <th className="w-[11%] text-right">{lines[0]?.balance && 'Balance'}</th>
            </tr>
          </thead>
          <tbody>
            {[...lines.entries()].map(([position, line]) => (
              <LineRow key={position} {...line} />
            ))}
          </tbody>
        </table>
      ))}
    </article>
  )
}
