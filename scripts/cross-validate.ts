import { choose, type Ranked, rank } from '../server/features/intent/classifier/classify.ts'
import { conversations, sentences } from '../server/features/intent/classifier/samples.ts'
import { train, wordsOfExample } from '../server/features/intent/classifier/train.ts'
import { examples } from '../server/features/intent/examples/index.ts'

const FOLDS = 5
const THRESHOLDS = [0.02, 0.04, 0.06, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5]

type Trial = { intent: string; ranked: Ranked[] }

/** Every sample, as ranked by a model that was trained without it and without the rest of its conversation. */
function trials(): Trial[] {
  const all = [...sentences().map((sample) => [sample]), ...conversations()]
  return Array.from({ length: FOLDS }).flatMap((_, fold) => {
    const model = train(all.filter((_, index) => index % FOLDS !== fold).flat())
    return all
      .filter((_, index) => index % FOLDS === fold)
      .flat()
      .map(({ intent, text, after }) => ({ intent, ranked: rank(model, wordsOfExample(text), after) }))
  })
}

function share<Item>(items: Item[], counts: (item: Item) => boolean): string {
  return `${((100 * items.filter(counts).length) / items.length).toFixed(1)}%`
}

/** Prints what each threshold would make of the classifier's own examples, none of them seen in training. */
export function crossValidate(): void {
  const all = trials()
  const rows = THRESHOLDS.map((least) => {
    const chosen = all.map(({ intent, ranked }) => ({
      intent,
      ...choose(ranked, { sure: least, clear: least, rival: least, near: least, alarm: least, freeze: least }),
    }))
    const related = chosen.filter(({ intent }) => intent !== 'unknown')
    const unrelated = chosen.filter(({ intent }) => intent === 'unknown')
    const alarms = chosen.filter(({ intent }) => intent === 'freeze' || intent === 'reportFraud')
    const calm = chosen.filter((one) => !alarms.includes(one))
    const row = {
      right: share(related, ({ intent, sure }) => sure === intent),
      wrong: share(related, ({ intent, sure = 'unknown' }) => sure !== intent && sure !== 'unknown'),
      offered: share(related, ({ intent, near }) => near.some((one) => one === intent)),
      'unrelated left alone': share(unrelated, ({ sure = 'unknown' }) => sure === 'unknown'),
      'alarms raised': share(alarms, ({ alarm }) => alarm),
      'false alarms': share(calm, ({ alarm }) => alarm),
    }
    return [least, row]
  })
  console.log(`${all.length} examples of ${Object.keys(examples).length} intents, in ${FOLDS} folds, by threshold`)
  console.table(Object.fromEntries(rows))
}
