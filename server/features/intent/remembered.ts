import type { KindName } from '../../../shared/kinds/index.ts'
import * as Name from '../../../shared/reading/name.ts'
import type { Remembered, Scene } from './context.ts'
import { Question } from './grammar/question.ts'
import { COMMON } from './grammar/terms.ts'

/** The words of a text that tell it from others, without their endings. */
export function stems(text: string): string[] {
  const words = Name.key(text).match(/[\p{L}\p{N}]+/gu) ?? []
  return words
    .filter((word) => word.length > 1 && !COMMON.has(word))
    .map((word) => word.replace(/(?<=..x)es$|(?<=...)(?:ing|s)$/, ''))
}

/** The memories of these kinds that hold all of the words. One whose subject or name they are outranks the rest. */
export function fitting(scene: Scene, kinds: KindName[], words: string): Remembered[] {
  const wanted = stems(words)
  const fits = scene.memories.filter(({ kind, subject, value }) => {
    if (!kinds.includes(kind as KindName)) return false
    const held = stems(`${subject} ${value.name ?? value.text ?? ''}`)
    return wanted.every((word) => held.includes(word))
  })
  const named = fits.filter(({ subject, value }) => stems(String(value.name ?? subject)).join() === wanted.join())
  if (fits[0] || kinds.join() !== 'goal') return named.length ? named : fits
  // "The Lisbon trip" is the goal "Lisbon".
  const holds = ({ kind, value }: Remembered): boolean =>
    kind === 'goal' && stems(String(value.name)).join() === wanted[0]
  return scene.memories.filter(holds)
}

/** The one memory that the words mean. */
export function theOne(scene: Scene, kinds: KindName[], words: string, none: string): Remembered {
  const [found, ...more] = fitting(scene, kinds, words)
  if (!found) throw new Question(none)
  const names = [found, ...more.slice(0, 5)].map(({ value }) => `“${value.name ?? value.text}”`)
  if (more[0]) throw new Question(`Which do you mean: ${names.join(' or ')}? Say it again with that name.`)
  return found
}
