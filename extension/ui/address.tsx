import type { ReactElement } from 'react'
import { Avatar } from './avatar.tsx'
import { CopyButton } from './copy.tsx'
import { ago } from './time.ts'

const GROUPS = Array.from({ length: 10 }, (_, group) => 2 + group * 4)

type WholeAddressProps = {
  address: string
  /** Marks the digits that differ from this address. */
  against?: string
  copy?: boolean
  /** Punctuation that follows the address, and stays on its last line. */
  after?: string
}

/** Shows a whole address in groups of four. The gaps are margins, not spaces, so copying gives a clean address. */
export function WholeAddress({ address, against, copy, after }: WholeAddressProps): ReactElement {
  const digit = (at: number): ReactElement | string | undefined =>
    against && against[at]?.toLowerCase() !== address[at]?.toLowerCase() ? (
      <mark key={at} className="bg-bad-soft font-bold text-bad underline underline-offset-2">
        {address[at]}
      </mark>
    ) : (
      address[at]
    )
  const half = (groups: number[]): ReactElement[] =>
    groups.map((start) => (
      <span key={start} className="mr-[.6ch]">
        {[0, 1, 2, 3].map((offset) => digit(start + offset))}
      </span>
    ))
  return (
    <span className="inline-flex max-w-full items-center gap-1">
      <span translate="no" className="pl-[2.6ch] font-mono font-normal text-[13px] leading-5">
        <span className="inline-block whitespace-nowrap">
          <span className="mr-[.6ch] -ml-[2.6ch] text-muted">0x</span>
          {half(GROUPS.slice(0, 5))}
        </span>
        <span className="inline-block whitespace-nowrap">
          {half(GROUPS.slice(5))}
          {after && <span className="-ml-[.6ch] font-sans">{after}</span>}
        </span>
      </span>
      {copy && <CopyButton text={address} label="Copy address" />}
    </span>
  )
}

type PayeeProps = { address: string; name?: string; lastPaidAt?: number; against?: string; history?: boolean }

/** Shows the payee wherever a payment is confirmed. Pass `history={false}` if the last payment is not known. */
export function Payee({ address, name, lastPaidAt, against, history = true }: PayeeProps): ReactElement {
  return (
    <div className="flex flex-col gap-2 rounded-xl bg-canvas p-3">
      <div className="flex items-center gap-2">
        <Avatar address={address} name={name} small />
        <div className="flex min-w-0 flex-1 flex-wrap items-center justify-between gap-x-2">
          <bdi className="min-w-0 font-semibold">{name ?? 'No name'}</bdi>
          {history && (
            <span className="text-muted text-xs">{lastPaidAt ? `Last paid ${ago(lastPaidAt)}` : 'Never paid'}</span>
          )}
        </div>
      </div>
      <WholeAddress address={address} against={against} />
    </div>
  )
}
