import { appendFileSync, existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { BursarError } from '../../shared/errors.ts'

export const SETTINGS_FILE = 'bursar.env'

export type Env = Record<string, string | undefined>

/** Reads the folder's settings. The error for a bad line gives only its number, since it may hold a secret. */
export function read(folder: string): Env {
  const file = join(folder, SETTINGS_FILE)
  const lines = existsSync(file) ? new TextDecoder().decode(readFileSync(file)).split(/\r\n?|\n/) : []
  const saved: Env = {}
  for (const [index, line] of lines.map((text) => text.trim()).entries()) {
    if (!line || line.startsWith('#')) continue
    const [, name, value] = /^(?:export\s+)?([A-Z][A-Z\d_]*)\s*=\s*(.*)$/.exec(line) ?? []
    if (!name)
      throw new BursarError(
        'INVALID_CONFIG',
        `Line ${index + 1} of ${file} must be NAME=value, in UTF-8, or a # comment.`,
      )
    Object.assign(saved, parseEnv(`${name}=${value}`))
  }
  return saved
}

/** The format has no escapes, so a value is quoted with a quotation mark that it does not contain. */
function quoted(value: string): string {
  const mark = /^[\w:/.,@%=-]*$/.test(value) ? '' : ["'", '"', '`'].find((one) => !value.includes(one))
  return `${mark}${value.replace(/\s*\n\s*/g, ' ')}${mark}`
}

/** Appends the settings that are missing or different. Existing lines stay, and the last line for a name wins. */
export function save(folder: string, settings: Env): void {
  const saved = read(folder)
  const lines = Object.entries(settings)
    .filter(([name, value]) => value && value !== saved[name])
    .map(([name, value = '']) => `${name}=${quoted(value)}\n`)
  if (lines.length > 0) appendFileSync(join(folder, SETTINGS_FILE), `\n${lines.join('')}`, { mode: 0o600, flush: true })
}
