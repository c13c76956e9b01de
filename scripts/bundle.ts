import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { buildSync } from 'esbuild'
import { BUILT_MODEL, trainedFile } from '../server/features/intent/classifier/stored.ts'

/** The `bursar` command and the `bursar/x402` export. Every chunk lies in the folder itself, beside what it reads. */
export function bundle(outdir: string): void {
  buildSync({
    entryPoints: { bursar: 'server/cli/main.ts', x402: 'client/fetch.ts' },
    outdir,
    bundle: true,
    splitting: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
  })
  copyFileSync(trainedFile(), join(outdir, BUILT_MODEL))
}
