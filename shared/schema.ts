import type { z } from 'zod'
import { BursarError } from './errors.ts'

type Issue = z.core.$ZodIssue

const MAX_LENGTH = 500

/** How zod's own messages begin. Any other was written for people, in the schema. */
const BUILT_IN = /^(Too (big|small):|Invalid |Unrecognized key)/

/** A bound above this is a time or an amount in a unit that people do not use, so it is not quoted. */
const MAX_QUOTED = 1e9

/** The fields whose names do not read well as they are. An empty one says nothing of what it holds. */
const FIELD_NAMES: Record<string, string> = { to: 'payee', dueTimes: 'dates', url: 'URL', value: '', subject: '' }

/** The innermost field in words: `value.perPayment` is "Per payment: ". */
function label({ path }: Issue): string {
  const name = path.findLast((part) => typeof part === 'string') ?? ''
  const words = Object.hasOwn(FIELD_NAMES, name) ? FIELD_NAMES[name] : name.replace(/[A-Z]/g, ' $&').toLowerCase()
  return words ? `${words.charAt(0).toUpperCase()}${words.slice(1)}: ` : ''
}

function outOfRange(issue: z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall): string {
  const isBig = issue.code === 'too_big'
  const bound = isBig ? issue.maximum : issue.minimum
  const unit = { string: ' characters', array: ' of them' }[issue.origin as string] ?? ''
  if (unit && !isBig && bound === 1) return 'This cannot be empty.'
  if (Math.abs(Number(bound)) > MAX_QUOTED) return 'That is beyond what Bursar can use.'
  const [within, short] = isBig ? ['at most', 'less than'] : ['at least', 'more than']
  return `Give ${issue.inclusive === false ? short : within} ${bound.toLocaleString('en')}${unit}.`
}

function sentence(issue: Issue): string {
  if (!BUILT_IN.test(issue.message)) return issue.message
  if (issue.code === 'too_big' || issue.code === 'too_small') return outOfRange(issue)
  if (issue.code === 'unrecognized_keys') return `This version of Bursar does not know “${issue.keys[0]}”.`
  if (issue.code === 'invalid_value') return `Choose one of these: ${issue.values.join(', ')}.`
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'Give a whole number.'
  return 'This is missing, or is not in a form that Bursar can read.'
}

/** Turns the first problem that zod found into a `BursarError`: a sentence for people, and its path for programs. */
export function refusal({ issues: [issue] }: z.ZodError): BursarError {
  if (!issue) return new BursarError('INVALID_REQUEST', 'Bursar cannot read this.')
  const code = issue.code === 'custom' ? issue.params?.code : undefined
  const path = issue.path.length ? `${issue.path.join('.')}: ` : ''
  const plain = `${label(issue)}${sentence(issue)}`.slice(0, MAX_LENGTH)
  return new BursarError(code ?? 'INVALID_REQUEST', plain, 400, `${path}${issue.message}`.slice(0, MAX_LENGTH))
}

export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input)
  if (!result.success) throw refusal(result.error)
  return result.data
}
