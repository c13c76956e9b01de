import { execFile, execFileSync } from 'node:child_process'
import { copyFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, dirname, resolve } from 'node:path'
import { foundryBinary } from '../../server/chain/foundry.ts'

const VENV = resolve('.cache/prove/venv')
const REQUIREMENTS = 'scripts/prove/requirements.txt'
/** Far more than any run needs, so that only one that hangs meets it. */
const TIMEOUT = 20 * 60_000

/** Makes a Python environment with the pinned tools, unless it is there already. */
export function install(): void {
  const installed = `${VENV}/requirements.txt`
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(REQUIREMENTS))) return
  console.log('Installing halmos and Slither…')
  rmSync(VENV, { recursive: true, force: true })
  try {
    execFileSync('python3', ['-m', 'venv', VENV], { stdio: 'inherit' })
    const pip = ['install', '--quiet', '--disable-pip-version-check', '--no-deps', '--no-compile', '-r', REQUIREMENTS]
    execFileSync(`${VENV}/bin/pip`, pip, { stdio: 'inherit' })
  } catch (cause) {
    throw new Error('The tools could not be installed. They need python3, 3.11 or later, with its venv module.', {
      cause,
    })
  }
  copyFileSync(REQUIREMENTS, installed)
}

export type Outcome = { ok: boolean; output: string }

/** Runs one of the tools, or the native forge, which they also call. */
export function run(tool: string, args: string[], variables: Record<string, string> = {}): Promise<Outcome> {
  const PATH = [`${VENV}/bin`, dirname(foundryBinary('forge')), process.env.PATH].join(delimiter)
  const options = { env: { ...process.env, PATH, ...variables }, timeout: TIMEOUT, maxBuffer: 2 ** 26 }
  return new Promise((done) => {
    execFile(tool, args, options, (error, stdout, stderr) => {
      const ended = error?.killed ? `${tool} did not finish in ${TIMEOUT / 60_000} minutes.` : ''
      done({ ok: !error, output: `${stdout}${stderr}${ended}` })
    })
  })
}
