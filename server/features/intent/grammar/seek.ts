import { compile, scan } from './pattern.ts'
import { Said } from './said.ts'
import { terms } from './terms.ts'

type Message = Pick<Said, 'line' | 'scene'>

/** Each place where a pattern fits the message, whatever slot has taken those words. */
export function everywhere({ line, scene }: Message, pattern: string): Said[] {
  const matches = scan(compile(pattern, terms), line, [{ start: 0, end: line.tokens.length }])
  return matches.map(({ captures }) => new Said(line, captures, scene))
}

/** The first place where a pattern fits the message. */
export function seek(message: Message, pattern: string): Said | undefined {
  return everywhere(message, pattern)[0]
}
