#!/usr/bin/env node
'use strict'

const { existsSync } = require('node:fs')
const { join } = require('node:path')

const dist = join(__dirname, '..', 'dist')

// A hook runs before every tool call, so it has a small bundle of its own and loads nothing else.
const isHook = process.argv[2] === 'hook' && !process.argv.some((word) => word === '--help' || word === '-h')

// So has the MCP server, which every conversation starts.
const isMcp = /^mcp( --if-connected [\w-]+)?$/.test(process.argv.slice(2).join(' '))

if (isHook && existsSync(join(dist, 'hook.cjs'))) {
  require('../dist/hook.cjs')
} else if (isMcp && existsSync(join(dist, 'mcp.js'))) {
  import('../dist/mcp.js')
} else if (existsSync(join(dist, 'cli', 'main.js'))) {
  import('../dist/cli/main.js')
} else {
  console.error(
    'actgate: this copy is not built. In a checkout, run `npm run build`. From a git URL, install with scripts allowed.',
  )
  // Clients run the tool anyway when a hook exits with 1.
  process.exitCode = isHook ? 2 : 1
}
