import type { ReactNode } from 'react'
import { WholeAddress } from './address.tsx'

const ADDRESS_LENGTH = 42

/** A sentence, with each address in it grouped for reading. */
export function Words({ text }: { text: string }): ReactNode {
  let at = 0
  return text.split(/\b(0x[\da-fA-F]{40}\b[.,;:!?)”]{0,2})/).map((part, index) => {
    at += part.length
    if (index % 2 === 0) return part
    return <WholeAddress key={at} address={part.slice(0, ADDRESS_LENGTH)} after={part.slice(ADDRESS_LENGTH)} />
  })
}
