import { expect, test } from 'vitest'
import { screens } from './screens.ts'

test('every screen has an entry in the navigation, and every entry has a screen', () => {
  const files = Object.keys(import.meta.glob('../features/*/screen.tsx'))
  expect(screens.map(({ name }) => `../features/${name}/screen.tsx`).sort()).toEqual(files.sort())
})
