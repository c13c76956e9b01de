import { createHash, randomUUID } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import type { Model } from './model.ts'
import { conversations, sentences } from './samples.ts'
import { train } from './train.ts'

/** The model's name in a build, where it lies beside the bundle. */
export const BUILT_MODEL = 'classifier.bin'

const CACHE = new URL('../../../../.cache/classifier/', import.meta.url)
const TRAINING_CODE = [
  'families.ts',
  'features.ts',
  'model.ts',
  'train.ts',
  'word-classes.ts',
  '../examples/cast.ts',
  '../../ledger/categories.ts',
]

/** The file of the model for the examples and the code as they are now. It is trained first if there is none. */
export function trainedFile(): URL {
  const samples = [...sentences(), ...conversations().flat()]
  const digest = createHash('sha256').update(JSON.stringify(samples))
  for (const source of TRAINING_CODE) digest.update(readFileSync(new URL(source, import.meta.url)))
  const file = new URL(`${digest.digest('hex')}.bin`, CACHE)
  if (existsSync(file)) return file

  mkdirSync(CACHE, { recursive: true })
  for (const old of readdirSync(CACHE).map((name) => new URL(name, CACHE)))
    if (old.href.endsWith('.bin') && old.href !== file.href) rmSync(old, { force: true })
  // Another process may be training too, and must never read half a file.
  const partial = new URL(randomUUID(), CACHE)
  writeFileSync(partial, train(samples))
  renameSync(partial, file)
  return file
}

export function loadModel(): Model {
  const bytes = readFileSync(import.meta.url.endsWith('.ts') ? trainedFile() : new URL(BUILT_MODEL, import.meta.url))
  return new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / Int32Array.BYTES_PER_ELEMENT)
}
