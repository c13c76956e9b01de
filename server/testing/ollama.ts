import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import getPort from 'get-port'

const FOLDER = resolve('.cache/model')
const NAME = 'smollm2-135m'

// Ollama's import does not carry the chat template over. A model this small may never stop, so its answers are capped.
const MODELFILE = `FROM ./weights
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_predict 120
PARAMETER num_thread 1
`

export type Ollama = {
  /** For `OPENAI_BASE_URL`. */
  url: string
  /** For `OPENAI_MODEL`. */
  name: string
  /** All that it has logged, which includes the status of every request. */
  log(): string
  stop(): Promise<void>
}

/** A real Ollama on loopback, with the model that scripts/install-model.sh fetched. The model is not loaded yet. */
export async function startOllama(): Promise<Ollama> {
  if (!existsSync(join(FOLDER, 'weights/model.safetensors'))) throw new Error('Run scripts/install-model.sh first.')
  const host = `127.0.0.1:${await getPort({ host: '127.0.0.1' })}`
  const env = {
    PATH: [join(FOLDER, 'ollama/bin'), process.env.PATH].join(delimiter),
    HOME: FOLDER,
    OLLAMA_HOST: host,
    OLLAMA_NO_CLOUD: '1',
    // On a CPU, flash attention makes a long prompt slower.
    OLLAMA_FLASH_ATTENTION: '0',
  }
  const server = spawn('ollama', ['serve'], { env, stdio: ['ignore', 'pipe', 'pipe'] })
  let log = ''
  const exited = once(server, 'exit')
  const listening = new Promise<void>((done) => {
    for (const stream of [server.stdout, server.stderr])
      stream.on('data', (text) => {
        log += text
        if (log.includes('Listening on')) done()
      })
  })
  await Promise.race([listening, exited])
  if (server.exitCode !== null) throw new Error(`Ollama did not start:\n${log}`)

  async function stop(): Promise<void> {
    server.kill()
    await exited
  }

  try {
    writeFileSync(join(FOLDER, 'Modelfile'), MODELFILE)
    const ollama = (...words: string[]): Promise<{ stdout: string }> =>
      promisify(execFile)('ollama', words, { env, cwd: FOLDER, maxBuffer: 1e8 })
    if (!(await ollama('list')).stdout.includes(NAME)) await ollama('create', NAME, '--quantize', 'q8_0')
  } catch (error) {
    await stop()
    throw error
  }
  return { url: `http://${host}/v1`, name: NAME, log: () => log, stop }
}
