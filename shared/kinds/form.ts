import type { Band } from '../api/earn.ts'

/** The inputs that the extension can draw, and the value that each one edits. */
export type InputValues = {
  amount: { amount: string }
  count: { count: number }
  duration: { seconds: number }
  percent: { percent: number }
  band: { band: Band }
  switch: Record<string, never>
}

export type InputName = keyof InputValues

/** Where a rule is shown: a section of the Rules screen, or the risk policy's sheet on the Earn screen. */
export type FormSection = 'How much' | 'How often' | 'Safeguards' | 'Risk policy'

/** How the owner sets a rule. A rule whose subject is an enum gets one row for each subject. */
export type RuleForm<Input extends InputName = InputName> = {
  section: FormSection
  input: Input
  title(subject: string): string
  about?(subject: string): string
  /** What is shown while it is not set, such as "None". */
  unset?: string
  /** The value that applies while it is not set, if there is one. */
  fallback?: InputValues[Input]
}

/** The inputs that can edit a value. */
export type InputFor<Value> = { [Input in InputName]: Value extends InputValues[Input] ? Input : never }[InputName]
