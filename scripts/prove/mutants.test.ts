import { expect, test } from 'vitest'
import { read } from '../contracts.ts'
import { mutants, mutate } from './mutants.ts'

test.each(mutants)('the fault "$fault" can still be made from the source', (mutant) => {
  const path = `contracts/src/v2/${mutant.file}`
  expect(mutate(mutant, path)).not.toBe(read(path))
})
