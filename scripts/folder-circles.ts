// Fails if folders import each other in a circle. Biome finds circles only between single files.
import { readdirSync, readFileSync } from 'node:fs'
import { posix, sep } from 'node:path'

const ROOTS = ['server', 'shared', 'extension']

/** For each folder, the folders that it imports from, each with one file that does so. */
type Graph = Map<string, Map<string, string>>

/** The layer or the feature that holds a file, such as `server/actions` or `extension/features/vault`. */
function folderOf(file: string): string {
  const parts = file.split('/')
  return parts.slice(0, parts[1] === 'features' ? 3 : 2).join('/')
}

function readGraph(): Graph {
  const graph: Graph = new Map()
  const files = ROOTS.flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => posix.join(root, ...name.split(sep))),
  )
  for (const file of files.filter((name) => /\.tsx?$/.test(name) && !/\.test[.-]|\/testing\//.test(name))) {
    const from = folderOf(file)
    const imports = graph.get(from) ?? new Map<string, string>()
    graph.set(from, imports)
    for (const [, path = ''] of readFileSync(file, 'utf8').matchAll(/(?:from |import[ (]\s*)'(\.[^']+)'/g)) {
      const to = folderOf(posix.join(posix.dirname(file), path))
      if (to !== from) imports.set(to, file)
    }
  }
  return graph
}

/** The first circle that can be reached from the end of `path`. It begins and ends with the same folder. */
function findCircle(graph: Graph, path: string[], cleared: Set<string>): string[] | undefined {
  const folder = path.at(-1) as string
  if (path.indexOf(folder) < path.length - 1) return path.slice(path.indexOf(folder))
  if (cleared.has(folder)) return undefined
  for (const next of graph.get(folder)?.keys() ?? []) {
    const circle = findCircle(graph, [...path, next], cleared)
    if (circle) return circle
  }
  cleared.add(folder)
  return undefined
}

const graph = readGraph()
const cleared = new Set<string>()
const circle = [...graph.keys()].map((folder) => findCircle(graph, [folder], cleared)).find(Boolean)
if (circle) {
  const steps = circle
    .slice(1)
    .map((to, index) => `  ${graph.get(circle[index] as string)?.get(to)} imports from ${to}`)
  console.error(['These folders import each other in a circle:', ...steps].join('\n'))
  process.exitCode = 1
}
