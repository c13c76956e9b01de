import { type Difference, MAX_LISTED } from '../../../shared/api/export.ts'

/** What the owner wants done where a file and this server disagree. */
export type Choices = { keepNewer: boolean; overwrite: ReadonlySet<string> }

/** The differences that are settled in this server's favour. All are counted, but only the first are listed. */
export type Conflicts = { count: number; listed: Difference[] }

export function note(conflicts: Conflicts, describe: () => Difference): void {
  if (conflicts.count++ < MAX_LISTED) conflicts.listed.push(describe())
}
