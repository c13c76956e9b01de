import { BursarError } from '../../../shared/errors.ts'
import * as Name from '../../../shared/reading/name.ts'

type Named = { id: string; name: string; market: string }

const FILLER = ['the', 'my', 'that', 'one', 'market', 'vault', 'fund', 'pool', 'example']
const either = new Intl.ListFormat('en', { type: 'disjunction' })

function wordsOf(text: string): string[] {
  const words: string[] = Name.key(text).match(/[\p{L}\p{N}]+/gu) ?? []
  return words.filter((word) => !FILLER.includes(word))
}

export function which(markets: Named[]): string {
  return either.format(markets.map(({ name }) => name))
}

/** Finds the market that the owner named, in whole or in part. If none or several match, the error asks which. */
export function match<Market extends Named>(said: string, markets: Market[]): Market {
  if (markets.length === 0) throw new BursarError('NO_MARKETS', 'This server offers no markets.')
  const words = wordsOf(said)
  const labels = ({ id, name, market }: Named): string[][] => [id, name, market].map(wordsOf)
  const whole = markets.filter((one) => labels(one).some((label) => label.join() === words.join()))
  const partly = markets.filter((one) => words.every((word) => labels(one).flat().includes(word)))
  const found = words.length === 0 ? [] : whole[0] ? whole : partly
  if (found[0] && found.length === 1) return found[0]
  const lead = found[0]
    ? `“${said}” could be ${which(found)}`
    : `I know no market “${said}”. There is ${which(markets)}`
  throw new BursarError('UNKNOWN_MARKET', `${lead}. Say it again with the name.`)
}
