import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { scratchFolder } from './scratch'
import { startServer, type TestServer } from './server'

/** Another instance of a server, with a data folder of its own that holds only a copy of the keys. */
export function startInstanceOf(first: TestServer) {
  const data = scratchFolder()
  cpSync(join(first.data, 'keys'), join(data, 'keys'), { recursive: true })
  return startServer({ data, env: { ...first.env, ACTGATE_DATA: data } })
}
