import * as Name from '../reading/name.ts'

/** A subject for a new memory that replaces none of these: the wanted one, or else "trip (2)", "trip (3)"… */
export function unusedSubject(wanted: string, others: readonly { subject: string }[]): string {
  const taken = new Set(others.map(({ subject }) => subject))
  const base = [...Name.key(wanted)].slice(0, 80).join('').trim()
  let subject = base
  for (let count = 2; taken.has(subject); count++) subject = `${base} (${count})`
  return subject
}
