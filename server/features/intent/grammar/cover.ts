import type { Intent } from '../intent.ts'
import * as Amounts from './amounts.ts'
import type { Line } from './line.ts'
import { type Capture, declare, type Pattern, type Progress } from './pattern.ts'
import { separates, terms } from './terms.ts'
import type { Range } from './tokens.ts'

/** An intent's patterns or, if it `continues`, those that count only after a clause of that intent. */
type Rule = { intent: Intent; pattern: Pattern; continues: boolean }

/** A clause with the rule that reads it. One without a rule is only courtesy, or else a `gap` that nothing reads. */
export type Piece = Range & { rule?: Rule; captures: Capture[]; gap?: true }

const BEFORE = declare(
  `(please|kindly|ok|alright|so|now|also|just|next|well|oh|hmm|um|uh|hey|hi|hello|bursar|great|cool|fine|good|perfect|awesome|thanks
    |btw|(noted: remember [that])|go ahead [and]|from now on|(can|could|would|will) you|let us|help me [to]|i [also|just|now] (want|wish|would like) [you] to
    |i [also|just] need you to|(unsure: i [also|just|now] (like|need|have|[have] got) to|(got|need) to))*`,
  terms,
)
const AFTER = declare(
  `(please|thanks|thank you|(now: [right] now|right away|immediately|asap|today)|for me|too|as well|from now on|bursar
    |🙏|👍|🙂|😊)*`,
  terms,
)
const GAP = 1000

const grammars = new WeakMap<readonly Intent[], Rule[]>()

/** The grammar, compiled on first use. Where two rules fit equally well, the earlier one wins. */
function rulesOf(intents: readonly Intent[]): Rule[] {
  const rulesFor = (continues: boolean): Rule[] =>
    intents.flatMap((intent) => {
      const sources = (continues ? intent.continuations : intent.patterns) ?? []
      return sources[0] ? [{ intent, continues, pattern: declare(sources.join('|'), terms) }] : []
    })
  const rules = grammars.get(intents) ?? [...rulesFor(false), ...rulesFor(true)]
  grammars.set(intents, rules)
  return rules
}

/** Cuts a message into the clauses that leave the least of it unread. Each token begins a bounded number of tries. */
export function cover(line: Line, intents: readonly Intent[]): Piece[] {
  const rules = rulesOf(intents)
  const { tokens } = line
  const ends = (at: number): boolean => at >= tokens.length || separates(tokens[at]) || Boolean(tokens[at]?.breaks)
  // People list payments with no commas: "pay Alice 7 Bob 8".
  const listsOn = (at: number): boolean =>
    tokens[at - 1]?.type === 'number' &&
    (terms.known?.(line, at) ?? []).some(({ end }) => Amounts.end(tokens, end) > end)
  const best = new Map<number, { cost: number; piece?: Piece; about?: Intent | undefined }>([[0, { cost: 0 }]])

  for (let start = 0; start < tokens.length; start++) {
    const before = best.get(start)
    if (!before) continue
    const offer = (cost: number, piece: Piece): void => {
      if (before.cost + cost < (best.get(piece.end)?.cost ?? Infinity))
        best.set(piece.end, {
          cost: before.cost + cost,
          piece,
          about: piece.gap ? undefined : (piece.rule?.intent ?? before.about),
        })
    }
    const finish = (rule: Rule | undefined, body: Progress): void =>
      AFTER(line, body, ({ at, cost, captures }) => {
        if (at > start && (ends(at) || (rule?.intent.combine && listsOn(at))))
          offer(cost + (rule ? 2 : 2.5) + (at - body.at) / 4, { start, end: at, rule, captures })
      })

    if (separates(tokens[start])) {
      offer(0, { start, end: start + 1, captures: [] })
      if (!/^[-–—]$/.test(tokens[start]?.word ?? '')) continue
      // A dash may be a minus sign, which must not be skipped as punctuation.
      if (tokens[start + 1]?.type === 'number') best.delete(start + 1)
    }
    BEFORE(line, { at: start, cost: 0, captures: [] }, (opening) => {
      // "Remember: pay Alice 60" is a note, and no order.
      const noted = opening.captures.some(({ name }) => name === 'noted')
      for (const rule of rules)
        if ((!rule.continues || rule.intent === before.about) && !(noted && rule.intent.check))
          rule.pattern(line, { ...opening, cost: (opening.at - start) / 100 }, (body) => finish(rule, body))
      finish(undefined, opening)
    })
    let end = start
    do end = Math.max(end + 1, Amounts.end(tokens, end))
    while (!ends(end))
    offer(GAP * (end - start), { start, end, captures: [], gap: true })
  }

  const pieces = []
  for (let piece = best.get(tokens.length)?.piece; piece; piece = best.get(piece.start)?.piece) pieces.push(piece)
  return pieces.reverse().filter(({ rule, gap }) => rule || gap)
}

/** Whether a piece was read as shorthand, such as "coffee 4.50": the patterns for that hold `{start}`. */
export function hasShorthand(pieces: Piece[]): boolean {
  return pieces.some(({ captures }) => captures.some(({ term }) => term === 'start'))
}
