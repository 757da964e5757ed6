// `npm run docs`. Writes the reference pages that follow from the code.
import { writeFileSync } from 'node:fs'
import { generatedPages } from './pages'

for (const [path, text] of Object.entries(generatedPages())) {
  writeFileSync(new URL(`../../${path}`, import.meta.url), text)
  console.log(`wrote ${path}`)
}
