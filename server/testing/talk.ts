import { expect } from 'vitest'
import type { Owner } from './owner.ts'

/** Says each thing in turn, and checks the reply together with the summaries of its drafts. */
export async function talk(owner: Owner, turns: [text: string, ...expected: (string | RegExp)[]][]): Promise<void> {
  for (const [text, ...expected] of turns) {
    const { reply, drafts } = await owner.say(text)
    const shown = [reply, ...drafts.map(({ summary }) => `Draft: ${summary}`)].join('\n')
    for (const part of expected) expect.soft(shown, text).toMatch(part)
  }
}
