import { english } from 'viem/accounts'

const SHORTEST_PHRASE = 12

/** Whether a message may hold a private key or an English recovery phrase. Such a message never goes to a model. */
export function holdsSecret(text: string): boolean {
  if (/[\da-f]{64}/i.test(text)) return true
  let run = 0
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    run = english.includes(word) ? run + 1 : 0
    if (run === SHORTEST_PHRASE) return true
  }
  return false
}
