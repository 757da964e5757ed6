// `actgate mcp` as a bundle of its own. Every conversation starts it, and `connect` keeps a spare copy of it.
import { isClientName } from '@/clients'
import { mcp } from './commands/mcp'

const client = process.argv[4] ?? ''
await mcp({ ifConnected: isClientName(client) ? client : undefined })
