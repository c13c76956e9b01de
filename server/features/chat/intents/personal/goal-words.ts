// How goals are spoken of.

export const MAX_LISTED = 15

export const GOAL = '{goal:phrase} [goal|fund|savings]'

export const FOR = '(for|towards|toward|to (buy|get))'

export const SUM = '[about|around|another] {amount} [more]'

export const KNOWN = '[for|to|towards|from] [my|the] {@:goal}'

export const ABOUT_A_GOAL = ['setGoal', 'setAside', 'releaseGoal', 'goalProgress', 'saveRegularly'] as const

export function withoutSuffix(name = ''): string {
  return name.replace(/\s*\b(?:goals?|fund|pot|savings|target)$/i, '')
}

/** The name of the goal that money goes into. "Savings" is a goal of its own, and not whichever one there is. */
export function nameToFill(name = ''): string {
  return /^savings$/i.test(name) ? 'Savings' : withoutSuffix(name).replace(/ one$/i, '')
}
