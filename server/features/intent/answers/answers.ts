import type { Answer, Texts } from './answer.ts'
import { advice } from './texts/advice.ts'
import { control } from './texts/control.ts'
import { money } from './texts/money.ts'
import { product } from './texts/product.ts'

export type Listed = Answer & { name: string; intent: string; questions: string[]; isChatter: boolean }

const CHATTER = ['remark', 'greeting', 'thanks', 'unknown', 'help']

export function split(questions = ''): string[] {
  return questions.split('|').flatMap((question) => question.trim() || [])
}

export const answers: readonly Listed[] = [money, control, product, advice].flatMap((texts: Texts) =>
  Object.entries(texts).flatMap(([intent, own]) =>
    Object.entries(own).map(([name, answer]) => ({
      ...answer,
      name,
      intent,
      isChatter: CHATTER.includes(intent),
      questions: split(answer.asked),
    })),
  ),
)

/** Each intent's examples, with the questions of its answers. */
export function withQuestions<Name extends string>(examples: Record<Name, string[]>): Record<Name, string[]> {
  const all = Object.entries<string[]>(examples).map(([name, own]) => [
    name,
    [...own, ...answers.flatMap(({ intent, questions }) => (intent === name ? questions : []))],
  ])
  return Object.fromEntries(all)
}
