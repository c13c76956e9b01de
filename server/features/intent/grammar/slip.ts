const LETTERS = new Intl.Collator('en', { sensitivity: 'base' })

/**
 * Whether `typed` is one slip of the fingers away from `meant`: two letters swapped or, in a longer word, a letter
 * missed, added or wrong. Short words are too close to each other for more than a swap ("Mark", "Mary").
 * So is a name typed without the letters that a keyboard lacks: "Lukasz" for "Łukasz".
 */
export function isSlip(typed: string, meant: string): boolean {
  if (typed !== meant && /[^\0-\x7f]/.test(meant) && LETTERS.compare(typed, meant) === 0) return true
  if (typed === meant || Math.abs(typed.length - meant.length) > 1) return false
  let same = 0
  while (typed[same] === meant[same]) same++
  const [a, b] = [typed.slice(same), meant.slice(same)]
  if (a.length > 1 && a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2)) return true
  return meant.length >= 5 && same > 0 && (a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1))
}
