import { trainedFile } from '../server/features/intent/classifier/stored.ts'

/** Vitest's global set-up. Trains the classifier if its examples changed, so that the test files need not each do it. */
export function setup(): void {
  trainedFile()
}
