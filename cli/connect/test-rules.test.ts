import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { testCommands } from './test-rules'

const manifest = (scripts: unknown) => JSON.stringify({ scripts })

it.each([
  [
    { 'package.json': manifest({ test: 'jest', 'test:unit': 'jest a' }), 'pnpm-lock.yaml': '' },
    ['pnpm test *', 'pnpm test:unit *'],
  ],
  [{ 'package.json': `\uFEFF${manifest({ test: 'jest' })}\r\n`, 'bun.lock': '' }, ['bun run test *']],
  [
    {
      'package.json': manifest({
        test: 'jest -u',
        lint: 'eslint --fix',
        'test:watch': 'jest',
        'test; rm a': '',
      }),
    },
    [],
  ],
  [{ 'package.json': '{"scripts":' }, []],
  [{ 'go.mod': '', Makefile: 'all:\r\ntest: all\r\n' }, ['go test *', 'make test']],
  [{ 'pyproject.toml': '[tool.ruff]\n' }, []],
  [
    { 'pyproject.toml': '[tool.pytest]\n', 'pytest.ini': '' },
    ['pytest *', 'python -m pytest *', 'python3 -m pytest *'],
  ],
])('finds the checks of %j', (files, commands) => {
  const root = mkdtempSync(join(tmpdir(), 'actgate-test-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  for (const [name, text] of Object.entries(files)) writeFileSync(join(root, name), text)
  expect(testCommands(root)).toEqual(commands)
})
