import { type Advice, Assessment, type Figures } from '../../../shared/api/earn.ts'
import { HOUR, MINUTE } from '../../../shared/time.ts'
import type { Context } from '../../context.ts'
import { type Model, ModelError } from '../intent/model/model.ts'
import { type Facts, fill, RULES } from '../intent/model/references.ts'
import { figures } from './figures.ts'
import { entryOf, warningsOf } from './opportunities.ts'

const INSTRUCTIONS = `You explain one ERC-4626 market to somebody who may put USDC in it. ${RULES}
Give a summary of at most two plain sentences, and the main risks in one short sentence each.
You decide nothing: never say that it is allowed or approved, or that anything was or will be done.`

/** Each value says what it is, so that the size cannot be passed off as the yield. */
function toFacts(known: Record<string, unknown>): Facts {
  const facts = Object.entries(known).flatMap(([name, value]) => {
    const text = [value].flat().join(' ')
    const label = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    return text ? [[name, name !== 'name' && /\d/.test(text) ? `${text} (${label})` : text]] : []
  })
  return Object.fromEntries(facts)
}

async function ask(model: Model, facts: Facts): Promise<Advice> {
  try {
    const said = await model.ask({
      name: 'assessment',
      instructions: INSTRUCTIONS,
      input: { facts },
      schema: Assessment,
    })
    const [summary, ...risks] = [said.summary, ...said.risks].map((words) => fill(words, facts))
    const assessment = Assessment.safeParse({ summary, risks }).data
    if (assessment) return { assessment }
    return { assessment: null, note: 'The model said something that Bursar cannot back up, so it is not shown.' }
  } catch (error) {
    if (error instanceof ModelError) return { assessment: null, note: error.message }
    throw error
  }
}

/** Gives a model's opinion of a market. It sees nothing of any owner, so all of them share each opinion for an hour. */
export function createAdviser(context: Context): (id: string) => Promise<Advice> {
  const { model, clock, catalogue } = context
  const given = new Map<string, { advice: Promise<Advice>; until: number }>()
  return async (id) => {
    const entry = entryOf(context, id)
    if (!model) return { assessment: null }
    const own = (await figures(context))[catalogue.indexOf(entry)] as Figures
    const kept = given.get(id)
    if (kept && kept.until > clock.now()) return kept.advice

    const { market, ...described } = entry
    const read = { takes: own.asset?.symbol, size: own.size, yearlyYield: own.yield && `${own.yield.percent}%` }
    const advice = ask(model, toFacts({ ...described, ...read, warnings: warningsOf(context, entry, own) }))
    given.set(id, { advice, until: clock.now() + MINUTE })
    if ((await advice).assessment) given.set(id, { advice, until: clock.now() + HOUR })
    return advice
  }
}
