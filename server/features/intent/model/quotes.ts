import * as Line from '../grammar/line.ts'
import type { Range } from '../grammar/tokens.ts'

/** Where some words stand in a message. They must be whole words of it, and not a part of something that it quotes. */
export function locate(line: Line.Line, words: string): Range | undefined {
  const wanted = Line.of(words, line.context).tokens
  const start = line.tokens.findIndex((_, at) =>
    wanted.every(({ word }, next) => line.tokens[at + next]?.word === word),
  )
  return wanted[0] && start >= 0 ? { start, end: start + wanted.length } : undefined
}
