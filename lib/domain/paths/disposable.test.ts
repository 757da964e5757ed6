import { describe, expect, it } from 'vitest'
import { buildOutputRoots, isBuildOutput } from './disposable'

describe('well-known build output', () => {
  it.each([
    'node_modules',
    'node_modules/',
    'web/node_modules/a/index.js',
    'dist/a.js',
    'target/debug/app',
    '.venv/bin/python',
    'debug.log',
    'logs/app.log.1',
    'src/__pycache__/a.cpython-312.pyc',
    'shop.egg-info/',
    'tmp/cache/x',
    'Api/obj',
    'ios/Pods/',
    '.coverage',
    'tsconfig.tsbuildinfo',
    'src/.DS_Store',
  ])('includes %s', (path) => expect(isBuildOutput(path)).toBe(true))

  it.each([
    '.',
    '.env',
    'orders.sqlite3',
    '.worktrees/',
    'tmp/',
    'tmp/notes.md',
    'data/train.csv',
    'uploads/a.png',
    'terraform.tfstate',
    'build-notes.md',
    'distribution/list.csv',
    'a.log/notes.md',
    '.idea/workspace.xml',
  ])('leaves out %s', (path) => expect(isBuildOutput(path)).toBe(false))

  it('names each part that makes a path build output', () => {
    expect(buildOutputRoots('tools/build/dist/a.log')).toEqual([
      'tools/build',
      'tools/build/dist',
      'tools/build/dist/a.log',
    ])
  })
})
