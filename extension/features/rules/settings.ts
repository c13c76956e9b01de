import { z } from 'zod'
import type { Change } from '../../../shared/api/changes.ts'
import type { FormSection, RuleForm } from '../../../shared/kinds/form.ts'
import { type RuleName, rules } from '../../../shared/kinds/index.ts'

/** One thing that the owner can set: a rule, and one of its subjects. */
export type Setting = { kind: RuleName; subject: string; title: string; about: string | undefined; form: RuleForm }

/** The settings of a section, in the order of the list of rules. */
export function settingsIn(section: FormSection): Setting[] {
  return (Object.keys(rules) as RuleName[]).flatMap((kind) => {
    const { form, subject: schema } = rules[kind]
    if (form === 'elsewhere' || form.section !== section) return []
    const subjects = schema instanceof z.ZodEnum ? schema.options.map(String) : ['']
    return subjects.map((subject) => ({
      kind,
      subject,
      title: form.title(subject),
      about: form.about?.(subject),
      form,
    }))
  })
}

export function memoryOf<Memory extends Change>(memories: Memory[], { kind, subject }: Setting): Memory | undefined {
  return memories.find((memory) => memory.kind === kind && memory.subject === subject)
}
