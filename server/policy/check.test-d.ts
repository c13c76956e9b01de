// `tsc` runs this file: each `@ts-expect-error` fails the build if the mistake below it ever compiles.

import { defineRule } from '../../shared/kinds/kind.ts'
import { cooldown } from '../../shared/kinds/pace.ts'
import { defineCheck, type ReadsEveryRule } from './check.ts'
import type { depositChecks, paymentChecks } from './lists.ts'

const traits = { code: 'EXAMPLE', verdict: 'hold' } as const

defineCheck({
  ...traits,
  rules: { freeze: 'single' },
  facts: ['repeated'],
  run: ({ rules, facts }) => rules.freeze && facts.repeated && 'What is declared can be read.',
})

// @ts-expect-error A rule that the check did not declare cannot be read.
defineCheck({ ...traits, rules: { freeze: 'single' }, run: ({ rules }) => rules.review && 'No.' })

// @ts-expect-error Nor can a fact that it did not declare.
defineCheck({ ...traits, facts: ['repeated'], run: ({ facts }) => facts.rejected && 'No.' })

// @ts-expect-error A memory that is not listed as a rule cannot be declared.
defineCheck({ ...traits, rules: { freeze: 'single', note: 'all' }, run: () => undefined })

// @ts-expect-error An amount can be bounded only by a ceiling, so that "may still spend" knows of the bound.
defineCheck({ ...traits, run: ({ request }) => request.amount > 0n && 'No.' })

type Listed = (typeof paymentChecks | typeof depositChecks)[number]
true satisfies ReadsEveryRule<Listed>
// @ts-expect-error A rule whose check is missing from the lists is noticed.
true satisfies ReadsEveryRule<Exclude<Listed, { rules: { cooldown: 'single' } }>>

const { form, ...withoutForm } = cooldown
defineRule({ ...withoutForm, form })
// @ts-expect-error A rule must say how the owner sets it.
defineRule(withoutForm)
// @ts-expect-error Its input must fit its value.
defineRule({ ...withoutForm, form: { section: 'How often', input: 'amount', title: () => 'Wait' } })
