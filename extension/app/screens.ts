import { type ComponentType, lazy } from 'react'
import { screenEntries } from '../features/screens.ts'

const files = import.meta.glob<{ default: ComponentType }>('../features/*/screen.tsx')

/** Every screen with its view, which is loaded when it is first opened. */
export const screens = screenEntries.map((entry) => {
  const load = files[`../features/${entry.name}/screen.tsx`]
  if (!load) throw new Error(`There is no features/${entry.name}/screen.tsx.`)
  return { ...entry, View: lazy(load) }
})
