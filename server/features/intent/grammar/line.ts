import type { Context } from '../context.ts'
import * as Tokens from './tokens.ts'

/** A message, cut into tokens, with all that its reading depends on. */
export type Line = { text: string; tokens: Tokens.Token[]; context: Context }

export function of(message: string, context: Context): Line {
  const text = Tokens.clean(message)
  return { text, tokens: Tokens.split(text), context }
}

/** The tokens as they are compared, with a space between them. Without a range, all of them. */
export function words({ tokens }: Line, range?: Tokens.Range): string {
  return tokens
    .slice(range?.start, range?.end)
    .map(({ word }) => word)
    .join(' ')
}

/** The tokens as they were typed, on one line. A quotation loses its marks. */
export function written({ text, tokens }: Line, { start, end }: Tokens.Range): string {
  const typed = text.slice(tokens[start]?.start, tokens[end - 1]?.end).replace(/\s+/g, ' ')
  return end === start + 1 && tokens[start]?.type === 'quote' ? typed.slice(1, -1).trim() : typed
}
