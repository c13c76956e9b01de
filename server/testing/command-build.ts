import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import type { TestProject } from 'vitest/node'
import { bundle } from '../../scripts/bundle.ts'

declare module 'vitest' {
  interface ProvidedContext {
    /** The path of the bundled `bursar` command. */
    command: string
  }
}

/** Vitest's global set-up. It bundles the command as it ships, which starts several times faster than the source. */
export function setup(project: TestProject): () => void {
  const folder = mkdtempSync(resolve('dist', 'test-'))
  bundle(folder)
  for (const name of ['contracts', 'extension']) symlinkSync(resolve('dist', name), join(folder, name), 'junction')
  project.provide('command', join(folder, 'bursar.js'))
  return () => rmSync(folder, { recursive: true })
}
