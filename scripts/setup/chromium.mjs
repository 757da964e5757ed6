import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable']
const MAC_APPS = ['Chromium', 'Google Chrome'].map(
  (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
)

/** @returns {string | undefined} The browser that ACTGATE_TEST_CHROMIUM names, or one on this machine. */
export function findChromium() {
  const chosen = process.env.ACTGATE_TEST_CHROMIUM
  if (chosen && !existsSync(chosen))
    throw new Error(`ACTGATE_TEST_CHROMIUM names ${chosen}, which does not exist.`)
  if (chosen) return chosen
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))
  return [...onPath, ...MAC_APPS].find((path) => existsSync(path))
}
